//! Computing a part of one chunk, a **strip** at a time, so that it can stop after any. A strip is
//! one run wide and a few rows high. What a kernel gives for cells beyond the visit is ignored.

use fearless_simd::prelude::*;

use super::map::{Area, ChunkMap, Place, RUN};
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
    /// The cells to compute, and their number along each side.
    pub area: Area,
    pub columns: usize,
    pub rows: usize,
    /// The index of the first in its chunk, and the chunk's side.
    first: usize,
    side: usize,
    /// Whether the first is a triangle that points up.
    pub points_up: bool,
    /// The column and the row of the next strip, and the rows of the window that the kernel has
    /// taken in.
    pub column: usize,
    pub row: usize,
    pub taken: usize,
    changed: Area,
    /// How many more live cells there are than were overwritten.
    pub gain: i32,
}

impl Visit {
    pub fn new(place: Place, area: Area, rule: &Rule, map: &ChunkMap) -> Self {
        Self {
            place,
            area,
            columns: (area.right - area.left) as usize,
            rows: (area.bottom - area.top) as usize,
            first: map.index_of(area.left, area.top),
            side: map.side,
            points_up: rule.points_up(area.left, area.top),
            column: 0,
            row: 0,
            taken: 0,
            changed: Area::NONE,
            gain: 0,
        }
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
        self.first + self.row * self.side + self.column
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
        let width = RUN.min(visit.columns - visit.column);
        let (strip, cells) = (&self.strip[..rows], &mut self.next[visit.index()..]);
        let (columns, lines, gain) = cpu.run(Write { strip, cells, side: visit.side, width });
        if lines != 0 {
            let ends = |first: i64, bits: u64| {
                [bits.trailing_zeros(), bits.ilog2() + 1].map(|at| first + i64::from(at))
            };
            let [left, right] = ends(visit.area.left + visit.column as i64, columns);
            let [top, bottom] = ends(visit.area.top + visit.row as i64, lines);
            visit.changed = visit.changed.with(Area { left, top, right, bottom });
            visit.gain += gain;
        }
        visit.column += width;
        if visit.column == visit.columns {
            (visit.column, visit.row) = (0, visit.row + rows);
        }
    }
}

struct Write<'a> {
    strip: &'a [[u8; RUN]],
    cells: &'a mut [u8],
    side: usize,
    width: usize,
}

impl Job for Write<'_> {
    /// The columns and the rows in which cells have changed, as bits, and the gain in live cells.
    type Output = (u64, u64, i32);

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { strip, cells, side, width } = self;
        let (lanes, zero, one) = (S::u8s::LEN, S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
        let (mut masks, mut changes) = ([zero; RUN / 16], [zero; RUN / 16]);
        for (i, mask) in masks[..RUN / lanes].iter_mut().enumerate() {
            let columns = S::u8s::from_fn(simd, |lane| (i * lanes + lane) as u8);
            *mask = columns.simd_lt(width as u8).select(!zero, zero);
        }
        // A lane counts no more than four cells a row, so it cannot overflow.
        let (mut lines, mut live, mut lived) = (0, zero, zero);
        for (y, run) in strip.iter().enumerate() {
            let (cells, mut any) = (&mut cells[y * side..][..RUN], zero);
            for i in 0..RUN / lanes {
                let old = S::u8s::from_slice(simd, &cells[i * lanes..][..lanes]);
                let flips = (S::u8s::from_slice(simd, &run[i * lanes..][..lanes]) ^ old) & masks[i];
                let new = old ^ flips;
                new.store_slice(&mut cells[i * lanes..][..lanes]);
                (any, changes[i]) = (any | flips, changes[i] | flips);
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
