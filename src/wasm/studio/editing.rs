//! The editor: shapes, selections, new works and the timeline's marks.

use boundless_model::pattern::{Pattern, Point, Rect};
use boundless_model::problem::Problem;
use boundless_studio::edit::{Soup, Transform};
use boundless_studio::format::{self, Format};
use boundless_studio::workspace::{Notes, SelectionEdit};
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Id, Js, Nothing, Thrown, names};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

/// More marks than this could not be told apart on a slider.
const MOST_MARKS: usize = 300;

/// The edits of a selection that need no more than their name.
#[derive(Clone, Copy)]
pub enum NamedEdit {
    FlipX,
    FlipY,
    Clockwise,
    Anticlockwise,
    Invert,
    ClearInside,
    ClearOutside,
}

names! {
    enum NamedEdit {
        FlipX => "flipX",
        FlipY => "flipY",
        Clockwise => "clockwise",
        Anticlockwise => "anticlockwise",
        Invert => "invert",
        ClearInside => "clearInside",
        ClearOutside => "clearOutside",
    }
}

outcomes! {
    PendingBounds: Option<Rect>,
}

#[wasm_bindgen]
impl Session {
    /// Starts again with no cells.
    pub fn clear(&self) -> Pending<Nothing> {
        self.task(async |work| work.clear().await)
    }

    /// Starts again with random cells, in `rule` if one is given. `state` is as in `fillSelection`.
    #[wasm_bindgen(js_name = newSoup)]
    #[expect(clippy::too_many_arguments, reason = "the last two are optional in TypeScript")]
    pub fn new_soup(
        &self,
        rect: &Js<Rect>,
        density: f64,
        seed: u64,
        name: String,
        comment: String,
        state: Option<u8>,
        rule: Option<String>,
    ) -> Thrown<Pending<Nothing>> {
        let (rect, soup) = (Rect::from_js(rect)?, Soup { density, seed });
        let notes = Notes { name, comments: vec![comment], ..Notes::default() };
        Ok(self.task(async move |work| {
            let rule = match rule {
                Some(text) => Some(work.resolve(&text).await?),
                None => None,
            };
            work.new_soup(&rect, soup, state, rule, notes).await
        }))
    }

    /// Draws lines through the points, in place of the last shape of this drag.
    pub fn shape(&self, points: &Js<Vec<Point>>, state: Option<f64>) -> Thrown<Pending<Nothing>> {
        let (points, state) = (Vec::<Point>::from_js(points)?, self.state(state.unwrap_or(1.0))?);
        Ok(self.task(async move |work| work.shape(&points, state).await))
    }

    /// Moves a selection's top left cell to `to`.
    #[wasm_bindgen(js_name = moveSelection)]
    pub fn move_selection(&self, rect: &Js<Rect>, to: &Js<Point>) -> Thrown<Pending<Rect>> {
        self.apply(rect, SelectionEdit::Move(Point::from_js(to)?))
    }

    /// `invert` kills the live cells, and puts the others in `state`.
    #[wasm_bindgen(js_name = editSelection)]
    pub fn edit_selection(
        &self,
        rect: &Js<Rect>,
        edit: &Js<NamedEdit>,
        state: Option<f64>,
    ) -> Thrown<Pending<Rect>> {
        let edit = match NamedEdit::from_js(edit)? {
            NamedEdit::FlipX => SelectionEdit::Transform(Transform::FlipX),
            NamedEdit::FlipY => SelectionEdit::Transform(Transform::FlipY),
            NamedEdit::Clockwise => SelectionEdit::Transform(Transform::Clockwise),
            NamedEdit::Anticlockwise => SelectionEdit::Transform(Transform::Anticlockwise),
            NamedEdit::Invert => SelectionEdit::Invert(self.state(state.unwrap_or(1.0))?),
            NamedEdit::ClearInside => SelectionEdit::ClearInside,
            NamedEdit::ClearOutside => SelectionEdit::ClearOutside,
        };
        self.apply(rect, edit)
    }

    /// Fills a selection at random. Without a `state` its cells are in state 1, or in a table in any.
    #[wasm_bindgen(js_name = fillSelection)]
    pub fn fill_selection(
        &self,
        rect: &Js<Rect>,
        density: f64,
        seed: u64,
        state: Option<f64>,
    ) -> Thrown<Pending<Rect>> {
        let state = state.map(|state| self.state(state)).transpose()?;
        self.apply(rect, SelectionEdit::Fill(Soup { density, seed }, state))
    }

    /// Runs only the inside of a selection, or only its outside.
    #[wasm_bindgen(js_name = advanceSelection)]
    pub fn advance_selection(
        &self,
        rect: &Js<Rect>,
        inside: bool,
        by: &Js<Count>,
    ) -> Thrown<Pending<Rect>> {
        let edit =
            if inside { SelectionEdit::AdvanceInside } else { SelectionEdit::AdvanceOutside };
        self.apply(rect, edit(Count::from_js(by)?))
    }

    /// Lets go of the cells that the selection carries.
    #[wasm_bindgen(js_name = dropSelection)]
    pub fn drop_selection(&self) {
        self.workspace.drop_selection();
    }

    /// The smallest rectangle round the live cells in `rect`.
    #[wasm_bindgen(js_name = boundsWithin)]
    pub fn bounds_within(&self, rect: &Js<Rect>) -> Thrown<Pending<Option<Rect>>> {
        let mask = Pattern::filled(&Rect::from_js(rect)?);
        Ok(self.task(async move |work| Ok(work.cells_in(&mask).await?.bounds())))
    }

    /// The rectangle of the last selection edit that has not been undone.
    #[wasm_bindgen(js_name = editedSelection)]
    pub fn edited_selection(&self) -> Option<Js<Rect>> {
        self.workspace.selection().as_ref().map(Rect::to_js)
    }

    /// Starts to undo everything since just before `edit`, and gives the generation to go to.
    pub fn revert(&self, edit: &Js<Id>) -> Thrown<Option<Js<Count>>> {
        Ok(self.workspace.revert(Id::from_js(edit)?.0).as_ref().map(Count::to_js))
    }

    /// Ends the timeline at the present.
    #[wasm_bindgen(js_name = endTimeline)]
    pub fn end_timeline(&self) {
        self.workspace.end_timeline();
    }

    /// The latest generations at which the timeline was edited.
    #[wasm_bindgen(js_name = timelineEdits)]
    pub fn timeline_edits(&self) -> Vec<Js<Count>> {
        let edits = self.workspace.history().timeline().edits();
        edits.take(MOST_MARKS).map(|edit| edit.to_js()).collect()
    }

    /// What other programs would lose from a file in this format.
    pub fn caveat(&self, format: &Js<Format>) -> Thrown<Pending<Option<Problem>>> {
        let format = Format::from_js(format)?;
        Ok(self.task(async move |work| {
            Ok(format::caveat(&work.document().await?, format).map(Problem::from))
        }))
    }
}

impl Session {
    pub(super) fn apply(&self, rect: &Js<Rect>, edit: SelectionEdit) -> Thrown<Pending<Rect>> {
        let rect = Rect::from_js(rect)?;
        Ok(self.task(async move |work| work.edit_selection(&rect, &edit).await))
    }
}
