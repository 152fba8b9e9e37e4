//! Copying and pasting.
//!
//! A copy keeps the states of its own rule, and is [converted](states::convert) only where it is
//! shown or put down. So changing to its rule in the middle of a paste brings them all back.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use num_bigint::BigUint;

use super::Workspace;
use super::brush::Brush;
use crate::edit::{Clip, PasteMode, Transform};
use crate::format::{self, Document, Format, Warning};
use crate::history::Moment;
use crate::pattern::{Op, Pattern, Point, Rect, low_bits};
use crate::problem::{Code, Problem};
use crate::rule::{Lattice, Rule};
use crate::states;
use crate::task::complete;

/// A selection with more cells is copied as macrocell, since its RLE would choke a clipboard.
const MOST_RLE_CELLS: f64 = 1e7;

/// Cells, and the rule whose states they have.
#[derive(Clone)]
struct Cutting {
    clip: Clip,
    rule: Rule,
}

impl Cutting {
    /// The same cells in another rule, and how many have changed.
    async fn shown_in(&self, rule: &Rule) -> (Self, BigUint) {
        let mut clip = self.clip.clone();
        let count = states::convert(&mut clip.cells, &self.rule, rule).await;
        (Self { clip, rule: rule.clone() }, count)
    }
}

#[derive(Default)]
pub(super) struct Clipboard {
    copied: Option<Cutting>,
    /// The paste that follows the pointer, and how it was last shown.
    floating: Option<(Cutting, Cutting)>,
}

/// What a paste has to tell.
#[derive(Debug)]
pub struct Pasted {
    /// Its cells and their frame.
    pub clip: Clip,
    /// Whatever was dropped, doubted or changed.
    pub warnings: Vec<Warning>,
    /// The rule that it came from, if its cells would do otherwise there.
    pub rule: Option<Rule>,
}

/// How a program pastes. The cells are turned, then put in their place, and then advanced.
#[derive(Clone, Debug)]
pub struct Placing {
    /// Flips and turns, in order.
    pub transforms: Vec<Transform>,
    /// Where the top left of the cells' bounds goes.
    pub corner: Point,
    /// For how many generations they run alone.
    pub advance: BigUint,
    /// How they meet the cells that are there.
    pub mode: PasteMode,
}

impl Workspace {
    /// Copies the cells selected by `rect`, and gives them as text for the system's clipboard,
    /// unless that would be more than `longest` bytes.
    pub async fn copy(&self, rect: &Rect, longest: usize) -> Result<Option<String>, Problem> {
        let (clip, rule) = (self.selected(rect).await?, self.universe().rule().clone());
        // On a bounded grid the place matters, and under a flashing background the parity does.
        let pattern = match Clip::tight(clip.cells.clone()).filter(|_| rule.grid().is_none()) {
            Some(tight) => by_origin(&tight, &rule).await.cells,
            None => clip.cells.clone(),
        };
        let generation = (rule.alternates() && self.universe().generation().bit(0)).into();
        let document = Document::new(pattern, rule.clone(), generation);
        let mut text = None;
        if document.pattern.weight() <= MOST_RLE_CELLS {
            text = encode_within(&document, Format::Rle, longest).await;
        }
        if text.is_none() {
            text = encode_within(&document, Format::Macrocell, longest).await;
        }
        self.clipboard.borrow_mut().copied = Some(Cutting { clip, rule });
        Ok(text)
    }

    /// Starts a paste of the pattern in `text`, or else of what was last copied here.
    pub async fn float(&self, text: Option<&[u8]>) -> Result<Pasted, Problem> {
        let (mut source, mut pasted) = self.take_up(text).await?;
        source.clip = by_origin(&source.clip, &source.rule).await;
        let (shown, count) = source.shown_in(&self.rule()).await;
        pasted.clip = shown.clip.clone();
        pasted.warnings.extend(changes(count));
        self.learn(&source.rule);
        self.clipboard.borrow_mut().floating = Some((source, shown));
        Ok(pasted)
    }

    /// Pastes the pattern in `text` at once. The pending paste has no part in it.
    pub async fn place(&self, text: &[u8], placing: &Placing) -> Result<Pasted, Problem> {
        let (Cutting { mut clip, rule: from }, mut pasted) = self.take_up(Some(text)).await?;
        let rule = self.rule();
        pasted.warnings.extend(changes(states::convert(&mut clip.cells, &from, &rule).await));
        for &transform in &placing.transforms {
            clip = clip.transformed(transform, &rule).await?;
        }
        clip = Clip::tight(clip.cells).ok_or(Code::NOTHING_TO_PASTE)?.at(&placing.corner).await;
        if placing.advance != BigUint::ZERO {
            clip = clip.holding(self.run_apart(clip.cells.clone(), &placing.advance).await?);
        }
        self.put_down(clip.clone(), placing.mode).await?;
        Ok(Pasted { clip, ..pasted })
    }

    fn rule(&self) -> Rule {
        self.universe().rule().clone()
    }

