//! The tile engine: small squares of cells, of which only the changing ones are computed.
//!
//! A *pass* visits every tile that is awake. It reads `current` and writes `next`, and the two
//! change places only when the pass is whole, so it can stop anywhere.
//!
//! On the open plane a pass covers two generations. The generation between is never stored:
//! whoever reads it computes it for just the tiles that they need. On a bounded grid a pass covers
//! one generation, because the ghosts must be renewed after each.
//!
//! An edit to the generation between is kept beside it, until the next pass has taken it in.

mod border;
mod cycle;
mod depth;
mod export;
mod flask;
mod load;
mod map;
mod read;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod visit;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use self::border::Border;
use self::cycle::Cycle;
use self::depth::depth_for;
use self::export::Export;
pub use self::flask::Flask;
use self::load::{Load, Writer};
use self::map::{CORE, Errand, Index, MARGIN, NODES_A_TILE, TileMap, peak_tile_bytes, planes};
use self::visit::{Shared, Visit};
use super::kernel::{Cpu, Kernels, Layers, Stored};
use super::{Cells, Design, Engine, EngineKind, Halt, Headway, Litter, Resources, Size};
use crate::pattern::{Node, Pattern, Point};
use crate::rule::Rule;

pub const DESIGN: Design = Design {
    kind: EngineKind::Tile,
    runs: |rule| rule.binary().is_some(),
    holds: |size| !size.is_vast,
    least_bytes: |rule, size| {
        let depth = depth_for(Layers::of(rule), size);
        tiles_for(size) * peak_tile_bytes(depth) as f64
            + size.larger_squares * (planes(depth) * Node::BYTES) as f64
    },
    operations: |setup| setup.kernels().cost() + (setup.kernels().common_depth() - 1) * DIGIT_COST,
    build: |setup| Box::new(Tiles::new(&setup.rule, setup.kernels().clone())),
};

/// Gathering and storing one more digit takes as long as this many vector operations a generation.
const DIGIT_COST: usize = 100;
/// An edit of more cells than this is left to a fresh load.
const LARGEST_EDIT: f64 = (1 << 22) as f64;
/// Visits between looks at the clock, when passes are short.
const BATCH: usize = 2048;
/// Starting and ending a pass takes as long as this many visits.
const PASS: usize = 2;
/// The most visits that one thread makes without a look at the clock, when passes are long.
const SLICE: usize = 16 * 1024;

enum Stage {
    Loading(Box<Load>),
    /// Between passes.
    Ready,
    /// A pass has visited this many tiles of the queue.
    Visiting(usize),
    /// `next` is written, and the errands remain.
    Tidying,
}

pub struct Tiles {
    kernels: Arc<Kernels>,
    cpu: Cpu,
    border: Option<Border>,
    /// Where the engine's position (0, 0) lies in the universe.
    origin: Point,
    map: TileMap,
    stage: Stage,
    queue: Vec<Index>,
    errands: Vec<Errand>,
    /// The visits so far, with the rest of each pass counted as visits too.
    visits: u64,
    /// Whether `current` is an odd generation.
    odd: bool,
    /// Whether the generation shown is the one after `current`.
    is_halfway: bool,
    /// Whether `next` holds no earlier generation yet, so that no tile may sleep for matching it.
    is_fresh: bool,
    /// The cells flipped in the generation after `current`, in order of their blocks' places there.
    halfway_edits: Vec<(usize, Stored)>,
    /// A list that is kept only to spare making it for each cell on the rim.
    ghosts: Vec<(i64, i64)>,
    export: RefCell<Export>,
    cycle: Cycle,
    #[cfg(not(target_arch = "wasm32"))]
    helpers: threads::Helpers,
}

/// About how many tiles a pattern takes. With the neighbours that it touches, a tile answers to
/// about one square of 32×32.
pub fn tiles_for(size: &Size) -> f64 {
    size.squares * (32.0 * 32.0) / (CORE * CORE) as f64
}

impl Tiles {
    fn new(rule: &Rule, kernels: Arc<Kernels>) -> Self {
        let cpu = *kernels.cpu();
        Self {
            map: TileMap::default(),
            kernels,
            cpu,
            border: rule.grid().map(|grid| Border::new(grid, cpu)),
            origin: Point::default(),
            stage: Stage::Ready,
            queue: Vec::new(),
            errands: Vec::new(),
            visits: 0,
            odd: false,
            is_halfway: false,
            is_fresh: false,
            halfway_edits: Vec::new(),
            ghosts: Vec::new(),
            export: RefCell::default(),
            cycle: Cycle::default(),
            #[cfg(not(target_arch = "wasm32"))]
            helpers: threads::Helpers::default(),
        }
    }

