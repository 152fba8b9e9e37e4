//! Moving along a timeline, and keeping stills on the way so that going back recomputes little.

use std::rc::Rc;

use num_bigint::BigUint;

use super::checkpoints::Checkpoints;
use super::{Change, Clock, Gesture, History, Key, Still, Timeline, Weighed};
use crate::engine::EngineKind;
use crate::pattern::{Op, Pattern};
use crate::task::{Budget, Task};
use crate::universe::{AdvanceError, Progress, Universe};

/// The stills that travel can start from, besides the keys. All are only a cache.
pub(super) struct Navigator {
    checkpoints: Checkpoints,
    /// What `checkpoints` may take.
    budget: usize,
    /// The still that was made last. It stays even if it is too large to be a checkpoint, because
    /// edits and saves build on it.
    latest: Option<Rc<Still>>,
    /// The key and the generation of a still in the making, once its cells have been exported.
    weighing: Option<(u64, BigUint, Task<'static, Weighed>)>,
    /// Whether the run has paid for a checkpoint, which is made before it goes on.
    is_due: bool,
    /// Seconds spent on the still in the making.
    spent: f64,
    /// The target of the last move backwards.
    rewind: Option<BigUint>,
    clock: Clock,
}

impl Navigator {
    pub fn new(clock: Clock) -> Self {
        Self {
            checkpoints: Checkpoints::default(),
            budget: usize::MAX,
            latest: None,
            weighing: None,
            is_due: false,
            spent: 0.0,
            rewind: None,
            clock,
        }
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    pub fn thin(&mut self, budget: usize, timeline: &Timeline, now: &BigUint) {
        self.budget = budget;
        self.checkpoints.thin(budget, timeline.origin.id, now);
    }

    /// The latest still from which `target` can be reached, and the key that it follows from.
    pub fn nearest(&self, timeline: &Timeline, target: &BigUint) -> (Rc<Key>, Rc<Still>) {
        let mut limit = target.clone();
        for key in timeline.last.covering(target).and_earlier() {
            let latest = self.latest.as_ref();
            let latest = latest.filter(|still| still.key == key.id && still.generation <= limit);
            let stills = [key.whole(), self.checkpoints.latest(key.id, &limit), latest];
            let best = stills.into_iter().flatten().max_by_key(|still| &still.generation).cloned();
            if let Some(still) = best {
                return (key, still);
            }
            limit.clone_from(&key.generation);
        }
        unreachable!("the first key is whole")
    }

    /// The cells at `generation`, if they need no work.
    pub fn at_hand(&self, timeline: &Timeline, generation: &BigUint) -> Option<Rc<Still>> {
        let (key, still) = self.nearest(timeline, generation);
        let is_exact = key.id == timeline.last.covering(generation).id;
        (is_exact && still.generation == *generation).then_some(still)
    }

    /// Puts the universe on `timeline`, as near before `target` as the stills and `near` allow.
    pub fn embark(
        &mut self,
        universe: &mut Universe,
        timeline: &Timeline,
        near: Option<Rc<Still>>,
        target: &BigUint,
    ) {
        if let Some(still) = near {
            self.keep(still);
        }
        let (key, still) = self.nearest(timeline, target);
        self.checkpoints.expect(still.cells.bytes);
        self.restore(universe, timeline, &key, &still);
    }

    fn restore(&mut self, universe: &mut Universe, timeline: &Timeline, key: &Key, still: &Still) {
        self.is_due = false;
        universe.restore(still.cells.pattern.clone(), key.rule.clone(), still.generation.clone());
        // The still may be from just before an edit.
        let (base, flips) = unflipped(timeline, &still.generation);
        if base.id == key.id && !flips.is_empty() {
            universe.flip(&flips);
        }
    }

    fn keep(&mut self, still: Rc<Still>) {
        let known = self.checkpoints.latest(still.key, &still.generation);
        let is_new = known.is_none_or(|known| known.generation != still.generation);
        if is_new && still.cells.bytes <= self.budget {
            self.checkpoints.insert(still.clone());
        }
        self.latest = Some(still);
    }
}

/// The key that the cells at `generation` follow from if its own flips are left out, and those.
pub(super) fn unflipped(timeline: &Timeline, generation: &BigUint) -> (Rc<Key>, Pattern) {
    let key = timeline.last.covering(generation);
    match (&key.change, key.previous()) {
        (Change::Flips(flips), Some(base)) if key.generation == *generation => {
            (base, flips.clone())
        }
        _ => (key, Pattern::new()),
    }
}

/// Moves the universe from one timeline to another, if they differ by no more than flips just now.
pub(super) fn cross(universe: &mut Universe, from: &Timeline, to: &Timeline) -> bool {
    let [(old, undone), (new, done)] =
        [from, to].map(|timeline| unflipped(timeline, universe.generation()));
    let flips = undone.combined(&done, Op::Xor);
    if old.id == new.id && !flips.is_empty() {
        universe.flip(&flips);
    }
    old.id == new.id
}

impl<T: Clone> History<T> {
    /// Works towards `target`, or towards the timeline's start if that is later. `advance` stands for
    /// [`Universe::advance`], and must give the same cells every time that it is asked.
    pub fn go_to(
        &mut self,
        universe: &mut Universe,
        target: &BigUint,
        budget: &Budget,
        advance: impl Fn(&mut Universe, &BigUint, &Budget) -> Result<Progress, AdvanceError>,
    ) -> Result<Progress, AdvanceError> {
        let from = universe.generation().clone();
        let goal = self.timeline.last.covering(target);
        let target = target.max(&goal.generation);
        let (key, still) = self.navigator.nearest(&self.timeline, target);
        if from < still.generation || from > *target {
            self.navigator.restore(universe, &self.timeline, &key, &still);
        }
        if from > *target {
            self.navigator.rewind = Some(target.clone());
        }
        self.navigator.rewind.take_if(|rewind| rewind != target);
        // A checkpoint that finds no memory is merely not made.
        if self.navigator.is_due
            && from != *target
            && matches!(self.still(universe, budget), Ok(None))
        {
            return Ok(Progress::Yielded);
        }

        let started = (self.navigator.clock)();
        let progress = run(universe, &goal, target, budget, advance);
        let now = universe.generation();
        self.timeline.reach(now);
        if *now != from && self.open != Some(Gesture::Travel) {
            self.push(self.step(from), Some(Gesture::Travel));
        }
        let navigator = &mut self.navigator;
        let seconds = (navigator.clock)() - started;
        #[cfg(feature = "states")]
        let seconds = seconds + universe.take_card_seconds();
        // Tiles have to be copied before the copy can be weighed, so a hopeless one is not begun.
        navigator.is_due = navigator.checkpoints.earn(seconds, navigator.rewind.is_some())
            && progress.is_ok()
            && (universe.engine() == EngineKind::HashLife
                || universe.memory_bytes() / 4 <= navigator.budget);
        progress
    }

