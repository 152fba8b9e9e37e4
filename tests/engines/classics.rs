//! Patterns whose fate is well known.

use boundless_life::{BigInt, BigUint, EngineChoice, Pattern, Point, Rect};
use boundless_studio::format::read;

use crate::support::{ENGINES, universe};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const PULSAR: &str = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$\
    o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

pub fn cells(rle: &str) -> Pattern {
    read(rle.as_bytes()).unwrap().document.pattern
}

fn power(exponent: u32) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// Asserts that the pattern first comes back, moved by (`dx`, `dy`), after `period` generations.
fn assert_repeats(rle: &str, period: u32, (dx, dy): (i64, i64)) {
    let expected = cells(rle).translated(&Point::new(dx, dy));
    for engine in ENGINES {
        let mut universe = universe(cells(rle), "B3/S23", engine);
        for generation in 1..=period {
            universe.step(1u8).unwrap();
            assert_eq!(universe.pattern() == expected, generation == period, "{rle} {engine:?}");
        }
    }
}

#[test]
fn block_beehive_and_boat_stay() {
    for rle in ["2o$2o!", "b2o$o2bo$b2o!", "2o$obo$bo!"] {
        assert_repeats(rle, 1, (0, 0));
    }
}

#[test]
fn oscillators_have_their_periods() {
    for (rle, period) in [("3o!", 2), ("b3o$3o!", 2), ("2o$2o$2b2o$2b2o!", 2), (PULSAR, 3)] {
        assert_repeats(rle, period, (0, 0));
    }
}

#[test]
fn spaceships_travel() {
    assert_repeats(GLIDER, 4, (1, 1));
    assert_repeats("bo2bo$o$o3bo$4o!", 4, (-2, 0));
    assert_repeats("3b2o$bo4bo$o$o5bo$6o!", 4, (-2, 0));
}

#[test]
fn methuselahs_settle_with_their_known_populations() {
    for (rle, generations, population) in
        [("b2o$2o$bo!", 1103u32, 116u32), ("bo$3bo$2o2b3o!", 5206, 633)]
    {
        for engine in ENGINES {
            let mut universe = universe(cells(rle), "B3/S23", engine);
            universe.step(generations).unwrap();
            assert_eq!(universe.population(), population.into(), "{rle} {engine:?}");
        }
    }
}

#[test]
fn the_highlife_replicator_doubles() {
    for engine in ENGINES {
        let mut universe = universe(cells("2b3o$bo2bo$o3bo$o2bo$3o!"), "B36/S23", engine);
        universe.step(12u8).unwrap();
        assert_eq!(universe.population(), 24u8.into());
    }
}

#[test]
fn the_gosper_gun_is_counted_exactly_at_any_generation() {
    let far = "267823007376498379256993682056860433753700498963798805883604";
    for (exponent, population) in [(30, "178957021"), (200, far)] {
        for engine in [EngineChoice::HashLife, EngineChoice::Auto] {
            let mut universe = universe(cells(GOSPER_GUN), "B3/S23", engine);
            universe.step(power(exponent)).unwrap();
            assert_eq!(universe.population().to_string(), population);
        }
    }
}

#[test]
fn a_glider_is_placed_exactly_after_any_jump() {
    for exponent in [40, 58, 1000] {
        let mut universe = universe(cells(GLIDER), "B3/S23", EngineChoice::Auto);
        universe.step(power(exponent)).unwrap();
        let corner = BigInt::from(power(exponent - 2));
        assert_eq!(universe.bounds(), Some(Rect::new(corner.clone(), corner, 3, 3)));
        assert_eq!(universe.population(), 5u8.into());
    }
}

#[test]
fn both_engines_run_far_from_the_origin() {
    let far =
        |extra: i32| Point::new((BigInt::from(1) << 70) + extra, (BigInt::from(-1) << 90) + extra);
    for engine in ENGINES {
        let mut universe = universe(cells(GLIDER).translated(&far(0)), "B3/S23", engine);
        universe.step(400u32).unwrap();
        assert_eq!(universe.pattern(), cells(GLIDER).translated(&far(100)));
    }
}

#[test]
fn a_pattern_that_sleeps_jumps_at_once_on_the_tile_engine() {
    for rule in ["B3/S23", "B3/S23:T9,9"] {
        let mut universe = universe(cells("3o!"), rule, EngineChoice::Tile);
        universe.step(power(300) + 1u8).unwrap();
        assert_eq!(universe.bounds(), Some(Rect::new(1, -1, 1, 3)));
    }
}
