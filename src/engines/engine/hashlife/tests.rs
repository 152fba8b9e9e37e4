//! How HashLife cuts a jump into steps, and what it tells of them.

use std::cell::Cell;

use super::*;
use crate::engine::size::Survey;
use crate::engine::{Budget, Cpu};
use crate::rule::Rule;

/// The headway after each short slice of a jump, with the generations done by then.
fn watch(pattern: &Pattern, generations: u64) -> Vec<(Headway, u64)> {
    let ticks = Cell::new(0.0);
    let (clock, litter) = (|| ticks.replace(ticks.get() + 1.0), Litter::default());
    let given = |budget| Resources { budget, memory: 1 << 30, threads: 1, litter: &litter };
    let size = Survey::default().run(pattern, &given(Budget::ENDLESS)).unwrap();
    let mut engine = HashLife::new(&Setup::new(Rule::default(), Cpu::best()));
    engine.load(pattern, &size, false);
    let (mut remaining, mut readings) = (BigUint::from(generations), Vec::new());
    while engine.advance(&mut remaining, &given(Budget::new(&clock, 0.0))).is_err() {
        readings.push((engine.headway(), generations - u64::try_from(&remaining).unwrap()));
    }
    readings
}

/// A square of random cells, with each `spacing` from the next.
fn scattered(side: i64, spacing: i64) -> impl Iterator<Item = (i64, i64)> {
    let mut seed = 1u64;
    let mut coin = move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        seed >> 63 == 1
    };
    (0..side * side).filter(move |_| coin()).map(move |i| (i % side * spacing, i / side * spacing))
}

#[test]
fn a_large_orderly_pattern_starts_with_a_long_step() {
    let block = |(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let blocks = scattered(100, 37).flat_map(block).collect();
    let mut steps = watch(&blocks, 4096).into_iter().map(|(headway, _)| headway.step);
    assert_eq!(steps.find(|&step| step > 0.0), Some(512.0));
}

#[test]
fn a_long_step_on_chaos_is_given_up_for_short_ones() {
    let readings = watch(&scattered(400, 1).collect(), 4096);
    assert!(readings.iter().any(|(headway, done)| headway.step == 512.0 && *done == 0));
    let first_gain = readings.iter().map(|(_, done)| *done).find(|&done| done > 0);
    assert!(first_gain.is_some_and(|done| done <= 16), "{first_gain:?}");
}

#[test]
fn the_generations_covered_rise_through_a_step() {
    let readings = watch(&scattered(256, 1).collect(), 1024);
    let in_last_step = readings.iter().filter(|(_, done)| *done == 512);
    let covered: Vec<_> = in_last_step.map(|(headway, _)| headway.covered).collect();
    assert!(covered.is_sorted(), "{covered:?}");
    let (middle, last) = (covered[covered.len() / 2], covered[covered.len() - 1]);
    assert!((128.0..384.0).contains(&middle) && (460.0..=512.0).contains(&last), "{covered:?}");
}
