//! Decoding runs in more than two states.
//!
//! `.` is state 0, and `A` to `X` are 1 to 24. A small letter before a capital adds a multiple of
//! 24: in RLE `pA` is 25 and `yO` is 255, and MCell counts from `a` instead.
//!
//! Each binary digit of the states has a pen of its own, and all the pens move together.

use super::count::Count;
use super::pen::{Pen, SHORT_RUN, STAMINA};
use super::runs::{Runs, add_rows};
use crate::format::error::{Warning, lacking, unexpected};
use crate::format::syntax::{is_plain_states, is_rle, is_states};
use crate::pattern::{Node, Pattern, Point};
use crate::problem::Problem;

/// Whose letters the runs are in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rle,
    MCell,
}

pub(super) struct StateRuns {
    /// The lowest digit first.
    pens: Vec<Pen>,
    states: u16,
    dialect: Dialect,
    count: Count,
    /// What the last letter adds to the capital that should follow it.
    prefix: u16,
    rows: i64,
    /// The small letters that were taken as state 1, a bit each.
    letters: u32,
    memory_limit: usize,
    /// How many more nodes the pens may make before they are measured together.
    allowance: usize,
}

impl Runs for StateRuns {
    fn is_plain(text: &str) -> bool {
        is_plain_states(text)
    }

    fn accepts(&self, text: &str, _: bool) -> bool {
        is_states(text) || is_rle(text)
    }

    fn start(&mut self, corner: &Point) {
        self.pens.iter_mut().for_each(|pen| pen.start_block(corner));
    }

    fn feed<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], Problem> {
        // Short runs do not ask after the pens, so only so many are taken at once.
        let (now, later) = bytes.split_at(bytes.len().min(1024));
        for (place, &byte) in now.iter().enumerate() {
            let state = match byte {
                b'A'..=b'X' => std::mem::take(&mut self.prefix) + u16::from(byte & 31),
                b'.' if self.prefix == 0 => 0,
                b'0'..=b'9' if self.prefix == 0 => {
                    self.count.push(byte)?;
                    continue;
                }
                _ => u16::MAX,
            };
            if state < self.states && self.count.near < SHORT_RUN {
                let length = std::mem::take(&mut self.count.near).max(1);
                for (digit, pen) in self.pens.iter_mut().enumerate() {
                    pen.short_run(length, state >> digit & 1 == 1);
                }
                continue;
            }
            if state == u16::MAX { self.symbol(byte) } else { self.run(state) }?;
            if self.is_tired() {
                return Ok(&bytes[place + 1..]);
            }
        }
        Ok(later)
    }

    fn is_tired(&self) -> bool {
        self.pens.iter().any(Pen::is_tired)
    }

    async fn rest(&mut self) -> Result<(), Problem> {
        for pen in self.pens.iter_mut().filter(|pen| pen.is_tired()) {
            pen.rest().await?;
            self.allowance = self.allowance.saturating_sub(STAMINA);
        }
        if self.allowance == 0 {
            let (most, mut nodes) = (self.memory_limit / Node::BYTES, 0);
            for pen in &mut self.pens {
                nodes += pen.cells().await?.nodes_not_in(&Pattern::new()).await;
            }
            let left = most.checked_sub(nodes).ok_or(Problem::memory_limit(self.memory_limit))?;
            self.allowance = left.max(most / 8);
        }
        Ok(())
    }

    fn is_mid_run(&self) -> bool {
        self.count.is_started() || self.prefix != 0
    }

    fn rows(&self) -> i64 {
        self.rows
    }

    fn warning(&self, line: usize) -> Option<Warning> {
        (self.letters.count_ones() > 1).then_some(Warning::MixedLetters(line))
    }

    async fn finish(self) -> Result<Pattern, Problem> {
        let mut digits = Vec::new();
        for pen in self.pens {
            digits.push(pen.finish().await?.live().clone());
        }
        Ok(Pattern::from_digits(digits).await)
    }
}

impl StateRuns {
    /// A decoder that refuses any state from `states` up.
    pub fn new(memory_limit: usize, states: u16, dialect: Dialect) -> Self {
        Self {
            pens: (0..=(states - 1).ilog2()).map(|_| Pen::new(memory_limit)).collect(),
            states,
            dialect,
            count: Count::default(),
            prefix: 0,
            rows: 0,
            letters: 0,
            memory_limit,
            allowance: memory_limit / Node::BYTES,
        }
    }

    fn symbol(&mut self, byte: u8) -> Result<(), Problem> {
        if matches!(byte, b' ' | b'\t') {
            return Ok(());
        }
        let is_rle = self.dialect == Dialect::Rle;
        let first_prefix = if is_rle { b'p' } else { b'a' };
        if self.prefix != 0 {
            let letter = first_prefix + (std::mem::take(&mut self.prefix) / 24) as u8 - 1;
            self.small_letter(letter)?;
        }
        match byte {
            b'0'..=b'9' => self.count.push(byte),
            b'$' => self.next_rows(),
            b'!' => Ok(()),
            b'.' => self.run(0),
            _ if (first_prefix..first_prefix + 10).contains(&byte) => {
                self.prefix = 24 * u16::from(byte - first_prefix + 1);
                Ok(())
            }
            b'b' => self.run(0),
            b'o' | b'*' if is_rle => self.run(1),
            _ => self.small_letter(byte),
        }
    }

    /// Some programs have other letters for a live cell, so in RLE one that stands alone is state 1.
    fn small_letter(&mut self, letter: u8) -> Result<(), Problem> {
        if self.dialect != Dialect::Rle || !letter.is_ascii_lowercase() {
            return Err(unexpected(&String::from_utf8_lossy(&[letter])));
        }
        self.letters |= 1 << (letter & 31);
        self.run(1)
    }

    fn run(&mut self, state: u16) -> Result<(), Problem> {
        if state >= self.states {
            return Err(lacking(state.into(), self.states));
        }
        let pens = self.pens.iter_mut().enumerate();
        if let Some(length) = self.count.take() {
            pens.for_each(|(digit, pen)| pen.run(length, state >> digit & 1 == 1));
            return Ok(());
        }
        let length = self.count.take_far()?;
        pens.for_each(|(digit, pen)| pen.far_run(&length, state >> digit & 1 == 1));
        self.pens[0].check_range()
    }

    fn next_rows(&mut self) -> Result<(), Problem> {
        if let Some(count) = self.count.take() {
            self.rows = self.rows.saturating_add(count.into());
            self.pens.iter_mut().for_each(|pen| pen.next_rows(count));
            return Ok(());
        }
        let count = self.count.take_far()?;
        self.rows = add_rows(self.rows, &count);
        self.pens.iter_mut().for_each(|pen| pen.far_rows(&count));
        self.pens[0].check_range()
    }
}
