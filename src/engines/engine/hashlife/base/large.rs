//! Leaves of 16×16 cells. Four make one block, whose centre can be followed for eight generations.
//!
//! A leaf has a plane for each binary digit of the states, so with more than two states four leaves
//! make a stack of blocks.
//!
//! A leaf is half of a block's lanes in each vector, and so is the block's centre. Leaves keep
//! their rows in that order, vector by vector, so that making a block only interleaves them.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x16};

use super::{BaseCase, Digits, Squares, depth};
use crate::engine::hashlife::arena::{Key, mix};
use crate::engine::hashlife::buffer::Buffer;
use crate::engine::kernel::{Block, Job, Kernels, SIDE, Stored};
use crate::pattern::Leaf;

/// One binary digit of a leaf's states.
type Rows = [u16; Leaf::SIZE];

/// A leaf, with room for `D` digits.
#[derive(Clone, Copy, Zeroable)]
pub struct Stack<const D: usize>([Rows; D]);

impl<const D: usize> Key for Stack<D> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let spread = |word: u64, factor: u64| (word ^ word >> 29).wrapping_mul(factor);
        self.0.iter().fold(0, |sum, &rows| {
            let [a, b, c, d]: [u64; 4] = bytemuck::cast(rows);
            mix(spread(a, 0x9e37_79b9_7f4a_7c15)
                .wrapping_add(spread(b, 0xbf58_476d_1ce4_e5b9))
                .wrapping_add(spread(c, 0x94d0_49bb_1331_11eb))
                .wrapping_add(spread(d, 0xc2b2_ae3d_27d4_eb4f))
                .wrapping_add(sum))
        })
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let differences = self.0.iter().zip(&other.0).fold(0, |any, (&a, &b)| {
            let [a, b]: [[u64; 4]; 2] = bytemuck::cast([a, b]);
            any | (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
        });
        differences == 0
    }
}

pub struct Large<const D: usize> {
    kernels: Arc<Kernels>,
    blocks: Buffer<Stored>,
    /// Where each row of a pattern's leaf is in [`Rows`].
    order: [usize; Leaf::SIZE],
}

impl<const D: usize> Large<D> {
    pub fn new(kernels: Arc<Kernels>) -> Self {
        let cpu = kernels.cpu();
        let rank = |y| (0..SIDE / 2).filter(|&other| cpu.position(other) < cpu.position(y)).count();
        Self { order: std::array::from_fn(rank), kernels, blocks: Buffer::default() }
    }
}

impl<const D: usize> BaseCase for Large<D> {
    type Leaf = Stack<D>;
    const LEVEL: u32 = Leaf::LEVEL;

    fn depth(&self) -> usize {
        depth::<D>(&self.kernels)
    }

    fn leaf(&self, digits: &Digits, _: [usize; 2]) -> Stack<D> {
        let mut stack = Stack::zeroed();
        for (rows, digit) in stack.0.iter_mut().zip(digits) {
            for (&at, &row) in self.order.iter().zip(&digit.0) {
                rows[at] = row;
            }
        }
        stack
    }

    fn paint(&self, stack: &Stack<D>, digits: &mut Digits, _: [usize; 2]) {
        for (rows, digit) in stack.0.iter().zip(digits) {
            *digit = Leaf(self.order.map(|at| rows[at]));
        }
    }

    fn advance(&mut self, squares: Squares<Stack<D>>, centres: &mut Vec<Stack<D>>) {
        let cpu = *self.kernels.cpu();
        cpu.run(Advance { base: self, squares, centres });
    }
}

struct Advance<'a, const D: usize> {
    base: &'a mut Large<D>,
    squares: Squares<'a, Stack<D>>,
    centres: &'a mut Vec<Stack<D>>,
}

impl<const D: usize> Job for Advance<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { base, squares, centres } = self;
        let depth = base.depth();
        let blocks = base.blocks.sized(squares.ids.len() * depth);
        for (stack, &[nw, ne, sw, se]) in blocks.chunks_exact_mut(depth).zip(squares.ids) {
            let [nw, ne, sw, se] =
                [squares.leaf(nw), squares.leaf(ne), squares.leaf(sw), squares.leaf(se)];
            for (i, block) in stack.iter_mut().enumerate() {
                join(simd, &[&nw.0[i], &ne.0[i], &sw.0[i], &se.0[i]], block);
            }
        }
        if squares.generations > 0 {
            base.kernels.advance_stacks(blocks, depth, squares.generations, squares.odd);
        }
        for stack in blocks.chunks_exact(depth) {
            let mut centre = Stack::zeroed();
            for (rows, block) in centre.0.iter_mut().zip(stack) {
                *rows = centre_of(simd, block);
            }
            centres.push(centre);
        }
    }
}

#[inline(always)]
fn join<S: Simd>(simd: S, [nw, ne, sw, se]: &[&Rows; 4], block: &mut Stored) {
    let half = Block::<S>::LANES / 2;
    for (side, pair) in [[nw, ne], [sw, se]].into_iter().enumerate() {
        let [west, east] = [u16x16::from_slice(simd, *pair[0]), u16x16::from_slice(simd, *pair[1])];
        let rows: u32x16<S> = west.zip_low(east).combine(west.zip_high(east)).bitcast();
        for (i, lanes) in rows.as_slice().chunks_exact(half).enumerate() {
            block.0[(2 * i + side) * half..][..half].copy_from_slice(lanes);
        }
    }
}

#[inline(always)]
fn centre_of<S: Simd>(simd: S, block: &Stored) -> Rows {
    let half = Block::<S>::LANES / 2;
    let mut rows = [0; Leaf::SIZE];
    for (i, lanes) in rows.chunks_exact_mut(half).enumerate() {
        lanes.copy_from_slice(&block.0[2 * i * half + half / 2..][..half]);
    }
    let (first, second) = (u32x16::from_slice(simd, &rows) >> 8).split();
    first.bitcast::<u16x16<S>>().unzip_low(second.bitcast::<u16x16<S>>()).into()
}
