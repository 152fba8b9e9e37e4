//! Runs a few cells alone on the open plane, to see whether they repeat.

use rustc_hash::FxHashMap;

use super::host::Host;
use crate::analysis::cells::{Cell, minus, plus};
use crate::rule::{Lattice, Transitions};

/// How some cells repeat.
#[derive(Clone, Copy)]
pub struct Orbit {
    /// In generations.
    pub period: u64,
    /// How far they move in a period.
    pub shift: Cell,
}

/// The nine cells that see `cell`, each with the position of the bit that `cell` is in its
/// neighbourhood.
pub fn watchers(cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
    (0..9).map(move |bit| (plus(cell, (bit % 3 - 1, bit / 3 - 1)), bit as usize))
}

/// The rule's table for the step from `time`.
pub fn table(lab: &impl Host, time: u64) -> Transitions {
    lab.rule().transitions(lab.tick(time) % 2 == 1)
}

/// The generation after `cells`, which are as they are at `time`, at a range of 1. It is sorted.
pub async fn step(lab: &impl Host, cells: &[Cell], time: u64) -> Vec<Cell> {
    lab.spend(4 * cells.len()).await;
    let mut blocks = FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
    for (watcher, bit) in cells.iter().flat_map(|&cell| watchers(cell)) {
        *blocks.entry(watcher).or_insert(0) |= 1 << bit;
    }
    let table = table(lab, time);
    let alive = blocks.into_iter().filter(|&(_, block)| table.next(block));
    let mut next: Vec<Cell> = alive.map(|(cell, _)| cell).collect();
    next.sort_unstable();
    next
}

/// How the sorted cells `start` repeat, if they do within `longest` generations.
pub async fn orbit(lab: &impl Host, start: &[Cell], time: u64, longest: u64) -> Option<Orbit> {
    let mut cells = start.to_vec();
    let mut landmark = Vec::new();
    for period in 1..=longest {
        cells = lab.next(&cells, time + period - 1).await;
        let shift = minus(*cells.first()?, start[0]);
        if lab.rule().alternates() && period % 2 == 1 {
            continue;
        }
        let turns_over =
            lab.rule().lattice() == Lattice::Triangular && (shift.0 ^ shift.1) & 1 == 1;
        if !turns_over && cells.iter().copied().eq(start.iter().map(|&cell| plus(cell, shift))) {
            return Some(Orbit { period, shift });
        }
        // Most failures soon explode, or fall into a cycle that the start is no part of.
        if cells == landmark || cells.len() > 16 * start.len() + 64 {
            return None;
        }
        if period.is_power_of_two() {
            landmark.clone_from(&cells);
        }
    }
    None
}
