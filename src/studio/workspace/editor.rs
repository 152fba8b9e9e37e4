//! Shapes, selections, soups and the clipboard.
//!
//! The page owns the selected rectangle and passes it with each edit. The work remembers what the
//! last edit carried, so that a selection passes over other cells without picking them up.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use num_bigint::BigUint;

use super::brush::{Brush, confine, within_reach};
use super::stroke::polyline;
use super::{Notes, STINT_SECONDS, Snapshot, Work, Workspace};
use crate::edit::{Clip, PasteMode, Soup, Transform};
use crate::format::{self, Document, Format, ReadOptions, Warning};
use crate::history::{Gesture, Moment};
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::task::{Budget, pause};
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
    /// Runs its cells alone for this many generations, and grows to hold what they become.
    AdvanceInside(BigUint),
    /// Runs all other cells alone.
    AdvanceOutside(BigUint),
}

/// A universe in two layers.
#[derive(Clone)]
struct Layers {
    selected: Clip,
    rest: Pattern,
}

/// The selection as an edit left it.
#[derive(Clone)]
pub(super) struct Selection {
    pub rect: Rect,
    /// The layers, for as long as the universe and the page's hold on them are as stamped.
    pub carried: Option<Rc<Carried>>,
}

pub(super) struct Carried {
    layers: Layers,
    stamp: Stamp,
}

/// A key of the timeline, a generation, and how many selections have been dropped.
type Stamp = (u64, BigUint, u32);

/// What editing keeps that undo does not restore.
#[derive(Default)]
pub(super) struct Editor {
    /// The cells that the shape being drawn has brought to life.
    shape: Pattern,
    drops: u32,
    copied: Option<Clip>,
    /// The paste that follows the pointer, with its top left at (0, 0).
    floating: Option<Clip>,
}

impl Workspace {
    /// Starts another work at generation 0, with the same rule and random cells in `rect`.
    pub async fn new_soup(&self, rect: &Rect, soup: Soup, notes: Notes) -> Result<(), Problem> {
        let (mut pattern, rule) = (soup.fill(rect).await?.cells, self.universe().rule().clone());
        within_reach(&pattern)?;
        confine(&mut pattern, &rule);
        let work = Work { notes: Rc::new(notes), ..Work::default() };
        self.start(Moment { pattern, rule, generation: BigUint::ZERO }, None, work).await
    }

    /// Draws lines through `points`. Until [`Self::finish`] or any travel, each shape replaces the
    /// one before, in the same undo step.
    pub async fn shape(&self, points: &[Point]) -> Result<(), Problem> {
        let erased =
            if self.is_mid_stroke() { self.editor.borrow().shape.clone() } else { Pattern::new() };
        let cells = polyline(points)?;
        let under = self.cells_in(&cells).await?.combine(&erased, Op::AndNot).await;
        let added = cells.combine(&under, Op::AndNot).await;
        self.paint(&Brush { erased, cells, op: Op::Or }, Some(Gesture::Stroke)).await?;
        self.editor.borrow_mut().shape = added;
        Ok(())
    }

    /// The live cells under `mask`.
    pub async fn cells_in(&self, mask: &Pattern) -> Result<Pattern, Problem> {
        if self.can_flip(mask.weight()) {
            return Ok(self.universe().cells_in(mask));
        }
        Ok(self.present().await?.pattern.combine(mask, Op::And).await)
    }

    /// The rectangle of the last selection edit. Undo and redo restore it.
    pub fn selection(&self) -> Option<Rect> {
        Some(self.work().selection.as_ref()?.rect.clone())
    }

    /// Lets go of the cells that the selection carries, so that the next edit takes what it covers.
    pub fn drop_selection(&self) {
        self.editor.borrow_mut().drops += 1;
    }

