//! The root of the embed's WebAssembly module, which must be both fast and small.
//!
//! Optimising for size makes the engines three times slower, and optimising for speed makes the
//! rest twice as large, but a crate has one setting. So the engines come from the library, built
//! for speed, and the other modules are compiled again here, for size.

#![cfg(all(target_arch = "wasm32", not(feature = "studio")))]
#![allow(dead_code, unused_imports, reason = "the page needs only a part of each module")]

mod analysis;
mod format;
mod history;
mod wasm;
mod workspace;

use boundless_life::unstable::{engine, pattern, raster, rule, task, universe};
