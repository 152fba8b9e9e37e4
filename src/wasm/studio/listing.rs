//! Lists: of cells, of the cells in each state, and of the patterns in a file.

use boundless_model::pattern::{Point, Rect};
use boundless_studio::format;
use boundless_studio::workspace::Leeway;
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Js, Thrown, records};
use crate::files::copy_in;
use crate::pending::{Pending, outcomes};
use crate::session::Session;

records! {
    pub struct StateCount {
        state: u32,
        count: Count,
    }

    /// Cells that are not in state 0, in reading order.
    pub struct CellList {
        origin: Point,
        /// Three numbers a cell: its x and y from `origin`, and its state.
        cells: Float64Array,
    }
}

outcomes! {
    PendingCounts: Vec<StateCount>,
    PendingCells: CellList,
}

#[wasm_bindgen]
impl Session {
    /// The cells in each state that occurs, but 0. It takes the cells out of the engine.
    #[wasm_bindgen(js_name = countStates)]
    pub fn count_states(&self) -> Pending<Vec<StateCount>> {
        self.task_with(Leeway::Export, async |work| {
            let counts = work.count_states().await?.into_iter();
            let row = |(state, count): (u8, Count)| StateCount { state: state.into(), count };
            Ok(counts.map(row).collect::<Vec<_>>())
        })
    }

    /// The cells in a rectangle, or all of them.
    #[wasm_bindgen(js_name = cellsIn)]
    pub fn cells_in(&self, area: Option<Js<Rect>>) -> Thrown<Pending<CellList>> {
        let area = area.as_ref().map(Rect::from_js).transpose()?;
        Ok(self.task_with(Leeway::Export, async move |work| {
            let list = work.list(area.as_ref()).await?;
            Ok(CellList { origin: list.origin, cells: list.cells.as_flattened().into() })
        }))
    }

    /// A name for each pattern in a file that holds several. None is opened.
    pub fn choices(&self, file: Uint8Array) -> Pending<Vec<String>> {
        self.task(async move |_| format::choices(&copy_in(file).await).await)
    }
}
