//! The base case of HashLife: four leaves make one block, whose centre the kernel can follow for
//! up to eight generations.
//!
//! A leaf is half of a block's lanes in each vector, and so is the block's centre. Leaves keep
//! their rows in that order, vector by vector, so that making a block only interleaves them.

use fearless_simd::prelude::*;

use super::store::{Id, Rows, Store};
use crate::engine::kernel::{Block, Cpu, Job, Kernel, SIDE, Stored};
use crate::pattern::Leaf;

/// The largest base step is 2^this many generations.
pub const MAX_STEP: u32 = 3;

/// Advances each square of four leaves, and writes its centre.
pub struct Advance<'a> {
    pub store: &'a Store,
    pub blocks: &'a [[Id; 4]],
    pub centres: &'a mut Vec<Rows>,
    pub generations: u32,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, K: Kernel>(self, simd: S, kernels: [&K; 2]) {
        let store = self.store;
        self.centres.clear();
        for &[nw, ne, sw, se] in self.blocks {
            let mut block =
                join(simd, &[store.rows(nw), store.rows(ne), store.rows(sw), store.rows(se)]);
            for generation in 0..self.generations as usize {
                block = kernels[generation % 2].step(simd, &block);
            }
            self.centres.push(centre_of(&block));
        }
    }
}

#[inline(always)]
fn join<S: Simd>(simd: S, [nw, ne, sw, se]: &[&Rows; 4]) -> Block<S> {
    let half = Block::<S>::LANES / 2;
    let mut stored = Stored::EMPTY;
    for (side, [west, east]) in [[nw, ne], [sw, se]].into_iter().enumerate() {
        for i in 0..Leaf::SIZE {
            stored.0[(i / half * 2 + side) * half + i % half] =
                u32::from(west.0[i]) | u32::from(east.0[i]) << 16;
        }
    }
    Block::load(simd, &stored)
}

#[inline(always)]
fn centre_of<S: Simd>(block: &Block<S>) -> Rows {
    let half = Block::<S>::LANES / 2;
    let mut rows = Rows([0; Leaf::SIZE]);
    for i in 0..Leaf::SIZE {
        rows.0[i] = (block.0[i / half][half / 2 + i % half] >> 8) as u16;
    }
    rows
}

/// Translates between a pattern's leaves and the engine's.
pub struct RowOrder([usize; Leaf::SIZE]);

impl RowOrder {
    pub fn new(cpu: &Cpu) -> Self {
        let rank = |y| (0..SIDE / 2).filter(|&other| cpu.position(other) < cpu.position(y)).count();
        Self(std::array::from_fn(rank))
    }

    pub fn rows(&self, leaf: &Leaf) -> Rows {
        let mut rows = Rows([0; Leaf::SIZE]);
        for (&at, &row) in self.0.iter().zip(&leaf.0) {
            rows.0[at] = row;
        }
        rows
    }

    pub fn leaf(&self, rows: &Rows) -> Leaf {
        Leaf(self.0.map(|at| rows.0[at]))
    }
}
