//! What only the app's module has.

mod analysis;
mod bench;
mod blocks;
mod card;
pub mod dyes;
mod editing;
mod gallery;
mod listing;
mod look;
mod paste;
mod picture;
mod rule;

use boundless_model::pattern::Rect;
use boundless_model::problem::Problem;
use boundless_studio::workspace::Leeway;
use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use crate::crossing::{Crossing, Nothing, Thrown, unexpected};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

outcomes! {
    PendingAnswer: bool,
    PendingRect: Rect,
    PendingWarning: Option<Problem>,
    PendingText: Option<String>,
    PendingTexts: Vec<String>,
    PendingString: String,
}

#[wasm_bindgen]
impl Session {
    /// An empty session with the same rule files, which keeps marks if this does.
    pub fn sibling(&self) -> Self {
        let sibling = Self::new(None);
        *sibling.workspace.rules_mut() = self.workspace.rules();
        sibling
    }

    /// Opens what another session holds.
    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&self, other: &Self) -> Pending<Nothing> {
        let other = other.workspace.clone();
        self.task_with(Leeway::Export, async move |work| work.copy_from(&other).await)
    }

    /// Sets aside a part of the memory limit for another worker.
    pub fn lend(&self, mebibytes: usize) {
        self.workspace.lend(mebibytes.saturating_mul(1 << 20));
    }

    /// What is left of the memory limit, in MiB.
    #[wasm_bindgen(js_name = spareMemory)]
    pub fn spare_memory(&self) -> usize {
        self.workspace.spare_memory() >> 20
    }
}

impl Crossing for u64 {
    fn to_value(&self) -> JsValue {
        (*self).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.clone().try_into().map_err(|_| unexpected(value))
    }
}

impl Crossing for Float64Array {
    fn to_value(&self) -> JsValue {
        self.into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.dyn_ref().cloned().ok_or_else(|| unexpected(value))
    }
}
