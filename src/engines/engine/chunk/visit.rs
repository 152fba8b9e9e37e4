//! Computing a part of one chunk, a **strip** at a time, so that it can stop after any. A strip is
//! one run wide and a few rows high.

use fearless_simd::prelude::*;

use super::edges::Edges;
use super::map::{Area, Place, RUN};
use super::window::Window;
use crate::engine::kernel::Job;
use crate::engine::{Cpu, Halt};
use crate::rule::Rule;

/// The most cells along a side of a chunk.
pub const LARGEST_SIDE: usize = 1024;
/// The most rows in a strip.
pub const STRIP: usize = 32;

pub type Strip = [[u8; RUN]; STRIP];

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
    /// The run and the row of the next strip, and the rows of the window that the kernel has taken in.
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

    /// Where the next strip starts in its chunk.
    pub fn index(&self) -> usize {
        self.first + self.row * self.side + self.run * RUN
    }
}

/// What a kernel works on.
pub struct Sheet<'a> {
    pub window: &'a mut Window,
    /// The chunk's cells in the generation that is shown, and in the one that is being written.
    pub cells: &'a [u8],
    pub next: &'a mut [u8],
    pub visit: &'a mut Visit,
    /// Where a kernel puts the next states of a strip.
    pub strip: &'a mut Strip,
    /// Whether the generation that is shown is odd.
    pub odd: bool,
}

impl Sheet<'_> {
    /// Puts so many rows of the strip into the chunk, and moves on to the next strip.
    pub fn write(&mut self, cpu: &Cpu, rows: usize) {
        let visit = &mut *self.visit;
        let is_last = visit.run + 1 == visit.runs;
        let on_grid = (if visit.run == 0 { visit.on_grid[0] } else { u64::MAX })
            & (if is_last { visit.on_grid[1] } else { u64::MAX });
        let (strip, cells) = (&self.strip[..rows], &mut self.next[visit.index()..]);
        let (columns, lines, gain) = cpu.run(Write { strip, cells, side: visit.side, on_grid });
        if lines != 0 {
            let ends = |first: i64, bits: u64| {
                [bits.trailing_zeros(), bits.ilog2() + 1].map(|at| first + i64::from(at))
            };
            let [left, right] = ends(visit.left + (visit.run * RUN) as i64, columns);
            let [top, bottom] = ends(visit.wanted.top + visit.row as i64, lines);
            visit.changed = visit.changed.with(Area { left, top, right, bottom });
            visit.gain += gain;
        }
        (visit.run, visit.row) =
            if is_last { (0, visit.row + rows) } else { (visit.run + 1, visit.row) };
    }
}

struct Write<'a> {
    strip: &'a [[u8; RUN]],
    cells: &'a mut [u8],
    side: usize,
    on_grid: u64,
}

impl Job for Write<'_> {
    /// The columns and the rows in which cells have changed, as bits, and the gain in live cells.
    type Output = (u64, u64, i32);

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { strip, cells, side, on_grid } = self;
        let (lanes, zero, one) = (S::u8s::LEN, S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
        let (mut masks, mut changes) = ([zero; RUN / 16], [zero; RUN / 16]);
        for (i, mask) in masks[..RUN / lanes].iter_mut().enumerate() {
            *mask = S::mask8s::from_bitmask(simd, on_grid >> (i * lanes)).select(!zero, zero);
        }
        // A lane counts no more than four cells a row, so it cannot overflow.
        let (mut lines, mut live, mut lived) = (0, zero, zero);
        for (y, run) in strip.iter().enumerate() {
            let (cells, mut any) = (&mut cells[y * side..][..RUN], zero);
            for i in 0..RUN / lanes {
                let new = S::u8s::from_slice(simd, &run[i * lanes..][..lanes]) & masks[i];
                let old = S::u8s::from_slice(simd, &cells[i * lanes..][..lanes]);
                new.store_slice(&mut cells[i * lanes..][..lanes]);
                (any, changes[i]) = (any | (new ^ old), changes[i] | (new ^ old));
                (live, lived) = (live + new.min(one), lived + old.min(one));
            }
            lines |= u64::from(any.simd_eq(zero).any_false()) << y;
        }
        let mut same = 0;
        for (i, changes) in changes[..RUN / lanes].iter().enumerate() {
            same |= changes.simd_eq(zero).to_bitmask() << (i * lanes);
        }
        let (live, lived) = (live.pairwise_widening_add(), lived.pairwise_widening_add());
        (!same, lines, i32::from((live - lived).reduce_sum() as i16))
    }
}
