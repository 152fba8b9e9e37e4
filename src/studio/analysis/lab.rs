//! Runs a long analysis in slices.
//!
//! An analysis is an `async` function, like any [task](crate::task). It awaits its [`Lab`] to run a
//! pattern or to account for work. An engine needs the budget itself, which a task never sees, so
//! [`Study::run`] does that running between the function's pauses.
//!
//! Inside the lab, a pattern starts at time 0 and lies by the origin, so that times and places fit
//! machine words. Marks are left out of it, since a trail would hide that a spaceship repeats.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use num_bigint::BigUint;

use crate::engine::{EngineChoice, Intent};
use crate::pattern::{Op, Pattern, Point};
use crate::rule::{Lattice, Rule};
use crate::states::{self, WALL};
use crate::task::{Budget, complete, pause};
use crate::universe::{Progress, Universe};

/// An analysis that needs more than this gives up, unless it is given another limit.
const MEMORY_LIMIT: usize = 256 << 20;
/// How many cells are handled between two looks at the clock.
const SLICE: usize = 4096;
/// Only patterns that seem regular are run for longer than this at once, and those suit HashLife.
const LONG_RUN: u64 = 1 << 17;

/// A pattern, and the time at which it looks so.
#[derive(Clone)]
pub struct State {
    pub cells: Pattern,
    pub time: u64,
}

/// The pattern under study, and a universe to try it in.
pub struct Lab {
    pub rule: Rule,
    pub start: State,
    /// Where the lab's origin is in the caller's universe.
    #[cfg(feature = "studio")]
    pub origin: Point,
    /// How many generations the survey has been through.
    pub surveyed: Cell<u64>,
    /// In bytes, for the universe and again for lists of cells.
    pub memory_limit: Cell<usize>,
    generation: BigUint,
    universe: RefCell<Universe>,
    target: Cell<Option<u64>>,
    work: Cell<usize>,
}

impl Lab {
    pub fn new(pattern: &Pattern, rule: Rule, generation: BigUint) -> Rc<Self> {
        let pattern = unmarked(pattern.clone(), &rule);
        let has_no_walls = states::has_trails(&rule) && !pattern.has_states();
        let rule = if has_no_walls { rule.without_marks() } else { rule };
        let mut origin = pattern.bounds().map_or_else(Point::default, |b| Point::new(b.x, b.y));
        let (walled_x, walled_y) = bounded_axes(&rule);
        for (walled, place) in [(walled_x, &mut origin.x), (walled_y, &mut origin.y)] {
            // Whole leaves move far more cheaply than cells.
            *place = if walled { 0.into() } else { &*place >> 8 << 8 };
        }
        let cells = pattern.translated(&Point::new(-&origin.x, -&origin.y));
        let mut universe = Universe::new(Pattern::new(), rule.clone(), BigUint::ZERO);
        universe.set_memory_limit(MEMORY_LIMIT);
        // An experiment takes many short steps, and does not know how many.
        universe.set_intent(Intent::Play);
        Rc::new(Self {
            rule,
            start: State { cells, time: 0 },
            #[cfg(feature = "studio")]
            origin,
            surveyed: Cell::new(0),
            memory_limit: Cell::new(MEMORY_LIMIT),
            generation,
            universe: RefCell::new(universe),
            target: Cell::new(None),
            work: Cell::new(0),
        })
    }

    #[cfg(feature = "studio")]
    pub fn set_memory_limit(&self, bytes: usize) {
        self.memory_limit.set(bytes);
        self.universe.borrow_mut().set_memory_limit(bytes);
    }

    /// The caller's generation at `time`.
    pub fn generation(&self, time: u64) -> BigUint {
        &self.generation + time
    }

    /// A number with the parity of the caller's generation at `time`, which some rules heed.
    pub fn tick(&self, time: u64) -> u64 {
        time + u64::from(self.generation.bit(0))
    }

