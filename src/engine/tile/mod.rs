//! The tile engine: small squares of cells, of which only the changing ones are computed.
//!
//! A *pass* visits every tile that is awake. It reads `current` and writes `next`, and the two
//! change places only when the pass is whole, so it can stop anywhere.
//!
//! On the open plane a pass covers two generations. The generation between is never stored:
//! whoever reads it computes it for just the tiles that they need. On a bounded grid a pass covers
//! one generation, because the ghosts must be renewed after each.

mod border;
mod load;
mod map;
mod read;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod visit;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use self::border::Border;
use self::load::Loading;
pub use self::load::tiles_for;
pub use self::map::TILE_BYTES;
use self::map::{CORE, Index, MARGIN, TileMap};
use self::visit::{Chore, Shared, Visit, directions};
use super::kernel::{Cpu, Kernels, Stored};
use super::{Cells, Engine, Halt, Resources};
use crate::pattern::{Pattern, Point};
use crate::rule::Grid;

/// Visits between looks at the clock, when passes are short.
const BATCH: usize = 2048;
/// The most visits that one thread makes without a look at the clock, when passes are long.
const SLICE: usize = 16 * 1024;

enum Stage {
    /// The pattern is too wide for the engine.
    Refused,
    Loading(Box<Loading>),
    /// Between passes.
    Ready,
    /// A pass has visited this many tiles of the queue.
    Visiting(usize),
    /// `next` is written, and the chores remain.
    Tidying {
        is_load: bool,
    },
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
    chores: Vec<Chore>,
    /// Whether `current` is an odd generation.
    odd: bool,
    /// Whether the generation shown is the one after `current`.
    is_halfway: bool,
    /// Whether `next` holds no earlier generation yet, so that no tile may sleep for matching it.
    is_fresh: bool,
    #[cfg(not(target_arch = "wasm32"))]
    helpers: threads::Helpers,
}

impl Tiles {
    pub fn new(kernels: Arc<Kernels>, grid: Option<Grid>, cpu: Cpu) -> Self {
        Self {
            kernels,
            cpu,
            border: grid.map(|grid| Border::new(grid, cpu)),
            origin: Point::default(),
            map: TileMap::default(),
            stage: Stage::Ready,
            queue: Vec::new(),
            chores: Vec::new(),
            odd: false,
            is_halfway: false,
            is_fresh: false,
            #[cfg(not(target_arch = "wasm32"))]
            helpers: threads::Helpers::default(),
        }
    }

