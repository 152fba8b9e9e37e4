//! A cursor that readers move in reading order, leaving live cells behind.
//!
//! Its place is a machine-sized offset from an exact origin, which moves only on a huge jump. The
//! offset starts below 2^61 and every other move is below 2^32, so no file within the size limit
//! can make it overflow.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Cause, is_within_limit};
use crate::pattern::{Builder, Node, Op, Pattern, Point, Rect};

/// Runs shorter than this are gathered in a word before they reach the builder.
pub(super) const SHORT_RUN: u32 = 32;

pub(super) struct Pen {
    /// The cells near the origin, relative to it.
    builder: Builder,
    done: Pattern,
    origin: Point,
    /// Where a new row starts, and the same relative to the origin if that is small.
    margin: BigInt,
    near_margin: Option<i64>,
    /// The place of the lowest bit of `word`, of which `used` bits are behind the cursor.
    x: i64,
    y: i64,
    word: u64,
    used: u32,
    memory_limit: usize,
    /// How many more nodes may be made before memory is measured again.
    allowance: i64,
}

impl Pen {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            builder: Builder::new(),
            done: Pattern::new(),
            origin: Point::default(),
            margin: BigInt::ZERO,
            near_margin: Some(0),
            x: 0,
            y: 0,
            word: 0,
            used: 0,
            memory_limit,
            allowance: (memory_limit / Node::BYTES) as i64,
        }
    }

    /// Goes to `corner`, where rows start from now on.
    pub fn start_block(&mut self, corner: &Point) {
        self.margin.clone_from(&corner.x);
        self.jump(corner);
    }

    /// Passes fewer than [`SHORT_RUN`] cells.
    #[inline(always)]
    pub fn short_run(&mut self, length: u32, alive: bool) {
        self.word |= ((u64::from(alive) << length) - u64::from(alive)) << self.used;
        self.used += length;
        if self.used >= SHORT_RUN {
            self.emit(SHORT_RUN);
        }
    }

    pub fn run(&mut self, length: u32, alive: bool) {
        if length < SHORT_RUN {
            return self.short_run(length, alive);
        }
        self.emit(self.used);
        if alive {
            self.builder.run(self.x, self.y, length.into());
        }
        self.allowance -= if alive { i64::from(length / 8).min(512) } else { 32 };
        self.x += i64::from(length);
    }

    pub fn next_rows(&mut self, count: u32) {
        self.emit(self.used);
        self.y += i64::from(count);
        self.allowance -= 32;
        match self.near_margin {
            Some(x) => self.x = x,
            None => self.far_rows(&BigInt::ZERO),
        }
    }

    /// [`Self::run`] for any length.
    pub fn far_run(&mut self, length: &BigInt, alive: bool) {
        let Point { x, y } = self.place();
        let end = Point { x: &x + length, y: y.clone() };
        if alive {
            let run = Pattern::filled(&Rect::new(x, y, length.clone(), 1));
            self.done = self.done.combined(&run, Op::Or);
        }
        self.jump(&end);
    }

    /// [`Self::next_rows`] for any count.
    pub fn far_rows(&mut self, count: &BigInt) {
        let corner = Point { x: self.margin.clone(), y: self.place().y + count };
        self.jump(&corner);
    }

    /// Makes one cell alive, wherever the cursor is.
    pub fn cell(&mut self, x: i32, y: i32) {
        if self.origin != Point::default() {
            self.move_origin(Point::default());
        }
        self.builder.cell(x.into(), y.into());
        self.allowance -= 32;
    }

    /// Fails if the cells have outgrown the memory limit. Cheap enough to call after every run.
    #[inline]
    pub fn check_memory(&mut self) -> Result<(), Cause> {
        if self.allowance < 0 { self.measure() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Pattern, Cause> {
        self.emit(self.used);
        self.check_memory()?;
        self.close();
        Ok(self.done)
    }

    /// Fails if the cursor has left the universe.
    pub fn check_range(&self) -> Result<(), Cause> {
        // The cursor may rest one past the last cell.
        let Point { x, y } = self.place();
        let fits = |place: BigInt| is_within_limit(&place) || is_within_limit(&(place - 1u8));
        if fits(x) && fits(y) { Ok(()) } else { Err(Cause::OutOfRange("a coordinate")) }
    }

    fn place(&self) -> Point {
        Point { x: &self.origin.x + (self.x + i64::from(self.used)), y: &self.origin.y + self.y }
    }

    /// Hands the first `count` cells of the word to the builder.
    #[inline]
    fn emit(&mut self, count: u32) {
        self.builder.bits(self.x, self.y, self.word as u32);
        self.allowance -= 4;
        self.word >>= count;
        self.used -= count;
        self.x += i64::from(count);
    }

    fn jump(&mut self, to: &Point) {
        self.emit(self.used);
        let near = |place: &BigInt, origin: &BigInt| {
            (place - origin).to_i64().filter(|offset| offset.unsigned_abs() < 1 << 61)
        };
        if near(&to.x, &self.origin.x).and(near(&to.y, &self.origin.y)).is_none() {
            // On a round origin, the cells are put in their place without being copied.
            self.move_origin(Point { x: &to.x >> 60 << 60, y: &to.y >> 60 << 60 });
        }
        self.x = near(&to.x, &self.origin.x).unwrap_or(0);
        self.y = near(&to.y, &self.origin.y).unwrap_or(0);
        self.near_margin = near(&self.margin, &self.origin.x);
        self.allowance -= 4 * to.x.bits().max(to.y.bits()) as i64;
    }

    fn move_origin(&mut self, origin: Point) {
        self.close();
        self.origin = origin;
    }

    fn close(&mut self) {
        let near = std::mem::take(&mut self.builder).finish();
        self.done = self.done.combined(&near.translated(&self.origin), Op::Or);
    }

    #[cold]
    fn measure(&mut self) -> Result<(), Cause> {
        self.close();
        let left = self.memory_limit.checked_sub(self.done.memory_bytes());
        let left = left.ok_or(Cause::Memory(self.memory_limit >> 20))?;
        self.allowance = (left.max(self.memory_limit / 8) / Node::BYTES) as i64;
        Ok(())
    }
}
