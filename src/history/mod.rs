//! Undo, redo and the timeline.
//!
//! A timeline is a chain of keys: its start, then each edit, at rising generations. Every other
//! generation on it follows from the key before, so it is recomputed from there or from a
//! checkpoint. Travel in either direction follows the chain, edits included. An edit in the past
//! starts a new branch, and the old future lives on in the undo step.
//!
//! The universe is always at some generation of the current timeline, so it must be changed only
//! through [`History`].

mod checkpoints;
mod moment;
mod timeline;

use std::collections::VecDeque;
use std::rc::Rc;

use num_bigint::BigUint;

use crate::engine::{Budget, EngineKind};
use crate::universe::{AdvanceError, Progress, Universe};
use checkpoints::{Checkpoint, Checkpoints};
pub use moment::Moment;
use moment::{Key, Ledger};
pub use timeline::{Past, Timeline};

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
struct Step<T> {
    attachment: T,
    generation: BigUint,
    /// The timeline and the cells, if they were edited. Travel needs only the generation, which
    /// keeps a single step of a large pattern from paying for a copy.
    before_edit: Option<(Timeline, Rc<Key>)>,
}

/// The past of one universe, and of an attachment that undo restores along with it.
pub struct History<T> {
    /// The present value of the attachment.
    pub attachment: T,
    timeline: Timeline,
    undo: VecDeque<Step<T>>,
    redo: VecDeque<Step<T>>,
    open: Option<Gesture>,
    /// The target of the last move backwards.
    rewind: Option<BigUint>,
    checkpoints: Checkpoints,
    ledger: Ledger,
    budget: usize,
    clock: Clock,
}

impl<T: Clone + Default> History<T> {
    /// A history that starts with `universe` as it is.
    pub fn new(universe: &Universe, clock: Clock) -> Self {
        let mut ledger = Ledger::default();
        Self {
            attachment: T::default(),
            timeline: Timeline::of(Past::at(Moment::of(universe)), &mut ledger),
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            open: None,
            rewind: None,
            checkpoints: Checkpoints::default(),
            ledger,
            budget: usize::MAX,
            clock,
        }
    }

    /// The memory held, in bytes.
    pub fn bytes(&self) -> usize {
        self.ledger.bytes() + self.checkpoints.bytes()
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

    /// Closes the current undo step.
    pub fn finish(&mut self) {
        self.open = None;
    }

    /// Makes an undo step for a change to the attachment alone, which is to follow.
    pub fn mark(&mut self, universe: &Universe) {
        self.push(universe.generation().clone(), None, None);
    }

    /// Changes the present, and with it the future. A change that changes nothing is no step.
    pub fn edit(
        &mut self,
        universe: &mut Universe,
        gesture: Option<Gesture>,
        change: &dyn Fn(&mut Moment),
    ) {
        let before = Moment::of(universe);
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return;
        }
        after.restore(universe);
        // The universe drops cells outside a bounded grid, so it has the last word.
        let after = Moment::of(universe);
        if after == before {
            return;
        }
        if gesture.is_none() || gesture != self.open {
            self.push_edit(before, gesture);
        }
        let pinned = self.undo.back().and_then(|step| step.before_edit.as_ref());
        let base = pinned.map(|(_, key)| key.moment.pattern.clone()).unwrap_or_default();
        self.timeline.branch(after, &base, &mut self.ledger);
        self.trim(universe.generation());
    }

    /// Starts a new timeline, on which the universe is at `present`.
    pub fn begin(&mut self, universe: &mut Universe, present: &Moment, past: Option<Past>) {
        self.push_edit(Moment::of(universe), None);
        present.restore(universe);
        let past = past.unwrap_or_else(|| Past::at(Moment::of(universe)));
        self.timeline = Timeline::of(past, &mut self.ledger);
        self.timeline.reach(&present.generation);
        self.checkpoints.expect(self.timeline.last.bytes);
        if self.timeline.last.moment.generation != present.generation {
            self.checkpoint(universe);
        }
        self.trim(&present.generation);
    }

    /// Returns to the starting pattern, and drops the edits made since it started to run.
    pub fn reset(&mut self, universe: &mut Universe) {
        let origin = self.timeline.origin.clone();
        let edited = !Rc::ptr_eq(&origin, &self.timeline.last);
        if edited || *universe.generation() != origin.moment.generation {
            self.push_edit(Moment::of(universe), None);
            origin.moment.restore(universe);
            if edited {
                self.timeline = Timeline::from(origin);
            }
            self.trim(universe.generation());
        }
    }

