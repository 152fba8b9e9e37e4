//! A small part of a running universe, read at a cost that follows the part and not the universe.

use crate::pattern::Point;
use crate::raster::{FrameKind, Viewport};
use crate::universe::Universe;

/// The cells of a rectangle, numbered from its top left.
pub struct Crop {
    width: u32,
    kind: FrameKind,
    frame: Vec<u8>,
}

impl Crop {
    pub fn new(universe: &Universe, Point { x, y }: Point, width: u32, height: u32) -> Self {
        let mut frame = Vec::new();
        let kind = universe.draw(&Viewport { x, y, scale: 0, width, height }, &mut frame);
        Self { width, kind, frame }
    }

    pub fn state(&self, x: u32, y: u32) -> u8 {
        self.kind.pixel(&self.frame, self.width, x, y).1
    }
}
