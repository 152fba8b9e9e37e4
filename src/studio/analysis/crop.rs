//! A small part of a running universe, read at a cost that follows the part and not the universe.

use crate::pattern::Point;
use crate::raster::Viewport;
use crate::universe::Universe;

/// The cells of a rectangle, numbered from its top left.
pub struct Crop {
    viewport: Viewport,
    bits: Vec<u8>,
}

impl Crop {
    pub fn new(universe: &Universe, Point { x, y }: Point, width: u32, height: u32) -> Self {
        let (viewport, mut bits) = (Viewport { x, y, scale: 0, width, height }, Vec::new());
        universe.draw_live(&viewport, &mut bits);
        Self { viewport, bits }
    }

    pub fn get(&self, x: u32, y: u32) -> bool {
        self.bits[y as usize * self.viewport.stride() + x as usize / 8] >> (x % 8) & 1 == 1
    }
}
