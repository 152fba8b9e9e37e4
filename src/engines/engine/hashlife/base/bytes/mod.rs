//! Leaves of 8×8 cells with a byte for each, for a rule that is a decision tree. Four make a square
//! whose centre can be followed for four generations.
//!
//! A tree costs the same for every cell, so only rows that may change are computed: at first those
//! near a state that is not [calm], and then those near a row that has just changed.
//! Leaves number the states in an order of their own, with the calm ones first, so that one
//! comparison tells whether a row is calm.

mod calm;
mod lookup;

use std::array::from_fn;
use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

use self::calm::calm_states;
use self::lookup::{Lookup, Numbers, Square, WIDTH, each_row, places};
use super::{BaseCase, Digits, Squares};
use crate::engine::hashlife::arena::{Key, mix};
use crate::engine::kernel::{Cpu, Job};
use crate::raster::{digit_bits, spread};
use crate::rule::Tree;

const SIZE: usize = WIDTH / 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Rows([[u8; SIZE]; SIZE]);

impl Key for Rows {
    #[inline(always)]
    fn hash(&self) -> u64 {
        // Two sums, so that one's multiplications need not wait for the other's.
        let add =
            |sum: u64, row: u64| (sum.rotate_left(29) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let halves: [[u64; SIZE / 2]; 2] = bytemuck::cast(*self);
        let [north, south] = halves.map(|half| half.into_iter().fold(0, add));
        mix(add(north, 0) ^ south)
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let [a, b]: [&[u64; SIZE]; 2] = [bytemuck::cast_ref(self), bytemuck::cast_ref(other)];
        a.iter().zip(b).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

pub struct Bytes {
    cpu: Cpu,
    lookup: Lookup,
    /// The rule's state for each of ours, and the reverse.
    order: Vec<u8>,
    places: [u8; 256],
    last_calm: u8,
    /// The square in hand, and what the rows that are being advanced held and look up.
    square: Square,
    old: Square,
    numbers: [Numbers; WIDTH],
}

impl Bytes {
    pub fn new(tree: &Tree, cpu: Cpu) -> Self {
        let calm = calm_states(tree);
        let others = (0..tree.states()).map(|state| state as u8).filter(|s| !calm.contains(s));
        let order: Vec<u8> = calm.iter().copied().chain(others).collect();
        Self {
            cpu,
            lookup: Lookup::new(tree, &order),
            places: places(&order),
            order,
            last_calm: (calm.len() - 1) as u8,
            square: Square(Zeroable::zeroed()),
            old: Square(Zeroable::zeroed()),
            numbers: Default::default(),
        }
    }

    /// Makes the square of four leaves, and gives a bit for each of its rows that is not calm.
    #[inline(always)]
    fn join<S: Simd>(&mut self, simd: S, [nw, ne, sw, se]: [&Rows; 4]) -> u16 {
        let (mut restless, last_calm) = (0, u8x16::splat(simd, self.last_calm));
        for (half, [west, east]) in [[nw, ne], [sw, se]].into_iter().enumerate() {
            for y in 0..SIZE {
                let halves = [u64::from_ne_bytes(west.0[y]), u64::from_ne_bytes(east.0[y])];
                let row = u8x16::from_slice(simd, bytemuck::bytes_of(&halves));
                restless |= u16::from(row.simd_gt(last_calm).any_true()) << (half * SIZE + y);
                let (west, east) = row.widen();
                west.combine(east).store_slice(&mut self.square.0[half * SIZE + y]);
            }
        }
        restless
    }

    /// Advances the cells that are `margin` or more from the edge, in the rows beside the `stirred`
    /// ones. Gives the rows that changed, unless this is the last generation.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, margin: usize, stirred: u16) -> u16 {
        let Self { lookup, square, old, numbers, .. } = self;
        let inner = (u16::MAX << margin) & (u16::MAX >> margin);
        let rows = (stirred << 1 | stirred | stirred >> 1) & inner;
        for y in each_row(rows) {
            old.0[y] = square.0[y];
            lookup.read(simd, square, y, &mut numbers[y]);
        }
        match margin {
            1 => lookup.write::<1>(rows, numbers, square),
            2 => lookup.write::<2>(rows, numbers, square),
            3 => lookup.write::<3>(rows, numbers, square),
            _ => lookup.write::<4>(rows, numbers, square),
        }
        let mut changed = 0;
        if margin < SIZE / 2 {
            for y in each_row(rows) {
                let is_same = u16x16::from_slice(simd, &square.0[y])
                    .simd_eq(u16x16::from_slice(simd, &old.0[y]));
                changed |= u16::from(!is_same.all_true()) << y;
            }
        }
        changed
    }
}

impl BaseCase for Bytes {
    type Leaf = Rows;
    const LEVEL: u32 = SIZE.ilog2();

    fn depth(&self) -> usize {
        (self.order.len() - 1).ilog2() as usize + 1
    }

    fn leaf(&self, digits: &Digits, [x, y]: [usize; 2]) -> Rows {
        let mut rows = [0; SIZE];
        for (place, digit) in digits[..self.depth()].iter().enumerate() {
            for (row, line) in rows.iter_mut().zip(&digit.0[y..]) {
                *row |= spread((line >> x) as u8) << place;
            }
        }
        Rows(rows.map(|row: u64| row.to_le_bytes().map(|state| self.places[usize::from(state)])))
    }

    fn paint(&self, leaf: &Rows, digits: &mut Digits, [x, y]: [usize; 2]) {
        for (half, cells) in leaf.0.as_flattened().as_chunks::<32>().0.iter().enumerate() {
            let states = cells.map(|place| self.order[usize::from(place)]);
            for (place, digit) in digits[..self.depth()].iter_mut().enumerate() {
                let rows = digit_bits(&states, place).to_le_bytes();
                for (line, row) in digit.0[y + half * rows.len()..].iter_mut().zip(rows) {
                    *line |= u16::from(row) << x;
                }
            }
        }
    }

    fn advance(&mut self, squares: Squares<Rows>, centres: &mut Vec<Rows>) {
        let cpu = self.cpu;
        cpu.run(Advance { base: self, squares, centres });
    }
}

struct Advance<'a> {
    base: &'a mut Bytes,
    squares: Squares<'a, Rows>,
    centres: &'a mut Vec<Rows>,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        const CENTRE: usize = SIZE / 2;
        let Self { base, squares, centres } = self;
        // Reading the leaves first has their cache misses overlap.
        let ends = |id| squares.leaf(id).0[0][0] | squares.leaf(id).0[SIZE - 1][0];
        black_box(squares.ids.as_flattened().iter().fold(0, |any, &id| any | ends(id)));
        for &[nw, ne, sw, se] in squares.ids {
            let leaves = [squares.leaf(nw), squares.leaf(ne), squares.leaf(sw), squares.leaf(se)];
            let mut stirred = base.join(simd, leaves);
            // The last generation is the centre's, and each before it is one cell wider all round.
            let mut margin = CENTRE - squares.generations as usize;
            while stirred != 0 && margin < CENTRE {
                margin += 1;
                stirred = base.step(simd, margin, stirred);
            }
            let mut centre = Rows::zeroed();
            for (row, cells) in centre.0.iter_mut().zip(&base.square.0[CENTRE..]) {
                *row = from_fn(|x| cells[CENTRE + x] as u8);
            }
            centres.push(centre);
        }
    }
}
