//! Computing a part of one chunk, a run of cells at a time, so that it can stop after any run.

use fearless_simd::prelude::*;

use super::edges::Edges;
use super::map::{Area, Place, RUN};
use super::window::Window;
use crate::engine::{Cpu, Halt};
use crate::rule::Rule;

/// The most cells along a side of a chunk.
pub const LARGEST_SIDE: usize = 1024;

/// A law, compiled for chunks.
pub trait Kernel: Send {
    fn layout(&self) -> Layout;

    /// The memory that it holds once it has [allocated](Self::allocate).
    fn memory_bytes(&self) -> usize {
        0
    }

    /// Takes the room that it works in, unless it has that already.
    fn allocate(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    /// Carries on with a visit for about a [stint](super::STINT) at most, and tells the effort.
    fn advance(&mut self, cpu: &Cpu, sheet: &mut Sheet) -> usize;
}

/// What a kernel wants of chunks and of its window.
#[derive(Clone, Copy)]
pub struct Layout {
    pub side: usize,
    pub margin: usize,
    /// The window has `min(state, most) & mask` for each cell.
    pub most: u8,
    pub mask: u8,
}

impl Layout {
    pub fn window_side(&self) -> usize {
        self.side + 2 * self.margin
    }

    /// The widest window, in whole runs.
    pub fn stride(&self) -> usize {
        self.window_side().next_multiple_of(RUN)
    }
}

/// A visit under way.
pub struct Visit {
    pub place: Place,
    /// The cells that must be computed. Others in the same runs may be.
    pub wanted: Area,
    /// The position of the first run, and its index in the chunk.
    pub left: i64,
    first: usize,
    side: usize,
    /// The runs in a row, and the rows.
    pub runs: usize,
    pub rows: usize,
    /// Whether the first cell is a triangle that points up.
    pub points_up: bool,
    /// The cells of the first run and of the last that are on the grid.
    on_grid: [u64; 2],
    /// The run and the row that come next, and the rows of the window that the kernel has taken in.
    pub run: usize,
    pub row: usize,
    pub taken: usize,
    changed: Area,
    /// How many more live cells there are than were overwritten.
    pub gain: i32,
}

impl Visit {
    pub fn new(place: Place, wanted: Area, rule: &Rule, edges: &Edges, layout: Layout) -> Self {
        let (side, run) = (layout.side, RUN as i64);
        let (left, last) = (wanted.left & -run, (wanted.right - 1) & -run);
        let on_grid = [
            u64::MAX << (edges.inside.left - left).max(0),
            u64::MAX >> (last + run - edges.inside.right).max(0),
        ];
        Self {
            place,
            wanted,
            left,
            first: (wanted.top as usize & (side - 1)) * side + (left as usize & (side - 1)),
            side,
            runs: (last - left) as usize / RUN + 1,
            rows: (wanted.bottom - wanted.top) as usize,
            points_up: rule.points_up(left, wanted.top),
            on_grid,
            run: 0,
            row: 0,
            taken: 0,
            changed: Area::NONE,
            gain: 0,
        }
    }

    /// The cells of all its runs.
    pub fn area(&self) -> Area {
        Area::new(self.left, self.wanted.top, self.runs * RUN, self.rows)
    }

    pub fn is_done(&self) -> bool {
        self.row == self.rows
    }

    /// The cells that differ from those overwritten, if any do.
    pub fn changes(&self) -> Option<Area> {
        (!self.changed.is_empty()).then_some(self.changed)
    }

    /// Where the next run is in its chunk.
    #[inline(always)]
    pub fn index(&self) -> usize {
        self.first + self.row * self.side + self.run * RUN
    }

    /// Puts the next run into the cells of its chunk, and moves on.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, run: &[u8; RUN], cells: &mut [u8]) {
        let is_last = self.run + 1 == self.runs;
        let on_grid = (if self.run == 0 { self.on_grid[0] } else { u64::MAX })
            & (if is_last { self.on_grid[1] } else { u64::MAX });
        let (cells, lanes) = (&mut cells[self.index()..][..RUN], S::u8s::LEN);
        let (zero, mut same, mut dead, mut were_dead) = (S::u8s::splat(simd, 0), 0, 0, 0);
        for at in (0..RUN / lanes).map(|i| i * lanes) {
            let mut new = S::u8s::from_slice(simd, &run[at..][..lanes]);
            if on_grid != u64::MAX {
                new = S::mask8s::from_bitmask(simd, on_grid >> at).select(new, zero);
            }
            let old = S::u8s::from_slice(simd, &cells[at..][..lanes]);
            new.store_slice(&mut cells[at..][..lanes]);
            same |= new.simd_eq(old).to_bitmask() << at;
            dead |= new.simd_eq(zero).to_bitmask() << at;
            were_dead |= old.simd_eq(zero).to_bitmask() << at;
        }
        if same != u64::MAX {
            let (x, y) = (self.left + (self.run * RUN) as i64, self.wanted.top + self.row as i64);
            let (before, after) = (same.trailing_ones(), same.leading_ones());
            let (left, right) = (x + i64::from(before), x + RUN as i64 - i64::from(after));
            self.changed = self.changed.with(Area { left, top: y, right, bottom: y + 1 });
            self.gain += were_dead.count_ones() as i32 - dead.count_ones() as i32;
        }
        (self.run, self.row) = if is_last { (0, self.row + 1) } else { (self.run + 1, self.row) };
    }
}

/// What a kernel works on.
pub struct Sheet<'a> {
    pub window: &'a mut Window,
    /// The chunk's cells in the generation that is shown, and in the one that is being written.
    pub cells: &'a [u8],
    pub next: &'a mut [u8],
    pub visit: &'a mut Visit,
    /// Whether the generation that is shown is odd.
    pub odd: bool,
}
