//! From bytes to text: encodings, and the characters that only look like ASCII. Clean UTF-8 is
//! never copied.

use std::borrow::Cow;

use super::error::foreign;
use super::limits::PIECE;
use super::text::{Lines, line_length};
use crate::STATES;
use crate::problem::{Code, Problem};
use crate::task::{pause, reserve};

/// The text of a file.
pub(super) struct Text<'a> {
    text: Cow<'a, str>,
    /// What [`Lines`] needs to pass over a long line at once.
    long_ends: Vec<usize>,
}

impl<'a> Text<'a> {
    /// Takes UTF-8, UTF-16 or Windows-1252 (which includes Latin-1).
    pub async fn new(mut bytes: &'a [u8]) -> Result<Self, Problem> {
        let utf16: Option<Unit> = match bytes {
            [b'P', b'K', 3, 4, ..] => {
                return Err(if STATES {
                    foreign(Code::ZIP_ARCHIVE)
                } else {
                    Code::NEEDS_STATES.into()
                });
            }
            [0xff, 0xfe, ..] | [(1..), 0, (1..), 0, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, (1..), 0, (1..), ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        // DOS ends a file with Ctrl+Z, and some transfers pad it with zeros.
        while utf16.is_none()
            && let [before @ .., 0 | 0x1a] = bytes
        {
            bytes = before;
            if bytes.len().is_multiple_of(PIECE) {
                pause().await;
            }
        }
        bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);

        let pieces = Pieces { bytes, utf16, opening: Opening::default() };
        let (mut length, mut is_clean, mut long_ends) = (0, true, Vec::new());
        let mut line_start = 0;
        for piece in pieces.clone() {
            if length == 0 && piece.bytes().take(4096).any(|byte| byte == 0) {
                return Err(foreign(Code::BINARY_FILE));
            }
            is_clean &= matches!(piece, Cow::Borrowed(_));
            // Mending can make a piece longer, and no long line may hide in one.
            for part in piece.as_bytes().chunks(PIECE) {
                let end = line_length(part);
                if end < part.len() {
                    long_ends.extend((length + end - line_start >= PIECE).then_some(length + end));
                    line_start = length + end;
                }
                length += part.len();
            }
            pause().await;
        }
        long_ends.iter_mut().for_each(|end| *end = length - *end);
        if is_clean {
            // SAFETY: the pieces make up `bytes`, and one is borrowed only if it is valid UTF-8.
            // A second check could not be interrupted.
            return Ok(Self { text: unsafe { str::from_utf8_unchecked(bytes) }.into(), long_ends });
        }
        reserve(length).await;
        let mut text = String::with_capacity(length);
        for piece in pieces {
            text.push_str(&piece);
            pause().await;
        }
        Ok(Self { text: text.into(), long_ends })
    }

    #[cfg(feature = "states")]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text, &self.long_ends)
    }
}

/// As many of the first bytes as are handled at once, without splitting a character of UTF-8.
pub fn utf8_piece(bytes: &[u8]) -> &[u8] {
    let is_start = |&end: &usize| bytes.get(end).is_none_or(|byte| byte >> 6 != 0b10);
    let end = (PIECE - 3..=PIECE).rev().find(is_start).unwrap_or(PIECE);
    &bytes[..end.min(bytes.len())]
}

/// Makes a unit of UTF-16, in one byte order or the other.
type Unit = fn([u8; 2]) -> u16;

/// The text, a piece at a time. A piece is borrowed if it needed no change.
#[derive(Clone)]
struct Pieces<'a> {
    bytes: &'a [u8],
    utf16: Option<Unit>,
    opening: Opening,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Cow<'a, str>> {
        if self.bytes.is_empty() {
            return None;
        }
        let (text, length) = if let Some(unit) = self.utf16 {
            let mut length = self.bytes.len().min(PIECE);
            // The second half of a surrogate pair stays with the first.
            if self.bytes[length..].first_chunk().is_some_and(|&pair| unit(pair) >> 10 == 0x37) {
                length += 2;
            }
            let units = self.bytes[..length].as_chunks().0.iter().map(|&pair| unit(pair));
            let text = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
            (Cow::Owned(text.collect()), length)
        } else {
            let bytes = utf8_piece(self.bytes);
            let text = str::from_utf8(bytes);
            (text.map_or_else(|_| mixed_encoding(bytes).into(), Cow::Borrowed), bytes.len())
        };
        self.bytes = &self.bytes[length..];
        Some(self.without_look_alikes(&text).map_or(text, Cow::Owned))
    }
}

impl Pieces<'_> {
    /// `None` if there is nothing to change.
    fn without_look_alikes(&mut self, text: &str) -> Option<String> {
        if text.is_ascii() {
            // Only the start of its last line can matter later.
            let bytes = text.as_bytes();
            let ending = bytes.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
            for &byte in &bytes[ending.unwrap_or(0)..] {
                self.opening.add(byte.into());
                if self.opening.is_whole() {
                    break;
                }
            }
            return None;
        }
        let mut mended = String::with_capacity(text.len());
        for c in text.chars() {
            let is_prose = self.opening.is_prose();
            // Word processors make one character of three dots.
            let (c, copies) = if c == '…' && !is_prose { ('.', 3) } else { (c, 1) };
            // A space of full width belongs to Chinese prose, but not to the tag before it.
            let is_kept = c == '\u{3000}' && is_prose && self.opening.is_whole();
            if let Some(c) = if is_kept { Some(c) } else { plain(c, is_prose) } {
                self.opening.add(c);
                mended.extend(std::iter::repeat_n(c, copies));
            }
        }
        (mended != text).then_some(mended)
    }
}

/// The first characters of a line, after its indentation, which tell whether it is a comment.
#[derive(Clone, Default)]
struct Opening {
    characters: [char; 3],
    count: usize,
}

impl Opening {
    fn add(&mut self, c: char) {
        if matches!(c, '\n' | '\r') {
            *self = Self::default();
        } else if !self.is_whole() && (self.count > 0 || c > ' ') {
            self.characters[self.count] = c;
            self.count += 1;
        }
    }

    fn is_whole(&self) -> bool {
        self.count == self.characters.len()
    }

    /// Whether the line is words, and not cells or a setting such as `#P`, `#R`, `#G` or `#CXRLE`.
    fn is_prose(&self) -> bool {
        match self.characters {
            ['#', 'P' | 'R' | 'r' | 'G', ' ' | '\t'] | ['#', 'C', 'X'] => false,
            [first, ..] => matches!(first, '#' | '!'),
        }
    }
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

/// What a character stands for, if it is a stand-in for ASCII. Prose keeps its typography.
fn plain(c: char, is_prose: bool) -> Option<char> {
    Some(match c {
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if c.is_ascii() => c,
        _ if c.is_whitespace() => ' ',
        _ if is_prose => c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{2010}'..='\u{2013}' | '−' => '-',
        '·' | '□' | '⬜' | '○' => '.',
        '█' | '■' | '⬛' | '●' => 'O',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    })
}
