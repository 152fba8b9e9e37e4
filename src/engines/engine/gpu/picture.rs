//! Frames: from a picture that the card has made of a viewport, or else from a field.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::field::{Area, Field, Frame};
use super::shader::layers;
use crate::raster::{Canvas, Viewport};

/// The card counts squares of no more than 2^this cells a side, and the processor adds those up.
const COARSEST: u32 = 5;
/// From this scale on, a field lies in two pixels each way at most, and all are equally faint.
const FAINT: u32 = 32;

/// The part of a field that a viewport shows.
pub struct Window {
    pub viewport: Viewport,
    /// Where the field's top left cell is, in cells of [`nearer`] from its top left.
    offset: [i64; 2],
    area: Area,
    /// The scale of the picture's squares, and the top left cell of the first.
    pub scale: u32,
    pub corner: [i32; 2],
    /// The words in a row of the picture, and the rows in a layer.
    pub columns: u32,
    pub rows: u32,
    planes: usize,
}

/// A viewport of the same size, with a scale at which positions fit in a word.
pub fn nearer(viewport: &Viewport) -> Viewport {
    Viewport { scale: viewport.scale.min(FAINT), ..viewport.clone() }
}

impl Window {
    pub fn new(viewport: &Viewport, frame: &Frame) -> Self {
        let (near, scale) = (viewport.scale.min(FAINT), viewport.scale.min(COARSEST));
        let offset = |origin: &BigInt, first: &BigInt| {
            let next_pixel: BigInt = (origin >> viewport.scale) + 1;
            let before_it =
                ((&next_pixel << viewport.scale) - origin).min(BigInt::from(1u64 << near));
            // One that is out of reach is out of sight.
            (((next_pixel - first) << near) - before_it).to_i64().unwrap_or(0)
        };
        let offset = [offset(&frame.origin.x, &viewport.x), offset(&frame.origin.y, &viewport.y)];
        let area = frame.area_of(&viewport.area());
        let [(left, across), (top, rows)] = [0, 1].map(|axis| {
            let (span, lead) = (&area[axis], offset[axis] & ((1 << scale) - 1));
            let first = ((i64::from(span.start) + lead) >> scale << scale) - lead;
            let squares = ((i64::from(span.end) - first) as u32).div_ceil(1 << scale);
            (first as i32, if span.is_empty() { 0 } else { squares })
        });
        let (columns, planes) = (across.div_ceil(squares_in_a_word(scale)), frame.planes);
        let viewport = viewport.clone();
        Self { viewport, offset, area, scale, corner: [left, top], columns, rows, planes }
    }

    /// The length of its picture.
    pub fn words(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows) * layers(self.planes) as u64
    }

    /// Draws a digit of the states, or their union if `layer` is past them.
    pub fn draw_picture(&self, picture: &[u32], layer: usize, canvas: &mut Canvas) {
        if picture.is_empty() {
            return;
        }
        let lines = picture.chunks(self.columns as usize);
        let lines = lines.skip(layer.min(layers(self.planes) - 1) * self.rows as usize);
        let [left, top] = [0, 1].map(|axis| self.offset[axis] + i64::from(self.corner[axis]));
        let (squares, near) = (squares_in_a_word(self.scale), self.viewport.scale.min(FAINT));
        let bits = 32 / squares;
        for (row, line) in (0..self.rows.into()).zip(lines) {
            let y = top + (row << self.scale);
            for (column, &word) in (0..).zip(line).filter(|(_, word)| **word != 0) {
                let x = left + ((column * i64::from(squares)) << self.scale);
                if self.scale == 0 {
                    canvas.block(x, y, &[word]);
                    continue;
                }
                for square in 0..squares {
                    let population = word >> (square * bits) & ((1 << bits) - 1);
                    canvas.count(
                        (x + i64::from(square << self.scale)) >> near,
                        y >> near,
                        population,
                    );
                }
            }
        }
    }

    /// As [`Self::draw_picture`].
    pub fn draw_field(&self, field: &Field, layer: usize, canvas: &mut Canvas) {
        let [columns, rows] = self.area.clone();
        if columns.is_empty() {
            return;
        }
        for y in rows.step_by(32).map(i64::from) {
            for column in (columns.start / 32..columns.end.div_ceil(32)).map(i64::from) {
                let block: [u32; 32] =
                    std::array::from_fn(|i| field.word(layer, column, y + i as i64));
                if block != [0; 32] {
                    canvas.block(self.offset[0] + 32 * column, self.offset[1] + y, &block);
                }
            }
        }
    }
}

fn squares_in_a_word(scale: u32) -> u32 {
    match scale {
        0 => 32,
        1..=3 => 4,
        _ => 2,
    }
}
