//! A universe with its notes and its history: all the work that a page holds.
//!
//! Every change goes through here, so every change can be undone. A call that fails changes
//! nothing, except that travel stays at the whole generation it reached.

#[cfg(feature = "studio")]
mod editor;
mod json;
mod snapshot;
mod stroke;

use std::rc::Rc;

use num_bigint::BigUint;

use crate::format::{
    self, Description, Document, Format, ReadError, ReadOptions, Warning, WriteError,
};
use crate::history::{Clock, Gesture, History, Moment, Timeline};
use crate::pattern::{LIMIT_BITS, Op, Pattern, Point};
use crate::rule::Rule;
use crate::universe::{AdvanceError, Progress, Universe};
#[cfg(feature = "studio")]
pub use editor::{Advance, Editor, SelectionEdit};
pub use snapshot::{Snapshot, SnapshotError, View};

/// History gets this fraction of the memory limit. The split is fixed, because lowering an
/// engine's limit can cost it its cache.
const HISTORY_SHARE: usize = 8;

/// What people have written about a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The pattern's name, or nothing.
    pub name: String,
    /// Who found or made it, or nothing.
    pub author: String,
    /// Lines of free text.
    pub comments: Vec<String>,
    /// Texts pinned to cells.
    pub labels: Vec<Label>,
}

impl Notes {
    /// `moment`, with as much of these notes as a pattern file holds.
    pub fn document(&self, Moment { pattern, rule, generation }: Moment) -> Document {
        let Self { name, author, comments, .. } = self.clone();
        Document { pattern, rule, generation, description: Description { name, author, comments } }
    }
}

/// A short text pinned to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The cell.
    pub at: Point,
    /// The text, which is never markup.
    pub text: String,
}

/// What a load has to tell.
#[derive(Debug)]
pub struct Loaded {
    /// Whatever the reader dropped or doubted.
    pub warnings: Vec<Warning>,
    /// The camera, if a snapshot with one was loaded.
    pub view: Option<View>,
}

/// Why a workspace refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Advance(#[from] AdvanceError),
    #[cfg(feature = "studio")]
    #[error(transparent)]
    Fill(#[from] crate::edit::FillError),
    #[error("A slanting line can be at most {} cells long. Zoom in.", stroke::LONGEST_SLANT)]
    LineTooLong,
    #[error("That would put cells past the limit on coordinates, 2^{LIMIT_BITS}.")]
    TooFar,
    #[cfg(feature = "studio")]
    #[error("There are no live cells to paste.")]
    NothingToPaste,
    #[cfg(feature = "studio")]
    #[error("This rule's background flashes, so a part can only advance by an even number.")]
    OddAdvance,
}

/// What undo restores besides the universe.
#[derive(Clone, Default)]
struct Attachment {
    notes: Rc<Notes>,
    #[cfg(feature = "studio")]
    selection: Option<crate::pattern::Rect>,
}

/// A universe, its notes and its history.
pub struct Workspace {
    universe: Universe,
    history: History<Attachment>,
    memory_limit: usize,
}

impl Workspace {
    /// An empty universe of Life.
    pub fn new(clock: Clock) -> Self {
        let universe = Universe::new(Pattern::new(), Rule::default(), BigUint::ZERO);
        let history = History::new(&universe, clock);
        let mut workspace = Self { universe, history, memory_limit: 0 };
        workspace.set_memory_limit(1 << 30);
        workspace
    }

    /// The universe as it is now.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The universe, for its engine settings. Its cells, rule and generation
    /// must not be changed this way.
    pub fn universe_mut(&mut self) -> &mut Universe {
        &mut self.universe
    }

