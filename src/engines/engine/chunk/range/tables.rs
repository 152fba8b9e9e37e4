//! Tables of running totals over a window, of which each cell's sum is a few terms.
//!
//! Any neighbourhood can use the tables of a [plan](super::plan), which cover the whole window. A
//! square one needs less: the total of each of its columns gains a row and loses one as it moves
//! down, and one table, as high as a strip, adds those up from the left.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::Lane;
use super::plan::{self, DIRECTIONS, Term, Terms};
use super::sums::Formula;
use crate::engine::Halt;
use crate::engine::chunk::map::{RUN, allocate};
use crate::engine::chunk::visit::{LARGEST_SIDE, STRIP};
use crate::engine::chunk::window::Window;
use crate::engine::kernel::Job;
use crate::rule::{Grid, Lattice, LongRange, RangeKind};

/// Up to this range, a square neighbourhood's columns are quicker added one by one.
const NARROW: usize = 3;

pub struct Tables<T> {
    /// The tables one after another, and for a square neighbourhood the totals of its columns.
    entries: Vec<T>,
    length: usize,
    pub stride: usize,
    pub side: usize,
    pub margin: usize,
    /// The range, if the neighbourhood is square.
    square: Option<usize>,
    /// For each table after that of columns: where it starts, and how far back an entry's
    /// predecessor is.
    lines: Vec<(usize, usize)>,
}

impl<T: Lane> Tables<T> {
    /// The tables for a law, and the formula of its sums. Triangles have a second formula, for those
    /// that point up.
    pub fn new(law: &LongRange, grid: Option<Grid>) -> (Self, Vec<Formula<T>>) {
        let range = law.range() as usize;
        let square = (law.kind() == RangeKind::Moore).then_some(range);
        // A chunk is large beside its margin, until its tables would take too much memory.
        let largest = if square.is_some() { LARGEST_SIDE } else { LARGEST_SIDE / 2 };
        // Four chunks meet in the middle of a grid, and none need reach further than its edge.
        let half = grid.map_or(u32::MAX, |grid| grid.width().max(grid.height()).div_ceil(2));
        let side = (6 * range).min(half as usize).next_power_of_two().clamp(2 * RUN, largest);
        let margin = range + if square.is_some() { 1 } else { 2 };
        // A rising diagonal reads one entry past the end of the row above.
        let stride = (side + 2 * margin).next_multiple_of(RUN) + RUN / size_of::<T>();
        let length = stride * if square.is_some() { STRIP + 1 } else { side + 2 * margin };
        let (entries, lines) = Default::default();
        let mut tables = Self { entries, length, stride, side, margin, square, lines };
        let across = 2 * range as u32 + 1;
        let formulas = match square {
            Some(..=NARROW) => vec![Formula::new([(1, (1..=across).collect())])],
            Some(_) => vec![Formula::new([(1, vec![across]), (-1, vec![0])])],
            None => tables.lay_out(law),
        };
        (tables, formulas)
    }

    /// Makes room for the tables that a plan needs, and finds its terms in them.
    fn lay_out(&mut self, law: &LongRange) -> Vec<Formula<T>> {
        let ways: &[i32] = if law.lattice() == Lattice::Triangular { &[1, -1] } else { &[1] };
        let plan = |way: &i32| plan::terms(law.range() as i32, |dx, dy| law.weight(dx, way * dy));
        let plans: Vec<Terms> = ways.iter().map(plan).collect();
        let (mut starts, table) = ([0; DIRECTIONS.len()], self.length);
        let (stride, margin) = (self.stride as i32, self.margin as i32);
        for (direction, (right, down)) in DIRECTIONS.into_iter().enumerate() {
            if plans.iter().any(|terms| plan::uses(terms, direction)) {
                starts[direction] = self.length;
                self.lines.push((self.length, (down * stride + right) as usize));
                self.length += table;
            }
        }
        let offset = |&Term { direction, dx, dy }: &Term| {
            let start = direction.map_or(0, |direction| starts[direction]);
            start as u32 + ((dy + margin) * stride + dx + margin) as u32
        };
        let group =
            |(weight, terms): (i32, Vec<Term>)| (weight, terms.iter().map(offset).collect());
        plans.into_iter().map(|terms| Formula::new(terms.into_iter().map(group))).collect()
    }

    pub fn memory_bytes(&self) -> usize {
        self.length * size_of::<T>()
    }

    pub fn allocate(&mut self) -> Result<(), Halt> {
        allocate(&mut self.entries, self.length)
    }

    /// The effort of taking in a row of the window.
    pub fn effort(&self, width: usize) -> usize {
        (4 + 2 * self.lines.len()) * T::PARTS * width / 16
    }

    /// How many rows of the window must be taken in, for the cells above this row.
    pub fn needed(&self, row: usize) -> usize {
        row + 2 * self.margin - usize::from(self.square.is_some())
    }

