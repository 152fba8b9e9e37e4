//! Putting cells into the chunks: a whole pattern, a little at a time, or an edit at once.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::Chunks;
use super::map::{Area, Place};
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, Leaves, Pattern, Plane, Point};
use crate::raster::spread;

/// The origin is a multiple of 2^this, so that moving a pattern by it leaves its nodes as they are.
const SECTOR: u32 = 60;
/// Leaves taken in between looks at the clock.
const BATCH: usize = 512;
/// An edit of more cells than this is left to a fresh load.
pub const LARGEST_EDIT: f64 = (1 << 22) as f64;

/// The leaves of one binary digit of a pattern, at the engine's positions.
pub struct Walk {
    digit: usize,
    leaves: std::iter::Peekable<Leaves>,
    offset: [i64; 2],
}

impl Walk {
    fn peek(&mut self) -> Option<(i64, i64, Leaf)> {
        let &(x, y, leaf) = self.leaves.peek()?;
        Some((x + self.offset[0], y + self.offset[1], leaf))
    }
}

impl Iterator for Walk {
    type Item = (i64, i64, Leaf);

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.peek();
        self.leaves.next().and(next)
    }
}

/// An origin near `pattern`. It is 0 on an axis where the cells are, as it must be on one that ends.
pub fn origin_for(pattern: &Pattern) -> Point {
    let nearest = |at: BigInt| (at + (1i64 << (SECTOR - 1))) >> SECTOR << SECTOR;
    let bounds = (pattern.level() > SECTOR).then(|| pattern.bounds()).flatten();
    bounds.map_or(Point::default(), |at| Point::new(nearest(at.x), nearest(at.y)))
}

impl Chunks {
    /// `None` if some of `plane` is out of the engine's reach.
    pub(super) fn walk(&self, plane: &Plane, digit: usize) -> Option<Walk> {
        let scan = plane.scan()?;
        let near = |at: BigInt| at.to_i64().filter(|at| (-3 << 59..=3 << 59).contains(at));
        let (x, y) = (&scan.origin.x - &self.origin.x, &scan.origin.y - &self.origin.y);
        let offset = if plane.is_empty() { [0; 2] } else { [near(x)?, near(y)?] };
        Some(Walk { digit, leaves: scan.leaves().peekable(), offset })
    }

    pub(super) fn walks(&self, pattern: &Pattern) -> Option<Vec<Walk>> {
        let digits = pattern.digits().iter().take(self.map.digits).enumerate();
        digits.map(|(digit, plane)| self.walk(plane, digit)).collect()
    }

    /// The places of the chunks that a small pattern touches.
    pub(super) fn places_of(&self, pattern: &Pattern) -> Option<FxHashSet<Place>> {
        let walk = (pattern.weight() <= LARGEST_EDIT).then(|| self.walk(pattern.live(), 0))??;
        Some(walk.map(|(x, y, _)| self.map.place_of(x, y)).collect())
    }

    pub(super) fn finish_loading(&mut self, given: &Resources) -> Result<(), Halt> {
        let mut effort = 0;
        while let Some(walk) = self.loading.last_mut() {
            let (digit, Some((x, y, leaf))) = (walk.digit, walk.peek()) else {
                self.loading.pop();
                continue;
            };
            let before = self.map.memory_bytes();
            self.make_room(self.map.place_of(x, y), given)?;
            self.write(x, y, &leaf, digit);
            self.loading.last_mut().and_then(Walk::next);
            // A fresh chunk has to be cleared.
            effort += 1 + (self.map.memory_bytes() - before) / 1024;
            if effort >= BATCH {
                effort = 0;
                given.check_time()?;
            }
        }
        Ok(())
    }

    /// Flips these cells, unless they are too many, too far off, or need too many chunks.
    pub(super) fn edit(&mut self, cells: &Pattern, given: &Resources) -> Option<()> {
        let (mut places, walks) = (self.places_of(cells)?, self.walks(cells)?);
        places.retain(|&place| self.map.get(place).is_none());
        self.has_room_for(self.map.lacks(places.len()), given).then_some(())?;
        places.into_iter().try_for_each(|place| self.map.make(place)).ok()?;
        for walk in walks {
            let digit = walk.digit;
            walk.for_each(|(x, y, leaf)| self.write(x, y, &leaf, digit));
        }
        Some(())
    }

    /// Flips one digit of the cells of a leaf, whose chunk has been made.
    fn write(&mut self, x: i64, y: i64, leaf: &Leaf, digit: usize) {
        let (place, first, side) =
            (self.map.place_of(x, y), self.map.index_of(x, y), self.map.side);
        let (cells, mut gain) = (self.map.both(place, self.odd).0, 0);
        for (at, row) in (first..).step_by(side).zip(leaf.0) {
            let flips = row.to_le_bytes().map(|bits| (spread(bits) << digit).to_le_bytes());
            let mut dead = [0u8; 2];
            for (cell, flip) in cells[at..][..Leaf::SIZE].iter_mut().zip(flips.as_flattened()) {
                dead[0] += u8::from(*cell == 0);
                *cell ^= flip;
                dead[1] += u8::from(*cell == 0);
            }
            gain += i32::from(dead[0]) - i32::from(dead[1]);
        }
        self.map.count(place, self.odd, gain);
        let area = Area::new(x, y, Leaf::SIZE, Leaf::SIZE).within(self.edges.inside);
        self.edited.entry(place).and_modify(|old| *old = old.with(area)).or_insert(area);
    }
}
