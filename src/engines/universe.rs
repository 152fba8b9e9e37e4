//! A pattern that evolves: cells, a rule, a generation and an engine.

use num_bigint::BigUint;
use thiserror::Error;

use crate::engine::{Cpu, Driver, EngineChoice, EngineKind, Intent};
use crate::pattern::{LIMIT_BITS, Op, Pattern, Rect};
use crate::problem::{Code, Problem};
use crate::raster::{FrameKind, Viewport};
use crate::rule::{Grid, Rule};
use crate::task::{Budget, Halt, complete, system_clock};

/// After so many [`Intent::Step`]s on one pattern, more are expected.
const SERIES: u8 = 8;

/// How far a call to [`Universe::advance`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The universe is at the target.
    Done,
    /// The budget ran out, on a whole generation. Call again to carry on.
    Yielded,
}

/// Why a universe cannot advance. It stays whole, at the last generation that it reached.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{}", Problem::from(self.clone()))]
#[non_exhaustive]
pub enum AdvanceError {
    /// The pattern needs more memory than is allowed, or than there is.
    OutOfMemory {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The target is too far off.
    GenerationLimit,
    /// The target is before the present generation.
    Backwards,
}

#[doc(hidden)]
impl From<AdvanceError> for Problem {
    fn from(error: AdvanceError) -> Self {
        match error {
            AdvanceError::OutOfMemory { limit } => Self::memory_limit(limit),
            AdvanceError::GenerationLimit => Code::GENERATION_LIMIT.with("bits", LIMIT_BITS),
            AdvanceError::Backwards => Code::BACKWARDS.into(),
        }
    }
}

/// Cells on the plane or on a bounded grid, evolving under a rule.
///
/// ```
/// # use boundless_engines::universe::{AdvanceError, Universe};
/// # use boundless_model::{pattern::Pattern, rule::Rule};
/// let r_pentomino = Pattern::from_iter([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
/// let mut universe = Universe::new(r_pentomino, Rule::default(), 0u32.into());
/// universe.step(1103u32)?;
/// assert_eq!(universe.population(), 116u32.into());
/// # Ok::<(), AdvanceError>(())
/// ```
pub struct Universe {
    driver: Driver,
    /// Equal to the driver's, which may still have the colours of an earlier file.
    rule: Rule,
    generation: BigUint,
    intent: Intent,
    /// How many targets have been reached since the cells were replaced.
    steps: u8,
}

impl Universe {
    /// A universe at `generation`. Cells outside the rule's bounded grid are dropped, and those in a
    /// state that the rule lacks take its last.
    pub fn new(pattern: Pattern, rule: Rule, generation: BigUint) -> Self {
        let pattern = capped(confined(pattern, rule.grid()), &rule);
        let driver = Driver::new(rule.clone(), pattern, generation.bit(0));
        Self { driver, rule, generation, intent: Intent::Step, steps: 0 }
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The present generation.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of live cells. In History and Super rules those are the cells in odd states, and
    /// in other rules all that are not in state 0.
    pub fn population(&self) -> BigUint {
        #[cfg(feature = "states")]
        if self.rule().marks().is_some_and(|marks| marks != crate::rule::Marks::Investigator) {
            return self.driver.cells().odd_population();
        }
        self.driver.cells().population()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.cells().bounds()
    }

    /// The present cells.
    pub fn pattern(&self) -> Pattern {
        self.driver.pattern().clone()
    }

    /// Replaces the cells, at the same generation. They are made to fit the rule as in [`Self::new`].
    pub fn set_pattern(&mut self, pattern: Pattern) {
        let pattern = capped(confined(pattern, self.rule.grid()), &self.rule);
        self.driver.load(pattern, self.generation.bit(0));
        self.steps = 0;
    }

    /// Replaces the cells, the rule and the generation, and keeps the settings. While the rule
    /// stays the same, so does what HashLife has learnt.
    pub fn restore(&mut self, pattern: Pattern, rule: Rule, generation: BigUint) {
        self.generation = generation;
        if rule != *self.rule() {
            self.driver.set_rule(rule.clone());
        }
        self.rule = rule;
        self.set_pattern(pattern);
    }

    /// The engine that is in charge, or that is likely to take the next step.
    pub fn engine(&self) -> EngineKind {
        self.driver.kind()
    }

    /// Forces an engine, or leaves the choice to measurement, which is the default.
    pub fn set_engine(&mut self, choice: EngineChoice) {
        self.driver.set_choice(choice);
    }

    /// The memory that the engines hold.
    pub fn memory_bytes(&self) -> usize {
        self.driver.memory_bytes()
    }

    /// Limits the engines' memory. The default is 2 GiB, or 1 GiB on 32-bit targets. Engines
    /// that hold more give it back at the next step.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.driver.set_memory_limit(bytes);
    }

