//! Cells as pixels, each of which is an index into a [`Palette`].

use std::cell::Cell;
use std::io::Write;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::options::{MAX_SIZE, Options, Picture, PictureError};
use super::palette::{BACKGROUND, LINE, Palette};
use super::tiling::Tiling;
use crate::pattern::{Pattern, Point, Rect, low_bits};
use crate::raster::Viewport;
use crate::rule::{Rgb, Rule};
use crate::task::pause;

/// A small pattern's cells stop growing at this share of the size that was asked for.
const FEWEST_CELLS: u32 = 25;
/// Dead cells shown around a pattern that is framed automatically.
const MARGIN: u8 = 2;
/// About how many pixels are drawn and packed between two pauses.
const BAND: u32 = 32 << 10;

/// The area that shows cells with these bounds. It takes in the sides of a bounded grid, unless
/// the cells would be lost in it.
pub(super) fn framed(bounds: Option<Rect>, rule: &Rule) -> Rect {
    let Rect { x, y, width, height } = bounds.unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    let sides = rule.grid().map_or([None, None], |grid| [grid.columns(), grid.rows()]);
    let [(x, width), (y, height)] =
        [(x, width, &sides[0]), (y, height, &sides[1])].map(|(start, length, side)| {
            match side.as_ref().map(|side| (side.start, side.end - side.start)) {
                Some((start, side)) if side <= 512 || &length * 4u8 >= BigInt::from(side) => {
                    (start.into(), side.into())
                }
                _ => (start - MARGIN, length + 2 * MARGIN),
            }
        });
    Rect { x, y, width, height }
}

/// The smallest rectangle that holds both.
pub fn enclosing(a: Rect, b: Rect) -> Rect {
    let right = (&a.x + a.width).max(&b.x + b.width);
    let bottom = (&a.y + a.height).max(&b.y + b.height);
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect { width: right - &x, height: bottom - &y, x, y }
}

/// How an area becomes a picture.
pub struct Layout {
    /// The cells that it shows.
    pub area: Rect,
    /// A pixel is 2^`scale` cells wide.
    scale: u32,
    /// The width of a cell, in pixels, or 1 if cells are smaller.
    pub cell: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    pub(super) palette: Palette,
    rule: Rule,
    /// Only if the cells are not squares.
    tiling: Option<Tiling>,
}

impl Layout {
    /// The largest picture of the area that the options allow.
    pub fn new(area: Rect, rule: &Rule, options: &Options) -> Self {
        Self::within(options.size, area, rule, options)
    }

    /// The same for a part of a picture, with at most `size` pixels on its longer side.
    pub fn within(size: u32, area: Rect, rule: &Rule, options: &Options) -> Self {
        let (size, largest) = (size.clamp(1, MAX_SIZE), options.size.min(MAX_SIZE) / FEWEST_CELLS);
        let tiling = Tiling::new(rule.lattice(), &area, size, largest);
        let (scale, cell, (width, height)) = match &tiling {
            Some(tiling) if tiling.scale > 0 => (tiling.scale, 1, tiling.pixels()),
            Some(tiling) => (0, (tiling.unit as u32).max(1), tiling.pixels()),
            None => {
                let longer = (&area.width).max(&area.height).max(&BigInt::from(1)).clone();
                let scale = ((&longer - 1u8) / size).bits() as u32;
                let fitting = size / longer.to_u32().unwrap_or(u32::MAX);
                let cell = fitting.min(largest).max(1);
                let pixels =
                    |cells: &BigInt| (((cells - 1u8) >> scale).to_u32().unwrap_or(0) + 1) * cell;
                (scale, cell, (pixels(&area.width), pixels(&area.height)))
            }
        };
        let palette = Palette::new(rule, options, cell);
        Self { area, scale, cell, width, height, palette, rule: rule.clone(), tiling }
    }

    /// The pixels from one cell to the next in a row, which may be a fraction.
    pub fn pitch(&self) -> f64 {
        let block = self.tiling.as_ref().map_or(self.cell.into(), |tiling| tiling.unit);
        block / f64::from(self.scale).exp2()
    }

    /// Where a point is in the picture, given the cells from the area's corner to it.
    pub fn place(&self, across: f64, down: f64) -> (f64, f64) {
        let block = f64::from(self.scale).exp2();
        match &self.tiling {
            Some(tiling) => tiling.place(across / block, down / block),
            None => (across * self.pitch(), down * self.pitch()),
        }
    }

    /// The colour of each index in a shot's pixels. The first is the background.
    pub fn colours(&self) -> Vec<Rgb> {
        self.palette.bytes().as_chunks().0.to_vec()
    }

    /// What the area shows after it has moved by `drift` pixels, or cells if those are smaller.
    pub fn shoot<'a>(&'a self, cells: &'a Pattern, drift: (i64, i64)) -> Shot<'a> {
        let cell = i64::from(self.cell);
        let x = &self.area.x + drift.0.div_euclid(cell);
        let y = &self.area.y + drift.1.div_euclid(cell);
        let inset = (drift.0.rem_euclid(cell) as u32, drift.1.rem_euclid(cell) as u32);
        Shot { layout: self, cells, corner: Point { x, y }, inset }
    }

    /// The rows of pixels, in bands that are each quick to draw and to pack.
    pub fn bands(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        let (rows, height) = ((BAND / self.width).next_power_of_two(), self.height);
        (0..height).step_by(rows as usize).map(move |top| top..height.min(top + rows))
    }

