//! A second universe that follows a timeline in a dyed rule.
//!
//! It stops only for a **turn**: a generation with an edit, or in which a stain starts or stops, or
//! the one before that. There the cells are taken out, changed and put back. The step into a
//! generation in which the stains change is taken with no duties at all, and the turn that follows
//! tints what they would have.
//!
//! Its work can be dropped at any pause. The universe keeps the generation that it has reached.

use std::cell::RefCell;
use std::rc::Rc;

use num_bigint::BigUint;

use super::automaton::{Automaton, Cell};
use super::stain::{Kind, Stain};
use crate::history::{Change, Clock, Key};
use crate::pattern::{Node, Op, Pattern, Plane};
use crate::problem::{Code, Problem};
use crate::rule::{Law, Marks, Rule};
use crate::states::{self, WALL};
use crate::task::{Budget, pause};
use crate::universe::{AdvanceError, Progress, Universe};

const STINT_SECONDS: f64 = 0.001;
/// Going back recomputes about this much, until the checkpoints have been thinned.
const CHECKPOINT_SECONDS: f64 = 0.02;
const MOST_CHECKPOINTS: usize = 24;

/// The last turn that some cells have been through.
#[derive(Clone)]
struct Turn {
    /// The ids of the timeline's first key, and of its last up to the turn.
    keys: (u64, u64),
    generation: BigUint,
    automaton: Rc<Automaton>,
    /// The duty of places that have none of their own, which is part of `rule`.
    ambient: Option<u8>,
    rule: Rule,
}

#[derive(Clone)]
struct Checkpoint {
    turn: Turn,
    generation: BigUint,
    cells: Pattern,
}

/// A generation's cells, taken apart.
pub(super) struct Parts {
    /// The cells that are not in state 0, in the rule underneath.
    pub occupied: Plane,
    pub tinted: Vec<(u8, Plane)>,
}

pub(super) struct Shadow {
    pub kind: Kind,
    stains: Vec<Stain>,
    universe: RefCell<Universe>,
    turn: RefCell<Option<Turn>>,
    /// Only a cache, in the order in which they were made.
    checkpoints: RefCell<Vec<Checkpoint>>,
    /// Seconds of work since the last checkpoint.
    unsaved: std::cell::Cell<f64>,
    memory_limit: usize,
    clock: Clock,
}

impl Shadow {
    /// Half of the memory is for the engines, and half for checkpoints.
    pub fn new(kind: Kind, stains: Vec<Stain>, memory_limit: usize, clock: Clock) -> Self {
        let mut universe = Universe::new(Pattern::new(), Rule::default(), BigUint::ZERO);
        universe.set_memory_limit(memory_limit / 2);
        Self {
            kind,
            stains,
            universe: universe.into(),
            turn: RefCell::default(),
            checkpoints: RefCell::default(),
            unsaved: 0.0.into(),
            memory_limit,
            clock,
        }
    }

    /// The cells at `target`, which follows from the key `last`.
    pub async fn reach(&self, last: &Rc<Key>, target: &BigUint) -> Result<Parts, Problem> {
        let first = last.covering(&BigUint::ZERO);
        let went_back = *self.universe.borrow().generation() > *target;
        let mut turn = match self.resume(last, first.id, target) {
            Some(turn) => turn,
            None => self.take_turn(None, &first, first.id, &first.generation).await?,
        };
        while let Some(next) = self.next_turn(last, &turn).filter(|next| next <= target) {
            let cells = self.run_to(&next).await?;
            let key = last.covering(&next);
            // A stroke replaces its key again and again, and each time the turn is taken afresh.
            if key.generation == *target {
                self.keep(&turn, &next, &cells);
            }
            turn = self.take_turn(Some((&turn, cells)), &key, first.id, &next).await?;
        }
        let cells = self.run_to(target).await?;
        // A loop comes back to the same place again and again.
        if went_back || self.unsaved.get() > CHECKPOINT_SECONDS {
            self.keep(&turn, target, &cells);
        }
        let meaning = |state: u8| turn.automaton.cells[usize::from(state)];
        let occupied = match self.kind {
            Kind::Envelope => cells.restated(|state| meaning(state).state.min(1)).await,
            Kind::Dye => Pattern::new(),
        };
        let tinted = cells.restated(|state| meaning(state).tint).await.by_state().await;
        Ok(Parts { occupied: occupied.live().clone(), tinted })
    }

