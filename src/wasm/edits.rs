//! The edits that an embed can make.

use boundless_model::pattern::Point;
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Js, Nothing, Thrown};
use crate::pending::Pending;
use crate::session::{Session, parse_rule};

#[wasm_bindgen]
impl Session {
    /// Sets the cells on lines through the points.
    pub fn stroke(&self, points: &Js<Vec<Point>>, alive: bool) -> Thrown<Pending<Nothing>> {
        let points = Vec::<Point>::from_js(points)?;
        Ok(self.task(async move |work| work.stroke(&points, alive).await))
    }

    /// Whether a stroke or a drag has changed cells, and has not ended.
    #[wasm_bindgen(js_name = isMidStroke)]
    pub fn is_mid_stroke(&self) -> bool {
        self.workspace.is_mid_stroke()
    }

    /// Changes the rule from this generation on.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&self, rule: &str) -> Thrown<Pending<Nothing>> {
        let rule = parse_rule(rule)?;
        Ok(self.task(async |work| work.set_rule(rule).await))
    }
}
