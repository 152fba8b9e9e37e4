//! Finding where a pattern starts among comments and prose, and telling its format.
//!
//! The cells decide the format, since a header may be missing or wrong. Each line is looked at a
//! bounded number of times.

use super::header::Header;
use super::limits::PIECE;
use super::rule_text;
use super::syntax::{self, Kind, is_picture};
use super::text::{Line, Lines, NEARBY, after, is_comment, pair, piece, starting_at};
use crate::STATES;
use crate::task::{Stint, with_states};

/// The start of a pattern.
pub(super) struct Start<'a> {
    pub kind: Kind,
    pub lines: Lines<'a>,
    /// False for what could also be prose or decoration, such as a lone `***`.
    pub is_certain: bool,
}

/// The first certain pattern, or failing that the first likely one.
pub(super) async fn first_pattern(mut lines: Lines<'_>) -> Option<Start<'_>> {
    let mut likely = None;
    // A doubtful body counts only in a text without prose, or right after a format's own header.
    let (mut doubtful, mut has_prose, mut is_announced) = (None, false, false);
    let (mut in_comment, mut picture, mut in_script) = (None, None, false);
    let mut stint = Stint::default();
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        stint.spend(line.effort()).await;
        let text = line.content();
        let start = |kind, is_certain| Some(Start { kind, lines: here.clone(), is_certain });
        if text.is_empty() {
            continue;
        }
        let earlier_rows =
            picture.take().filter(|_| !text.starts_with('#') || syntax::is_row(text));
        if after(text, "[M2]").is_some() {
            return start(Kind::Macrocell, true);
        } else if STATES && rule_text::starts(text) {
            lines = with_states(rule_text::pass(here)).await;
            has_prose = true;
        } else if STATES && after(text, "#MCell").is_some() && is_mcell(here.clone()) {
            return start(Kind::MCell, true);
        } else if Header::parse(text).is_some() {
            return start(Kind::Rle, true);
        } else if syntax::is_script(text, &mut in_script) {
            continue;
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
            stint.spend(block.bytes / 4).await;
        } else {
            let is_comment = is_comment(text);
            // Under a format's own header, a comment only quotes cells, even if no others follow.
            let mut rest = if is_comment && is_announced { "" } else { line.whole() };
            while !rest.is_empty() && (!is_comment || in_comment.is_none()) {
                match embedded(line, rest, is_comment).map(|part| here.starting_at(part)) {
                    Some(lines) if is_comment => in_comment = Some(lines),
                    Some(lines) => return Some(Start { kind: Kind::Rle, lines, is_certain: true }),
                    None => {}
                }
                stint.spend(rest.len().min(PIECE) / 8).await;
                rest = &rest[piece(rest).len()..];
            }
            is_announced = is_comment && (is_announced || syntax::is_title(text));
            has_prose |= !is_comment;
        }
    }
    let run_together = in_comment.map(|lines| Start { kind: Kind::Rle, lines, is_certain: false });
    likely.or(doubtful.filter(|_| !has_prose)).or(run_together)
}

/// Whether a line that names MCell starts its format, and is not a comment in another.
fn is_mcell(lines: Lines) -> bool {
    let mut own = lines.nearby().take_while(|text| text.is_empty() || text.starts_with('#'));
    own.any(|text| text == "#L" || text.starts_with("#L "))
}

