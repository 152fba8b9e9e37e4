//! The edge of a bounded grid.
//!
//! The ring of cells just outside the grid holds *ghosts*: copies of the cells that the grid's
//! shape joins to that edge. The kernel reads ghosts like any cell, but never changes them. When a
//! cell on the rim changes, its ghosts are flipped to match.

use std::ops::Range;

use super::map::{CORE, Errand, MARGIN, Place};
use crate::engine::kernel::{Cpu, SIDE, Stored};
use crate::pattern::set_bits;
use crate::rule::Grid;

/// Stands for an axis without end. It leaves room to subtract any position.
const ENDLESS: Range<i64> = -3 << 60..3 << 60;

type Position = (i64, i64);

pub struct Border {
    grid: Grid,
    /// Each row has only the bit whose place is the row's number.
    numbers: Stored,
    columns: Range<i64>,
    rows: Range<i64>,
    /// The ghost beyond each corner, and the cell that it copies if there is one.
    corners: [(Position, Option<Position>); 4],
}

impl Border {
    pub fn new(grid: Grid, cpu: Cpu) -> Self {
        let (columns, rows) = (grid.columns().unwrap_or(ENDLESS), grid.rows().unwrap_or(ENDLESS));
        let mut numbers = Stored::EMPTY;
        (0..SIDE).for_each(|y| numbers.0[cpu.position(y)] = 1 << y);
        let corners = std::array::from_fn(|i| {
            let x = [columns.start - 1, columns.end][i % 2];
            let y = [rows.start - 1, rows.end][i / 2];
            ((x, y), (columns != ENDLESS && rows != ENDLESS).then(|| grid.source(x, y)).flatten())
        });
        Self { grid, numbers, columns, rows, corners }
    }

    /// Whether a tile has any cell on the rim or outside it.
    #[inline(always)]
    pub fn is_near(&self, (column, row): Place) -> bool {
        let is_clear = |span: &Range<i64>, at: i64| {
            at * CORE as i64 > span.start && (at + 1) * (CORE as i64) < span.end
        };
        !(is_clear(&self.columns, column) && is_clear(&self.rows, row))
    }

    /// The cells of a tile that lie at least `inset` cells inside the grid.
    pub fn inside(&self, (column, row): Place, inset: i64) -> Stored {
        let bits = |span: &Range<i64>, at: i64| {
            let below = |end: i64| (1u64 << ((end - at * CORE as i64).clamp(0, CORE as i64))) - 1;
            ((below(span.end - inset) & !below(span.start + inset)) << MARGIN) as u32
        };
        let (columns, rows) = (bits(&self.columns, column), bits(&self.rows, row));
        Stored(self.numbers.0.map(|number| if rows & number == 0 { 0 } else { columns }))
    }

    /// Gives `fresh` the ghosts of the stack that it will replace, and reports changes on the rim.
    #[inline(never)]
    pub fn confine(
        &self,
        place: Place,
        fresh: &mut [Stored],
        old: &[Stored],
        errands: &mut Vec<Errand>,
    ) {
        let (inside, inner) = (self.inside(place, 0), self.inside(place, 1));
        let [left, top] = [place.0, place.1].map(|at| at * CORE as i64 - MARGIN as i64);
        let mut on_rim = [0; SIDE];
        for (fresh, old) in fresh.iter_mut().zip(old) {
            for (at, on_rim) in on_rim.iter_mut().enumerate() {
                let changes = (fresh.0[at] ^ old.0[at]) & inside.0[at];
                fresh.0[at] = old.0[at] ^ changes;
                *on_rim |= changes & !inner.0[at];
            }
        }
        for (at, &cells) in on_rim.iter().enumerate() {
            for x in set_bits(cells.into()) {
                let pairs = fresh.iter().zip(old).rev();
                let digits = pairs.fold(0, |all, (a, b)| all << 1 | (a.0[at] ^ b.0[at]) >> x & 1);
                let y = self.numbers.0[at].trailing_zeros();
                errands.push(Errand::Mirror(left + i64::from(x), top + i64::from(y), digits as u8));
            }
        }
    }

    /// Whether the cell at this position, inside the grid, lies on its rim.
    pub fn is_on_rim(&self, x: i64, y: i64) -> bool {
        self.outward(x, y).next().is_some()
    }

    /// The ghosts of the rim cell at (`x`, `y`).
    pub fn ghosts(&self, x: i64, y: i64, found: &mut Vec<(i64, i64)>) {
        found.clear();
        // Joins are mutual: a cell's ghost lies just beyond the cell whose ghost lies beyond it.
        let opposite = self.outward(x, y).filter_map(|(x, y)| self.grid.source(x, y));
        for ghost in opposite.flat_map(|(x, y)| self.outward(x, y)) {
            if self.grid.source(ghost.0, ghost.1) == Some((x, y)) && !found.contains(&ghost) {
                found.push(ghost);
            }
        }
        for (ghost, source) in self.corners {
            if source == Some((x, y)) && !found.contains(&ghost) {
                found.push(ghost);
            }
        }
    }

    /// The positions outside the grid that share an edge with the cell at (`x`, `y`).
    fn outward(&self, x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            .into_iter()
            .filter(|(x, y)| !(self.columns.contains(x) && self.rows.contains(y)))
    }
}
