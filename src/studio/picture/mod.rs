//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! [`paint`] writes a picture's file as it is made, as work that can stop. A [`PictureTask`] runs
//! that a budget at a time and within its memory, and keeps the file.

mod animation;
mod bitmap;
mod film;
mod loop_finder;
mod options;
mod paint;
mod palette;
mod preview;
mod reel;
mod search;
mod svg;
mod tiling;

pub use options::{Colours, MAX_SIZE, Medium, Options, Picture, PictureError, Subject};
pub use paint::{PictureTask, paint};
pub use preview::Preview;

#[cfg(test)]
mod tests;
