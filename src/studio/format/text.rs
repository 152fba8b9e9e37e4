//! Numbered lines, without the wrapping that forums and mail add, and the numbers in them.
//!
//! A line may be a whole file long. So that no look at one takes long, it shows only a piece of
//! itself, and a decoder that needs the rest asks for it.

use num_bigint::BigInt;

use super::error::too_large;
use super::limits::{MAX_BITS, PIECE, is_within_limit};
use crate::pattern::Point;
use crate::problem::{Code, Problem};

/// How far ahead a look at the coming lines goes, in bytes.
pub(super) const NEARBY: usize = 4 * PIECE;

/// Past the two digits for each cell of the largest weighted neighbourhood.
const LONGEST_RULE: usize = 4 << 20;

/// A line of text, without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub raw: &'a str,
}

impl<'a> Line<'a> {
    /// The first piece of [`Self::whole`], which is all of it in nearly every line.
    pub fn content(&self) -> &'a str {
        piece(self.whole())
    }

    /// Whether there may be more to it than its content.
    pub fn is_long(&self) -> bool {
        self.raw.len() > PIECE
    }

    /// What a look at it costs, in a [`Stint`](crate::task::Stint)'s units.
    pub fn effort(&self) -> usize {
        4 + self.raw.len().min(PIECE) / 16
    }

    /// [`Self::whole`] from `part` on, which is a slice of it.
    pub fn starting_at(&self, part: &str) -> &'a str {
        starting_at(self.whole(), part)
    }

    /// `part`, which is a slice of the content, with the rest of its last word if the content ends
    /// there. A long-range rule can be longer than a piece.
    pub fn completing(&self, part: &'a str) -> &'a str {
        if !crate::STATES || !self.is_long() {
            return part;
        }
        let is_cut =
            part.as_bytes().as_ptr_range().end == self.content().as_bytes().as_ptr_range().end;
        let rest = self.starting_at(part);
        let more = rest[part.len()..].bytes().take(LONGEST_RULE).take_while(u8::is_ascii_graphic);
        if is_cut { &rest[..part.len() + more.count()] } else { part }
    }

    /// The line without the indentation, quoting and tags around it. A code fence is blank.
    pub fn whole(&self) -> &'a str {
        const TAGS: [&str; 12] = [
            "[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>", "<br>", "<br/>", "<br />",
            "<p>", "</p>", "`",
        ];
        let is_margin = |byte: &u8| matches!(byte, b' ' | b'\t' | b'>');
        let margin = self.raw.bytes().take(PIECE).take_while(is_margin).count();
        let mut text = trimmed(&self.raw[margin..]);
        let is_wrapper = |byte: u8| matches!(byte, b'[' | b']' | b'<' | b'>' | b'`' | b'~');
        if !text.bytes().next().into_iter().chain(text.bytes().next_back()).any(is_wrapper) {
            return text;
        }
        let fenced = text.strip_prefix("```").or(text.strip_prefix("~~~")).map(piece);
        if fenced.is_some_and(|language| language.bytes().all(|byte| byte.is_ascii_alphabetic())) {
            return "";
        }
        for _ in 0..3 {
            for tag in TAGS {
                text = after(text, tag).unwrap_or(text);
                let split = text.split_at_checked(text.len().saturating_sub(tag.len()));
                match split {
                    Some((rest, end)) if end.eq_ignore_ascii_case(tag) && !is_comment(text) => {
                        text = rest;
                    }
                    _ => {}
                }
            }
            text = trimmed(text);
        }
        text
    }
}

/// The text without the white space at its ends, or as much of that as fills a piece.
fn trimmed(text: &str) -> &str {
    let start = text.bytes().take(PIECE).take_while(u8::is_ascii_whitespace).count();
    let text = &text[start..];
    let end = text.bytes().rev().take(PIECE).take_while(u8::is_ascii_whitespace).count();
    &text[..text.len() - end]
}

/// As much of the start of `text` as is handled at once. It does not part a count from its cell.
pub(super) fn piece(text: &str) -> &str {
    if text.len() <= PIECE {
        return text;
    }
    let is_cut = |&end: &usize| text.is_char_boundary(end);
    let mut cuts = (PIECE / 2..=PIECE).rev().filter(is_cut);
    let last = cuts.clone().next().unwrap_or(0);
    &text[..cuts.find(|&end| !text.as_bytes()[end - 1].is_ascii_digit()).unwrap_or(last)]
}

