//! Seeded random cells.
//!
//! People pass seeds on, so the cells for a seed, a density and a size must never change.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Clip;
use crate::pattern::{Leaf, Making, Node, Op, Pattern, Plane, Point, Recipe, Rect, grow};
use crate::problem::{Code, Problem};
use crate::rule::{Law, Rule};
use crate::states;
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
        let start = split_mix(&mut { self.seed });
        // The generator's state only counts, so it can start anywhere in its stream.
        let draws_a_leaf = 4 * u64::from(PRECISION - chance.trailing_zeros());
        let leaf = |index: u64| {
            let mut state = start.wrapping_add((index * draws_a_leaf).wrapping_mul(STRIDE));
            let words: [u64; 4] = std::array::from_fn(|_| random_bits(&mut state, chance));
            Leaf(std::array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16))
        };
        Ok(Clip { cells: sprinkle(rect, leaf).await?.into(), rect: rect.clone() })
    }

    /// The same cells in `state`. Without one they are in state 1, except in a table, where each
    /// takes any state at random.
    pub async fn fill_in(
        self,
        rule: &Rule,
        rect: &Rect,
        state: Option<u8>,
    ) -> Result<Clip, Problem> {
        let ink = states::checked(state.unwrap_or(1).into(), rule)?;
        let Clip { cells, rect } = self.fill(rect).await?;
        let last = u64::from(rule.states() - 1);
        if state.is_some() || last == 1 || !matches!(rule.law(), Law::Tree(_)) {
            return Ok(Clip { cells: Pattern::in_state(cells.live().clone(), ink), rect });
        }
        let (start, mut digits) = (split_mix(&mut !self.seed), Vec::new());
        for place in 0..=last.ilog2() {
            let leaf = |index: u64| {
                let mut state = start.wrapping_add((index << 8).wrapping_mul(STRIDE));
                let mut digit = || (1 + split_mix(&mut state) % last) as u16 >> place & 1;
                Leaf(std::array::from_fn(|_| (0..16).fold(0, |row, x| row | digit() << x)))
            };
            digits.push(sprinkle(&rect, leaf).await?.combine(cells.live(), Op::And).await);
        }
        Ok(Clip { cells: Pattern::from_planes(cells.live().clone(), digits), rect })
    }
}

/// Fills `rect` from its top left with leaves, which are numbered in reading order.
async fn sprinkle(rect: &Rect, leaf: impl Fn(u64) -> Leaf) -> Result<Plane, Problem> {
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
    let cells = grow(Sprinkler { leaf, columns, rows }, (0, 0), level).await;
    let cells = Plane::from_node(cells, level, &BigInt::ZERO, &BigInt::ZERO);
    let frame = Plane::filled(&Rect::new(0, 0, rect.width.clone(), rect.height.clone()));
    let corner = Point::new(rect.x.clone(), rect.y.clone());
    Ok(cells.combine(&frame, Op::And).await.translate(&corner).await)
}

struct Sprinkler<F> {
    leaf: F,
    columns: u64,
    rows: u64,
}

impl<F: Fn(u64) -> Leaf> Recipe for Sprinkler<F> {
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
        Making::Whole(Node::leaf((self.leaf)(row * self.columns + column)))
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
pub(crate) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(STRIDE);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
