//! Seeded random cells.
//!
//! People pass seeds on, so the cells for a seed, a density and a size must never change.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Clip;
use crate::pattern::{Leaf, Making, Node, Pattern, Plane, Point, Recipe, Rect, grow};
use crate::problem::{Code, Problem};
use crate::task::reserve;

/// Random cells share no nodes, so their time and memory follow the area.
const LARGEST_SIDE: u64 = 16_384;
/// A density is rounded to this many binary places.
const PRECISION: u32 = 16;
/// What each draw adds to the generator's state.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A recipe for random cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// Decides which cells are.
    pub seed: u64,
}

impl Soup {
    /// Random cells in `rect`, the same wherever it lies.
    pub async fn fill(self, rect: &Rect) -> Result<Clip, Problem> {
        if !(0.0..=1.0).contains(&self.density) {
            return Err(Code::DENSITY_OUT_OF_RANGE.into());
        }
        let chance = (self.density * f64::from(1 << PRECISION)).round() as u32;
        if chance.is_multiple_of(1 << PRECISION) {
            let cells = if chance == 0 { Pattern::new() } else { Pattern::filled(rect) };
            return Ok(Clip { cells, rect: rect.clone() });
        }
        let leaves = |side: &BigInt| Some(side.to_u32()?.div_ceil(Leaf::SIZE as u32) as u64);
        let (columns, rows) = (leaves(&rect.width).zip(leaves(&rect.height)))
            .filter(|(columns, rows)| columns * rows <= (LARGEST_SIDE >> Leaf::LEVEL).pow(2))
            .ok_or_else(|| {
                Code::FILL_TOO_LARGE
                    .with("width", &rect.width)
                    .with("height", &rect.height)
                    .with("side", LARGEST_SIDE)
            })?;
        // The branches add a third, and moving the cells into place makes a second copy.
        reserve((columns * rows) as usize * Node::BYTES * 8 / 3).await;
        let level = Leaf::LEVEL + columns.max(rows).next_power_of_two().ilog2();
        let sprinkler = Sprinkler { start: split_mix(&mut { self.seed }), chance, columns, rows };
        let cells = grow(sprinkler, (0, 0), level).await;
        let cells = Pattern::from(Plane::from_node(cells, level, &BigInt::ZERO, &BigInt::ZERO));
        let frame = Rect::new(0, 0, rect.width.clone(), rect.height.clone());
        Ok(Clip::of(&cells, &frame).await.at(&Point::new(rect.x.clone(), rect.y.clone())).await)
    }
}

/// Fills a block of leaves from one stream of numbers, in reading order.
struct Sprinkler {
    start: u64,
    chance: u32,
    columns: u64,
    rows: u64,
}

impl Recipe for Sprinkler {
    /// The column and row of a square's first leaf.
    type Source = (u64, u64);
    type Key = ();

    fn key(&self, _: Self::Source, _: u32) -> Option<()> {
        None
    }

    fn make(&mut self, (column, row): Self::Source, level: u32) -> Making<Self::Source> {
        if column >= self.columns || row >= self.rows {
            return Making::Whole(Node::EMPTY);
        } else if level > Leaf::LEVEL {
            let half = 1 << (level - 1 - Leaf::LEVEL);
            return Making::Quarters(
                [0, 1, 2, 3].map(|i| (column + i % 2 * half, row + i / 2 * half)),
            );
        }
        // The generator's state only counts, so it can start anywhere in its stream.
        let draws_a_leaf = 4 * u64::from(PRECISION - self.chance.trailing_zeros());
        let drawn = (row * self.columns + column) * draws_a_leaf;
        let mut state = self.start.wrapping_add(drawn.wrapping_mul(STRIDE));
        let words: [u64; 4] = std::array::from_fn(|_| random_bits(&mut state, self.chance));
        let rows = std::array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16);
        Making::Whole(Node::leaf(Leaf(rows)))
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
    *state = state.wrapping_add(STRIDE);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
