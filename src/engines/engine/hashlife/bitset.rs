//! A set of small indices, one bit each.

use std::ops::Range;

use crate::pattern::set_bits;

#[derive(Default)]
pub struct Bitset(Vec<u64>);

impl Bitset {
    /// An empty set with room for indices below `capacity`.
    pub fn with_capacity(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)])
    }

    pub fn resize(&mut self, capacity: usize) {
        self.0.resize(capacity.div_ceil(64), 0);
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Adds `index`, and tells whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }

    /// Adds and returns the lowest absent index. There is one, and it is not below `from`.
    #[inline(always)]
    pub fn take_first_free(&mut self, from: usize) -> usize {
        let mut at = from / 64;
        while self.0[at] == !0 {
            at += 1;
        }
        let word = self.0[at];
        self.0[at] = word | (word + 1);
        at * 64 + word.trailing_ones() as usize
    }

    /// The indices in `range`, whose ends are multiples of 64.
    pub fn within(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.step_by(64).flat_map(|at| set_bits(self.0[at / 64]).map(move |bit| at + bit as usize))
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}
