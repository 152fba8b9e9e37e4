//! An engine with a stopwatch.

use num_bigint::BigUint;

use super::pace::Pace;
use super::referee::{Referee, Standing};
use crate::engine::{Engine, EngineKind, Halt, Resources};

pub struct Timed {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    /// Leaves out the time that loading takes, which says nothing of the time to come.
    pub pace: Pace,
}

impl Timed {
    pub fn standing(&self) -> Standing {
        let (tenure, cost, nodes) = (self.pace.seconds(), self.pace.cost(), self.engine.nodes());
        Standing {
            kind: self.kind,
            tenure,
            cost,
            has_just_gained: self.pace.has_just_gained(),
            nodes: nodes as f64,
        }
    }

    /// [`Engine::advance`], timed from `now`, which is brought up to date. Tells `referee` how the
    /// time went.
    pub fn advance(
        &mut self,
        remaining: &mut BigUint,
        given: &Resources,
        now: &mut f64,
        referee: &mut Referee,
    ) -> Result<(), Halt> {
        let mut lap = || {
            let start = std::mem::replace(now, given.budget.now());
            *now - start
        };
        if !self.engine.is_loaded() {
            let outcome = self.engine.advance(&mut BigUint::default(), given);
            referee.count_change(lap());
            outcome?;
        }
        let before = remaining.clone();
        let outcome = self.engine.advance(remaining, given);
        let (seconds, generations) = (lap(), super::rounded(&(before - &*remaining)));
        self.pace.record(seconds, generations);
        referee.count(self.kind, seconds, generations);
        outcome
    }
}
