//! Reading the cells out of the tiles: counting, measuring and drawing them.

use std::ops::Range;

use boundless_model::STATES;
use fearless_simd::Simd;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tiles;
use super::depth::is_near_uncommon;
use super::map::{CORE, DEEPEST, Index, MARGIN, Place, SECTOR};
use super::visit::{core, fill_windows};
use crate::engine::Cells;
use crate::engine::kernel::{Block, Job, Kernels, Stored};
use crate::pattern::{Leaf, Op, Pattern, Rect};
#[cfg(feature = "states")]
use crate::raster::Tint;
use crate::raster::{Canvas, Viewport};

/// The engine's positions stay below this, either way.
const REACH: i64 = 1 << 62;

/// Computes one generation of the tile at `index` of `cells`.
pub struct HalfVisit<'a> {
    pub kernels: &'a Kernels,
    pub odd: bool,
    pub cells: &'a [Stored],
    pub depth: usize,
    pub index: usize,
    pub links: &'a [Index; 8],
    /// For as many digits as the tile's window may have.
    pub stack: &'a mut [Stored],
}

impl Job for HalfVisit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { kernels, odd, cells, depth, index, links, stack } = self;
        let (stack, depth) = if STATES { (stack, depth) } else { (&mut stack[..1], 1) };
        let felt = kernels.felt_depth(stack.len());
        fill_windows::<S, MARGIN>(simd, (cells, depth), (index, links), (stack, felt));
        kernels.advance_stacks(stack, stack.len(), 1, odd);
        let core = core::<S, MARGIN>(simd);
        for stored in stack {
            let mut block = Block::load(simd, stored);
            for i in 0..Block::<S>::VECTORS {
                block.0[i] &= core.0[i];
            }
            block.store(stored);
        }
    }
}

/// The cells of a stack that are not in state 0.
#[inline]
pub fn union(stack: &[Stored]) -> Stored {
    let mut all = stack[0];
    for block in stack[1..].iter().take(DEEPEST - 1) {
        all.0.iter_mut().zip(&block.0).for_each(|(all, row)| *all |= row);
    }
    all
}

