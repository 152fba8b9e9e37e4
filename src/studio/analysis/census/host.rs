//! What following an object's cells needs from whoever does it: a lab, which can stop, or the soup
//! search, which has no universe and works at one go.

use super::orbit;
use crate::analysis::cells::Cell;
use crate::analysis::lab::Lab;
use crate::rule::Rule;

/// Follows cells under a two-state rule.
pub trait Host: Sized {
    /// The rule.
    fn rule(&self) -> &Rule;
    /// A number with the parity of the generation at `time`.
    fn tick(&self, time: u64) -> u64;
    /// Accounts for work on this many cells.
    fn spend(&self, cells: usize) -> impl Future<Output = ()>;
    /// The sorted generation after `cells`, which are as they are at `time`. A host of long-range
    /// rules must have its own way.
    fn next(&self, cells: &[Cell], time: u64) -> impl Future<Output = Vec<Cell>> {
        orbit::step(self, cells, time)
    }
}

impl Host for Lab {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn tick(&self, time: u64) -> u64 {
        Lab::tick(self, time)
    }

    fn spend(&self, cells: usize) -> impl Future<Output = ()> {
        Lab::spend(self, cells)
    }
}
