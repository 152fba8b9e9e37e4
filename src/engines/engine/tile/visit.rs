//! The tile engine's inner loop: advance each tile that is awake, and wake those that it affects.
//!
//! A visit compares a tile with itself two generations earlier. If nothing in a window differs,
//! nothing will at the next visit either, so still lifes and blinkers alike can sleep.
//!
//! Where a function takes `M`, that is the margin, and so the generations in a visit. The engine's
//! is [`MARGIN`], and a flask may have a wider one.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use boundless_model::STATES;
use fearless_simd::prelude::*;

use super::border::Border;
use super::depth::is_near_uncommon;
use super::map::{CORE, Errand, Index, MARGIN, Place, VOID};
use crate::engine::kernel::{Block, Cpu, Job, Kernels, SIDE, Stored};

/// The tiles that go through the kernel together. Their windows stay in the nearest cache.
const BATCH: usize = 16;
/// The blocks that do, when each tile has several.
const STACKED_BATCH: usize = 32;

/// For each direction, whether a change reaches that neighbour's window. `top`, `all` and `bottom`
/// have a bit for each column that changed in the first `M` rows, in any row and in the last `M`.
#[inline(always)]
fn reach<const M: usize>(top: u32, all: u32, bottom: u32) -> [u32; 8] {
    // The columns of a tile that lie in its western and its eastern neighbours' windows.
    let (west, east) = (((1 << M) - 1) << M, ((1 << M) - 1) << (SIDE - 2 * M));
    [top & west, top, top & east, all & west, all & east, bottom & west, bottom, bottom & east]
}

/// The directions, as bits, in which `cells` in row `y` of a block reach a neighbour's window.
pub fn directions(cells: u32, y: usize) -> u8 {
    let when = |is_in_band: bool| if is_in_band { cells } else { 0 };
    as_bits(reach::<MARGIN>(when(y < 2 * MARGIN), cells, when(y >= CORE)))
}

/// The directions, as bits, in which a tile's live cells reach a neighbour's window.
pub fn touched<const M: usize>(cpu: &Cpu, tile: &Stored) -> u8 {
    let band = |y: usize| (y..y + M).fold(0, |band, y| band | tile.0[cpu.position(y)]);
    as_bits(reach::<M>(band(M), tile.0.iter().fold(0, |all, row| all | row), band(SIDE - 2 * M)))
}

fn as_bits(reach: [u32; 8]) -> u8 {
    reach.iter().rev().fold(0, |bits, &reaches| bits << 1 | u8::from(reaches != 0))
}

/// One row of a window, from that row of three tiles side by side.
#[inline(always)]
fn across(tiles: [&Stored; 3], position: usize, core: usize) -> u32 {
    tiles[0].0[position] >> core | tiles[1].0[position] | tiles[2].0[position] << core
}

/// The first `count` blocks of a stack.
#[inline(always)]
fn blocks(stack: usize, depth: usize, count: usize) -> Range<usize> {
    stack * depth..stack * depth + count
}

/// Fills the first `felt` of `windows` with a tile's cells, and their margins with those of its
/// neighbours. The others get only the tile's own. The stacks in `cells` are `depth` blocks apart.
#[inline(always)]
pub fn fill_windows<S: Simd, const M: usize>(
    simd: S,
    (cells, depth): (&[Stored], usize),
    (index, links): (usize, &[Index; 8]),
    (windows, felt): (&mut [Stored], usize),
) {
    let own = &cells[blocks(index, depth, windows.len())];
    for (digit, (window, own)) in windows.iter_mut().zip(own).enumerate() {
        if digit < felt {
            fill_window::<S, M>(simd, own, |to| &cells[links[to] as usize * depth + digit], window);
        } else {
            Block::load(simd, own).store(window);
        }
    }
}

#[inline(always)]
fn fill_window<'a, S: Simd, const M: usize>(
    simd: S,
    own: &Stored,
    tile: impl Fn(usize) -> &'a Stored,
    window: &mut Stored,
) {
    let core = SIDE - 2 * M;
    let (west, east) = (tile(3), tile(4));
    for i in 0..Block::<S>::VECTORS {
        let sides = west.vector(simd, i) >> core as u32 | east.vector(simd, i) << core as u32;
        window.set_vector::<S>(i, own.vector(simd, i) | sides);
    }
    let (north, south) = ([tile(0), tile(1), tile(2)], [tile(5), tile(6), tile(7)]);
    let at = Block::<S>::position;
    for y in 0..M {
        window.0[at(y)] = across(north, at(core + y), core);
        window.0[at(SIDE - M + y)] = across(south, at(M + y), core);
    }
}

/// The cells of a block that a tile owns.
#[inline(always)]
pub fn core<S: Simd, const M: usize>(simd: S) -> Block<S> {
    let mut core = Block::splat(simd, u32::MAX >> (2 * M) << M);
    for y in 0..M {
        core.set_row(y, 0);
        core.set_row(SIDE - 1 - y, 0);
    }
    core
}

/// What all the threads of a pass share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub kernels: &'a Kernels,
    /// Whether `current` is an odd generation.
    pub odd: bool,
    pub current: &'a [Stored],
    pub depth: usize,
    pub links: &'a [[Index; 8]],
    pub places: &'a [Place],
    pub awake: &'a [AtomicU8],
    pub uncommon: &'a [AtomicBool],
    pub border: Option<&'a Border>,
}

/// Visits the tiles in `queue`.
pub struct Visit<'a> {
    pub shared: Shared<'a>,
    pub queue: &'a [Index],
    /// The stacks to write, which start at tile `first`.
    pub next: &'a mut [Stored],
    pub first: usize,
    pub errands: &'a mut Vec<Errand>,
}

