//! The search for the generation at which a pattern settles.

use boundless_model::task::{Budget, system_clock};
use boundless_studio::analysis;
use wasm_bindgen::prelude::*;

use crate::crossing::{Count, Declared, Js, records};
use crate::session::Session;

/// The search copies the pattern again and again, at one go, so it is made only while that is quick:
/// up to a soup of about 4,096 × 4,096.
const MOST_NODES: usize = 100_000;
const MOST_ENGINE_BYTES: usize = 32 << 20;

records! {
    pub struct Verdict {
        /// Null if the pattern does not settle, as far as can be told.
        settles_at: Option<Count>,
    }
}

/// A search that works on its own copy of the pattern.
#[wasm_bindgen]
pub struct Forecast(analysis::Forecast);

#[wasm_bindgen]
impl Forecast {
    /// Starts from the session's present generation, unless the pattern is too large to study. It
    /// takes the cells out of a running engine only if that is quick, or else if it `insists`.
    pub fn start(session: &Session, insists: bool) -> Option<Self> {
        let universe = session.workspace.universe();
        let is_modest = insists && universe.memory_bytes() < MOST_ENGINE_BYTES;
        #[cfg(feature = "studio")]
        let is_modest = is_modest && universe.has_landed();
        let is_at_hand =
            is_modest || universe.exported().is_some() || universe.is_quick_to_export();
        let pattern = is_at_hand.then(|| universe.pattern())?;
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        (pattern.distinct_nodes(MOST_NODES) < MOST_NODES)
            .then(|| Self(analysis::Forecast::new(pattern, rule, generation)))
    }

    /// Works for about `seconds`, and gives the verdict once there is one.
    pub fn run(&mut self, seconds: f64) -> Option<Js<Verdict>> {
        let settled = self.0.run(&Budget::new(&system_clock, seconds))?;
        Some(Verdict { settles_at: settled.map(|settled| settled.generation) }.to_js())
    }

    /// The pattern very probably does not settle before this generation.
    #[wasm_bindgen(js_name = clearUntil)]
    pub fn clear_until(&self) -> Js<Count> {
        self.0.clear_until().to_js()
    }
}