    /// Lets the tile engine use this many threads. The default is 1, and WebAssembly has no more.
    pub fn set_threads(&mut self, threads: usize) {
        self.driver.threads = threads.clamp(1, 1024);
    }

    /// Advances towards generation `target` until it is reached or the budget is spent.
    pub fn advance(&mut self, target: &BigUint, budget: &Budget) -> Result<Progress, AdvanceError> {
        if target.bits() > LIMIT_BITS.into() && *target > BigUint::from(1u8) << LIMIT_BITS {
            return Err(AdvanceError::GenerationLimit);
        }
        let mut remaining = match target.cmp(&self.generation) {
            std::cmp::Ordering::Less => return Err(AdvanceError::Backwards),
            std::cmp::Ordering::Equal => return Ok(Progress::Done),
            std::cmp::Ordering::Greater => target - &self.generation,
        };
        self.driver.intent = match self.intent {
            Intent::Step if self.steps < SERIES => Intent::Jump,
            Intent::Step => Intent::Play,
            stated => stated,
        };
        let outcome = self.driver.advance(&mut remaining, budget);
        self.steps = self.steps.saturating_add(outcome.is_ok().into());
        self.generation = target - remaining;
        self.progress(outcome)
    }

    /// Advances by `generations`, however long that takes.
    pub fn step(&mut self, generations: impl Into<BigUint>) -> Result<(), AdvanceError> {
        let target = &self.generation + generations.into();
        self.advance(&target, &Budget::new(&system_clock, f64::INFINITY)).map(|_| ())
    }

    /// Says what the steps that follow are for.
    #[doc(hidden)]
    pub fn set_intent(&mut self, intent: Intent) {
        self.intent = intent;
    }

    /// Replaces `frame` with the cells in `viewport`, and tells how they are packed.
    #[doc(hidden)]
    pub fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) -> FrameKind {
        #[cfg(feature = "states")]
        if let Some(tint) = crate::raster::Tint::of(self.rule()) {
            self.driver.cells().draw_states(viewport, tint, frame);
            return viewport.kind_with(Some(tint));
        }
        self.draw_live(viewport, frame);
        viewport.kind()
    }

    /// As [`Self::draw`], but as if every live cell were in state 1 of a two-state rule.
    #[doc(hidden)]
    pub fn draw_live(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        self.driver.cells().draw(viewport, frame);
    }

    /// Uses other vector instructions than the best, so that tests can reach every kernel.
    #[doc(hidden)]
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.driver.set_cpu(cpu);
    }

    fn progress(&self, outcome: Result<(), Halt>) -> Result<Progress, AdvanceError> {
        match outcome {
            Ok(()) => Ok(Progress::Done),
            Err(Halt::Yielded) => Ok(Progress::Yielded),
            Err(Halt::OutOfMemory) => {
                Err(AdvanceError::OutOfMemory { limit: self.driver.memory_limit() })
            }
        }
    }
}

/// Reading and changing a large universe without stopping it for long.
#[doc(hidden)]
impl Universe {
    /// Brings the present cells into a pattern, in slices. Once it is done, [`Self::pattern`] costs
    /// nothing. Any change to the cells abandons it.
    pub fn export(&mut self, budget: &Budget) -> Result<Progress, AdvanceError> {
        self.progress(self.driver.export(budget))
    }

    /// The present cells, if they cost nothing.
    pub fn exported(&self) -> Option<&Pattern> {
        self.driver.exported()
    }

    /// Whether an export would take no more than a few milliseconds.
    pub fn is_quick_to_export(&self) -> bool {
        self.driver.is_quick_to_export()
    }

