//! Leaves of 8×8 cells. Four make a square whose centre can be followed for four generations.
//!
//! Four such squares go through the kernel together, as the quarters of one block. Each sees the
//! others beyond its edges, but what it sees there never reaches its centre in time.
//!
//! ```text
//! ┌───────┬───────┐
//! │ ┌───┐ │ ┌───┐ │
//! │ └───┘ │ └───┘ │
//! ├───────┼───────┤
//! │ ┌───┐ │ ┌───┐ │
//! │ └───┘ │ └───┘ │
//! └───────┴───────┘
//! ```

use std::array::from_fn;
use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::{BaseCase, Digits, Squares, depth};
use crate::engine::hashlife::arena::{Key, mix};
use crate::engine::hashlife::buffer::Buffer;
use crate::engine::hashlife::id::EMPTY;
use crate::engine::kernel::{Block, Job, Kernels, Stored};

const SIZE: usize = 8;

/// One binary digit of a leaf's states, with a byte for each row.
type Rows = [u8; SIZE];

/// A leaf, with room for `D` digits.
#[derive(Clone, Copy, Zeroable)]
pub struct Stack<const D: usize>([Rows; D]);

impl<const D: usize> Key for Stack<D> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self.0.iter().fold(0, |sum: u64, &rows| {
            (sum.rotate_left(29) ^ u64::from_le_bytes(rows)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        }))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let differ = |(&a, &b)| u64::from_le_bytes(a) ^ u64::from_le_bytes(b);
        self.0.iter().zip(&other.0).fold(0, |any, pair| any | differ(pair)) == 0
    }
}

pub struct Small<const D: usize> {
    kernels: Arc<Kernels>,
    blocks: Buffer<Stored>,
}

impl<const D: usize> Small<D> {
    pub fn new(kernels: Arc<Kernels>) -> Self {
        Self { kernels, blocks: Buffer::default() }
    }
}

impl<const D: usize> BaseCase for Small<D> {
    type Leaf = Stack<D>;
    const LEVEL: u32 = SIZE.ilog2();

    fn depth(&self) -> usize {
        depth::<D>(&self.kernels)
    }

    fn leaf(&self, digits: &Digits, [x, y]: [usize; 2]) -> Stack<D> {
        Stack(from_fn(|place| from_fn(|row| (digits[place].0[y + row] >> x) as u8)))
    }

    fn paint(&self, stack: &Stack<D>, digits: &mut Digits, [x, y]: [usize; 2]) {
        for (rows, digit) in stack.0.iter().zip(digits) {
            for (line, &row) in digit.0[y..].iter_mut().zip(rows) {
                *line |= u16::from(row) << x;
            }
        }
    }

    fn advance(&mut self, squares: Squares<Stack<D>>, centres: &mut Vec<Stack<D>>) {
        if squares.generations > 0 {
            let cpu = *self.kernels.cpu();
            return cpu.run(Advance { base: self, squares, centres });
        }
        // A short step takes many centres as they are, which needs no block.
        centres.extend(squares.ids.iter().map(|ids| {
            let leaves = ids.map(|id| squares.leaf(id));
            Stack(from_fn(|place| {
                let [nw, ne, sw, se] = leaves.map(|leaf| u64::from_le_bytes(leaf.0[place]));
                let (west, east) = (nw >> 32 | sw << 32, ne >> 32 | se << 32);
                let cells = west >> 4 & 0x0f0f_0f0f_0f0f_0f0f | east << 4 & 0xf0f0_f0f0_f0f0_f0f0;
                cells.to_le_bytes()
            }))
        }));
    }
}

struct Advance<'a, const D: usize> {
    base: &'a mut Small<D>,
    squares: Squares<'a, Stack<D>>,
    centres: &'a mut Vec<Stack<D>>,
}

impl<const D: usize> Job for Advance<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { base, squares, centres } = self;
        let depth = base.depth();
        let blocks = base.blocks.sized(squares.ids.len().div_ceil(4) * depth);
        for (stack, four) in blocks.chunks_exact_mut(depth).zip(squares.ids.chunks(4)) {
            for (place, block) in stack.iter_mut().enumerate() {
                // The block's sixteen leaves, column by column.
                let leaves: [Rows; 16] = from_fn(|i| {
                    let (x, y) = (i / 4, i % 4);
                    let square = four.get(y / 2 * 2 + x / 2).unwrap_or(&[EMPTY; 4]);
                    squares.leaf(square[y % 2 * 2 + x % 2]).0[place]
                });
                join(simd, &leaves, block);
            }
        }
        base.kernels.advance_stacks(blocks, depth, squares.generations, squares.odd);
        for stack in blocks.chunks_exact(depth) {
            let mut four = [Stack::zeroed(); 4];
            for (place, block) in stack.iter().enumerate() {
                for (centre, rows) in four.iter_mut().zip(centres_of::<S>(block)) {
                    centre.0[place] = rows;
                }
            }
            centres.extend_from_slice(&four);
        }
        centres.truncate(squares.ids.len());
    }
}

/// Shuffling two halves together moves the top bit of each item's index to the bottom. Twice over
/// bytes makes whole rows, and once over rows for each doubling of the lanes deals them out.
#[inline(always)]
fn join<S: Simd>(simd: S, leaves: &[Rows; 16], block: &mut Stored) {
    let (west, east) = leaves.as_flattened().split_at(64);
    let (mut a, mut b) = (u8x64::from_slice(simd, west), u8x64::from_slice(simd, east));
    for _ in 0..2 {
        (a, b) = (a.zip_low(b), a.zip_high(b));
    }
    let (mut a, mut b): (u32x16<S>, u32x16<S>) = (a.bitcast(), b.bitcast());
    for _ in 0..Block::<S>::LANES.ilog2() {
        (a, b) = (a.zip_low(b), a.zip_high(b));
    }
    a.store_slice(&mut block.0[..16]);
    b.store_slice(&mut block.0[16..]);
}

#[inline(always)]
fn centres_of<S: Simd>(block: &Stored) -> [Rows; 4] {
    let mut centres = [[0; SIZE]; 4];
    for (quarter, centre) in centres.iter_mut().enumerate() {
        let [left, top] = [quarter % 2, quarter / 2].map(|half| half * 2 * SIZE + SIZE / 2);
        for (y, row) in centre.iter_mut().enumerate() {
            *row = (block.0[Block::<S>::position(top + y)] >> left) as u8;
        }
    }
    centres
}
