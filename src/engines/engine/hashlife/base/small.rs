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

use super::{BaseCase, Squares, room};
use crate::engine::hashlife::arena::{Key, mix};
use crate::engine::hashlife::id::EMPTY;
use crate::engine::kernel::{Block, Job, Kernels, Stored};
use crate::pattern::Leaf;

const SIZE: usize = 8;

/// A byte for each row.
#[derive(Clone, Copy, Zeroable)]
pub struct Rows([u8; SIZE]);

impl Key for Rows {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(u64::from_le_bytes(self.0).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

pub struct Small {
    kernels: Arc<Kernels>,
    blocks: Vec<Stored>,
}

impl Small {
    pub fn new(kernels: Arc<Kernels>) -> Self {
        Self { kernels, blocks: Vec::new() }
    }
}

impl BaseCase for Small {
    type Leaf = Rows;
    const LEVEL: u32 = SIZE.ilog2();

    fn leaf(&self, cells: &Leaf) -> Rows {
        Rows(from_fn(|y| cells.0[y] as u8))
    }

    fn cells(&self, leaf: &Rows) -> Leaf {
        Leaf(from_fn(|y| leaf.0.get(y).map_or(0, |&row| row.into())))
    }

    fn advance(&mut self, squares: Squares<Rows>, centres: &mut Vec<Rows>) {
        if squares.generations > 0 {
            let cpu = *self.kernels.cpu();
            return cpu.run(Advance { base: self, squares, centres });
        }
        // A short step takes many centres as they are, which needs no block.
        centres.extend(squares.ids.iter().map(|ids| {
            let [nw, ne, sw, se] = ids.map(|id| u64::from_le_bytes(squares.leaf(id).0));
            let (west, east) = (nw >> 32 | sw << 32, ne >> 32 | se << 32);
            let cells = west >> 4 & 0x0f0f_0f0f_0f0f_0f0f | east << 4 & 0xf0f0_f0f0_f0f0_f0f0;
            Rows(cells.to_le_bytes())
        }));
    }
}

struct Advance<'a> {
    base: &'a mut Small,
    squares: Squares<'a, Rows>,
    centres: &'a mut Vec<Rows>,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { base, squares, centres } = self;
        let blocks = room(&mut base.blocks, squares.ids.len().div_ceil(4));
        for (block, four) in blocks.iter_mut().zip(squares.ids.chunks(4)) {
            // The block's sixteen leaves, in reading order.
            let leaves: [Rows; 16] = from_fn(|i| {
                let (x, y) = (i % 4, i / 4);
                let square = four.get(y / 2 * 2 + x / 2).unwrap_or(&[EMPTY; 4]);
                *squares.leaf(square[y % 2 * 2 + x % 2])
            });
            join::<S>(&leaves, block);
        }
        base.kernels.advance(blocks, squares.generations, squares.odd);
        for block in blocks {
            centres.extend_from_slice(&centres_of::<S>(block));
        }
        centres.truncate(squares.ids.len());
    }
}

#[inline(always)]
fn join<S: Simd>(leaves: &[Rows; 16], block: &mut Stored) {
    for (band, across) in leaves.as_chunks::<4>().0.iter().enumerate() {
        for y in 0..SIZE {
            let row = [across[0].0[y], across[1].0[y], across[2].0[y], across[3].0[y]];
            block.0[Block::<S>::position(band * SIZE + y)] = u32::from_le_bytes(row);
        }
    }
}

#[inline(always)]
fn centres_of<S: Simd>(block: &Stored) -> [Rows; 4] {
    let mut centres = [Rows([0; SIZE]); 4];
    for (quarter, centre) in centres.iter_mut().enumerate() {
        let [left, top] = [quarter % 2, quarter / 2].map(|half| half * 2 * SIZE + SIZE / 2);
        for (y, row) in centre.0.iter_mut().enumerate() {
            *row = (block.0[Block::<S>::position(top + y)] >> left) as u8;
        }
    }
    centres
}
