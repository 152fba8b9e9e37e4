//! Running the best engine, and moving the cells from one to another.
//!
//! Each engine's design says which rules it runs and which patterns it holds. Where both the
//! rule's direct engine and HashLife can, the referee decides between them. Otherwise the first
//! that can takes the cells.
//!
//! A change of engine is an export, a survey and a load. Each can stop, and keeps its place.

#[cfg(feature = "states")]
mod card;
mod pace;
mod referee;
mod timed;

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use self::referee::{Bulk, Referee};
use self::timed::Timed;
use super::kernel::Cpu;
use super::size::Survey;
use super::tile::tiles_for;
use super::{
    Budget, Cells, DESIGNS, Design, Engine, EngineChoice, EngineKind, Halt, Intent, Litter,
    Resources, Setup, Size,
};
use crate::pattern::{Node, Op, Pattern};
use crate::rule::Rule;

const DEFAULT_MEMORY_LIMIT: usize = if usize::BITS > 32 { 2 << 30 } else { 1 << 30 };
/// HashLife takes over a jump at a multiple of this many generations from its end. Any shorter step
/// would have it work out all of its smallest squares, for that step alone.
const ROUND: u32 = 16;
/// An export of fewer nodes than this takes no more than a few milliseconds.
pub const QUICK_NODES: usize = 1 << 14;

/// Something for each of the [`DESIGNS`].
type Each<T> = [T; DESIGNS.len()];

/// The cells of a universe, and the engines that advance them.
pub struct Driver {
    pub threads: usize,
    pub intent: Intent,
    memory: usize,
    setup: Setup,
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
    /// The direct engine has run out of memory, so it is not chosen for what would take this much.
    too_large: f64,
    referee: Referee,
    /// The engine that was last in charge, and the weight of the pattern that it had then.
    last: Option<(EngineKind, f64)>,
    litter: Litter,
    #[cfg(feature = "states")]
    pub card: card::Wishes,
}

/// A change of engine that is under way.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// The referee looks at the pattern, and may pick another engine.
    Review,
    /// The engine in charge is out of memory, and any other takes over.
    Rescue,
    /// Every engine gives back its memory, and the choice is made afresh.
    Restart,
}

impl Driver {
    pub fn new(rule: Rule, pattern: Pattern, odd: bool) -> Self {
        Self {
            threads: 1,
            intent: Intent::Jump,
            memory: DEFAULT_MEMORY_LIMIT,
            setup: Setup::new(rule, Cpu::best()),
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
            too_large: f64::INFINITY,
            referee: Referee::default(),
            last: None,
            litter: Litter::default(),
            #[cfg(feature = "states")]
            card: card::Wishes::default(),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.setup.rule
    }

    /// Changes the rule. The cells are lost, and a [load](Self::load) must follow.
    pub fn set_rule(&mut self, rule: Rule) {
        self.retire();
        self.setup = Setup::new(rule, self.setup.cpu);
        (self.idle, self.last) = (Each::default(), None);
        #[cfg(feature = "states")]
        self.card.try_again();
    }

    pub fn set_cpu(&mut self, cpu: Cpu) {
        let (pattern, odd) = (self.pattern().clone(), self.odd);
        self.setup.cpu = cpu;
        self.set_rule(self.rule().clone());
        self.load(pattern, odd);
    }

    pub fn set_choice(&mut self, choice: EngineChoice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            #[cfg(feature = "states")]
            self.card.start_afresh();
            self.restart();
        }
    }

    pub fn memory_limit(&self) -> usize {
        self.memory
    }

