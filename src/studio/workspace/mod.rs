//! A universe with its notes and its history: all the work that a page holds.
//!
//! Every change goes through here, so every change can be undone. A change that can take long is an
//! `async` method, to be run by [`Workspace::run`]. It works on patterns of its own and commits them
//! in its last, quick move, so one that fails or is dropped changes nothing. Changes must not
//! overlap, but anything may be read between their slices.

#[cfg(feature = "studio")]
mod bench;
#[cfg(feature = "studio")]
mod blocks;
mod brush;
#[cfg(feature = "studio")]
mod clipboard;
#[cfg(feature = "studio")]
mod editor;
mod files;
#[cfg(feature = "studio")]
mod listing;
mod memory;
mod notes;
mod rules;
mod snapshot;
mod stroke;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use num_bigint::BigUint;

use crate::history::{Clock, Gesture, History, Ledger, Moment, Past, Still, Timeline, Weighed};
use crate::pattern::Pattern;
use crate::problem::Problem;
use crate::rule::Rule;
#[cfg(feature = "studio")]
use crate::story::Pastes;
use crate::task::{Budget, pause, sweep};
use crate::universe::{AdvanceError, Progress, Universe};
#[cfg(feature = "studio")]
pub use bench::Part;
#[cfg(feature = "studio")]
pub use blocks::{Block, BlockName, Capture, Packer, Scope, Unpacker};
#[cfg(feature = "studio")]
pub use clipboard::{Pasted, Placing};
#[cfg(feature = "studio")]
pub use editor::SelectionEdit;
pub use files::{Loaded, Opening};
#[cfg(feature = "studio")]
pub use listing::CellList;
pub use memory::Leeway;
pub use notes::{Label, Notes};
pub use rules::Rules;
pub use snapshot::{Snapshot, View};

/// How long an engine works between two pauses of a task.
const STINT_SECONDS: f64 = 0.001;

/// What a universe is to the person who has it. Undo restores it with the cells.
#[derive(Clone, Default)]
pub struct Work {
    /// Tells this work from all others. Opening a pattern and clearing start another.
    pub id: u64,
    /// The id of the last edit that succeeded, or `None` if the work has only been looked at.
    pub edit: Option<u64>,
    /// The file that it came from, or nothing.
    pub file_name: Rc<str>,
    /// Its name, author, comments, labels and story.
    pub notes: Rc<Notes>,
    /// How many cells the last edit lost over the edge of a bounded grid.
    pub dropped: BigUint,
    /// How many cells it gave another state, because the new rule does not have theirs.
    pub restated: BigUint,
    #[cfg(feature = "studio")]
    selection: Option<editor::Selection>,
}

/// A universe, its notes and its history.
pub struct Workspace {
    universe: RefCell<Universe>,
    history: RefCell<History<Work>>,
    #[cfg(feature = "studio")]
    editor: RefCell<editor::Editor>,
    #[cfg(feature = "studio")]
    clipboard: RefCell<clipboard::Clipboard>,
    /// The pastes of the story in these notes.
    #[cfg(feature = "studio")]
    pastes: RefCell<(Rc<Notes>, Pastes)>,
    rules: RefCell<Rules>,
    ledger: Ledger,
    clock: Clock,
    memory_limit: Cell<usize>,
    /// The part of the limit that is in use elsewhere.
    lent: Cell<usize>,
    /// Whether all that this thread has allocated is this workspace's.
    owns_heap: Cell<bool>,
    /// Each task that is taking a still of the present holds a clone, and time waits for it.
    standstill: Rc<()>,
}

impl Workspace {
    /// An empty universe of Life. Its ids count on from `seed`.
    pub fn new(clock: Clock, seed: u64) -> Self {
        let ledger = Ledger::new(seed);
        let work = Work { id: ledger.id(), ..Work::default() };
        let workspace = Self {
            universe: Universe::new(Pattern::new(), Rule::default(), BigUint::ZERO).into(),
            history: History::new(Rule::default(), work, ledger.clone(), clock).into(),
            #[cfg(feature = "studio")]
            editor: RefCell::default(),
            #[cfg(feature = "studio")]
            clipboard: RefCell::default(),
            #[cfg(feature = "studio")]
            pastes: RefCell::default(),
            rules: RefCell::default(),
            ledger,
            clock,
            memory_limit: Cell::new(0),
            lent: Cell::new(0),
            owns_heap: Cell::new(false),
            standstill: Rc::default(),
        };
        workspace.set_memory_limit(1 << 30);
        workspace
    }

