//! What happens at the end of the budget, of the memory and of what an engine can hold.

use boundless_life::{
    AdvanceError, BigInt, BigUint, EngineChoice, EngineKind, Pattern, Point, Progress, Rect,
};
use boundless_model::pattern::Op;

use crate::classics::{GLIDER, GOSPER_GUN, cells};
use crate::support::{ENGINES, advance_briefly, soup, universe};

const MIB: usize = 1 << 20;

fn big_soup(seed: u64, side: i64) -> Pattern {
    soup(seed, side, (-side / 2, -side / 3)).into_iter().collect()
}

fn after(pattern: &Pattern, rule: &str, generations: &BigUint) -> Pattern {
    let mut universe = universe(pattern.clone(), rule, EngineChoice::Tile);
    universe.step(generations.clone()).unwrap();
    universe.pattern()
}

#[test]
fn a_hopeless_step_stops_on_a_whole_generation_each_time() {
    let (soup, target) = (big_soup(1, 300), BigUint::from(1u8) << 40);
    for engine in ENGINES {
        let mut universe = universe(soup.clone(), "B34/S34", engine);
        for looks in 0..40 {
            assert_eq!(advance_briefly(&mut universe, &target, looks), Progress::Yielded);
            assert_eq!(universe.pattern(), after(&soup, "B34/S34", universe.generation()));
        }
        assert!(*universe.generation() > BigUint::ZERO);
    }
}

#[test]
fn a_run_on_budgets_of_zero_and_a_tiny_memory_cap_still_arrives() {
    for (seed, rule) in [(2, "B3/S23"), (3, "B36/S23"), (4, "B3/S2-i34q")] {
        let (soup, target) = (big_soup(seed, 200), BigUint::from(1537u32));
        for engine in ENGINES {
            let mut universe = universe(soup.clone(), rule, engine);
            universe.set_memory_limit(MIB);
            while advance_briefly(&mut universe, &target, 0) == Progress::Yielded {
                assert!(universe.memory_bytes() <= MIB);
            }
            assert_eq!(universe.pattern(), after(&soup, rule, &target), "{rule} {engine:?}");
        }
    }
}

#[test]
fn a_very_deep_tree_advances_on_budgets_of_zero() {
    let block = cells("2o$2o!").translated(&Point::new(BigInt::from(1) << 900, 0));
    let mut universe =
        universe(cells(GLIDER).combined(&block, Op::Or), "B3/S23", EngineChoice::Auto);
    assert!((0..1000).any(|_| advance_briefly(&mut universe, &8u8.into(), 0) == Progress::Done));
    assert_eq!(
        universe.pattern(),
        cells(GLIDER).translated(&Point::new(2, 2)).combined(&block, Op::Or)
    );
}

#[test]
fn edits_in_the_middle_of_a_step_or_a_collection_take_effect() {
    let mut universe = universe(big_soup(5, 200), "B3/S23", EngineChoice::HashLife);
    universe.set_memory_limit(MIB);
    for round in 0..40 {
        let target = universe.generation() + 512u32;
        advance_briefly(&mut universe, &target, round * 7);
        let edited = universe.pattern().combined(&big_soup(round.into(), 30), Op::Xor);
        universe.set_pattern(edited.clone());
        universe.step(9u8).unwrap();
        assert_eq!(universe.pattern(), after(&edited, "B3/S23", &9u8.into()));
    }
}

#[test]
fn outgrowing_the_memory_limit_is_an_error_that_loses_nothing() {
    for engine in ENGINES {
        let mut universe = universe(big_soup(6, 1000), "B2/S", engine);
        universe.set_memory_limit(MIB);
        assert_eq!(universe.step(100_000u32), Err(AdvanceError::OutOfMemory { limit: MIB }));
        assert!(universe.memory_bytes() <= MIB);
        universe.set_memory_limit(64 * MIB);
        universe.step(3u8).unwrap();
        assert_eq!(universe.pattern(), after(&big_soup(6, 1000), "B2/S", universe.generation()));
    }
}