    pub fn set_memory_limit(&mut self, bytes: usize) {
        // The engines' share of a limit goes up and down by less than this.
        #[cfg(feature = "states")]
        if bytes / 3 > self.memory / 2 {
            self.offer_more_memory();
        }
        let is_lower = std::mem::replace(&mut self.memory, bytes) > bytes;
        self.too_large = f64::INFINITY;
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
        #[cfg(feature = "states")]
        self.card.try_other_cells();
        if let Some(timed) = &self.incumbent {
            self.last = self.pattern.get().map(|old| (timed.kind, old.weight()));
        }
        self.retire();
        self.litter.add(self.pattern.take());
        (self.pattern, self.odd, self.too_large) = (pattern.into(), odd, f64::INFINITY);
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
            self.survey = Survey::default();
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
        let wanted = match (&self.incumbent, self.forced(), self.last) {
            (Some(timed), _, _) if self.change != Some(Change::Restart) => return timed.kind,
            (_, Some(kind), _) | (_, _, Some((kind, _))) => kind,
            _ => EngineKind::Tile,
        };
        self.candidates(wanted).next().map_or(wanted, |design| design.kind)
    }

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    pub fn advance(&mut self, remaining: &mut BigUint, budget: &Budget) -> Result<(), Halt> {
        let mut now = budget.now();
        loop {
            self.referee.intent = self.intent;
            self.review(remaining);
            if self.change.is_some() || self.incumbent.is_none() {
                let outcome = self.change_engine(rounded(remaining), budget);
                let start = std::mem::replace(&mut now, budget.now());
                self.referee.count_change(now - start);
                outcome?;
            }
            #[cfg(feature = "states")]
            self.give_orders();
            match self.run(remaining, budget, &mut now) {
                Ok(()) => return Ok(()),
                #[cfg(feature = "states")]
                Err(Halt::Yielded) if self.waits_for_card() => return Err(Halt::Yielded),
                #[cfg(feature = "states")]
                Err(Halt::OutOfMemory) if self.heed_refusal() => {}
                Err(Halt::Yielded) if now < budget.deadline() => {}
                Err(Halt::OutOfMemory) => self.make_room()?,
                Err(halt) => return Err(halt),
            }
        }
    }

    fn forced(&self) -> Option<EngineKind> {
        #[cfg(feature = "states")]
        if self.card.is_refused() {
            return None;
        }
        self.choice.forced()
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
        let is_needed =
            |engine: &&dyn Engine| self.pattern.get().is_none() && !engine.is_exported();
        self.engine().filter(is_needed).map_or(0, |engine| engine.nodes() + 1)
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
        self.exhausted[self.kind() as usize] = true;
        let is_fresh = |design: &Design| !self.exhausted[design.kind as usize];
        if !self.is_free() || !self.candidates(self.kind()).any(is_fresh) {
            self.exhausted = Each::default();
            return Err(Halt::OutOfMemory);
        }
        if self.kind() != EngineKind::HashLife {
            self.too_large = self.engine().map_or(0, Engine::peak_bytes) as f64 / 2.0;
        }
        self.change = Some(Change::Rescue);
        Ok(())
    }

    /// Whether there is a choice of engines to make.
    fn is_free(&self) -> bool {
        let able = on_the_processor().filter(|design| (design.runs)(self.rule()));
        self.forced().is_none() && able.count() > 1
    }

