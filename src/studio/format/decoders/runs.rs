//! Decoding RLE's runs in two states: `b` is a dead cell, `o` a live one, `$` ends a row and `!`
//! the pattern, and a count before any of them repeats it.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::count::Count;
use super::pen::{Pen, SHORT_RUN};
use crate::format::error::{Warning, lacking};
use crate::format::syntax::{is_plain, is_rle, is_symbol, rare_letters};
use crate::pattern::{Pattern, Point};
use crate::problem::Problem;

/// A decoder of runs. What it has read carries over line breaks.
pub(super) trait Runs {
    /// Whether a line has only what programs write, and so is cells with no further test.
    fn is_plain(text: &str) -> bool;

    /// Whether any other line can be more cells.
    fn accepts(&self, text: &str, is_first: bool) -> bool;

    /// Goes to the top left corner.
    fn start(&mut self, corner: &Point);

    /// Decodes some of `bytes`, stopping when it is tired, and gives those that are left.
    fn feed<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], Problem>;

    /// Whether it needs [`Self::rest`] before it is fed again.
    fn is_tired(&self) -> bool;

    /// See [`Pen::rest`].
    fn rest(&mut self) -> impl Future<Output = Result<(), Problem>>;

    /// Whether a count still waits for its cell.
    fn is_mid_run(&self) -> bool;

    /// Row ends so far, up to the largest `i64`.
    fn rows(&self) -> i64;

    /// What is doubtful or lost, once this line has been read.
    fn warning(&self, line: usize) -> Option<Warning>;

    fn finish(self) -> impl Future<Output = Result<Pattern, Problem>>;
}

/// A number of rows, and some more, up to the largest `i64`.
pub(super) fn add_rows(rows: i64, more: &BigInt) -> i64 {
    rows.saturating_add(more.to_i64().unwrap_or(i64::MAX))
}

pub(super) struct PlainRuns {
    pen: Pen,
    count: Count,
    rows: i64,
    /// Whether the cells carry marks, which are dropped.
    is_marked: bool,
    /// Whether state 6 of a History or Super rule was met, which is more than a mark.
    has_boundary: bool,
    /// Sets of letters, a bit each: all that were met, those taken as alive, and the capitals that
    /// name a state in the notation for many states.
    letters: u32,
    live_letters: u32,
    states: u32,
    has_dots: bool,
}

impl Runs for PlainRuns {
    fn is_plain(text: &str) -> bool {
        is_plain(text)
    }

    /// Rare letters need no further proof once they are in use.
    fn accepts(&self, text: &str, is_first: bool) -> bool {
        let new = rare_letters(text) & !self.letters;
        let is_whole = is_first && text.ends_with('!') && new.count_ones() == 1;
        let is_states = self.is_marked && !text.contains(|c: char| matches!(c, ' ' | 'a'..='n'));
        is_rle(text) || (text.bytes().all(is_symbol) && (new == 0 || is_whole || is_states))
    }

    fn start(&mut self, corner: &Point) {
        self.pen.start_block(corner);
    }

    fn feed<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], Problem> {
        // Short runs do not ask after the pen, so only so many are taken at once.
        let (now, later) = bytes.split_at(bytes.len().min(1024));
        let mut count = self.count.near;
        for (place, &byte) in now.iter().enumerate() {
            let (digit, alive) = (byte.wrapping_sub(b'0'), byte == b'o');
            let is_digit = digit < 10;
            if (is_digit | alive | (byte == b'b')) & (count < SHORT_RUN) {
                // Digits and cells alternate at random, so a digit is a run of no length, not a branch.
                let keep = u32::from(is_digit).wrapping_neg();
                self.pen.short_run(count.max(1) & !keep, alive);
                count = (count * 10 + u32::from(digit)) & keep;
            } else {
                self.count.near = count;
                self.symbol(byte, bytes.get(place + 1).copied())?;
                if self.pen.is_tired() {
                    return Ok(&bytes[place + 1..]);
                }
                count = self.count.near;
            }
        }
        self.count.near = count;
        Ok(later)
    }

    fn is_tired(&self) -> bool {
        self.pen.is_tired()
    }

    fn rest(&mut self) -> impl Future<Output = Result<(), Problem>> {
        self.pen.rest()
    }

    fn is_mid_run(&self) -> bool {
        self.count.is_started()
    }

    fn rows(&self) -> i64 {
        self.rows
    }

    fn warning(&self, line: usize) -> Option<Warning> {
        if self.has_boundary {
            return Some(Warning::BoundaryDropped);
        }
        (self.live_letters.count_ones() > 1).then_some(Warning::MixedLetters(line))
    }

    fn finish(self) -> impl Future<Output = Result<Pattern, Problem>> {
        self.pen.finish()
    }
}

impl PlainRuns {
    pub fn new(memory_limit: usize, is_marked: bool) -> Self {
        Self {
            pen: Pen::new(memory_limit),
            count: Count::default(),
            rows: 0,
            is_marked,
            has_boundary: false,
            letters: 0,
            live_letters: 0,
            states: 0,
            has_dots: false,
        }
    }

    #[inline(never)]
    fn symbol(&mut self, byte: u8, next: Option<u8>) -> Result<(), Problem> {
        let alive = match byte {
            b'0'..=b'9' => return self.count.push(byte),
            b' ' | b'\t' | b'!' => return Ok(()),
            b'$' | b'b' => false,
            b'o' | b'*' => true,
            b'.' => {
                self.has_dots = true;
                false
            }
            // A prefix adds a multiple of 24 to the state, which leaves it odd or even.
            b'p'..=b'y' if self.is_marked && next.is_none_or(|next| next.is_ascii_uppercase()) => {
                return Ok(());
            }
            _ => self.letter(byte),
        };
        let is_multistate = self.has_dots || self.states & 1 << 1 != 0;
        let has_b = self.states & 1 << 2 != 0;
        if (has_b && is_multistate) || (self.states & !(1 << 2)).count_ones() > 1 {
            return Err(lacking(self.states.ilog2() as usize, 2));
        }
        match self.count.take() {
            Some(count) if byte == b'$' => {
                self.rows = self.rows.saturating_add(count.into());
                self.pen.next_rows(count);
            }
            Some(count) => self.pen.run(count, alive),
            None => return self.far(byte, alive),
        }
        Ok(())
    }

    fn far(&mut self, byte: u8, alive: bool) -> Result<(), Problem> {
        let count = self.count.take_far()?;
        if byte == b'$' {
            self.rows = add_rows(self.rows, &count);
            self.pen.far_rows(&count);
        } else {
            self.pen.far_run(&count, alive);
        }
        self.pen.check_range()
    }

    /// Whether a letter other than `b` and `o` is a live cell.
    fn letter(&mut self, letter: u8) -> bool {
        let bit = 1 << (letter & 31);
        self.letters |= bit;
        if self.is_marked {
            self.has_boundary |= letter == b'F';
            return letter.is_ascii_lowercase() || letter & 1 == 1;
        }
        if matches!(letter, b'A'..=b'N' | b'P'..=b'W') {
            self.states |= bit;
        }
        if letter != b'B' {
            self.live_letters |= bit;
        }
        letter != b'B'
    }
}
