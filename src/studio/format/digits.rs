//! What a grid of 0 and 1 looks like, as spreadsheets and programs write it: a line for each row, or
//! a list of lists in brackets.

use super::text::Line;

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
        let number = word.trim_matches([' ', '\t', '"', '\'']).trim_end_matches("e+00");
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

pub(super) fn sample(line: Line) -> Option<Sample> {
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

/// Whether a line that is no row is numbers all the same, and so may have been meant as one.
pub(super) fn is_numbers(line: Line) -> bool {
    let text = line.content();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits >= 2
        && 4 * text.bytes().filter(u8::is_ascii_alphabetic).count() <= 2 * digits
        && !text.starts_with(['#', '!'])
}
