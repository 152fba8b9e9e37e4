//! Running the best engine, and moving the cells from one to another.
//!
//! A change of engine is an export, a survey and a load. Each can stop, and keeps its place.

mod pace;
mod referee;
mod timed;

use std::cell::OnceCell;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::pace::Pace;
use self::referee::{Area, Referee, Standing};
use self::timed::Timed;
use super::kernel::{Cpu, Kernels};
use super::size::Survey;
use super::tile::tiles_for;
use super::{
    Budget, Cells, DESIGNS, Design, Engine, EngineChoice, EngineKind, Halt, Litter, Resources, Size,
};
use crate::pattern::{Node, Op, Pattern};
use crate::rule::Rule;

const DEFAULT_MEMORY_LIMIT: usize = if usize::BITS > 32 { 2 << 30 } else { 1 << 30 };
/// An export of fewer nodes than this takes no more than a few milliseconds.
const QUICK_NODES: usize = 1 << 14;
/// HashLife goes first if laying the pattern out in tiles would take this many for each node.
const TILES_A_NODE: f64 = 2.0;

/// Something for each of the [`DESIGNS`].
type Each<T> = [T; DESIGNS.len()];

/// The cells of a universe, and the engines that advance them.
pub struct Driver {
    pub threads: usize,
    memory: usize,
    rule: Rule,
    cpu: Cpu,
    kernels: Arc<Kernels>,
    choice: EngineChoice,
    /// The cells as a pattern. Empty only while the engine in charge is further on.
    pattern: OnceCell<Pattern>,
    /// The memory of a pattern that one engine made, until the next has moved on from it.
    carried: usize,
    odd: bool,
    /// The engine in charge, which has been given the present cells.
    incumbent: Option<Timed>,
    /// Engines that are not in charge, kept for what they have learnt.
    idle: Each<Option<Box<dyn Engine>>>,
    change: Option<Change>,
    survey: Survey,
    /// The engines that have run out of memory since the cells last moved on.
    exhausted: Each<bool>,
    /// Whether the cells have moved on since the engine in charge took them.
    has_advanced: bool,
    referee: Referee,
    /// The engine that was last in charge, and the weight of the pattern that it had then.
    last: Option<(EngineKind, f64)>,
    litter: Litter,
}

/// A change of engine that is under way.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// This engine takes over, if it can.
    To(EngineKind),
    /// Every engine gives back its memory, and the choice is made afresh.
    Restart,
}

