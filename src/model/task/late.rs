//! Code that an embed downloads only once it is needed.
//!
//! The build moves whatever is reached only through [`late`] into a second file. A task that comes
//! to such work waits until its host has fetched that. Everywhere else, the code is simply there.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

use super::pause;

/// Whether the late code can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LateCode {
    /// It can.
    Present,
    /// It has not been fetched.
    Absent,
    /// It has not been fetched, and a task is waiting for it.
    Wanted,
}

thread_local! {
    /// The host sets this when it starts, and when it has fetched the code.
    pub static LATE_CODE: Cell<LateCode> = const { Cell::new(LateCode::Present) };
}

/// Does `work`, which few embeds need, once its code is there.
pub async fn late<T>(work: impl Future<Output = T>) -> T {
    while LATE_CODE.get() != LateCode::Present {
        LATE_CODE.set(LateCode::Wanted);
        pause().await;
    }
    let mut work = pin!(work);
    poll_fn(|context| enter(work.as_mut(), context)).await
}

/// The build finds the late code by this function's name.
#[inline(never)]
fn enter<F: Future>(work: Pin<&mut F>, context: &mut Context) -> Poll<F::Output> {
    work.poll(context)
}
