//! Reading the cells in chunks: counting, measuring and drawing them.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use super::Chunks;
use super::map::{Area, Place};
use crate::engine::Cells;
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::raster::{Canvas, Tint, Viewport, digit_bits};

/// Cells are read in squares of this side.
pub const BLOCK: usize = 32;
/// The engine's positions stay below this, either way.
const REACH: i64 = 1 << 62;
/// From this scale on, all pixels that are not empty are equally faint, and hold whole chunks.
const FAINT: u32 = 24;

/// The rows of a block.
pub type Rows<'a> = [&'a [u8; BLOCK]; BLOCK];

impl Chunks {
    /// Gives `each` the blocks with live cells that meet `area`, which lies in one chunk.
    pub(super) fn for_blocks(&self, area: Area, mut each: impl FnMut(i64, i64, Rows)) {
        let (map, round) = (&self.map, -(BLOCK as i64));
        let Some(cells) = map.cells(map.place_of(area.left, area.top), self.odd) else { return };
        for y in (area.top & round..area.bottom).step_by(BLOCK) {
            for x in (area.left & round..area.right).step_by(BLOCK) {
                let block = cells[map.index_of(x, y)..].as_chunks().0;
                let rows: Rows = std::array::from_fn(|row| &block[row * (map.side / BLOCK)]);
                if rows.iter().any(|row| **row != [0; BLOCK]) {
                    each(x, y, rows);
                }
            }
        }
    }

    /// The cells of `rect`, at the engine's positions and within its reach.
    fn area_of(&self, rect: &Rect) -> Area {
        let (left, top) = (&rect.x - &self.origin.x, &rect.y - &self.origin.y);
        let (right, bottom) = (clamped(&left + &rect.width), clamped(&top + &rect.height));
        Area { left: clamped(left), top: clamped(top), right, bottom }
    }

    /// An area as it lies in the universe, unless it is empty.
    fn rect_of(&self, area: Area) -> Option<Rect> {
        let (Area { left, top, right, bottom }, Point { x, y }) = (area, &self.origin);
        (!area.is_empty()).then(|| Rect::new(x + left, y + top, right - left, bottom - top))
    }

    /// The smallest area that holds every chunk with live cells.
    fn hull(&self) -> Area {
        let areas = self.map.occupied(self.odd).map(|(place, _)| self.map.area_of(place));
        areas.fold(Area::NONE, Area::with)
    }

    /// The part of `area` in each chunk that has live cells.
    fn parts_of(&self, area: Area) -> Vec<Area> {
        let part = |(place, _): (Place, _)| self.map.area_of(place).within(area);
        self.map.occupied(self.odd).map(part).filter(|part| !part.is_empty()).collect()
    }

    /// Gives `each` the blocks in `viewport`, at their positions in a viewport whose scale is no
    /// more than [`FAINT`].
    fn for_blocks_in(&self, viewport: &Viewport, mut each: impl FnMut(i64, i64, Rows)) {
        let view = self.area_of(&viewport.area());
        for part in self.parts_of(view) {
            if viewport.scale <= FAINT {
                self.for_blocks(part, |x, y, rows| each(x - view.left, y - view.top, rows));
            } else {
                let pixel = |at: BigInt, first| clamped((at >> viewport.scale) - first) << FAINT;
                let x = pixel(&self.origin.x + part.left, &viewport.x);
                let y = pixel(&self.origin.y + part.top, &viewport.y);
                self.for_blocks(part, |_, _, rows| each(x, y, rows));
            }
        }
    }
}

impl Cells for Chunks {
    fn population(&self) -> BigUint {
        self.map.population(self.odd).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let mut bounds = Area::NONE;
        // Only the outermost chunks can have the outermost cells.
        let inner = Some(self.hull()).filter(|hull| !hull.is_empty())?.widened(-1);
        for area in self.map.occupied(self.odd).map(|(place, _)| self.map.area_of(place)) {
            if area.within(inner) == area {
                continue;
            }
            self.for_blocks(area, |x, y, rows| {
                let block = Area::new(x, y, BLOCK, BLOCK);
                if block.within(bounds) != block {
                    let rows = (y..).zip(live_bits(rows)).filter(|&(_, bits)| bits != 0);
                    for (top, bits) in rows {
                        let [left, right] =
                            [bits.trailing_zeros(), bits.ilog2() + 1].map(|at| x + i64::from(at));
                        bounds = bounds.with(Area { left, top, right, bottom: top + 1 });
                    }
                }
            });
        }
        self.rect_of(bounds)
    }

    fn within(&self, mask: &Pattern) -> Pattern {
        let Some(bounds) = mask.bounds() else { return Pattern::new() };
        let near = self.area_of(&bounds);
        let parts = match self.places_of(mask) {
            Some(places) => places.iter().map(|&at| self.map.area_of(at).within(near)).collect(),
            None => self.parts_of(near),
        };
        self.gather(&parts).combined(mask, Op::And)
    }

    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        let mut canvas = Canvas::new(&nearer(viewport), frame);
        self.for_blocks_in(viewport, |x, y, rows| canvas.block(x, y, &live_bits(rows)));
        canvas.finish();
    }

    fn draw_states(&self, viewport: &Viewport, tint: Tint, frame: &mut Vec<u8>) {
        viewport.crop(self.rect_of(self.hull()), tint, frame, |viewport, frame| {
            nearer(viewport).paint(tint, frame, |canvas| {
                self.for_blocks_in(viewport, |x, y, rows| canvas.bytes(x, y, rows));
            });
        });
    }
}

/// A viewport of the same size, with a scale at which positions fit in a word.
fn nearer(viewport: &Viewport) -> Viewport {
    Viewport { scale: viewport.scale.min(FAINT), ..viewport.clone() }
}

pub fn live_bits(rows: Rows) -> [u32; BLOCK] {
    rows.map(|row| digit_bits(&row.map(|state| state.min(1)), 0))
}

/// A position, or one beyond every chunk if it is too large for a word.
fn clamped(at: BigInt) -> i64 {
    at.to_i64().unwrap_or(if at.is_negative() { -REACH } else { REACH }).clamp(-REACH, REACH)
}
