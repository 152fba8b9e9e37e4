//! Shapes, selections and the clipboard.
//!
//! The page owns the selected rectangle and passes it with each edit. The editor remembers what
//! the last edit carried, so that a selection passes over other cells without picking them up.

use num_bigint::BigUint;

use super::stroke::polyline;
use super::{Error, Notes, Workspace, within_reach};
use crate::edit::{Clip, PasteMode, Soup, Transform};
use crate::engine::Budget;
use crate::format::{self, Document, Format, Warning};
use crate::history::Gesture;
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::universe::{Progress, Universe};

/// A selection with more cells is copied as macrocell, since its RLE would choke a clipboard.
const MOST_RLE_CELLS: f64 = 1e7;

/// A change to a selection.
#[derive(Clone, Debug)]
pub enum SelectionEdit {
    /// Puts its top left here. Moves are one undo step until [`Workspace::finish`].
    Move(Point),
    /// Flips or turns it about its centre.
    Transform(Transform),
    /// Swaps its dead and live cells.
    Invert,
    /// Kills its cells.
    ClearInside,
    /// Kills all other cells.
    ClearOutside,
    /// Replaces its cells with random ones.
    Fill(Soup),
}

/// A universe in two layers.
#[derive(Clone)]
struct Layers {
    selected: Clip,
    rest: Pattern,
}

impl Layers {
    fn merged(&self) -> Pattern {
        self.selected.pasted(&self.rest, PasteMode::Or)
    }
}

/// One layer of a universe, being run apart from the other.
pub struct Advance {
    layers: Layers,
    inside: bool,
    universe: Universe,
    target: BigUint,
}

impl Advance {
    /// Runs until done or out of budget. Dropping an unfinished advance changes nothing.
    pub fn run(&mut self, budget: &Budget) -> Result<Progress, Error> {
        Ok(self.universe.advance(&self.target, budget)?)
    }
}

/// The editing state that goes with one workspace.
#[derive(Default)]
pub struct Editor {
    /// The layers of the last selection edit, and the universe's cells after it.
    carried: Option<(Layers, Pattern)>,
    /// The cells from before the shape being drawn.
    under_shape: Pattern,
    copied: Option<Clip>,
    /// The paste that follows the pointer, with its top left at (0, 0).
    floating: Option<Clip>,
}

impl Editor {
    /// Draws lines through `points`. Unless it is the `first` of its drag, the shape replaces the
    /// one before, in the same undo step.
    pub fn shape(
        &mut self,
        work: &mut Workspace,
        points: &[Point],
        first: bool,
    ) -> Result<(), Error> {
        if first {
            self.under_shape = work.universe.pattern();
        }
        work.set_cells(self.under_shape.combined(&polyline(points)?, Op::Or), Some(Gesture::Stroke))
    }

    /// Edits the cells selected by `rect`, and gives the rectangle that they are in afterwards.
    pub fn apply(
        &mut self,
        work: &mut Workspace,
        rect: &Rect,
        edit: &SelectionEdit,
    ) -> Result<Rect, Error> {
        let carries = matches!(edit, SelectionEdit::Move(_) | SelectionEdit::Transform(_));
        if !carries {
            self.carried = None;
        }
        let Layers { mut selected, mut rest } = self.layers(work, rect);
        match edit {
            SelectionEdit::Move(corner) => selected = selected.at(corner),
            SelectionEdit::Transform(transform) => selected = selected.transformed(*transform),
            SelectionEdit::Invert => selected = selected.inverted(),
            SelectionEdit::ClearInside => selected.cells = Pattern::new(),
            SelectionEdit::ClearOutside => rest = Pattern::new(),
            SelectionEdit::Fill(soup) => selected = soup.fill(rect, work.spare_memory())?,
        }
        let gesture = matches!(edit, SelectionEdit::Move(_)).then_some(Gesture::Stroke);
        self.commit(work, rect, Layers { selected, rest }, gesture)
    }

    /// Prepares to run only the cells inside `rect`, or only those outside it.
    pub fn start_advance(
        &self,
        work: &Workspace,
        rect: &Rect,
        inside: bool,
        generations: &BigUint,
    ) -> Result<Advance, Error> {
        let (rule, now) = (work.universe.rule().clone(), work.universe.generation());
        if rule.alternates() && generations.bit(0) {
            return Err(Error::OddAdvance);
        }
        // Only the parity matters, and starting low leaves the whole range of generations.
        let start = BigUint::from(now.bit(0));
        let layers = self.layers(work, rect);
        let cells = if inside { &layers.selected.cells } else { &layers.rest };
        let target = &start + generations;
        let mut universe = Universe::new(cells.clone(), rule, start);
        universe.set_memory_limit(work.spare_memory());
        Ok(Advance { layers, inside, universe, target })
    }

