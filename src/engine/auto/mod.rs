//! Running the better engine.

mod pace;
mod runner;

use std::cell::OnceCell;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::runner::Runner;
use super::hashlife::HashLife;
use super::kernel::{Cpu, Kernels};
use super::tile::{TILE_BYTES, Tiles, tiles_for};
use super::{Cells, EngineChoice, EngineKind, Halt, Resources};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The cells of a universe, and the engines that advance them.
pub struct Driver {
    rule: Rule,
    cpu: Cpu,
    kernels: OnceCell<Arc<Kernels>>,
    choice: EngineChoice,
    /// The cells as a pattern. Empty only while the engine in charge is further on.
    pattern: OnceCell<Pattern>,
    odd: bool,
    incumbent: Option<Runner>,
    /// Whether the engine in charge has been given the present cells.
    is_current: bool,
    wasted: f64,
    elapsed: f64,
    next_trial: f64,
}

impl Driver {
    pub fn new(rule: Rule, cpu: Cpu, choice: EngineChoice, pattern: Pattern, odd: bool) -> Self {
        let (kernels, pattern) = (OnceCell::new(), pattern.into());
        Self {
            rule,
            cpu,
            kernels,
            choice,
            pattern,
            odd,
            incumbent: None,
            is_current: false,
            wasted: 0.0,
            elapsed: 0.0,
            next_trial: 0.002,
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn load(&mut self, pattern: Pattern, odd: bool) {
        (self.pattern, self.odd, self.is_current) = (pattern.into(), odd, false);
    }

    pub fn pattern(&self) -> &Pattern {
        self.pattern
            .get_or_init(|| self.incumbent.as_ref().map(|r| r.engine.pattern()).unwrap_or_default())
    }

    pub fn cells(&self) -> &dyn Cells {
        let in_engine = self.incumbent.as_ref().and_then(|runner| runner.engine.cells());
        in_engine.filter(|_| self.pattern.get().is_none()).unwrap_or_else(|| self.pattern())
    }

    pub fn kind(&self, memory: usize) -> EngineKind {
        match &self.incumbent {
            Some(runner) if self.is_current => runner.kind,
            _ => self.first_choice(memory),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.incumbent.iter().map(|runner| runner.engine.memory_bytes()).sum()
    }

    fn first_choice(&self, memory: usize) -> EngineKind {
        let fits =
            || tiles_for(self.pattern()).is_some_and(|n| n * (TILE_BYTES as f64) < memory as f64);
        match self.choice {
            _ if self.rule.grid().is_some() => EngineKind::Tile,
            EngineChoice::Auto | EngineChoice::Tile if fits() => EngineKind::Tile,
            _ => EngineKind::HashLife,
        }
    }

    fn runner(&self, kind: EngineKind) -> Runner {
        let kernels = self.kernels.get_or_init(|| Arc::new(Kernels::new(&self.rule))).clone();
        Runner::new(
            kind,
            match kind {
                EngineKind::Tile => Box::new(Tiles::new(kernels, self.rule.grid(), self.cpu)),
                EngineKind::HashLife => {
                    Box::new(HashLife::new(kernels, self.rule.alternates(), self.cpu))
                }
            },
        )
    }

    pub fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        let mut now = given.budget.now();
        loop {
            let kind = self.kind(given.memory);
            let mut runner = self
                .incumbent
                .take()
                .filter(|r| r.kind == kind)
                .unwrap_or_else(|| self.runner(kind));
            if !std::mem::replace(&mut self.is_current, true) {
                runner.load(self.pattern(), self.odd);
            }
            let (before, start) = (remaining.clone(), now);
            let slice = Resources { budget: given.budget.until(now + 0.002), ..*given };
            let outcome = runner.advance(remaining, &slice, &mut now);
            let rate = runner.pace.rate();
            let seconds = runner.pace.seconds();
            self.incumbent = Some(runner);
            self.elapsed = seconds.max(self.elapsed + now - start);
            if *remaining != before {
                self.odd ^= before.bit(0) != remaining.bit(0);
                self.pattern.take();
            }
            if outcome != Err(Halt::Yielded) || now >= given.budget.deadline() {
                return outcome;
            }
            let is_long = remaining.to_f64().unwrap_or(f64::MAX) > rate * 1.0;
            if self.choice == EngineChoice::Auto
                && is_long
                && self.rule.grid().is_none()
                && kind == EngineKind::Tile
                && self.elapsed > self.next_trial + self.wasted
            {
                let mut runner = self.runner(EngineKind::HashLife);
                runner.load(self.pattern(), self.odd);
                self.incumbent = Some(runner);
            }
        }
    }
}
