//! States in bit slices. The same vector of each block of a stack holds one digit of the same cells,
//! and a set of those cells is a vector too.

use fearless_simd::prelude::*;

use crate::engine::kernel::{Block, Stored};

/// Vector `i` of each of the first `N` blocks.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(simd: S, blocks: &[Stored], i: usize) -> [S::u32s; N] {
    let (mut vectors, lanes) = ([S::u32s::splat(simd, 0); N], Block::<S>::LANES);
    for (vector, block) in vectors.iter_mut().zip(&blocks[..N]) {
        *vector = S::u32s::from_slice(simd, &block.0[i * lanes..][..lanes]);
    }
    vectors
}

/// The reverse of [`load`].
#[inline(always)]
pub fn store<S: Simd, const N: usize>(vectors: [S::u32s; N], blocks: &mut [Stored], i: usize) {
    let lanes = Block::<S>::LANES;
    for (vector, block) in vectors.iter().zip(&mut blocks[..N]) {
        vector.store_slice(&mut block.0[i * lanes..][..lanes]);
    }
}

/// Cells with up to 32 states. The states that its methods are given are constants, so that only
/// the logic for those is left once they are inlined.
#[derive(Clone, Copy)]
pub struct Digits<S: Simd>(pub [S::u32s; 5]);

impl<S: Simd> Digits<S> {
    /// The cells in `state`.
    #[inline(always)]
    pub fn is(&self, state: u32) -> S::u32s {
        let [a, b, c, d, e] = self.0;
        // In this order, states have most of their steps in common.
        let low = Self::literal(a, state, 0) & Self::literal(b, state, 1);
        let high = Self::literal(d, state, 3) & Self::literal(e, state, 4);
        low & (Self::literal(c, state, 2) & high)
    }

    /// The cells in any of `STATES`, which has a bit for each.
    #[inline(always)]
    pub fn among<const STATES: u32>(&self) -> S::u32s {
        let mut cells = self.is(STATES.ilog2());
        for state in 0..STATES.ilog2() {
            if STATES >> state & 1 == 1 {
                cells |= self.is(state);
            }
        }
        cells
    }

    /// Puts `cells` in `state`.
    #[inline(always)]
    pub fn put(&mut self, cells: S::u32s, state: u32) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            *digit = if state >> place & 1 == 1 { *digit | cells } else { *digit & !cells };
        }
    }

    #[inline(always)]
    fn literal(digit: S::u32s, state: u32, place: u32) -> S::u32s {
        if state >> place & 1 == 1 { digit } else { !digit }
    }
}
