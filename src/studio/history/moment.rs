//! A universe's state as plain data.

use num_bigint::BigUint;

use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::universe::Universe;

/// All that decides a universe's future.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The live cells.
    pub pattern: Pattern,
    /// The rule that they follow.
    pub rule: Rule,
    /// The generation that they are at.
    pub generation: BigUint,
}

impl Moment {
    /// The state of `universe`, whose cells are exported at one go unless they have been already.
    pub fn of(universe: &Universe) -> Self {
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        Self { pattern: universe.pattern(), rule, generation }
    }
}

/// The part of a timeline that a snapshot holds.
#[derive(Debug, PartialEq)]
pub struct Past {
    /// What reset returns to, if that is not the first of `keys`.
    pub origin: Option<Moment>,
    /// The start of the timeline and its edits, at rising generations. Never empty.
    pub keys: Vec<Moment>,
}
