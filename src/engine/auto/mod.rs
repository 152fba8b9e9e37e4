//! Running the better engine, as found by measuring both.
//!
//! One engine is in charge, and only it moves the universe. Now and then the other runs a trial on
//! a copy of the cells, so a lost trial costs its own time and disturbs nothing.

mod pace;
mod referee;
mod runner;

use std::cell::OnceCell;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use self::referee::{Referee, Trial, Verdict};
use self::runner::Runner;
use super::hashlife::HashLife;
use super::kernel::{Cpu, Kernels};
use super::tile::{TILE_BYTES, Tiles, tiles_for};
use super::{Cells, EngineChoice, EngineKind, Halt, Resources};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Roughly the seconds, for each tile of the pattern, that the shortest useful trial takes.
const TRIAL_SECONDS_A_TILE: f64 = 2e-6;
/// HashLife goes first if laying the pattern out in tiles would take this many for each node.
const TILES_A_NODE: f64 = 2.0;

/// The cells of a universe, and the engines that advance them.
pub struct Driver {
    rule: Rule,
    cpu: Cpu,
    kernels: OnceCell<Arc<Kernels>>,
    choice: EngineChoice,
    /// The cells as a pattern. Empty only while the engine in charge is further on.
    pattern: OnceCell<Pattern>,
    odd: bool,
    /// The engine in charge, which has been given the present cells.
    incumbent: Option<Runner>,
    /// The other engine, kept for what it has learnt.
    idle: Option<Runner>,
    /// The idle engine's trial, with the generations left of the request that it is imitating.
    trial: Option<(Trial, BigUint)>,
    referee: Referee,
    /// The engine that was last in charge, and the weight of the pattern that it had then.
    last: Option<(EngineKind, f64)>,
}

impl Driver {
    pub fn new(rule: Rule, cpu: Cpu, choice: EngineChoice, pattern: Pattern, odd: bool) -> Self {
        Self {
            rule,
            cpu,
            kernels: OnceCell::new(),
            choice,
            pattern: pattern.into(),
            odd,
            incumbent: None,
            idle: None,
            trial: None,
            referee: Referee::default(),
            last: None,
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn load(&mut self, pattern: Pattern, odd: bool) {
        if let Some(runner) = self.incumbent.take() {
            self.last = self.pattern.get().map(|old| (runner.kind, old.root().weight()));
            self.retire(runner);
        }
        (self.pattern, self.odd) = (pattern.into(), odd);
        self.end_trial();
        self.referee = Referee::default();
    }

    pub fn pattern(&self) -> &Pattern {
        let from_engine = || self.incumbent.as_ref().map(|runner| runner.engine.pattern());
        self.pattern.get_or_init(|| from_engine().unwrap_or_default())
    }

    /// The cells, wherever they are cheapest to read.
    pub fn cells(&self) -> &dyn Cells {
        let in_engine = self.incumbent.as_ref().and_then(|runner| runner.engine.cells());
        in_engine.filter(|_| self.pattern.get().is_none()).unwrap_or_else(|| self.pattern())
    }

    /// The engine in charge, or the one that would start within `memory` bytes.
    pub fn kind(&self, memory: usize) -> EngineKind {
        self.incumbent.as_ref().map_or_else(|| self.first_choice(memory), |runner| runner.kind)
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.incumbent) + bytes(&self.idle)
    }

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    pub fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        let (request, mut now) = (remaining.clone(), given.budget.now());
        // A trial leaves half of the budget to the engine in charge, so the picture keeps moving.
        let trials_end = now + (given.budget.deadline() - now) / 2.0;
        let mut has_swapped = false;
        loop {
            if self.is_contest() && (now < trials_end || self.trial.is_none()) {
                self.start_trial(remaining, given, &mut now);
                self.run_trial(
                    &request,
                    &Resources { budget: given.budget.until(trials_end), ..*given },
                    &mut now,
                );
            }
            match self.run_incumbent(remaining, given, &mut now) {
                Err(Halt::Yielded) if now < given.budget.deadline() => {}
                Err(Halt::OutOfMemory) if self.idle.is_some() => {
                    (self.idle, self.trial) = (None, None)
                }
                Err(Halt::OutOfMemory) if self.is_contest() && !has_swapped => {
                    has_swapped = true;
                    self.put_in_charge(self.kind(given.memory).other());
                    self.idle = None;
                }
                outcome => return outcome,
            }
        }
    }

    /// Whether both engines may run, and one has begun.
    fn is_contest(&self) -> bool {
        self.choice == EngineChoice::Auto && self.rule.grid().is_none() && self.incumbent.is_some()
    }

    fn first_choice(&self, memory: usize) -> EngineKind {
        if self.rule.grid().is_some() {
            return EngineKind::Tile;
        }
        let pattern = self.pattern();
        let tiles = match self.choice {
            EngineChoice::HashLife => None,
            _ => tiles_that_fit(pattern, memory),
        };
        let Some(tiles) = tiles else { return EngineKind::HashLife };
        // After an edit, what was measured before is likely to hold.
        let is_alike = |old: f64| (old / 2.0..old * 2.0).contains(&pattern.root().weight());
        let few = (tiles / TILES_A_NODE) as usize;
        match (self.choice, self.last) {
            (EngineChoice::Tile, _) => EngineKind::Tile,
            (_, Some((kind, weight))) if is_alike(weight) => kind,
            _ if pattern.distinct_nodes(few) < few => EngineKind::HashLife,
            _ => EngineKind::Tile,
        }
    }

