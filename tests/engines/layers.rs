//! Generations, History, Super and Investigator on tiles.

use std::collections::BTreeMap;

use boundless_engines::engine::Cpu;
use boundless_engines::raster::Viewport;
use boundless_life::{
    AdvanceError, BigUint, EngineChoice, EngineKind, Pattern, Progress, Rect, Rule, Universe,
};
use boundless_model::pattern::Op;
use boundless_model::rule::{Marks, Rulebook};
use proptest::prelude::*;
use proptest::sample::select;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::agreement::grids;
use crate::support::{advance_briefly, export_briefly, seeded, soup, soups};

type Cell = (i64, i64);
type States = FxHashMap<Cell, u8>;

const MIB: usize = 1 << 20;
const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn rule(text: &str) -> Rule {
    Rule::resolve(text, &Rulebook::new(), true).unwrap()
}

fn pattern(cells: &States) -> Pattern {
    let mut groups = BTreeMap::<u8, Vec<Cell>>::new();
    cells.iter().for_each(|(&cell, &state)| groups.entry(state).or_default().push(cell));
    groups.into_iter().fold(Pattern::new(), |all, (state, cells)| {
        all.combined(&Pattern::in_state(cells.into_iter().collect(), state), Op::Or)
    })
}

fn on_tiles(cells: Pattern, rule: &Rule) -> Universe {
    let mut universe = Universe::new(cells, rule.clone(), BigUint::ZERO);
    universe.set_engine(EngineChoice::Tile);
    universe
}

fn is_inside(rule: &Rule, (x, y): Cell) -> bool {
    rule.grid().is_none_or(|grid| {
        grid.columns().is_none_or(|columns| columns.contains(&x))
            && grid.rows().is_none_or(|rows| rows.contains(&y))
    })
}

fn step(rule: &Rule, cells: &mut States, generations: u64) {
    for _ in 0..generations {
        let mut all = cells.clone();
        if let Some(grid) = rule.grid() {
            let reach = |axis: fn(&Cell) -> i64| {
                let all = || cells.keys().map(axis);
                all().min().unwrap_or(0)..all().max().unwrap_or(0) + 1
            };
            let columns = grid.columns().unwrap_or_else(|| reach(|cell| cell.0));
            let rows = grid.rows().unwrap_or_else(|| reach(|cell| cell.1));
            let across = (columns.start - 1..=columns.end)
                .flat_map(|x| [(x, rows.start - 1), (x, rows.end)]);
            let down = rows.clone().flat_map(|y| [(columns.start - 1, y), (columns.end, y)]);
            for (x, y) in across.chain(down).filter(|&cell| !is_inside(rule, cell)) {
                all.extend(grid.source(x, y).and_then(|at| cells.get(&at)).map(|&s| ((x, y), s)));
            }
        }
        let near =
            all.keys().flat_map(|&(x, y)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1)));
        let near: FxHashSet<Cell> = near.filter(|&cell| is_inside(rule, cell)).collect();
        let next = |(x, y): Cell| {
            (
                (x, y),
                rule.next(false, x, y, |dx, dy| all.get(&(x + dx, y + dy)).copied().unwrap_or(0)),
            )
        };
        *cells = near.into_iter().map(next).filter(|&(_, state)| state > 0).collect();
    }
}

fn assert_agrees(universe: &Universe, cells: &States) {
    let (rule, expected) = (universe.rule(), pattern(cells));
    let is_odd = rule.marks().is_some_and(|marks| marks != Marks::Investigator);
    let population = cells.values().filter(|&state| !is_odd || state % 2 == 1).count();
    assert_eq!(universe.population(), population.into());
    assert_eq!(universe.bounds(), expected.bounds());
    for (scale, at, side) in [(0, -45, 91), (2, -9, 30), (6, -1, 2), (59, -1, 2)] {
        let viewport = Viewport { x: at.into(), y: at.into(), scale, width: side, height: side };
        let (mut drawn, mut wanted) = (Vec::new(), Vec::new());
        universe.draw(&viewport, &mut drawn);
        viewport.draw_in(rule, &expected, &mut wanted);
        assert_eq!(drawn, wanted, "{viewport:?}");
    }
    assert_eq!(universe.cells_in(&Pattern::filled(&Rect::new(-500, -500, 999, 999))), expected);
}

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Put(Vec<(Cell, u8)>),
}

