//! What the writers share: text that is held to the file limit, and a walk in reading order.

use std::fmt::{Display, Write};

use num_bigint::{BigInt, BigUint};

use super::notes::is_setting;
use super::{MAX_FILE_BYTES, WriteError};
use crate::pattern::{Leaf, Node, Pattern};

/// The longest line that is written, wherever a line can be broken.
pub(super) const LINE_WIDTH: usize = 70;
/// Golly reads the rest of a very long comment as cells, so even one word is broken here.
const LONGEST_LINE: usize = 4000;

#[derive(Default)]
pub(super) struct Output {
    pub text: String,
}

impl Output {
    /// Fails at once if a file of at least this size is past the limit.
    pub fn expect(least: &BigUint) -> Result<(), WriteError> {
        if *least > MAX_FILE_BYTES.into() { Err(WriteError::TooLarge) } else { Ok(()) }
    }

    /// Makes room for `bytes` more, and for the few lines that come before the next call.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), WriteError> {
        if self.text.len().saturating_add(bytes) > MAX_FILE_BYTES {
            return Err(WriteError::TooLarge);
        }
        self.text.try_reserve(bytes + 4096).map_err(|_| WriteError::Memory)
    }

    pub fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    /// Writes `value` after `prefix` on one line, unless it is empty.
    pub fn field(&mut self, prefix: &str, value: &str) {
        let value = printable(value);
        if !value.trim().is_empty() {
            self.line(format_args!("{prefix}{}", split_at_most(value.trim(), LONGEST_LINE).0));
        }
    }

    /// Writes comments, each line after `prefix`. A line that had to be broken ends with a space,
    /// by which the reader joins it again.
    pub fn comments(&mut self, prefix: &str, comments: &[String]) {
        let room = LINE_WIDTH - prefix.len();
        for line in comments.iter().flat_map(|comment| comment.split('\n')).map(printable) {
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
                (rest, is_joined) = (more, part.ends_with(' ') && part.len() <= room);
            }
        }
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

/// The occupied squares of one level in one row, from left to right, each with its x.
pub(super) type Strip<'a> = [(BigInt, &'a Node)];
type Visit<'a> = dyn FnMut(&BigInt, &Strip) -> Result<(), WriteError> + 'a;

/// Visits each row of leaves that holds cells, from the top down, with its y. Coordinates are
/// exact, so two cells may be any distance apart.
pub(super) fn for_each_strip(pattern: &Pattern, visit: &mut Visit) -> Result<(), WriteError> {
    let corner = -(BigInt::from(1) << (pattern.level() - 1));
    descend(&corner, &[(corner.clone(), pattern.root())], pattern.level(), visit)
}

fn descend(y: &BigInt, strip: &Strip, level: u32, visit: &mut Visit) -> Result<(), WriteError> {
    if strip.is_empty() {
        return Ok(());
    } else if level == Leaf::LEVEL {
        return visit(y, strip);
    }
    let half = BigInt::from(1) << (level - 1);
    for (y, first) in [(y.clone(), 0), (y + &half, 2)] {
        let mut halves = Vec::new();
        for (x, node) in strip {
            let [west, east] = [first, first + 1].map(|i| &node.children()[i]);
            halves.extend((!west.is_empty()).then(|| (x.clone(), west)));
            halves.extend((!east.is_empty()).then(|| (x + &half, east)));
        }
        descend(&y, &halves, level - 1, visit)?;
    }
    Ok(())
}
