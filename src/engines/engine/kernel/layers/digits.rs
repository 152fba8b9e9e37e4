//! States in bit slices. The same vector of each block of a stack holds one digit of the same cells,
//! and a set of those cells is a vector too.

use fearless_simd::prelude::*;

use crate::engine::kernel::{Block, Stored};

/// Vector `i` of each of the first `N` blocks.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(simd: S, blocks: &[Stored], i: usize) -> [S::u32s; N] {
    let (mut vectors, lanes) = ([S::u32s::splat(simd, 0); N], Block::<S>::LANES);
    for (n, block) in blocks[..N].iter().enumerate() {
        vectors[n] = S::u32s::from_slice(simd, &block.0[i * lanes..][..lanes]);
    }
    vectors
}

/// The reverse of [`load`].
#[inline(always)]
pub fn store<S: Simd, const N: usize>(vectors: [S::u32s; N], blocks: &mut [Stored], i: usize) {
    let lanes = Block::<S>::LANES;
    for (n, block) in blocks[..N].iter_mut().enumerate() {
        vectors[n].store_slice(&mut block.0[i * lanes..][..lanes]);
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
        self.lows(1 << (state % 4)) & self.four(state / 4)
    }

    /// The cells in any of `states`, which has a bit for each below 24. A loop would not be unrolled.
    #[inline(always)]
    pub fn among(&self, states: u32) -> S::u32s {
        (self.lows(states) & self.four(0))
            | (self.lows(states >> 4) & self.four(1))
            | (self.lows(states >> 8) & self.four(2))
            | (self.lows(states >> 12) & self.four(3))
            | (self.lows(states >> 16) & self.four(4))
            | (self.lows(states >> 20) & self.four(5))
    }

    /// Puts `cells` in `state`.
    #[inline(always)]
    pub fn put(&mut self, cells: S::u32s, state: u32) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            *digit = if state >> place & 1 == 1 { *digit | cells } else { *digit & !cells };
        }
    }

    /// The cells whose two lowest digits make one of the numbers that have a bit in `wanted`.
    #[inline(always)]
    fn lows(&self, wanted: u32) -> S::u32s {
        let [ones, twos, ..] = self.0;
        let mut cells = ones & !ones;
        for n in 0..4 {
            if wanted >> n & 1 == 1 {
                cells |= Self::literal(ones, n, 0) & Self::literal(twos, n, 1);
            }
        }
        cells
    }

    /// The cells in the four states from 4 × `n` on.
    #[inline(always)]
    fn four(&self, n: u32) -> S::u32s {
        let [.., fours, eights, sixteens] = self.0;
        Self::literal(fours, n, 0) & (Self::literal(eights, n, 1) & Self::literal(sixteens, n, 2))
    }

    #[inline(always)]
    fn literal(digit: S::u32s, state: u32, place: u32) -> S::u32s {
        if state >> place & 1 == 1 { digit } else { !digit }
    }
}
