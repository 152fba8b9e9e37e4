//! Cells as pixels of a 16-colour palette: the background, the grid lines, and shades of the cell
//! colour for pixels that stand for many cells.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Colours, MAX_SIZE, Options, Picture, PictureError};
use crate::pattern::{Pattern, Point, Rect};
use crate::raster::Viewport;

const BACKGROUND: u8 = 0;
const LINE: u8 = 1;
const FAINTEST: u8 = 2;
const ALIVE: u8 = 14;
/// The last index is left for the pixels of a GIF that stay as they were.
pub(super) const UNCHANGED: u8 = 15;
/// Cells smaller than this many pixels have no lines between them.
const SMALLEST_LINED: u32 = 5;
/// A small pattern's cells stop growing at this share of the size that was asked for.
const FEWEST_CELLS: u32 = 25;

/// How an area becomes a picture.
pub(super) struct Layout {
    pub area: Rect,
    /// A pixel is 2^`scale` cells wide, or else a cell is `cell` pixels wide.
    scale: u32,
    pub cell: u32,
    pub width: u32,
    pub height: u32,
    pub colours: Colours,
}

impl Layout {
    pub fn new(area: Rect, options: &Options) -> Self {
        let size = options.size.clamp(1, MAX_SIZE);
        let longer = (&area.width).max(&area.height).max(&BigInt::from(1)).clone();
        let scale = ((&longer - 1u8) / size).bits() as u32;
        let cell = (size / longer.to_u32().unwrap_or(u32::MAX)).min(size / FEWEST_CELLS).max(1);
        let pixels = |cells: &BigInt| (((cells - 1u8) >> scale).to_u32().unwrap_or(0) + 1) * cell;
        let grid = options.colours.grid.filter(|_| cell >= SMALLEST_LINED);
        let colours = Colours { grid, ..options.colours };
        Self {
            width: pixels(&area.width),
            height: pixels(&area.height),
            area,
            scale,
            cell,
            colours,
        }
    }

    /// The red, green and blue of each index.
    pub fn palette(&self) -> Vec<u8> {
        let Colours { background, cell, grid } = self.colours;
        let shades = (FAINTEST..=ALIVE).map(|index| {
            // The faintest is still strong, so that a lone glider can be seen from far away.
            let share = 50 + 50 * u32::from(index - FAINTEST) / u32::from(ALIVE - FAINTEST);
            let mix = |shift: u32| {
                ((cell >> shift & 255) * share + (background >> shift & 255) * (100 - share)) / 100
            };
            mix(16) << 16 | mix(8) << 8 | mix(0)
        });
        let all =
            [background, grid.unwrap_or(background)].into_iter().chain(shades).chain([background]);
        all.flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect()
    }

    /// The pixels of the area after it has moved by `drift` pixels, or cells if those are smaller.
    pub fn pixels(&self, pattern: &Pattern, drift: (i64, i64)) -> Vec<u8> {
        let cell = i64::from(self.cell);
        let x = &self.area.x + drift.0.div_euclid(cell);
        let y = &self.area.y + drift.1.div_euclid(cell);
        let mut frame = Vec::new();
        if self.scale > 0 {
            // Blocks start at the area's corner, so the same cells give the same pixels anywhere.
            let Self { scale, width, height, .. } = *self;
            let area = Rect { x: 0.into(), y: 0.into(), ..self.area.clone() };
            let moved = pattern.translated(&Point::new(-x, -y)).clipped(&area);
            moved.draw(&Viewport { x: area.x, y: area.y, scale, width, height }, &mut frame);
            // Even dense patterns seldom fill more than a third of a block.
            let shade = |density: u8| (FAINTEST + density / 6).min(ALIVE);
            return frame.into_iter().map(|d| if d == 0 { BACKGROUND } else { shade(d) }).collect();
        }
        let (width, height) = (self.width / self.cell + 1, self.height / self.cell + 1);
        let viewport = Viewport { x, y, scale: 0, width, height };
        pattern.draw(&viewport, &mut frame);

        let side = self.cell as usize;
        let (left, top) = (drift.0.rem_euclid(cell) as usize, drift.1.rem_euclid(cell) as usize);
        let is_line = |place: usize| self.colours.grid.is_some() && place % side == side - 1;
        let mut pixels = Vec::with_capacity(self.width as usize * self.height as usize);
        let mut row = Vec::new();
        for y in top..top + self.height as usize {
            if y == top || y % side == 0 {
                let bits = &frame[y / side * viewport.stride()..];
                let colour = |x: usize| match bits[x / side / 8] >> (x / side % 8) & 1 {
                    _ if is_line(x) => LINE,
                    0 => BACKGROUND,
                    _ => ALIVE,
                };
                row = (left..left + self.width as usize).map(colour).collect();
            }
            if is_line(y) {
                row.fill(LINE);
            }
            pixels.extend_from_slice(&row);
        }
        pixels
    }

    pub fn png(&self, pattern: &Pattern) -> Result<Picture, PictureError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels(pattern, (0, 0)))?;
        writer.finish()?;
        Ok(self.still(bytes))
    }

    /// The file as a picture of this size, with one frame.
    pub fn still(&self, bytes: Vec<u8>) -> Picture {
        Picture { bytes, width: self.width, height: self.height, frames: 1, is_seamless: false }
    }
}