    /// The entries, from where the offsets of a formula count for the cell in this column and row.
    pub fn at(&self, column: usize, row: usize) -> &[T] {
        let row = if self.square.is_some() { row % STRIP } else { row };
        &self.entries[row * self.stride + column..]
    }
}

/// Takes in the first `width` cells of some rows of the window, after all the rows above them.
pub struct Take<'a, T> {
    pub tables: &'a mut Tables<T>,
    pub window: &'a Window,
    pub rows: Range<usize>,
    pub width: usize,
}

impl<T: Lane> Job for Take<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        self.width = self.width.next_multiple_of(S::u8s::LEN);
        match self.tables.square {
            Some(range) => self.move_columns(simd, range),
            None => self.extend_tables(simd),
        }
    }
}

impl<T: Lane> Take<'_, T> {
    #[inline(always)]
    fn move_columns<S: Simd>(self, simd: S, range: usize) {
        let Self { tables, window, rows, width } = self;
        let (bytes, stride, height) = (S::u8s::LEN, tables.stride, 2 * range + 1);
        let (table, columns) = tables.entries.split_at_mut(STRIP * stride);
        let (columns, cells, step) = (&mut columns[..width], &window.cells[..], window.stride);
        if rows.start == 0 {
            columns.fill(T::default());
        }
        // The totals start with the window's first row, which they lose as they move down.
        let first = rows.start.max(height).min(rows.end);
        for y in rows.start..first {
            let gained = cells[y * step..][..width].chunks_exact(bytes);
            for (gained, columns) in gained.zip(columns.chunks_exact_mut(bytes)) {
                let gained = T::widen::<S>(S::u8s::from_slice(simd, gained));
                for (i, gained) in gained.into_iter().enumerate().take(T::PARTS) {
                    T::store::<S>(T::load(simd, columns, i) + gained, columns, i);
                }
            }
        }
        for y in first..rows.end {
            let gained = cells[y * step..][..width].chunks_exact(bytes);
            let lost = cells[(y - height) * step..][..width].chunks_exact(bytes);
            let row = table[(y - height) % STRIP * stride..][..width].chunks_exact_mut(bytes);
            let (outputs, mut carry) = (columns.chunks_exact_mut(bytes).zip(row), T::zero(simd));
            for ((gained, lost), (columns, row)) in gained.zip(lost).zip(outputs) {
                let gained = T::widen::<S>(S::u8s::from_slice(simd, gained));
                let lost = T::widen::<S>(S::u8s::from_slice(simd, lost));
                for i in 0..T::PARTS {
                    let column = T::load(simd, columns, i) + gained[i] - lost[i];
                    T::store::<S>(column, columns, i);
                    let entry =
                        if range > NARROW { T::totals(simd, column, &mut carry) } else { column };
                    T::store::<S>(entry, row, i);
                }
            }
        }
    }

    #[inline(always)]
    fn extend_tables<S: Simd>(self, simd: S) {
        let Self { tables: Tables { entries, stride, lines, .. }, window, rows, width } = self;
        let (entries, stride, bytes) = (&mut entries[..], *stride, S::u8s::LEN);
        let (cells, step, lanes) = (&window.cells[..], window.stride, T::lanes::<S>());
        let rows = rows.start.max(1)..rows.end;
        for y in rows.clone() {
            let (above, row) = entries.split_at_mut(y * stride);
            let above = above[(y - 1) * stride..][..width].chunks_exact(bytes);
            let cells = cells[y * step..][..width].chunks_exact(bytes);
            for (cells, (above, row)) in cells.zip(above.zip(row[..width].chunks_exact_mut(bytes)))
            {
                let cells = T::widen::<S>(S::u8s::from_slice(simd, cells));
                for (i, cells) in cells.into_iter().enumerate().take(T::PARTS) {
                    T::store::<S>(T::load(simd, above, i) + cells, row, i);
                }
            }
        }
        for &(start, back) in lines.iter() {
            for y in rows.clone() {
                let (before, row) = entries.split_at_mut(start + y * stride);
                let columns = before[y * stride..][..width].chunks_exact(lanes);
                let pairs = columns.zip(row[..width].chunks_exact_mut(lanes));
                if back == 1 {
                    let mut carry = T::zero(simd);
                    for (column, row) in pairs {
                        let totals = T::totals(simd, T::load(simd, column, 0), &mut carry);
                        T::store::<S>(totals, row, 0);
                    }
                } else {
                    let earlier = before[before.len() - back..][..width].chunks_exact(lanes);
                    for ((column, row), earlier) in pairs.zip(earlier) {
                        T::store::<S>(T::load(simd, column, 0) + T::load(simd, earlier, 0), row, 0);
                    }
                }
            }
        }
    }
}
