//! The editor, for the page.

use wasm_bindgen::prelude::*;

use super::Session;
use super::blocks::id_in;
use super::convert::{
    Thrown, array, count_in, count_out, field, integer_in, object, point_in, rect_out, thrown,
    viewport_in,
};
use super::job::{Job, nothing};
use crate::edit::{PasteMode, Soup, Transform};
use crate::format;
use crate::pattern::{Pattern, Point, Rect};
use crate::workspace::{Notes, SelectionEdit};

/// More marks than this could not be told apart on a slider.
const MOST_MARKS: usize = 300;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Types.Rect")]
    pub type JsRect;
    #[wasm_bindgen(typescript_type = "Types.Point")]
    pub type JsPoint;
}

#[wasm_bindgen]
impl Session {
    /// Draws lines through the points, in place of the last shape of this drag.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<void>")]
    pub fn shape(&self, points: Vec<JsPoint>) -> Thrown<Job> {
        let points = points.iter().map(|point| point_in(point)).collect::<Thrown<Vec<_>>>()?;
        Ok(self.job(async move |work| work.shape(&points).await.map(nothing)))
    }

    /// Moves a selection's top left cell to `to`.
    #[wasm_bindgen(js_name = moveSelection, unchecked_return_type = "Types.Pending<Types.Rect>")]
    pub fn move_selection(&self, rect: &JsRect, to: &JsPoint) -> Thrown<Job> {
        self.apply(rect, SelectionEdit::Move(point_in(to)?))
    }

    /// Makes the named edit to a selection.
    #[wasm_bindgen(js_name = editSelection, unchecked_return_type = "Types.Pending<Types.Rect>")]
    pub fn edit_selection(&self, rect: &JsRect, edit: &str) -> Thrown<Job> {
        let edit = match edit {
            "invert" => SelectionEdit::Invert,
            "clearInside" => SelectionEdit::ClearInside,
            "clearOutside" => SelectionEdit::ClearOutside,
            other => SelectionEdit::Transform(transform_in(other)?),
        };
        self.apply(rect, edit)
    }

    /// Fills a selection at random.
    #[wasm_bindgen(js_name = fillSelection, unchecked_return_type = "Types.Pending<Types.Rect>")]
    pub fn fill_selection(&self, rect: &JsRect, density: f64, seed: u64) -> Thrown<Job> {
        self.apply(rect, SelectionEdit::Fill(Soup { density, seed }))
    }

    /// Runs only the inside of a selection, or only its outside.
    #[wasm_bindgen(js_name = advanceSelection, unchecked_return_type = "Types.Pending<Types.Rect>")]
    pub fn advance_selection(
        &self,
        rect: &JsRect,
        inside: bool,
        by: &js_sys::BigInt,
    ) -> Thrown<Job> {
        let edit =
            if inside { SelectionEdit::AdvanceInside } else { SelectionEdit::AdvanceOutside };
        self.apply(rect, edit(count_in(by)?))
    }

    /// Lets go of the cells that the selection carries.
    #[wasm_bindgen(js_name = dropSelection)]
    pub fn drop_selection(&self) {
        self.workspace.drop_selection();
    }

    /// Starts again with random cells.
    #[wasm_bindgen(js_name = newSoup, unchecked_return_type = "Types.Pending<void>")]
    pub fn new_soup(
        &self,
        rect: &JsRect,
        density: f64,
        seed: u64,
        name: String,
        comment: String,
    ) -> Thrown<Job> {
        let (rect, soup) = (rect_in(rect)?, Soup { density, seed });
        let notes = Notes { name, comments: vec![comment], ..Notes::default() };
        Ok(self.job(async move |work| work.new_soup(&rect, soup, notes).await.map(nothing)))
    }

    /// The smallest rectangle round the live cells in `rect`.
    #[wasm_bindgen(js_name = boundsWithin, unchecked_return_type = "Types.Pending<Types.Rect | null>")]
    pub fn bounds_within(&self, rect: &JsRect) -> Thrown<Job> {
        let mask = Pattern::filled(&rect_in(rect)?);
        Ok(self.job(async move |work| Ok(rect_out(work.cells_in(&mask).await?.bounds().as_ref()))))
    }

    /// The rectangle of the last selection edit that has not been undone.
    #[wasm_bindgen(js_name = editedSelection)]
    pub fn edited_selection(&self) -> Option<JsRect> {
        self.workspace.selection().as_ref().map(js_rect)
    }

    /// Starts to undo everything since just before `edit`, and gives the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "bigint | undefined")]
    pub fn revert(&self, edit: &str) -> Thrown<JsValue> {
        Ok(self.workspace.revert(id_in(edit)?).as_ref().map(count_out).unwrap_or_default())
    }

