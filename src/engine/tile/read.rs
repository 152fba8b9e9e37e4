//! Reading the cells out of the tiles: counting, drawing and making a pattern.

use fearless_simd::Simd;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::Tiles;
use super::map::{CORE, Index, MARGIN, Place};
use super::visit::{core, window};
use crate::engine::Cells;
use crate::engine::kernel::{Block, Job, Kernel, Stored};
use crate::pattern::{Builder, Pattern, Rect};
use crate::raster::{Canvas, Viewport};

/// The engine's positions stay below 2^this.
const REACH: u32 = 62;

/// Computes the generation between two visits, for one tile.
struct HalfVisit<'a>(&'a Tiles, Index);

impl Job for HalfVisit<'_> {
    type Output = Stored;

    #[inline(always)]
    fn run<S: Simd, K: Kernel>(self, simd: S, kernels: [&K; 2]) -> Stored {
        let (map, i) = (&self.0.map, self.1 as usize);
        let mut block =
            kernels[0].step(simd, &window(simd, &map.current, &map.current[i], &map.links[i]));
        let core = core(simd);
        for i in 0..Block::<S>::VECTORS {
            block.0[i] &= core.0[i];
        }
        let mut stored = Stored::EMPTY;
        block.store(&mut stored);
        stored
    }
}

impl Tiles {
    /// A tile's cells at the generation that is shown, without ghosts.
    fn shown(&self, index: Index, place: Place) -> Stored {
        if self.is_halfway {
            return self.kernels.run(&self.cpu, self.odd, HalfVisit(self, index));
        }
        let mut stored = self.map.current[index as usize];
        if let Some(border) = self.border.as_ref().filter(|border| border.is_near(place)) {
            let (columns, rows) = border.inside(place, 0);
            for y in MARGIN..MARGIN + CORE {
                stored.0[self.cpu.position(y)] &= columns * (rows >> y & 1);
            }
        }
        stored
    }

    /// The position of a tile's top left cell, and its rows from there, unless it is empty.
    fn rows(&self, index: Index, place: Place) -> Option<(i64, i64, [u32; CORE])> {
        let stored = Some(self.shown(index, place)).filter(|stored| *stored != Stored::EMPTY)?;
        let rows = std::array::from_fn(|y| stored.0[self.cpu.position(y + MARGIN)] >> MARGIN);
        Some((place.0 * CORE as i64, place.1 * CORE as i64, rows))
    }

    pub(super) fn to_pattern(&self) -> Pattern {
        let mut builder = Builder::new();
        for (x, y, rows) in self.map.tiles().filter_map(|(index, place)| self.rows(index, place)) {
            builder.block(x, y, &rows);
        }
        builder.finish().translated(&self.origin)
    }
}

impl Cells for Tiles {
    fn population(&self) -> BigUint {
        let count = |(index, place)| {
            let words: [u64; 16] = bytemuck::cast(self.shown(index, place).0);
            words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
        };
        self.map.tiles().map(count).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
        for (index, place) in self.map.tiles() {
            let [x, y] = [place.0, place.1].map(|at| at * CORE as i64);
            if x >= left && y >= top && x + CORE as i64 <= right && y + CORE as i64 <= bottom {
                continue;
            }
            let Some((_, _, rows)) = self.rows(index, place) else { continue };
            for (y, row) in (y..).zip(rows).filter(|(_, row)| *row != 0) {
                left = left.min(x + i64::from(row.trailing_zeros()));
                right = right.max(x + i64::from(row.ilog2()) + 1);
                (top, bottom) = (top.min(y), bottom.max(y + 1));
            }
        }
        (left < right).then(|| {
            Rect::new(&self.origin.x + left, &self.origin.y + top, right - left, bottom - top)
        })
    }

    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        let scale = viewport.scale;
        let near = |cell: BigInt| cell.to_i64().filter(|cell| cell.unsigned_abs() < 1 << REACH);
        let left = near((&viewport.x << scale) - &self.origin.x);
        let top = near((&viewport.y << scale) - &self.origin.y);
        let span = (viewport.width | viewport.height | 1).ilog2() + 1 + scale;
        let Some((left, top)) = left.zip(top).filter(|_| span < REACH) else {
            return self.to_pattern().draw(viewport, frame);
        };
        let places = |first: i64, pixels: u32| {
            let last = first + (i64::from(pixels) << scale) - 1;
            first.div_euclid(CORE as i64)..last.div_euclid(CORE as i64) + 1
        };
        let (columns, rows) = (places(left, viewport.width), places(top, viewport.height));
        let mut canvas = Canvas::new(viewport, frame);
        let mut draw = |index: Index, place: Place| {
            if let Some((x, y, rows)) = self.rows(index, place) {
                canvas.block(x - left, y - top, &rows);
            }
        };
        // Looking up a place costs about as much as passing over eight tiles.
        let in_view = (columns.end - columns.start).saturating_mul(rows.end - rows.start);
        if in_view < self.map.len() as i64 / 8 {
            let places = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
            places.for_each(|place| self.map.find(place).into_iter().for_each(|i| draw(i, place)));
        } else {
            let is_in_view =
                |(_, place): &(Index, Place)| columns.contains(&place.0) && rows.contains(&place.1);
            self.map.tiles().filter(is_in_view).for_each(|(index, place)| draw(index, place));
        }
        canvas.finish();
    }
}
