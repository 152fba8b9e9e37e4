//! What a grid of 0 and 1 looks like, as spreadsheets and programs write it: a line for each row, or
//! a list of lists in brackets.

use super::text::{Line, Lines, is_comment, piece};

const CLOSING: [char; 2] = [']', '}'];

/// The text of each row in a line, which has more than one only in brackets.
pub(super) fn rows(line: Line<'_>) -> impl Iterator<Item = &str> {
    let text = line.whole();
    let lists = text.rfind(CLOSING).map(|end| text[..end].split(CLOSING));
    // A spreadsheet's empty cells are tabs, which elsewhere are only a margin.
    let is_tabbed = line.raw.contains('\t') && (text.contains('\t') || text.len() <= 1);
    let plain = if is_tabbed { line.raw } else { text };
    let plain = (lists.is_none() && !plain.is_empty()).then_some(plain);
    let lists = lists.into_iter().flatten().filter_map(|list| list.rsplit(['[', '{']).next());
    lists.filter(|list| !list.trim_ascii().is_empty()).chain(plain)
}

/// Each cell of a row: whether it is alive, or else the text that is no cell.
pub(super) fn cells(row: &str) -> impl Iterator<Item = Result<bool, &str>> {
    let separator = [',', ';', '\t', ' '].into_iter().find(|&separator| row.contains(separator));
    let words = separator.into_iter().flat_map(move |separator| {
        row.split(separator).filter(move |word| separator != ' ' || !word.is_empty())
    });
    let digits = separator.is_none().then(|| row.split_inclusive(|_| true));
    words.chain(digits.into_iter().flatten()).map(|word| {
        let number = word.trim_matches([' ', '\t', '"', '\'']);
        let number = number.trim_end_matches("e+00").trim_end_matches("E+00");
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        match whole {
            _ if fraction.bytes().any(|digit| digit != b'0') => Err(word),
            "0" | "1" => Ok(whole == "1"),
            _ if number.is_empty() => Ok(false),
            _ => Err(word),
        }
    })
}

/// What the start of a line shows, if it holds rows.
pub(super) struct Sample {
    pub rows: usize,
    pub width: usize,
    pub has_live: bool,
}

fn sample(line: Line) -> Option<Sample> {
    const MOST: usize = 2000;
    let mut sample = Sample { rows: 0, width: 0, has_live: false };
    for row in rows(line).take(MOST) {
        sample.rows += 1;
        for (column, cell) in cells(row).take(MOST / sample.rows).enumerate() {
            sample.has_live |= cell.ok()?;
            sample.width = sample.width.max(column + 1);
        }
    }
    (sample.rows > 0).then_some(sample)
}

/// Whether a line that is no row is mostly numbers all the same, and so may have been meant as one.
pub(super) fn is_numbers(line: Line) -> bool {
    let text = line.content();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_mostly_cells = || 2 * cells(text).filter(Result::is_ok).count() > cells(text).count();
    digits >= 2 && !is_comment(text) && (2 * letters <= digits || is_mostly_cells())
}

/// The lines of a grid. A blank line ends it, unless it follows a row that stands alone, as each row
/// does where a site has doubled the spacing.
pub(super) struct Grid<'a> {
    /// What follows the lines so far.
    pub rest: Lines<'a>,
    /// The rows since the last blank line.
    together: usize,
}

impl<'a> Grid<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { rest: lines, together: 0 }
    }
}

impl<'a> Iterator for Grid<'a> {
    type Item = (Line<'a>, Sample);

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = self.rest.clone();
        let mut line = rest.next()?;
        if self.together == 1 && piece(line.raw).trim_matches(' ').is_empty() {
            (line, self.together) = (rest.next()?, 0);
        }
        let sample = sample(line)?;
        (self.rest, self.together) = (rest, self.together + sample.rows);
        Some((line, sample))
    }
}
