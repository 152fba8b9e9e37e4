//! Operations on a rectangle of cells: flips, turns, random fills and pasting.
//!
//! Each is a function from patterns to a pattern. All but random fills and the turning of hexagons
//! or triangles work on shared nodes, so they cost what the distinct nodes hold, wherever the cells
//! are and however many.

mod clip;
mod random;
mod sixths;
mod transform;

pub use clip::{Clip, PasteMode};
pub use random::Soup;
pub(crate) use random::split_mix;
pub use transform::Transform;
