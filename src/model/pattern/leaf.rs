//! The smallest square of a quadtree.

/// 16×16 cells. Bit `x` of row `y` is the cell at (x, y), so the lowest bit is the leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leaf(pub [u16; 16]);

impl Leaf {
    /// A node of level `n` is 2^n cells wide.
    pub const LEVEL: u32 = 4;
    /// The width and the height, in cells.
    pub const SIZE: usize = 16;
    /// The leaf with no live cell.
    pub const EMPTY: Self = Self([0; 16]);

    /// The rows, four to a word.
    #[inline(always)]
    pub fn words(&self) -> [u64; 4] {
        bytemuck::cast(self.0)
    }

    /// Whether no cell is alive.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    /// The number of live cells.
    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The live cells, row by row, as (x, y).
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        (0..).zip(self.0).flat_map(|(y, row)| set_bits(row.into()).map(move |x| (x.into(), y)))
    }

    /// The 16×16 cells whose top left is at (`x`, `y`) in the square of four leaves, given in
    /// reading order.
    #[inline(always)]
    pub fn window([nw, ne, sw, se]: [&Self; 4], x: usize, y: usize) -> Self {
        let join = |west: u16, east: u16| ((u32::from(west) | u32::from(east) << 16) >> x) as u16;
        Self(std::array::from_fn(|row| match (row + y).checked_sub(Self::SIZE) {
            None => join(nw.0[row + y], ne.0[row + y]),
            Some(row) => join(sw.0[row], se.0[row]),
        }))
    }
}

/// The positions of the ones in `word`, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