/// `text` from `part` on, which is a slice of it.
pub(super) fn starting_at<'a>(text: &'a str, part: &str) -> &'a str {
    text.get(part.as_ptr().addr().saturating_sub(text.as_ptr().addr())..).unwrap_or("")
}

/// Whether a line's content is marked as a comment.
pub(super) fn is_comment(content: &str) -> bool {
    content.starts_with(['#', '!'])
}

/// The lines that are left of a text. A copy is a bookmark.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    /// The number of the next line.
    pub number: usize,
    /// For each line that is two pieces long or more, how much of the text follows it.
    long_ends: &'a [usize],
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, long_ends: &'a [usize]) -> Self {
        Self { rest: text, number: 1, long_ends }
    }

    /// The content of the lines that start within about [`NEARBY`] bytes.
    pub fn nearby(self) -> impl Iterator<Item = &'a str> {
        self.map(|line| line.content()).scan(0, |seen, text| {
            let is_near = *seen < NEARBY;
            *seen += text.len() + 1;
            is_near.then_some(text)
        })
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Goes back or on to `part`, which is a slice of the first line of `self`.
    pub fn starting_at(&self, part: &str) -> Self {
        Self { rest: starting_at(self.rest, part), ..*self }
    }

    /// All of them, as one text.
    pub fn as_str(&self) -> &'a str {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether the text stops in the middle of a line.
    pub fn ends_abruptly(&self) -> bool {
        !self.rest.ends_with(['\n', '\r'])
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let bytes = self.rest.as_bytes();
        let mut length = line_length(&bytes[..bytes.len().min(2 * PIECE)]);
        if length == 2 * PIECE {
            let passed = self.long_ends.partition_point(|&left| left >= bytes.len());
            length = bytes.len() - self.long_ends.get(passed).unwrap_or(&0);
        }
        let (raw, rest) = self.rest.split_at(length);
        // CR CR LF is what converting CR LF to Windows' endings once more leaves.
        let ending = match rest.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            ending => ending.len().min(1),
        };
        self.rest = &rest[ending..];
        self.number += 1;
        Some(Line { number: self.number - 1, raw })
    }
}

/// The number of bytes before the first line ending.
pub(super) fn line_length(bytes: &[u8]) -> usize {
    let is_end = |byte: &u8| (*byte == b'\n') | (*byte == b'\r');
    // Whole chunks are tested without a branch a byte, which compiles to SIMD.
    let has_no_end = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, byte| any | is_end(byte));
    let skipped = 16 * bytes.as_chunks().0.iter().take_while(has_no_end).count();
    bytes[skipped..].iter().position(is_end).map_or(bytes.len(), |place| skipped + place)
}

/// What follows `prefix`, whatever its letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether this is digits, perhaps with a sign.
pub(super) fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a text that passes [`is_integer`]. `what` names it if it is past the limit.
pub(super) fn integer(text: &str, what: Code) -> Result<BigInt, Problem> {
    // Parsing is quadratic, so length is tested first. A digit is worth more than three bits.
    let digits = text.trim_start_matches(['-', '+', '0']);
    if digits.len() as u64 > MAX_BITS / 3 {
        return Err(too_large(what));
    }
    let value = digits.bytes().fold(BigInt::ZERO, |value, digit| value * 10u8 + (digit & 15));
    let value = if text.starts_with('-') { -value } else { value };
    is_within_limit(&value).then_some(value).ok_or_else(|| too_large(what))
}

/// The two integers of a text such as `-3 4` or `(-3, 4)`, if that is all it holds.
pub(super) fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_ascii().trim_end_matches([',', ')']).trim_start_matches('(');
    let (x, y) = text.split_once([' ', '\t', ',', ';'])?;
    let y = y.trim_start_matches([' ', '\t', ',']);
    (is_integer(x) && is_integer(y)).then_some((x, y))
}

/// The position that two integers give.
pub(super) fn point((x, y): (&str, &str)) -> Result<Point, Problem> {
    Ok(Point::new(integer(x, Code::COORDINATE)?, integer(y, Code::COORDINATE)?))
}
