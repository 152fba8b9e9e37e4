//! Tables of running totals over a window, and the sums of a run of cells as terms of those.
//!
//! Any neighbourhood can use the tables of a [plan](super::plan), which cover the whole window. A
//! square one needs less: the total of each of its columns gains a row and loses one as it moves
//! down, and one table of a few rows adds those up from the left.

use fearless_simd::prelude::*;

use super::super::map::{RUN, allocate};
use super::super::visit::{LARGEST_SIDE, Layout};
use super::super::window::Window;
use super::lanes::Lane;
use super::plan::{self, DIRECTIONS, Term, Terms};
use crate::engine::Halt;
use crate::rule::{Lattice, LongRange, RangeKind};

/// The rows in a square neighbourhood's table. A vector that is read across two that have only
/// just been written would have to wait, so they are all written first.
const BAND: usize = 8;
/// Up to this range, a square neighbourhood's columns are quicker added one by one.
const NARROW: usize = 3;
/// The most vectors in a run.
pub const MOST_VECTORS: usize = RUN / 4;

/// The sums of a run of cells, of which the first `RUN / lanes` are in use.
pub type Sums<T, S> = [<T as fearless_simd::SimdIntElement>::Native<S>; MOST_VECTORS];

pub struct Tables<T> {
    /// The tables one after another, and for a square neighbourhood the totals of its columns.
    entries: Vec<T>,
    length: usize,
    stride: usize,
    pub side: usize,
    pub margin: usize,
    /// The range, if the neighbourhood is square.
    square: Option<usize>,
    /// For each table after that of columns: where it starts, and how far back an entry's
    /// predecessor is.
    lines: Vec<(usize, usize)>,
    /// Each weight, with the offsets of its terms. A second list is for triangles that point up.
    terms: Vec<Vec<(T, Vec<u32>)>>,
    /// The number of terms.
    pub count: usize,
}

impl<T: Lane> Tables<T> {
    pub fn new(law: &LongRange) -> Self {
        let range = law.range() as usize;
        let square = (law.kind() == RangeKind::Moore).then_some(range);
        // A chunk is large beside its margin, until its tables would take too much memory.
        let largest = if square.is_some() { LARGEST_SIDE } else { LARGEST_SIDE / 2 };
        let side = (6 * range).next_power_of_two().clamp(RUN, largest);
        let margin = range + if square.is_some() { 1 } else { 2 };
        let layout = Layout { side, margin, most: 0, mask: 0 };
        // A rising diagonal reads one entry past the end of the row above.
        let stride = layout.stride() + if square.is_some() { 0 } else { RUN / 4 };
        let (entries, lines, terms) = Default::default();
        let length = stride * if square.is_some() { BAND + 1 } else { layout.window_side() };
        let mut tables =
            Self { entries, length, stride, side, margin, square, lines, terms, count: 0 };
        let across = 2 * range as u32 + 1;
        tables.terms = match square {
            Some(..=NARROW) => vec![vec![(T::wrap(1), (1..=across).collect())]],
            Some(_) => vec![vec![(T::wrap(1), vec![across]), (T::wrap(-1), vec![0])]],
            None => tables.lay_out(law),
        };
        tables.count = tables.terms.iter().flatten().map(|(_, offsets)| offsets.len()).sum();
        tables
    }

    /// Makes room for the tables that a plan needs, and finds its terms in them.
    fn lay_out(&mut self, law: &LongRange) -> Vec<Vec<(T, Vec<u32>)>> {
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
        let group = |(weight, terms): (i32, Vec<Term>)| {
            (T::wrap(weight), terms.iter().map(offset).collect())
        };
        plans.into_iter().map(|terms| terms.into_iter().map(group).collect()).collect()
    }

    pub fn memory_bytes(&self) -> usize {
        self.length * size_of::<T>() + self.count * size_of::<u32>()
    }

    pub fn allocate(&mut self) -> Result<(), Halt> {
        allocate(&mut self.entries, self.length)
    }

    /// The effort of taking in one entry of each table, in sixteenths.
    pub fn effort(&self) -> usize {
        (4 + 2 * self.lines.len()) * T::PARTS
    }

    /// How many rows of the window must be taken in before this row of cells, out of `rows`.
    #[inline(always)]
    pub fn needed(&self, row: usize, rows: usize) -> usize {
        2 * self.margin
            + if self.square.is_some() { rows.min((row / BAND + 1) * BAND) - 1 } else { rows }
    }

