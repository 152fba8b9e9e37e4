//! An engine with a stopwatch.

use num_bigint::BigUint;

use super::pace::{Lap, Pace};
use super::referee::{Referee, Standing};
use crate::engine::{Engine, EngineKind, Halt, Resources};

pub struct Timed {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    /// Leaves out the time that loading takes, which says nothing of the time to come.
    pace: Pace,
    has_just_gained: bool,
}

impl Timed {
    pub fn new(kind: EngineKind, engine: Box<dyn Engine>) -> Self {
        Self { kind, engine, pace: Pace::default(), has_just_gained: false }
    }

    pub fn standing(&self) -> Standing {
        let headway = self.engine.headway();
        Standing {
            kind: self.kind,
            tenure: self.pace.seconds(),
            cost: self.pace.cost(),
            work: self.pace.work(),
            has_just_gained: self.has_just_gained,
            step: headway.step,
            covered: headway.covered,
            nodes: self.engine.nodes() as f64,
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
        let mut split = || {
            let start = std::mem::replace(now, given.budget.now());
            *now - start
        };
        if !self.engine.is_loaded() {
            let outcome = self.engine.advance(&mut BigUint::default(), given);
            referee.count_change(split());
            outcome?;
        }
        let (before, old) = (remaining.clone(), self.engine.headway());
        let outcome = self.engine.advance(remaining, given);
        let (generations, new) = (super::rounded(&(before - &*remaining)), self.engine.headway());
        let lap = Lap { seconds: split(), work: new.work - old.work, generations };
        referee.count(self.kind, lap);
        self.pace.record(Lap { generations: generations + new.covered - old.covered, ..lap });
        self.has_just_gained = generations > 0.0;
        outcome
    }
}
