//! A rule's circuit, for whoever computes it elsewhere than on the processor.

use super::inputs::{self, FEATURES};
use super::operation::Operation;
use super::program::Program;
use crate::rule::{Neighbourhood, Transitions};

pub struct Logic(Program);

impl Logic {
    pub fn new(table: &Transitions, neighbourhood: Neighbourhood) -> Self {
        Self(Program::new(&super::design(table, neighbourhood)))
    }

    pub fn gates(&self) -> usize {
        self.0.instructions.len()
    }

    /// What the circuit takes of a row, from its cells and those to the west and the east.
    pub fn features<T: Copy>(
        row: [T; 3],
        apply: impl FnMut(Operation, T, T) -> T,
    ) -> [T; FEATURES] {
        inputs::features(row, apply)
    }

    /// The next cells, from the features of the rows above, beside and below them.
    pub fn apply<T: Copy>(
        &self,
        nothing: T,
        rows: [[T; FEATURES]; 3],
        mut apply: impl FnMut(Operation, T, T) -> T,
    ) -> T {
        let mut nodes = [&[nothing], rows.as_flattened()].concat();
        for &(operation, [a, b]) in &self.0.instructions {
            nodes.push(apply(operation, nodes[a], nodes[b]));
        }
        nodes[self.0.output]
    }
}
