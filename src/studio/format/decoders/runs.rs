//! Decoding RLE's runs: `b` is a dead cell, `o` a live one, `$` ends a row and `!` the pattern,
//! and a count before any of them repeats it.

use super::pen::{Pen, SHORT_RUN};
use crate::format::error::too_large;
use crate::format::limits::MAX_BITS;
use crate::format::text::integer;
use crate::problem::{Code, Problem};

/// The state of decoding, which carries over line breaks.
pub(super) struct Runs {
    pub pen: Pen,
    /// The count so far; from nine digits on it is in `digits` instead.
    count: u32,
    digits: String,
    /// Row ends so far, up to the largest `i64`.
    pub rows: i64,
    pub is_marked: bool,
    /// Whether state 6 of a History or Super rule was met, which is more than a mark.
    pub has_boundary: bool,
    /// Sets of letters, a bit each: all that were met, those taken as alive, and the capitals that
    /// name a state in the notation for many states.
    pub letters: u32,
    pub live_letters: u32,
    states: u32,
    has_dots: bool,
}

impl Runs {
    pub fn new(pen: Pen, is_marked: bool) -> Self {
        Self {
            pen,
            count: 0,
            digits: String::new(),
            rows: 0,
            is_marked,
            has_boundary: false,
            letters: 0,
            live_letters: 0,
            states: 0,
            has_dots: false,
        }
    }

    /// Whether a count still waits for its cell.
    pub fn is_mid_run(&self) -> bool {
        self.count != 0 || !self.digits.is_empty()
    }

    /// Decodes some of `bytes`, stopping when the pen is tired, and gives those that are left.
    pub fn feed<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], Problem> {
        // Short runs do not ask after the pen, so only so many are taken at once.
        let (now, later) = bytes.split_at(bytes.len().min(1024));
        let mut count = self.count;
        for (place, &byte) in now.iter().enumerate() {
            let (digit, alive) = (byte.wrapping_sub(b'0'), byte == b'o');
            let is_digit = digit < 10;
            if (is_digit | alive | (byte == b'b')) & (count < SHORT_RUN) {
                // Digits and cells alternate at random, so a digit is a run of no length, not a branch.
                let keep = u32::from(is_digit).wrapping_neg();
                self.pen.short_run(count.max(1) & !keep, alive);
                count = (count * 10 + u32::from(digit)) & keep;
            } else {
                self.count = count;
                self.symbol(byte, bytes.get(place + 1).copied())?;
                if self.pen.is_tired() {
                    return Ok(&bytes[place + 1..]);
                }
                count = self.count;
            }
        }
        self.count = count;
        Ok(later)
    }

    #[inline(never)]
    fn symbol(&mut self, byte: u8, next: Option<u8>) -> Result<(), Problem> {
        let alive = match byte {
            b'0'..=b'9' => return self.digit(byte),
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
            return Err(Code::TOO_MANY_STATES.into());
        }
        let count = std::mem::take(&mut self.count).max(1);
        if !self.digits.is_empty() {
            self.far(byte, alive)?;
        } else if byte == b'$' {
            self.rows = self.rows.saturating_add(count.into());
            self.pen.next_rows(count);
        } else {
            self.pen.run(count, alive);
        }
        Ok(())
    }

    fn digit(&mut self, digit: u8) -> Result<(), Problem> {
        if self.count < 100_000_000 {
            self.count = self.count * 10 + u32::from(digit - b'0');
            return Ok(());
        }
        if self.digits.is_empty() {
            self.digits = self.count.to_string();
        }
        self.digits.push(digit.into());
        match self.digits.len() as u64 > MAX_BITS {
            true => Err(too_large(Code::RUN_COUNT)),
            false => Ok(()),
        }
    }

    fn far(&mut self, byte: u8, alive: bool) -> Result<(), Problem> {
        // A run may cross the whole universe, from the limit on one side to that on the other.
        let digits = std::mem::take(&mut self.digits);
        let (tens, units) = digits.split_at(digits.len() - 1);
        let count = integer(tens, Code::RUN_COUNT)? * 10u8 + (units.as_bytes()[0] - b'0');
        if byte == b'$' {
            self.rows = self.rows.saturating_add(digits.parse().unwrap_or(i64::MAX));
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
