//! Turning what lies in a viewport into a packed frame.
//!
//! A frame costs what the screen holds, not what the universe holds. At scale 0 it has one bit a
//! cell, lowest bit leftmost, with each row padded to whole bytes. At larger scales it has one byte
//! a pixel: the share of live cells in 256ths, at most 255, and 0 only if there is none.

mod canvas;
mod tree;

use num_bigint::BigInt;

pub use canvas::Canvas;

/// A window on the universe, measured in pixels of 2^`scale` × 2^`scale` cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The leftmost column of pixels. Its first cell is at `x` × 2^`scale`.
    pub x: BigInt,
    /// The top row of pixels.
    pub y: BigInt,
    /// A pixel is 2^`scale` cells wide.
    pub scale: u32,
    /// The number of pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Viewport {
    /// The number of bytes in one row of a frame.
    pub fn stride(&self) -> usize {
        (if self.scale == 0 { self.width.div_ceil(8) } else { self.width }) as usize
    }
}