/// RLE that starts in the middle of a line: in a sentence, or where line breaks were lost. It is
/// looked for in the first piece of `text`, which is an end of `line`.
fn embedded<'a>(line: Line, text: &'a str, needs_header: bool) -> Option<&'a str> {
    // Each try may read a whole piece, so their number is limited.
    const TRIES: usize = 16;
    const SEPARATORS: [char; 9] = [' ', '\t', '`', '"', '\'', '>', ']', ':', '('];
    let before = &line.whole()[..line.whole().len() - text.len()];
    let is_mid_word = !before.is_empty() && !before.ends_with(SEPARATORS);
    let words = piece(text).split(SEPARATORS).skip(is_mid_word.into());
    let is_promising = |word: &&str| {
        matches!(*word, "x" | "X") || after(word, "x=").is_some() || word.contains('$')
    };
    words.filter(is_promising).take(TRIES).find_map(|word| {
        let all = starting_at(text, word);
        let rest = piece(all);
        let is_start = match Header::parse(rest) {
            Some(header) if needs_header => {
                header.rest.contains('!') || (rest.len() < all.len() && header.rest.contains('$'))
            }
            Some(header) => header.rule.is_some() || !header.rest.is_empty(),
            None => !needs_header && syntax::is_bare_rle(word) && syntax::is_rle(rest),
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
    /// How much text was looked at, if it was more than a line or two.
    bytes: usize,
}

impl<'a> Block<'a> {
    fn scan(lines: Lines<'a>) -> Option<Self> {
        let first = lines.peek()?.content();
        if pair(first).is_some() {
            let mut rest = lines;
            rest.next();
            let more = rest.clone().nearby().find(|text| !text.is_empty()).and_then(pair).is_some();
            let evidence = if more { Evidence::Certain } else { Evidence::Slight };
            return Some(Self { kind: Kind::Coordinates, evidence, rest, bytes: 0 });
        }
        if syntax::is_bare_macrocell(lines.clone()) {
            return Some(Self {
                kind: Kind::Macrocell,
                evidence: Evidence::Certain,
                rest: lines,
                bytes: 0,
            });
        }
        if syntax::placement(first).is_some() {
            let mut rest = lines;
            rest.next();
            let is_block = is_picture(rest.clone(), 1);
            let evidence = if is_block { Evidence::Certain } else { Evidence::None };
            return is_block.then_some(Self { kind: Kind::Rows, evidence, rest, bytes: 0 });
        }
        Self::scan_cells(lines)
    }

    fn scan_cells(mut rest: Lines<'a>) -> Option<Self> {
        let (mut count, mut live_rows, mut all_rows, mut all_rle) = (0, 0, true, true);
        let (mut has_dead, mut has_capital, mut has_count) = (false, false, false);
        let mut bytes = 0;
        while let Some(line) = rest.peek().filter(|_| bytes < NEARBY) {
            let text = line.content();
            let (is_row, is_rle) =
                (all_rows && syntax::is_row(text), all_rle && syntax::is_strict_rle(text));
            let is_end = text.contains('!') && !(all_rows && count > 1);
            if is_rle && (is_end || text.contains('$')) && (count > 0 || syntax::is_bare_rle(text))
            {
                let is_certain = count > 0 || text.contains('$') || !text.starts_with(['b', 'o']);
                let evidence = if is_certain { Evidence::Certain } else { Evidence::Slight };
                rest.next();
                return Some(Self { kind: Kind::Rle, evidence, rest, bytes: 0 });
            }
            if !is_row && (!is_rle || text.contains('!')) {
                break;
            }
            (all_rows, all_rle) = (is_row, is_rle);
            count += 1;
            bytes += line.raw.len() + 1;
            live_rows += usize::from(line.is_long() || text.bytes().any(syntax::is_live));
            has_dead |= text.contains('.');
            has_capital |= text.contains('O') && text.len() > 1;
            has_count |= text.contains(|c: char| c.is_ascii_digit());
            rest.next();
        }
        let evidence = match live_rows {
            _ if count == 0 => return None,
            0 => Evidence::None,
            _ if bytes >= NEARBY => Evidence::Certain,
            _ if !all_rows && has_count => Evidence::Slight,
            _ if !all_rows => Evidence::None,
            2.. if has_dead || has_capital => Evidence::Certain,
            1 if !has_capital => Evidence::Slight,
            _ => Evidence::Likely,
        };
        Some(Self { kind: if all_rows { Kind::Rows } else { Kind::Rle }, evidence, rest, bytes })
    }
}