    /// Advances until `left` is zero, or until every tile sleeps, or until the period is found.
    fn run(&mut self, left: &mut u64, resources: &Resources) -> Result<(), Halt> {
        let mut next_look = self.visits + BATCH as u64;
        while *left > 0 || !self.is_loaded() {
            match &mut self.stage {
                Stage::Loading(..) => self.finish_loading(resources)?,
                Stage::Ready if self.border.is_none() && !self.is_halfway => {
                    self.is_halfway = true;
                    *left -= 1;
                }
                Stage::Ready => {
                    self.map.take_awake(&mut self.queue);
                    if self.queue.is_empty() {
                        break;
                    }
                    self.stage = Stage::Visiting(0);
                }
                &mut Stage::Visiting(done) => {
                    let end =
                        self.queue.len().min(done + SLICE / self.map.depth() * resources.threads);
                    self.visit(done, end, resources.threads);
                    self.stage =
                        if end == self.queue.len() { Stage::Tidying } else { Stage::Visiting(end) };
                    self.visits += (end - done + PASS + self.map.len() / 256) as u64;
                    if self.visits >= next_look {
                        next_look = self.visits + BATCH as u64;
                        resources.check_time()?;
                    }
                }
                Stage::Tidying => {
                    self.do_errands(resources)?;
                    std::mem::swap(&mut self.map.current, &mut self.map.next);
                    self.stage = Stage::Ready;
                    self.count_pass();
                    *left -= 1;
                    let spare = resources.memory.saturating_sub(self.map.peak_bytes());
                    if self.border.is_some() && self.cycle.watch(&self.map, self.queue.len(), spare)
                    {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn count_pass(&mut self) {
        self.is_halfway = false;
        self.halfway_edits.clear();
        self.odd ^= self.border.is_some();
        if std::mem::take(&mut self.is_fresh) {
            self.map.tiles().for_each(|(i, _)| self.map.awake[i as usize].store(1, Relaxed));
        }
    }

    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    #[inline(never)]
    fn visit(&mut self, start: usize, end: usize, threads: usize) {
        let depth = self.map.depth();
        let TileMap { current, next, links, places, awake, uncommon, .. } = &mut self.map;
        let shared = Shared {
            kernels: &self.kernels,
            odd: self.odd,
            current,
            depth,
            links,
            places,
            awake,
            uncommon,
            border: self.border.as_ref(),
        };
        let visit = Visit {
            shared,
            queue: &self.queue[start..end],
            next,
            first: 0,
            errands: &mut self.errands,
        };
        #[cfg(not(target_arch = "wasm32"))]
        self.helpers.share(visit, threads);
        #[cfg(target_arch = "wasm32")]
        visit.run();
    }

    #[inline(never)]
    fn do_errands(&mut self, resources: &Resources) -> Result<(), Halt> {
        let before = self.map.len();
        while !self.errands.is_empty() {
            // A cell has at most eight ghosts, each in the windows of at most four tiles.
            self.map.reserve(32, resources)?;
            match self.errands.pop() {
                Some(Errand::Grow(index, directions)) => self.map.wake_around(index, directions),
                Some(Errand::Mirror(x, y, digits)) => self.mirror(x, y, digits, Writer::Pass),
                Some(Errand::Redo(index)) => self.redo(index),
                None => {}
            }
            if self.errands.len() % BATCH == BATCH - 1 {
                resources.check_time()?;
            }
        }
        let cpu = &self.cpu;
        self.map.sweep(self.map.len() - before, |block| visit::touched::<MARGIN>(cpu, block));
        Ok(())
    }

    /// Passes `generations` at once, while every tile sleeps and so has period 1 or 2.
    fn skip(&mut self, generations: &BigUint) {
        if generations.bit(0) && self.border.is_some() {
            std::mem::swap(&mut self.map.current, &mut self.map.next);
            self.odd = !self.odd;
        } else {
            self.is_halfway ^= generations.bit(0);
        }
    }
}

impl Engine for Tiles {
    fn load(&mut self, pattern: &Pattern, size: &Size, odd_generation: bool) {
        (self.odd, self.is_fresh) = (odd_generation, self.border.is_some());
        self.map =
            TileMap::new(depth_for(self.kernels.layers(), size), size.larger_squares as usize);
        self.centre_on(pattern);
        self.start_loading(pattern.clone(), (tiles_for(size) * 1.08) as usize);
    }

    fn unload(&mut self, litter: &Litter) -> bool {
        litter.add(Some(self.export.take().cells));
        false
    }

    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        self.export.get_mut().abandon(resources.litter);
        self.export.get_mut().bytes = 0;
        while !remaining.is_zero() || !self.is_loaded() {
            let period = self.cycle.period;
            if let Some(period) = period {
                *remaining %= period;
            }
            let planned = remaining.to_u64().unwrap_or(u64::MAX);
            let mut left = planned;
            let outcome = self.run(&mut left, resources);
            *remaining -= planned - left;
            outcome?;
            if left > 0 && self.cycle.period == period {
                self.skip(&std::mem::take(remaining));
            }
        }
        Ok(())
    }

    fn headway(&self) -> Headway {
        Headway { work: self.visits as f64 * 2.0, ..Headway::default() }
    }

    fn is_loaded(&self) -> bool {
        !matches!(self.stage, Stage::Loading(..))
    }

    fn flip(&mut self, cells: &Pattern, given: &Resources) -> bool {
        let is_easy =
            self.is_loaded() && cells.weight() <= LARGEST_EDIT && self.has_room_for(cells);
        let Some(mut walks) = is_easy.then(|| self.walks(cells)).flatten() else { return false };
        self.export.get_mut().abandon(given.litter);
        self.cycle = Cycle::default();
        self.write_all(&mut walks, Writer::Edit, given).is_ok()
    }

    fn export(&self, given: &Resources) -> Result<Pattern, Halt> {
        self.export_more(given)
    }

    fn nodes(&self) -> usize {
        let depth =
            if self.map.is_all_common() { self.kernels.common_depth() } else { self.map.depth() };
        (self.map.len() * NODES_A_TILE + self.map.upper_nodes) * planes(depth)
    }

    fn memory_bytes(&self) -> usize {
        self.map.memory_bytes() + self.cycle.memory_bytes() + self.export.borrow().bytes
    }

    fn peak_bytes(&self) -> usize {
        self.map.peak_bytes() + self.cycle.memory_bytes()
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }
}
