//! Reading the cells out of the tiles: counting, drawing and making a pattern.

use std::ops::Range;

use fearless_simd::Simd;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tiles;
use super::map::{CORE, Index, MARGIN, NODES_A_TILE, NOWHERE, Place, SECTOR};
use super::visit::{core, fill_window};
use crate::engine::kernel::{Block, Job, Kernels, Stored};
use crate::engine::{Cells, Engine, Halt, Litter, Resources};
use crate::pattern::{Builder, Leaf, Op, Pattern, Rect};
use crate::raster::{Canvas, Viewport};
use crate::task::heap_bytes;

/// The engine's positions stay below this, either way.
const REACH: i64 = 1 << 62;
/// About how many nodes an export makes between looks at the clock.
const EXPORT_BATCH: usize = 1 << 13;

/// The cells of the tiles before `next`.
#[derive(Default)]
pub struct Export {
    pub cells: Pattern,
    next: usize,
    /// How far the heap has grown for it.
    pub bytes: usize,
}

impl Export {
    pub fn abandon(&mut self, litter: &Litter) {
        if std::mem::take(&mut self.next) > 0 {
            litter.add(Some(std::mem::take(&mut self.cells)));
        }
    }
}

/// Computes one generation of the tile at `index` of `cells`.
pub struct HalfVisit<'a> {
    pub kernels: &'a Kernels,
    pub odd: bool,
    pub cells: &'a [Stored],
    pub index: usize,
    pub links: &'a [Index; 8],
}

impl Job for HalfVisit<'_> {
    type Output = Stored;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Stored {
        let Self { kernels, odd, cells, index, links } = self;
        let mut stored = Stored::EMPTY;
        fill_window(simd, cells, &cells[index], links, &mut stored);
        kernels.advance(std::slice::from_mut(&mut stored), 1, odd);
        let mut block = Block::load(simd, &stored);
        let core = core(simd);
        for i in 0..Block::<S>::VECTORS {
            block.0[i] &= core.0[i];
        }
        block.store(&mut stored);
        stored
    }
}

impl Tiles {
    /// A tile's cells at the generation that is shown, without ghosts.
    pub(super) fn shown(&self, index: Index) -> Stored {
        let (map, i) = (&self.map, index as usize);
        if self.is_halfway {
            let job = HalfVisit {
                kernels: &self.kernels,
                odd: self.odd,
                cells: &map.current,
                index: i,
                links: &map.links[i],
            };
            let stored = self.cpu.run(job);
            return self
                .find_edit(index)
                .map_or(stored, |at| stored.xor(&self.halfway_edits[at].1));
        }
        let (mut stored, place) = (map.current[i], map.places[i]);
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
        let stored = Some(self.shown(index)).filter(|stored| *stored != Stored::EMPTY)?;
        let rows = std::array::from_fn(|y| stored.0[self.cpu.position(y + MARGIN)] >> MARGIN);
        Some((place.0 * CORE as i64, place.1 * CORE as i64, rows))
    }

    /// The columns and the rows of the tiles that meet `rect`.
    fn places_in(&self, rect: &Rect) -> [Range<i64>; 2] {
        let places = |first: BigInt, length: &BigInt| {
            let last = clamped(&first + length) - 1;
            clamped(first).div_euclid(CORE as i64)..last.div_euclid(CORE as i64) + 1
        };
        [
            places(&rect.x - &self.origin.x, &rect.width),
            places(&rect.y - &self.origin.y, &rect.height),
        ]
    }

    fn tiles_in(&self, [columns, rows]: [Range<i64>; 2]) -> impl Iterator<Item = (Index, Place)> {
        self.map.tiles().filter(move |(_, (x, y))| columns.contains(x) && rows.contains(y))
    }

    /// The cells of these tiles, none of which comes twice.
    fn gather(&self, tiles: &mut dyn Iterator<Item = usize>) -> Pattern {
        let mut builder = Builder::new();
        for index in tiles {
            let place = self.map.places[index];
            if place != NOWHERE
                && let Some((x, y, rows)) = self.rows(index as Index, place)
            {
                builder.block(x, y, &rows);
            }
        }
        builder.finish().translated(&self.origin).into()
    }

