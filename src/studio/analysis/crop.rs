//! A small part of a running universe, read at a cost that follows the part and not the universe.

use crate::pattern::{Pattern, Point};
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

    /// The live cells, where they are in the universe.
    pub fn pattern(self) -> Pattern {
        let Viewport { width, height, .. } = self.viewport;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let alive = places.filter(|&(x, y)| self.get(x, y));
        let cells: Pattern = alive.map(|(x, y)| (i64::from(x), i64::from(y))).collect();
        cells.translated(&Point::new(self.viewport.x, self.viewport.y))
    }
}