fn marks() -> impl Strategy<Value = Vec<(Cell, u8)>> {
    prop::collection::vec(((-45..45i64, -45..45i64), prop_oneof![0..3u8, any::<u8>()]), 0..20)
}

fn rules() -> impl Strategy<Value = String> {
    let base = select(&["B3/S23", "B36/S125", "B2-a/S12", "B24/S34H", "B23/S012V"]);
    let end = select(&["/C3", "/C4", "/C7", "/C21", "/C256", "History", "Super", "Investigator"]);
    (base, end).prop_map(|(base, end)| format!("{base}{end}"))
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn tiles_match(
        text in rules(), grid in prop::option::of(grids()), cells in soups(), first in prop::option::of(marks()),
        actions in prop::collection::vec(prop_oneof![(1..4u64).prop_map(Action::Step), (1..20u64).prop_map(Action::Step), marks().prop_map(Action::Put)], 1..10),
    ) {
        let rule = rule(&grid.map_or(text.clone(), |grid| format!("{text}:{grid}")));
        let put = |cells: &mut States, marks: &[(Cell, u8)]| {
            for &(cell, state) in marks.iter().filter(|(cell, _)| is_inside(&rule, *cell)) {
                cells.insert(cell, (u16::from(state) % rule.states()) as u8);
            }
            cells.retain(|_, state| *state > 0);
        };
        let mut cells: States = cells.into_iter().filter(|&c| is_inside(&rule, c)).map(|c| (c, 1)).collect();
        put(&mut cells, &first.unwrap_or_default());
        let mut all: Vec<_> = Cpu::all().into_iter().map(|cpu| { let mut u = on_tiles(pattern(&cells), &rule); u.set_cpu(cpu); u }).collect();
        for action in &actions {
            let before = pattern(&cells);
            match action { Action::Step(n) => step(&rule, &mut cells, *n), Action::Put(marks) => put(&mut cells, marks) }
            for universe in &mut all {
                match action {
                    Action::Step(n) => universe.step(*n).unwrap(),
                    Action::Put(_) => universe.flip(&before.combined(&pattern(&cells), Op::Xor)),
                }
                assert_agrees(universe, &cells);
            }
        }
        for universe in &all { assert_eq!(universe.pattern(), pattern(&cells)); }
    }
}

/// A soup of state 1, with a few small patches of each of the other states.
fn marked_soup(rule: &Rule, side: i64) -> Pattern {
    let cells: Pattern = soup(7, side, (-side / 2, -side / 2)).into_iter().collect();
    (2..rule.states()).fold(cells, |cells, state| {
        let at = i64::from(state);
        let patch = soup(state.into(), 5, (at * 397 % side - side / 2, at * 211 % side - side / 2));
        cells.combined(&Pattern::in_state(patch.into_iter().collect(), state as u8), Op::Or)
    })
}

fn after(cells: &Pattern, rule: &Rule, generations: &BigUint) -> Pattern {
    let mut universe = on_tiles(cells.clone(), rule);
    universe.step(generations.clone()).unwrap();
    universe.pattern()
}

#[test]
fn threads_and_stops_within_a_load_a_pass_or_an_export_change_nothing() {
    for rule in ["345/2/6", "LifeSuper", "LifeInvestigator:T1400,1400"].map(rule) {
        let (cells, target) = (marked_soup(&rule, 1400), BigUint::from(13u8));
        let mut universe = on_tiles(cells.clone(), &rule);
        universe.set_threads(3);
        while advance_briefly(&mut universe, &target, 0) == Progress::Yielded {}
        let slices = (1..).find(|_| export_briefly(&mut universe, 0) == Progress::Done);
        assert!(slices > Some(3));
        assert_eq!(universe.pattern(), after(&cells, &rule, &target), "{rule}");
    }
}