    /// Puts a finished advance into the universe. The selection grows to hold its cells.
    pub fn end_advance(&mut self, work: &mut Workspace, advance: &Advance) -> Result<Rect, Error> {
        let (mut layers, cells) = (advance.layers.clone(), advance.universe.pattern());
        let rect = layers.selected.rect.clone();
        if advance.inside {
            layers.selected = layers.selected.holding(cells);
        } else {
            layers.rest = cells;
        }
        self.commit(work, &rect, layers, None)
    }

    fn layers(&self, work: &Workspace, rect: &Rect) -> Layers {
        let cells = work.universe.pattern();
        match &self.carried {
            Some((layers, merged)) if layers.selected.rect == *rect && *merged == cells => {
                layers.clone()
            }
            _ => Layers {
                selected: Clip::of(&cells, rect),
                rest: cells.combined(&Pattern::filled(rect), Op::AndNot),
            },
        }
    }

    fn commit(
        &mut self,
        work: &mut Workspace,
        before: &Rect,
        layers: Layers,
        gesture: Option<Gesture>,
    ) -> Result<Rect, Error> {
        let after = layers.selected.rect.clone();
        work.history.attachment.selection = Some(before.clone());
        work.set_cells(layers.merged(), gesture)?;
        work.history.attachment.selection = Some(after.clone());
        self.carried = Some((layers, work.universe.pattern()));
        Ok(after)
    }

    /// Copies the cells in `rect`, and gives them as text for the system's clipboard.
    pub fn copy(&mut self, work: &Workspace, rect: &Rect) -> Result<String, Error> {
        let rule = work.universe.rule().clone();
        let clip = Clip::of(&work.universe.pattern(), rect);
        let home = Clip::tight(clip.cells.clone()).map(|tight| tight.at(&Point::default()).cells);
        // On a bounded grid the place matters, and under a flashing background the parity does.
        let pattern = home.filter(|_| rule.grid().is_none()).unwrap_or_else(|| clip.cells.clone());
        let generation = (rule.alternates() && work.universe.generation().bit(0)).into();
        let document = Document::new(pattern, rule, generation);
        let few = document.pattern.root().weight() <= MOST_RLE_CELLS;
        let rle = few.then(|| format::write(&document, Format::Rle).ok()).flatten();
        let text = rle.map_or_else(|| format::write(&document, Format::Macrocell), Ok)?;
        self.copied = Some(clip);
        Ok(text)
    }

    /// Starts a paste of the pattern in `text`, or else of what was last copied here.
    pub fn float(&mut self, work: &Workspace, text: Option<&[u8]>) -> Result<Vec<Warning>, Error> {
        let (clip, warnings) = match text.map(|text| work.read(text, None)).transpose()? {
            Some((snapshot, warnings)) => (Clip::tight(snapshot.present.pattern), warnings),
            None => (self.copied.clone(), Vec::new()),
        };
        self.floating = Some(clip.ok_or(Error::NothingToPaste)?.at(&Point::default()));
        Ok(warnings)
    }

    /// The pending paste, with its top left at (0, 0).
    pub fn floating(&self) -> Result<&Clip, Error> {
        self.floating.as_ref().ok_or(Error::NothingToPaste)
    }

    /// Flips or turns the pending paste.
    pub fn transform_floating(&mut self, transform: Transform) -> Result<(), Error> {
        let Clip { cells, rect } = self.floating()?;
        let image = Clip { cells: transform.pattern(cells), rect: transform.rect(rect) };
        self.floating = Some(image.at(&Point::default()));
        Ok(())
    }

    /// Puts down a copy of the pending paste, with its top left at `corner`.
    pub fn stamp(
        &self,
        work: &mut Workspace,
        corner: &Point,
        mode: PasteMode,
    ) -> Result<(), Error> {
        let cells = self.floating()?.at(corner).pasted(&work.universe.pattern(), mode);
        work.set_cells(cells, None)
    }

    /// Frees the pending paste.
    pub fn end_paste(&mut self) {
        self.floating = None;
    }
}

impl Workspace {
    /// Starts again at generation 0, with the same rule and random cells in `rect`.
    pub fn new_soup(&mut self, rect: &Rect, soup: Soup, notes: Notes) -> Result<(), Error> {
        let cells = within_reach(soup.fill(rect, self.memory_limit / 2)?.cells)?;
        self.start(cells, notes);
        Ok(())
    }

    /// The rectangle of the last selection edit. Undo and redo restore it.
    pub fn selection(&self) -> Option<&Rect> {
        self.history.attachment.selection.as_ref()
    }

    fn set_cells(&mut self, cells: Pattern, gesture: Option<Gesture>) -> Result<(), Error> {
        let cells = within_reach(cells)?;
        self.history.edit(&mut self.universe, gesture, &|now| now.pattern = cells.clone());
        Ok(())
    }

    /// The memory that a task may borrow. An engine's cache may fill the limit, and must not
    /// starve it.
    fn spare_memory(&self) -> usize {
        self.memory_limit.saturating_sub(self.memory_bytes()).max(self.memory_limit / 4)
    }
}
