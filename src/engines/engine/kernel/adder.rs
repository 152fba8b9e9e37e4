//! Adding bit planes: every bit position of a vector is a sum of its own.

use fearless_simd::Simd;

use super::Block;

/// The sum of two planes, as its ones and its twos.
#[inline(always)]
fn add2<S: Simd>(a: S::u32s, b: S::u32s) -> (S::u32s, S::u32s) {
    (a ^ b, a & b)
}

/// The sum of three planes, as its ones and its twos.
#[inline(always)]
fn add3<S: Simd>(a: S::u32s, b: S::u32s, c: S::u32s) -> (S::u32s, S::u32s) {
    let (ones, twos) = add2::<S>(a, b);
    (ones ^ c, twos | (ones & c))
}

/// A count of neighbours that is not fully added up: `ones` plus twice each of `twos`.
pub struct Count<S: Simd> {
    pub ones: S::u32s,
    pub twos: [S::u32s; 4],
}

impl<S: Simd> Count<S> {
    /// The count of three rows, from the ones and twos of each.
    #[inline(always)]
    fn of_rows([above, beside, below]: [(S::u32s, S::u32s); 3]) -> Self {
        let (ones, carry) = add3::<S>(above.0, below.0, beside.0);
        Self { ones, twos: [above.1, below.1, beside.1, carry] }
    }

    /// The binary digits, lowest first.
    #[cfg(not(target_arch = "wasm32"))]
    #[inline(always)]
    pub fn digits(&self) -> [S::u32s; 4] {
        let [a, b, c, d] = self.twos;
        let (partial, first_four) = add3::<S>(a, b, c);
        let (twos, second_four) = add2::<S>(partial, d);
        let (fours, eights) = add2::<S>(first_four, second_four);
        [self.ones, twos, fours, eights]
    }
}

/// The sum of each cell and the two beside it. It serves both the row above and the row below.
pub struct RowSums<S: Simd> {
    ones: Block<S>,
    twos: Block<S>,
}

impl<S: Simd> RowSums<S> {
    #[inline(always)]
    pub fn new(block: &Block<S>) -> Self {
        let (mut ones, mut twos) = (*block, *block);
        for i in 0..Block::<S>::VECTORS {
            let row = block.0[i];
            (ones.0[i], twos.0[i]) = add3::<S>(row << 1, row >> 1, row);
        }
        Self { ones, twos }
    }

    /// The count of the eight neighbours of the cells in vector `i` of `block`.
    #[inline(always)]
    pub fn count(&self, block: &Block<S>, i: usize) -> Count<S> {
        Count::of_rows([
            (self.ones.above(i), self.twos.above(i)),
            add2::<S>(block.0[i] << 1, block.0[i] >> 1),
            (self.ones.below(i), self.twos.below(i)),
        ])
    }
}
