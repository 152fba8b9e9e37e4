//! Leaves of 16×16 cells. Four make one block, whose centre can be followed for eight generations.
//!
//! A leaf is half of a block's lanes in each vector, and so is the block's centre. Leaves keep
//! their rows in that order, vector by vector, so that making a block only interleaves them.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::{BaseCase, Squares, room};
use crate::engine::hashlife::arena::{Key, mix};
use crate::engine::kernel::{Block, Job, Kernels, SIDE, Stored};
use crate::pattern::Leaf;

#[derive(Clone, Copy, Zeroable)]
pub struct Rows([u16; Leaf::SIZE]);

impl Key for Rows {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.0);
        let spread = |word: u64, factor: u64| (word ^ word >> 29).wrapping_mul(factor);
        mix(spread(a, 0x9e37_79b9_7f4a_7c15)
            .wrapping_add(spread(b, 0xbf58_476d_1ce4_e5b9))
            .wrapping_add(spread(c, 0x94d0_49bb_1331_11eb))
            .wrapping_add(spread(d, 0xc2b2_ae3d_27d4_eb4f)))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let [a, b]: [[u64; 4]; 2] = bytemuck::cast([self.0, other.0]);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
    }
}

pub struct Large {
    kernels: Arc<Kernels>,
    blocks: Vec<Stored>,
    /// Where each row of a pattern's leaf is in [`Rows`].
    order: [usize; Leaf::SIZE],
}

impl Large {
    pub fn new(kernels: Arc<Kernels>) -> Self {
        let cpu = kernels.cpu();
        let rank = |y| (0..SIDE / 2).filter(|&other| cpu.position(other) < cpu.position(y)).count();
        Self { order: std::array::from_fn(rank), kernels, blocks: Vec::new() }
    }
}

impl BaseCase for Large {
    type Leaf = Rows;
    const LEVEL: u32 = Leaf::LEVEL;

    fn leaf(&self, cells: &Leaf) -> Rows {
        let mut rows = Rows([0; Leaf::SIZE]);
        for (&at, &row) in self.order.iter().zip(&cells.0) {
            rows.0[at] = row;
        }
        rows
    }

    fn cells(&self, rows: &Rows) -> Leaf {
        Leaf(self.order.map(|at| rows.0[at]))
    }

    fn advance(&mut self, squares: Squares<Rows>, centres: &mut Vec<Rows>) {
        let cpu = *self.kernels.cpu();
        cpu.run(Advance { base: self, squares, centres });
    }
}

struct Advance<'a> {
    base: &'a mut Large,
    squares: Squares<'a, Rows>,
    centres: &'a mut Vec<Rows>,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { base, squares, centres } = self;
        let blocks = room(&mut base.blocks, squares.ids.len());
        for (block, &[nw, ne, sw, se]) in blocks.iter_mut().zip(squares.ids) {
            let leaves = [squares.leaf(nw), squares.leaf(ne), squares.leaf(sw), squares.leaf(se)];
            join::<S>(&leaves, block);
        }
        if squares.generations > 0 {
            base.kernels.advance(blocks, squares.generations, squares.odd);
        }
        for block in blocks {
            centres.push(centre_of(&Block::load(simd, block)));
        }
    }
}

#[inline(always)]
fn join<S: Simd>([nw, ne, sw, se]: &[&Rows; 4], block: &mut Stored) {
    let half = Block::<S>::LANES / 2;
    let mut stored = Stored::EMPTY;
    for (side, [west, east]) in [[nw, ne], [sw, se]].into_iter().enumerate() {
        for i in 0..Leaf::SIZE {
            stored.0[(i / half * 2 + side) * half + i % half] =
                u32::from(west.0[i]) | u32::from(east.0[i]) << 16;
        }
    }
    *block = stored;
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