impl Driver {
    pub fn new(rule: Rule, pattern: Pattern, odd: bool) -> Self {
        let cpu = Cpu::best();
        Self {
            threads: 1,
            memory: DEFAULT_MEMORY_LIMIT,
            kernels: Arc::new(Kernels::new(&rule, &cpu)),
            rule,
            cpu,
            choice: EngineChoice::Auto,
            pattern: pattern.into(),
            carried: 0,
            odd,
            incumbent: None,
            idle: Each::default(),
            change: None,
            survey: Survey::default(),
            exhausted: Each::default(),
            has_advanced: false,
            referee: Referee::default(),
            last: None,
            litter: Litter::default(),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule. The cells are lost, and a [load](Self::load) must follow.
    pub fn set_rule(&mut self, rule: Rule) {
        self.retire();
        self.kernels = Arc::new(Kernels::new(&rule, &self.cpu));
        (self.rule, self.idle, self.last) = (rule, Each::default(), None);
    }

    pub fn set_cpu(&mut self, cpu: Cpu) {
        let (pattern, odd) = (self.pattern().clone(), self.odd);
        self.cpu = cpu;
        self.set_rule(self.rule.clone());
        self.load(pattern, odd);
    }

    pub fn set_choice(&mut self, choice: EngineChoice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.restart();
        }
    }

    pub fn memory_limit(&self) -> usize {
        self.memory
    }

    pub fn set_memory_limit(&mut self, bytes: usize) {
        let is_lower = std::mem::replace(&mut self.memory, bytes) > bytes;
        if is_lower && self.memory_bytes() > bytes {
            self.restart();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.engine().map_or(0, Engine::memory_bytes) + self.idle_bytes() + self.carried
    }

    /// Gives back the memory that can go without an export.
    pub fn shed(&mut self) {
        self.drop_engines();
        self.clear_litter();
        self.carried = 0;
    }

    pub fn load(&mut self, pattern: Pattern, odd: bool) {
        // Loads with no step between must not pile it up.
        self.clear_litter();
        if let Some(timed) = &self.incumbent {
            self.last = self.pattern.get().map(|old| (timed.kind, old.root().weight()));
        }
        self.retire();
        self.litter.add(self.pattern.take());
        (self.pattern, self.odd) = (pattern.into(), odd);
        (self.change, self.survey, self.exhausted, self.carried) = Default::default();
    }

    pub fn flip(&mut self, cells: &Pattern) {
        let mut incumbent = self.incumbent.take();
        let given = self.resources(&Budget::ENDLESS);
        let is_taken = incumbent.as_mut().is_some_and(|timed| timed.engine.flip(cells, &given));
        self.incumbent = incumbent;
        if !is_taken {
            self.load(self.pattern().combined(cells, Op::Xor), self.odd);
        } else if let Some(pattern) = self.pattern.get_mut() {
            *pattern = pattern.combined(cells, Op::Xor);
        }
    }

    /// Works towards having the cells as a pattern.
    pub fn export(&self, budget: &Budget) -> Result<(), Halt> {
        let given = self.resources(budget);
        self.litter.clear(&given)?;
        if let (None, Some(engine)) = (self.pattern.get(), self.engine()) {
            let pattern = engine.export(&given)?;
            self.pattern.get_or_init(|| pattern);
        }
        Ok(())
    }

    pub fn pattern(&self) -> &Pattern {
        self.pattern.get_or_init(|| {
            if self.export_nodes() > 0 {
                self.clear_litter();
            }
            let export =
                self.engine().map(|engine| engine.export(&self.resources(&Budget::ENDLESS)));
            export.and_then(Result::ok).expect("an export with no deadline does not stop")
        })
    }

    pub fn exported(&self) -> Option<&Pattern> {
        (self.export_nodes() == 0).then(|| self.pattern())
    }

    pub fn is_quick_to_export(&self) -> bool {
        self.export_nodes() < QUICK_NODES
    }

    /// The cells, wherever they are cheapest to read.
    pub fn cells(&self) -> &dyn Cells {
        let in_engine = self.engine().and_then(Engine::cells);
        in_engine.filter(|_| self.pattern.get().is_none()).unwrap_or_else(|| self.pattern())
    }

    /// The engine in charge. Before the first step, the one that is likely to be.
    pub fn kind(&self) -> EngineKind {
        match (&self.incumbent, self.choice, self.last) {
            (Some(timed), _, _) if self.change != Some(Change::Restart) => timed.kind,
            _ if self.rule.grid().is_some() => EngineKind::Tile,
            (_, EngineChoice::HashLife, _) => EngineKind::HashLife,
            (_, EngineChoice::Auto, Some((kind, _))) => kind,
            _ => EngineKind::Tile,
        }
    }

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    pub fn advance(&mut self, remaining: &mut BigUint, budget: &Budget) -> Result<(), Halt> {
        let mut now = budget.now();
        loop {
            self.review(rounded(remaining));
            if self.change.is_some() || self.incumbent.is_none() {
                self.change_engine(rounded(remaining), budget)?;
                now = budget.now();
            }
            match self.run(remaining, budget, &mut now) {
                Ok(()) => break,
                Err(Halt::Yielded) if now < budget.deadline() => {}
                Err(Halt::OutOfMemory) => self.make_room()?,
                Err(halt) => return Err(halt),
            }
        }
        self.referee.count_request();
        Ok(())
    }

    fn engine(&self) -> Option<&dyn Engine> {
        self.incumbent.as_ref().map(|timed| &*timed.engine)
    }

    fn clear_litter(&self) {
        let _ = self.litter.clear(&self.resources(&Budget::ENDLESS));
    }

    fn idle_bytes(&self) -> usize {
        self.idle.iter().flatten().map(|engine| engine.memory_bytes()).sum()
    }

    fn export_nodes(&self) -> usize {
        self.engine().filter(|_| self.pattern.get().is_none()).map_or(0, Engine::export_nodes)
    }

    /// What the engine in charge may use.
    fn resources<'a>(&'a self, budget: &Budget<'a>) -> Resources<'a> {
        let memory = self.memory.saturating_sub(self.idle_bytes());
        Resources { budget: *budget, memory, threads: self.threads, litter: &self.litter }
    }

    fn drop_engines(&mut self) {
        if self.exported().is_some() {
            self.retire();
        }
        self.idle = Each::default();
    }

    /// Starts afresh: at once if that is free, and else at the next step.
    fn restart(&mut self) {
        self.drop_engines();
        (self.change, self.last) = (Some(Change::Restart), None);
    }

    /// Whether the engine in charge could not be exported within a fifth more than the limit. Its
    /// tables never shrink, so it can come to that as the cells grow. A fresh one takes less.
    fn is_overdrawn(&self) -> bool {
        let peak = self.engine().map_or(0, Engine::peak_bytes).saturating_add(self.idle_bytes());
        self.has_advanced && peak.saturating_sub(self.memory) > self.memory / 5
    }

    /// Finds more memory for the cells, or another engine, unless all have been tried.
    fn make_room(&mut self) -> Result<(), Halt> {
        if self.idle_bytes() > 0 || self.is_overdrawn() {
            self.idle = Each::default();
            return Ok(());
        }
        let kind = self.kind();
        self.exhausted[kind as usize] = true;
        let is_free = self.choice == EngineChoice::Auto && self.rule.grid().is_none();
        if !is_free || !self.exhausted.contains(&false) {
            self.exhausted = Each::default();
            return Err(Halt::OutOfMemory);
        }
        self.change = Some(Change::To(kind.other()));
        Ok(())
    }

    /// Decides whether another engine should take over.
    fn review(&mut self, remaining: f64) {
        let is_free = self.choice == EngineChoice::Auto && self.rule.grid().is_none();
        let Some(Timed { kind, engine, pace }) = &self.incumbent else { return };
        if self.is_overdrawn() {
            return self.restart();
        } else if !is_free || self.change.is_some() || self.exhausted.contains(&true) {
            return;
        }
        let standing =
            Standing { kind: *kind, tenure: pace.seconds(), cost: pace.cost(), remaining };
        let mut referee = std::mem::take(&mut self.referee);
        let known = referee.tiles;
        let verdict = referee.wants_change(&standing, || match kind {
            EngineKind::Tile => (engine.memory_bytes() / super::tile::TILE_BYTES) as f64,
            EngineKind::HashLife if engine.export_nodes() == 0 => known,
            EngineKind::HashLife => {
                let size = Survey::default().run(self.pattern(), &self.resources(&Budget::ENDLESS));
                size.map_or(known, |size| self.area(&size).tiles)
            }
        });
        self.change = verdict.then_some(Change::To(kind.other()));
        self.referee = referee;
    }

    fn can_take(&self, design: &Design, size: &Size) -> bool {
        !self.exhausted[design.kind as usize]
            && (design.holds)(&self.rule, size)
            && (design.least_bytes)(size) < self.memory as f64
    }

    /// The pattern's size, with infinitely many tiles if they would not fit.
    fn area(&self, size: &Size) -> Area {
        let fits = self.can_take(&DESIGNS[0], size);
        Area { tiles: if fits { tiles_for(size) } else { f64::INFINITY }, cells: size.cells }
    }

    /// Starts the referee afresh, and picks the engine for a request of this many generations.
    fn first_choice(&mut self, size: &Size, generations: f64) -> EngineKind {
        self.referee = Referee::new(self.area(size));
        // After an edit, what was measured before is likely to hold.
        let is_alike = |old: f64| (old / 2.0..old * 2.0).contains(&size.cells);
        match (self.choice, self.last) {
            (EngineChoice::Tile, _) => EngineKind::Tile,
            (EngineChoice::HashLife, _) => EngineKind::HashLife,
            _ if self.referee.favours_hashlife(generations) => EngineKind::HashLife,
            (_, Some((kind, weight))) if is_alike(weight) => kind,
            _ if (size.nodes as f64) < tiles_for(size) / TILES_A_NODE => EngineKind::HashLife,
            _ => EngineKind::Tile,
        }
    }

    fn change_engine(&mut self, generations: f64, budget: &Budget) -> Result<(), Halt> {
        self.export(budget)?;
        if self.has_advanced {
            // The survey will tell how much.
            self.carried = Node::BYTES;
        }
        self.retire();
        self.litter.clear(&self.resources(budget))?;
        let mut survey = std::mem::take(&mut self.survey);
        let size = survey.run(self.pattern(), &self.resources(budget));
        self.survey = survey;
        let size = size?;
        if self.carried > 0 {
            self.carried = size.nodes * Node::BYTES;
        }
        let wanted = match self.change.take() {
            Some(Change::To(kind)) => kind,
            _ => self.first_choice(&size, generations),
        };
        let mut designs = std::iter::once(&DESIGNS[wanted as usize]).chain(&DESIGNS);
        let Some(design) = designs.find(|design| self.can_take(design, &size)) else {
            self.exhausted = Each::default();
            return Err(Halt::OutOfMemory);
        };
        let mut engine = self.idle[design.kind as usize]
            .take()
            .unwrap_or_else(|| (design.build)(&self.rule, self.kernels.clone(), self.cpu));
        engine.load(self.pattern(), &size, self.odd);
        self.incumbent = Some(Timed { kind: design.kind, engine, pace: Pace::default() });
        Ok(())
    }

    /// Takes the cells from the engine in charge.
    fn retire(&mut self) {
        self.has_advanced = false;
        if let Some(Timed { kind, mut engine, .. }) = self.incumbent.take() {
            let is_short = self.change == Some(Change::Restart) || self.exhausted[kind as usize];
            self.idle[kind as usize] = (engine.unload(&self.litter) && !is_short).then_some(engine);
        }
    }

    /// Runs the engine in charge for one slice of time, from `now`, which is brought up to date.
    fn run(&mut self, remaining: &mut BigUint, budget: &Budget, now: &mut f64) -> Result<(), Halt> {
        let memory = self.memory.saturating_sub(self.idle_bytes());
        let Some(timed) = &mut self.incumbent else { return Ok(()) };
        let mut given =
            Resources { budget: *budget, memory, threads: self.threads, litter: &self.litter };
        self.litter.clear(&given).inspect_err(|_| *now = budget.deadline())?;
        let (start, was_odd) = (*now, remaining.bit(0));
        given.budget = budget.until(start + self.referee.slice());
        let (generations, outcome) = timed.advance(remaining, &given, now);
        self.referee.count(timed.kind, *now - start, generations);
        if generations > 0.0 {
            self.odd ^= was_odd != remaining.bit(0);
            (self.has_advanced, self.exhausted, self.carried) = (true, Each::default(), 0);
            self.litter.add(self.pattern.take());
        }
        outcome
    }
}

fn rounded(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX)
}
