//! Where the cells of a hexagonal or triangular rule lie in a picture.
//!
//! Neighbours in a row are one unit apart. Hexagons have a corner at the top, and each row lies half
//! a unit left of the one above. Triangles have sides of two units.
//!
//! ```text
//!    / \ / \ / \        _______
//!   | 0 | 1 | 2 |       \0/1\2/\
//!  / \ / \ / \ /         V___V__\
//! | 0 | 1 | 2 |          /\1/2\3/
//!  \ / \ / \ /          /0_V___V
//! ```

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::pattern::Rect;
use crate::rule::Lattice;

/// With fewer pixels to a unit, a row of hexagons could fall between two rows of pixels.
const SMALLEST: f64 = 1.2;
/// Smaller cells are drawn as parallelograms.
const SMALLEST_SHAPED: f64 = 4.0;

/// A rectangle of cells, or of blocks of cells, laid out as hexagons or triangles.
pub(super) struct Tiling {
    is_hexagonal: bool,
    /// A block is 2^this cells wide.
    pub scale: u32,
    pub columns: u32,
    pub rows: u32,
    /// Pixels to a unit.
    pub unit: f64,
}

impl Tiling {
    /// The largest tiling of `area` within `size` pixels, with at most `largest` pixels to a unit.
    pub fn new(lattice: Lattice, area: &Rect, size: u32, largest: u32) -> Option<Self> {
        let is_hexagonal = match lattice {
            Lattice::Square => return None,
            lattice => lattice == Lattice::Hexagonal,
        };
        let longer = (&area.width).max(&area.height).max(&BigInt::from(1)) - 1u8;
        let mut scale = (&longer / size).bits() as u32;
        loop {
            let blocks = |cells: &BigInt| ((cells - 1u8) >> scale).to_u32().unwrap_or(0) + 1;
            let (columns, rows) = (blocks(&area.width), blocks(&area.height));
            let tiling = Self { is_hexagonal, scale, columns, rows, unit: 1.0 };
            let (width, height) = tiling.units();
            let unit = f64::from(size) / width.max(height);
            if unit >= SMALLEST || columns.max(rows) == 1 {
                return Some(Self { unit: unit.min(f64::from(largest).max(SMALLEST)), ..tiling });
            }
            scale += 1;
        }
    }

    /// The units from one row to the next.
    fn rise(&self) -> f64 {
        3f64.sqrt() / if self.is_hexagonal { 2.0 } else { 1.0 }
    }

    fn units(&self) -> (f64, f64) {
        let (columns, rows) = (f64::from(self.columns), f64::from(self.rows));
        match self.is_hexagonal {
            true => (columns + (rows - 1.0) / 2.0, (rows + 1.0 / 3.0) * self.rise()),
            false => (columns + 1.0, rows * self.rise()),
        }
    }

    /// The picture's width and height.
    pub fn pixels(&self) -> (u32, u32) {
        let ((width, height), pixels) =
            (self.units(), |units: f64| (units * self.unit).round() as u32);
        (pixels(width).max(1), pixels(height).max(1))
    }

    /// The pixel at so many blocks from the top left corner.
    pub fn place(&self, across: f64, down: f64) -> (f64, f64) {
        let (x, y) = match self.is_hexagonal {
            true => (across + (f64::from(self.rows) - down) / 2.0 - 0.25, down + 1.0 / 6.0),
            false => (across + 0.5, down),
        };
        (x * self.unit, y * self.unit * self.rise())
    }

    /// The rows of blocks that these rows of pixels, and the next, may show.
    pub fn rows_in(&self, pixels: &Range<u32>) -> Range<u32> {
        let row = |y: u32| (f64::from(y) / self.unit / self.rise()) as u32;
        row(pixels.start).saturating_sub(1).min(self.rows)..(row(pixels.end + 1) + 3).min(self.rows)
    }

    /// The column and row of the block at a pixel, if there is one. `inset` is how far the picture
    /// has slid over the cells, and `first_points_up` tells of the top left triangle.
    pub fn block_at(
        &self,
        (x, y): (u32, u32),
        inset: (f64, f64),
        first_points_up: bool,
    ) -> Option<(u32, u32)> {
        let (x, y) =
            ((f64::from(x) + 0.5) / self.unit, (f64::from(y) + 0.5) / self.unit / self.rise());
        let (across, down) = match self.is_hexagonal {
            true => (x + (y - 1.0 / 6.0 - f64::from(self.rows)) / 2.0 + 0.25, y - 1.0 / 6.0),
            false => (x - 0.5, y),
        };
        let (across, down) = (across + inset.0, down + inset.1);
        let (column, row) = if self.scale > 0 || self.unit < SMALLEST_SHAPED {
            (across.floor(), down.floor())
        } else if self.is_hexagonal {
            nearest_hexagon(across, down)
        } else {
            triangle(across, down, first_points_up)
        };
        let is_inside = |place: f64, count: u32| (0.0..f64::from(count)).contains(&place);
        (is_inside(column, self.columns) && is_inside(row, self.rows))
            .then_some((column as u32, row as u32))
    }
}

/// A hexagon is all that is nearer to its middle than to any other's.
fn nearest_hexagon(across: f64, down: f64) -> (f64, f64) {
    let in_row = |row: f64| {
        let below = row + 0.5 - down;
        let along = across + below / 2.0;
        ((along - along.floor() - 0.5).powi(2) + 0.75 * below.powi(2), (along.floor(), row))
    };
    let upper = (down - 0.5).floor();
    let (a, b) = (in_row(upper), in_row(upper + 1.0));
    if a.0 <= b.0 { a.1 } else { b.1 }
}

fn triangle(across: f64, down: f64, first_points_up: bool) -> (f64, f64) {
    let (column, row) = (across.floor(), down.floor());
    let points_up = ((column + row) as i64 & 1 == 1) != first_points_up;
    let half_width = if points_up { down - row } else { 1.0 - (down - row) };
    let aside = across - column - 0.5;
    (if aside.abs() <= half_width { column } else { column + aside.signum() }, row)
}
