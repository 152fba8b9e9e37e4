//! The WebAssembly boundary. It converts values and holds no logic.
//!
//! Each file declares the values that its methods take and give, and TypeScript's types are
//! generated from those declarations: see [`crossing`].
//!
//! Nothing here hands out a view of the module's memory, because growing it detaches every view.

mod crossing;
mod edits;
mod files;
mod forecast;
mod frame;
mod geometry;
mod notes;
mod pending;
mod session;
mod status;
#[cfg(feature = "studio")]
mod studio;
mod travel;

use boundless_model::task::CountingAllocator;
use wasm_bindgen::prelude::*;

#[global_allocator]
static HEAP: CountingAllocator = CountingAllocator;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
