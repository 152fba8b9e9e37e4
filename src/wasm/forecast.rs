//! The search for the generation at which a pattern settles. It finds nothing yet.

use wasm_bindgen::prelude::*;

use super::Session;

/// A search that works on its own copy of the pattern.
#[wasm_bindgen]
pub struct Forecast;

#[wasm_bindgen]
impl Forecast {
    /// Starts from the session's present generation.
    #[wasm_bindgen(constructor)]
    pub fn new(_session: &Session) -> Self {
        Self
    }

    /// Gives `null`: no generation was found.
    #[wasm_bindgen(unchecked_return_type = "bigint | null | undefined")]
    pub fn run(&mut self, _seconds: f64) -> JsValue {
        JsValue::NULL
    }

    /// The pattern very probably does not settle before this generation.
    #[wasm_bindgen(js_name = clearUntil)]
    pub fn clear_until(&self) -> u64 {
        0
    }
}
