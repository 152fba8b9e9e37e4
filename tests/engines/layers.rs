//! Generations, History, Super and Investigator on tiles: grids, threads, sleep and memory.

use boundless_life::{
    AdvanceError, BigUint, EngineChoice, EngineKind, Pattern, Point, Progress, Rule, Universe,
};
use boundless_model::pattern::Op;
use proptest::prelude::*;
use proptest::sample::select;

use crate::agreement::grids;
use crate::classics::{GLIDER, cells};
use crate::naive::{Action, Cells, Naive, actions, check, mixed_soup, mixed_soups, rule};
use crate::support::{advance_briefly, export_briefly, seeded, soup};

const MIB: usize = 1 << 20;

fn rules() -> impl Strategy<Value = String> {
    let base = select(&["B3/S23", "B36/S125", "B24/S34H", "B23/S012V"]);
    let end = select(&["/C3", "/C7", "/C21", "/C256", "History", "Super", "Super", "Investigator"]);
    (base, end).prop_map(|(base, end)| format!("{base}{end}"))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_kind_of_grid_carries_states_over_its_edges(
        text in rules(),
        grid in grids(),
        cells in mixed_soups(),
        actions in actions(20),
    ) {
        check(Naive::new(&cells, &rule(&format!("{text}:{grid}")), 0), &actions);
    }
}

fn on_tiles(cells: Pattern, rule: &Rule) -> Universe {
    let mut universe = Universe::new(cells, rule.clone(), BigUint::ZERO);
    universe.set_engine(EngineChoice::Tile);
    universe
}

fn after(cells: &Pattern, rule: &Rule, generations: &BigUint) -> Pattern {
    let mut universe = on_tiles(cells.clone(), rule);
    universe.step(generations.clone()).unwrap();
    universe.pattern()
}

/// A soup of state 1, with a small patch of each of the other states.
fn marked_soup(rule: &Rule, side: i64) -> Pattern {
    let cells: Pattern = soup(7, side, (-side / 2, -side / 2)).into_iter().collect();
    (2..rule.states()).fold(cells, |cells, state| {
        let at = i64::from(state);
        let patch = soup(state.into(), 5, (at * 397 % side - side / 2, at * 211 % side - side / 2));
        cells.combined(&Pattern::in_state(patch.into_iter().collect(), state as u8), Op::Or)
    })
}

#[test]
fn a_rare_mark_is_kept_whether_it_is_loaded_or_drawn_among_common_ones() {
    let plain = mixed_soup(3, 40, (-9, -9), u64::MAX);
    for (text, state) in [("LifeHistory", 3), ("LifeSuper", 9), ("LifeInvestigator", 2)] {
        let marks: Cells = (0..9).map(|i| ((3 * i, i), state)).collect();
        for generations in [4, 5] {
            for edit in [Action::Edit(marks.clone()), Action::Flip(marks.clone())] {
                let actions = [Action::Step(generations), edit, Action::Step(9)];
                check(Naive::new(&plain, &rule(text), 0), &actions);
            }
        }
    }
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
fn tiles_that_fill_their_memory_leave_room_to_export_every_state() {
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
    // The glider is back after 4 × 10 × 11 generations, and its trail is whole only by then.
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|cell| (cell, 1));
    let mut naive = Naive::new(&glider, &rule("LifeHistory:T10,11"), 0);
    let mut universe = naive.universe(EngineChoice::Tile);
    universe.step(BigUint::from(10u8).pow(30) * 440u32 + 7u8).unwrap();
    naive.step(440 + 7);
    assert_eq!(universe.pattern(), naive.pattern());
}

#[test]
fn labels_that_change_keep_their_tiles_awake_though_nothing_lives() {
    // State 18 runs along a wire of state 24, one cell a generation.
    let wire = |rest: u8| {
        let cells: Cells = (-1..100).map(|x| ((x, 0), if x < 0 { 18 } else { rest })).collect();
        Naive::new(&cells, &rule("LifeSuper"), 0)
    };
    let mut universe = wire(24).universe(EngineChoice::Tile);
    universe.step(BigUint::from(10u8).pow(30)).unwrap();
    assert_eq!((universe.engine(), universe.pattern()), (EngineKind::Tile, wire(18).pattern()));
}

#[test]
fn a_ship_that_leaves_no_trail_leaves_no_tiles_behind() {
    let glider = Pattern::in_state(cells(GLIDER).live().clone(), 15);
    let mut universe = on_tiles(glider.clone(), &rule("LifeSuper"));
    universe.step(1000u32).unwrap();
    let early = universe.memory_bytes();
    universe.step(19_000u32).unwrap();
    assert!(universe.memory_bytes() < 2 * early);
    assert_eq!(universe.pattern(), glider.translated(&Point::new(5000, 5000)));
}