impl Tiles {
    /// A tile's stack at the generation that is shown, without ghosts. Empty blocks may be left off
    /// its end. If it is not stored as such, it is made in `room`.
    pub(super) fn shown<'a>(
        &'a self,
        index: Index,
        room: &'a mut [Stored; DEEPEST],
    ) -> &'a [Stored] {
        let (map, i, kernels) = (&self.map, index as usize, &*self.kernels);
        let is_deep = !self.halfway_edits.is_empty()
            || (!map.is_all_common() && is_near_uncommon(&map.uncommon, index, &map.links[i]));
        let (first, count) =
            (map.stack(index).start, if is_deep { map.depth() } else { kernels.common_depth() });
        let (stack, stored) = (&mut room[..count], &map.current[first..][..count]);
        if self.is_halfway {
            let (odd, cells, depth, links) = (self.odd, &map.current, map.depth(), &map.links[i]);
            self.cpu.run(HalfVisit { kernels, odd, cells, depth, index: i, links, stack });
            for (block, cells) in (first..).zip(&mut *stack) {
                if let Ok(at) = self.find_edit(block) {
                    *cells = cells.xor(&self.halfway_edits[at].1);
                }
            }
            return stack;
        }
        let Some(border) = self.border.as_ref().filter(|border| border.is_near(map.places[i]))
        else {
            return stored;
        };
        let inside = border.inside(map.places[i], 0);
        for (cells, stored) in stack.iter_mut().zip(stored) {
            *cells = Stored(std::array::from_fn(|at| stored.0[at] & inside.0[at]));
        }
        stack
    }

    /// The rows of a tile's block, from its top left cell.
    #[inline(never)]
    pub(super) fn rows(&self, block: &Stored) -> [u32; CORE] {
        std::array::from_fn(|y| block.0[self.cpu.position(y + MARGIN)] >> MARGIN)
    }

    /// The rows of a stack's live cells, unless it has none.
    #[inline(never)]
    fn live_rows(&self, stack: &[Stored]) -> Option<[u32; CORE]> {
        Some(union(stack)).filter(|live| *live != Stored::EMPTY).map(|live| self.rows(&live))
    }

    /// Counts the cells that `pick` takes from each stack.
    #[inline]
    fn count(&self, pick: impl Fn(&[Stored]) -> Stored) -> BigUint {
        let mut room = [Stored::EMPTY; DEEPEST];
        let count = |(index, _)| {
            let words: [u64; 16] = bytemuck::cast(pick(self.shown(index, &mut room)).0);
            words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
        };
        self.map.tiles().map(count).sum::<u64>().into()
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

    /// If the viewport is too wide for the engine's positions, a pattern that looks the same in it.
    /// Pixels so large are all equally faint, so a tile that lies wholly in one is needed only for a
    /// digit that no other has brought to it.
    fn seen_from_afar(&self, Viewport { scale, width, height, .. }: &Viewport) -> Option<Pattern> {
        if (width | height | 1).ilog2() + scale < SECTOR {
            return None;
        }
        let (mut pixels, shift) = (FxHashMap::<Place, Index>::default(), SECTOR.min(*scale));
        let mut room = [Stored::EMPTY; DEEPEST];
        let mut tiles = self.map.tiles().filter_map(|(index, (column, row))| {
            let pixel = |inset| {
                ((column * CORE as i64 + inset) >> shift, (row * CORE as i64 + inset) >> shift)
            };
            if pixel(0) != pixel(CORE as i64) {
                return Some(index as usize);
            }
            let known = pixels.get(&pixel(0)).copied().unwrap_or(0);
            if known.count_ones() as usize == self.map.depth() {
                return None;
            }
            let blocks = self.shown(index, &mut room).iter().rev();
            let digits = blocks.fold(0, |all, block| all << 1 | u32::from(*block != Stored::EMPTY));
            (digits & !known != 0).then(|| {
                pixels.insert(pixel(0), known | digits);
                index as usize
            })
        });
        Some(self.gather(&mut tiles))
    }

    /// Gives `draw` the stack of each tile in the viewport, with its position there in cells.
    #[inline]
    fn draw_tiles(&self, viewport: &Viewport, mut draw: impl FnMut(i64, i64, &[Stored])) {
        let (view, mut room) = (viewport.area(), [Stored::EMPTY; DEEPEST]);
        let (left, top) = (clamped(&view.x - &self.origin.x), clamped(&view.y - &self.origin.y));
        let mut draw = |index: Index, (column, row): Place| {
            draw(
                column * CORE as i64 - left,
                row * CORE as i64 - top,
                self.shown(index, &mut room),
            );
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
    }
}

impl Cells for Tiles {
    fn population(&self) -> BigUint {
        self.count(union)
    }

    #[cfg(feature = "states")]
    fn odd_population(&self) -> BigUint {
        self.count(|stack| stack[0])
    }

    fn bounds(&self) -> Option<Rect> {
        let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
        let mut room = [Stored::EMPTY; DEEPEST];
        for (index, place) in self.map.tiles() {
            let [x, y] = [place.0, place.1].map(|at| at * CORE as i64);
            if x >= left && y >= top && x + CORE as i64 <= right && y + CORE as i64 <= bottom {
                continue;
            }
            let Some(rows) = self.live_rows(self.shown(index, &mut room)) else { continue };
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
        let Some(mut walk) = is_small.then(|| self.walk(mask.live())).flatten() else {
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
        if let Some(pattern) = self.seen_from_afar(viewport) {
            return viewport.draw(&pattern, frame);
        }
        let mut canvas = Canvas::new(viewport, frame);
        self.draw_tiles(viewport, |x, y, stack| {
            if let Some(rows) = self.live_rows(stack) {
                canvas.block(x, y, &rows);
            }
        });
        canvas.finish();
    }

    #[cfg(feature = "states")]
    fn draw_states(&self, viewport: &Viewport, tint: Tint, frame: &mut Vec<u8>) {
        if let Some(pattern) = self.seen_from_afar(viewport) {
            return viewport.draw_states(tint, &pattern, frame);
        }
        let mut digits = [[0; CORE]; DEEPEST];
        let mut paint = |viewport: &Viewport, frame: &mut Vec<u8>| {
            viewport.paint(tint, frame, |canvas| {
                self.draw_tiles(viewport, |x, y, stack| {
                    let Some(last) = stack.iter().rposition(|block| !block.is_empty()) else {
                        return;
                    };
                    for (rows, block) in digits.iter_mut().zip(&stack[..=last]) {
                        *rows = self.rows(block);
                    }
                    canvas.block(x, y, &digits[..=last]);
                });
            })
        };
        // Zoomed in, a frame looks at fewer tiles than finding the bounds would.
        match viewport.scale {
            0 => paint(viewport, frame),
            _ => viewport.crop(self.bounds(), tint, frame, paint),
        }
    }
}

/// A position, or one beyond every tile if it is too large for a word.
fn clamped(at: BigInt) -> i64 {
    at.to_i64().unwrap_or(if at.is_negative() { -REACH } else { REACH }).clamp(-REACH, REACH)
}
