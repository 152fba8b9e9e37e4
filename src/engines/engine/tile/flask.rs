//! The tile engine's inner loop with nothing round it, for running millions of small patterns.
//!
//! A flask has no clock, no memory limit and no big integers, and is filled again without
//! allocating. Its caller bounds the work, by counts that are the same on every processor.

use fearless_simd::Simd;

use super::map::{Errand, Index, Place, TileMap};
use super::visit::{Shared, Visit, touched};
use crate::engine::kernel::{Cpu, Job, Kernels, SIDE, Stored};
use crate::pattern::set_bits;
use crate::rule::Rule;

/// Where the origin is in its tile, so that a soup of 16×16 cells from there lies in the middle.
const INSET: i64 = 4;
/// Fewer tiles than this are not worth sweeping.
const UNSWEPT: usize = 128;

/// Cells under a two-state rule of range 1, on the open plane, `STEP` generations at a time.
///
/// That number is even, and is also the tiles' margin. With more, there are fewer and longer visits.
pub struct Flask<const STEP: usize = 2> {
    kernels: Kernels,
    map: TileMap,
    queue: Vec<Index>,
    errands: Vec<Errand>,
    count: Count,
    is_odd: bool,
    is_asleep: bool,
    visits: u64,
}

/// The population, of which only the tiles that have been visited are counted again.
#[derive(Default)]
struct Count {
    total: u32,
    by_tile: Vec<u32>,
    /// A bit for each tile.
    stale: Vec<u64>,
}

impl<const STEP: usize> Flask<STEP> {
    const CORE: usize = SIDE - 2 * STEP;
    const SPAN: i64 = Self::CORE as i64;

    /// An empty flask.
    pub fn new(rule: &Rule) -> Self {
        let mut flask = Self {
            kernels: Kernels::new(rule, &Cpu::best()),
            map: TileMap::new(1, 0),
            queue: Vec::new(),
            errands: Vec::new(),
            count: Count::default(),
            is_odd: false,
            is_asleep: false,
            visits: 0,
        };
        flask.fill(&[], false);
        flask
    }

    /// Replaces the cells with those of an odd or an even generation.
    pub fn fill(&mut self, cells: &[(i64, i64)], is_odd: bool) {
        (self.is_odd, self.visits, self.count.total) = (is_odd, 0, 0);
        self.map.clear();
        self.queue.clear();
        self.count.by_tile.clear();
        self.count.stale.clear();
        self.add(cells);
    }

    /// Brings more cells to life.
    pub fn add(&mut self, cells: &[(i64, i64)]) {
        self.is_asleep = false;
        for run in cells.chunk_by(|&one, &other| Self::place(one) == Self::place(other)) {
            let (index, mut added) = (self.map.wake(Self::place(run[0])), Stored::EMPTY);
            for &cell in run {
                let (row, bit) = self.locate(cell);
                added.0[row] |= bit;
                self.map.current[index as usize].0[row] |= bit;
            }
            self.map.wake_around(index, touched::<STEP>(self.kernels.cpu(), &added));
            self.count.stale.resize(self.map.awake.len() / 64, 0);
            self.count.stale[index as usize / 64] |= 1 << (index % 64);
        }
    }

    /// Offers the cells of each busy tile that has just `N`, with none in the tiles round it. Those
    /// that are taken leave the flask.
    pub fn lift_lonely<const N: usize>(&mut self, mut take: impl FnMut([(i64, i64); N]) -> bool) {
        self.population();
        for &index in &self.queue {
            let (index, counts) = (index as usize, &self.count.by_tile);
            if counts[index] as usize != N
                || self.map.links[index].iter().any(|&link| counts[link as usize] > 0)
            {
                continue;
            }
            let (mut cells, mut listed) = ([(0, 0); N], 0);
            self.visit_cells(index, |cell| (cells[listed], listed) = (cell, listed + 1));
            if take(cells) {
                (self.map.current[index], self.map.next[index]) = (Stored::EMPTY, Stored::EMPTY);
                self.count.total -= std::mem::take(&mut self.count.by_tile[index]);
            }
        }
    }

    /// Advances by a multiple of `STEP` generations.
    pub fn advance(&mut self, generations: u64) {
        for _ in 0..generations / STEP as u64 {
            self.map.take_awake(&mut self.queue);
            self.is_asleep = self.queue.is_empty();
            if self.is_asleep {
                return;
            }
            self.pass();
        }
    }