    /// Limits the universe and its history together.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        self.history.set_budget(&self.universe, bytes / HISTORY_SHARE);
        self.universe.set_memory_limit(bytes - bytes / HISTORY_SHARE);
    }

    /// The memory that the universe and its history take.
    pub fn memory_bytes(&self) -> usize {
        self.universe.memory_bytes() + self.history.bytes()
    }

    /// Opens a snapshot or a pattern in any format. `rule` replaces the rule that it names.
    pub fn load(&mut self, bytes: &[u8], rule: Option<Rule>) -> Result<Loaded, Error> {
        let (Snapshot { present, past, notes, view }, warnings) = self.read(bytes, rule)?;
        self.history.begin(&mut self.universe, &present, past);
        self.set_attachment(notes);
        Ok(Loaded { warnings, view })
    }

    fn read(&self, bytes: &[u8], rule: Option<Rule>) -> Result<(Snapshot, Vec<Warning>), Error> {
        crate::task::complete(Snapshot::open(
            bytes,
            &ReadOptions { rule, memory_limit: self.memory_limit },
        ))
    }

    /// Starts again at generation 0, with the same rule and no cells or notes.
    pub fn clear(&mut self) {
        self.start(Pattern::new(), Notes::default());
    }

    fn start(&mut self, pattern: Pattern, notes: Notes) {
        let start = Moment { pattern, rule: self.universe.rule().clone(), ..Moment::default() };
        self.history.begin(&mut self.universe, &start, None);
        self.set_attachment(notes);
    }

    fn set_attachment(&mut self, notes: Notes) {
        self.history.attachment = Attachment::default();
        self.history.attachment.notes = Rc::new(notes);
    }

    /// Sets the cells on lines through `points`. Strokes are one undo step until [`Self::finish`].
    pub fn stroke(&mut self, points: &[Point], alive: bool) -> Result<(), Error> {
        let cells = within_reach(stroke::polyline(points)?)?;
        self.history.edit(&mut self.universe, Some(Gesture::Stroke), &|now| {
            now.pattern = now.pattern.combined(&cells, if alive { Op::Or } else { Op::AndNot });
        });
        Ok(())
    }

    /// Changes the rule from this generation on.
    pub fn set_rule(&mut self, rule: Rule) {
        self.history.edit(&mut self.universe, None, &|now| now.rule = rule.clone());
    }

    /// Returns to the pattern as it was before it first ran.
    pub fn reset(&mut self) {
        self.history.reset(&mut self.universe);
    }

    /// The name, author, comments and labels.
    pub fn notes(&self) -> &Notes {
        &self.history.attachment.notes
    }

    /// Replaces the notes, as an undo step.
    pub fn set_notes(&mut self, notes: Notes) {
        if notes != *self.notes() {
            self.history.mark(&self.universe);
            self.history.attachment.notes = Rc::new(notes);
        }
    }

    /// Works for about `seconds` towards `target`, forwards or backwards, but never to before the
    /// timeline's start. After `Yielded`, call again with the same target. All travel is one undo
    /// step until [`Self::finish`].
    pub fn go_to(&mut self, target: &BigUint, seconds: f64) -> Result<Progress, Error> {
        self.history.go_to(&mut self.universe, target, seconds).map_err(|error| match error {
            // People know only the limit that they set, not the engine's share of it.
            AdvanceError::OutOfMemory { .. } => {
                AdvanceError::OutOfMemory { limit: self.memory_limit }.into()
            }
            other => other.into(),
        })
    }

    /// Closes the current undo step.
    pub fn finish(&mut self) {
        self.history.finish();
    }

    /// Starts to undo a step, if there is one. To complete it, [`Self::go_to`] the generation
    /// given, then [`Self::finish`].
    pub fn undo(&mut self) -> Option<BigUint> {
        self.history.undo(&mut self.universe)
    }

    /// The reverse of [`Self::undo`], completed in the same way.
    pub fn redo(&mut self) -> Option<BigUint> {
        self.history.redo(&mut self.universe)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// The generations that have been visited.
    pub fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    /// The universe and its description, as a pattern file.
    pub fn export(&self, format: Format) -> Result<String, Error> {
        Ok(format::write(&self.document(), format)?)
    }

    /// What other programs would lose from [`Self::export`] in this format.
    pub fn caveat(&self, format: Format) -> Option<&'static str> {
        format::caveat(&self.document(), format)
    }

    fn document(&self) -> Document {
        self.notes().document(Moment::of(&self.universe))
    }

    /// The work as JSON that [`Self::load`] restores. `with_past` adds what reset and stepping
    /// back need.
    pub fn snapshot(&self, view: Option<&View>, with_past: bool) -> Result<String, Error> {
        let present = Moment::of(&self.universe);
        let past = with_past.then(|| self.timeline().past(&present.generation));
        let snapshot = Snapshot { present, past, notes: self.notes().clone(), view: view.cloned() };
        Ok(crate::task::complete(snapshot.write())?)
    }
}

fn within_reach(pattern: Pattern) -> Result<Pattern, Error> {
    if pattern.level() > LIMIT_BITS + 1 { Err(Error::TooFar) } else { Ok(pattern) }
}
