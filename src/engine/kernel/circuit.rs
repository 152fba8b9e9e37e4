//! The kernel for any rule: isotropic, MAP, hexagonal and von Neumann.
//!
//! A rule is its nearest totalistic rule, with exceptions. The exceptions at one count of
//! neighbours are written as a short list of products of neighbour planes. Knowing the count keeps
//! those products small: with two neighbours, "north and south" says it all.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::adder::{Count, add2, add3};
use super::{Block, Kernel, Totalistic};
use crate::rule::{Neighbourhood, Transitions};

/// Planes 0 to 8 are the cells of the 3×3 block, numbered by their bit in [`Transitions`].
const CENTRE: usize = 4;
/// Planes 9 to 12 are the digits of the count.
const DIGITS: usize = 9;
const PLANES: usize = 13;

pub struct Circuit {
    /// For each cell of the block, all ones if it is a neighbour.
    counted: [u32; 9],
    base: Totalistic,
    exceptions: Vec<Exceptions>,
}

/// The blocks, among those with one count, on which the base rule is wrong.
struct Exceptions {
    count: Product,
    any_of: Vec<Product>,
}

/// A condition on some planes.
struct Product {
    set: Vec<u8>,
    clear: Vec<u8>,
}

impl Product {
    /// Requires the planes in `cared` to be as they are in `values`.
    fn new(cared: u16, values: u16) -> Self {
        let planes = |bits: u16| (0..PLANES as u8).filter(|i| bits >> i & 1 == 1).collect();
        Self { set: planes(cared & values), clear: planes(cared & !values) }
    }

    #[inline(always)]
    fn holds<S: Simd>(&self, simd: S, planes: &[Block<S>; PLANES]) -> Block<S> {
        let mut holds = Block::splat(simd, 0);
        for &plane in &self.clear {
            let plane = &planes[usize::from(plane)];
            for i in 0..Block::<S>::VECTORS {
                holds.0[i] |= plane.0[i];
            }
        }
        for i in 0..Block::<S>::VECTORS {
            holds.0[i] = !holds.0[i];
        }
        for &plane in &self.set {
            let plane = &planes[usize::from(plane)];
            for i in 0..Block::<S>::VECTORS {
                holds.0[i] &= plane.0[i];
            }
        }
        holds
    }
}

impl Circuit {
    pub fn new(table: &Transitions, neighbourhood: Neighbourhood) -> Self {
        let neighbours = neighbourhood.mask();
        let (mut outcomes, mut exceptions) = ([0; 9], Vec::new());
        for (count, outcome) in (0..).zip(&mut outcomes) {
            let blocks: Vec<u16> =
                (0..512).filter(|block| (block & neighbours).count_ones() == count).collect();
            let state = |block: u16| block >> CENTRE & 1;
            for centre in 0..2 {
                let lives = blocks.iter().filter(|&&b| state(b) == centre && table.next(b)).count();
                *outcome |= u8::from(lives * 4 > blocks.len()) << centre;
            }
            let (right, wrong): (Vec<u16>, Vec<u16>) =
                blocks.iter().partition(|&&b| table.next(b) == (*outcome >> state(b) & 1 == 1));
            if !wrong.is_empty() {
                // Counts with exceptions lie from 1 to 7, so the lower three digits tell them apart.
                let count = Product::new(7 << DIGITS, (count as u16) << DIGITS);
                exceptions.push(Exceptions { count, any_of: cover(wrong, &right) });
            }
        }
        let counted = std::array::from_fn(|i| if neighbours >> i & 1 == 1 { !0 } else { 0 });
        Self { counted, base: Totalistic::new(outcomes), exceptions }
    }

    /// The rule as a totalistic one on its own neighbourhood, if it is that.
    pub fn as_totalistic(&self) -> Option<Totalistic> {
        self.exceptions.is_empty().then_some(self.base)
    }
}

/// Few and short products that hold for all of `wanted` and none of `unwanted`, found greedily.
fn cover(mut wanted: Vec<u16>, unwanted: &[u16]) -> Vec<Product> {
    let mut products = Vec::new();
    while let Some(&block) = wanted.first() {
        let matches = |cared: u16, other: u16| (block ^ other) & cared == 0;
        let safe = (0..512).filter(|&cared| !unwanted.iter().any(|&other| matches(cared, other)));
        let worth = |&cared: &u16| {
            let covered = wanted.iter().filter(|&&other| matches(cared, other)).count();
            covered * 1000 / (cared.count_ones() as usize + 2)
        };
        let cared = safe.max_by_key(worth).unwrap_or(511);
        wanted.retain(|&other| !matches(cared, other));
        products.push(Product::new(cared, block));
    }
    products
}

impl Kernel for Circuit {
    // One copy serves every caller: this kernel works through memory anyway.
    #[inline(never)]
    fn step<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S> {
        simd.vectorize(
            #[inline(always)]
            || self.evaluate(simd, block),
        )
    }
}

impl Circuit {
    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S> {
        let mut planes = [*block; PLANES];
        let mut next = *block;
        let factors = Totalistic::planes(simd, block);
        for i in 0..Block::<S>::VECTORS {
            let (above, row, below) = (block.above(i), block.0[i], block.below(i));
            #[rustfmt::skip]
            let mut cells = [
                below >> 1, below, below << 1,
                row >> 1, row, row << 1,
                above >> 1, above, above << 1,
            ];
            for (plane, cell) in planes.iter_mut().zip(cells) {
                plane.0[i] = cell;
            }
            for corner in [0, 2, 6, 8] {
                cells[corner] &= S::u32s::splat(simd, self.counted[corner]);
            }
            let [se, s, sw, e, _, w, ne, n, nw] = cells;
            let rows = [add3::<S>(nw, n, ne), add2::<S>(w, e), add3::<S>(sw, s, se)];
            let digits = Count::<S>::of_rows(rows).digits();
            for (plane, digit) in planes[DIGITS..].iter_mut().zip(digits) {
                plane.0[i] = digit;
            }
            next.0[i] = self.base.apply(&factors, i, digits);
        }
        for exceptions in &self.exceptions {
            let mut any = Block::splat(simd, 0);
            for product in &exceptions.any_of {
                let holds = product.holds(simd, &planes);
                for i in 0..Block::<S>::VECTORS {
                    any.0[i] |= holds.0[i];
                }
            }
            let count = exceptions.count.holds(simd, &planes);
            for i in 0..Block::<S>::VECTORS {
                next.0[i] ^= any.0[i] & count.0[i];
            }
        }
        next
    }
}
