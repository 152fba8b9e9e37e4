//! What keeps the larger families of rules out of a build without the feature `states`.
//!
//! Each of their types holds a [`Gate`] or a [`Shared`], which have no values in such a build. So
//! the compiler drops every arm of a `match` that has one in hand, in any crate, with no `cfg` there.

use std::ops::Deref;

#[cfg(feature = "states")]
use std::sync::Arc as Pointer;

/// A pointer that cannot exist, and so needs no code to drop it.
#[cfg(not(feature = "states"))]
#[derive(Debug, PartialEq, Eq, Hash)]
struct Pointer<T>(std::convert::Infallible, std::marker::PhantomData<T>);

#[cfg(not(feature = "states"))]
impl<T> Pointer<T> {
    fn new(_: T) -> Self {
        unreachable!()
    }

    fn clone(&self) -> Self {
        match self.0 {}
    }

    fn deref(&self) -> &T {
        match self.0 {}
    }
}

/// A large value that is cheap to clone, and exists only with the feature `states`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shared<T>(Pointer<T>);

impl<T> Shared<T> {
    /// Only to be reached behind a test of `STATES`.
    pub(super) fn new(value: T) -> Self {
        Self(Pointer::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Pointer::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        Pointer::deref(&self.0)
    }
}

/// Proof that this build has the feature `states`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gate(#[cfg(not(feature = "states"))] std::convert::Infallible);

impl Gate {
    /// Only to be reached behind a test of `STATES`.
    pub(super) fn open() -> Self {
        #[cfg(feature = "states")]
        return Self();
        #[cfg(not(feature = "states"))]
        unreachable!()
    }
}
