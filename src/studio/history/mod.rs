//! Undo, redo and the timeline.
//!
//! A timeline is a chain of keys: its start, then each edit, at rising generations. Every other
//! generation on it follows from the key before, so it is recomputed from there or from a
//! checkpoint. Travel in either direction follows the chain, edits included. An edit in the past
//! starts a new branch, and the old future lives on in the undo step.
//!
//! The universe is always at some generation of the current timeline, so it must be changed only
//! through [`History`]. Each change is quick and cannot fail: the long work comes before it.

mod checkpoints;
mod key;
mod moment;
#[cfg(feature = "studio")]
mod record;
mod timeline;
mod travel;

use std::collections::VecDeque;
use std::rc::Rc;

use num_bigint::BigUint;

use crate::pattern::{Op, Pattern};
use crate::rule::Rule;
use crate::universe::Universe;
pub use key::{Change, Key, Ledger, Pinned, Still, Weighed};
pub use moment::{Moment, Past};
#[cfg(feature = "studio")]
pub use record::Record;
pub use timeline::Timeline;
use travel::Navigator;

const MOST_STEPS: usize = 10_000;
/// More checkpoints than this would make going back no quicker to the eye.
const MOST_CHECKPOINT_BYTES: usize = 48 << 20;

/// Seconds since any fixed time.
pub type Clock = fn() -> f64;

/// A kind of change that goes on, as one undo step, until [`History::finish`] or another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Moving through time.
    Travel,
    /// Changing cells, as a dragged pointer does.
    Stroke,
}

/// What undo or redo returns to.
#[derive(Clone)]
pub struct Step<T> {
    /// The same for a step and for its reverse.
    pub id: u64,
    /// What went with the universe then.
    pub attachment: T,
    /// The generation that the universe was at.
    pub generation: BigUint,
    /// The timeline, if it was edited. Travel needs only the generation.
    pub timeline: Option<Timeline>,
    /// The cells, if they were edited and were at hand.
    pub cells: Option<Rc<Pinned>>,
}

/// The past of one universe, and of an attachment that undo restores along with it.
pub struct History<T> {
    /// The present value of the attachment.
    pub attachment: T,
    timeline: Timeline,
    undo: VecDeque<Step<T>>,
    redo: VecDeque<Step<T>>,
    open: Option<Gesture>,
    navigator: Navigator,
    ledger: Ledger,
    budget: usize,
    /// How often early keys have been forgotten.
    cuts: u32,
}

impl<T: Clone> History<T> {
    /// The history of a universe that is empty, at generation 0, under `rule`.
    pub fn new(rule: Rule, attachment: T, ledger: Ledger, clock: Clock) -> Self {
        Self {
            attachment,
            timeline: ledger.whole(None, BigUint::ZERO, rule, Weighed::default()).into(),
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            open: None,
            navigator: Navigator::new(clock),
            ledger,
            budget: usize::MAX,
            cuts: 0,
        }
    }

    /// The memory held, in bytes.
    pub fn bytes(&self) -> usize {
        self.ledger.bytes() + self.navigator.bytes()
    }