#[test]
fn a_travelling_pattern_leaves_no_tiles_behind() {
    let mut universe = universe(cells(GLIDER), "B3/S23", EngineChoice::Tile);
    universe.step(1000u32).unwrap();
    let early = universe.memory_bytes();
    universe.step(1_000_000u32).unwrap();
    // It has crossed 9,000 tiles. The map may have grown once, for garbage that awaits its sweep.
    let later = universe.memory_bytes();
    assert!(later < 2 * early, "{later} from {early}");
    universe.step(1_000_000u32).unwrap();
    assert_eq!(universe.memory_bytes(), later);
}

#[test]
fn a_gun_runs_on_within_a_tiny_memory_cap() {
    let mut universe = universe(cells(GOSPER_GUN), "B3/S23", EngineChoice::HashLife);
    universe.set_memory_limit(MIB);
    for _ in 0..3000 {
        universe.step(30u32 << 20).unwrap();
        assert!(universe.memory_bytes() <= MIB);
    }
    assert_eq!(universe.population(), (36 + 5 * (3000u64 << 20)).into());
}

#[test]
fn hashlife_takes_over_what_tiles_cannot_hold() {
    let side = BigInt::from(1) << 60u32;
    let apart =
        cells(GLIDER).combined(&cells(GLIDER).translated(&Point::new(&side << 10, 0)), Op::Or);
    // A solid square leaves its corners, and a line just outside each edge.
    let solid = Pattern::filled(&Rect::new(0, 0, side.clone(), side.clone()));
    for (pattern, population) in [(apart, BigInt::from(10)), (solid, 4 * (side - 2) + 4)] {
        for engine in ENGINES {
            let mut universe = universe(pattern.clone(), "B3/S23", engine);
            universe.step(1u8).unwrap();
            assert_eq!(universe.engine(), EngineKind::HashLife);
            assert_eq!(BigInt::from(universe.population()), population);
        }
    }
}

#[test]
fn the_largest_torus_costs_only_its_live_area() {
    let corner = Point::new(999_999_990, 999_999_990);
    for engine in ENGINES {
        let mut universe =
            universe(cells(GLIDER).translated(&corner), "B3/S23:T2000000000,2000000000", engine);
        universe.step(80u8).unwrap();
        assert_eq!(universe.bounds(), Some(Rect::new(-999_999_990, -999_999_990, 3, 3)));
        assert!(universe.memory_bytes() < MIB);
    }
}

#[test]
fn a_grid_too_full_for_tiles_is_refused_at_once_however_often_it_is_asked() {
    let solid = Pattern::filled(&Rect::new(0, 0, 1 << 29, 1 << 29));
    let mut universe = universe(solid.clone(), "B3/S23:T2000000000,2000000000", EngineChoice::Auto);
    for _ in 0..3 {
        assert!(matches!(universe.step(1u8), Err(AdvanceError::OutOfMemory { .. })));
        assert_eq!((universe.memory_bytes(), universe.pattern()), (0, solid.clone()));
    }
}

#[test]
fn threads_do_not_change_the_result() {
    for rule in ["B3/S23", "B3/S23:T1500,1500"] {
        let soup = big_soup(7, 1600);
        let mut universe = universe(soup.clone(), rule, EngineChoice::Tile);
        universe.set_threads(3);
        universe.step(61u8).unwrap();
        assert_eq!(universe.pattern(), after(&soup, rule, &61u8.into()));
    }
}

#[test]
fn a_target_past_the_limit_is_refused_before_anything_moves() {
    let mut universe = universe(cells(GLIDER), "B3/S23", EngineChoice::Auto);
    assert_eq!(
        universe.step((BigUint::from(1u8) << 1000) + 1u8),
        Err(AdvanceError::GenerationLimit)
    );
    assert_eq!((universe.generation(), universe.pattern()), (&BigUint::ZERO, cells(GLIDER)));
}
