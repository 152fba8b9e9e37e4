//! Moving through time, and through the steps of undo.

use boundless_engines::engine::Intent;
use boundless_engines::universe::Progress;
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Js, Nothing, Thrown, names, thrown};
use crate::pending::Pending;
use crate::session::Session;

names! {
    /// `play` will be followed by more steps of about its size, and a `jump` may not be. A `step` is
    /// a program's, which cannot say.
    enum Intent {
        Step => "step",
        Play => "play",
        Jump => "jump",
    }
}

#[wasm_bindgen]
impl Session {
    /// Works for about `seconds` towards a generation, and says whether it got there.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, target: &Js<Count>, seconds: f64, intent: &Js<Intent>) -> Thrown<bool> {
        self.workspace.universe_mut().set_intent(Intent::from_js(intent)?);
        let progress = self.workspace.go_to(&Count::from_js(target)?, seconds).map_err(thrown)?;
        Ok(progress == Progress::Done)
    }

    /// Closes the current undo step.
    pub fn finish(&self) {
        self.workspace.finish();
    }

    /// Starts to undo a step, and gives the generation to go to.
    pub fn undo(&self) -> Option<Js<Count>> {
        self.workspace.undo().as_ref().map(Count::to_js)
    }

    /// Starts to redo a step, and gives the generation to go to.
    pub fn redo(&self) -> Option<Js<Count>> {
        self.workspace.redo().as_ref().map(Count::to_js)
    }

    /// Returns to the pattern as it was before it first ran.
    pub fn reset(&self) -> Pending<Nothing> {
        self.task(async |work| work.reset().await)
    }
}
