//! Copying and pasting.

use boundless_engines::raster::Viewport;
use boundless_model::pattern::{Point, Rect};
use boundless_model::problem::Problem;
use boundless_studio::edit::{PasteMode, Transform};
use boundless_studio::format::gunzip;
use boundless_studio::workspace::{self, Placing};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Js, Nothing, Thrown, names, records, thrown};
use crate::files::copy_in;
use crate::frame::Frame;
use crate::pending::{Pending, outcomes};
use crate::session::Session;

names! {
    enum Transform {
        FlipX => "flipX",
        FlipY => "flipY",
        Clockwise => "clockwise",
        Anticlockwise => "anticlockwise",
    }

    enum PasteMode {
        Or => "or",
        Copy => "copy",
        Xor => "xor",
    }
}

records! {
    /// A paste that has been taken up.
    pub struct Pasted {
        /// Until it is put down, its top left is at (0, 0), or at (1, 0) to keep triangles upright.
        rect: Rect,
        warnings: Vec<Problem>,
        /// The rule that its text names, if that is not the universe's.
        rule: Option<String>,
    }
}

outcomes! {
    PendingPaste: Pasted,
}

impl From<workspace::Pasted> for Pasted {
    fn from(workspace::Pasted { clip, warnings, rule }: workspace::Pasted) -> Self {
        let warnings = warnings.iter().map(Problem::from).collect();
        Self { rect: clip.rect, warnings, rule: rule.map(|rule| rule.to_string()) }
    }
}

#[wasm_bindgen]
impl Session {
    /// Copies a selection, and gives its text unless that is longer than `longest`.
    #[wasm_bindgen(js_name = copySelection)]
    pub fn copy_selection(
        &self,
        rect: &Js<Rect>,
        longest: usize,
    ) -> Thrown<Pending<Option<String>>> {
        let rect = Rect::from_js(rect)?;
        Ok(self.task(async move |work| work.copy(&rect, longest).await))
    }

    /// Starts a paste of `text`, or of the last copy.
    #[wasm_bindgen(js_name = startPaste)]
    pub fn start_paste(&self, text: Option<Vec<u8>>) -> Pending<Pasted> {
        self.task(async move |work| work.float(text.as_deref()).await.map(Pasted::from))
    }

    /// A whole paste of a file. Its cells are transformed, put with their top left `at` a
    /// cell, and advanced alone.
    pub fn place(
        &self,
        file: Uint8Array,
        at: &Js<Point>,
        transforms: Vec<Js<Transform>>,
        mode: &Js<PasteMode>,
        advance: &Js<Count>,
    ) -> Thrown<Pending<Pasted>> {
        let placing = Placing {
            transforms: transforms.iter().map(Transform::from_js).collect::<Thrown<_>>()?,
            corner: Point::from_js(at)?,
            advance: Count::from_js(advance)?,
            mode: PasteMode::from_js(mode)?,
        };
        Ok(self.task(async move |work| {
            work.place(&gunzip(&copy_in(file).await)?, &placing).await.map(Pasted::from)
        }))
    }

    /// Flips or turns the pending paste, and gives its rectangle.
    #[wasm_bindgen(js_name = transformPaste)]
    pub fn transform_paste(&self, transform: &Js<Transform>) -> Thrown<Pending<Rect>> {
        let transform = Transform::from_js(transform)?;
        Ok(self.task(async move |work| {
            work.transform_floating(transform).await?;
            Ok(work.floating()?.rect.clone())
        }))
    }

    #[wasm_bindgen(js_name = drawPaste)]
    pub fn draw_paste(&self, viewport: &Js<Viewport>) -> Thrown<Js<Frame>> {
        let (viewport, mut drawn) = (Viewport::from_js(viewport)?, Vec::new());
        let cells = &self.workspace.floating().map_err(thrown)?.cells;
        let kind = viewport.draw_in(self.workspace.universe().rule(), cells, &mut drawn);
        Ok(Frame::new(kind, viewport, &drawn, None).to_js())
    }

    /// Puts down a copy of the pending paste.
    pub fn stamp(&self, at: &Js<Point>, mode: &Js<PasteMode>) -> Thrown<Pending<Nothing>> {
        let (at, mode) = (Point::from_js(at)?, PasteMode::from_js(mode)?);
        Ok(self.task(async move |work| work.stamp(&at, mode).await))
    }

    /// Frees the pending paste.
    #[wasm_bindgen(js_name = endPaste)]
    pub fn end_paste(&self) {
        self.workspace.end_paste();
    }
}
