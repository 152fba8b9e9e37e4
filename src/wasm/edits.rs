//! The edits that an embed can make.

use boundless_model::pattern::Point;
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Js, Nothing, Thrown};
use crate::pending::Pending;
use crate::session::Session;

#[wasm_bindgen]
impl Session {
    /// Puts the cells on lines through the points in a state.
    pub fn stroke(&self, points: &Js<Vec<Point>>, state: f64) -> Thrown<Pending<Nothing>> {
        let (points, state) = (Vec::<Point>::from_js(points)?, self.state(state)?);
        Ok(self.task(async move |work| work.stroke(&points, state).await))
    }

    /// Whether a stroke or a drag has changed cells, and has not ended.
    #[wasm_bindgen(js_name = isMidStroke)]
    pub fn is_mid_stroke(&self) -> bool {
        self.workspace.is_mid_stroke()
    }

    /// Changes the rule from this generation on.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&self, rule: String) -> Pending<Nothing> {
        self.task(async move |work| work.set_rule(work.resolve(&rule).await?).await)
    }
}