    /// Edits the cells selected by `rect`, and gives the rectangle that they are in afterwards.
    pub async fn edit_selection(&self, rect: &Rect, edit: &SelectionEdit) -> Result<Rect, Problem> {
        let present = self.present().await?;
        // These two are about every cell in the frame, carried or not.
        let covers = matches!(edit, SelectionEdit::Invert | SelectionEdit::Fill(_));
        let Layers { mut selected, mut rest } = match self.carried(rect).filter(|_| !covers) {
            Some(carried) => carried.layers.clone(),
            None => Layers {
                selected: Clip::of(&present.pattern, rect).await,
                rest: present.pattern.combine(&Pattern::filled(rect), Op::AndNot).await,
            },
        };
        match edit {
            SelectionEdit::Move(corner) => selected = selected.at(corner).await,
            SelectionEdit::Transform(turn) => selected = selected.transformed(*turn).await,
            SelectionEdit::Invert => selected = selected.inverted().await,
            SelectionEdit::ClearInside => selected.cells = Pattern::new(),
            SelectionEdit::ClearOutside => rest = Pattern::new(),
            SelectionEdit::Fill(soup) => selected = soup.fill(rect).await?,
            SelectionEdit::AdvanceInside(by) => {
                selected = selected.holding(self.run_apart(selected.cells.clone(), by).await?);
            }
            SelectionEdit::AdvanceOutside(by) => rest = self.run_apart(rest, by).await?,
        }
        let merged = rest.combine(&selected.cells, Op::Or).await;
        let gesture = matches!(edit, SelectionEdit::Move(_)).then_some(Gesture::Stroke);
        // The undo step must hold the rectangle from before, which may be the first of its kind.
        let before = Selection { rect: rect.clone(), carried: self.carried(rect) };
        self.history.borrow_mut().attachment.selection = Some(before);
        self.commit(&present, present.rule.clone(), merged, gesture).await?;

        let rect = selected.rect.clone();
        // An emptied selection has nothing to carry, and takes what it covers next.
        let carried = (!matches!(edit, SelectionEdit::ClearInside)).then(|| {
            Rc::new(Carried { layers: Layers { selected, rest }, stamp: self.stamp_now() })
        });
        self.history.borrow_mut().attachment.selection =
            Some(Selection { rect: rect.clone(), carried });
        Ok(rect)
    }

    fn carried(&self, rect: &Rect) -> Option<Rc<Carried>> {
        let carried = self.work().selection.as_ref()?.carried.clone()?;
        (carried.layers.selected.rect == *rect && carried.stamp == self.stamp_now())
            .then_some(carried)
    }

    fn stamp_now(&self) -> Stamp {
        let now = self.universe().generation().clone();
        (self.history().timeline().last.covering(&now).id, now, self.editor.borrow().drops)
    }

    /// What `cells` become on their own, under the present rule.
    async fn run_apart(&self, cells: Pattern, generations: &BigUint) -> Result<Pattern, Problem> {
        let rule = self.universe().rule().clone();
        if rule.alternates() && generations.bit(0) {
            return Err(Code::ODD_ADVANCE.into());
        }
        // Only the parity matters, and starting low leaves the whole range of generations.
        let start = BigUint::from(self.universe().generation().bit(0));
        let target = &start + generations;
        let mut universe = Universe::new(cells, rule, start);
        // An engine fills whatever it is given, and the main one's cache must not starve it.
        self.universe_mut().shed();
        universe.set_memory_limit(self.spare_memory() / 4 * 3);
        loop {
            let budget = Budget::new(&self.clock, STINT_SECONDS);
            if universe.advance(&target, &budget)? == Progress::Done
                && universe.export(&budget)? == Progress::Done
            {
                return Ok(universe.pattern());
            }
            pause().await;
        }
    }