    /// Works for about `seconds` towards `target`, or towards the timeline's start if that is later.
    pub fn go_to(
        &mut self,
        universe: &mut Universe,
        target: &BigUint,
        seconds: f64,
    ) -> Result<Progress, AdvanceError> {
        let from = universe.generation().clone();
        let key = self.timeline.last.covering(target);
        let target = target.max(&key.moment.generation);
        let checkpoint = self.checkpoints.latest(key.id, target);
        let (pattern, generation) = checkpoint
            .map_or((&key.moment.pattern, &key.moment.generation), |checkpoint| {
                (&checkpoint.pattern, &checkpoint.generation)
            });
        if from < *generation || from > *target {
            universe.restore(pattern.clone(), key.moment.rule.clone(), generation.clone());
        }
        let known = generation.clone();
        if from > *target {
            self.rewind = Some(target.clone());
        }
        self.rewind.take_if(|rewind| rewind != target);

        let started = (self.clock)();
        let progress = universe.advance(target, &Budget::new(&self.clock, seconds));
        let now = universe.generation();
        self.timeline.reach(now);
        if *now != from && self.open.is_none() {
            self.push(from, None, Some(Gesture::Travel));
        }
        let is_due = self.checkpoints.earn((self.clock)() - started, self.rewind.is_some());
        if is_due && *now != known && progress.is_ok() {
            self.checkpoint(universe);
        }
        progress
    }

    /// Undoes a step. Travel is then still to be made, with [`Self::go_to`] the generation given.
    pub fn undo(&mut self, universe: &mut Universe) -> Option<BigUint> {
        let step = self.undo.pop_back()?;
        let (reverse, generation) = self.take(universe, step);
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
        let generation = universe.generation().clone();
        let before_edit = step.before_edit.map(|(timeline, cells)| {
            let present = self.pin(Moment::of(universe));
            cells.moment.restore(universe);
            (std::mem::replace(&mut self.timeline, timeline), present)
        });
        let attachment = std::mem::replace(&mut self.attachment, step.attachment);
        // The travel that completes this step must not be recorded as a new one.
        self.open = (step.generation != *universe.generation()).then_some(Gesture::Travel);
        let start = self.timeline.start();
        (Step { attachment, generation, before_edit }, step.generation.max(start))
    }

    /// A key that holds `present`.
    fn pin(&mut self, present: Moment) -> Rc<Key> {
        let key = self.timeline.last.covering(&present.generation);
        if key.moment.generation == present.generation {
            return key;
        }
        self.ledger.key(present, &key.moment.pattern, None)
    }

    fn push_edit(&mut self, before: Moment, gesture: Option<Gesture>) {
        let cells = self.pin(before);
        self.push(cells.moment.generation.clone(), Some((self.timeline.clone(), cells)), gesture);
    }

    fn push(
        &mut self,
        generation: BigUint,
        before_edit: Option<(Timeline, Rc<Key>)>,
        gesture: Option<Gesture>,
    ) {
        if self.undo.len() == MOST_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(Step { attachment: self.attachment.clone(), generation, before_edit });
        self.redo.clear();
        self.open = gesture;
    }

    fn checkpoint(&mut self, universe: &Universe) {
        let started = (self.clock)();
        let generation = universe.generation().clone();
        let key = self.timeline.last.covering(&generation).id;
        let budget = self.checkpoint_budget();
        // Tiles have to be copied before the copy can be weighed, so a hopeless one is not begun.
        if universe.engine() != EngineKind::Tile || universe.memory_bytes() / 4 <= budget {
            let pattern = universe.pattern();
            let bytes = pattern.memory_bytes();
            if bytes <= budget {
                self.checkpoints.insert(Checkpoint { key, generation, pattern, bytes });
                self.trim(universe.generation());
            }
        }
        self.checkpoints.spend((self.clock)() - started);
    }

    fn checkpoint_budget(&self) -> usize {
        self.budget.saturating_sub(self.ledger.bytes()).min(MOST_CHECKPOINT_BYTES)
    }

    /// Forgets checkpoints, then the oldest undo steps and edits, until the rest fits the budget.
    fn trim(&mut self, now: &BigUint) {
        let allowed = self.budget.saturating_add(self.timeline.origin.bytes);
        while self.ledger.bytes() > allowed && self.undo.len() > 1 {
            self.undo.pop_front();
            let oldest = self.undo.front().map_or(now, |step| now.min(&step.generation));
            self.timeline.last.covering(oldest).forget_previous();
        }
        self.checkpoints.thin(self.checkpoint_budget(), self.timeline.origin.id, now);
    }
}
