//! The chunk engine: a byte for each cell, in squares of which only the changing parts are computed.
//! It runs the laws that are not bitwise logic: long ranges, and decision trees.
//!
//! A chunk holds its cells twice, for even and for odd generations. A *pass* reads one and writes
//! the other, and the generation moves on only when the pass is whole, so it can stop anywhere.
//!
//! What a pass overwrites is the generation before the last. If all within range of a cell is as it
//! was two generations ago, that cell is right already. So a pass visits only what lies within
//! range of a **stir**: an area in which the pass before, or an edit, changed something.

mod cycle;
mod edges;
mod export;
mod flask;
mod load;
mod map;
mod range;
mod read;
mod tree;
mod visit;
mod window;

use std::cell::RefCell;

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use self::cycle::Cycle;
use self::edges::Edges;
use self::export::Export;
pub use self::flask::ChunkFlask;
use self::load::Walk;
use self::map::{Area, ChunkMap, Place};
use self::visit::{Kernel, Sheet, Strip, Visit};
use self::window::Window;
use super::{Cells, Cpu, Design, Engine, EngineKind, Halt, Headway, Litter};
use super::{Resources, Setup, Size};
use crate::pattern::{Pattern, Point};
use crate::rule::{Law, Rule};

pub const DESIGN: Design = Design {
    kind: EngineKind::Chunk,
    runs: |rule| matches!(rule.law(), Law::Range(_) | Law::Tree(_)),
    holds: |size| !size.is_vast,
    least_bytes: |rule, size| size.squares * map::peak_bytes(32 * 32, digits(rule)) as f64,
    operations: |setup| tile_effort(&setup.rule),
    build: |setup| Box::new(Chunks::new(setup)),
};

/// The cells in a unit of [`Headway::work`].
const TILE_CELLS: usize = 28 * 28;
/// The **effort** between looks at the clock. A unit is about one vector operation.
const STINT: usize = 1 << 18;
/// The effort of finding the chunks round an area.
const LOOKUPS: usize = 1000;

pub struct Chunks {
    rule: Rule,
    cpu: Cpu,
    kernel: Box<dyn Kernel>,
    edges: Edges,
    /// Where the engine's position (0, 0) lies in the universe.
    origin: Point,
    map: ChunkMap,
    window: Window,
    strip: Strip,
    /// Whether the generation shown is odd.
    odd: bool,
    /// What is left to take in of the pattern.
    loading: Vec<Walk>,
    /// The pass under way goes through these in turn: the cells edited in each chunk, the stirs,
    /// the cells to compute in each chunk, those in order, and the chunk that is being computed.
    edited: FxHashMap<Place, Area>,
    stirs: Vec<Area>,
    awake: FxHashMap<Place, Area>,
    queue: Vec<(Place, Area)>,
    visit: Option<Visit>,
    next_stirs: Vec<Area>,
    /// The cells computed so far.
    work: u64,
    /// The effort so far. Where few cells change, most of it goes on finding them.
    effort: u64,
    cycle: Cycle,
    export: RefCell<Export>,
}

/// The number of binary digits in a rule's highest state.
fn digits(rule: &Rule) -> usize {
    (rule.states() - 1).ilog2() as usize + 1
}

/// About the effort of a unit of [`Headway::work`].
fn tile_effort(rule: &Rule) -> usize {
    match rule.law() {
        Law::Tree(law) => law.inputs().len() * tree::EFFORT * TILE_CELLS,
        _ => 2 * TILE_CELLS,
    }
}

impl Chunks {
    fn new(setup: &Setup) -> Self {
        let rule = setup.rule.clone();
        let kernel = match rule.law() {
            Law::Range(law) => range::kernel(law, rule.grid()),
            Law::Tree(law) => tree::kernel(law),
            _ => unreachable!("the design runs no other law"),
        };
        let layout = kernel.layout();
        Self {
            cpu: setup.cpu,
            edges: Edges::new(&rule, layout.side),
            origin: Point::default(),
            map: ChunkMap::new(layout.side, digits(&rule)),
            window: Window::new(layout),
            strip: [[0; _]; _],
            odd: false,
            loading: Vec::new(),
            edited: FxHashMap::default(),
            stirs: Vec::new(),
            awake: FxHashMap::default(),
            queue: Vec::new(),
            visit: None,
            next_stirs: Vec::new(),
            work: 0,
            effort: 0,
            cycle: Cycle::default(),
            export: RefCell::default(),
            kernel,
            rule,
        }
    }