    /// Puts the universe as near before `target` as it can, unless it has to start afresh.
    fn resume(&self, last: &Rc<Key>, first: u64, target: &BigUint) -> Option<Turn> {
        let leads_there = |turn: &Turn, generation: &BigUint| {
            generation <= target
                && turn.keys == (first, last.covering(&turn.generation).id)
                && self.next_turn(last, turn).is_none_or(|next| next >= *generation)
        };
        let now = self.universe.borrow().generation().clone();
        let present = self.turn.borrow().clone().filter(|turn| leads_there(turn, &now));
        let checkpoints = self.checkpoints.borrow();
        let ahead = checkpoints.iter().filter(|saved| present.is_none() || saved.generation > now);
        let usable = ahead.filter(|saved| leads_there(&saved.turn, &saved.generation));
        let Some(best) = usable.max_by_key(|saved| &saved.generation) else { return present };
        self.restore(best.clone());
        Some(best.turn.clone())
    }

    fn restore(&self, Checkpoint { turn, generation, cells }: Checkpoint) {
        self.universe.borrow_mut().restore(cells, turn.rule.clone(), generation);
        self.turn.replace(Some(turn));
    }

    fn keep(&self, turn: &Turn, generation: &BigUint, cells: &Pattern) {
        self.unsaved.set(0.0);
        let mut checkpoints = self.checkpoints.borrow_mut();
        let is_known =
            |saved: &Checkpoint| saved.generation == *generation && saved.turn.keys == turn.keys;
        let most_nodes = self.memory_limit / 2 / MOST_CHECKPOINTS / Node::BYTES;
        if checkpoints.iter().any(is_known) || cells.distinct_nodes(most_nodes) == most_nodes {
            return;
        }
        if checkpoints.len() == MOST_CHECKPOINTS {
            *checkpoints = checkpoints.drain(..).step_by(2).collect();
        }
        let (turn, generation) = (turn.clone(), generation.clone());
        checkpoints.push(Checkpoint { turn, generation, cells: cells.clone() });
    }

    fn next_turn(&self, last: &Rc<Key>, after: &Turn) -> Option<BigUint> {
        let is_later = |generation: &BigUint| *generation > after.generation;
        let edit = last.and_earlier().take_while(|key| is_later(&key.generation)).last();
        let boundaries = self.stains.iter().flat_map(Stain::boundaries);
        let change = boundaries.filter(|boundary| is_later(boundary)).min();
        let change = change.map(|boundary| (boundary - 1u8).max(&after.generation + 1u8));
        change.into_iter().chain(edit.map(|key| key.generation.clone())).min()
    }

    /// Advances, and gives the cells.
    async fn run_to(&self, target: &BigUint) -> Result<Pattern, Problem> {
        loop {
            let budget = Budget::new(&self.clock, STINT_SECONDS);
            let started = budget.now();
            let progress = self.stint(target, &budget).map_err(|_| Code::DYES_TOO_COSTLY)?;
            self.unsaved.set(self.unsaved.get() + budget.now() - started);
            if progress == Progress::Done {
                return Ok(self.universe.borrow().pattern());
            }
            pause().await;
        }
    }

    fn stint(&self, target: &BigUint, budget: &Budget) -> Result<Progress, AdvanceError> {
        let mut universe = self.universe.borrow_mut();
        match universe.advance(target, budget)? {
            Progress::Done => universe.export(budget),
            Progress::Yielded => Ok(Progress::Yielded),
        }
    }

    /// Makes the edit of `key` if it is due, tints the cells, and gives the places their duties.
    async fn take_turn(
        &self,
        before: Option<(&Turn, Pattern)>,
        key: &Key,
        first: u64,
        generation: &BigUint,
    ) -> Result<Turn, Problem> {
        let (mut cells, mut tints) = (Pattern::new(), Pattern::new());
        if let Some((turn, dyed)) = &before {
            let meaning = |state: u8| turn.automaton.cells[usize::from(state)];
            cells = dyed.restated(|state| meaning(state).state).await;
            tints = dyed.restated(|state| meaning(state).tint).await;
        }
        let before = before.map(|(turn, _)| turn);
        let automaton = self.automaton_for(&key.rule, before)?;
        let (duties, ambient) = self.duties(generation).await;
        if key.generation == *generation {
            // A cell that the edit removes has lived in this generation too.
            let tint = |cell| automaton.settled(cell, ambient).tint;
            tints = merged(&cells, &tints, &duties, tint).await;
            cells = edited(cells, key).await?;
        }
        let next = generation + 1u8;
        let rests = self.stains.iter().flat_map(Stain::boundaries).any(|change| *change == next);
        let state = |cell| {
            let cell = automaton.settled(cell, ambient);
            automaton.state_of(Cell { duty: cell.duty.filter(|_| !rests), ..cell })
        };
        let dyed = merged(&cells, &tints, &duties, state).await;

        let ambient = ambient.filter(|_| !rests);
        let is_same =
            |old: &&Turn| Rc::ptr_eq(&old.automaton, &automaton) && old.ambient == ambient;
        let rule =
            before.filter(is_same).map_or_else(|| automaton.rule(ambient), |old| old.rule.clone());
        let generation = generation.clone();
        let turn = Turn {
            keys: (first, key.id),
            generation: generation.clone(),
            automaton,
            ambient,
            rule,
        };
        self.restore(Checkpoint { turn: turn.clone(), generation, cells: dyed });
        Ok(turn)
    }