    /// An engine of this kind, given the present cells.
    fn loaded(&mut self, kind: EngineKind) -> Runner {
        let mut runner = self.idle.take_if(|runner| runner.kind == kind).unwrap_or_else(|| {
            let kernels = self.kernels.get_or_init(|| Arc::new(Kernels::new(&self.rule))).clone();
            let (rule, cpu) = (&self.rule, self.cpu);
            Runner::new(
                kind,
                match kind {
                    EngineKind::Tile => Box::new(Tiles::new(kernels, rule.grid(), cpu)),
                    EngineKind::HashLife => {
                        Box::new(HashLife::new(kernels, rule.alternates(), cpu))
                    }
                },
            )
        });
        runner.load(self.pattern(), self.odd);
        runner
    }

    fn put_in_charge(&mut self, kind: EngineKind) {
        let runner = self.loaded(kind);
        self.trial = None;
        if let Some(old) = self.incumbent.replace(runner) {
            self.retire(old);
        }
    }

    /// Keeps HashLife for its results. Tiles remember nothing that another load could use.
    fn retire(&mut self, runner: Runner) {
        if runner.kind == EngineKind::HashLife {
            self.idle = Some(runner);
        }
    }

    fn end_trial(&mut self) {
        self.trial = None;
        if let Some(runner) = self.idle.take() {
            self.retire(runner);
        }
    }

    fn run_incumbent(
        &mut self,
        remaining: &mut BigUint,
        given: &Resources,
        now: &mut f64,
    ) -> Result<(), Halt> {
        let budget = given.budget.until(*now + self.referee.slice());
        if self.incumbent.is_none() {
            self.put_in_charge(self.first_choice(given.memory));
        }
        let memory = given.memory.saturating_sub(bytes(&self.idle));
        let Some(runner) = &mut self.incumbent else { return Ok(()) };
        let (start, was_odd) = (*now, remaining.bit(0));
        let (generations, outcome) =
            runner.advance(remaining, &Resources { budget, memory, ..*given }, now);
        self.referee.count_useful(*now - start);
        if generations > 0.0 {
            self.odd ^= was_odd != remaining.bit(0);
            self.pattern.take();
        }
        outcome
    }

    fn start_trial(&mut self, remaining: &BigUint, given: &Resources, now: &mut f64) {
        let Some(incumbent) = self.incumbent.as_ref().filter(|_| self.trial.is_none()) else {
            return;
        };
        if incumbent.pace.seconds() < referee::SHORTEST {
            return;
        }
        let (kind, taken) = (incumbent.kind, incumbent.engine.memory_bytes());
        let seconds_left = remaining.to_f64().unwrap_or(f64::MAX) / incumbent.pace.rate();
        let mut referee = std::mem::take(&mut self.referee);
        let trial = referee.start(seconds_left, || {
            let tiles = match kind {
                EngineKind::Tile => Some((taken / TILE_BYTES) as f64),
                EngineKind::HashLife => {
                    tiles_that_fit(self.pattern(), given.memory.saturating_sub(taken))
                }
            };
            tiles.map_or(f64::INFINITY, |tiles| tiles * TRIAL_SECONDS_A_TILE)
        });
        self.referee = referee;
        if let Some(trial) = trial {
            self.idle = Some(self.loaded(kind.other()));
            self.trial = Some((trial, remaining.clone()));
            let start = std::mem::replace(now, given.budget.now());
            self.referee.count_trial(*now - start);
        }
    }

    /// Runs the trial, if there is one, until it is decided or the budget is spent.
    fn run_trial(&mut self, request: &BigUint, given: &Resources, now: &mut f64) {
        let (Some((trial, left)), Some(challenger), Some(incumbent)) =
            (&mut self.trial, &mut self.idle, &self.incumbent)
        else {
            return;
        };
        let memory = given.memory.saturating_sub(incumbent.engine.memory_bytes());
        let verdict = loop {
            if left.is_zero() {
                left.clone_from(request);
            }
            let slice = (challenger.pace.seconds() / 4.0).max(referee::SHORTEST);
            let start = *now;
            let (_, outcome) = challenger.advance(
                left,
                &Resources { budget: given.budget.until(start + slice), memory, ..*given },
                now,
            );
            // A coarse clock must not make a trial free, or it would never end.
            self.referee.count_trial((*now - start).max(1e-6));
            match self.referee.judge(trial, &challenger.pace, incumbent.pace.rate()) {
                _ if outcome == Err(Halt::OutOfMemory) => break Verdict::Lost,
                Verdict::Undecided if *now < given.budget.deadline() => {}
                verdict => break verdict,
            }
        };
        match verdict {
            Verdict::Undecided => {}
            Verdict::Lost => self.end_trial(),
            Verdict::Won => {
                let kind = challenger.kind;
                self.put_in_charge(kind);
            }
        }
    }
}

fn bytes(runner: &Option<Runner>) -> usize {
    runner.as_ref().map_or(0, |runner| runner.engine.memory_bytes())
}

/// About how many tiles `pattern` takes, if they fit in `memory` bytes.
fn tiles_that_fit(pattern: &Pattern, memory: usize) -> Option<f64> {
    tiles_for(pattern).filter(|tiles| tiles * (TILE_BYTES as f64) < memory as f64)
}