    /// The live cells that are also alive in `mask`, at the cost of what the mask touches.
    pub fn cells_in(&self, mask: &Pattern) -> Pattern {
        self.driver.cells().within(mask)
    }

    /// Flips each of a few `cells`, at the cost of what they touch: a state becomes its exclusive or
    /// with theirs. They are made to fit the rule as in [`Self::new`].
    pub fn flip(&mut self, cells: &Pattern) {
        let mut flips = confined(cells.clone(), self.rule.grid());
        if flips.has_states() || self.rule.states() > 2 {
            let before = self.cells_in(&flips);
            flips = capped(before.combined(&flips, Op::Xor), &self.rule).combined(&before, Op::Xor);
        }
        self.driver.flip(&flips);
    }

    /// Gives back the memory that the engines can do without: all of it, after an export.
    pub fn shed(&mut self) {
        self.driver.shed();
    }
}

/// The graphics card. In a page its answers come later, so there the cells must be fetched before
/// anything reads more of them than their count and the sight.
#[doc(hidden)]
#[cfg(feature = "states")]
impl Universe {
    /// Gives the way to the card, in place of `wgpu`.
    pub fn set_card(&mut self, opener: crate::engine::gpu::Opener) {
        self.driver.card.opener = Some(opener);
    }

    /// Whether the GPU engine could run the rule on these cells, within the memory limit.
    pub fn suits_card(&self) -> bool {
        self.driver.suits_card()
    }

    /// Why the GPU engine has given way to another, once for each time that it has.
    pub fn take_warning(&mut self) -> Option<Problem> {
        self.driver.card.take_warning()
    }

    /// Says what is on the screen. If that cannot be drawn yet, it gives a viewport to draw meanwhile.
    pub fn set_sight(&mut self, sight: Viewport) -> Option<Viewport> {
        let other = self.driver.instead_of(&sight);
        self.driver.card.sight = Some(sight);
        other
    }

    /// Says whether play may leave the cells on the card when it reaches a target.
    pub fn set_only_watching(&mut self, only_watches: bool) {
        self.driver.card.only_watches = only_watches;
    }

    /// Whether the cells can be read without a fetch.
    pub fn has_landed(&self) -> bool {
        self.driver.has_landed()
    }

    /// Fetches all the cells from the card if it `lands`, and otherwise what the sight needs.
    pub fn fetch(&mut self, lands: bool, budget: &Budget) -> Result<Progress, AdvanceError> {
        let outcome = self.driver.fetch(lands, budget);
        self.progress(outcome)
    }

    /// The time that the card has worked outside any call, since this was last asked.
    pub fn take_card_seconds(&mut self) -> f64 {
        self.driver.take_card_seconds()
    }
}

/// The cells of `pattern` that lie on `grid`.
fn confined(pattern: Pattern, grid: Option<Grid>) -> Pattern {
    let Some(grid) = grid else { return pattern };
    pattern.within(grid.columns(), grid.rows())
}

/// `pattern` with no state above the rule's last, which no engine could run.
fn capped(pattern: Pattern, rule: &Rule) -> Pattern {
    if !pattern.has_states() {
        return pattern;
    }
    let beyond = complete(pattern.at_least(rule.states()));
    if beyond.is_empty() {
        return pattern;
    }
    pattern.combined(&Pattern::in_state(beyond, (rule.states() - 1) as u8), Op::Or)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn intent_of_next_step(universe: &mut Universe) -> Intent {
        universe.step(1u8).unwrap();
        universe.driver.intent
    }

    #[test]
    fn a_series_of_steps_is_play_until_the_cells_change_or_the_caller_says_otherwise() {
        let blinker = Pattern::from_iter([(0, 0), (1, 0), (2, 0)]);
        let mut universe = Universe::new(blinker.clone(), Rule::default(), BigUint::ZERO);
        for _ in 0..SERIES {
            assert_eq!(intent_of_next_step(&mut universe), Intent::Jump);
        }
        assert_eq!(intent_of_next_step(&mut universe), Intent::Play);
        universe.set_intent(Intent::Jump);
        assert_eq!(intent_of_next_step(&mut universe), Intent::Jump);
        universe.set_intent(Intent::Step);
        universe.set_pattern(blinker);
        assert_eq!(intent_of_next_step(&mut universe), Intent::Jump);
    }
}
