//! The slow and obvious way to advance cells with states under any rule, and a check of every engine
//! against it.

use std::collections::BTreeMap;
use std::ops::Range;

use boundless_engines::engine::Cpu;
use boundless_engines::raster::Viewport;
use boundless_life::{EngineChoice, Pattern, Rect, Rule, Universe};
use boundless_model::pattern::Op;
use boundless_model::rule::{Marks, Rulebook};
use proptest::prelude::*;
use proptest::sample::select;
use rustc_hash::FxHashMap;

use crate::reference::Cell;
use crate::support::{ENGINES, advance_briefly, export_briefly, soup};

/// Cells with states, which are taken modulo a rule's number of states. Later ones win.
pub type Cells = Vec<(Cell, u8)>;

/// A rule by its spelling, with its marks.
pub fn rule(text: &str) -> Rule {
    Rule::resolve(text, &Rulebook::new(), true).unwrap()
}

#[derive(Clone)]
pub struct Naive {
    /// Those that are not in state 0.
    pub cells: FxHashMap<Cell, u8>,
    pub rule: Rule,
    pub generation: u64,
}

impl Naive {
    pub fn new(cells: &[(Cell, u8)], rule: &Rule, generation: u64) -> Self {
        let mut naive = Self { cells: FxHashMap::default(), rule: rule.clone(), generation };
        naive.put(cells);
        naive
    }

    pub fn put(&mut self, cells: &[(Cell, u8)]) {
        for &(cell, state) in cells {
            match (u16::from(state) % self.rule.states()) as u8 {
                state @ 1.. if self.is_inside(cell) => self.cells.insert(cell, state),
                _ => self.cells.remove(&cell),
            };
        }
    }

    pub fn pattern(&self) -> Pattern {
        let mut groups = BTreeMap::<u8, Vec<Cell>>::new();
        self.cells.iter().for_each(|(&cell, &state)| groups.entry(state).or_default().push(cell));
        groups.into_iter().fold(Pattern::new(), |all, (state, cells)| {
            all.combined(&Pattern::in_state(cells.into_iter().collect(), state), Op::Or)
        })
    }

    pub fn universe(&self, engine: EngineChoice) -> Universe {
        let mut universe = Universe::new(self.pattern(), self.rule.clone(), self.generation.into());
        universe.set_engine(engine);
        universe
    }

    pub fn step(&mut self, generations: u64) {
        let (grid, range) = (self.rule.grid(), i64::from(self.rule.range()));
        let widened = |span: &Range<i64>| span.start - range..span.end + range;
        for _ in 0..generations {
            let reach = |axis: fn(&Cell) -> i64| {
                let all = || self.cells.keys().map(axis);
                widened(&(all().min().unwrap_or(0)..all().max().unwrap_or(0) + 1))
            };
            let columns = grid.and_then(|grid| grid.columns()).unwrap_or_else(|| reach(|c| c.0));
            let rows = grid.and_then(|grid| grid.rows()).unwrap_or_else(|| reach(|c| c.1));
            let (xs, ys) = (widened(&columns), widened(&rows));
            let seen: Vec<Vec<u8>> =
                ys.clone().map(|y| xs.clone().map(|x| self.seen_at((x, y))).collect()).collect();
            self.cells.clear();
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let at = |dx, dy| seen[(y + dy - ys.start) as usize][(x + dx - xs.start) as usize];
                if let state @ 1.. = self.rule.next(self.generation % 2 == 1, x, y, at) {
                    self.cells.insert((x, y), state);
                }
            }
            self.generation += 1;
        }
    }

    pub fn take(&mut self, action: &Action) {
        match action {
            Action::Step(n) | Action::Interrupt(n, _) => self.step(*n),
            Action::Edit(cells) | Action::Flip(cells) => self.put(cells),
            _ => {}
        }
    }

    /// Checks each way of reading a universe. None of them makes it keep a pattern.
    pub fn assert_agrees(&self, universe: &Universe) {
        let expected = self.pattern();
        let counts_odd = matches!(self.rule.marks(), Some(Marks::History | Marks::Super));
        let population = self.cells.values().filter(|&state| !counts_odd || state % 2 == 1).count();
        assert_eq!(*universe.generation(), self.generation.into());
        assert_eq!(universe.population(), population.into());
        assert_eq!(universe.bounds(), expected.bounds());
        for (scale, at, side) in [(0, -45, 91), (2, -9, 30), (6, -1, 2), (59, -1, 2)] {
            let (x, y) = (at.into(), at.into());
            let viewport = Viewport { x, y, scale, width: side, height: side };
            let (mut drawn, mut wanted) = (Vec::new(), Vec::new());
            universe.draw(&viewport, &mut drawn);
            viewport.draw_in(&self.rule, &expected, &mut wanted);
            assert_eq!(drawn, wanted, "{viewport:?}");
        }
        let everything = Pattern::filled(&Rect::new(-5000, -5000, 9999, 9999));
        assert_eq!(universe.cells_in(&everything), expected);
    }

    fn is_inside(&self, (x, y): Cell) -> bool {
        self.rule.grid().is_none_or(|grid| {
            grid.columns().is_none_or(|columns| columns.contains(&x))
                && grid.rows().is_none_or(|rows| rows.contains(&y))
        })
    }

    /// The state that a neighbour sees at a place, which may be over a grid's edge.
    fn seen_at(&self, (x, y): Cell) -> u8 {
        let outside = self.rule.grid().filter(|_| !self.is_inside((x, y)));
        let source = outside.map_or(Some((x, y)), |grid| grid.source(x, y));
        source.and_then(|cell| self.cells.get(&cell)).copied().unwrap_or(0)
    }
}

