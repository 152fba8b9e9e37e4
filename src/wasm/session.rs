//! A workspace as a JavaScript object.

use std::ops::Range;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::{
    Thrown, array, count_in, count_out, field, integer_out, items, object, parse_number, point_in,
    rect_out, text_field, thrown, viewport_in,
};
use crate::engine::{EngineChoice, system_clock};
use crate::pattern::{Point, Rect};
use crate::rule::Rule;
use crate::universe::Progress;
use crate::workspace::{Label, Notes, View, Workspace};

/// One universe, with its notes and its history.
#[wasm_bindgen]
pub struct Session {
    pub(super) workspace: Workspace,
    #[cfg(feature = "studio")]
    pub(super) editor: crate::workspace::Editor,
    frame: Vec<u8>,
}

#[wasm_bindgen]
impl Session {
    /// An empty universe of Life.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self {
            workspace: Workspace::new(system_clock),
            #[cfg(feature = "studio")]
            editor: Default::default(),
            frame: Vec::new(),
        }
    }

    /// Opens a snapshot or an unpacked pattern file. `rule` replaces the rule that it names.
    #[wasm_bindgen(unchecked_return_type = "Types.Loaded")]
    pub fn load(&mut self, bytes: &[u8], rule: Option<String>) -> Thrown<JsValue> {
        let rule = rule.as_deref().map(parse_rule).transpose()?;
        let loaded = self.workspace.load(bytes, rule).map_err(thrown)?;
        let view = loaded.view.map_or(JsValue::NULL, |View { x, y, zoom }| {
            let zoom = parse_number(&zoom).into();
            object(&[("x", integer_out(&x)), ("y", integer_out(&y)), ("zoom", zoom)])
        });
        let warnings = array(loaded.warnings.iter().map(|warning| warning.to_string().into()));
        Ok(object(&[("warnings", warnings), ("view", view)]))
    }

    /// The pattern as a file in the named format.
    pub fn export(&self, format: &str) -> Thrown<String> {
        self.workspace.export(format.parse().map_err(thrown)?).map_err(thrown)
    }

    /// The work as JSON that `load` restores.
    pub fn snapshot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.View | undefined")] view: &JsValue,
        with_past: bool,
    ) -> Thrown<String> {
        let centre = view.is_object().then(|| point_in(view)).transpose()?;
        let view = centre.map(|Point { x, y }| View { x, y, zoom: text_field(view, "zoom") });
        self.workspace.snapshot(view.as_ref(), with_past).map_err(thrown)
    }

    /// Works for about `seconds` towards a generation, and says whether it got there.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "bigint")] target: &JsValue,
        seconds: f64,
    ) -> Thrown<bool> {
        let progress = self.workspace.go_to(&count_in(target)?, seconds).map_err(thrown)?;
        Ok(progress == Progress::Done)
    }

    /// Closes the current undo step.
    pub fn finish(&mut self) {
        self.workspace.finish();
    }

    /// Starts to undo a step, and gives the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "bigint | undefined")]
    pub fn undo(&mut self) -> JsValue {
        self.workspace.undo().as_ref().map(count_out).unwrap_or_default()
    }

    /// Starts to redo a step, and gives the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "bigint | undefined")]
    pub fn redo(&mut self) -> JsValue {
        self.workspace.redo().as_ref().map(count_out).unwrap_or_default()
    }

    /// Returns to the pattern as it was before it first ran.
    pub fn reset(&mut self) {
        self.workspace.reset();
    }

    /// Starts again with no cells.
    pub fn clear(&mut self) {
        self.workspace.clear();
    }

    /// Sets the cells on lines through the points.
    pub fn stroke(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly Types.Point[]")] points: &JsValue,
        alive: bool,
    ) -> Thrown<()> {
        let points = items(points).iter().map(point_in).collect::<Thrown<Vec<_>>>()?;
        self.workspace.stroke(&points, alive).map_err(thrown)
    }

    /// Whether one cell is alive.
    #[wasm_bindgen(js_name = isAlive)]
    pub fn is_alive(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.Point")] cell: &JsValue,
    ) -> Thrown<bool> {
        Ok(self.workspace.universe().pattern().get(&point_in(cell)?))
    }

    /// Changes the rule from this generation on.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Thrown<()> {
        self.workspace.set_rule(parse_rule(rule)?);
        Ok(())
    }

    /// A rule's canonical spelling.
    #[wasm_bindgen(js_name = checkRule)]
    pub fn check_rule(&self, rule: &str) -> Thrown<String> {
        Ok(parse_rule(rule)?.to_string())
    }

    /// The name, author, comments and labels.
    #[wasm_bindgen(unchecked_return_type = "Types.Notes")]
    pub fn notes(&self) -> JsValue {
        let Notes { name, author, comments, labels } = self.workspace.notes();
        let label = |Label { at, text }: &Label| {
            object(&[("x", integer_out(&at.x)), ("y", integer_out(&at.y)), ("text", text.into())])
        };
        object(&[
            ("name", name.into()),
            ("author", author.into()),
            ("comments", array(comments.iter().map(JsValue::from))),
            ("labels", array(labels.iter().map(label))),
        ])
    }

    /// Replaces the notes, as an undo step.
    #[wasm_bindgen(js_name = setNotes)]
    pub fn set_notes(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Types.Notes")] notes: &JsValue,
    ) -> Thrown<()> {
        let label = |label| Ok(Label { at: point_in(label)?, text: text_field(label, "text") });
        let labels = items(&field(notes, "labels"));
        self.workspace.set_notes(Notes {
            name: text_field(notes, "name"),
            author: text_field(notes, "author"),
            comments: items(&field(notes, "comments"))
                .iter()
                .flat_map(JsValue::as_string)
                .collect(),
            labels: labels.iter().map(label).collect::<Thrown<_>>()?,
        });
        Ok(())
    }

    /// Forces an engine by name, or lets `auto` choose.
    #[wasm_bindgen(js_name = setEngine)]
    pub fn set_engine(&mut self, name: &str) {
        self.workspace.universe_mut().set_engine(match name {
            "tile" => EngineChoice::Tile,
            "hashlife" => EngineChoice::HashLife,
            _ => EngineChoice::Auto,
        });
    }

    /// Limits the universe and its history together.
    #[wasm_bindgen(js_name = setMemoryLimit)]
    pub fn set_memory_limit(&mut self, mebibytes: f64) {
        self.workspace.set_memory_limit((mebibytes * f64::from(1 << 20)) as usize);
    }

    /// The present generation.
    #[wasm_bindgen(unchecked_return_type = "bigint")]
    pub fn generation(&self) -> JsValue {
        count_out(self.workspace.universe().generation())
    }

    /// The figures that cost nothing to find.
    #[wasm_bindgen(unchecked_return_type = "Omit<Types.Stats, 'population' | 'bounds'>")]
    pub fn summary(&self) -> JsValue {
        let universe = self.workspace.universe();
        object(&[
            ("rule", universe.rule().to_string().into()),
            ("generation", self.generation()),
            ("engine", universe.engine().name().into()),
            ("memoryBytes", self.workspace.memory_bytes().into()),
        ])
    }

    /// The figures whose cost grows with the pattern.
    #[wasm_bindgen(unchecked_return_type = "Pick<Types.Stats, 'population' | 'bounds'>")]
    pub fn count(&self) -> JsValue {
        let universe = self.workspace.universe();
        object(&[
            ("population", count_out(&universe.population())),
            ("bounds", rect_out(universe.bounds().as_ref())),
        ])
    }

    /// What undo, redo and the timeline can reach.
    #[wasm_bindgen(
        unchecked_return_type = "Pick<Types.Status, 'canUndo' | 'canRedo' | 'timeline'>"
    )]
    pub fn history(&self) -> JsValue {
        let timeline = self.workspace.timeline();
        let span = [("start", count_out(&timeline.start())), ("end", count_out(timeline.end()))];
        object(&[
            ("canUndo", self.workspace.can_undo().into()),
            ("canRedo", self.workspace.can_redo().into()),
            ("timeline", object(&span)),
        ])
    }

    /// A bounded grid's cells. A width or height of 0 is unbounded.
    #[wasm_bindgen(unchecked_return_type = "Types.Rect | null")]
    pub fn grid(&self) -> JsValue {
        let rect = self.workspace.universe().rule().grid().map(|grid| {
            let [columns, rows]: [Range<i64>; 2] =
                [grid.columns(), grid.rows()].map(Option::unwrap_or_default);
            Rect::new(columns.start, rows.start, grid.width(), grid.height())
        });
        rect_out(rect.as_ref())
    }

    /// Fills `frame`, which must be of just the viewport's size.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Types.Viewport")] viewport: &JsValue,
        frame: &Uint8Array,
    ) -> Thrown<()> {
        self.workspace.universe().draw(&viewport_in(viewport)?, &mut self.frame);
        frame.copy_from(&self.frame);
        Ok(())
    }
}

fn parse_rule(text: &str) -> Thrown<Rule> {
    text.parse().map_err(thrown)
}