    /// Sets the memory to keep within. The starting pattern and one undo step are kept regardless.
    pub fn set_budget(&mut self, universe: &Universe, bytes: usize) {
        self.budget = bytes;
        self.trim(universe.generation());
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The generations that can be visited.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The kind of the undo step that is still open.
    pub fn gesture(&self) -> Option<Gesture> {
        self.open
    }

    /// Forgets that the timeline has run past the present, or past its last edit if that is later.
    #[cfg(feature = "studio")]
    pub fn end_at(&mut self, universe: &Universe) {
        self.timeline.end = universe.generation().max(&self.timeline.last.generation).clone();
    }

    /// Closes the current undo step.
    pub fn finish(&mut self) {
        self.open = None;
    }

    /// Makes an undo step for a change to the attachment alone, which is to follow.
    pub fn mark(&mut self, universe: &Universe) {
        self.push(self.step(universe.generation().clone()), None);
    }

    /// The cells from before the open gesture, which stay when the present ones are replaced.
    pub fn before(&self, gesture: Option<Gesture>) -> Option<Pattern> {
        let step = self.undo.back().filter(|_| gesture.is_some() && gesture == self.open)?;
        let key = step.timeline.as_ref()?.last.covering(&step.generation);
        let pinned = step.cells.as_ref().map(|pinned| &pinned.still);
        pinned.or(key.whole()).map(|still| still.cells.pattern.clone())
    }

    /// Replaces the cells and the rule, and with them the future.
    pub fn replace(
        &mut self,
        universe: &mut Universe,
        gesture: Option<Gesture>,
        rule: Rule,
        cells: Weighed,
    ) {
        self.push_edit(universe, gesture);
        let now = universe.generation().clone();
        universe.restore(cells.pattern.clone(), rule.clone(), now.clone());
        self.timeline.branch(self.ledger.whole(self.timeline.before(&now), now, rule, cells));
        self.trim(universe.generation());
    }

    /// Whether [`Self::flip`] may be used, which is when the present has no whole key.
    pub fn can_flip(&self, universe: &Universe) -> bool {
        let key = self.timeline.last.covering(universe.generation());
        key.generation < *universe.generation() || key.whole().is_none()
    }

    /// Flips a few cells where the engine keeps them, and with them the future.
    pub fn flip(&mut self, universe: &mut Universe, gesture: Option<Gesture>, cells: &Pattern) {
        let now = universe.generation().clone();
        let (base, earlier) = travel::unflipped(&self.timeline, &now);
        self.push_edit(universe, gesture);
        universe.flip(cells);
        self.timeline.branch(self.ledger.flips(base, now, earlier.combined(cells, Op::Xor)));
        self.trim(universe.generation());
    }

    /// Starts on another timeline, as near to `generation` as its keys and `near` allow. The travel
    /// that remains is part of the same undo step.
    pub fn begin(
        &mut self,
        universe: &mut Universe,
        timeline: Timeline,
        near: Option<Rc<Still>>,
        generation: &BigUint,
    ) {
        self.push_edit(universe, None);
        self.enter(universe, timeline, near, generation);
    }

    fn enter(
        &mut self,
        universe: &mut Universe,
        timeline: Timeline,
        near: Option<Rc<Still>>,
        generation: &BigUint,
    ) {
        self.timeline = timeline;
        self.navigator.embark(universe, &self.timeline, near, generation);
        self.open = (generation != universe.generation()).then_some(Gesture::Travel);
        self.trim(universe.generation());
    }

    /// Returns to the starting pattern, and drops the edits made since it started to run.
    pub fn reset(&mut self, universe: &mut Universe) {
        let origin = self.timeline.origin.clone();
        let start = origin.generation.clone();
        if !Rc::ptr_eq(&origin, &self.timeline.last) {
            self.begin(universe, origin.into(), None, &start);
        } else if *universe.generation() != start {
            self.begin(universe, self.timeline.clone(), None, &start);
        }
    }

    /// Undoes a step. Travel is then still to be made, with [`Self::go_to`] the generation given.
    pub fn undo(&mut self, universe: &mut Universe) -> Option<BigUint> {
        self.undo_from(universe, None)
    }

    /// [`Self::undo`], for a universe that has skipped its travel to `due` after the undo before.
    pub fn undo_from(&mut self, universe: &mut Universe, due: Option<BigUint>) -> Option<BigUint> {
        let step = self.undo.pop_back()?;
        let (mut reverse, generation) = self.take(universe, step);
        reverse.generation = due.unwrap_or(reverse.generation);
        self.redo.push_back(reverse);
        Some(generation)
    }

    /// The reverse of [`Self::undo`].
    pub fn redo(&mut self, universe: &mut Universe) -> Option<BigUint> {
        let step = self.redo.pop_back()?;
        let (reverse, generation) = self.take(universe, step);
        self.undo.push_back(reverse);
        Some(generation)
    }

    /// Takes `step`, and gives the step that reverses it and the generation to go to.
    fn take(&mut self, universe: &mut Universe, step: Step<T>) -> (Step<T>, BigUint) {
        let mut reverse = Step { id: step.id, ..self.step(universe.generation().clone()) };
        if let Some(timeline) = step.timeline {
            reverse.cells = self.pin(universe);
            let old = std::mem::replace(&mut self.timeline, timeline);
            let near = step.cells.map(|pinned| pinned.still.clone());
            if near.is_some() || !travel::cross(universe, &old, &self.timeline) {
                self.navigator.embark(universe, &self.timeline, near, &step.generation);
            }
            reverse.timeline = Some(old);
        }
        self.attachment = step.attachment;
        // The travel that completes this step must not be recorded as a new one.
        self.open = (step.generation != *universe.generation()).then_some(Gesture::Travel);
        (reverse, step.generation.max(self.timeline.start()))
    }

    /// The step that returns to `generation` of the present timeline.
    fn step(&self, generation: BigUint) -> Step<T> {
        let (id, attachment) = (self.ledger.id(), self.attachment.clone());
        Step { id, attachment, generation, timeline: None, cells: None }
    }

    /// The present cells, if they are at hand and no key holds them.
    fn pin(&self, universe: &Universe) -> Option<Rc<Pinned>> {
        let still = self.navigator.at_hand(&self.timeline, universe.generation())?;
        self.can_flip(universe).then(|| self.ledger.pin(still))
    }

    /// Makes the step for an edit that is to follow, unless it goes on with the open `gesture`.
    fn push_edit(&mut self, universe: &Universe, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.open {
            let (timeline, cells) = (Some(self.timeline.clone()), self.pin(universe));
            self.push(
                Step { timeline, cells, ..self.step(universe.generation().clone()) },
                gesture,
            );
        }
    }

    fn push(&mut self, step: Step<T>, gesture: Option<Gesture>) {
        if self.undo.len() == MOST_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(step);
        self.redo.clear();
        self.open = gesture;
    }

    /// Forgets checkpoints, then the oldest undo steps and edits, until the rest fits the budget.
    fn trim(&mut self, now: &BigUint) {
        let allowed = self.budget.saturating_add(self.timeline.origin.charge.bytes);
        while self.ledger.bytes() > allowed && self.undo.len() > 1 {
            self.undo.pop_front();
            let oldest = self.undo.front().map_or(now, |step| now.min(&step.generation));
            self.timeline.last.covering(oldest).forget_earlier();
            self.cuts += 1;
        }
        let budget = self.budget.saturating_sub(self.ledger.bytes()).min(MOST_CHECKPOINT_BYTES);
        self.navigator.thin(budget, &self.timeline, now);
    }
}
