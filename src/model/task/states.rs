//! Work that only a build with the feature `states` has.
//!
//! `if STATES { work().await }` does not leave `work` out of other builds: an `async` function keeps
//! the code to resume at each `await`, even at one that is never reached.

/// The future of `work`, which must be reached only behind a test of [`STATES`](crate::STATES). It
/// is boxed, so that it makes the task round it no larger.
#[cfg(feature = "states")]
pub fn with_states<F: Future>(work: F) -> std::pin::Pin<Box<F>> {
    Box::pin(work)
}

/// Stands in for `work`, whose code this build leaves out.
#[cfg(not(feature = "states"))]
#[inline(always)]
pub fn with_states<F: Future>(_work: F) -> absent::Absent<F::Output> {
    unreachable!()
}

#[cfg(not(feature = "states"))]
mod absent {
    use std::convert::Infallible;
    use std::marker::PhantomData;
    use std::pin::Pin;
    use std::task::{Context, Poll};

    /// A future that cannot exist, so that the compiler also drops what would follow it.
    pub struct Absent<T>(Infallible, PhantomData<T>);

    impl<T> Future for Absent<T> {
        type Output = T;

        #[inline(always)]
        fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<T> {
            match self.0 {}
        }
    }
}
