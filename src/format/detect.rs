//! Finding where a pattern starts among comments and prose, and telling its format.
//!
//! The cells decide the format, since a header may be missing or wrong. Each line is looked at a
//! bounded number of times.

use super::header::Header;
use super::text::{Lines, after, is_comment, pair};
use super::{macrocell, rle, rows};

/// The kinds of body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Starts with an RLE header, or is RLE without one.
    Rle,
    /// A picture: plaintext, Life 1.05 or dblife.
    Rows,
    /// Life 1.06.
    Coordinates,
    Macrocell,
}

/// The start of a pattern.
pub(super) struct Start<'a> {
    pub kind: Kind,
    pub lines: Lines<'a>,
    /// False for what could also be prose or decoration, such as a lone `***`.
    pub is_certain: bool,
}

/// The first certain pattern, or failing that the first likely one.
pub(super) fn find(mut lines: Lines<'_>) -> Option<Start<'_>> {
    let mut likely = None;
    // A doubtful body counts only in a text without prose, or right after a format's own header.
    let (mut doubtful, mut has_prose, mut is_announced) = (None, false, false);
    let (mut in_comment, mut picture) = (None, None);
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        let text = line.content();
        let start = |kind, is_certain| Some(Start { kind, lines: here.clone(), is_certain });
        if text.is_empty() {
            continue;
        }
        let earlier_rows = picture.take().filter(|_| !text.starts_with('#') || rows::is_row(text));
        if after(text, "[M2]").is_some() {
            return start(Kind::Macrocell, true);
        } else if Header::parse(text).is_some() {
            return start(Kind::Rle, true);
        } else if let Some(block) = Block::scan(here.clone()) {
            // A picture may have blank lines, so it starts where the blocks of rows began.
            picture = (block.kind == Kind::Rows).then(|| earlier_rows.unwrap_or(here.clone()));
            let from = picture.as_ref().unwrap_or(&here);
            let start =
                |is_certain| Some(Start { kind: block.kind, lines: from.clone(), is_certain });
            let is_announced = is_announced && !text.starts_with('#');
            match block.evidence {
                Evidence::Certain => return start(true),
                Evidence::Likely | Evidence::Slight if is_announced => return start(true),
                Evidence::None if is_announced => likely = likely.or(start(false)),
                Evidence::Likely => likely = likely.or(start(false)),
                Evidence::Slight => doubtful = doubtful.or(start(false)),
                Evidence::None => {}
            }
            lines = block.rest;
        } else if is_comment(text) {
            is_announced |= after(text, "!Name").or(after(text, "#Life")).is_some();
            in_comment = in_comment.or_else(|| embedded(text, true).map(|at| here.starting_at(at)));
        } else if let Some(part) = embedded(text, false) {
            return Some(Start {
                kind: Kind::Rle,
                lines: here.starting_at(part),
                is_certain: true,
            });
        } else {
            (has_prose, is_announced) = (true, false);
        }
    }
    let run_together = in_comment.map(|lines| Start { kind: Kind::Rle, lines, is_certain: false });
    likely.or(doubtful.filter(|_| !has_prose)).or(run_together)
}

