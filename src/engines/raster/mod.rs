//! Turning what lies in a viewport into a packed frame.
//!
//! A frame costs what the screen holds, not what the universe holds. It is a list of rows, each
//! padded to whole bytes, whose [`FrameKind`] depends on the scale and the rule, never on the cells.

mod canvas;
mod states;
mod tint;
mod tree;

use num_bigint::BigInt;

pub use canvas::Canvas;
pub use states::{StateCanvas, digit_bits, spread};
pub use tint::Tint;

use crate::pattern::Rect;

/// How a frame's pixels are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// One bit a cell, lowest bit leftmost.
    Bits,
    /// One byte a pixel: the share of live cells in 256ths, at most 255, and 0 only if there is none.
    Density,
    /// One byte a cell: its state.
    States,
    /// Two bytes a pixel: the density, then the state that stands for its cells.
    Tinted,
}

impl FrameKind {
    /// The number of bytes in a row of `width` pixels.
    #[inline]
    pub fn stride(self, width: u32) -> usize {
        match self {
            Self::Bits => width.div_ceil(8) as usize,
            Self::Density | Self::States => width as usize,
            Self::Tinted => 2 * width as usize,
        }
    }

    /// The density and the state of a pixel, in a frame that is `width` pixels wide.
    #[inline]
    pub fn pixel(self, frame: &[u8], width: u32, x: u32, y: u32) -> (u8, u8) {
        let (row, x) = (&frame[y as usize * self.stride(width)..], x as usize);
        let whole = |state: u8| (255 * state.min(1), state);
        match self {
            Self::Bits => whole(row[x / 8] >> (x % 8) & 1),
            Self::Density => (row[x], row[x].min(1)),
            Self::States => whole(row[x]),
            Self::Tinted => (row[2 * x], row[2 * x + 1]),
        }
    }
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
    /// How this viewport's frames of live cells are packed, which are those of two-state rules.
    pub fn kind(&self) -> FrameKind {
        if self.scale == 0 { FrameKind::Bits } else { FrameKind::Density }
    }

    /// The number of bytes in one row of a frame of live cells.
    pub fn stride(&self) -> usize {
        self.kind().stride(self.width)
    }

    /// The cells that it covers.
    pub fn area(&self) -> Rect {
        let [width, height] = [self.width, self.height].map(|n| BigInt::from(n) << self.scale);
        Rect { x: &self.x << self.scale, y: &self.y << self.scale, width, height }
    }
}
