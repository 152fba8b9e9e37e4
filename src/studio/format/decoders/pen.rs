//! A cursor that readers move in reading order, leaving live cells behind.
//!
//! Its place is a machine-sized offset from an exact origin, which moves only on a huge jump. The
//! offset starts below 2^61 and every other move is below 2^32, so no file within the size limit
//! can make it overflow.
//!
//! No move takes long. The pen puts off what might, and tires; then its user must let it rest.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::format::error::too_large;
use crate::format::limits::is_within_limit;
use crate::pattern::{Builder, Node, Op, Pattern, Plane, Point, Rect};
use crate::problem::{Code, Problem};
use crate::task::pause;

/// Runs shorter than this are gathered in a word before they reach the builder.
pub(super) const SHORT_RUN: u32 = 32;
/// The effort after which the pen is tired.
pub(super) const STAMINA: usize = 4096;

pub(super) struct Pen {
    /// The cells near the origin, relative to it.
    builder: Builder,
    /// Cells that have yet to join `done`, each with the origin that they are relative to.
    set_aside: Vec<(Builder, Point)>,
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
    allowance: usize,
    /// About the most nodes that can have been made since the last rest.
    effort: usize,
}

impl Pen {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            builder: Builder::new(),
            set_aside: Vec::new(),
            done: Pattern::new(),
            origin: Point::default(),
            margin: BigInt::ZERO,
            near_margin: Some(0),
            x: 0,
            y: 0,
            word: 0,
            used: 0,
            memory_limit,
            allowance: memory_limit / Node::BYTES,
            effort: 0,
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
        } else if alive && u64::from(length) >= Builder::LONG_RUN {
            return self.far_run(&length.into(), alive);
        }
        self.emit(self.used);
        if alive {
            self.builder.run(self.x, self.y, length.into());
        }
        self.effort += if alive { length as usize / 8 } else { 32 };
        self.x += i64::from(length);
    }

    pub fn next_rows(&mut self, count: u32) {
        self.emit(self.used);
        self.y += i64::from(count);
        self.effort += 32;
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
            let mut run = Builder::new();
            run.plane(&Plane::filled(&Rect::new(x, y, length.clone(), 1)));
            self.set_aside.push((run, Point::default()));
            self.effort += STAMINA / 8;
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
        self.effort += 32;
    }

    /// Whether it needs [`Self::rest`]. Cheap enough to ask after every run.
    #[inline]
    pub fn is_tired(&self) -> bool {
        self.effort >= STAMINA
    }

    /// Does what was put off, and lets the task stop. Fails if the cells have outgrown the limit.
    pub async fn rest(&mut self) -> Result<(), Problem> {
        self.allowance = self.allowance.saturating_sub(std::mem::take(&mut self.effort));
        if self.allowance == 0 {
            self.move_origin(self.origin.clone());
        }
        if self.builder.is_crowded() {
            self.builder.settle().await;
        }
        while let Some((mut builder, origin)) = self.set_aside.pop() {
            builder.settle().await;
            let cells = builder.finish().translate(&origin).await;
            self.done = self.done.combine(&cells.into(), Op::Or).await;
        }
        if self.allowance == 0 {
            let most = self.memory_limit / Node::BYTES;
            let left = most.checked_sub(self.done.nodes_not_in(&Pattern::new()).await);
            self.allowance =
                left.ok_or_else(|| Problem::memory_limit(self.memory_limit))?.max(most / 8);
        }
        pause().await;
        Ok(())
    }

    /// The cells so far, apart from the last few.
    pub async fn cells(&mut self) -> Result<&Pattern, Problem> {
        self.move_origin(self.origin.clone());
        self.rest().await?;
        Ok(&self.done)
    }

    pub async fn finish(mut self) -> Result<Pattern, Problem> {
        self.emit(self.used);
        self.move_origin(Point::default());
        self.rest().await?;
        Ok(self.done)
    }

    /// Fails if the cursor has left the universe.
    pub fn check_range(&self) -> Result<(), Problem> {
        // The cursor may rest one past the last cell.
        let Point { x, y } = self.place();
        let fits = |place: BigInt| is_within_limit(&place) || is_within_limit(&(place - 1u8));
        if fits(x) && fits(y) { Ok(()) } else { Err(too_large(Code::COORDINATE)) }
    }

    fn place(&self) -> Point {
        Point { x: &self.origin.x + (self.x + i64::from(self.used)), y: &self.origin.y + self.y }
    }

    /// Hands the first `count` cells of the word to the builder.
    #[inline]
    fn emit(&mut self, count: u32) {
        self.builder.bits(self.x, self.y, self.word as u32);
        self.effort += 4;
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
        self.effort += 4 * to.x.bits().max(to.y.bits()) as usize;
    }

    fn move_origin(&mut self, origin: Point) {
        let near = std::mem::take(&mut self.builder);
        self.set_aside.push((near, std::mem::replace(&mut self.origin, origin)));
    }
}