    pub(super) async fn png(
        &self,
        pattern: &Pattern,
        progress: &Cell<f64>,
        file: &mut dyn Write,
    ) -> Result<(), PictureError> {
        let shot = self.shoot(pattern, (0, 0));
        let mut encoder = png::Encoder::new(file, self.width, self.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.bytes());
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(64 << 10)?;
        for band in self.bands() {
            progress.set(f64::from(band.start) / f64::from(self.height));
            rows.write_all(&shot.pixels(band).await)?;
            pause().await;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    }

    /// A picture of this size, with one frame.
    pub(super) fn still(&self) -> Picture {
        let Self { width, height, .. } = *self;
        Picture { width, height, frames: 1, is_seamless: false }
    }
}

/// A layout, laid over some cells.
pub struct Shot<'a> {
    layout: &'a Layout,
    cells: &'a Pattern,
    /// The top left cell, and how many of its pixels are left of and above the picture.
    corner: Point,
    inset: (u32, u32),
}

impl Shot<'_> {
    /// The pixels of these rows.
    pub async fn pixels(&self, rows: Range<u32>) -> Vec<u8> {
        match &self.layout.tiling {
            Some(tiling) => self.tiles(tiling, rows).await,
            None if self.layout.scale > 0 => self.blocks(self.layout.width, rows).await,
            None => self.squares(rows),
        }
    }

    /// Hexagons or triangles. A pixel is a line if the one to its right or below it is in another.
    async fn tiles(&self, tiling: &Tiling, rows: Range<u32>) -> Vec<u8> {
        let Layout { cell, width, ref palette, ref rule, .. } = *self.layout;
        let shown = tiling.rows_in(&rows);
        let blocks = self.blocks(tiling.columns, shown.clone()).await;
        let inset = [self.inset.0, self.inset.1].map(|pixels| f64::from(pixels) / f64::from(cell));
        let points_up = rule.points_up(low_bits(&self.corner.x, 1), low_bits(&self.corner.y, 1));
        let row_at = |y: u32| -> Vec<_> {
            (0..=width).map(|x| tiling.block_at((x, y), inset.into(), points_up)).collect()
        };
        let (mut pixels, mut below) = (Vec::new(), row_at(rows.start));
        for y in rows {
            let row = std::mem::replace(&mut below, row_at(y + 1));
            for x in 0..width as usize {
                pixels.push(match row[x] {
                    here if palette.line.is_some() && (here != row[x + 1] || here != below[x]) => {
                        LINE
                    }
                    Some((x, y)) => blocks[((y - shown.start) * tiling.columns + x) as usize],
                    None => BACKGROUND,
                });
            }
        }
        pixels
    }

    /// A pixel for each block of cells.
    async fn blocks(&self, width: u32, rows: Range<u32>) -> Vec<u8> {
        let Layout { scale, ref area, ref palette, ref rule, .. } = *self.layout;
        let [top, end] = [rows.start, rows.end].map(|row| BigInt::from(row) << scale);
        let height = end.min(area.height.clone()) - &top;
        let band =
            Rect::new(self.corner.x.clone(), &self.corner.y + top, area.width.clone(), height);
        // Blocks start at the area's corner, so the same cells give the same pixels anywhere. Moving
        // a band at a time spares a copy of the whole pattern.
        let moved = self.cells.clipped(&band).translate(&Point::new(-band.x, -band.y)).await;
        let (mut frame, height) = (Vec::new(), rows.len() as u32);
        let viewport = Viewport { x: 0.into(), y: 0.into(), scale, width, height };
        let kind = viewport.draw_in(rule, &moved, &mut frame);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        places.map(|(x, y)| palette.index(kind.pixel(&frame, width, x, y))).collect()
    }

    /// A square of pixels for each cell.
    fn squares(&self, rows: Range<u32>) -> Vec<u8> {
        let Layout { cell, width, ref palette, ref rule, .. } = *self.layout;
        let (left, top, end) = (self.inset.0, self.inset.1 + rows.start, self.inset.1 + rows.end);
        let viewport = Viewport {
            x: self.corner.x.clone(),
            y: &self.corner.y + top / cell,
            scale: 0,
            width: (left + width).div_ceil(cell),
            height: end.div_ceil(cell) - top / cell,
        };
        let mut frame = Vec::new();
        let kind = viewport.draw_in(rule, self.cells, &mut frame);
        let is_line = |place: u32| palette.line.is_some() && place % cell == cell - 1;
        let side = cell - u32::from(palette.line.is_some());
        let (mut pixels, mut row) = (Vec::with_capacity(rows.len() * width as usize), Vec::new());
        for y in top..end {
            let pixel =
                |x: u32| kind.pixel(&frame, viewport.width, x / cell, y / cell - top / cell);
            let colour = |x: u32| match (pixel(x), &palette.icons) {
                _ if is_line(x) => LINE,
                ((1.., state), Some(icons)) => {
                    icons.pixel(state.max(1), (x % cell, y % cell), side)
                }
                (pixel, _) => palette.index(pixel),
            };
            if is_line(y) {
                row = vec![LINE; width as usize];
            } else if y == top || y % cell == 0 || palette.icons.is_some() {
                row = (left..left + width).map(colour).collect();
            }
            pixels.extend_from_slice(&row);
        }
        pixels
    }
}