    /// Works on a still of the present, and gives it once it is made.
    pub fn still(
        &mut self,
        universe: &mut Universe,
        budget: &Budget,
    ) -> Result<Option<Rc<Still>>, AdvanceError> {
        let (now, navigator) = (universe.generation().clone(), &mut self.navigator);
        if let Some(still) = navigator.at_hand(&self.timeline, &now) {
            return Ok(Some(still));
        }
        let (key, started) = (self.timeline.last.covering(&now).id, (navigator.clock)());
        navigator.weighing.take_if(|(of, at, _)| *of != key || *at != now);
        if navigator.weighing.is_none() && universe.export(budget)? == Progress::Done {
            let task = Task::new(Weighed::beside(Pattern::new(), universe.pattern()));
            navigator.weighing = Some((key, now.clone(), task));
        }
        let weighed = navigator.weighing.as_mut().map(|(.., task)| task.run(budget, usize::MAX));
        navigator.spent += (navigator.clock)() - started;
        let Some(Ok(cells)) = weighed else { return Ok(None) };
        navigator.weighing = None;
        navigator.checkpoints.spend(std::mem::take(&mut navigator.spent));
        let still = Rc::new(Still { key, generation: now, cells });
        navigator.keep(still.clone());
        self.trim(&still.generation);
        Ok(Some(still))
    }

    /// Forgets the stills that only save time, apart from one of the present.
    pub fn shed(&mut self, universe: &Universe) {
        let navigator = &mut self.navigator;
        navigator.latest = navigator.at_hand(&self.timeline, universe.generation());
        navigator.checkpoints.thin(0, 0, universe.generation());
    }
}

/// Advances to `target`, making on the way the flips of the keys up to `goal`.
fn run(
    universe: &mut Universe,
    goal: &Rc<Key>,
    target: &BigUint,
    budget: &Budget,
    advance: impl Fn(&mut Universe, &BigUint, &Budget) -> Result<Progress, AdvanceError>,
) -> Result<Progress, AdvanceError> {
    loop {
        let ahead = goal.and_earlier().take_while(|key| key.generation > *universe.generation());
        let Some(next) = ahead.last() else { return advance(universe, target, budget) };
        let progress = advance(universe, &next.generation, budget);
        match &next.change {
            Change::Flips(flips) if *universe.generation() == next.generation => {
                universe.flip(flips)
            }
            _ => return progress,
        }
        if budget.is_spent() && universe.generation() != target {
            return Ok(Progress::Yielded);
        }
    }
}
