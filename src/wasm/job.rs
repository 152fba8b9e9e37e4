//! A task of the workspace's, as a JavaScript object.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{Thrown, object, thrown};
use crate::engine::{Budget, Halt, system_clock};
use crate::task::Task;
use crate::workspace::{Error, Workspace};

/// Work under way. Freeing it before it is done cancels it.
#[wasm_bindgen]
pub struct Job {
    workspace: Rc<Workspace>,
    task: Task<'static, Result<JsValue, Error>>,
    is_limited: bool,
}

#[wasm_bindgen]
impl Job {
    /// Works for about `seconds`, and gives `{value}` once it is done. It must not be run after that.
    pub fn run(&mut self, seconds: f64) -> Thrown<JsValue> {
        let budget = Budget::new(&system_clock, seconds);
        let outcome = if self.is_limited {
            self.workspace.run(&mut self.task, &budget)
        } else {
            self.task
                .run(&budget, usize::MAX)
                .map_or_else(|_: Halt| Ok(None), |result| result.map(Some))
        };
        Ok(outcome.map_err(thrown)?.map_or(JsValue::UNDEFINED, |value| object(&[("value", value)])))
    }
}

impl Job {
    /// This job, never refused for its memory. It is for keeping work safe.
    #[cfg(feature = "studio")]
    pub(super) fn unlimited(self) -> Self {
        Self { is_limited: false, ..self }
    }
}

impl Session {
    /// A job that keeps within the memory limit.
    pub(super) fn job<F>(&self, work: impl FnOnce(Rc<Workspace>) -> F) -> Job
    where
        F: Future<Output = Result<JsValue, Error>> + 'static,
    {
        let task = Task::new(work(self.workspace.clone()));
        Job { workspace: self.workspace.clone(), task, is_limited: true }
    }
}

/// The value of a job that has none.
pub(super) fn nothing((): ()) -> JsValue {
    JsValue::UNDEFINED
}
