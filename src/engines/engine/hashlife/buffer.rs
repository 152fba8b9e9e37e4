//! A list that is written afresh for each batch.
//!
//! Batches are often short. Clearing a `Vec` for each would then take much of the time, above all
//! in a browser, which leaves WebAssembly to do it.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

pub struct Buffer<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Zeroable> Buffer<T> {
    /// Makes it this long. The items that it gains may hold anything.
    #[inline(always)]
    pub fn sized(&mut self, len: usize) -> &mut [T] {
        if self.items.len() < len {
            self.grow(len);
        }
        self.len = len;
        self
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, len: usize) {
        self.items.resize(len, T::zeroed());
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self { items: Vec::new(), len: 0 }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