    /// Takes in the first `width` cells of a row of the window, after all the rows above it.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, window: &Window, y: usize, width: usize) {
        let (bytes, lanes, stride) = (S::u8s::LEN, T::lanes::<S>(), self.stride);
        let width = width.next_multiple_of(bytes);
        let cells = |y: usize| window.cells[y * window.stride..][..width].chunks_exact(bytes);
        let zero = T::splat(simd, T::default());
        if let Some(range) = self.square {
            let (band, columns) = self.entries.split_at_mut(BAND * stride);
            let columns = columns[..width].chunks_exact_mut(bytes);
            let Some(top) = y.checked_sub(2 * range + 1) else {
                // The totals start with the window's first row, which they lose as they move down.
                for (cells, columns) in cells(y).zip(columns) {
                    let gained = T::widen::<S>(S::u8s::from_slice(simd, cells));
                    for i in 0..T::PARTS {
                        let before = if y == 0 { zero } else { T::load(simd, columns, i) };
                        T::store::<S>(before + gained[i], columns, i);
                    }
                }
                return;
            };
            let row = band[top % BAND * stride..][..width].chunks_exact_mut(bytes);
            let mut carry = zero;
            for ((gained, lost), (columns, row)) in cells(y).zip(cells(top)).zip(columns.zip(row)) {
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
        } else if y > 0 {
            let (above, row) = self.entries.split_at_mut(y * stride);
            let above = above[(y - 1) * stride..][..width].chunks_exact(bytes);
            for (cells, (above, row)) in cells(y).zip(above.zip(row.chunks_exact_mut(bytes))) {
                let cells = T::widen::<S>(S::u8s::from_slice(simd, cells));
                for i in 0..T::PARTS {
                    T::store::<S>(T::load(simd, above, i) + cells[i], row, i);
                }
            }
            for &(start, back) in &self.lines {
                let (before, row) = self.entries.split_at_mut(start + y * stride);
                let columns = before[y * stride..][..width].chunks_exact(lanes);
                let pairs = columns.zip(row[..width].chunks_exact_mut(lanes));
                if back == 1 {
                    let mut carry = zero;
                    for (column, row) in pairs {
                        T::store::<S>(
                            T::totals(simd, T::load(simd, column, 0), &mut carry),
                            row,
                            0,
                        );
                    }
                } else {
                    let earlier = before[before.len() - back..].chunks_exact(lanes);
                    for ((column, row), earlier) in pairs.zip(earlier) {
                        T::store::<S>(T::load(simd, column, 0) + T::load(simd, earlier, 0), row, 0);
                    }
                }
            }
        }
    }

    /// The sums of the cells in this run of this row, of which the first may point up.
    #[inline(always)]
    pub fn sums<S: Simd>(&self, simd: S, run: usize, row: usize, points_up: bool) -> Sums<T, S> {
        let (vectors, zero) = (RUN / T::lanes::<S>(), T::splat(simd, T::default()));
        let row = if self.square.is_some() { row % BAND } else { row };
        let entries = &self.entries[row * self.stride + run * RUN..];
        let mut sums = [zero; MOST_VECTORS];
        for (way, groups) in self.terms.iter().enumerate() {
            let mut these = [zero; MOST_VECTORS];
            for (weight, offsets) in groups {
                let mut total = [zero; MOST_VECTORS];
                for &offset in offsets {
                    let term = &entries[offset as usize..][..RUN];
                    for i in 0..vectors {
                        total[i] += T::load(simd, term, i);
                    }
                }
                for i in 0..vectors {
                    these[i] += match *weight {
                        weight if weight == T::wrap(1) => total[i],
                        weight if weight == T::wrap(-1) => zero - total[i],
                        weight => total[i] * weight,
                    };
                }
            }
            if way == 0 {
                sums = these;
            } else {
                // Every other triangle points up.
                let is_odd = <T::Native<S>>::from_fn(simd, |lane| T::from(lane % 2 == 1));
                let is_down = is_odd.simd_eq(T::from(points_up));
                for i in 0..vectors {
                    sums[i] = is_down.select(sums[i], these[i]);
                }
            }
        }
        sums
    }
}
