//! What keeps the larger families of rules out of a build without the feature `states`.
//!
//! Each of their types holds a [`Gate`], which has no value in such a build. So the compiler drops
//! every arm of a `match` that has one in hand, in any crate, with no `cfg` there.

use std::ops::Deref;
use std::sync::Arc;

#[cfg(feature = "states")]
type Key = ();
#[cfg(not(feature = "states"))]
type Key = std::convert::Infallible;

/// Proof that this build has the feature `states`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gate(Key);

impl Gate {
    /// Only to be reached behind a test of `STATES`.
    pub(super) fn open() -> Self {
        #[cfg(feature = "states")]
        return Self(());
        #[cfg(not(feature = "states"))]
        unreachable!()
    }
}

/// A large value that is cheap to clone, and exists only with the feature `states`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shared<T>(Arc<T>, Gate);

impl<T> Shared<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Arc::new(value), Gate::open())
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}
