//! The integers in which sums are held. The narrowest that can tell every sum apart is used, since
//! a vector holds the most of those.

use fearless_simd::SimdIntElement;
use fearless_simd::prelude::*;

use crate::engine::chunk::map::RUN;

/// The most vectors in a run of cells.
pub const MOST_VECTORS: usize = RUN / 4;
/// The widest lane takes this many vectors for the cells of one vector of bytes.
pub const MOST_PARTS: usize = 4;

/// The cells of one vector of bytes, of which the first [`Lane::PARTS`] are in use.
pub type Parts<T, S> = [<T as SimdIntElement>::Native<S>; MOST_PARTS];

pub trait Lane: SimdIntElement + bytemuck::Zeroable + Into<u32> + Send + 'static {
    const PARTS: usize = size_of::<Self>();

    /// The lowest bits of a number.
    fn wrap(number: i32) -> Self;

    fn widen<S: Simd>(bytes: S::u8s) -> Parts<Self, S>;

    /// The inverse of [`Self::widen`].
    fn narrow<S: Simd>(parts: Parts<Self, S>) -> S::u8s;

    #[inline(always)]
    fn lanes<S: Simd>() -> usize {
        <Self::Native<S>>::LEN
    }

    #[inline(always)]
    fn splat<S: Simd>(simd: S, number: Self) -> Self::Native<S> {
        <Self::Native<S>>::splat(simd, number)
    }

    #[inline(always)]
    fn zero<S: Simd>(simd: S) -> Self::Native<S> {
        Self::splat(simd, Self::default())
    }

    /// The vector at this index among the vectors of `row`.
    #[inline(always)]
    fn load<S: Simd>(simd: S, row: &[Self], index: usize) -> Self::Native<S> {
        let lanes = Self::lanes::<S>();
        <Self::Native<S>>::from_slice(simd, &row[index * lanes..][..lanes])
    }

    #[inline(always)]
    fn store<S: Simd>(vector: Self::Native<S>, row: &mut [Self], index: usize) {
        let lanes = Self::lanes::<S>();
        vector.store_slice(&mut row[index * lanes..][..lanes]);
    }

    /// The running total of a vector's lanes, counted from `carry`, which is brought up to date.
    #[inline(always)]
    fn totals<S: Simd>(
        simd: S,
        mut sums: Self::Native<S>,
        carry: &mut Self::Native<S>,
    ) -> Self::Native<S> {
        let (lanes, zero) = (Self::lanes::<S>(), Self::default());
        sums += sums.shift_elements_right::<1>(zero);
        sums += sums.shift_elements_right::<2>(zero);
        if lanes > 4 {
            sums += sums.shift_elements_right::<4>(zero);
        }
        if lanes > 8 {
            sums += sums.shift_elements_right::<8>(zero);
        }
        if lanes > 16 {
            sums += sums.shift_elements_right::<16>(zero);
        }
        if lanes > 32 {
            sums += sums.shift_elements_right::<32>(zero);
        }
        let totals = sums + *carry;
        *carry += Self::splat(simd, sums[lanes - 1]);
        totals
    }
}

impl Lane for u8 {
    fn wrap(number: i32) -> Self {
        number as Self
    }

    #[inline(always)]
    fn widen<S: Simd>(bytes: S::u8s) -> Parts<Self, S> {
        [bytes; MOST_PARTS]
    }

    #[inline(always)]
    fn narrow<S: Simd>(parts: Parts<Self, S>) -> S::u8s {
        parts[0]
    }
}

impl Lane for u16 {
    fn wrap(number: i32) -> Self {
        number as Self
    }

    #[inline(always)]
    fn widen<S: Simd>(bytes: S::u8s) -> Parts<Self, S> {
        let (low, high) = bytes.widen();
        [low, high, low, high]
    }

    #[inline(always)]
    fn narrow<S: Simd>(parts: Parts<Self, S>) -> S::u8s {
        parts[0].relaxed_narrow(parts[1])
    }
}

impl Lane for u32 {
    fn wrap(number: i32) -> Self {
        number as Self
    }

    #[inline(always)]
    fn widen<S: Simd>(bytes: S::u8s) -> Parts<Self, S> {
        let (low, high) = bytes.widen();
        let ((first, second), (third, fourth)) = (low.widen(), high.widen());
        [first, second, third, fourth]
    }

    #[inline(always)]
    fn narrow<S: Simd>([first, second, third, fourth]: Parts<Self, S>) -> S::u8s {
        first.relaxed_narrow(second).relaxed_narrow(third.relaxed_narrow(fourth))
    }
}
