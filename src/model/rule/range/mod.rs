//! Larger than Life and HROT: rules that add up a neighbourhood of any range.
//!
//! Every notation comes to one form. A cell's **sum** is the weight of each offset times the value
//! of the state there, over the whole neighbourhood *with the cell itself*. State 0 has the value
//! 0. One set of sums gives birth and another survival, and cells fade as in Generations.

mod kind;
mod notation;
mod sums;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

pub use kind::RangeKind;
use kind::Weights;
use notation::Spec;
pub use sums::Sums;

use super::{Lattice, Refusal, generations};
use crate::problem::Code;

/// A long-range rule. Two are equal if they are spelled alike.
#[derive(Debug)]
pub struct LongRange {
    spelling: String,
    weights: Weights,
    /// For each state.
    values: Vec<i8>,
    possible: RangeInclusive<i32>,
    /// The births and the survivals, of even and of odd generations.
    phases: [[Sums; 2]; 2],
    alternates: bool,
}

impl LongRange {
    /// Parses a text without white space or grid.
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        Spec::parse(&text.to_ascii_uppercase())?.build().map_err(Refusal::Invalid)
    }

    pub(super) fn spelling(&self) -> &str {
        &self.spelling
    }

    /// The number of states, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.values.len() as u16
    }

    /// The R of the notation.
    pub fn radius(&self) -> u32 {
        self.weights.radius as u32
    }

    /// How far the neighbourhood reaches: the radius, or twice that for [`RangeKind::Triangular`].
    pub fn range(&self) -> u32 {
        self.weights.range() as u32
    }

    /// The kind of neighbourhood.
    pub fn kind(&self) -> RangeKind {
        self.weights.kind
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        self.weights.lattice
    }

    /// The weight of the cell at an offset, with y downwards. A triangle that points up takes the
    /// weight of (dx, -dy).
    #[inline]
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        self.weights.at(dx, dy)
    }

    /// What a state adds to a sum for each unit of weight: from -15 to 15, and 0 for state 0.
    #[inline]
    pub fn value(&self, state: u8) -> i32 {
        self.values.get(usize::from(state)).map_or(0, |&value| value.into())
    }

    /// Whether the values are other than 1 for state 1 and 0 for the rest.
    pub fn weighs_states(&self) -> bool {
        self.values.iter().enumerate().any(|(state, &value)| value != i8::from(state == 1))
    }

    /// The least and the greatest sum.
    pub fn possible_sums(&self) -> RangeInclusive<i32> {
        self.possible.clone()
    }

    /// The sums at which state 0 becomes 1. B0 is emulated, so they never include 0.
    pub fn births(&self, odd_generation: bool) -> &Sums {
        &self.phases[usize::from(odd_generation)][0]
    }

    /// The sums at which state 1 stays.
    pub fn survivals(&self, odd_generation: bool) -> &Sums {
        &self.phases[usize::from(odd_generation)][1]
    }

    /// Whether even and odd generations are treated differently: B0 with a flashing background.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// The next state of a cell with this sum.
    #[inline]
    pub fn after(&self, odd_generation: bool, state: u8, sum: i32) -> u8 {
        let sums = &self.phases[usize::from(odd_generation)][usize::from(state != 0)];
        generations::after(state, sums.contains(sum), self.states())
    }

    pub(super) fn next(&self, odd: bool, points_up: bool, at: impl Fn(i64, i64) -> u8) -> u8 {
        let mut sum = 0;
        for (dx, dy, weight) in self.weights.all() {
            sum += weight * self.value(at(dx.into(), if points_up { -dy } else { dy }.into()));
        }
        self.after(odd, at(0, 0), sum)
    }
}

impl Spec {
    fn build(self) -> Result<LongRange, Code> {
        let (mut positive, mut negative) = (0, 0);
        for (_, _, weight) in self.weights.all() {
            positive += weight.max(0);
            negative += weight.min(0);
        }
        let least = i32::from(self.values.iter().copied().min().unwrap_or(0));
        let most = i32::from(self.values.iter().copied().max().unwrap_or(0));
        // A notation leaves the cell itself out of the count, unless it says M1 or gives weights.
        let is_weighted = self.weights.kind == RangeKind::Weighted;
        let own = i32::from(!is_weighted && self.middle != Some(true));
        let spelling = self.spell(positive * most - i32::from(!is_weighted))?;

        // Counting from the value of state 0 lets an engine skip empty space.
        let (base, total) = (i32::from(self.values[0]), positive + negative);
        let (least, most) = (least - base, most - base);
        let values: Vec<i8> = self.values.iter().map(|value| value - self.values[0]).collect();
        let possible = positive * least + negative * most..=positive * most + negative * least;
        let birth = self.birth.moved(-base * total, &possible);
        let survival = self.survival.moved(own - base * total, &possible);

        let full = total * i32::from(values[1]);
        let alternates = birth.contains(0) && !survival.contains(full);
        let not = |sums: &Sums| sums.complement(&possible);
        // The rule as it acts on a generation that is held inverted.
        let inverse = || [survival.mirrored(full, &possible), birth.mirrored(full, &possible)];
        let phases = if !birth.contains(0) {
            [[birth.clone(), survival.clone()], [birth, survival]]
        } else if values.len() > 2 {
            return Err(Code::FADING_B0);
        } else if alternates {
            [[not(&birth), not(&survival)], inverse()]
        } else {
            [(); 2].map(|()| inverse().each_ref().map(not))
        };
        Ok(LongRange { spelling, weights: self.weights, values, possible, phases, alternates })
    }
}

impl PartialEq for LongRange {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for LongRange {}

impl Hash for LongRange {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling.hash(state);
    }
}
