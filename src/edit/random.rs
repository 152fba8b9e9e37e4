//! Seeded random cells.
//!
//! People pass seeds on, so the cells for a seed, a density and a size must never change.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Clip;
use crate::pattern::{Builder, Leaf, Node, Pattern, Point, Rect};

/// Random cells share no nodes, so their time and memory follow the area.
const LARGEST_SIDE: u64 = 16_384;
/// A density is rounded to this many binary places.
const PRECISION: u32 = 16;

/// A recipe for random cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// Decides which cells are.
    pub seed: u64,
}

/// Why a rectangle cannot be filled.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FillError {
    /// The density is no probability.
    #[error("The density must be from 0 to 100%.")]
    Density,
    /// The rectangle is past the limit on area.
    #[error(
        "{0} × {1} cells are too many to fill at random, since random cells cannot be compressed. \
         The limit is the area of {LARGEST_SIDE} × {LARGEST_SIDE}; select less."
    )]
    Area(BigInt, BigInt),
    /// The cells would take this many MiB.
    #[error("This random fill needs {0} MiB. Select less, or raise the memory limit.")]
    Memory(usize),
}

impl Soup {
    /// Random cells in `rect`, the same wherever it lies, unless they need more than `memory` bytes.
    pub fn fill(self, rect: &Rect, memory: usize) -> Result<Clip, FillError> {
        if !(0.0..=1.0).contains(&self.density) {
            return Err(FillError::Density);
        }
        let chance = (self.density * f64::from(1 << PRECISION)).round() as u32;
        if chance.is_multiple_of(1 << PRECISION) {
            let cells = if chance == 0 { Pattern::new() } else { Pattern::filled(rect) };
            return Ok(Clip { cells, rect: rect.clone() });
        }
        let leaves = |side: &BigInt| Some(side.to_u32()?.div_ceil(Leaf::SIZE as u32) as u64);
        let (columns, rows) = (leaves(&rect.width).zip(leaves(&rect.height)))
            .filter(|(columns, rows)| columns * rows <= (LARGEST_SIDE >> Leaf::LEVEL).pow(2))
            .ok_or_else(|| FillError::Area(rect.width.clone(), rect.height.clone()))?;
        // The branches add a third, and moving the cells into place makes a second copy.
        let bytes = (columns * rows) as usize * Node::BYTES * 8 / 3;
        if bytes > memory {
            return Err(FillError::Memory(bytes.div_ceil(1 << 20)));
        }
        let (mut cells, mut state) = (Builder::new(), self.seed);
        state = split_mix(&mut state);
        for row in 0..rows as i64 {
            for column in 0..columns as i64 {
                let words: [u64; 4] = std::array::from_fn(|_| random_bits(&mut state, chance));
                let rows = std::array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16);
                *cells.leaf(column, row) = Leaf(rows);
            }
        }
        let frame = Rect::new(0, 0, rect.width.clone(), rect.height.clone());
        Ok(Clip::of(&cells.finish(), &frame).at(&Point::new(rect.x.clone(), rect.y.clone())))
    }
}

/// 64 bits, each set with probability `chance` / 2^`PRECISION`. Taking the binary digits of
/// `chance` from the lowest, OR with fair bits makes p into (1 + p) / 2, and AND makes it p / 2.
fn random_bits(state: &mut u64, chance: u32) -> u64 {
    (chance.trailing_zeros()..PRECISION).fold(0, |bits, digit| {
        if chance >> digit & 1 == 1 { bits | split_mix(state) } else { bits & split_mix(state) }
    })
}

/// The SplitMix64 generator of Steele, Lea and Flood.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