    /// The universe as it is now.
    pub fn universe(&self) -> Ref<'_, Universe> {
        self.universe.borrow()
    }

    /// The universe, for its engine settings. Its cells, rule and generation must not be changed
    /// this way.
    pub fn universe_mut(&self) -> RefMut<'_, Universe> {
        self.universe.borrow_mut()
    }

    /// The timeline, and the steps to undo and redo.
    pub fn history(&self) -> Ref<'_, History<Work>> {
        self.history.borrow()
    }

    /// Which work this is.
    pub fn work(&self) -> Ref<'_, Work> {
        Ref::map(self.history(), |history| &history.attachment)
    }

    /// Says that the open work is one that another workspace had, under this id.
    pub fn carry_on(&self, id: u64) {
        self.history.borrow_mut().attachment.id = id;
    }

    /// The present, with its cells taken out of the engine. Time stands still until it has them.
    pub async fn present(&self) -> Result<Moment, Problem> {
        let _standstill = self.standstill.clone();
        loop {
            let budget = Budget::new(&self.clock, STINT_SECONDS);
            if let Some(still) =
                self.change(|history, universe| history.still(universe, &budget))?
            {
                let (pattern, generation) = (still.cells.pattern.clone(), still.generation.clone());
                return Ok(Moment { pattern, generation, rule: self.universe().rule().clone() });
            }
            pause().await;
        }
    }

    fn stands_still(&self) -> bool {
        Rc::strong_count(&self.standstill) > 1
    }

    /// Starts another work at generation 0, with the same rule and no cells or notes.
    pub async fn clear(&self) -> Result<(), Problem> {
        let rule = self.universe().rule().clone();
        self.start(Moment { rule, ..Moment::default() }, None, Work::default()).await
    }

    /// Starts another work, as an undo step.
    async fn start(&self, present: Moment, past: Option<Past>, work: Work) -> Result<(), Problem> {
        rules::await_kernel(&present.rule).await;
        self.learn(&present.rule);
        let timeline = Timeline::of(&present, past, &self.ledger).await;
        let (key, Moment { pattern, generation, .. }) = (&timeline.last, present);
        let mut near = None;
        if key.generation != generation {
            let cells = Weighed::beside(Pattern::new(), pattern).await;
            near = Some(Rc::new(Still { key: key.id, generation: generation.clone(), cells }));
        }
        // Undo would otherwise have to run the old work all over again.
        self.present().await?;
        self.change(|history, universe| {
            history.begin(universe, timeline, near, &generation);
            history.attachment = Work { id: self.ledger.id(), ..work };
        });
        Ok(())
    }

    /// Returns to the pattern as it was before it first ran.
    pub async fn reset(&self) -> Result<(), Problem> {
        self.present().await?;
        self.change(History::reset);
        Ok(())
    }

    /// Replaces the notes, as an undo step. A story's pastes stay, since the timeline depends on them.
    pub fn set_notes(&self, notes: Notes) {
        #[cfg(feature = "studio")]
        let notes = Notes { story: notes.story.with_pastes_of(&self.work().notes.story), ..notes };
        if notes != *self.work().notes {
            self.change(|history, universe| {
                history.mark(universe);
                history.attachment.notes = Rc::new(notes);
            });
            self.count_edit(BigUint::ZERO);
        }
    }

    /// Works for about `seconds` towards `target`, forwards or backwards, but never to before the
    /// timeline's start. After `Yielded`, call again with the same target. All travel is one undo
    /// step until [`Self::finish`].
    pub fn go_to(&self, target: &BigUint, seconds: f64) -> Result<Progress, Problem> {
        let budget = Budget::new(&self.clock, seconds);
        if !sweep(&budget) || (self.stands_still() && target != self.universe().generation()) {
            return Ok(Progress::Yielded);
        }
        self.share_memory();
        #[cfg(feature = "studio")]
        let pastes = self.pastes();
        // Pastes, and edits further along the timeline, read the cells as soon as they come to them.
        #[cfg(all(feature = "studio", feature = "states"))]
        self.change(|history, universe| {
            let is_past_edits = history.timeline().last.generation <= *universe.generation();
            universe.set_only_watching(is_past_edits && pastes.is_empty());
        });
        #[cfg(feature = "studio")]
        let advance = |universe: &mut _, target: &_, budget: &Budget| {
            pastes.advance(universe, target, budget)
        };
        #[cfg(not(feature = "studio"))]
        let advance = Universe::advance;
        match self.change(|history, universe| history.go_to(universe, target, &budget, advance)) {
            Err(AdvanceError::OutOfMemory { .. }) => Err(self.out_of_memory()),
            outcome => Ok(outcome?),
        }
    }

    #[cfg(feature = "studio")]
    fn pastes(&self) -> Ref<'_, Pastes> {
        let notes = self.work().notes.clone();
        if !Rc::ptr_eq(&notes, &self.pastes.borrow().0) {
            self.pastes.replace((notes.clone(), Pastes::of(&notes.story)));
        }
        Ref::map(self.pastes.borrow(), |(_, pastes)| pastes)
    }

    /// Ends the timeline at the present, for a run that has gone on after its pattern died.
    #[cfg(feature = "studio")]
    pub fn end_timeline(&self) {
        self.change(|history, universe| history.end_at(universe));
    }

    /// Closes the current undo step.
    pub fn finish(&self) {
        self.history.borrow_mut().finish();
    }

    /// Whether a stroke or a drag has changed cells, and has not ended.
    pub fn is_mid_stroke(&self) -> bool {
        self.history().gesture() == Some(Gesture::Stroke)
    }

    /// Starts to undo a step, if there is one. To complete it, [`Self::go_to`] the generation
    /// given, then [`Self::finish`].
    pub fn undo(&self) -> Option<BigUint> {
        self.change(History::undo)
    }

    /// The reverse of [`Self::undo`], completed in the same way.
    pub fn redo(&self) -> Option<BigUint> {
        self.change(History::redo)
    }

    /// Starts to undo `edit`, if it is the last, and all the travel since. It is completed as
    /// [`Self::undo`] is.
    #[cfg(feature = "studio")]
    pub fn revert(&self, edit: u64) -> Option<BigUint> {
        let mut target = None;
        while self.work().edit == Some(edit) && self.history().can_undo() {
            target = self.change(|history, universe| history.undo_from(universe, target.take()));
        }
        target
    }

    fn change<T>(&self, change: impl FnOnce(&mut History<Work>, &mut Universe) -> T) -> T {
        change(&mut self.history.borrow_mut(), &mut self.universe.borrow_mut())
    }

    /// Notes that an edit has succeeded.
    fn count_edit(&self, dropped: BigUint) {
        let work = &mut self.history.borrow_mut().attachment;
        (work.edit, work.dropped, work.restated) = (Some(self.ledger.id()), dropped, BigUint::ZERO);
    }
}