    /// Copies a selection, and gives its text unless that is longer than `longest`.
    #[wasm_bindgen(js_name = copySelection, unchecked_return_type = "Types.Pending<string | null>")]
    pub fn copy_selection(&self, rect: &JsRect, longest: usize) -> Thrown<Job> {
        let rect = rect_in(rect)?;
        Ok(self.job(async move |work| {
            Ok(work.copy(&rect, longest).await?.map_or(JsValue::NULL, Into::into))
        }))
    }

    /// Starts a paste of `text`, or of the last copy.
    #[wasm_bindgen(js_name = startPaste, unchecked_return_type = "Types.Pending<Types.Pasted>")]
    pub fn start_paste(&self, text: Option<Vec<u8>>) -> Job {
        self.job(async move |work| {
            let (warnings, rule) = work.float(text.as_deref()).await?;
            Ok(object(&[
                ("rect", rect_out(Some(&work.floating()?.rect))),
                ("warnings", array(warnings.iter().map(|warning| warning.to_string().into()))),
                ("rule", rule.map_or(JsValue::NULL, |rule| rule.to_string().into())),
            ]))
        })
    }

    /// Flips or turns the pending paste, and gives its frame.
    #[wasm_bindgen(js_name = transformPaste, unchecked_return_type = "Types.Pending<Types.Rect>")]
    pub fn transform_paste(&self, transform: &str) -> Thrown<Job> {
        let transform = transform_in(transform)?;
        Ok(self.job(async move |work| {
            work.transform_floating(transform).await?;
            Ok(rect_out(Some(&work.floating()?.rect)))
        }))
    }

    /// The pending paste, packed as a frame is.
    #[wasm_bindgen(js_name = drawPaste)]
    pub fn draw_paste(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.Viewport")] viewport: &JsValue,
    ) -> Thrown<Vec<u8>> {
        let mut frame = Vec::new();
        viewport_in(viewport)?.draw(&self.workspace.floating().map_err(thrown)?.cells, &mut frame);
        Ok(frame)
    }

    /// Puts down a copy of the pending paste.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<void>")]
    pub fn stamp(&self, at: &JsPoint, mode: &str) -> Thrown<Job> {
        let mode = match mode {
            "or" => PasteMode::Or,
            "copy" => PasteMode::Copy,
            "xor" => PasteMode::Xor,
            _ => return Err(JsError::new("Expected a paste mode.")),
        };
        let at = point_in(at)?;
        Ok(self.job(async move |work| work.stamp(&at, mode).await.map(nothing)))
    }

    /// Ends the timeline at the present.
    #[wasm_bindgen(js_name = endTimeline)]
    pub fn end_timeline(&self) {
        self.workspace.end_timeline();
    }

    /// Frees the pending paste.
    #[wasm_bindgen(js_name = endPaste)]
    pub fn end_paste(&self) {
        self.workspace.end_paste();
    }

    /// The latest generations at which the timeline was edited.
    #[wasm_bindgen(js_name = timelineEdits, unchecked_return_type = "bigint[]")]
    pub fn timeline_edits(&self) -> JsValue {
        let edits = self.workspace.history().timeline().edits();
        array(edits.take(MOST_MARKS).map(|edit| count_out(&edit)))
    }

    /// What other programs would lose from a file in the named format.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<string | undefined>")]
    pub fn caveat(&self, format: &str) -> Thrown<Job> {
        let format = format.parse().map_err(thrown)?;
        Ok(self.job(async move |work| Ok(format::caveat(&work.document().await?, format).into())))
    }
}

impl Session {
    fn apply(&self, rect: &JsRect, edit: SelectionEdit) -> Thrown<Job> {
        let rect = rect_in(rect)?;
        Ok(self
            .job(async move |work| Ok(rect_out(Some(&work.edit_selection(&rect, &edit).await?)))))
    }
}

/// `{x, y, width, height}` as a rectangle.
pub(super) fn rect_in(value: &JsValue) -> Thrown<Rect> {
    let Point { x, y } = point_in(value)?;
    let side = |name| integer_in(&field(value, name));
    Ok(Rect { x, y, width: side("width")?, height: side("height")? })
}

fn js_rect(rect: &Rect) -> JsRect {
    rect_out(Some(rect)).unchecked_into()
}

fn transform_in(name: &str) -> Thrown<Transform> {
    match name {
        "flipX" => Ok(Transform::FlipX),
        "flipY" => Ok(Transform::FlipY),
        "clockwise" => Ok(Transform::Clockwise),
        "anticlockwise" => Ok(Transform::Anticlockwise),
        _ => Err(JsError::new("Expected a flip or a turn.")),
    }
}
