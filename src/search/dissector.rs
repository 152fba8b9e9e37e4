//! Follows a few cells through their phases, and takes them apart into objects.
//!
//! At a range of 1 that is the census's own code. At a longer range, nearly every birth has many
//! objects in its neighbourhood, so they are told apart by trial instead.

use std::cell::RefCell;

use boundless_model::rule::{Lattice, Rule};
use boundless_model::task::complete;
use boundless_studio::analysis::parts::{self, Cell, Host, Orbit};

use crate::islands::islands;
use crate::vessel::Vessel;

/// All cells are sorted, and are those of an even generation unless a time is given.
pub struct Dissector {
    pub rule: Rule,
    /// Only for a long range. It also advances by single generations.
    vessel: Option<RefCell<Vessel>>,
}

impl Host for Dissector {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn tick(&self, time: u64) -> u64 {
        time
    }

    async fn spend(&self, _: usize) {}

    /// Cells that explode count as dead. Neither repeat.
    async fn next(&self, cells: &[Cell], time: u64) -> Vec<Cell> {
        let Some(vessel) = &self.vessel else { return parts::step(self, cells, time).await };
        let mut vessel = vessel.borrow_mut();
        vessel.fill(cells, time % 2 == 1);
        vessel.advance(1);
        if vessel.has_spilt() { Vec::new() } else { vessel.cells() }
    }
}

impl Dissector {
    pub fn new(rule: &Rule) -> Self {
        let vessel = (!rule.is_binary()).then(|| RefCell::new(Vessel::new(rule)));
        Self { rule: rule.clone(), vessel }
    }

    /// Cells farther apart than this have no neighbour in common.
    pub fn contact(&self) -> i64 {
        2 * i64::from(self.rule.range())
    }

    /// The place that a shape is measured from: its first cell, or the triangle beside that if it
    /// points the other way than the origin's.
    pub fn anchor(&self, cells: &[Cell]) -> Cell {
        let (x, y) = cells[0];
        if self.rule.lattice() == Lattice::Triangular { (x - ((x ^ y) & 1), y) } else { (x, y) }
    }

    /// The generation after `cells`, which are as they are at `time`.
    pub fn step(&self, cells: &[Cell], time: u64) -> Vec<Cell> {
        complete(self.next(cells, time))
    }

    /// How `cells` repeat, if they do within `longest` generations.
    pub fn orbit(&self, cells: &[Cell], longest: u64) -> Option<Orbit> {
        complete(parts::orbit(self, cells, 0, longest))
    }

    /// Catagolue's code for one object.
    pub fn apgcode(&self, cells: &[Cell], orbit: Orbit) -> String {
        complete(parts::describe(self, cells, 0, orbit)).0
    }

    /// The objects among `cells`, which repeat together with `orbit`.
    pub fn separate(&self, cells: &[Cell], orbit: Orbit) -> Vec<Vec<Cell>> {
        match self.vessel {
            None => complete(parts::separate(self, cells, 0, orbit)),
            Some(_) => self.separate_by_trial(cells, orbit.period),
        }
    }

    /// Cuts at wider and wider gaps. The islands that do not repeat alone stay together.
    fn separate_by_trial(&self, cells: &[Cell], period: u64) -> Vec<Vec<Cell>> {
        let gaps = std::iter::successors(Some(1), |&gap| Some(gap + 1 + gap / 4));
        let mut count = usize::MAX;
        for gap in gaps.take_while(|&gap| gap < self.contact()).chain([self.contact()]) {
            let islands = islands(cells, gap);
            if islands.len() == 1 {
                break;
            } else if std::mem::replace(&mut count, islands.len()) == islands.len() {
                continue;
            }
            let (mut parts, needy): (Vec<_>, Vec<_>) =
                islands.into_iter().partition(|island| self.orbit(island, period).is_some());
            parts.extend((!needy.is_empty()).then(|| sorted(needy.concat())));
            if parts.len() > 1 && self.are_independent(cells, &parts, period) {
                return parts
                    .iter()
                    .flat_map(|part| self.separate_by_trial(part, period))
                    .collect();
            }
        }
        vec![cells.to_vec()]
    }

    /// Whether each of `parts` repeats alone, and does just what it does in the whole.
    fn are_independent(&self, whole: &[Cell], parts: &[Vec<Cell>], period: u64) -> bool {
        let (mut whole, mut phases) = (whole.to_vec(), parts.to_vec());
        parts.iter().all(|part| self.orbit(part, period).is_some())
            && (0..period).all(|time| {
                whole = self.step(&whole, time);
                phases.iter_mut().for_each(|phase| *phase = self.step(phase, time));
                sorted(phases.concat()) == whole
            })
    }
}

fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells
}
