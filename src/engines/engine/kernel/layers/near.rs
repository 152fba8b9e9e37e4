//! Which cells have a neighbour in a set, for the marks that act on the cells round them.

use fearless_simd::prelude::*;

use crate::engine::kernel::{Block, Stored};
use crate::rule::Neighbourhood;

/// Which diagonals of the 3×3 block hold neighbours, as masks of all ones or none.
#[derive(Clone, Copy)]
pub struct Near {
    /// From north-west to south-east.
    falling: u32,
    rising: u32,
}

impl Near {
    pub fn new(neighbourhood: Neighbourhood) -> Self {
        let mask = |corner: u16| if neighbourhood.mask() & corner == 0 { 0 } else { u32::MAX };
        Self { falling: mask(0o400), rising: mask(0o100) }
    }

    /// Replaces each of `sets` with the cells that have a neighbour in it.
    #[inline(always)]
    pub fn spread<S: Simd>(self, simd: S, sets: &mut [Stored]) {
        let falling = S::u32s::splat(simd, self.falling);
        let rising = S::u32s::splat(simd, self.rising);
        for set in sets {
            let mut cells = Block::load(simd, set);
            let (mut from_above, mut from_below) = (cells, cells);
            for i in 0..Block::<S>::VECTORS {
                let (west, east) = (cells.0[i] << 1, cells.0[i] >> 1);
                from_above.0[i] |= (west & falling) | (east & rising);
                from_below.0[i] |= (west & rising) | (east & falling);
                cells.0[i] = west | east;
            }
            for i in 0..Block::<S>::VECTORS {
                cells.0[i] |= from_above.above(i) | from_below.below(i);
            }
            cells.store(set);
        }
    }
}