#[test]
fn outgrowing_the_memory_limit_loses_no_state() {
    for rule in ["/12/3", "/12/200", "B2/SHistory", "B2/SSuper"].map(rule) {
        let cells = marked_soup(&rule, 40);
        let mut universe = on_tiles(cells.clone(), &rule);
        universe.set_memory_limit(MIB);
        assert_eq!(universe.step(100_000u32), Err(AdvanceError::OutOfMemory { limit: MIB }));
        assert!(*universe.generation() > 20u8.into());
        assert!(universe.memory_bytes() + universe.pattern().memory_bytes() <= MIB + MIB / 5);
        universe.set_memory_limit(64 * MIB);
        universe.step(3u8).unwrap();
        assert_eq!(universe.pattern(), after(&cells, &rule, universe.generation()), "{rule}");
    }
}

#[test]
fn a_grid_is_periodic_only_once_its_marks_are() {
    // The glider is back after 4 × 30 × 31 generations. Its trail is whole only by then.
    let rule = rule("LifeHistory:T30,31");
    let (glider, period) = (Pattern::from_iter(GLIDER), 3720u32);
    let mut universe = on_tiles(glider.clone(), &rule);
    universe.step(BigUint::from(10u8).pow(30) * period + 7u8).unwrap();
    let mut cells = GLIDER.into_iter().map(|cell| (cell, 1)).collect();
    step(&rule, &mut cells, u64::from(period) + 7);
    assert_eq!(universe.pattern(), pattern(&cells));
}

#[test]
fn labels_that_change_keep_their_tiles_awake_though_nothing_lives() {
    // A signal runs along a wire of state 24, one cell a generation.
    let rule = rule("LifeSuper");
    let mut cells: States = (0..100).map(|x| ((x, 0), 24)).collect();
    cells.insert((-1, 0), 18);
    let mut universe = on_tiles(pattern(&cells), &rule);
    universe.step(BigUint::from(10u8).pow(30)).unwrap();
    assert_eq!(universe.engine(), EngineKind::Tile);
    assert_eq!(universe.pattern(), pattern(&(-1..100).map(|x| ((x, 0), 18)).collect()));
}

#[test]
fn a_ship_that_leaves_no_trail_leaves_no_tiles_behind() {
    let glider = Pattern::in_state(GLIDER.into_iter().collect(), 15);
    let mut universe = on_tiles(glider.clone(), &rule("LifeSuper"));
    universe.step(1000u32).unwrap();
    let early = universe.memory_bytes();
    universe.step(19_000u32).unwrap();
    assert!(universe.memory_bytes() < 2 * early);
    assert_eq!(universe.pattern(), glider.translated(&boundless_life::Point::new(5000, 5000)));
}

#[test]
fn a_rare_mark_is_kept_whether_it_is_loaded_or_drawn_among_common_ones() {
    for (text, state) in
        [("LifeHistory", 3), ("LifeSuper", 3), ("LifeSuper", 9), ("LifeInvestigator", 2)]
    {
        for generations in [0, 4, 5] {
            let rule = rule(text);
            let mut cells: States = soup(3, 40, (-9, -9)).into_iter().map(|c| (c, 1)).collect();
            let mut universe = on_tiles(pattern(&cells), &rule);
            universe.step(generations).unwrap();
            step(&rule, &mut cells, generations);
            let before = pattern(&cells);
            cells.extend((0..9).map(|i| ((3 * i, i), state)));
            universe.flip(&before.combined(&pattern(&cells), Op::Xor));
            universe.step(9u8).unwrap();
            step(&rule, &mut cells, 9);
            assert_agrees(&universe, &cells);
        }
    }
}
