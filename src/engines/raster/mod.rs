//! Turning what lies in a viewport into a packed frame.
//!
//! A frame costs what the screen holds, not what the universe holds. It is a list of rows, each
//! padded to whole bytes, and [`Viewport::kind`] alone decides how a row is packed.

mod canvas;
mod tree;

use num_bigint::BigInt;

pub use canvas::Canvas;

/// How a frame's pixels are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// One bit a cell, lowest bit leftmost.
    Bits,
    /// One byte a pixel: the share of live cells in 256ths, at most 255, and 0 only if there is none.
    Density,
}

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
    /// How this viewport's frames are packed.
    pub fn kind(&self) -> FrameKind {
        if self.scale == 0 { FrameKind::Bits } else { FrameKind::Density }
    }

    /// The number of bytes in one row of a frame.
    pub fn stride(&self) -> usize {
        match self.kind() {
            FrameKind::Bits => self.width.div_ceil(8) as usize,
            FrameKind::Density => self.width as usize,
        }
    }

    /// Whether a pixel of a frame that was drawn for this viewport holds a live cell.
    #[inline]
    pub fn is_lit(&self, frame: &[u8], x: u32, y: u32) -> bool {
        let row = &frame[y as usize * self.stride()..];
        match self.kind() {
            FrameKind::Bits => row[x as usize / 8] >> (x % 8) & 1 == 1,
            FrameKind::Density => row[x as usize] > 0,
        }
    }
}
