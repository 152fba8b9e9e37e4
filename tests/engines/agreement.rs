//! Random runs, on which every engine must match the reference.

use base64::Engine as _;
use boundless_engines::engine::Cpu;
use boundless_engines::raster::Viewport;
use boundless_life::{EngineChoice, Pattern, Point, Rect, Rule, Universe};
use boundless_model::pattern::Op;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::reference::Reference;
use crate::support::{ENGINES, advance_briefly, seeded, soups};

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    /// Sets off on a step, and gives up after a few looks at the clock.
    Interrupt(u64, u32),
    Edit(Vec<(i64, i64)>, bool),
    Flip(Vec<(i64, i64)>),
    Switch(EngineChoice),
    Export,
    Shed,
}

fn actions(longest: u64) -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        3 => (1..4u64).prop_map(Action::Step),
        3 => (1..longest).prop_map(Action::Step),
        2 => (1..longest, 0..6u32).prop_map(|(n, looks)| Action::Interrupt(n, looks)),
        2 => (prop::collection::vec((-40..40i64, -40..40i64), 1..30), any::<bool>()).prop_map(|(cells, alive)| Action::Edit(cells, alive)),
        4 => prop::collection::vec((-45..45i64, -45..45i64), 1..30).prop_map(Action::Flip),
        1 => prop_oneof![Just(Action::Export), Just(Action::Shed)],
        1 => select(&ENGINES).prop_map(Action::Switch),
    ];
    prop::collection::vec(action, 1..12)
}

fn totalistic(most: u8, suffix: &'static str) -> impl Strategy<Value = String> {
    let digits = move || {
        let all: Vec<char> = (0..=most).map(|n| char::from(b'0' + n)).collect();
        subsequence(all, 0..=usize::from(most)).prop_map(String::from_iter)
    };
    (digits(), digits()).prop_map(move |(birth, survival)| format!("B{birth}/S{survival}{suffix}"))
}

fn isotropic() -> impl Strategy<Value = String> {
    const LETTERS: [&str; 7] =
        ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let part = || {
        let count = |(n, letters): (usize, &&str)| {
            let chosen = subsequence(letters.chars().collect::<Vec<_>>(), 1..=letters.len());
            let written =
                chosen.prop_map(move |letters| format!("{}{}", n + 1, String::from_iter(letters)));
            prop_oneof![Just(String::new()), written]
        };
        LETTERS.iter().enumerate().map(count).collect::<Vec<_>>().prop_map(|counts| counts.concat())
    };
    (select(&["", "", "0"]), part(), part()).prop_map(|(zero, b, s)| format!("B{zero}{b}/S{s}"))
}

fn map() -> impl Strategy<Value = String> {
    let table =
        select(&[64, 16, 4]).prop_flat_map(|bytes| prop::collection::vec(any::<u8>(), bytes));
    table.prop_map(|table| {
        format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(table))
    })
}

fn rules() -> impl Strategy<Value = String> {
    prop_oneof![totalistic(8, ""), totalistic(6, "H"), totalistic(4, "V"), isotropic(), map()]
}

pub fn grids() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..5u32, 5..90u32, Just(56)];
    (side(), side(), -9..9i32, 0..13usize).prop_map(|(w, h, shift, kind)| {
        [
            format!("P{w},{h}"),
            format!("P{w},0"),
            format!("T{w},{h}"),
            format!("T0,{h}"),
            format!("T{w},0"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{}*+1,{h}", w * 2),
            format!("K{w},{}*+1", h * 2),
            format!("C{w},{h}"),
            format!("S{w}"),
        ][kind]
            .clone()
    })
}

