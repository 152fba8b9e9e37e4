//! A task of the workspace's, as a JavaScript object.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{Thrown, object, thrown};
use crate::task::{Budget, LATE_CODE, LateCode, Task, system_clock};
use crate::workspace::{Error, Leeway, Workspace};

/// Work under way. Freeing it before it is done cancels it.
#[wasm_bindgen]
pub struct Job {
    workspace: Rc<Workspace>,
    task: Task<'static, Result<JsValue, Error>>,
    leeway: Leeway,
}

#[wasm_bindgen]
impl Job {
    /// Works for about `seconds`, and gives `{value}` once it is done. It must not be run after that.
    pub fn run(&mut self, seconds: f64) -> Thrown<JsValue> {
        let budget = Budget::new(&system_clock, seconds);
        let outcome = self.workspace.run(&mut self.task, &budget, self.leeway);
        Ok(outcome.map_err(thrown)?.map_or(JsValue::UNDEFINED, |value| object(&[("value", value)])))
    }
}

impl Job {
    /// This job, with another leeway than an edit's.
    pub(super) fn with(self, leeway: Leeway) -> Self {
        Self { leeway, ..self }
    }
}

impl Session {
    /// A job that keeps within the memory limit.
    pub(super) fn job<F>(&self, work: impl FnOnce(Rc<Workspace>) -> F) -> Job
    where
        F: Future<Output = Result<JsValue, Error>> + 'static,
    {
        let task = Task::new(work(self.workspace.clone()));
        Job { workspace: self.workspace.clone(), task, leeway: Leeway::Edit }
    }
}

/// Says whether the module's late part is there.
#[wasm_bindgen(js_name = setLateCode)]
pub fn set_late_code(is_present: bool) {
    LATE_CODE.set(if is_present { LateCode::Present } else { LateCode::Absent });
}

/// Whether a job has come to late code since this was last asked. The late part must be absent.
#[wasm_bindgen(js_name = takeLateWish)]
pub fn take_late_wish() -> bool {
    LATE_CODE.replace(LateCode::Absent) == LateCode::Wanted
}

/// The value of a job that has none.
pub(super) fn nothing((): ()) -> JsValue {
    JsValue::UNDEFINED
}