    /// The rule's direct engine, if it has one.
    fn direct(&self) -> Option<&'static Design> {
        let is_direct = |design: &&Design| design.kind != EngineKind::HashLife;
        on_the_processor().filter(is_direct).find(|design| (design.runs)(self.rule()))
    }

    /// The engines that run the rule, with `wanted` first. Any direct engine stands for the rule's.
    fn candidates(&self, wanted: EngineKind) -> impl Iterator<Item = &'static Design> {
        let first = match wanted {
            EngineKind::HashLife => Some(&DESIGNS[wanted as usize]),
            #[cfg(feature = "states")]
            EngineKind::Gpu if self.forced() == Some(wanted) => Some(&DESIGNS[wanted as usize]),
            _ => self.direct(),
        };
        let designs = first.into_iter().chain(on_the_processor());
        designs.filter(|design| (design.runs)(self.rule()))
    }

    /// Decides whether to start on a change of engine.
    fn review(&mut self, remaining: &BigUint) {
        let Some(standing) = self.incumbent.as_ref().map(Timed::standing) else { return };
        if self.is_overdrawn() {
            self.restart();
        } else if self.is_free()
            && self.change.is_none()
            && !self.exhausted.contains(&true)
            && self.round_part(remaining).is_none()
            && self.referee.wants_a_look(&standing, rounded(remaining))
        {
            self.change = Some(Change::Review);
        }
    }

    /// The part of a jump that is a multiple of [`ROUND`], while a direct engine has yet to do the rest.
    fn round_part(&self, remaining: &BigUint) -> Option<BigUint> {
        let rest = remaining.iter_u32_digits().next()? % ROUND;
        let is_due = rest > 0 && rounded(remaining) > f64::from(8 * ROUND);
        (is_due && self.kind() != EngineKind::HashLife && self.is_free()).then(|| remaining - rest)
    }

    fn can_take(&self, design: &Design, size: &Size) -> bool {
        !self.exhausted[design.kind as usize]
            && (design.holds)(size)
            && (design.least_bytes)(self.rule(), size) < self.memory as f64
    }

    /// The engine that should run the pattern for this many generations, if it can.
    fn choose(&mut self, size: &Size, remaining: f64) -> EngineKind {
        let direct = self.direct();
        let fits = direct.is_some_and(|design| {
            self.can_take(design, size) && (design.least_bytes)(self.rule(), size) < self.too_large
        });
        let tiles = if fits { tiles_for(size) } else { f64::INFINITY };
        let bulk = Bulk { cells: size.cells, tiles, nodes: size.nodes as f64, planes: size.planes };
        if let (Some(Change::Review), Some(timed)) = (self.change, &self.incumbent) {
            return self.referee.choose(&timed.standing(), bulk, remaining);
        }
        let operations = direct.map_or(0, |design| (design.operations)(&self.setup));
        self.referee = Referee::new(bulk, operations);
        self.referee.intent = self.intent;
        // After an edit, what was measured before is likely to hold.
        let is_alike = |old: f64| (old / 2.0..old * 2.0).contains(&size.cells);
        match (self.forced(), self.last) {
            (Some(kind), _) => kind,
            _ if self.referee.favours_hashlife(remaining) => EngineKind::HashLife,
            (_, Some((kind, weight))) if is_alike(weight) => kind,
            _ => EngineKind::Tile,
        }
    }

    #[cold]
    fn change_engine(&mut self, remaining: f64, budget: &Budget) -> Result<(), Halt> {
        self.export(budget)?;
        let mut survey = std::mem::take(&mut self.survey);
        let size = survey.run(self.pattern(), &self.resources(budget));
        self.survey = survey;
        let size = size?;
        let wanted = self.choose(&size, remaining);
        let is_hashlife = |kind| kind == EngineKind::HashLife;
        if self.change == Some(Change::Review) && is_hashlife(wanted) == is_hashlife(self.kind()) {
            self.change = None;
            return Ok(());
        }
        if self.has_advanced {
            self.carried = size.nodes * Node::BYTES;
        }
        self.retire();
        self.change = None;
        let Some(design) = self.candidates(wanted).find(|design| self.can_take(design, &size))
        else {
            self.exhausted = Each::default();
            return Err(Halt::OutOfMemory);
        };
        let mut engine =
            self.idle[design.kind as usize].take().unwrap_or_else(|| (design.build)(&self.setup));
        engine.load(self.pattern(), &size, self.odd);
        self.incumbent = Some(Timed::new(design.kind, engine));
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
        let later = self.round_part(remaining).unwrap_or_default();
        let Some(timed) = &mut self.incumbent else { return Ok(()) };
        let mut given =
            Resources { budget: *budget, memory, threads: self.threads, litter: &self.litter };
        self.litter.clear(&given).inspect_err(|_| *now = budget.deadline())?;
        let before = remaining.clone();
        given.budget = budget.until(*now + self.referee.slice());
        *remaining -= &later;
        let outcome = timed.advance(remaining, &given, now, &mut self.referee);
        *remaining += &later;
        if *remaining != before {
            self.odd ^= before.bit(0) != remaining.bit(0);
            (self.has_advanced, self.exhausted, self.carried) = (true, Each::default(), 0);
            self.litter.add(self.pattern.take());
        }
        outcome.and(if later.is_zero() { Ok(()) } else { Err(Halt::Yielded) })
    }
}

/// The designs that may be chosen unasked. The GPU engine's comes after them.
fn on_the_processor() -> impl Iterator<Item = &'static Design> {
    DESIGNS[..DESIGNS.len() - cfg!(feature = "states") as usize].iter()
}

fn rounded(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX)
}
