//! What is done with a universe: files, history, editing, analysis and pictures.

pub mod analysis;
#[cfg(feature = "studio")]
pub mod dye;
#[cfg(feature = "studio")]
pub mod edit;
pub mod format;
pub mod history;
mod json;
#[cfg(feature = "studio")]
pub mod picture;
pub mod states;
pub mod story;
pub mod workspace;

#[cfg(feature = "studio")]
use boundless_engines::raster;
use boundless_engines::{engine, universe};
use boundless_model::{STATES, pattern, problem, rule, task};