    /// Whether cells could be the same but for this shift, so many generations later.
    pub fn allows(&self, (x, y): (i64, i64), generations: u64) -> bool {
        let (walled_x, walled_y) = bounded_axes(&self.rule);
        let reach = generations.saturating_mul(self.rule.range().into());
        let is_in_step = !self.rule.alternates() || generations.is_multiple_of(2);
        let turns_triangles = self.rule.lattice() == Lattice::Triangular && (x ^ y) & 1 == 1;
        x.unsigned_abs().max(y.unsigned_abs()) <= reach
            && is_in_step
            && !(turns_triangles || walled_x && x != 0 || walled_y && y != 0)
    }

    /// Puts `state` in the universe.
    pub fn load(&self, state: &State) {
        let tick = self.tick(state.time).into();
        self.universe.borrow_mut().restore(state.cells.clone(), self.rule.clone(), tick);
    }

    /// Runs the universe on to `time`.
    pub async fn advance(&self, time: u64) {
        self.target.set(Some(time));
        pause().await;
    }

    /// The universe's cells.
    pub fn cells(&self) -> Pattern {
        unmarked(self.universe.borrow().pattern(), &self.rule)
    }

    /// The universe's population.
    pub fn population(&self) -> BigUint {
        self.universe.borrow().population()
    }

    /// What `state` has become after this many more generations.
    pub async fn after(&self, state: &State, generations: u64) -> State {
        if generations == 0 {
            return state.clone();
        }
        let time = state.time + generations;
        self.load(state);
        if generations > LONG_RUN {
            self.universe.borrow_mut().set_engine(EngineChoice::HashLife);
        }
        self.advance(time).await;
        self.universe.borrow_mut().set_engine(EngineChoice::Auto);
        State { cells: self.cells(), time }
    }

    /// Accounts for work on this many cells, and now and then lets the task stop.
    pub async fn spend(&self, cells: usize) {
        self.work.set(self.work.get() + cells);
        if self.work.get() >= SLICE {
            self.work.set(0);
            pause().await;
        }
    }
}

/// In History and Super, only what decides which cells live: the live ones, and the walls.
pub fn unmarked(pattern: Pattern, rule: &Rule) -> Pattern {
    if !states::has_trails(rule) {
        return pattern;
    }
    let walls = Pattern::in_state(complete(states::only(&pattern, WALL)), WALL);
    Pattern::from(states::living(&pattern, rule).clone()).combined(&walls, Op::Or)
}

/// Whether the rule's grid ends to the sides, and whether it ends above and below.
pub fn bounded_axes(rule: &Rule) -> (bool, bool) {
    rule.grid().map_or((false, false), |grid| (grid.width() != 0, grid.height() != 0))
}

/// An analysis under way, whose answer is `None` if it gives up.
pub struct Study<T> {
    pub lab: Rc<Lab>,
    work: Pin<Box<dyn Future<Output = Option<T>>>>,
    answer: Option<Option<T>>,
}

impl<T: Clone + 'static> Study<T> {
    pub fn new<F>(lab: Rc<Lab>, work: impl FnOnce(Rc<Lab>) -> F) -> Self
    where
        F: Future<Output = Option<T>> + 'static,
    {
        Self { work: Box::pin(work(lab.clone())), lab, answer: None }
    }

    /// Works until there is an answer, or gives `None` when the budget is spent.
    pub fn run(&mut self, budget: &Budget) -> Option<Option<T>> {
        while self.answer.is_none() {
            self.answer = self.resume(budget);
            if self.answer.is_some() {
                self.work = Box::pin(std::future::pending());
                *self.lab.universe.borrow_mut() =
                    Universe::new(Pattern::new(), Rule::default(), BigUint::ZERO);
            } else if budget.is_spent() {
                break;
            }
        }
        self.answer.clone()
    }

    fn resume(&mut self, budget: &Budget) -> Option<Option<T>> {
        if let Some(time) = self.lab.target.get() {
            match self.lab.universe.borrow_mut().advance(&self.lab.tick(time).into(), budget) {
                Ok(Progress::Done) => self.lab.target.set(None),
                Ok(Progress::Yielded) => return None,
                Err(_) => return Some(None),
            }
        }
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => Some(answer),
            Poll::Pending => None,
        }
    }
}