    /// Does the next piece of the pass and tells its effort, or `None` if the pass is whole.
    fn proceed(&mut self, given: &Resources) -> Result<Option<usize>, Halt> {
        if let Some(visit) = &mut self.visit {
            let (cells, next) = self.map.both(visit.place, self.odd);
            let (window, strip) = (&mut self.window, &mut self.strip);
            let mut sheet = Sheet { window, cells, next, visit, strip, odd: self.odd };
            let effort = self.kernel.advance(&self.cpu, &mut sheet);
            if let Some(visit) = self.visit.take_if(|visit| visit.is_done()) {
                self.next_stirs.extend(visit.changes());
                self.map.count(visit.place, !self.odd, visit.gain);
                self.map.release_if_empty(visit.place);
            }
            return Ok(Some(effort));
        }
        if !self.edited.is_empty() {
            // An edited cell does not follow from the generation before, so two passes look at it.
            self.stirs.extend(self.edited.values());
            self.next_stirs.extend(std::mem::take(&mut self.edited).values());
        }
        if let Some(stir) = self.stirs.pop() {
            self.edges.spread(stir, |place, area| {
                self.awake.entry(place).and_modify(|old| *old = old.with(area)).or_insert(area);
            });
            return Ok(Some(LOOKUPS));
        }
        if !self.awake.is_empty() {
            // Neighbours are then visited one after another, while their cells are in the cache.
            self.queue.extend(self.awake.drain());
            self.queue.sort_unstable_by_key(|&((column, row), _)| (row, column));
        }
        let Some(&(place, area)) = self.queue.last() else { return Ok(None) };
        self.make_room(place, given)?;
        self.queue.pop();
        self.visit = Some(Visit::new(place, area, &self.rule, &self.map));
        self.work += area.cells();
        let effort = self.window.fill(&self.cpu, &self.map, self.odd, &self.edges, area);
        Ok(Some(LOOKUPS + effort))
    }

    /// Makes the chunk at `place`, if there is none, and the room that a visit works in.
    fn make_room(&mut self, place: Place, given: &Resources) -> Result<(), Halt> {
        if self.map.get(place).is_none() && !self.has_room_for(self.map.lacks(1), given) {
            self.cycle.forget_copy();
            if !self.has_room_for(self.map.lacks(1), given) {
                return Err(Halt::OutOfMemory);
            }
        }
        self.map.make(place)?;
        self.window.allocate()?;
        self.kernel.allocate()
    }

    /// Whether so many more chunks fit, with the room to export them.
    fn has_room_for(&self, chunks: usize, given: &Resources) -> bool {
        let more = chunks.saturating_mul(self.map.peak_bytes_each());
        self.peak_bytes().saturating_add(more) <= given.peak_memory()
            && self.held_bytes().saturating_add(chunks.saturating_mul(self.map.bytes_each()))
                <= given.memory
    }

    /// The memory without that of an export.
    fn held_bytes(&self) -> usize {
        let scratch = self.window.memory_bytes() + self.kernel.memory_bytes();
        self.map.memory_bytes() + scratch + self.cycle.memory_bytes()
    }

    /// Makes the generation that a pass has written the one that is shown.
    fn commit(&mut self, remaining: &mut BigUint, given: &Resources) {
        if self.next_stirs.is_empty() {
            // Nothing has changed in two generations, and so nothing ever will.
            self.odd ^= std::mem::take(remaining).bit(0);
            return;
        }
        std::mem::swap(&mut self.stirs, &mut self.next_stirs);
        self.odd = !self.odd;
        *remaining -= 1u8;
        let spare = given.memory.saturating_sub(self.peak_bytes());
        self.cycle.watch(&self.map, self.odd, self.work, spare);
        self.cycle.skip(remaining);
    }
}

impl Engine for Chunks {
    fn load(&mut self, pattern: &Pattern, size: &Size, odd_generation: bool) {
        self.odd = odd_generation;
        self.map.upper_nodes = size.larger_squares as usize * size.planes;
        self.origin = load::origin_for(pattern);
        self.loading =
            self.walks(pattern).expect("a pattern that is not vast lies near its origin");
    }

    fn unload(&mut self, litter: &Litter) -> bool {
        self.export.get_mut().abandon(litter);
        false
    }

    fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        self.export.get_mut().abandon(given.litter);
        self.finish_loading(given)?;
        self.cycle.skip(remaining);
        let mut effort = 0;
        while !remaining.is_zero() {
            if effort >= STINT {
                effort = 0;
                given.check_time()?;
            }
            match self.proceed(given)? {
                Some(spent) => (effort, self.effort) = (effort + spent, self.effort + spent as u64),
                None => self.commit(remaining, given),
            }
        }
        Ok(())
    }

    fn headway(&self) -> Headway {
        Headway { work: self.effort as f64 / tile_effort(&self.rule) as f64, ..Headway::default() }
    }

    fn is_loaded(&self) -> bool {
        self.loading.is_empty()
    }

    fn flip(&mut self, cells: &Pattern, given: &Resources) -> bool {
        self.export.get_mut().abandon(given.litter);
        self.cycle = Cycle::default();
        self.is_loaded() && self.edit(cells, given).is_some()
    }

    fn export(&self, given: &Resources) -> Result<Pattern, Halt> {
        self.export_more(given)
    }

    fn nodes(&self) -> usize {
        self.map.nodes(self.odd)
    }

    fn memory_bytes(&self) -> usize {
        self.held_bytes() + self.export.borrow().bytes
    }

    fn peak_bytes(&self) -> usize {
        self.held_bytes() + self.map.export_bytes()
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }
}
