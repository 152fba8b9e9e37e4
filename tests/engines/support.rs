//! Seeded randomness, and the universes and clocks that the tests share.

use std::cell::Cell;

use boundless_life::{BigUint, Budget, EngineChoice, Pattern, Progress, Rule, Universe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const ENGINES: [EngineChoice; 3] =
    [EngineChoice::Tile, EngineChoice::HashLife, EngineChoice::Auto];

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// A square of side `side`, about half alive, with its top left at (`left`, `top`).
pub fn soup(mut seed: u64, side: i64, (left, top): (i64, i64)) -> Vec<(i64, i64)> {
    let mut coin = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        seed >> 63 == 1
    };
    (0..side * side).filter(|_| coin()).map(|i| (left + i % side, top + i / side)).collect()
}

/// Small soups that straddle the origin, tile edges and leaf edges.
pub fn soups() -> impl Strategy<Value = Vec<(i64, i64)>> {
    (any::<u64>(), 1..48i64, (-70..30i64, -70..30i64))
        .prop_map(|(seed, side, at)| soup(seed, side, at))
}

pub fn universe(pattern: Pattern, rule: &str, engine: EngineChoice) -> Universe {
    let mut universe = Universe::new(pattern, rule.parse::<Rule>().unwrap(), BigUint::ZERO);
    universe.set_engine(engine);
    universe
}

/// Does `work` on a budget that runs out after `looks` looks at the clock.
pub fn briefly<T>(looks: u32, work: impl FnOnce(&Budget) -> T) -> T {
    thread_local!(static TICKS: Cell<u32> = const { Cell::new(0) });
    const TICK: f64 = 1e-4;
    let clock = || f64::from(TICKS.replace(TICKS.get() + 1)) * TICK;
    work(&Budget::new(&clock, f64::from(looks) * TICK))
}

pub fn advance_briefly(universe: &mut Universe, target: &BigUint, looks: u32) -> Progress {
    briefly(looks, |budget| universe.advance(target, budget).unwrap())
}

pub fn export_briefly(universe: &mut Universe, looks: u32) -> Progress {
    briefly(looks, |budget| universe.export(budget).unwrap())
}
