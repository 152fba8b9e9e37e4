//! What can be asked of a session between slices.

use std::ops::Range;

use boundless_engines::engine::EngineKind;
use boundless_model::pattern::{Point, Rect};
use boundless_model::rule::Lattice;
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Id, Js, Thrown, names, records};
use crate::session::Session;

names! {
    enum EngineKind {
        Tile => "tile",
        HashLife => "hashlife",
        Chunk => "chunk",
        Gpu => "gpu",
        _ => unreachable!(),
    }

    /// The shape of a rule's cells.
    enum Lattice {
        Square => "square",
        Hexagonal => "hexagonal",
        Triangular => "triangular",
    }
}

records! {
    /// The figures that cost nothing to find.
    pub struct Summary {
        rule: String,
        /// 0 if the rule has no file. It changes when the file does, though `rule` may not.
        edition: u32,
        states: u32,
        lattice: Lattice,
        /// Whether the cell at (0, 0) is a triangle that points up.
        origin_points_up: bool,
        generation: Count,
        engine: EngineKind,
        memory_bytes: u32,
    }

    /// The figures whose cost grows with the pattern.
    pub struct Tally {
        /// In History and Super, of the odd states only.
        population: Count,
        /// The smallest rectangle round the cells that are not in state 0; null when there are none.
        bounds: Option<Rect>,
    }

    pub struct Timeline {
        /// Changes when any part of the timeline is replaced, its future too.
        id: Id,
        start: Count,
        end: Count,
        /// Where the branch starts: at the last edit up to the present, or else at `start`.
        edited_at: Count,
    }

    /// Which work the universe holds, and where it is in that work's history.
    pub struct Standing {
        /// New with each load, clear and soup. Undo brings the old one back.
        work: Id,
        /// The last edit of cells, rule or notes that succeeded; null if there has been none.
        edit: Option<Id>,
        /// The file that the work came from, or nothing.
        file_name: String,
        /// How many live cells `edit` lost over the edge of a bounded grid.
        dropped: Count,
        /// How many cells `edit` cleared or gave another state, to fit a new rule.
        restated: Count,
        /// What the present follows from. While it stays, the cells depend on the generation alone.
        branch: Id,
        can_undo: bool,
        can_redo: bool,
        timeline: Timeline,
    }
}

#[wasm_bindgen]
impl Session {
    /// The present generation.
    pub fn generation(&self) -> Js<Count> {
        self.workspace.universe().generation().to_js()
    }

    pub fn summary(&self) -> Js<Summary> {
        let universe = self.workspace.universe();
        let rule = universe.rule();
        let summary = Summary {
            rule: rule.to_string(),
            // A file is still held when the next replaces it, so their addresses differ.
            edition: rule.file().map_or(0, |text| text.as_ptr().addr() as u32),
            states: rule.states().into(),
            lattice: rule.lattice(),
            origin_points_up: rule.points_up(0, 0),
            generation: universe.generation().clone(),
            engine: universe.engine(),
            memory_bytes: self.workspace.memory_bytes() as u32,
        };
        summary.to_js()
    }

    pub fn count(&self) -> Js<Tally> {
        let universe = self.workspace.universe();
        Tally { population: universe.population(), bounds: universe.bounds() }.to_js()
    }

    pub fn history(&self) -> Js<Standing> {
        let history = self.workspace.history();
        let (timeline, work) = (history.timeline(), &history.attachment);
        let branch = timeline.last.covering(self.workspace.universe().generation());
        let standing = Standing {
            work: Id(work.id),
            edit: work.edit.map(Id),
            file_name: (*work.file_name).into(),
            dropped: work.dropped.clone(),
            restated: work.restated.clone(),
            branch: Id(branch.id),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            timeline: Timeline {
                id: Id(timeline.last.id),
                start: timeline.start(),
                end: timeline.end.clone(),
                edited_at: branch.generation.clone(),
            },
        };
        standing.to_js()
    }

    /// A bounded grid's cells. A width or height of 0 is unbounded.
    pub fn grid(&self) -> Option<Js<Rect>> {
        self.workspace.universe().rule().grid().map(|grid| {
            let [columns, rows]: [Range<i64>; 2] =
                [grid.columns(), grid.rows()].map(Option::unwrap_or_default);
            Rect::new(columns.start, rows.start, grid.width(), grid.height()).to_js()
        })
    }

    #[wasm_bindgen(js_name = isAlive)]
    pub fn is_alive(&self, cell: &Js<Point>) -> Thrown<bool> {
        Ok(self.workspace.get(&Point::from_js(cell)?))
    }

    #[wasm_bindgen(js_name = stateAt)]
    pub fn state_at(&self, cell: &Js<Point>) -> Thrown<u8> {
        Ok(self.workspace.state(&Point::from_js(cell)?))
    }
}