    /// Advances until `left` is zero, or until every tile sleeps.
    fn run(&mut self, left: &mut u64, resources: &Resources) -> Result<(), Halt> {
        let mut visits = 0;
        while *left > 0 || !self.is_loaded() {
            match &mut self.stage {
                Stage::Refused => return Err(Halt::OutOfMemory),
                Stage::Loading(_) => self.finish_loading(resources)?,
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
                    let end = self.queue.len().min(done + SLICE * resources.threads);
                    self.visit(done, end, resources.threads);
                    let is_whole = end == self.queue.len();
                    self.stage = if is_whole {
                        Stage::Tidying { is_load: false }
                    } else {
                        Stage::Visiting(end)
                    };
                    visits += end - done + self.map.len() / 256;
                    if visits >= BATCH {
                        visits = 0;
                        resources.check_time()?;
                    }
                }
                &mut Stage::Tidying { is_load } => {
                    self.do_chores(resources)?;
                    std::mem::swap(&mut self.map.current, &mut self.map.next);
                    self.stage = Stage::Ready;
                    if !is_load {
                        self.count_pass();
                        *left -= 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn finish_loading(&mut self, resources: &Resources) -> Result<(), Halt> {
        let next = Stage::Tidying { is_load: true };
        if let Stage::Loading(mut loading) = std::mem::replace(&mut self.stage, next) {
            self.load_more(&mut loading, resources)
                .inspect_err(|_| self.stage = Stage::Loading(loading))?;
        }
        Ok(())
    }

    fn count_pass(&mut self) {
        self.is_halfway = false;
        self.odd ^= self.border.is_some();
        if std::mem::take(&mut self.is_fresh) {
            self.map.tiles().for_each(|(i, _)| self.map.awake[i as usize].store(1, Relaxed));
        }
    }

    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    fn visit(&mut self, start: usize, end: usize, threads: usize) {
        let TileMap { current, next, links, places, awake, .. } = &mut self.map;
        let shared = Shared { current, links, places, awake, border: self.border.as_ref() };
        let visit = Visit {
            shared,
            queue: &self.queue[start..end],
            next,
            first: 0,
            chores: &mut self.chores,
        };
        let work = |visit: Visit| self.kernels.run(&self.cpu, self.odd, visit);
        #[cfg(not(target_arch = "wasm32"))]
        self.helpers.share(visit, threads, work);
        #[cfg(target_arch = "wasm32")]
        work(visit);
    }

    fn do_chores(&mut self, resources: &Resources) -> Result<(), Halt> {
        let (before, mut ghosts) = (self.map.len(), Vec::new());
        while !self.chores.is_empty() {
            // A cell has at most eight ghosts, each in the windows of at most four tiles.
            self.map.reserve(32, resources.memory)?;
            match (self.chores.pop(), &self.border) {
                (Some(Chore::Grow(index, directions)), _) => {
                    self.map.wake_around(index, directions)
                }
                (Some(Chore::Mirror(x, y)), Some(border)) => {
                    border.ghosts(x, y, &mut ghosts);
                    ghosts.iter().for_each(|&(x, y)| self.flip(x, y));
                }
                _ => {}
            }
            if self.chores.len() % BATCH == BATCH - 1 {
                resources.check_time()?;
            }
        }
        let cpu = &self.cpu;
        self.map.sweep(self.map.len() - before, |cells, links| is_margin_empty(cpu, cells, links));
        Ok(())
    }

    /// Flips a cell of `next`, and wakes the tiles that see it.
    fn flip(&mut self, x: i64, y: i64) {
        let index = self.map.wake((x.div_euclid(CORE as i64), y.div_euclid(CORE as i64)));
        let [x, y] = [x, y].map(|at| at.rem_euclid(CORE as i64) as usize + MARGIN);
        self.map.next[index as usize].0[self.cpu.position(y)] ^= 1 << x;
        self.map.wake_around(index, directions(1 << x, y));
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

/// Whether no neighbour has a live cell in the window of the tile that has these `links`.
fn is_margin_empty(cpu: &Cpu, cells: &[Stored], links: &[Index; 8]) -> bool {
    links.iter().enumerate().filter(|(_, link)| **link != map::VOID).all(|(direction, &link)| {
        visit::touched(cpu, &cells[link as usize]) >> (7 - direction) & 1 == 0
    })
}

impl Engine for Tiles {
    fn load(&mut self, pattern: &Pattern, odd_generation: bool) {
        self.map = TileMap::default();
        self.chores.clear();
        (self.odd, self.is_halfway, self.is_fresh) = (odd_generation, false, self.border.is_some());
        self.stage =
            self.start_loading(pattern).map_or(Stage::Refused, |l| Stage::Loading(l.into()));
    }

    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        while !remaining.is_zero() || !self.is_loaded() {
            let planned = remaining.to_u64().unwrap_or(u64::MAX);
            let mut left = planned;
            let outcome = self.run(&mut left, resources);
            *remaining -= planned - left;
            outcome?;
            if left > 0 {
                self.skip(&std::mem::take(remaining));
            }
        }
        Ok(())
    }

    fn is_loaded(&self) -> bool {
        matches!(self.stage, Stage::Ready | Stage::Visiting(_) | Stage::Tidying { is_load: false })
    }

    fn pattern(&self) -> Pattern {
        self.to_pattern()
    }

    fn memory_bytes(&self) -> usize {
        self.map.memory_bytes()
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }
}
