//! Every family of range 1 that has more than two states, in every engine.

use boundless_life::{
    AdvanceError, BigInt, BigUint, EngineChoice, EngineKind, Pattern, Point, Progress, Rect, Rule,
    Universe,
};
use boundless_model::pattern::Op;
use boundless_model::rule::Rulebook;
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{Naive, actions, check, mixed_soup, mixed_soups, rule};
use crate::support::{ENGINES, advance_briefly, export_briefly, seeded};

const MIB: usize = 1 << 20;

/// A rule file whose lines each ask a few things of the neighbours. Most states are low, so that the
/// lines fit often.
fn tables() -> impl Strategy<Value = String> {
    let kinds = [("oneDimensional", 2), ("vonNeumann", 4), ("hexagonal", 6), ("Moore", 8)];
    let state = || prop_oneof![4 => 0..3u16, 1 => 0..256u16];
    let line = (state(), prop::collection::vec((0..8usize, state()), 1..4), state());
    (select(kinds.to_vec()), select(&[2, 3, 4, 7, 30, 256]), prop::collection::vec(line, 4..14))
        .prop_map(|((kind, neighbours), states, lines)| {
            let mut text = format!("@RULE Random\n@TABLE\nn_states:{states}\n");
            text += &format!("neighborhood:{kind}\nsymmetries:none\n");
            let all = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
            (0..neighbours).for_each(|i| text += &format!("var n{i}={{{all}}}\n"));
            for (old, asked, new) in lines {
                let mut cells: Vec<_> = (0..neighbours).map(|i| format!("n{i}")).collect();
                for &(i, state) in &asked {
                    cells[i % neighbours] = (state % states).to_string();
                }
                // Empty space must stay empty.
                if old % states == 0 {
                    cells[asked[0].0 % neighbours] = (1 + asked[0].1 % (states - 1)).to_string();
                }
                text += &format!("{},{},{}\n", old % states, cells.join(","), new % states);
            }
            text
        })
}

fn layered() -> impl Strategy<Value = String> {
    let base = select(&["B3/S23", "B36/S125", "B2-a/S12", "B3-jk4i/S2-c34wz", "B24/S34H"]);
    let ends = &["/C3", "/C7", "/C9", "/C21", "/C50", "/C256", "History", "Super", "Investigator"];
    (base, select(ends)).prop_map(|(base, end)| format!("{base}{end}"))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn generations_and_marks_match_their_definition(text in layered(), cells in mixed_soups(), actions in actions(20)) {
        check(Naive::new(&cells, &rule(&text), 0), &actions);
    }

    #[test]
    fn tables_match_their_definition(file in tables(), cells in mixed_soups(), actions in actions(20)) {
        let mut book = Rulebook::new();
        let name = book.add(&file).unwrap();
        check(Naive::new(&cells, &Rule::resolve(&name, &book, true).unwrap(), 0), &actions);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn built_in_rules_match_their_definition(
        name in select(&["WireWorld", "Langtons-Ant", "Langtons-Loops", "JvN29", "Hutton32"]),
        cells in mixed_soups(),
        actions in actions(40),
    ) {
        check(Naive::new(&cells, &rule(name), 0), &actions);
    }
}

fn in_hashlife(pattern: Pattern, text: &str) -> Universe {
    let mut universe = Universe::new(pattern, rule(text), BigUint::ZERO);
    universe.set_engine(EngineChoice::HashLife);
    universe
}

#[test]
fn a_run_on_budgets_of_zero_and_a_tiny_memory_cap_keeps_every_state() {
    for text in ["345/2/4", "23/36/200", "LifeSuper", "WireWorld", "Nobili32"] {
        let start = Naive::new(&mixed_soup(2, 90, (-40, -30), 1), &rule(text), 0);
        let mut end = start.clone();
        end.step(97);
        for engine in ENGINES {
            let mut universe = start.universe(engine);
            universe.set_memory_limit(MIB);
            while advance_briefly(&mut universe, &97u8.into(), 0) == Progress::Yielded {
                assert!(universe.memory_bytes() <= MIB);
            }
            while export_briefly(&mut universe, 0) == Progress::Yielded {}
            assert_eq!(universe.pattern(), end.pattern(), "{text} {engine:?}");
        }
    }
}

#[test]
fn states_that_outgrow_the_memory_limit_are_not_lost() {
    for text in ["/2/5", "B2/SHistory", "WireWorld"] {
        let cells = Naive::new(&mixed_soup(3, 600, (-300, -200), 1), &rule(text), 0).pattern();
        let mut universe = in_hashlife(cells.clone(), text);
        universe.set_memory_limit(MIB / 2);
        assert_eq!(universe.step(100_000u32), Err(AdvanceError::OutOfMemory { limit: MIB / 2 }));
        universe.set_memory_limit(64 * MIB);
        universe.step(3u8).unwrap();
        let mut unlimited = in_hashlife(cells, text);
        unlimited.step(universe.generation().clone()).unwrap();
        assert_eq!(universe.pattern(), unlimited.pattern(), "{text}");
    }
}

#[test]
fn a_vast_pattern_with_states_costs_only_its_distinct_squares() {
    // Electrons run along wires that are 2^80 cells long.
    let side = BigInt::from(1) << 80u32;
    let electrons_at = |x: BigInt| {
        (1..8).fold(Pattern::new(), |all, i: u32| {
            let y = BigInt::from(3) << (10 * i);
            let wire = Pattern::filled(&Rect::new(0, y.clone(), side.clone(), 1));
            let wire = Pattern::in_state(wire.live().clone(), 3)
                .with_state([Point::new(x.clone(), y.clone())], 2)
                .with_state([Point::new(&x + 1, y)], 1);
            all.combined(&wire, Op::Or)
        })
    };
    for engine in ENGINES {
        let mut universe = in_hashlife(electrons_at(BigInt::ZERO), "WireWorld");
        universe.set_engine(engine);
        universe.step(BigUint::from(10u8).pow(20)).unwrap();
        assert_eq!(universe.engine(), EngineKind::HashLife);
        assert_eq!(universe.pattern(), electrons_at(BigInt::from(10).pow(20)));
    }
}

#[test]
fn the_automatic_choice_follows_an_ant_far_down_its_highway() {
    let ant = Pattern::new().with_state([Point::new(0, 0)], 2);
    let mut universe = Universe::new(ant, rule("Langtons-Ant"), BigUint::ZERO);
    universe.step(20_000u32).unwrap();
    let (before, periods) = (universe.population(), BigUint::from(10u8).pow(15));
    // The highway gains 12 cells in each 104 steps.
    universe.step(&periods * 104u8).unwrap();
    assert_eq!(universe.population(), before + periods * 12u8);
}

#[test]
fn an_export_keeps_one_copy_of_a_plane_in_which_its_squares_are_alike() {
    // Signals in a solid conductor differ from square to square, but the live cells do not.
    let metal = Pattern::in_state(Pattern::filled(&Rect::new(0, 0, 256, 256)).live().clone(), 3);
    let signals = Naive::new(&mixed_soup(4, 256, (0, 0), 1), &rule("WireWorld"), 0).pattern();
    let mut universe = in_hashlife(metal.combined(&signals, Op::Or), "WireWorld");
    universe.step(1u8).unwrap();
    let cells = universe.pattern();
    assert!(cells.digits()[0].distinct_nodes(usize::MAX) > 256);
    assert!(cells.live() == metal.live() && cells.live().distinct_nodes(usize::MAX) < 10);
}
