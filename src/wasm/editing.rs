//! The editor, for the page.

use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{
    Thrown, array, count_in, count_out, field, integer_in, point_in, rect_out, thrown, viewport_in,
};
use crate::edit::{PasteMode, Soup, Transform};
use crate::engine::{Budget, system_clock};
use crate::pattern::{Point, Rect};
use crate::universe::Progress;
use crate::workspace::{self, Notes, SelectionEdit};

/// More marks than this could not be told apart on a slider.
const MOST_MARKS: usize = 300;

/// A part of the universe that is being run apart from the rest.
#[wasm_bindgen]
pub struct Advance(workspace::Advance);

#[wasm_bindgen]
impl Advance {
    /// Works for about `seconds`, and says whether it is done.
    pub fn run(&mut self, seconds: f64) -> Thrown<bool> {
        Ok(self.0.run(&Budget::new(&system_clock, seconds)).map_err(thrown)? == Progress::Done)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Types.Rect")]
    pub type JsRect;
    #[wasm_bindgen(typescript_type = "Types.Point")]
    pub type JsPoint;
}

#[wasm_bindgen]
impl Session {
    /// Draws lines through the points, in place of the last shape unless this is the `first`.
    pub fn shape(&mut self, points: Vec<JsPoint>, first: bool) -> Thrown<()> {
        let points = points.iter().map(|point| point_in(point)).collect::<Thrown<Vec<_>>>()?;
        self.editor.shape(&mut self.workspace, &points, first).map_err(thrown)
    }

    /// Moves a selection's top left cell to `to`.
    #[wasm_bindgen(js_name = moveSelection)]
    pub fn move_selection(&mut self, rect: &JsRect, to: &JsPoint) -> Thrown<JsRect> {
        self.apply(rect, &SelectionEdit::Move(point_in(to)?))
    }

    /// Makes the named edit to a selection.
    #[wasm_bindgen(js_name = editSelection)]
    pub fn edit_selection(&mut self, rect: &JsRect, edit: &str) -> Thrown<JsRect> {
        let edit = match edit {
            "invert" => SelectionEdit::Invert,
            "clearInside" => SelectionEdit::ClearInside,
            "clearOutside" => SelectionEdit::ClearOutside,
            other => SelectionEdit::Transform(transform_in(other)?),
        };
        self.apply(rect, &edit)
    }

    /// Fills a selection at random.
    #[wasm_bindgen(js_name = fillSelection)]
    pub fn fill_selection(&mut self, rect: &JsRect, density: f64, seed: u64) -> Thrown<JsRect> {
        self.apply(rect, &SelectionEdit::Fill(Soup { density, seed }))
    }

    /// Starts again with random cells.
    #[wasm_bindgen(js_name = newSoup)]
    pub fn new_soup(
        &mut self,
        rect: &JsRect,
        density: f64,
        seed: u64,
        name: String,
        comment: String,
    ) -> Thrown<()> {
        let notes = Notes { name, comments: vec![comment], ..Notes::default() };
        self.workspace.new_soup(&rect_in(rect)?, Soup { density, seed }, notes).map_err(thrown)
    }

    /// Prepares to run only the inside of a selection, or only its outside.
    #[wasm_bindgen(js_name = startAdvance)]
    pub fn start_advance(
        &self,
        rect: &JsRect,
        inside: bool,
        by: &js_sys::BigInt,
    ) -> Thrown<Advance> {
        let (rect, by) = (rect_in(rect)?, count_in(by)?);
        self.editor.start_advance(&self.workspace, &rect, inside, &by).map(Advance).map_err(thrown)
    }

    /// Puts a finished advance into the universe.
    #[wasm_bindgen(js_name = endAdvance)]
    pub fn end_advance(&mut self, advance: &Advance) -> Thrown<JsRect> {
        Ok(js_rect(&self.editor.end_advance(&mut self.workspace, &advance.0).map_err(thrown)?))
    }

    /// The smallest rectangle round the live cells in `rect`.
    #[wasm_bindgen(js_name = boundsWithin)]
    pub fn bounds_within(&self, rect: &JsRect) -> Thrown<Option<JsRect>> {
        let inside = self.workspace.universe().pattern().clipped(&rect_in(rect)?);
        Ok(inside.bounds().as_ref().map(js_rect))
    }

    /// The rectangle of the last selection edit that has not been undone.
    #[wasm_bindgen(js_name = editedSelection)]
    pub fn edited_selection(&self) -> Option<JsRect> {
        self.workspace.selection().map(js_rect)
    }

    /// Copies a selection, and gives its text.
    #[wasm_bindgen(js_name = copySelection)]
    pub fn copy_selection(&mut self, rect: &JsRect) -> Thrown<String> {
        self.editor.copy(&self.workspace, &rect_in(rect)?).map_err(thrown)
    }

    /// Starts a paste of `text`, or of the last copy, and gives the reader's warnings.
    #[wasm_bindgen(js_name = startPaste)]
    pub fn start_paste(&mut self, text: Option<String>) -> Thrown<Vec<String>> {
        let warnings = self.editor.float(&self.workspace, text.as_ref().map(String::as_bytes));
        Ok(warnings.map_err(thrown)?.iter().map(ToString::to_string).collect())
    }

    /// The frame of the pending paste.
    #[wasm_bindgen(js_name = pasteRect)]
    pub fn paste_rect(&self) -> Thrown<JsRect> {
        Ok(js_rect(&self.editor.floating().map_err(thrown)?.rect))
    }

    /// Flips or turns the pending paste.
    #[wasm_bindgen(js_name = transformPaste)]
    pub fn transform_paste(&mut self, transform: &str) -> Thrown<()> {
        self.editor.transform_floating(transform_in(transform)?).map_err(thrown)
    }

    /// The pending paste, packed as a frame is.
    #[wasm_bindgen(js_name = drawPaste)]
    pub fn draw_paste(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.Viewport")] viewport: &JsValue,
    ) -> Thrown<Vec<u8>> {
        let mut frame = Vec::new();
        self.editor.floating().map_err(thrown)?.cells.draw(&viewport_in(viewport)?, &mut frame);
        Ok(frame)
    }

    /// Puts down a copy of the pending paste.
    pub fn stamp(&mut self, at: &JsPoint, mode: &str) -> Thrown<()> {
        let mode = match mode {
            "copy" => PasteMode::Copy,
            "xor" => PasteMode::Xor,
            _ => PasteMode::Or,
        };
        self.editor.stamp(&mut self.workspace, &point_in(at)?, mode).map_err(thrown)
    }

    /// Frees the pending paste.
    #[wasm_bindgen(js_name = endPaste)]
    pub fn end_paste(&mut self) {
        self.editor.end_paste();
    }

    /// The latest generations at which the timeline was edited.
    #[wasm_bindgen(js_name = timelineEdits, unchecked_return_type = "bigint[]")]
    pub fn timeline_edits(&self) -> JsValue {
        array(self.workspace.timeline().edits().take(MOST_MARKS).map(|edit| count_out(&edit)))
    }

    /// What other programs would lose from a file in the named format.
    pub fn caveat(&self, format: &str) -> Thrown<Option<String>> {
        Ok(self.workspace.caveat(format.parse().map_err(thrown)?).map(str::to_owned))
    }
}

impl Session {
    fn apply(&mut self, rect: &JsRect, edit: &SelectionEdit) -> Thrown<JsRect> {
        Ok(js_rect(&self.editor.apply(&mut self.workspace, &rect_in(rect)?, edit).map_err(thrown)?))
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
