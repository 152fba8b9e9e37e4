//! Pictures, for the page.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{Thrown, count_in, field, integer_in, object, point_in, text_field, thrown};
use crate::history::Moment;
use crate::pattern::{Point, Rect};
use crate::task::{Budget, system_clock};
use boundless_studio::picture::{Colours, Options, Painter, Subject};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as Pictures from "../../src/sim/picture.ts";"#;

/// A picture in the making, of the cells as they were when it was started.
#[wasm_bindgen]
pub struct PictureJob(Painter);

#[wasm_bindgen]
impl Session {
    /// Starts on a picture.
    #[wasm_bindgen(js_name = startPicture)]
    pub fn start_picture(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Pictures.PictureOptions")] options: &JsValue,
    ) -> Thrown<PictureJob> {
        let present = Moment::of(&self.workspace.universe());
        let document = self.workspace.work().notes.document(present);
        Painter::new(document, options_in(options)?).map(PictureJob).map_err(thrown)
    }
}

#[wasm_bindgen]
impl PictureJob {
    /// Works for about `seconds`, and gives the picture once it is finished.
    #[wasm_bindgen(unchecked_return_type = "Pictures.Picture | null")]
    pub fn run(&mut self, seconds: f64) -> Thrown<JsValue> {
        let picture = self.0.run(&Budget::new(&system_clock, seconds)).map_err(thrown)?;
        Ok(picture.map_or(JsValue::NULL, |picture| {
            object(&[
                ("bytes", Uint8Array::from(&picture.bytes[..]).into()),
                ("width", picture.width.into()),
                ("height", picture.height.into()),
                ("frames", picture.frames.into()),
                ("seamless", picture.is_seamless.into()),
            ])
        }))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

fn options_in(options: &JsValue) -> Thrown<Options> {
    let number = |name| field(options, name).as_f64().map(|number| number as u32);
    let area = || -> Thrown<Rect> {
        let area = field(options, "area");
        let Point { x, y } = point_in(&area)?;
        let [width, height] = ["width", "height"].map(|side| integer_in(&field(&area, side)));
        Ok(Rect { x, y, width: width?, height: height? })
    };
    let step = field(options, "step");
    Ok(Options {
        medium: text_field(options, "medium").parse().map_err(thrown)?,
        subject: match text_field(options, "subject").as_str() {
            "view" => Subject::View(area()?),
            "selection" => Subject::Selection(area()?),
            _ => Subject::Whole,
        },
        size: number("size").unwrap_or_default(),
        colours: Colours {
            background: number("background").unwrap_or_default(),
            cell: number("cell").unwrap_or_default(),
            grid: number("grid"),
        },
        frames: number("frames"),
        step: step.is_bigint().then(|| count_in(&step)).transpose()?,
        delay: number("delay").unwrap_or_default(),
        memory_limit: (number("maxMemoryMiB").unwrap_or_default() as usize).saturating_mul(1 << 20),
    })
}
