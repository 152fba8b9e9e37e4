//! What a circuit starts from: a few functions of each row of the 3×3 block.
//!
//! A row is above, beside and below some other row, so each of these is worked out once and read
//! three times.

use super::operation::Operation::{self, And, Or, Xor};
use super::truth::Truth;

/// A function of a cell and the two cells beside it.
#[derive(Clone, Copy)]
pub enum Feature {
    Centre,
    West,
    East,
    /// The ones of the sum of the outer two.
    OuterOnes,
    OuterTwos,
    /// The ones of the sum of all three.
    Ones,
    Twos,
}

/// Those named above, and then the carry that `Twos` is made from.
pub const FEATURES: usize = 8;
pub const ABOVE: usize = 0;
pub const BESIDE: usize = 1;
pub const BELOW: usize = 2;
/// The nodes before the first gate: the constant, then the features of each row in turn.
pub const FIXED_NODES: usize = 1 + 3 * FEATURES;

impl Feature {
    /// The node that holds this feature of a row.
    pub fn node(self, row: usize) -> usize {
        1 + row * FEATURES + self as usize
    }
}

/// The row and the number of the feature that an input node holds.
pub fn place(node: usize) -> (usize, usize) {
    ((node - 1) / FEATURES, (node - 1) % FEATURES)
}

/// Every [`Feature`] of a row, in order.
#[inline(always)]
pub fn features<T: Copy>(
    [west, centre, east]: [T; 3],
    mut apply: impl FnMut(Operation, T, T) -> T,
) -> [T; FEATURES] {
    let (ones, twos) = (apply(Xor, west, east), apply(And, west, east));
    let carry = apply(And, ones, centre);
    [centre, west, east, ones, twos, apply(Xor, ones, centre), apply(Or, twos, carry), carry]
}

/// The truth table of each input node.
pub fn truths() -> Vec<Truth> {
    let mut truths = Vec::new();
    for row in [ABOVE, BESIDE, BELOW] {
        let cell = |column: usize| Truth::of(&|cells| cells << (3 * row + column) & 256 != 0);
        truths.extend(features([cell(0), cell(1), cell(2)], Operation::apply));
    }
    truths
}
