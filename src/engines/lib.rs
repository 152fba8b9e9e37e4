//! Running a pattern and drawing it: the code that must be fast on every target.

pub mod engine;
pub mod raster;
pub mod universe;

use boundless_model::{pattern, problem, rule, task};
