//! What the tests of reading share.

use std::io::Write;

use crate::format::*;
use crate::pattern::{Pattern, Point};
use crate::problem::Problem;

/// A rule in which every cell's state goes round from 1 to 3, whatever its neighbours.
pub const CYCLE: &str = "@RULE Cycle\nStates go round.\n@TABLE\nn_states:4\nneighborhood:vonNeumann\n\
    symmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,3\n3,0,0,0,0,1\n@COLORS\n1 255 0 0\n";

pub fn load(text: impl AsRef<[u8]>) -> Loaded {
    load_with(text, &ReadOptions::default())
}

pub fn load_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> Loaded {
    let text = text.as_ref();
    let loaded = read_with(text, options);
    loaded.unwrap_or_else(|error| panic!("{:.500?}: {error}", String::from_utf8_lossy(text)))
}

pub fn problem(text: impl AsRef<[u8]>) -> Problem {
    let text = text.as_ref();
    match read(text) {
        Ok(loaded) => panic!("{:.500?} gave {loaded:?}", String::from_utf8_lossy(text)),
        Err(error) => Problem { line: error.line, ..error.cause },
    }
}

pub fn refusal(text: impl AsRef<[u8]>) -> String {
    problem(text).to_string()
}

pub fn with_marks() -> ReadOptions {
    ReadOptions { marks: true, ..ReadOptions::default() }
}

pub fn choosing(choice: usize) -> ReadOptions {
    ReadOptions { choice: Some(choice), ..ReadOptions::default() }
}

pub fn glider_at(x: i64, y: i64) -> Pattern {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().map(|(i, j)| (x + i, y + j)).collect()
}

/// The pattern whose top left cell is at the origin, from its states row by row.
pub fn states(rows: &[&[u8]]) -> Pattern {
    let mut pattern = Pattern::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, &state) in row.iter().enumerate() {
            pattern = pattern.with_state([Point::new(x, y)], state);
        }
    }
    pattern
}

pub fn assert_clean_gliders(texts: &[&str]) {
    for text in texts {
        let loaded = load(text);
        assert_eq!(loaded.document.pattern, glider_at(0, 0), "{text:?}");
        assert_eq!(loaded.warnings, [], "{text:?}");
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