    pub(super) fn export_more(&self, given: &Resources) -> Result<Pattern, Halt> {
        let (export, count) = (&mut *self.export.borrow_mut(), self.map.places.len());
        let batch = 1 + EXPORT_BATCH / (self.nodes() / (count + 1)).max(NODES_A_TILE);
        loop {
            let before = heap_bytes().wrapping_sub(if export.next > 0 { export.bytes } else { 0 });
            let end = count.min(export.next + batch);
            export.cells = export.cells.combined(&self.gather(&mut (export.next..end)), Op::Or);
            (export.next, export.bytes) = (end, heap_bytes().wrapping_sub(before));
            if end == count {
                return Ok(export.cells.clone());
            }
            given.check_time()?;
        }
    }

    /// A pattern that looks the same as the cells where a pixel is 2^`scale` wide. Pixels so large
    /// are all equally faint, so one tile stands for all that lie wholly in the same one.
    fn seen_from_afar(&self, scale: u32) -> Pattern {
        let (mut pixels, shift) = (FxHashMap::<Place, Index>::default(), scale.min(SECTOR));
        let mut tiles = self.map.tiles().filter_map(|(index, (column, row))| {
            let pixel = |inset| {
                ((column * CORE as i64 + inset) >> shift, (row * CORE as i64 + inset) >> shift)
            };
            let is_needed = pixel(0) != pixel(CORE as i64)
                || (!pixels.contains_key(&pixel(0))
                    && self.shown(index) != Stored::EMPTY
                    && pixels.insert(pixel(0), index).is_none());
            is_needed.then_some(index as usize)
        });
        self.gather(&mut tiles)
    }
}

impl Cells for Tiles {
    fn population(&self) -> BigUint {
        let count = |(index, _)| {
            let words: [u64; 16] = bytemuck::cast(self.shown(index).0);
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

    fn within(&self, mask: &Pattern) -> Pattern {
        let is_small = mask.weight() <= super::LARGEST_EDIT;
        let Some(mut walk) = is_small.then(|| self.walk(mask)).flatten() else {
            let near = mask.bounds().map(|bounds| self.places_in(&bounds)).unwrap_or_default();
            let mut tiles = self.tiles_in(near).map(|(index, _)| index as usize);
            return self.gather(&mut tiles).combined(mask, Op::And);
        };
        let mut tiles = FxHashSet::default();
        while let Some((x, y, _)) = walk.next() {
            for corner in 0..4 {
                let tile = |at: i64, far: i64| {
                    (at + far * (Leaf::SIZE as i64 - 1)).div_euclid(CORE as i64)
                };
                if let Some(index) = self.map.find((tile(x, corner % 2), tile(y, corner / 2))) {
                    tiles.insert(index as usize);
                }
            }
        }
        self.gather(&mut tiles.into_iter()).combined(mask, Op::And)
    }

    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        let Viewport { x, y, scale, width, height } = viewport;
        if (width | height | 1).ilog2() + scale >= SECTOR {
            return viewport.draw(&self.seen_from_afar(*scale), frame);
        }
        let mut canvas = Canvas::new(viewport, frame);
        let [width, height] = [width, height].map(|&pixels| i64::from(pixels) << scale);
        let view = Rect::new(x << scale, y << scale, width, height);
        let (left, top) = (clamped(&view.x - &self.origin.x), clamped(&view.y - &self.origin.y));
        let mut draw = |index: Index, place: Place| {
            if let Some((x, y, rows)) = self.rows(index, place) {
                canvas.block(x - left, y - top, &rows);
            }
        };
        // Looking up a place costs about as much as passing over eight tiles.
        let [columns, rows] = self.places_in(&view);
        let in_view = (columns.end - columns.start).saturating_mul(rows.end - rows.start);
        if in_view < self.map.len() as i64 / 8 {
            let places = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
            places.for_each(|place| self.map.find(place).into_iter().for_each(|i| draw(i, place)));
        } else {
            self.tiles_in([columns, rows]).for_each(|(index, place)| draw(index, place));
        }
        canvas.finish();
    }
}

/// A position, or one beyond every tile if it is too large for a word.
fn clamped(at: BigInt) -> i64 {
    at.to_i64().unwrap_or(if at.is_negative() { -REACH } else { REACH }).clamp(-REACH, REACH)
}