    /// Copies the cells selected by `rect`, and gives them as text for the system's clipboard,
    /// unless that would be more than `longest` bytes.
    pub async fn copy(&self, rect: &Rect, longest: usize) -> Result<Option<String>, Problem> {
        let clip = match self.carried(rect) {
            Some(carried) => carried.layers.selected.clone(),
            None => {
                Clip { cells: self.cells_in(&Pattern::filled(rect)).await?, rect: rect.clone() }
            }
        };
        let rule = self.universe().rule().clone();
        // On a bounded grid the place matters, and under a flashing background the parity does.
        let pattern = match Clip::tight(clip.cells.clone()).filter(|_| rule.grid().is_none()) {
            Some(tight) => tight.at(&Point::default()).await.cells,
            None => clip.cells.clone(),
        };
        let generation = (rule.alternates() && self.universe().generation().bit(0)).into();
        let document = Document::new(pattern, rule, generation);
        let mut text = None;
        if document.pattern.weight() <= MOST_RLE_CELLS {
            text = encode_within(&document, Format::Rle, longest).await;
        }
        if text.is_none() {
            text = encode_within(&document, Format::Macrocell, longest).await;
        }
        self.editor.borrow_mut().copied = Some(clip);
        Ok(text)
    }

    /// Starts a paste of the pattern in `text`, or else of what was last copied here. Gives the
    /// reader's warnings, and the text's rule if it names another than the universe's.
    pub async fn float(
        &self,
        text: Option<&[u8]>,
    ) -> Result<(Vec<Warning>, Option<Rule>), Problem> {
        let own = self.universe().rule().unbounded();
        let (mut clip, mut warnings, mut rule) =
            (self.editor.borrow().copied.clone(), Vec::new(), None);
        if let Some(text) = text {
            let (default_rule, memory_limit) = (Some(own.clone()), self.memory_limit.get());
            let options = ReadOptions { default_rule, memory_limit, ..ReadOptions::default() };
            let (Snapshot { present, .. }, doubts) = Snapshot::open(text, &options).await?;
            (clip, warnings) = (Clip::tight(present.pattern), doubts);
            rule = Some(present.rule).filter(|rule| rule.unbounded() != own);
        }
        let clip = clip.ok_or(Code::NOTHING_TO_PASTE)?.at(&Point::default()).await;
        self.editor.borrow_mut().floating = Some(clip);
        Ok((warnings, rule))
    }

    /// The pending paste, with its top left at (0, 0).
    pub fn floating(&self) -> Result<Clip, Problem> {
        self.editor.borrow().floating.clone().ok_or(Code::NOTHING_TO_PASTE.into())
    }

    /// Flips or turns the pending paste.
    pub async fn transform_floating(&self, transform: Transform) -> Result<(), Problem> {
        let Clip { cells, rect } = self.floating()?;
        let image = Clip { cells: transform.pattern(&cells).await, rect: transform.rect(&rect) };
        let image = image.at(&Point::default()).await;
        self.editor.borrow_mut().floating = Some(image);
        Ok(())
    }

    /// Puts down a copy of the pending paste, with its top left at `corner`.
    pub async fn stamp(&self, corner: &Point, mode: PasteMode) -> Result<(), Problem> {
        let Clip { cells, rect } = self.floating()?.at(corner).await;
        let erased = if mode == PasteMode::Copy { Pattern::filled(&rect) } else { Pattern::new() };
        let op = if mode == PasteMode::Xor { Op::Xor } else { Op::Or };
        let outcome = self.paint(&Brush { erased, cells, op }, None).await?;
        if outcome.has_dropped && !outcome.is_change {
            Err(Code::PASTE_OUTSIDE_GRID.into())
        } else {
            Ok(())
        }
    }

    /// Frees the pending paste.
    pub fn end_paste(&self) {
        self.editor.borrow_mut().floating = None;
    }
}

/// The text of a file, unless it cannot be written. Writing stops as soon as it is too long.
async fn encode_within(document: &Document, format: Format, longest: usize) -> Option<String> {
    let text = RefCell::new(String::new());
    let mut sink = |piece: &str| text.borrow_mut().push_str(piece);
    let mut writing = pin!(format::stream(document, format, &mut sink));
    let whole = poll_fn(|context| match writing.as_mut().poll(context) {
        _ if text.borrow().len() > longest => Poll::Ready(None),
        poll => poll.map(Result::ok),
    });
    whole.await.map(|()| text.take())
}
