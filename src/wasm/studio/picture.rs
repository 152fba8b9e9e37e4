//! The core's part in pictures. The page paints them, so this plans films, writes the cells of an
//! SVG, and packs a GIF.

use boundless_model::pattern::{Point, Rect};
use boundless_model::task::{Budget, complete, system_clock};
use boundless_studio::format::Document;
use boundless_studio::history::Moment;
use boundless_studio::picture::{
    self, ColourReel, Colours, Medium, Options, PictureTask, svg_file,
};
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
    /// A `selection` that repeats on its own is animated on its own. `whole` needs no area.
    enum Subject {
        Whole => "whole",
        View => "view",
        Selection => "selection",
    }
}

records! {
    pub struct PictureOptions {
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
        /// Whether a film may wait for a loop to form.
        may_start_later: bool,
        max_memory_mi_b: u32,
    }

    /// The frames of a film.
    pub struct Schedule {
        /// What the first frame shows.
        area: Rect,
        start: Count,
        frames: u32,
        step: Count,
        /// How far the camera moves over all the frames, if the last leads straight into the first.
        travel: Option<Point>,
        /// Whether the selection is filmed without the rest of the universe.
        alone: bool,
    }
}

#[wasm_bindgen]
impl Session {
    /// Starts to plan a film of the present cells.
    #[wasm_bindgen(js_name = startSchedule)]
    pub fn start_schedule(&self, options: &Js<PictureOptions>) -> Thrown<Scheduler> {
        let story = self.workspace.work().notes.story.clone();
        let options = Options { story, ..PictureOptions::from_js(options)?.checked()? };
        let document = self.pictured();
        Ok(Scheduler(PictureTask::new(options.memory_limit, async move |progress| {
            let schedule = picture::Schedule::new(document, &options, progress).await?;
            let start = schedule.generation(0);
            let picture::Plan { frames, step, travel } = schedule.plan;
            let travel = travel.map(|(x, y)| Point::new(x, y));
            Ok(Schedule {
                area: schedule.area,
                start,
                frames,
                step,
                travel,
                alone: schedule.is_alone,
            })
        })))
    }

    /// Starts on an SVG of the present cells.
    #[wasm_bindgen(js_name = startSvg)]
    pub fn start_svg(&self, options: &Js<PictureOptions>) -> Thrown<SvgMaker> {
        let (options, document) = (PictureOptions::from_js(options)?.checked()?, self.pictured());
        Ok(SvgMaker(PictureTask::new(options.memory_limit, async move |progress| {
            svg_file(document, &options, progress).await
        })))
    }

    fn pictured(&self) -> Document {
        self.workspace.work().notes.document(Moment::of(&self.workspace.universe()))
    }
}

#[wasm_bindgen]
pub struct Scheduler(PictureTask<Schedule>);

#[wasm_bindgen]
impl Scheduler {
    /// Works for about `seconds`, and gives the schedule once there is one.
    pub fn run(&mut self, seconds: f64) -> Thrown<Option<Js<Schedule>>> {
        let schedule = self.0.run(&Budget::new(&system_clock, seconds)).map_err(thrown)?;
        Ok(schedule.as_ref().map(Schedule::to_js))
    }

    /// From 0 to a fifth, which is its share of making the film.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

#[wasm_bindgen]
pub struct SvgMaker(PictureTask<Vec<u8>>);

#[wasm_bindgen]
impl SvgMaker {
    /// Works for about `seconds`, and gives the file once it is finished.
    pub fn run(&mut self, seconds: f64) -> Thrown<Option<Vec<u8>>> {
        self.0.run(&Budget::new(&system_clock, seconds)).map_err(thrown)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

/// A GIF, which is handed over in pieces as it is written.
#[wasm_bindgen]
pub struct GifWriter(ColourReel<Vec<u8>>);

#[wasm_bindgen]
impl GifWriter {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, milliseconds: u32) -> Thrown<Self> {
        complete(ColourReel::new((width, height), milliseconds, Vec::new()))
            .map(Self)
            .map_err(thrown)
    }

    /// Takes a whole frame, of four bytes a pixel, and gives the next piece of the file.
    pub fn add(&mut self, pixels: &[u8]) -> Thrown<Vec<u8>> {
        let colours = pixels.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
        complete(self.0.add_rows(colours)).and_then(|()| self.0.cut()).map_err(thrown)?;
        Ok(std::mem::take(self.0.file()))
    }

    /// Gives the last piece.
    pub fn finish(self) -> Thrown<Vec<u8>> {
        self.0.finish().map_err(thrown)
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
            medium: Medium::Svg,
            subject,
            size: self.size,
            colours: Colours { background: self.background, cell: self.cell, grid: self.grid },
            palette: self.palette.map(|bytes| bytes.to_vec().as_chunks().0.to_vec()),
            frames: self.frames,
            step: self.step,
            story: Default::default(),
            may_start_later: self.may_start_later,
            delay: 0,
            memory_limit: (self.max_memory_mi_b as usize).saturating_mul(1 << 20),
        })
    }
}
