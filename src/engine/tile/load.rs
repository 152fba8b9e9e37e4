//! Filling the tiles from a pattern, a little at a time.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Tiles;
use super::map::{CORE, CORE_BITS, MARGIN};
use super::visit::{Chore, directions};
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, Leaves, Pattern, Point};

/// Leaves taken in between looks at the clock.
const BATCH: usize = 512;

/// A pattern on its way into the tiles.
pub struct Loading {
    leaves: Leaves,
    /// What to add to a leaf's position.
    offset: (i64, i64),
    /// About how many tiles it will take.
    expected: usize,
}

/// About how many tiles a pattern takes, or `None` if it is too wide for the engine.
pub fn tiles_for(pattern: &Pattern) -> Option<f64> {
    pattern.scan()?;
    // With the neighbours that it touches, a tile answers to about one square of 32×32.
    Some(pattern.occupied_squares(Leaf::LEVEL + 1) * (32.0 * 32.0) / (CORE * CORE) as f64)
}

impl Tiles {
    /// Chooses the origin and prepares to take in `pattern`, unless it is too wide.
    pub(super) fn start_loading(&mut self, pattern: &Pattern) -> Option<Loading> {
        let scan = pattern.scan()?;
        let is_finite = self.border.as_ref().map_or([false; 2], |border| border.is_finite());
        let split = |origin: &BigInt, is_finite: bool| match origin.to_i64() {
            Some(offset) if is_finite => (BigInt::ZERO, offset),
            _ => (origin.clone(), 0),
        };
        let ((x, dx), (y, dy)) =
            (split(&scan.origin.x, is_finite[0]), split(&scan.origin.y, is_finite[1]));
        self.origin = Point { x, y };
        let expected = (tiles_for(pattern)? * 1.1) as usize;
        Some(Loading { leaves: scan.leaves(), offset: (dx, dy), expected })
    }

    /// Writes the pattern as if a pass had just made it from nothing.
    pub(super) fn load_more(
        &mut self,
        loading: &mut Loading,
        given: &Resources,
    ) -> Result<(), Halt> {
        // A pattern that cannot fit is refused here, every time, before the walk begins.
        self.map.reserve(loading.expected.min(usize::MAX / 2), given.memory)?;
        loading.expected = 0;
        loop {
            for _ in 0..BATCH {
                self.map.reserve(16, given.memory)?;
                let Some((x, y, leaf)) = loading.leaves.next() else { return Ok(()) };
                self.write(x + loading.offset.0, y + loading.offset.1, &leaf);
            }
            given.check_time()?;
        }
    }

    fn write(&mut self, x: i64, y: i64, leaf: &Leaf) {
        let split = |at: i64| (at.div_euclid(CORE as i64), at.rem_euclid(CORE as i64) as usize);
        let ((column, left), (row, top)) = (split(x), split(y));
        let (upper, lower) = leaf.0.split_at(Leaf::SIZE.min(CORE - top));
        for (row, top, lines) in [(row, top, upper), (row + 1, 0, lower)] {
            for (column, cut) in [(column, 0), (column + 1, CORE)] {
                let part =
                    |line: u16| (u64::from(line) << (left + MARGIN) >> cut) as u32 & CORE_BITS;
                if part(lines.iter().fold(0, |all, line| all | line)) == 0 {
                    continue;
                }
                let index = self.map.wake((column, row));
                let (mut all, mut touched) = (0, 0);
                for (y, &line) in (top + MARGIN..).zip(lines) {
                    self.map.next[index as usize].0[self.cpu.position(y)] |= part(line);
                    all |= part(line);
                    if !(2 * MARGIN..CORE).contains(&y) {
                        touched |= directions(part(line), y);
                    }
                }
                self.map.wake_around(index, touched | directions(all, CORE / 2));
            }
        }
        let is_near = |border: &&super::Border| {
            border.is_near((column, row)) || border.is_near((column + 1, row + 1))
        };
        if let Some(border) = self.border.as_ref().filter(is_near) {
            let cells = leaf.cells().map(|(i, j)| (x + i, y + j));
            self.chores.extend(
                cells.filter(|&(x, y)| border.is_on_rim(x, y)).map(|(x, y)| Chore::Mirror(x, y)),
            );
        }
    }
}
