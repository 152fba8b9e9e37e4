//! Long jumps on bounded grids, which end only because whole periods are skipped.

use std::collections::BTreeMap;

use boundless_life::{BigUint, EngineChoice, Pattern, Progress, Universe};

use crate::reference::{Cell, Reference};
use crate::support::{advance_briefly, soup, universe};

const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Takes both on by 10^30 + 7 generations. The reference finds its period by keeping every state.
fn jump(universe: &mut Universe, reference: &mut Reference) {
    let generations = BigUint::from(10u8).pow(30) + 7u8;
    let (start, mut seen) = (reference.generation, BTreeMap::new());
    let period = loop {
        assert!(seen.len() < 20_000, "{}", reference.rule);
        let state = (reference.cells.clone(), reference.generation % 2);
        match seen.insert(state, reference.generation) {
            Some(then) => break reference.generation - then,
            None => reference.step(1),
        }
    };
    let left = (&generations - (reference.generation - start)) % period;
    reference.step(left.try_into().unwrap());
    let target = universe.generation() + generations;
    assert!((0..5000).any(|_| advance_briefly(universe, &target, 1) == Progress::Done));
    assert_eq!(universe.pattern(), reference.pattern(), "{}", reference.rule);
}

#[test]
fn a_grid_that_has_become_periodic_skips_ahead_and_does_so_again_after_an_edit() {
    let pentadecathlon: Vec<Cell> = (-5..5).map(|x| (x, 0)).collect();
    for (cells, rule) in [
        (GLIDER.to_vec(), "B3/S23:T70,100"),
        (GLIDER.to_vec(), "B3/S23:K60*,45"),
        (pentadecathlon.clone(), "B3/S23:P40,40"),
        (pentadecathlon, "B3/S23:T0,40"),
        (soup(3, 30, (-15, -15)), "B3/S23:T31,33"),
        (soup(4, 4, (-2, -2)), "B013/S2:T5,4"),
        (soup(5, 9, (-4, -4)), "B1357/S1357:T6,7"),
    ] {
        let mut reference = Reference::new(cells, rule.parse().unwrap(), 0);
        let mut universe = universe(reference.pattern(), rule, EngineChoice::Auto);
        jump(&mut universe, &mut reference);
        let edit = [(-1, 12), (0, 12), (1, 12)];
        universe.flip(&Pattern::from_iter(edit));
        edit.into_iter().for_each(|cell| reference.set(cell, !reference.cells.contains(&cell)));
        jump(&mut universe, &mut reference);
    }
}

#[test]
fn a_ship_that_leaves_a_periodic_part_behind_is_not_taken_for_a_cycle() {
    let cells = GLIDER.into_iter().chain((-45..-35).map(|x| (x, 0)));
    let mut reference = Reference::new(cells, "B3/S23:T0,40".parse().unwrap(), 0);
    let mut universe = universe(reference.pattern(), "B3/S23:T0,40", EngineChoice::Auto);
    universe.step(20_000u32).unwrap();
    reference.step(20_000);
    assert_eq!(universe.pattern(), reference.pattern());
}
