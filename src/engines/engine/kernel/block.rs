//! 32×32 cells in vector registers, a row to a 32-bit lane.
//!
//! Rows are dealt across the vectors so that the row above or below is the same lane of another
//! vector. Only the first and the last vector need their lanes moved. With four lanes:
//!
//! ```text
//!             lane 0   lane 1   lane 2   lane 3
//! vector 0    row 0    row 8    row 16   row 24
//! vector 1    row 1    row 9    row 17   row 25
//!    ...
//! vector 7    row 7    row 15   row 23   row 31
//! ```
//!
//! The order in memory therefore depends on the processor, and [`Cpu`] translates it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// The number of rows, and of cells in a row.
pub const SIDE: usize = 32;
/// The number of vectors in a block of the narrowest vectors. Wider ones leave some unused.
const MAX_VECTORS: usize = 8;

/// A block in memory: its vectors, one after another.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Stored(pub [u32; SIDE]);

impl Stored {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// One of its vectors. A browser works in the order written and has few registers, so a loop
    /// over these is faster there than one that loads whole blocks first.
    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S, i: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.0[i * S::u32s::LEN..][..S::u32s::LEN])
    }

    #[inline(always)]
    pub fn set_vector<S: Simd>(&mut self, i: usize, vector: S::u32s) {
        vector.store_slice(&mut self.0[i * S::u32s::LEN..][..S::u32s::LEN]);
    }

    pub fn xor(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

/// A block in registers.
#[derive(Clone, Copy)]
pub struct Block<S: Simd>(pub [S::u32s; MAX_VECTORS]);

impl<S: Simd> Block<S> {
    pub const LANES: usize = S::u32s::LEN;
    pub const VECTORS: usize = SIDE / Self::LANES;

    #[inline(always)]
    pub fn splat(simd: S, row: u32) -> Self {
        Self([S::u32s::splat(simd, row); MAX_VECTORS])
    }

    #[inline(always)]
    pub fn load(simd: S, stored: &Stored) -> Self {
        Self::load_rows(simd, &stored.0)
    }

    /// Loads [`SIDE`] rows that are in the order of a [`Stored`].
    #[inline(always)]
    pub fn load_rows(simd: S, rows: &[u32]) -> Self {
        let mut block = Self::splat(simd, 0);
        for i in 0..Self::VECTORS {
            block.0[i] = S::u32s::from_slice(simd, &rows[i * Self::LANES..][..Self::LANES]);
        }
        block
    }

    #[inline(always)]
    pub fn store(&self, stored: &mut Stored) {
        self.store_rows(&mut stored.0);
    }

    #[inline(always)]
    pub fn store_rows(&self, rows: &mut [u32]) {
        for i in 0..Self::VECTORS {
            self.0[i].store_slice(&mut rows[i * Self::LANES..][..Self::LANES]);
        }
    }

    /// Where row `y` is in a [`Stored`].
    #[inline(always)]
    pub const fn position(y: usize) -> usize {
        y % Self::VECTORS * Self::LANES + y / Self::VECTORS
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % Self::VECTORS][y / Self::VECTORS]
    }

    #[inline(always)]
    pub fn set_row(&mut self, y: usize, row: u32) {
        self.0[y % Self::VECTORS][y / Self::VECTORS] = row;
    }

    /// The rows above those of vector `i`. The top row gets the bottom one, which does no harm:
    /// each generation spoils one more cell from every edge anyway.
    #[inline(always)]
    pub fn above(&self, i: usize) -> S::u32s {
        if i == 0 { self.0[Self::VECTORS - 1].rotate_elements_right::<1>() } else { self.0[i - 1] }
    }

    /// The rows below those of vector `i`.
    #[inline(always)]
    pub fn below(&self, i: usize) -> S::u32s {
        if i == Self::VECTORS - 1 { self.0[0].rotate_elements_left::<1>() } else { self.0[i + 1] }
    }
}

/// Work to be compiled once for each set of vector instructions.
pub trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to take on the instructions of `simd`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The vector instructions in use, and the order of rows that goes with them.
#[derive(Clone, Copy)]
pub struct Cpu {
    pub(crate) level: Level,
    positions: [u8; SIDE],
}

impl Cpu {
    /// The widest instructions that this processor has.
    pub fn best() -> Self {
        Self::at(Level::new())
    }

    /// Each vector width that this processor has, for tests.
    pub fn all() -> Vec<Self> {
        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels.drain(..).map(Self::at).collect()
    }

    fn at(level: Level) -> Self {
        fn positions<S: Simd>(_: S) -> [u8; SIDE] {
            std::array::from_fn(|y| Block::<S>::position(y) as u8)
        }
        Self { level, positions: dispatch!(level, simd => positions(simd)) }
    }

    #[inline(always)]
    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        fn with<S: Simd, J: Job>(simd: S, job: J) -> J::Output {
            simd.vectorize(
                #[inline(always)]
                || job.run(simd),
            )
        }
        // SSE4 has nothing for these jobs that SSE2 lacks, and each level is a copy to compile.
        #[cfg(target_arch = "x86_64")]
        return match (self.level.as_avx512(), self.level.as_avx2(), self.level.as_sse2()) {
            (Some(simd), _, _) => with(simd, job),
            (_, Some(simd), _) => with(simd, job),
            (_, _, simd) => with(simd.expect("every x86-64 processor has SSE2"), job),
        };
        #[cfg(not(target_arch = "x86_64"))]
        dispatch!(self.level, simd => with(simd, job))
    }

    /// The number of vectors in a block.
    pub(crate) fn vectors(&self) -> usize {
        SIDE / self.position(1)
    }

    /// Where row `y` is in a [`Stored`].
    #[inline(always)]
    pub(crate) fn position(&self, y: usize) -> usize {
        usize::from(self.positions[y]) % SIDE
    }
}
