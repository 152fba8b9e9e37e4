//! Pictures.

use boundless_model::pattern::Rect;
use boundless_model::task::{Budget, system_clock};
use boundless_studio::history::Moment;
use boundless_studio::picture::{self, Colours, Medium, Options, PictureTask};
use wasm_bindgen::prelude::*;

use crate::crossing::{Bytes, Count, Declared, Js, Thrown, names, records, thrown, unexpected};
use crate::session::Session;

#[derive(Clone, Copy)]
pub enum Subject {
    Whole,
    View,
    Selection,
}

names! {
    enum Medium {
        Png => "png",
        Svg => "svg",
        Gif => "gif",
    }

    /// A `selection` that repeats on its own is animated on its own. `whole` needs no area.
    enum Subject {
        Whole => "whole",
        View => "view",
        Selection => "selection",
    }
}

records! {
    pub struct PictureOptions {
        medium: Medium,
        subject: Subject,
        area: Option<Rect>,
        /// The most pixels on the longer side.
        size: u32,
        /// Colours, as 0xRRGGBB.
        background: u32,
        cell: u32,
        grid: Option<u32>,
        /// Red, green and blue for each state, in place of the rule's own colours.
        palette: Option<Bytes>,
        /// Null is one loop of a pattern that repeats, and a fixed length otherwise.
        frames: Option<u32>,
        /// Generations a frame. Null is 1, or more for a long loop.
        step: Option<Count>,
        /// Milliseconds a frame.
        delay: u32,
        max_memory_mi_b: u32,
    }

    pub struct Picture {
        bytes: Bytes,
        width: u32,
        height: u32,
        frames: u32,
        /// Whether the last frame leads straight into the first.
        seamless: bool,
    }
}

/// A picture in the making, of the cells as they were when it was started.
#[wasm_bindgen]
pub struct PictureMaker(PictureTask);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = startPicture)]
    pub fn start_picture(&self, options: &Js<PictureOptions>) -> Thrown<PictureMaker> {
        let options = PictureOptions::from_js(options)?.checked()?;
        let present = Moment::of(&self.workspace.universe());
        let document = self.workspace.work().notes.document(present);
        PictureTask::new(document, options).map(PictureMaker).map_err(thrown)
    }
}

#[wasm_bindgen]
impl PictureMaker {
    /// Works for about `seconds`, and gives the picture once it is finished.
    pub fn run(&mut self, seconds: f64) -> Thrown<Option<Js<Picture>>> {
        let picture = self.0.run(&Budget::new(&system_clock, seconds)).map_err(thrown)?;
        Ok(picture.map(|picture::Picture { bytes, width, height, frames, is_seamless }| {
            Picture { bytes: bytes[..].into(), width, height, frames, seamless: is_seamless }
                .to_js()
        }))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

impl PictureOptions {
    fn checked(self) -> Thrown<Options> {
        let subject = match (self.subject, self.area) {
            (Subject::Whole, _) => picture::Subject::Whole,
            (Subject::View, Some(area)) => picture::Subject::View(area),
            (Subject::Selection, Some(area)) => picture::Subject::Selection(area),
            (_, None) => return Err(unexpected(&JsValue::NULL)),
        };
        Ok(Options {
            medium: self.medium,
            subject,
            size: self.size,
            colours: Colours { background: self.background, cell: self.cell, grid: self.grid },
            palette: self.palette.map(|bytes| bytes.to_vec().as_chunks().0.to_vec()),
            frames: self.frames,
            step: self.step,
            delay: self.delay,
            memory_limit: (self.max_memory_mi_b as usize).saturating_mul(1 << 20),
        })
    }
}
