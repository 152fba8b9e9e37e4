//! The table of what becomes of a cell, for each of the 512 states of the 3×3 block around it.
//!
//! A block is numbered as in MAP rules. In octal each digit is a row, so `0o007` is the bottom row.
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

/// The bit of the cell itself.
pub const CENTRE: u16 = 0o020;

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but the north-east and the south-west.
    Hexagonal,
    /// The four that share an edge.
    VonNeumann,
}

impl Neighbourhood {
    /// The bits of the neighbours.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0o757,
            Self::Hexagonal => 0o653,
            Self::VonNeumann => 0o252,
        }
    }
}

/// One generation's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transitions([u64; 8]);

impl Transitions {
    /// B3/S23.
    pub const LIFE: Self = {
        let mut words = [0; 8];
        let mut cells = 0u16;
        while cells < 512 {
            let count = (cells & !CENTRE).count_ones();
            if count == 3 || (count == 2 && cells & CENTRE != 0) {
                words[cells as usize / 64] |= 1 << (cells % 64);
            }
            cells += 1;
        }
        Self(words)
    };

    /// B/S, in which nothing lives.
    pub(super) const DEATH: Self = Self([0; 8]);

    pub(super) fn from_fn(alive: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..512 {
            words[usize::from(cells / 64)] |= u64::from(alive(cells)) << (cells % 64);
        }
        Self(words)
    }

    /// Whether the centre of this block is alive in the next generation. The bits are NW = 256,
    /// N = 128, NE = 64, W = 32, centre = 16, E = 8, SW = 4, S = 2 and SE = 1.
    #[inline]
    pub fn next(&self, neighbourhood: u16) -> bool {
        self.0[usize::from(neighbourhood / 64) % 8] >> (neighbourhood % 64) & 1 == 1
    }
}
