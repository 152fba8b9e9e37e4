//! The slow and obvious way to advance cells, which the engines must agree with.

use std::collections::BTreeSet;

use boundless_life::{Pattern, Rule};

pub type Cell = (i64, i64);

#[derive(Clone)]
pub struct Reference {
    pub cells: BTreeSet<Cell>,
    pub rule: Rule,
    pub generation: u64,
}

impl Reference {
    pub fn new(cells: impl IntoIterator<Item = Cell>, rule: Rule, generation: u64) -> Self {
        let mut reference = Self { cells: BTreeSet::new(), rule, generation };
        cells.into_iter().for_each(|cell| reference.set(cell, true));
        reference
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        if alive && self.is_inside(cell) {
            self.cells.insert(cell);
        } else {
            self.cells.remove(&cell);
        }
    }

    pub fn pattern(&self) -> Pattern {
        self.cells.iter().copied().collect()
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let table = self.rule.transitions(self.generation % 2 == 1);
            let mut blocks = rustc_hash::FxHashMap::<Cell, u16>::default();
            for (x, y) in self.cells.iter().copied().chain(self.ghosts()) {
                // The cell is the north-west neighbour, bit 8, of the cell to its south-east.
                for bit in 0..9 {
                    *blocks.entry((x + bit % 3 - 1, y + bit / 3 - 1)).or_default() |= 1 << bit;
                }
            }
            let alive = blocks
                .into_iter()
                .filter(|&(cell, block)| table.next(block) && self.is_inside(cell));
            self.cells = alive.map(|(cell, _)| cell).collect();
            self.generation += 1;
        }
    }

    fn is_inside(&self, (x, y): Cell) -> bool {
        self.rule.grid().is_none_or(|grid| {
            grid.columns().is_none_or(|columns| columns.contains(&x))
                && grid.rows().is_none_or(|rows| rows.contains(&y))
        })
    }

    /// The live cells in the ring round a bounded grid.
    fn ghosts(&self) -> Vec<Cell> {
        let Some(grid) = self.rule.grid() else { return Vec::new() };
        let reach = |axis: fn(&Cell) -> i64| {
            let all = || self.cells.iter().map(axis);
            all().min().unwrap_or(0)..all().max().unwrap_or(0) + 1
        };
        let columns = grid.columns().unwrap_or_else(|| reach(|cell| cell.0));
        let rows = grid.rows().unwrap_or_else(|| reach(|cell| cell.1));
        let across =
            (columns.start - 1..=columns.end).flat_map(|x| [(x, rows.start - 1), (x, rows.end)]);
        let down = rows.clone().flat_map(|y| [(columns.start - 1, y), (columns.end, y)]);
        let is_alive =
            |&(x, y): &Cell| grid.source(x, y).is_some_and(|source| self.cells.contains(&source));
        across.chain(down).filter(|&cell| !self.is_inside(cell)).filter(is_alive).collect()
    }
}
