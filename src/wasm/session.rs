//! A workspace as a JavaScript object.

use std::ops::Range;
use std::rc::Rc;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::{
    Thrown, array, bytes_in, bytes_out, count_in, count_out, field, id_out, integer_out, items,
    object, parse_number, point_in, rect_out, text_field, thrown, viewport_in,
};
use super::job::{Job, nothing};
use crate::engine::EngineChoice;
use crate::pattern::{Point, Rect};
use crate::rule::Rule;
use crate::task::{Budget, late, system_clock};
use crate::universe::Progress;
use crate::workspace::{Label, Leeway, Notes, Opening, View, Workspace};

/// One universe, with its notes and its history.
#[wasm_bindgen]
pub struct Session {
    pub(super) workspace: Rc<Workspace>,
    #[cfg(feature = "studio")]
    pub(super) packer: Rc<std::cell::RefCell<crate::workspace::Packer>>,
    frame: Vec<u8>,
}

#[wasm_bindgen]
impl Session {
    /// An empty universe of Life.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // Ids count on from here, so the lowest bits are left for that.
        let seed = ((js_sys::Math::random() * (1u64 << 53) as f64) as u64) << 10;
        Self {
            workspace: Rc::new(Workspace::new(system_clock, seed)),
            #[cfg(feature = "studio")]
            packer: Rc::default(),
            frame: Vec::new(),
        }
    }

    /// Says that the module has no other session, and that [`sweep`] will be called.
    #[wasm_bindgen(js_name = ownHeap)]
    pub fn own_heap(&self) {
        self.workspace.own_heap();
    }

    /// Frees litter for about `seconds`, and says whether none is left.
    pub fn sweep(&self, seconds: f64) -> bool {
        crate::task::sweep(&Budget::new(&system_clock, seconds))
    }

    /// Opens a snapshot or an unpacked pattern file. `rule` replaces the rule that it names, and
    /// `default_rule` stands in if it names none.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<Types.Loaded>")]
    pub fn load(
        &self,
        file: Uint8Array,
        rule: Option<String>,
        default_rule: Option<String>,
        file_name: Option<String>,
    ) -> Thrown<Job> {
        let [rule, default_rule] = [rule, default_rule].map(|text| text.as_deref().map(parse_rule));
        let (rule, default_rule) = (rule.transpose()?, default_rule.transpose()?);
        let opening = Opening { rule, default_rule, file_name: file_name.unwrap_or_default() };
        Ok(self.job(async move |work| {
            let loaded = work.load(&bytes_in(file).await, opening).await?;
            let view = loaded.view.map_or(JsValue::NULL, |View { x, y, zoom }| {
                let zoom = parse_number(&zoom).into();
                object(&[("x", integer_out(&x)), ("y", integer_out(&y)), ("zoom", zoom)])
            });
            let warnings = array(loaded.warnings.iter().map(|warning| warning.to_string().into()));
            Ok(object(&[("warnings", warnings), ("view", view)]))
        }))
    }

    /// The pattern as a file in the named format, in UTF-8. A `snapshot` also holds `view`, and
    /// `with_past` what reset and stepping back need.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<Uint8Array<ArrayBuffer>>")]
    pub fn export(
        &self,
        format: &str,
        #[wasm_bindgen(unchecked_param_type = "Types.View | undefined")] view: &JsValue,
        with_past: bool,
    ) -> Thrown<Job> {
        let format = (format != "snapshot").then(|| format.parse()).transpose().map_err(thrown)?;
        let centre = view.is_object().then(|| point_in(view)).transpose()?;
        let view = centre.map(|Point { x, y }| View { x, y, zoom: text_field(view, "zoom") });
        let job = self.job(|work| {
            late(async move {
                let text = match format {
                    Some(format) => work.export(format).await?,
                    None => work.snapshot(view, with_past).await?,
                };
                Ok(bytes_out(text.as_bytes()).await.into())
            })
        });
        Ok(job.with(Leeway::Export))
    }

    /// Works for about `seconds` towards a generation, and says whether it got there.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(
        &self,
        #[wasm_bindgen(unchecked_param_type = "bigint")] target: &JsValue,
        seconds: f64,
    ) -> Thrown<bool> {
        let progress = self.workspace.go_to(&count_in(target)?, seconds).map_err(thrown)?;
        Ok(progress == Progress::Done)
    }

    /// Closes the current undo step.
    pub fn finish(&self) {
        self.workspace.finish();
    }

    /// Starts to undo a step, and gives the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "bigint | undefined")]
    pub fn undo(&self) -> JsValue {
        self.workspace.undo().as_ref().map(count_out).unwrap_or_default()
    }

    /// Starts to redo a step, and gives the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "bigint | undefined")]
    pub fn redo(&self) -> JsValue {
        self.workspace.redo().as_ref().map(count_out).unwrap_or_default()
    }

    /// Whether a stroke or a drag has changed cells, and has not ended.
    #[wasm_bindgen(js_name = isMidStroke)]
    pub fn is_mid_stroke(&self) -> bool {
        self.workspace.is_mid_stroke()
    }

    /// Returns to the pattern as it was before it first ran.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<void>")]
    pub fn reset(&self) -> Job {
        self.job(async |work| work.reset().await.map(nothing))
    }

    /// Starts again with no cells.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<void>")]
    pub fn clear(&self) -> Job {
        self.job(async |work| work.clear().await.map(nothing))
    }

    /// Sets the cells on lines through the points.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<void>")]
    pub fn stroke(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Types.Point[]")] points: &JsValue,
        alive: bool,
    ) -> Thrown<Job> {
        let points = items(points).iter().map(point_in).collect::<Thrown<Vec<_>>>()?;
        Ok(self.job(async move |work| work.stroke(&points, alive).await.map(nothing)))
    }

    /// Whether one cell is alive.
    #[wasm_bindgen(js_name = isAlive)]
    pub fn is_alive(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Types.Point")] cell: &JsValue,
    ) -> Thrown<bool> {
        Ok(self.workspace.get(&point_in(cell)?))
    }

    /// Changes the rule from this generation on.
    #[wasm_bindgen(js_name = setRule, unchecked_return_type = "Types.Pending<void>")]
    pub fn set_rule(&self, rule: &str) -> Thrown<Job> {
        let rule = parse_rule(rule)?;
        Ok(self.job(async |work| work.set_rule(rule).await.map(nothing)))
    }

    /// A rule's canonical spelling.
    #[wasm_bindgen(js_name = checkRule)]
    pub fn check_rule(&self, rule: &str) -> Thrown<String> {
        Ok(parse_rule(rule)?.to_string())
    }

    /// The name, author, comments and labels.
    #[wasm_bindgen(unchecked_return_type = "Types.Notes")]
    pub fn notes(&self) -> JsValue {
        let Notes { name, author, comments, labels } = &*self.workspace.work().notes.clone();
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
        &self,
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
    pub fn set_engine(&self, name: &str) -> Thrown<()> {
        self.workspace.universe_mut().set_engine(match name {
            "tile" => EngineChoice::Tile,
            "hashlife" => EngineChoice::HashLife,
            "auto" => EngineChoice::Auto,
            _ => return Err(JsError::new("Expected auto, tile or hashlife.")),
        });
        Ok(())
    }

    /// Limits the universe and its history together.
    #[wasm_bindgen(js_name = setMemoryLimit)]
    pub fn set_memory_limit(&self, mebibytes: f64) {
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

    /// Which work this is, and what undo, redo and the timeline can reach.
    #[wasm_bindgen(unchecked_return_type = "Types.Standing")]
    pub fn history(&self) -> JsValue {
        let history = self.workspace.history();
        let (timeline, work) = (history.timeline(), &history.attachment);
        let branch = timeline.last.covering(self.workspace.universe().generation());
        let timeline = object(&[
            ("id", id_out(timeline.last.id)),
            ("start", count_out(&timeline.start())),
            ("end", count_out(&timeline.end)),
            ("editedAt", count_out(&branch.generation)),
        ]);
        object(&[
            ("work", id_out(work.id)),
            ("edit", work.edit.map_or(JsValue::NULL, id_out)),
            ("fileName", (*work.file_name).into()),
            ("dropped", count_out(&work.dropped)),
            ("branch", id_out(branch.id)),
            ("canUndo", history.can_undo().into()),
            ("canRedo", history.can_redo().into()),
            ("timeline", timeline),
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
