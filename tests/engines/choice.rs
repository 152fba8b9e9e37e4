//! The automatic choice on real engines, with a clock that ticks when it is read.

use std::cell::Cell;

use boundless_life::{BigUint, Budget, EngineChoice, EngineKind, Pattern, Progress};

use crate::support::universe;

#[test]
fn hashlife_takes_over_a_jump_with_no_short_step_left() {
    let r_pentomino = Pattern::from_iter([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
    for target in [1_000_000_003u32, 1_000_000_010].map(BigUint::from) {
        let mut life = universe(r_pentomino.clone(), "B3/S23", EngineChoice::Auto);
        let time = Cell::new(0.0);
        let clock = || time.replace(time.get() + 1e-4);
        while life.engine() != EngineKind::HashLife {
            assert_eq!(life.advance(&target, &Budget::new(&clock, 0.0)), Ok(Progress::Yielded));
        }
        let left = &target - life.generation();
        assert!(left < target && left.trailing_zeros() >= Some(4), "{left} to go");
        life.step(left).unwrap();
        assert_eq!(life.population(), 116u32.into());
    }
}
