//! Large files and long lines are read and written in slices, with the same result as small ones.

use super::support::load;
use crate::format::*;
use crate::pattern::{Pattern, Rect};
use crate::task::{Budget, Halt, Task};

/// The result, and how many slices it took.
fn in_slices<T>(work: impl Future<Output = T>) -> (T, usize) {
    let (mut task, mut slices) = (Task::new(work), 1);
    loop {
        match task.run(&Budget::new(&|| 0.0, 0.0), usize::MAX) {
            Ok(result) => return (result, slices),
            Err(_) => slices += 1,
        }
    }
}

fn soup(width: i64, height: i64) -> Document {
    let is_alive = |i: &i64| (i * i).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 40 & 1 == 0;
    let pattern = (0..width * height).filter(is_alive).map(|i| (i % width, i / width)).collect();
    Document { pattern, ..Document::default() }
}

#[test]
fn every_format_is_written_and_read_in_slices() {
    for document in [soup(700, 700), soup(200_000, 2)] {
        for name in ["rle", "cells", "life105", "life106", "mc"] {
            let (text, slices) = in_slices(encode(&document, name.parse().unwrap()));
            let text = text.unwrap();
            assert!(slices > text.len() >> 15, "writing {name} took {slices}");
            let (loaded, slices) = in_slices(decode(text.as_bytes(), &ReadOptions::default()));
            let Loaded { document: same, warnings, .. } = loaded.unwrap();
            assert!(same == document && warnings.is_empty(), "{name}: {warnings:?}");
            // Checking the text alone pauses every 16 kB.
            assert!(slices > text.len() / 14_000, "reading {name} took {slices}");
        }
    }
}

#[test]
fn states_are_written_and_read_in_slices() {
    let digits = (0..5).map(|digit| soup(400 + digit, 400).pattern.live().clone()).collect();
    let pattern = in_slices(Pattern::from_digits(digits)).0;
    let document = Document::new(pattern, "/2/32".parse().unwrap(), 0u8.into());
    for format in [Format::Rle, Format::Macrocell] {
        let (text, slices) = in_slices(encode(&document, format));
        let text = text.unwrap();
        assert!(slices > text.len() >> 15, "writing {format:?} took {slices}");
        let (loaded, slices) = in_slices(decode(text.as_bytes(), &ReadOptions::default()));
        assert!(loaded.unwrap().document == document && slices > text.len() / 14_000, "{format:?}");
    }
}

#[test]
fn rle_on_one_long_line_reads_the_same_wherever_it_starts() {
    let document = soup(400, 400);
    let rle = write(&document, Format::Rle).unwrap();
    let cells: String = rle.lines().skip(1).collect();
    let prose = "Some words. ".repeat(5000);
    for text in [
        cells.clone(),
        format!("x = 400, y = 400\r\n{cells}\r\nThanks"),
        format!("x = 400, y = 400, rule = B3/S23 {cells} {prose}"),
        format!("#N lost its line breaks x = 400, y = 400, rule = B3/S23 {cells}"),
        format!("{prose}{cells}"),
        format!("#C {prose}\n{}", cells.replace('$', "$\u{a0}")),
    ] {
        let loaded = load(&text);
        assert!(loaded.document.pattern == document.pattern, "{text:.50}");
        assert_eq!(loaded.warnings, [], "{text:.50}");
    }
}

#[test]
fn damage_far_along_a_line_is_refused_with_that_line() {
    for (start, cells, end) in [("x = 9, y = 1\n", "bo", "%o!"), ("!Name: a\n", ".O", "%O\n")] {
        let error = read(format!("{start}{}{end}", cells.repeat(50_000)).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with("line 2: \"%"), "{error}");
    }
}

#[test]
fn a_long_comment_is_kept_whole_in_every_encoding() {
    let comment = "é😀 bo$o! … ".repeat(9000) + "end";
    let text = format!("#C {comment}\nx = 1, y = 1\no!");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let document = read(bytes).unwrap().document;
        assert!(document.description.comments == [&*comment]);
        assert_eq!(document.pattern.population(), 1u8.into());
    }
}

#[test]
fn runs_that_cross_leaves_are_written_as_one() {
    for (x, width) in [(0, 16), (15, 2), (-16, 48), (3, 13), (-7, 5000)] {
        let pattern = Pattern::filled(&Rect::new(x, 0, width, 2));
        let text = write(&Document { pattern, ..Document::default() }, Format::Rle).unwrap();
        assert!(text.ends_with(&format!("\n{width}o${width}o!\n")), "{text}");
    }
}

#[test]
fn a_copy_of_the_text_is_refused_before_it_is_made() {
    let text = format!("x\u{a0}= 1, y = 1\n{}o!", "b".repeat(1 << 20));
    let options = ReadOptions::default();
    let mut task = Task::new(decode(text.as_bytes(), &options));
    let halt = task.run(&Budget::new(&|| 0.0, f64::INFINITY), 1 << 19).unwrap_err();
    assert!(halt == Halt::OutOfMemory && task.bytes() < 1 << 16);
}
