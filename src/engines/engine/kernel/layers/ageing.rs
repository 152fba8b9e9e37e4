//! Generations: every cell that is neither empty nor favoured counts up, and the last state is
//! followed by 0.

use fearless_simd::prelude::*;

use super::Scheme;
use super::digits::{load, store};
use crate::engine::kernel::{Block, Stored};

/// A rule whose last state has `N` digits.
#[derive(Clone, Copy)]
pub struct Ageing<const N: usize> {
    pub last: u8,
}

/// The cells in state 2 or above.
#[inline(always)]
fn fading<S: Simd, const N: usize>(digits: &[S::u32s; N]) -> S::u32s {
    let mut cells = digits[1];
    for &digit in &digits[2..] {
        cells |= digit;
    }
    cells
}

impl<const N: usize> Scheme for Ageing<N> {
    type Room = ();

    #[inline(always)]
    fn living<S: Simd>(self, simd: S, stack: &[Stored], living: &mut [Stored]) {
        for i in 0..Block::<S>::VECTORS {
            let digits = load::<S, N>(simd, stack, i);
            store::<S, 1>([digits[0] & !fading::<S, N>(&digits)], living, i);
        }
    }

    #[inline(always)]
    fn step<S: Simd>(
        self,
        simd: S,
        stack: &mut [Stored],
        verdicts: &mut [Stored],
        _: &mut Self::Room,
    ) {
        for i in 0..Block::<S>::VECTORS {
            let mut digits = load::<S, N>(simd, stack, i);
            let [favoured] = load(simd, verdicts, i);
            let fading = fading::<S, N>(&digits);
            // No state is above the last, so only the last has all of its ones.
            let mut ending = digits[N - 1];
            for (place, &digit) in digits[..N - 1].iter().enumerate() {
                let is_zero = u32::from(self.last >> place & 1).wrapping_sub(1);
                ending &= digit | S::u32s::splat(simd, is_zero);
            }
            let mut carry = fading | (digits[0] & !favoured);
            for digit in &mut digits {
                (*digit, carry) = ((*digit ^ carry) & !ending, *digit & carry);
            }
            let living = favoured & !fading;
            digits[0] |= living;
            store::<S, N>(digits, stack, i);
            store::<S, 1>([living], verdicts, i);
        }
    }
}
