//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! [`paint`] writes a picture's file as it is made, as work that can stop. A [`Painter`] runs that
//! a budget at a time and within its memory, and keeps the file.

mod animation;
mod bitmap;
mod film;
mod options;
mod painter;
mod reel;
mod search;
mod svg;
mod window;

pub use options::{Colours, MAX_SIZE, Medium, Options, Picture, PictureError, Subject};
pub use painter::{Painter, paint};

#[cfg(test)]
mod tests;
