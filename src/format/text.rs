//! From bytes to numbered lines: encodings, line endings, look-alike characters and the wrapping
//! that forums and mail add. Clean UTF-8 is never copied.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::{Cause, MAX_BITS, is_within_limit};

/// The text of a file in UTF-8, UTF-16 or Windows-1252 (which includes Latin-1).
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => return Err(Cause::Foreign("a zip archive (unpack it first)")),
        [0xff, 0xfe, ..] | [(1..), 0, (1..), 0, ..] => utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, (1..), 0, (1..), ..] => utf16(bytes, u16::from_be_bytes).into(),
        _ => {
            // DOS ends a file with Ctrl+Z, and some transfers pad it with zeros.
            let end = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1a));
            let bytes = &bytes[..end.map_or(0, |last| last + 1)];
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(|_| mixed_encoding(bytes).into(), Cow::Borrowed)
        }
    };
    if text.bytes().take(4096).any(|byte| byte == 0) {
        return Err(Cause::Foreign("a binary file"));
    }
    Ok(without_look_alikes(&text).map_or(text, Cow::Owned))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// UTF-8 where it is valid and Windows-1252 elsewhere, as in a file that two editors have touched.
fn mixed_encoding(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let mut text = String::with_capacity(bytes.len() + 1024);
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            text.push(FROM_0X80.chars().nth(usize::from(byte & 0x7f)).unwrap_or(byte.into()));
        }
    }
    text
}

/// What a character stands for, if it is a stand-in for ASCII. Comments keep their typography.
fn plain(c: char, in_comment: bool) -> Option<char> {
    Some(match c {
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if c.is_ascii() || in_comment => c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{2010}'..='\u{2013}' | '−' => '-',
        '·' | '□' | '⬜' | '○' => '.',
        '█' | '■' | '⬛' | '●' => 'O',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// `None` if there is nothing to change.
fn without_look_alikes(text: &str) -> Option<String> {
    fn mend(text: &str) -> impl Iterator<Item = char> {
        let mut in_comment = None;
        text.chars().flat_map(move |c| {
            let mended = plain(c, in_comment == Some(true));
            match mended {
                Some('\n' | '\r') => in_comment = None,
                Some(first @ '!'..) => _ = in_comment.get_or_insert(matches!(first, '#' | '!')),
                _ => {}
            }
            // Word processors make one character of three dots.
            let is_ellipsis = c == '…' && in_comment != Some(true);
            let (mended, copies) = if is_ellipsis { (Some('.'), 3) } else { (mended, 1) };
            mended.into_iter().cycle().take(copies)
        })
    }
    let is_clean = |line: &str| line.is_ascii() || mend(line).eq(line.chars());
    (!text.is_ascii() && !Lines::new(text).all(|line| is_clean(line.raw)))
        .then(|| mend(text).collect())
}

/// A line of text, without its ending.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub raw: &'a str,
}

impl<'a> Line<'a> {
    /// The line without the indentation, quoting and tags around it. A code fence is blank.
    pub fn content(&self) -> &'a str {
        const TAGS: [&str; 12] = [
            "[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>", "<br>", "<br/>", "<br />",
            "<p>", "</p>", "`",
        ];
        let mut text = self.raw.trim_start_matches([' ', '\t', '>']).trim_ascii();
        let is_wrapper = |byte: u8| matches!(byte, b'[' | b']' | b'<' | b'>' | b'`' | b'~');
        if !text.bytes().next().into_iter().chain(text.bytes().next_back()).any(is_wrapper) {
            return text;
        }
        let fenced = text.strip_prefix("```").or(text.strip_prefix("~~~"));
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
            text = text.trim_ascii();
        }
        text
    }
}

/// Whether a line's content is marked as a comment.
pub(super) fn is_comment(content: &str) -> bool {
    content.starts_with(['#', '!'])
}

/// The lines that are left of a text. A copy is a bookmark.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// The number of the next line.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1 }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Goes back or on to `part`, which is a slice of the first line of `self`.
    pub fn starting_at(&self, part: &str) -> Self {
        let offset = part.as_ptr().addr().saturating_sub(self.rest.as_ptr().addr());
        Self { rest: self.rest.get(offset..).unwrap_or(""), number: self.number }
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
        let (raw, rest) = self.rest.split_at(line_length(self.rest.as_bytes()));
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

fn line_length(bytes: &[u8]) -> usize {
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
pub(super) fn integer(text: &str, what: &'static str) -> Result<BigInt, Cause> {
    // Parsing is quadratic, so length is tested first. A digit is worth more than three bits.
    let digits = text.trim_start_matches(['-', '+', '0']);
    if digits.len() as u64 > MAX_BITS / 3 {
        return Err(Cause::OutOfRange(what));
    }
    let value = digits.bytes().fold(BigInt::ZERO, |value, digit| value * 10u8 + (digit & 15));
    let value = if text.starts_with('-') { -value } else { value };
    is_within_limit(&value).then_some(value).ok_or(Cause::OutOfRange(what))
}

/// The two integers of a text such as `-3 4` or `(-3, 4)`, if that is all it holds.
pub(super) fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_ascii().trim_end_matches([',', ')']).trim_start_matches('(');
    let (x, y) = text.split_once([' ', '\t', ',', ';'])?;
    let y = y.trim_start_matches([' ', '\t', ',']);
    (is_integer(x) && is_integer(y)).then_some((x, y))
}