    fn pass(&mut self) {
        let TileMap { current, next, links, places, awake, .. } = &mut self.map;
        let (kernels, odd) = (&self.kernels, self.is_odd);
        let (depth, uncommon, border) = (1, &[], None);
        let shared =
            Shared { kernels, odd, current, depth, links, places, awake, uncommon, border };
        Visit { shared, queue: &self.queue, next, first: 0, errands: &mut self.errands }
            .run_flat::<STEP>();
        self.visits += self.queue.len() as u64;
        for &index in &self.queue {
            self.count.stale[index as usize / 64] |= 1 << (index % 64);
        }
        if !self.errands.is_empty() {
            self.grow();
        }
        std::mem::swap(&mut self.map.current, &mut self.map.next);
    }

    fn grow(&mut self) {
        let before = self.map.len();
        while let Some(Errand::Grow(index, directions)) = self.errands.pop() {
            self.map.wake_around(index, directions);
        }
        self.count.stale.resize(self.map.awake.len() / 64, 0);
        if before >= UNSWEPT {
            let cpu = self.kernels.cpu();
            self.map.sweep(self.map.len() - before, |block| touched::<STEP>(cpu, block));
        }
    }

    /// Whether it is known that the cells will be the same after every step.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// The tiles that have been computed since it was filled: a measure of work.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The tiles that it holds, each of which takes about 400 bytes.
    pub fn tiles(&self) -> usize {
        self.map.len()
    }

    /// The number of live cells.
    pub fn population(&mut self) -> u32 {
        self.count.by_tile.resize(self.map.current.len(), 0);
        self.kernels.cpu().run(Recount(&mut self.count, &self.map.current));
        self.count.total
    }

    /// Whether one cell lives.
    pub fn is_alive(&self, cell: (i64, i64)) -> bool {
        let ((row, bit), tile) = (self.locate(cell), self.map.find(Self::place(cell)));
        tile.is_some_and(|index| self.map.current[index as usize].0[row] & bit != 0)
    }

    /// Whether every tile that comes within `reach` of a cell is empty.
    pub fn is_clear(&self, (x, y): (i64, i64), reach: i64) -> bool {
        let (first, last) =
            (Self::place((x - reach, y - reach)), Self::place((x + reach, y + reach)));
        let is_empty = |place| {
            self.map.find(place).is_none_or(|index| self.map.current[index as usize].is_empty())
        };
        (first.1..last.1 + 1).all(|row| (first.0..last.0 + 1).all(|column| is_empty((column, row))))
    }

    /// The live cells, sorted.
    pub fn cells(&mut self) -> Vec<(i64, i64)> {
        self.cells_with([])
    }

    /// The live cells and some others, sorted.
    pub fn cells_with(&mut self, others: impl IntoIterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
        let mut cells = Vec::from_iter(others);
        cells.reserve(self.population() as usize);
        for (index, _) in self.count.by_tile.iter().enumerate().filter(|(_, count)| **count > 0) {
            self.visit_cells(index, |cell| cells.push(cell));
        }
        // One comparison for each pair is quicker than two, and no flask runs 2^31 cells far.
        cells.sort_unstable_by_key(|&(x, y)| (x << 32) + y);
        cells
    }

    fn visit_cells(&self, index: usize, mut visit: impl FnMut((i64, i64))) {
        let (tile, (column, row)) = (&self.map.current[index], self.map.places[index]);
        let (left, top) = (column * Self::SPAN - INSET, row * Self::SPAN - INSET);
        for y in 0..Self::CORE {
            let bits = tile.0[self.kernels.cpu().position(STEP + y)] >> STEP;
            set_bits(bits.into()).for_each(|x| visit((left + i64::from(x), top + y as i64)));
        }
    }

    fn place((x, y): (i64, i64)) -> Place {
        ((x + INSET).div_euclid(Self::SPAN), (y + INSET).div_euclid(Self::SPAN))
    }

    /// Where a cell's row is in its tile, and its bit.
    fn locate(&self, (x, y): (i64, i64)) -> (usize, u32) {
        let [x, y] = [x, y].map(|place| STEP + (place + INSET).rem_euclid(Self::SPAN) as usize);
        (self.kernels.cpu().position(y), 1 << x)
    }
}

/// It is a job so that it may use the processor's instruction for counting bits.
struct Recount<'a>(&'a mut Count, &'a [Stored]);

impl Job for Recount<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self(Count { total, by_tile, stale }, tiles) = self;
        for (first, word) in (0..).step_by(64).zip(stale) {
            for index in set_bits(std::mem::take(word)) {
                let index = first + index as usize;
                let words: &[u64; 16] = bytemuck::cast_ref(&tiles[index]);
                let count = words.iter().map(|word| word.count_ones()).sum();
                *total = *total + count - std::mem::replace(&mut by_tile[index], count);
            }
        }
    }
}
