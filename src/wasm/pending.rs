//! Long work, as a JavaScript object that is run a slice at a time.

use std::rc::Rc;

use boundless_model::problem::Problem;
use boundless_model::task::{Budget, LATE_CODE, LateCode, Task, system_clock};
use boundless_studio::workspace::{Leeway, Workspace};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::crossing::{Crossing, Nothing, Thrown, set_field, thrown};
use crate::session::Session;

// An exported class cannot be generic, so its type is written here.
#[wasm_bindgen(typescript_custom_section)]
const PENDING: &str = "/** Work that is under way. Freeing it early cancels it, and then nothing has changed. */
export interface Pending<Result> {
    /** Works for about `seconds`, and gives the result once there is one. It must not be run after that. */
    run(seconds: number): { readonly value: Result } | undefined;
    free(): void;
}";

type Slices = dyn FnMut(&Budget) -> Thrown<Option<JsValue>>;

#[wasm_bindgen(skip_typescript)]
pub struct Unfinished(Box<Slices>);

#[wasm_bindgen]
impl Unfinished {
    #[wasm_bindgen(skip_typescript)]
    pub fn run(&mut self, seconds: f64) -> Thrown<Option<Object>> {
        let result = self.0(&Budget::new(&system_clock, seconds))?;
        Ok(result.map(|value| {
            let done = Object::new();
            set_field(&done, "value", value);
            done
        }))
    }
}

/// A value that long work can end with.
pub trait Outcome: Crossing + 'static {
    type Pending: JsCast;
}

/// [`Unfinished`] that ends with a `T`. TypeScript sees it as `Pending<T>` too.
pub type Pending<T> = <T as Outcome>::Pending;

/// Lets work end with these types, and gives each `Pending<…>` the name that a signature needs.
macro_rules! outcomes {
    ($($name:ident: $type:ty,)*) => {$(
        const _: () = {
            pub struct Pending<T>(std::marker::PhantomData<T>);

            #[derive(tsify::Tsify)]
            #[tsify(missing_as_null)]
            pub struct $name(Pending<$type>);

            impl $crate::pending::Outcome for $type {
                type Pending = <$name as tsify::Tsify>::JsType;
            }
        };
    )*};
}
pub(crate) use outcomes;

outcomes! {
    PendingChange: Nothing,
}

/// Work that watches its own memory. `slice` gives `None` while there is more to do.
#[cfg(feature = "studio")]
pub fn search<T: Outcome>(mut slice: impl FnMut(&Budget) -> Option<T> + 'static) -> Pending<T> {
    let work = Unfinished(Box::new(move |budget| Ok(slice(budget).as_ref().map(T::to_value))));
    JsValue::from(work).unchecked_into()
}

impl Session {
    /// A task that keeps within the memory limit, with the leeway of an edit.
    pub fn task<T: Outcome, F>(&self, start: impl FnOnce(Rc<Workspace>) -> F) -> Pending<T>
    where
        F: Future<Output = Result<T, Problem>> + 'static,
    {
        self.task_with(Leeway::Edit, start)
    }

    pub fn task_with<T: Outcome, F>(
        &self,
        leeway: Leeway,
        start: impl FnOnce(Rc<Workspace>) -> F,
    ) -> Pending<T>
    where
        F: Future<Output = Result<T, Problem>> + 'static,
    {
        let task = Task::new(converted(start(self.workspace.clone())));
        self.work(task, leeway).unchecked_into()
    }

    fn work(&self, mut task: Task<'static, Result<JsValue, Problem>>, leeway: Leeway) -> JsValue {
        let workspace = self.workspace.clone();
        Unfinished(Box::new(move |budget| workspace.run(&mut task, budget, leeway).map_err(thrown)))
            .into()
    }
}

/// An `async` block would hold the work twice, as its argument and while it awaits it.
fn converted<T: Crossing>(
    work: impl Future<Output = Result<T, Problem>>,
) -> impl Future<Output = Result<JsValue, Problem>> {
    let mut work = Box::pin(work);
    std::future::poll_fn(move |context| work.as_mut().poll(context).map_ok(|done| done.to_value()))
}

/// Says whether the module's late part is there.
#[wasm_bindgen(js_name = setLateCode)]
pub fn set_late_code(is_present: bool) {
    LATE_CODE.set(if is_present { LateCode::Present } else { LateCode::Absent });
}

/// Whether a task has come to late code since this was last asked. The late part must be absent.
#[wasm_bindgen(js_name = takeLateWish)]
pub fn take_late_wish() -> bool {
    LATE_CODE.replace(LateCode::Absent) == LateCode::Wanted
}
