//! Opening and exporting.

use boundless_model::problem::Problem;
use boundless_model::task::{late, pause, reserve};
use boundless_studio::format::{Format, UnknownFormat};
use boundless_studio::workspace::{self, Leeway, Opening};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::crossing::declare::typescript;
use crate::crossing::{
    Bytes, Crossing, Declared, Integer, Js, Thrown, names, records, thrown, to_text,
};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

/// A large file crosses in pieces of this many bytes, since copying it takes longer than a slice.
const PIECE: u32 = 1 << 20;

#[wasm_bindgen]
extern "C" {
    /// A snapshot holds its zoom as text, and JavaScript's parser costs an embed nothing.
    #[wasm_bindgen(js_name = Number)]
    fn parse_number(text: &str) -> f64;
}

records! {
    /// Where the camera is.
    pub struct View {
        /// The column of the cell at the canvas's centre.
        x: Integer,
        /// Its row.
        y: Integer,
        /// CSS pixels a cell.
        zoom: f64,
    }

    pub struct Loaded {
        /// Whatever the reader dropped or doubted.
        warnings: Vec<Problem>,
        /// The camera that a snapshot or a script gives.
        view: Option<View>,
        /// A name for each pattern, if the file holds more than one.
        choices: Vec<String>,
        /// The text of each rule file that came with the pattern.
        rule_files: Vec<String>,
        /// Whether the story has just been made from a script, whose opening settings are then due.
        scripted: bool,
    }
}

names! {
    /// A format that other programs read.
    enum Format {
        Rle => "rle",
        Cells => "cells",
        Life105 => "life105",
        Life106 => "life106",
        Macrocell => "mc",
        _ => unreachable!(),
    }
}

pub enum ExportFormat {
    Pattern(Format),
    Snapshot,
}

typescript! {
    ExportFormat,
    #[tsify(type = "Format | \"snapshot\"")]
    pub struct ExportFormat;
}

impl Crossing for ExportFormat {
    fn to_value(&self) -> JsValue {
        match self {
            Self::Pattern(format) => format.to_value(),
            Self::Snapshot => "snapshot".into(),
        }
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        match to_text(value).as_str() {
            "snapshot" => Ok(Self::Snapshot),
            name => match name.parse() {
                Ok(format) => Ok(Self::Pattern(format)),
                Err(unknown) => Err(thrown(UnknownFormat::problem(&unknown, &["snapshot"]))),
            },
        }
    }
}

outcomes! {
    PendingLoad: Loaded,
    PendingFile: Bytes,
}

#[wasm_bindgen]
impl Session {
    /// Opens a snapshot or an unpacked pattern file. `rule` replaces the rule that it names, and
    /// `default_rule` stands in if it names none. `choice` is a place among `choices`. With
    /// `story`, a script in its comments takes effect.
    pub fn load(
        &self,
        file: Uint8Array,
        rule: Option<String>,
        default_rule: Option<String>,
        file_name: Option<String>,
        choice: Option<usize>,
        story: Option<bool>,
    ) -> Pending<Loaded> {
        self.task(async move |work| {
            let mut rules = [None, None];
            for (text, rule) in [rule, default_rule].iter().zip(&mut rules) {
                if let Some(text) = text {
                    *rule = Some(work.rules().resolve(text).await?);
                }
            }
            let ([rule, default_rule], file_name) = (rules, file_name.unwrap_or_default());
            let opening =
                Opening { rule, default_rule, file_name, choice, story: story == Some(true) };
            let workspace::Loaded { warnings, view, choices, rule_files, scripted } =
                work.load(&copy_in(file).await, opening).await?;
            let warnings = warnings.iter().map(Problem::from).collect();
            Ok(Loaded { warnings, view: view.map(View::from), choices, rule_files, scripted })
        })
    }

    /// The pattern as a file, in UTF-8. A `snapshot` also holds `view`, and `with_past` what reset
    /// and stepping back need.
    pub fn export(
        &self,
        format: &Js<ExportFormat>,
        view: Option<Js<View>>,
        with_past: bool,
    ) -> Thrown<Pending<Bytes>> {
        let format = ExportFormat::from_js(format)?;
        let view = view.as_ref().map(View::from_js).transpose()?.map(workspace::View::from);
        Ok(self.task_with(Leeway::Export, |work| {
            late(async move {
                let text = match format {
                    ExportFormat::Pattern(format) => work.export(format).await?,
                    ExportFormat::Snapshot => work.snapshot(view, with_past).await?,
                };
                Ok(copy_out(text.as_bytes()).await)
            })
        }))
    }
}

impl From<workspace::View> for View {
    fn from(workspace::View { x, y, zoom }: workspace::View) -> Self {
        Self { x, y, zoom: parse_number(&zoom) }
    }
}

impl From<View> for workspace::View {
    fn from(View { x, y, zoom }: View) -> Self {
        Self { x, y, zoom: to_text(&zoom.into()) }
    }
}

pub async fn copy_in(file: Uint8Array) -> Vec<u8> {
    reserve(file.length() as usize).await;
    let mut bytes = Vec::with_capacity(file.length() as usize);
    for start in (0..file.length()).step_by(PIECE as usize) {
        bytes.extend(file.subarray(start, start + PIECE).to_vec());
        pause().await;
    }
    bytes
}

async fn copy_out(bytes: &[u8]) -> Bytes {
    let file = Uint8Array::new_with_length(bytes.len() as u32);
    for (start, piece) in (0..).step_by(PIECE as usize).zip(bytes.chunks(PIECE as usize)) {
        file.subarray(start, start + PIECE).copy_from(piece);
        pause().await;
    }
    file
}
