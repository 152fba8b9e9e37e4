//! An engine with a stopwatch.

use num_bigint::BigUint;

use super::pace::Pace;
use crate::engine::{Engine, EngineKind, Halt, Resources};

pub struct Timed {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    /// Leaves out the time that loading takes, which says nothing of the time to come.
    pub pace: Pace,
}

impl Timed {
    /// [`Engine::advance`], timed from `now`, which is brought up to date. Also gives the number of
    /// generations done, rounded.
    pub fn advance(
        &mut self,
        remaining: &mut BigUint,
        given: &Resources,
        now: &mut f64,
    ) -> (f64, Result<(), Halt>) {
        if !self.engine.is_loaded() {
            let outcome = self.engine.advance(&mut BigUint::default(), given);
            *now = given.budget.now();
            if outcome.is_err() {
                return (0.0, outcome);
            }
        }
        let before = remaining.clone();
        let outcome = self.engine.advance(remaining, given);
        let generations = super::rounded(&(before - &*remaining));
        let start = std::mem::replace(now, given.budget.now());
        self.pace.record(*now - start, generations);
        (generations, outcome)
    }
}
