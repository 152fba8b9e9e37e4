//! The kernel for B3/S23: 19 logic operations and 2 shifts a vector.

use fearless_simd::Simd;

use super::Block;
use super::adder::{Count, RowSums};
use super::formula::Formula;

pub struct Life;

impl Formula for Life {
    #[inline(always)]
    fn step<S: Simd>(&self, _: S, block: &Block<S>) -> Block<S> {
        let sums = RowSums::new(block);
        let mut next = *block;
        for i in 0..Block::<S>::VECTORS {
            let Count { ones, twos: [a, b, c, d] } = sums.count(block, i);
            // A count is 2 or 3 when exactly one of its four twos is set: an odd number of them,
            // all in one pair. Then 3 lives, and 2 lives only if it was alive.
            let two_or_three = (a ^ b ^ (c ^ d)) & ((a | b) ^ (c | d));
            next.0[i] = two_or_three & (ones | block.0[i]);
        }
        next
    }
}
