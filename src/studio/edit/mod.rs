//! Operations on a rectangle of cells: flips, turns, random fills and pasting.
//!
//! Each is a function from patterns to a pattern. All but the random fill work on shared nodes,
//! so they cost what the distinct nodes hold, wherever the cells are and however many.

mod clip;
mod random;
mod transform;

pub use clip::{Clip, PasteMode};
pub use random::Soup;
pub(crate) use random::split_mix;
pub use transform::Transform;
