//! What following an object's cells needs from whoever does it: a lab, which can stop, or a
//! [`Dissector`], which has no universe and works at one go.

use super::orbit::{self, Orbit};
use super::{apgcode, separate};
use crate::analysis::cells::Cell;
use crate::analysis::lab::Lab;
use crate::rule::Rule;
use crate::task::complete;

pub trait Host {
    fn rule(&self) -> &Rule;
    /// A number with the parity of the generation at `time`.
    fn tick(&self, time: u64) -> u64;
    /// Accounts for work on this many cells.
    fn spend(&self, cells: usize) -> impl Future<Output = ()>;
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

/// Takes objects apart under a two-state rule of range 1. All cells are sorted, and are those of an
/// even generation unless a time is given.
pub struct Dissector(pub Rule);

impl Host for Dissector {
    fn rule(&self) -> &Rule {
        &self.0
    }

    fn tick(&self, time: u64) -> u64 {
        time
    }

    async fn spend(&self, _: usize) {}
}

impl Dissector {
    /// The generation after `cells`, which are as they are at `time`.
    pub fn step(&self, cells: &[Cell], time: u64) -> Vec<Cell> {
        complete(orbit::step(self, cells, time))
    }

    /// How `cells` repeat, if they do within `longest` generations.
    pub fn orbit(&self, cells: &[Cell], longest: u64) -> Option<Orbit> {
        complete(orbit::orbit(self, cells, 0, longest))
    }

    /// The objects among `cells`, which repeat together with `orbit`.
    pub fn separate(&self, cells: &[Cell], orbit: Orbit) -> Vec<Vec<Cell>> {
        complete(separate::separate(self, cells, 0, orbit))
    }

    /// Catagolue's code for one object.
    pub fn apgcode(&self, cells: &[Cell], orbit: Orbit) -> String {
        complete(apgcode::describe(self, cells, 0, orbit)).0
    }
}
