//! The workbench: the phases, the path and the collisions of the part in hand.

use boundless_model::pattern::{Point, Rect};
use boundless_studio::analysis::{self, Track};
use boundless_studio::edit::PasteMode;
use boundless_studio::workspace::{Part, SelectionEdit, Workspace};
use wasm_bindgen::prelude::*;

use super::analysis::Identity;
use crate::crossing::{Count, Declared, Js, Thrown, mirrors, records};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

mirrors! {
    /// A few cells.
    struct Part {
        /// An RLE file.
        text: String,
        /// Where the top left of their bounds is.
        corner: Point,
    }

    /// How a part, or a piece of one, repeats.
    struct Track {
        period: u64,
        step: Point,
        speed: Option<String>,
        /// It holds every phase, if it moves steadily along.
        envelope: Rect,
        /// Its middle cell at `generation`, in a phase that is the same for all ships of a kind and heading.
        middle: Point,
        generation: Count,
    }
}

records! {
    /// What becomes of a part and the cells round it.
    pub struct Outcome {
        /// Its census leaves out the objects that would be there without the part too.
        identity: Identity,
        /// How many of those there are.
        untouched: u32,
        /// How many objects would be there without the part, and are not with it.
        destroyed: u32,
        /// In a rule with no census, the cells that are left.
        population: Count,
        ash: Option<Part>,
        /// Whether a gun's stream or a puffer's trail is stopped or turned aside, for good.
        cuts_stream: bool,
    }

    /// A paste in another phase.
    pub struct Rephased {
        /// Its frame by the origin.
        shape: Rect,
        /// That frame, if the cells had travelled.
        travelled: Rect,
    }

    pub struct Hit {
        part: Part,
        outcome: Outcome,
    }

    pub struct Collisions {
        /// How many trials there are in all.
        total: u32,
        hits: Vec<Hit>,
    }
}

outcomes! {
    PendingPart: Option<Part>,
    PendingTracks: Vec<Track>,
    PendingRephased: Rephased,
    PendingOutcome: Outcome,
    PendingCollisions: Collisions,
}

#[wasm_bindgen]
impl Session {
    /// The cells of a selection, or else of the pending paste. Null if they are none or too many.
    #[wasm_bindgen(js_name = partInHand)]
    pub fn part_in_hand(&self, selection: Option<Js<Rect>>) -> Thrown<Pending<Option<Part>>> {
        let selection = selection.as_ref().map(Rect::from_js).transpose()?;
        Ok(self.task(async move |work| work.part_in_hand(selection.as_ref()).await))
    }

    /// How a part repeats: as a whole, or else piece by piece. Empty if some piece does not.
    pub fn tracks(&self, part: &Js<Part>) -> Thrown<Pending<Vec<Track>>> {
        let (part, bench) = (Part::from_js(part)?, self.workspace.bench());
        Ok(self.task(async move |work| Ok(bench.tracks(&work.cells_of(&part).await?.cells).await)))
    }

    /// Takes a selection some phases on or back, and gives the frame that then fits it.
    #[wasm_bindgen(js_name = rephaseSelection)]
    pub fn rephase_selection(&self, rect: &Js<Rect>, by: i32) -> Thrown<Pending<Rect>> {
        self.apply(rect, SelectionEdit::Rephase(by))
    }

    /// Does the same to the pending paste.
    #[wasm_bindgen(js_name = rephasePaste)]
    pub fn rephase_paste(&self, by: i32) -> Pending<Rephased> {
        self.task(async move |work| {
            let travelled = work.rephase_floating(by).await?;
            Ok(Rephased { shape: work.floating()?.rect, travelled })
        })
    }

    /// Puts a part down, in place of the cells of `selection` if there is one. Gives its frame.
    #[wasm_bindgen(js_name = putPart)]
    pub fn put_part(&self, part: &Js<Part>, selection: Option<Js<Rect>>) -> Thrown<Pending<Rect>> {
        let part = Part::from_js(part)?;
        let selection = selection.as_ref().map(Rect::from_js).transpose()?;
        Ok(self.task(async move |work| {
            let clip = work.cells_of(&part).await?;
            match selection {
                Some(rect) => work.edit_selection(&rect, &SelectionEdit::Replace(clip)).await,
                None => work.put_down(clip.clone(), PasteMode::Or).await.map(|()| clip.rect),
            }
        }))
    }

    /// What would happen if a part were pasted in `mode`, with `frame` round it. Without a mode,
    /// the part is among the cells already.
    pub fn foresee(
        &self,
        part: &Js<Part>,
        frame: &Js<Rect>,
        mode: Option<Js<PasteMode>>,
    ) -> Thrown<Pending<Outcome>> {
        let (part, rect) = (Part::from_js(part)?, Rect::from_js(frame)?);
        let mode = mode.as_ref().map(PasteMode::from_js).transpose()?;
        Ok(self.task(async move |work| {
            let mut clip = work.cells_of(&part).await?;
            clip.rect = rect;
            Ok(Outcome::of(work.foresee(&clip, mode).await?, &work).await)
        }))
    }

    /// Sends a part at the other cells, in the trials from `first` up to `end`.
    pub fn collide(
        &self,
        part: &Js<Part>,
        is_pasted: bool,
        first: u32,
        end: u32,
    ) -> Thrown<Pending<Collisions>> {
        let part = Part::from_js(part)?;
        Ok(self.task(async move |work| {
            let part = work.cells_of(&part).await?;
            let rest = work.rest(&part, is_pasted.then_some(PasteMode::Or)).await?;
            let found = work.bench().collide(&part.cells, &rest, first..end).await?;
            let mut hits = Vec::new();
            for (cells, outcome) in found.hits {
                if let Some(part) = work.part_of(cells).await {
                    hits.push(Hit { part, outcome: Outcome::of(outcome, &work).await });
                }
            }
            Ok(Collisions { total: found.total, hits })
        }))
    }
}

impl Outcome {
    async fn of(outcome: analysis::Outcome, work: &Workspace) -> Self {
        Self {
            identity: outcome.identity.into(),
            untouched: outcome.untouched as u32,
            destroyed: outcome.destroyed as u32,
            population: outcome.ash.population(),
            cuts_stream: outcome.cuts_stream,
            ash: work.part_of(outcome.ash).await,
        }
    }
}
