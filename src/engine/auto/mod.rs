//! Running the better engine, and moving the cells from one to the other.

mod pace;
mod referee;
mod runner;

use std::cell::OnceCell;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::referee::{Referee, Size, Standing};
use self::runner::Runner;
use super::hashlife::HashLife;
use super::kernel::{Cpu, Kernels};
use super::tile::{TILE_BYTES, Tiles, tiles_for};
use super::{Cells, EngineChoice, EngineKind, Halt, Resources};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// HashLife goes first if laying the pattern out in tiles would take this many for each node.
const TILES_A_NODE: f64 = 2.0;

/// The cells of a universe, and the engines that advance them.
pub struct Driver {
    rule: Rule,
    cpu: Cpu,
    kernels: Arc<Kernels>,
    choice: EngineChoice,
    /// The cells as a pattern. Empty only while the engine in charge is further on.
    pattern: OnceCell<Pattern>,
    odd: bool,
    /// The engine in charge, which has been given the present cells.
    incumbent: Option<Runner>,
    /// HashLife, while it is not in charge, kept for what it has learnt.
    idle: Option<Runner>,
    referee: Referee,
    /// The engine that was last in charge, and the weight of the pattern that it had then.
    last: Option<(EngineKind, f64)>,
}

impl Driver {
    pub fn new(rule: Rule, cpu: Cpu, choice: EngineChoice, pattern: Pattern, odd: bool) -> Self {
        Self {
            kernels: Arc::new(Kernels::new(&rule, &cpu)),
            rule,
            cpu,
            choice,
            pattern: pattern.into(),
            odd,
            incumbent: None,
            idle: None,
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
    }

    pub fn pattern(&self) -> &Pattern {
        let from_engine = || self.incumbent.as_ref().map(|runner| runner.engine.pattern());
        self.pattern.get_or_init(|| from_engine().unwrap_or_default())
    }

    pub fn exported(&self) -> Option<&Pattern> {
        self.pattern.get()
    }

    /// The cells, wherever they are cheapest to read.
    pub fn cells(&self) -> &dyn Cells {
        let in_engine = self.incumbent.as_ref().and_then(|runner| runner.engine.cells());
        in_engine.filter(|_| self.pattern.get().is_none()).unwrap_or_else(|| self.pattern())
    }

    /// The engine in charge. Before the first step, the one that is likely to be.
    pub fn kind(&self) -> EngineKind {
        match (&self.incumbent, self.choice, self.last) {
            (Some(runner), _, _) => runner.kind,
            _ if self.rule.grid().is_some() => EngineKind::Tile,
            (_, EngineChoice::HashLife, _) => EngineKind::HashLife,
            (_, EngineChoice::Auto, Some((kind, _))) => kind,
            _ => EngineKind::Tile,
        }
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.incumbent) + bytes(&self.idle)
    }

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    pub fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        if self.incumbent.is_none() {
            let kind = self.first_choice(rounded(remaining), given.memory);
            self.put_in_charge(kind);
        }
        let is_free = self.choice == EngineChoice::Auto && self.rule.grid().is_none();
        let (mut now, mut has_swapped) = (given.budget.now(), false);
        loop {
            if is_free && !has_swapped && self.wants_change(rounded(remaining), given.memory) {
                self.put_in_charge(self.kind().other());
            }
            match self.run(remaining, given, &mut now) {
                Ok(()) => break,
                Err(Halt::Yielded) if now < given.budget.deadline() => {}
                Err(Halt::OutOfMemory) if self.idle.is_some() => self.idle = None,
                Err(Halt::OutOfMemory) if is_free && !has_swapped => {
                    has_swapped = true;
                    self.put_in_charge(self.kind().other());
                    self.idle = None;
                }
                Err(halt) => return Err(halt),
            }
        }
        self.referee.count_request();
        Ok(())
    }

    /// Starts the referee afresh, and picks the engine for a request of this many generations.
    fn first_choice(&mut self, generations: f64, memory: usize) -> EngineKind {
        if self.rule.grid().is_some() || self.choice == EngineChoice::HashLife {
            return self.kind();
        }
        let size = self.size(memory);
        self.referee = Referee::new(size);
        // After an edit, what was measured before is likely to hold.
        let is_alike = |old: f64| (old / 2.0..old * 2.0).contains(&size.cells);
        let few = (size.tiles / TILES_A_NODE) as usize;
        match (self.choice, self.last) {
            _ if size.tiles.is_infinite() => EngineKind::HashLife,
            (EngineChoice::Tile, _) => EngineKind::Tile,
            _ if self.referee.favours_hashlife(generations) => EngineKind::HashLife,
            (_, Some((kind, weight))) if is_alike(weight) => kind,
            _ if self.pattern().distinct_nodes(few) < few => EngineKind::HashLife,
            _ => EngineKind::Tile,
        }
    }

    /// The pattern's size, with infinitely many tiles if they would not fit in `memory` bytes.
    fn size(&self, memory: usize) -> Size {
        let fits = |tiles: &f64| tiles * (TILE_BYTES as f64) < memory as f64;
        let tiles = tiles_for(self.pattern()).filter(fits).unwrap_or(f64::INFINITY);
        Size { tiles, cells: self.pattern().root().weight() }
    }

    fn wants_change(&mut self, remaining: f64, memory: usize) -> bool {
        let Some(Runner { kind, engine, pace }) = &self.incumbent else { return false };
        let standing =
            Standing { kind: *kind, tenure: pace.seconds(), cost: pace.cost(), remaining };
        let mut referee = std::mem::take(&mut self.referee);
        let verdict = referee.wants_change(&standing, || match kind {
            EngineKind::Tile => (engine.memory_bytes() / TILE_BYTES) as f64,
            EngineKind::HashLife => self.size(memory).tiles,
        });
        self.referee = referee;
        verdict
    }

    fn put_in_charge(&mut self, kind: EngineKind) {
        let mut runner = self.idle.take_if(|runner| runner.kind == kind).unwrap_or_else(|| {
            let (kernels, rule, cpu) = (self.kernels.clone(), &self.rule, self.cpu);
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

    /// Runs the engine in charge for one slice of time, from `now`, which is brought up to date.
    fn run(
        &mut self,
        remaining: &mut BigUint,
        given: &Resources,
        now: &mut f64,
    ) -> Result<(), Halt> {
        let Some(runner) = &mut self.incumbent else { return Ok(()) };
        let (start, was_odd) = (*now, remaining.bit(0));
        let budget = given.budget.until(start + self.referee.slice());
        let memory = given.memory.saturating_sub(bytes(&self.idle));
        let (generations, outcome) =
            runner.advance(remaining, &Resources { budget, memory, ..*given }, now);
        self.referee.count(runner.kind, *now - start, generations);
        if generations > 0.0 {
            self.odd ^= was_odd != remaining.bit(0);
            self.pattern.take();
        }
        outcome
    }
}

fn bytes(runner: &Option<Runner>) -> usize {
    runner.as_ref().map_or(0, |runner| runner.engine.memory_bytes())
}

fn rounded(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX)
}