/// Checks each way of reading the universe. None of them keeps the pattern of the tiles.
fn assert_agrees(universe: &Universe, reference: &Reference) {
    let expected = reference.pattern();
    assert_eq!(*universe.generation(), reference.generation.into());
    assert_eq!(universe.population(), reference.cells.len().into());
    assert_eq!(universe.bounds(), expected.bounds());
    for (scale, at, side) in [
        (0, -45, 91),
        (0, 3, 9),
        (1, -19, 41),
        (2, -9, 30),
        (3, -6, 11),
        (4, -2, 5),
        (6, -1, 2),
        (58, -1, 2),
        (59, -1, 2),
        (70, -1, 2),
    ] {
        let viewport = Viewport { x: at.into(), y: at.into(), scale, width: side, height: side };
        let (mut drawn, mut wanted) = (Vec::new(), Vec::new());
        universe.draw(&viewport, &mut drawn);
        viewport.draw(&expected, &mut wanted);
        assert_eq!(drawn, wanted, "{viewport:?}");
    }
    let stroke = (-50..50).map(|i| (i, i / 2)).collect();
    let [small, huge] =
        [40, 1 << 40].map(|side: i64| Pattern::filled(&Rect::new(-17, 3, side, side)));
    for mask in [stroke, small, huge] {
        assert_eq!(universe.cells_in(&mask), expected.combined(&mask, Op::And));
    }
}

fn check(rule: &str, cells: Vec<(i64, i64)>, start: u64, actions: &[Action]) {
    let rule: Rule = rule.parse().unwrap();
    let mut reference = Reference::new(cells.clone(), rule.clone(), start);
    // Every universe has its own engine and its own vector width.
    let mut universes: Vec<Universe> = Vec::new();
    for (engine, cpu) in
        ENGINES.into_iter().flat_map(|e| Cpu::all().into_iter().map(move |cpu| (e, cpu)))
    {
        let mut universe =
            Universe::new(cells.iter().copied().collect(), rule.clone(), start.into());
        universe.set_cpu(cpu);
        universe.set_engine(engine);
        universes.push(universe);
    }
    for action in actions {
        let before = reference.clone();
        match action {
            Action::Step(n) | Action::Interrupt(n, _) => reference.step(*n),
            Action::Edit(cells, alive) => {
                cells.iter().for_each(|&cell| reference.set(cell, *alive))
            }
            Action::Flip(cells) => {
                cells.iter().for_each(|cell| reference.set(*cell, !before.cells.contains(cell)))
            }
            Action::Switch(_) | Action::Export | Action::Shed => {}
        }
        for universe in &mut universes {
            match action {
                Action::Step(n) => universe.step(*n).unwrap(),
                Action::Interrupt(_, looks) => {
                    advance_briefly(universe, &reference.generation.into(), *looks);
                    let reached = u64::try_from(universe.generation()).unwrap();
                    if reached < reference.generation {
                        let mut partway = before.clone();
                        partway.step(reached - before.generation);
                        assert_agrees(universe, &partway);
                        universe.step(reference.generation - reached).unwrap();
                    }
                }
                Action::Edit(cells, alive) => {
                    let points = cells.iter().map(|&(x, y)| Point::new(x, y));
                    universe.set_pattern(universe.pattern().with_cells(points, *alive));
                }
                Action::Switch(engine) => universe.set_engine(*engine),
                Action::Flip(cells) => universe.flip(&cells.iter().copied().collect()),
                Action::Export => assert_eq!(universe.pattern(), reference.pattern()),
                Action::Shed => universe.shed(),
            }
            assert_agrees(universe, &reference);
        }
    }
    universes.iter().for_each(|universe| assert_eq!(universe.pattern(), reference.pattern()));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn life_matches_the_reference(cells in soups(), start in 0..2u64, actions in actions(200)) {
        check("B3/S23", cells, start, &actions);
    }

    #[test]
    fn every_family_of_rules_matches_the_reference(rule in rules(), cells in soups(), start in 0..2u64, actions in actions(20)) {
        check(&rule, cells, start, &actions);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_kind_of_grid_matches_the_reference(
        rule in prop_oneof![rules(), Just("B3/S23".to_owned())],
        grid in grids(),
        cells in soups(),
        start in 0..2u64,
        actions in actions(40),
    ) {
        check(&format!("{rule}:{grid}"), cells, start, &actions);
    }
}
