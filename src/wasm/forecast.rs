//! The search for the generation at which a pattern settles.

use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::count_out;
use crate::analysis;
use crate::engine::{Budget, system_clock};

/// A search that works on its own copy of the pattern.
#[wasm_bindgen]
pub struct Forecast(analysis::Forecast);

#[wasm_bindgen]
impl Forecast {
    /// Starts from the session's present generation.
    #[wasm_bindgen(constructor)]
    pub fn new(session: &Session) -> Self {
        let universe = session.workspace.universe();
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        Self(analysis::Forecast::new(universe.pattern(), rule, generation))
    }

    /// Works for about `seconds`. Gives the generation, `null` if none was found, or `undefined`
    /// if there is more to do.
    #[wasm_bindgen(unchecked_return_type = "bigint | null | undefined")]
    pub fn run(&mut self, seconds: f64) -> JsValue {
        match self.0.run(&Budget::new(&system_clock, seconds)) {
            Some(Some(settled)) => count_out(&settled.generation),
            Some(None) => JsValue::NULL,
            None => JsValue::UNDEFINED,
        }
    }

    /// The pattern very probably does not settle before this generation.
    #[wasm_bindgen(js_name = clearUntil, unchecked_return_type = "bigint")]
    pub fn clear_until(&self) -> JsValue {
        count_out(&self.0.clear_until())
    }
}
