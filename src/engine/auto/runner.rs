//! An engine with a stopwatch.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::pace::Pace;
use crate::engine::{Engine, EngineKind, Halt, Resources};
use crate::pattern::Pattern;

pub struct Runner {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    pub pace: Pace,
    /// The time that the last load has taken.
    pub load_seconds: f64,
}

impl Runner {
    pub fn new(kind: EngineKind, engine: Box<dyn Engine>) -> Self {
        Self { kind, engine, pace: Pace::default(), load_seconds: 0.0 }
    }

    pub fn load(&mut self, pattern: &Pattern, odd_generation: bool) {
        self.engine.load(pattern, odd_generation);
        (self.pace, self.load_seconds) = (Pace::default(), 0.0);
    }

    /// [`Engine::advance`], timed from `now`, which is brought up to date.
    pub fn advance(
        &mut self,
        remaining: &mut BigUint,
        given: &Resources,
        now: &mut f64,
    ) -> Result<(), Halt> {
        let mut lap = || {
            let start = std::mem::replace(now, given.budget.now());
            *now - start
        };
        if !self.engine.is_loaded() {
            let outcome = self.engine.advance(&mut BigUint::ZERO.clone(), given);
            self.load_seconds += lap();
            outcome?;
        }
        let before = remaining.clone();
        let outcome = self.engine.advance(remaining, given);
        self.pace.record(lap(), (before - &*remaining).to_f64().unwrap_or(f64::MAX));
        outcome
    }
}
