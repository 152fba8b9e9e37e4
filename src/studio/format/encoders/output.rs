//! What the encoders share: text that is handed on in pieces, and held to the file limit.

use std::fmt::{Display, Write};

use num_bigint::BigUint;

use crate::format::error::WriteError;
use crate::format::limits::{LINE_WIDTH, MAX_FILE_BYTES, PIECE};
use crate::format::metadata::is_setting;
use crate::format::text::piece;
use crate::task::{Pause, Stint, pause, reserve};

/// Golly reads the rest of a very long comment as cells, so even one word is broken here.
const LONGEST_LINE: usize = 4000;

/// Takes a file's text as it is made, in small pieces.
pub type Sink<'a> = &'a mut dyn FnMut(&str);

/// Gathers a sink's pieces. One string that kept growing would be moved with no way to stop.
#[derive(Default)]
pub struct Spool {
    pieces: Vec<String>,
    length: usize,
    has_failed: bool,
}

impl Spool {
    /// Adds `text` at the end.
    pub fn push(&mut self, text: &str) {
        if self.pieces.last().is_none_or(|last| last.capacity() - last.len() < text.len()) {
            let mut piece = String::new();
            self.has_failed |= piece.try_reserve(self.length.min(16 * PIECE) + text.len()).is_err();
            self.pieces.extend((!self.has_failed).then_some(piece));
        }
        if let Some(last) = self.pieces.last_mut().filter(|_| !self.has_failed) {
            last.push_str(text);
            self.length += text.len();
        }
    }

    /// All the text.
    pub async fn join(self) -> Result<String, WriteError> {
        if self.length > MAX_FILE_BYTES {
            return Err(WriteError::TooLarge);
        }
        reserve(self.length).await;
        let mut text = String::new();
        if self.has_failed || text.try_reserve_exact(self.length).is_err() {
            return Err(WriteError::Memory);
        }
        for piece in self.pieces {
            text.push_str(&piece);
            pause().await;
        }
        Ok(text)
    }
}

pub struct Output<'a> {
    /// What has not been handed on yet.
    pub text: String,
    sink: Sink<'a>,
    sent: usize,
    stint: Stint,
}

impl<'a> Output<'a> {
    pub fn new(sink: Sink<'a>) -> Self {
        Self { text: String::new(), sink, sent: 0, stint: Stint::default() }
    }

    /// Fails at once if a file of at least this size is past the limit.
    pub fn expect(least: &BigUint) -> Result<(), WriteError> {
        if *least > MAX_FILE_BYTES.into() { Err(WriteError::TooLarge) } else { Ok(()) }
    }

    /// The length of the file so far.
    pub fn length(&self) -> usize {
        self.sent + self.text.len()
    }

    /// Counts `units` of work. Now and then it hands the text on, and lets the task stop.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<Pause, WriteError> {
        if self.text.len() >= PIECE {
            self.flush()?;
        }
        Ok(self.stint.spend(units))
    }

    pub fn flush(&mut self) -> Result<(), WriteError> {
        self.sent += self.text.len();
        if self.sent > MAX_FILE_BYTES {
            return Err(WriteError::TooLarge);
        }
        (self.sink)(&self.text);
        self.text.clear();
        Ok(())
    }

    pub fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    /// Writes `value` after `prefix` on one line, unless it is empty.
    pub fn field(&mut self, prefix: &str, value: &str) {
        let value = printable(piece(value));
        if !value.trim().is_empty() {
            self.line(format_args!("{prefix}{}", split_at_most(value.trim(), LONGEST_LINE).0));
        }
    }

    /// Writes a text line for line, each after the first prefix. If there is a second, a line that is
    /// too long for Golly goes on after that.
    pub async fn verbatim(&mut self, text: &str, prefixes: [&str; 2]) -> Result<(), WriteError> {
        let [first, further] = prefixes;
        for mut rest in text.lines() {
            self.text.push_str(first);
            loop {
                let part;
                (part, rest) = split_at_most(rest, LONGEST_LINE);
                self.text.push_str(&printable(part));
                self.spend(1 + part.len() / 16)?.await;
                if rest.is_empty() {
                    break;
                } else if !further.is_empty() {
                    self.text.extend(["\n", further]);
                }
            }
            self.text.push('\n');
        }
        Ok(())
    }

    /// Writes comments, each line after `prefix`. A line that had to be broken ends with a space,
    /// by which the reader joins it again.
    pub async fn comments(&mut self, prefix: &str, comments: &[String]) -> Result<(), WriteError> {
        let room = LINE_WIDTH - prefix.len();
        for mut raw in comments.iter().flat_map(|comment| comment.split('\n')) {
            let mut line = String::new();
            loop {
                let part = piece(raw);
                line += &printable(part);
                raw = &raw[part.len()..];
                self.spend(1 + part.len() / 16)?.await;
                if raw.is_empty() {
                    break;
                }
            }
            let mut rest = line.trim_ascii_end();
            if rest.is_empty() {
                self.line(prefix.trim_ascii_end());
            }
            let mut is_joined = false;
            while !rest.is_empty() {
                let (part, more) = split_at_most(rest, break_point(rest, room).min(LONGEST_LINE));
                // Indented, it stays a comment.
                let indent =
                    if is_setting(part) && !is_joined && prefix != "#C " { "  " } else { "" };
                self.line(format_args!("{prefix}{indent}{part}"));
                // The reader joins two lines only if the first had no room for the next word.
                let word = more.bytes().take(room).take_while(|&byte| byte != b' ').count();
                is_joined = part.ends_with(' ') && part.len() <= room && part.len() + word >= room;
                rest = more;
                self.spend(4 + part.len() / 16)?.await;
            }
        }
        Ok(())
    }
}

/// The length of the first line of `text`: up to the last lone space that fits, or else the next.
fn break_point(text: &str, room: usize) -> usize {
    let is_break = |&(_, around): &(usize, &[u8])| matches!(around, [(b'!'..), b' ', (b'!'..)]);
    let windows = text.as_bytes().windows(3).enumerate().take(LONGEST_LINE);
    let breaks = windows.filter(is_break).map(|(place, _)| place + 2);
    let fitting = breaks.clone().take_while(|&end| end <= room).last();
    fitting.or(breaks.clone().next()).filter(|_| text.len() > room).unwrap_or(text.len())
}

fn split_at_most(text: &str, length: usize) -> (&str, &str) {
    (0..=length.min(text.len())).rev().find_map(|at| text.split_at_checked(at)).unwrap_or_default()
}

/// The text with a space for whatever could end its line or steer a terminal.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}'),
        " ",
    )
}