/// RLE that starts in the middle of a line: in a sentence, or where line breaks were lost.
fn embedded(text: &str, needs_header: bool) -> Option<&str> {
    // Each try may read to the end of the line, so their number is limited.
    const TRIES: usize = 16;
    let words = text.split([' ', '\t', '`', '"', '\'', '>', ']', ':', '(']);
    let is_promising = |word: &&str| {
        matches!(*word, "x" | "X") || after(word, "x=").is_some() || word.contains('$')
    };
    words.filter(is_promising).take(TRIES).find_map(|word| {
        let rest = &text[word.as_ptr().addr() - text.as_ptr().addr()..];
        let is_start = match Header::parse(rest) {
            Some(header) if needs_header => header.rest.contains('!'),
            Some(header) => header.rule.is_some() || !header.rest.is_empty(),
            None => !needs_header && rle::is_bare(word) && rle::is_cells(rest),
        };
        is_start.then_some(rest)
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    None,
    /// Cells only if nothing else is there.
    Slight,
    /// Cells unless something better comes.
    Likely,
    Certain,
}

/// Consecutive lines that could be cells without a header.
struct Block<'a> {
    kind: Kind,
    evidence: Evidence,
    /// What follows, unless the block is certain.
    rest: Lines<'a>,
}

impl<'a> Block<'a> {
    fn scan(lines: Lines<'a>) -> Option<Self> {
        let first = lines.peek()?.content();
        if pair(first).is_some() {
            let mut rest = lines;
            rest.next();
            let more = rest.peek().is_some_and(|line| pair(line.content()).is_some());
            let evidence = if more { Evidence::Certain } else { Evidence::Slight };
            return Some(Self { kind: Kind::Coordinates, evidence, rest });
        }
        if macrocell::starts_without_header(lines.clone()) {
            return Some(Self { kind: Kind::Macrocell, evidence: Evidence::Certain, rest: lines });
        }
        if rows::placement(first).is_some() {
            let mut rest = lines;
            rest.next();
            let is_block = is_picture(rest.clone(), 1);
            let evidence = if is_block { Evidence::Certain } else { Evidence::None };
            return is_block.then_some(Self { kind: Kind::Rows, evidence, rest });
        }
        Self::scan_cells(lines)
    }

    fn scan_cells(mut rest: Lines<'a>) -> Option<Self> {
        let (mut count, mut live_rows, mut all_rows, mut all_rle) = (0, 0, true, true);
        let (mut has_dead, mut has_capital, mut has_count) = (false, false, false);
        while let Some(text) = rest.peek().map(|line| line.content()) {
            let (is_row, is_rle) =
                (all_rows && rows::is_row(text), all_rle && rle::is_strict(text));
            let is_end = text.contains('!') && !(all_rows && count > 1);
            if is_rle && (is_end || text.contains('$')) && (count > 0 || rle::is_bare(text)) {
                let is_certain = count > 0 || text.contains('$') || !text.starts_with(['b', 'o']);
                let evidence = if is_certain { Evidence::Certain } else { Evidence::Slight };
                rest.next();
                return Some(Self { kind: Kind::Rle, evidence, rest });
            }
            if !is_row && (!is_rle || text.contains('!')) {
                break;
            }
            (all_rows, all_rle) = (is_row, is_rle);
            count += 1;
            live_rows += usize::from(text.bytes().any(rows::is_live));
            has_dead |= text.contains('.');
            has_capital |= text.contains('O') && text.len() > 1;
            has_count |= text.contains(|c: char| c.is_ascii_digit());
            rest.next();
        }
        let evidence = match live_rows {
            _ if count == 0 => return None,
            0 => Evidence::None,
            _ if !all_rows && has_count => Evidence::Slight,
            _ if !all_rows => Evidence::None,
            2.. if has_dead || has_capital => Evidence::Certain,
            1 if !has_capital => Evidence::Slight,
            _ => Evidence::Likely,
        };
        Some(Self { kind: if all_rows { Kind::Rows } else { Kind::Rle }, evidence, rest })
    }
}

/// Whether the lines start with at least `least` rows of a picture, and do not go on as RLE.
pub(super) fn is_picture(lines: Lines, least: usize) -> bool {
    let mut count = 0;
    for text in lines.map(|line| line.content()).skip_while(|text| text.is_empty()) {
        if !rows::is_row(text) {
            return count >= least && !(rle::is_strict(text) && text.contains(['$', 'b']));
        }
        count += 1;
    }
    count >= least
}

/// Whether a line that was passed over looks like damaged cells more than like prose.
pub(super) fn resembles_cells(text: &str) -> bool {
    let count = |set: &[u8]| text.bytes().filter(|byte| set.contains(byte)).count();
    !is_comment(text)
        && text.len() >= 3
        && count(b"oO*") > 0
        && count(b"$.0123456789O") > 0
        && 10 * count(b"boO*.$!0123456789") >= 7 * text.len()
}