/// A square that is about half alive. One live cell in `rarity` has any state, and the rest state 1.
pub fn mixed_soup(seed: u64, side: i64, at: Cell, rarity: u64) -> Cells {
    let state = |i: u64| {
        let dice = (seed ^ i).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes().wrapping_mul(!i | 1);
        if (dice >> 32).is_multiple_of(rarity) { (dice >> 24) as u8 } else { 1 }
    };
    soup(seed, side, at).into_iter().zip((0..).map(state)).collect()
}

/// Small soups that straddle the origin, and the edges of tiles, chunks and leaves.
pub fn mixed_soups() -> impl Strategy<Value = Cells> {
    (any::<u64>(), 1..40i64, (-50..20i64, -50..20i64), select(&[1, 4, 50, u64::MAX]))
        .prop_map(|(seed, side, at, rarity)| mixed_soup(seed, side, at, rarity))
}

#[derive(Clone, Debug)]
pub enum Action {
    Step(u64),
    /// Sets off on a step, and gives up after a few looks at the clock.
    Interrupt(u64, u32),
    /// Changes cells by loading a new pattern, or by flipping them in place.
    Edit(Cells),
    Flip(Cells),
    Switch(EngineChoice),
    /// Sets off on an export, and gives up.
    StartExport,
    Export,
    Shed,
}

/// Up to ten actions, with steps that are shorter than `longest`.
pub fn actions(longest: u64) -> impl Strategy<Value = Vec<Action>> {
    let cell = ((-45..45i64, -45..45i64), prop_oneof![0..3u8, any::<u8>()]);
    let cells = prop::collection::vec(cell, 1..30);
    let action = prop_oneof![
        3 => (1..4u64).prop_map(Action::Step),
        3 => (1..longest).prop_map(Action::Step),
        2 => (1..longest, 0..6u32).prop_map(|(n, looks)| Action::Interrupt(n, looks)),
        1 => cells.clone().prop_map(Action::Edit),
        3 => cells.prop_map(Action::Flip),
        1 => select(&[Action::StartExport, Action::Export, Action::Shed]),
        1 => select(&ENGINES).prop_map(Action::Switch),
    ];
    prop::collection::vec(action, 1..=10)
}

/// Takes the actions in the automatic choice, and in each engine at each vector width.
pub fn check(mut naive: Naive, actions: &[Action]) {
    let mut universes = vec![naive.universe(EngineChoice::Auto)];
    for cpu in Cpu::all() {
        for engine in [EngineChoice::Tile, EngineChoice::HashLife] {
            let mut universe = naive.universe(engine);
            universe.set_cpu(cpu);
            universes.push(universe);
        }
    }
    for action in actions {
        let before = naive.clone();
        naive.take(action);
        for universe in &mut universes {
            act(universe, action, &before, &naive);
            naive.assert_agrees(universe);
        }
    }
    universes.iter().for_each(|universe| assert_eq!(universe.pattern(), naive.pattern()));
}

/// Takes an action in a universe, given what the cells were before it and are to be after.
pub fn act(universe: &mut Universe, action: &Action, before: &Naive, after: &Naive) {
    match action {
        Action::Step(n) => universe.step(*n).unwrap(),
        Action::Interrupt(_, looks) => {
            advance_briefly(universe, &after.generation.into(), *looks);
            let reached = u64::try_from(universe.generation()).unwrap();
            if reached < after.generation {
                let mut partway = before.clone();
                partway.step(reached - before.generation);
                partway.assert_agrees(universe);
                universe.step(after.generation - reached).unwrap();
            }
        }
        Action::Edit(_) => universe.set_pattern(after.pattern()),
        Action::Flip(_) => universe.flip(&before.pattern().combined(&after.pattern(), Op::Xor)),
        Action::Switch(engine) => universe.set_engine(*engine),
        Action::StartExport => _ = export_briefly(universe, 0),
        Action::Export => assert_eq!(universe.pattern(), after.pattern()),
        Action::Shed => universe.shed(),
    }
}
