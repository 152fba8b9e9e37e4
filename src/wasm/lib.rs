//! The WebAssembly boundary. It converts values and holds no logic.
//!
//! Nothing here hands out a view of the module's memory, because growing it detaches every view.

#[cfg(feature = "studio")]
mod analysis;
#[cfg(feature = "studio")]
mod blocks;
mod convert;
#[cfg(feature = "studio")]
mod editing;
mod forecast;
mod job;
#[cfg(feature = "studio")]
mod picture;
mod session;

use boundless_engines::{engine, raster, universe};
use boundless_model::{pattern, rule, task};
use boundless_studio::workspace;
#[cfg(feature = "studio")]
use boundless_studio::{edit, format, history};
use session::Session;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as Types from "../../src/sim/types.ts";"#;

#[global_allocator]
static HEAP: crate::task::CountingAllocator = crate::task::CountingAllocator;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
