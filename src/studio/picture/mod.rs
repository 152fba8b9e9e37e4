//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! [`paint`] writes a picture of the cells alone, as work that can stop. Those who draw more on a
//! picture use its parts: a [`Schedule`] of generations, a [`Layout`] of cells, and a [`ColourReel`].

mod animation;
mod bitmap;
mod colour_reel;
mod film;
mod icons;
mod loop_finder;
mod options;
mod paint;
mod palette;
mod preview;
mod reel;
mod search;
mod svg;
mod tiling;

pub use animation::Schedule;
pub use bitmap::{Layout, enclosing};
pub use colour_reel::ColourReel;
pub use film::Plan;
pub use options::{Colours, MAX_SIZE, Medium, Options, Picture, PictureError, Subject};
pub use paint::{PictureTask, paint, svg_file};
pub use preview::Preview;
pub use svg::{escaped, hex, write as write_svg};

/// The palettes, as JSON. The page reads the same file.
pub const PALETTES: &str = include_str!("palettes.json");

#[cfg(test)]
mod tests;