    fn automaton_for(&self, rule: &Rule, before: Option<&Turn>) -> Result<Rc<Automaton>, Problem> {
        let base = rule.without_marks();
        if let Some(turn) = before.filter(|turn| turn.automaton.base == base) {
            return Ok(turn.automaton.clone());
        }
        let is_plain = matches!(base.law(), Law::Binary(_) | Law::Generations(_));
        if !is_plain || base.alternates() || rule.marks() == Some(Marks::Investigator) {
            return Err(Code::DYES_NEED_RULE.into());
        }
        let mut tints: Vec<_> = self.stains.iter().map(|stain| stain.tint).collect();
        tints.sort_unstable();
        tints.dedup();
        Automaton::new(self.kind, base, &tints).map(Rc::new).ok_or(Code::DYES_NEED_RULE.into())
    }

    /// Each place's duty, plus 1, and the duty of all other places. A later stain covers an earlier.
    async fn duties(&self, generation: &BigUint) -> (Pattern, Option<u8>) {
        let (mut duties, mut ambient) = (Pattern::new(), None);
        for stain in self.stains.iter().filter(|stain| stain.is_active(generation)) {
            let Some(area) = &stain.area else {
                (duties, ambient) = (Pattern::new(), Some(stain.tint));
                continue;
            };
            let area = Pattern::in_state(Plane::filled(area), stain.tint + 1);
            duties = duties.combine(&area, Op::Or).await;
            pause().await;
        }
        (duties, ambient)
    }
}

/// The cells after an edit. Marks are left out, since none but a wall changes what lives.
async fn edited(cells: Pattern, key: &Key) -> Result<Pattern, Problem> {
    let (before, change) = match &key.change {
        Change::Whole(still) => (Pattern::new(), &still.cells.pattern),
        Change::Flips(flips) => (cells, flips),
    };
    if !states::has_trails(&key.rule) {
        return Ok(before.combine(change, Op::Xor).await);
    }
    // A wall is drawn over an empty cell, a live one or a trail, which are states 0, 1 and 2.
    let walls = if key.whole().is_some() { &[WALL][..] } else { &[WALL, WALL ^ 1, WALL ^ 2] };
    for &state in walls {
        if !states::only(change, state).await.is_empty() {
            return Err(Code::DYES_NEED_RULE.into());
        }
    }
    Ok(before.combine(&states::living(change, &key.rule).clone().into(), Op::Xor).await)
}

/// The pattern in which each place has the state that is chosen for what three patterns say of it.
async fn merged(
    cells: &Pattern,
    tints: &Pattern,
    duties: &Pattern,
    state_for: impl Fn(Cell) -> u8,
) -> Pattern {
    let all = cells.live().combine(tints.live(), Op::Or).await;
    let mut groups = vec![(Cell::default(), all.combine(duties.live(), Op::Or).await)];
    groups = divide(groups, cells, |cell, state| Cell { state, ..cell }).await;
    groups = divide(groups, tints, |cell, tint| Cell { tint, ..cell }).await;
    groups = divide(groups, duties, |cell, duty| Cell { duty: Some(duty - 1), ..cell }).await;
    let mut merged = Pattern::new();
    for (cell, plane) in groups {
        merged = merged.combine(&Pattern::in_state(plane, state_for(cell)), Op::Or).await;
    }
    merged
}

/// Cuts each group of cells up by their states in `pattern`. `with` notes a state other than 0.
async fn divide(
    groups: Vec<(Cell, Plane)>,
    pattern: &Pattern,
    with: impl Fn(Cell, u8) -> Cell,
) -> Vec<(Cell, Plane)> {
    let (states, mut parts) = (pattern.by_state().await, Vec::new());
    for (cell, plane) in groups {
        parts.push((cell, plane.combine(pattern.live(), Op::AndNot).await));
        for (state, cells) in &states {
            parts.push((with(cell, *state), plane.combine(cells, Op::And).await));
        }
    }
    parts.retain(|(_, plane)| !plane.is_empty());
    parts
}
