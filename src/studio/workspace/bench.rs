//! The workbench's side of a workspace: the part in hand, and the cells that it would meet.
//!
//! A part travels as text, so that a study in another worker, or the shelf, can take it.

use super::Workspace;
use super::brush::{Brush, confine};
use super::clipboard::{by_origin, encode_within};
use crate::analysis::{Bench, Outcome};
use crate::edit::{Clip, PasteMode};
use crate::format::{Document, Format};
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::problem::{Code, Problem};

/// The most cells in a part.
const MOST_CELLS: f64 = 20_000.0;
const LONGEST_TEXT: usize = 256 << 10;
/// With more than this, a study would only take longer to give up.
const MOST_MEMORY: usize = 64 << 20;

/// A few cells.
#[derive(Clone, Debug)]
pub struct Part {
    /// An RLE file.
    pub text: String,
    /// Where the top left of their bounds is.
    pub corner: Point,
}

impl Workspace {
    /// A bench in the present rule and generation.
    pub fn bench(&self) -> Bench {
        let memory_limit = (self.spare_memory() / 2).min(MOST_MEMORY);
        let universe = self.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        Bench { rule, generation, memory_limit }
    }

    /// The cells of `selection`, or else of the pending paste, unless they are none or too many.
    pub async fn part_in_hand(&self, selection: Option<&Rect>) -> Result<Option<Part>, Problem> {
        let clip = match selection {
            Some(rect) => self.selected(rect).await?,
            None => self.floating()?,
        };
        Ok(self.part_of(clip.cells).await)
    }

    /// `cells` as a part, unless they are none or too many.
    pub async fn part_of(&self, cells: Pattern) -> Option<Part> {
        let clip = Clip::tight(cells).filter(|clip| clip.cells.weight() <= MOST_CELLS)?;
        let Bench { rule, generation, .. } = self.bench();
        let parity = (rule.alternates() && generation.bit(0)).into();
        let cells = by_origin(&clip, &rule).await.cells;
        let document = Document::new(cells, rule.unbounded(), parity);
        let text = encode_within(&document, Format::Rle, LONGEST_TEXT).await?;
        Some(Part { text, corner: Point::new(clip.rect.x, clip.rect.y) })
    }

    /// A part's cells, in their place.
    pub async fn cells_of(&self, part: &Part) -> Result<Clip, Problem> {
        let rule = self.universe().rule().unbounded();
        let (moment, _) = self.read(part.text.as_bytes(), rule).await?;
        Ok(Clip::tight(moment.pattern).ok_or(Code::NOTHING_TO_PASTE)?.at(&part.corner).await)
    }

    /// The cells that `part` would meet. Without a `mode` it is among the present cells already.
    pub async fn rest(&self, part: &Clip, mode: Option<PasteMode>) -> Result<Pattern, Problem> {
        let cells = self.present().await?.pattern;
        Ok(if mode.is_some() { cells } else { cells.combine(&part.cells, Op::AndNot).await })
    }

    /// What would happen with `part` pasted in `mode`, or without one, with `part` where it is.
    pub async fn foresee(&self, part: &Clip, mode: Option<PasteMode>) -> Result<Outcome, Problem> {
        let (mut rest, bench) = (self.rest(part, mode).await?, self.bench());
        let Brush { erased, cells, op } =
            Brush::pasting(part.clone(), mode.unwrap_or(PasteMode::Or));
        let mut all = rest.combine(&erased, Op::AndNot).await.combine(&cells, op).await;
        confine(&mut all, &bench.rule);
        if all == rest {
            // A paste lies on the copy that it has just left, which is then the part.
            rest = rest.combine(&part.cells, Op::AndNot).await;
        }
        Ok(bench.foresee(&all, &rest).await)
    }

    /// `clip` some phases later or earlier, in a frame that fits it. A phase is a generation, or two
    /// under a background that flashes.
    pub(super) async fn rephased(&self, clip: Clip, by: i32) -> Result<Clip, Problem> {
        if clip.cells.weight() > MOST_CELLS {
            return Err(Code::CANNOT_REWIND.into());
        }
        let bench = self.bench();
        let by = if bench.rule.alternates() { by.saturating_mul(2) } else { by };
        let cells = bench.rephased(&clip.cells, by).await?;
        Ok(Clip::tight(cells).unwrap_or(Clip { cells: Pattern::new(), rect: clip.rect }))
    }
}