impl Visit<'_> {
    pub fn run(self) {
        if STATES && self.shared.depth > 1 {
            return self.run_stacked();
        }
        self.run_flat::<MARGIN>();
    }

    /// For a rule with two states.
    #[inline(always)]
    pub fn run_flat<const M: usize>(self) {
        self.shared.kernels.cpu().run(Digits::<1, BATCH, M> { visit: self, count: 1 });
    }

    #[inline(never)]
    fn run_stacked(self) {
        if self.shared.depth == 2 {
            let cpu = self.shared.kernels.cpu();
            return cpu.run(Digits::<2, STACKED_BATCH> { visit: self, count: 2 });
        }
        let Self { shared, queue, next, first, errands } = self;
        let Shared { kernels, depth, .. } = shared;
        let mut run = |queue: &[Index], count: usize| {
            let visit = Visit { shared, queue, next, first, errands };
            kernels.cpu().run(Digits::<0, STACKED_BATCH> { visit, count });
        };
        if shared.uncommon.is_empty() {
            return run(queue, kernels.common_depth());
        }
        let (deep, shallow): (Vec<Index>, Vec<Index>) = queue.iter().partition(|&&index| {
            is_near_uncommon(shared.uncommon, index, &shared.links[index as usize])
        });
        run(&shallow, kernels.common_depth());
        run(&deep, depth);
        for index in deep {
            let flag = &shared.uncommon[index as usize];
            let stack = &next[blocks(index as usize - first, depth, depth)];
            if !flag.load(Relaxed) && !kernels.is_common(stack) {
                flag.store(true, Relaxed);
            }
        }
    }
}

/// A visit to the first `count` blocks of each stack, in batches of `BLOCKS`. Unless `DEPTH` is 0,
/// it is both that count and the depth of the stacks, so that no loop over the digits is left.
struct Digits<'a, const DEPTH: usize, const BLOCKS: usize, const M: usize = MARGIN> {
    visit: Visit<'a>,
    count: usize,
}

impl<const DEPTH: usize, const BLOCKS: usize, const M: usize> Job for Digits<'_, DEPTH, BLOCKS, M> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Visit { shared, queue, next, first, errands } = self.visit;
        let Shared { kernels, current, border, .. } = shared;
        let (depth, count) = if DEPTH > 0 { (DEPTH, DEPTH) } else { (shared.depth, self.count) };
        let felt = if DEPTH == 1 { 1 } else { kernels.felt_depth(count) };
        // A browser would build the constant again for each vector of each tile.
        let core = black_box(core::<S, M>(simd));
        // With one length, an index is checked once for both.
        let awake = &shared.awake[..if DEPTH == 1 { current.len() } else { shared.links.len() }];
        let mut windows = [Stored::EMPTY; BLOCKS];
        for batch in queue.chunks(BLOCKS / count) {
            let windows = &mut windows[..batch.len() * count];
            for (windows, &index) in windows.chunks_exact_mut(count).zip(batch) {
                let tile = (index as usize, &shared.links[index as usize]);
                fill_windows::<S, M>(simd, (current, depth), tile, (windows, felt));
            }
            // On the open plane a visit covers two generations. On a bounded grid it covers one,
            // so the block that it replaces is the one from two generations before.
            let generations = if border.is_some() { 1 } else { 2 };
            // A long chain of steps on one block would keep the processor from overlapping several.
            for _ in 0..M / 2 {
                kernels.advance_stacks(windows, count, generations, shared.odd);
            }
            for (fresh, &index) in windows.chunks_exact_mut(count).zip(batch) {
                let (own, target) = (index as usize * depth, (index as usize - first) * depth);
                if let Some(border) = border {
                    let place = shared.places[index as usize];
                    if border.is_near(place) {
                        border.confine(place, fresh, &next[target..][..count], errands);
                    }
                }
                let mut changes = Block::splat(simd, 0);
                for (digit, fresh) in fresh.iter().enumerate() {
                    let (own, target) = (&current[own + digit], &mut next[target + digit]);
                    for i in 0..Block::<S>::VECTORS {
                        let old = if border.is_some() { &*target } else { own }.vector(simd, i);
                        let new = fresh.vector(simd, i) & core.0[i];
                        changes.0[i] |= old ^ new;
                        target.set_vector::<S>(i, new);
                    }
                }
                wake::<S, M>(&changes, index, &shared.links[index as usize], awake, errands);
            }
        }
    }
}

/// Wakes every tile whose window holds one of the `changes`.
#[inline(always)]
fn wake<S: Simd, const M: usize>(
    changes: &Block<S>,
    index: Index,
    links: &[Index; 8],
    awake: &[AtomicU8],
    errands: &mut Vec<Errand>,
) {
    let mut all = changes.0[0];
    for i in 1..Block::<S>::VECTORS {
        all |= changes.0[i];
    }
    let all = all.as_slice().iter().fold(0, |all, lane| all | lane);
    let (mut top, mut bottom) = (0, 0);
    for y in 0..M {
        (top, bottom) = (top | changes.row(M + y), bottom | changes.row(SIDE - 2 * M + y));
    }
    let reach = reach::<M>(top, all, bottom);
    // Calls that are meant for no tile go here, so that making them needs no branch. A flag that
    // threads shared would pass from cache to cache at every visit.
    let nobody = AtomicU8::default();
    select_unpredictable(all != 0, &awake[index as usize], &nobody).store(1, Relaxed);
    let mut reaches_void = false;
    for direction in 0..8 {
        let woken =
            select_unpredictable(reach[direction] != 0, &awake[links[direction] as usize], &nobody);
        woken.store(1, Relaxed);
        reaches_void |= std::ptr::eq(woken, &awake[VOID as usize]);
    }
    if reaches_void {
        errands.push(Errand::Grow(index, as_bits(reach)));
    }
}