    async fn take_up(&self, text: Option<&[u8]>) -> Result<(Cutting, Pasted), Problem> {
        let own = self.universe().rule().unbounded();
        let (mut source, mut warnings) = (self.clipboard.borrow().copied.clone(), Vec::new());
        if let Some(text) = text {
            let (Moment { pattern, rule, .. }, doubts) = self.read(text, own.clone()).await?;
            (source, warnings) = (Clip::tight(pattern).map(|clip| Cutting { clip, rule }), doubts);
        }
        let source = source.ok_or(Code::NOTHING_TO_PASTE)?;
        let is_foreign = |rule: &Rule| ![&own, &own.without_marks()].contains(&&rule.unbounded());
        let rule = Some(source.rule.clone()).filter(|rule| text.is_some() && is_foreign(rule));
        Ok((source.clone(), Pasted { clip: source.clip, warnings, rule }))
    }

    /// The pending paste in the rule in force. Its top left is at (0, 0), or for triangles (1, 0).
    pub fn floating(&self) -> Result<Clip, Problem> {
        let (universe, mut clipboard) = (self.universe(), self.clipboard.borrow_mut());
        let (source, shown) = clipboard.floating.as_mut().ok_or(Code::NOTHING_TO_PASTE)?;
        if shown.rule != *universe.rule() {
            *shown = complete(source.shown_in(universe.rule())).0;
        }
        Ok(shown.clip.clone())
    }

    /// Flips or turns the pending paste.
    pub async fn transform_floating(&self, transform: Transform) -> Result<(), Problem> {
        let floating = self.clipboard.borrow().floating.clone();
        let (mut source, _) = floating.ok_or(Code::NOTHING_TO_PASTE)?;
        let (Clip { cells, rect }, rule) = (&source.clip, self.rule());
        let image = match rule.lattice() {
            // Its place does not matter, which spares moving it back to its centre.
            Lattice::Square => {
                Clip { cells: transform.pattern(cells).await, rect: transform.rect(rect) }
            }
            _ => source.clip.transformed(transform, &rule).await?,
        };
        source.clip = by_origin(&image, &rule).await;
        let (shown, _) = source.shown_in(&rule).await;
        self.clipboard.borrow_mut().floating = Some((source, shown));
        Ok(())
    }

    /// Takes the pending paste some phases on or back. It stays by the origin, and this gives
    /// the frame that it would have travelled to.
    pub async fn rephase_floating(&self, by: i32) -> Result<Rect, Problem> {
        let (clip, rule) = (self.rephased(self.floating()?, by).await?, self.rule());
        if clip.cells.is_empty() {
            return Err(Code::NOTHING_TO_PASTE.into());
        }
        let cutting = Cutting { clip: by_origin(&clip, &rule).await, rule };
        self.clipboard.borrow_mut().floating = Some((cutting.clone(), cutting));
        Ok(clip.rect)
    }

    /// Puts down a copy of the pending paste, with its top left at `corner`.
    pub async fn stamp(&self, corner: &Point, mode: PasteMode) -> Result<(), Problem> {
        self.put_down(self.floating()?.at(corner).await, mode).await
    }

    /// Pastes `clip` where it is.
    pub async fn put_down(&self, clip: Clip, mode: PasteMode) -> Result<(), Problem> {
        let outcome = self.paint(&Brush::pasting(clip, mode), None).await?;
        if outcome.has_dropped && !outcome.is_change {
            Err(Code::PASTE_OUTSIDE_GRID.into())
        } else {
            Ok(())
        }
    }

    /// Frees the pending paste.
    pub fn end_paste(&self) {
        self.clipboard.borrow_mut().floating = None;
    }
}

impl Brush {
    pub(super) fn pasting(Clip { cells, rect }: Clip, mode: PasteMode) -> Self {
        let erased = if mode == PasteMode::Copy { Pattern::filled(&rect) } else { Pattern::new() };
        Self { erased, cells, op: if mode == PasteMode::Xor { Op::Xor } else { Op::Or } }
    }
}

/// `clip` with its top left at (0, 0), or at (1, 0) if its triangles would be upside down there.
pub(super) async fn by_origin(clip: &Clip, rule: &Rule) -> Clip {
    let parity = low_bits(&(&clip.rect.x + &clip.rect.y), 1);
    clip.at(&Point::new(if rule.lattice() == Lattice::Triangular { parity } else { 0 }, 0)).await
}

fn changes(count: BigUint) -> Option<Warning> {
    (count != BigUint::ZERO).then_some(Warning::StatesChanged(count))
}

/// The text of a file, unless it cannot be written. Writing stops as soon as it is too long.
pub(super) async fn encode_within(
    document: &Document,
    format: Format,
    longest: usize,
) -> Option<String> {
    let text = RefCell::new(String::new());
    let mut sink = |piece: &str| text.borrow_mut().push_str(piece);
    let mut writing = pin!(format::stream(document, format, &mut sink));
    let whole = poll_fn(|context| match writing.as_mut().poll(context) {
        _ if text.borrow().len() > longest => Poll::Ready(None),
        poll => poll.map(Result::ok),
    });
    whole.await.map(|()| text.take())
}
