//! The kernel for rules that look only at a cell and at how many neighbours it has.
//!
//! Any function of the count's digits d0..d3 is an exclusive-or of products of those digits:
//!
//! ```text
//! next = t0 ^ t1·d0 ^ t2·d1 ^ t3·d0·d1 ^ t4·d2 ^ … ^ t7·d0·d1·d2 ^ t8·d3
//! ```
//!
//! Each factor t depends on the cell alone, so it is one of four planes: none, the dead cells, the
//! live cells, or all. Picking a plane by index costs a load and no logic.

use fearless_simd::Simd;

use super::Block;
use super::adder::RowSums;
use super::formula::Formula;
use crate::rule::{Neighbourhood, Transitions};

#[derive(Clone, Copy)]
pub struct Totalistic {
    /// For each factor, bit 0 is its value on a dead cell and bit 1 on a live one.
    factors: [u8; 9],
}

impl Totalistic {
    /// The kernel for a table, if that looks only at the count of all eight neighbours.
    pub fn new(table: &Transitions) -> Option<Self> {
        // For each count, bit 0 is set for birth and bit 1 for survival.
        let mut outcomes = [0; 9];
        let place = |cells: u16| {
            let count = (cells & Neighbourhood::Moore.mask()).count_ones();
            (count as usize, cells.count_ones() - count)
        };
        for (count, bit) in (0..512).filter(|&cells| table.next(cells)).map(place) {
            outcomes[count] |= 1 << bit;
        }
        let lives = |(count, bit): (usize, u32)| outcomes[count] >> bit & 1 == 1;
        if (0..512).any(|cells| lives(place(cells)) != table.next(cells)) {
            return None;
        }
        // A product is 1 for every count that has all of its digits, so its factor is what is left
        // of its own count's outcome once the smaller products have had their say.
        let factor = |n: usize| (0..=n).filter(|m| m & n == *m).fold(0, |t, m| t ^ outcomes[m]);
        Some(Self { factors: std::array::from_fn(factor) })
    }

    /// The four planes that a factor can be.
    #[inline(always)]
    fn planes<S: Simd>(simd: S, block: &Block<S>) -> [Block<S>; 4] {
        let mut planes = [Block::splat(simd, 0), *block, *block, Block::splat(simd, !0)];
        for i in 0..Block::<S>::VECTORS {
            planes[1].0[i] = !block.0[i];
        }
        planes
    }

    /// The next state of vector `i`, from its [planes](Self::planes) and its count's digits.
    #[inline(always)]
    fn apply<S: Simd>(&self, planes: &[Block<S>; 4], i: usize, d: [S::u32s; 4]) -> S::u32s {
        let mut t = [d[0]; 9];
        for n in 0..9 {
            t[n] = planes[usize::from(self.factors[n] & 3)].0[i];
        }
        let low = t[0] ^ (d[0] & t[1]) ^ (d[1] & (t[2] ^ (d[0] & t[3])));
        let high = t[4] ^ (d[0] & t[5]) ^ (d[1] & (t[6] ^ (d[0] & t[7])));
        low ^ (d[2] & high) ^ (d[3] & t[8])
    }
}

impl Formula for Totalistic {
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S> {
        let (sums, planes) = (RowSums::new(block), Self::planes(simd, block));
        let mut next = *block;
        for i in 0..Block::<S>::VECTORS {
            next.0[i] = self.apply(&planes, i, sums.count(block, i).digits());
        }
        next
    }
}
