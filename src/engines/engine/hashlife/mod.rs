//! Gosper's HashLife: a quadtree in which each distinct square is advanced only once.
//!
//! The root is centred on the origin, like a pattern's. A jump is a series of power-of-two steps,
//! which grow by doubling, so that there is progress to show and a rate to measure.
//!
//! The cells are read as a pattern. While they have few nodes, that is made when it is asked for.
//! Once they have many, making it is part of each step, where it can be interrupted.

mod arena;
mod base;
mod bitset;
mod buffer;
mod collect;
mod export;
mod id;
mod import;
mod step;
mod store;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};

use num_bigint::BigUint;

use self::collect::Collection;
use self::export::Exported;
use self::id::{EMPTY, Id};
use self::import::Import;
use self::step::{Goal, Stepper, WIDEST_BATCH};
use self::store::Store;
use super::{Design, Engine, EngineKind, Halt, Headway, Litter, Resources, Setup, Size};
use crate::pattern::{Leaf, Op, Pattern, block_at};
use crate::rule::Law;

pub const DESIGN: Design = Design {
    kind: EngineKind::HashLife,
    runs: |rule| rule.grid().is_none() && !matches!(rule.law(), Law::Range(_)),
    holds: |_| true,
    // Only taking a pattern in shows how much of it repeats.
    least_bytes: |_, _| 0.0,
    operations: |_| 0,
    build: |setup| Box::new(HashLife::new(setup)),
};

/// Cells of more nodes than this take too long to export at one go.
const MANY_NODES: usize = 100_000;
/// Cells that nobody reads are exported, to see how they have grown, when the store has made this
/// many nodes for each that they had: while memory is plentiful, and when it is not.
const MADE_A_COUNT: [usize; 2] = [512, 16];
/// The first step is at most 2^this many generations, which one pass of the kernel can cover.
const FIRST_STRIDE: u32 = 3;
/// A bold step is a jump halved about this many times. Such steps may make this many nodes for each
/// of the pattern's.
const BOLD_HALVINGS: u32 = 4;
const BOLD_NODES: usize = 64;
/// The smallest root whose grandchildren are branches.
const MIN_LEVEL: u32 = Leaf::LEVEL + 3;

pub struct HashLife {
    /// Whether even and odd generations follow different tables.
    alternates: bool,
    store: Store,
    root: Id,
    level: u32,
    odd: bool,
    /// The next step is at most 2^`stride` generations.
    stride: u32,
    /// The nodes that may yet be made by steps that are longer than that.
    bold_nodes: usize,
    /// The most squares in a batch.
    width: usize,
    stepper: Stepper,
    /// The cells that have yet to be flipped in the root.
    flips: Option<Pattern>,
    import: Option<Import>,
    collection: Option<Collection>,
    exported: RefCell<Exported>,
    /// The present cells, if they are at hand.
    shown: Option<Pattern>,
    /// The nodes that the cells had when they were last counted.
    nodes: Cell<usize>,
    /// Whether `exported` holds nothing but a start on the present cells, and so will count them.
    is_counting: Cell<bool>,
    /// The nodes that the store has made since the last export.
    made: Cell<usize>,
    /// Whether a step has just failed in its export.
    is_export_too_large: bool,
}

impl HashLife {
    fn new(setup: &Setup) -> Self {
        Self {
            alternates: setup.rule.alternates(),
            store: Store::new(base::leaves_for(setup)),
            root: EMPTY,
            level: MIN_LEVEL,
            odd: false,
            stride: FIRST_STRIDE,
            bold_nodes: 0,
            width: WIDEST_BATCH,
            stepper: Stepper::default(),
            flips: None,
            import: None,
            collection: None,
            exported: RefCell::default(),
            shown: None,
            nodes: Cell::new(0),
            is_counting: Cell::new(false),
            made: Cell::new(0),
            is_export_too_large: false,
        }
    }

    /// Runs until the work is done, the time is up or the store is full.
    fn run(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        self.take_flips(resources)?;
        while let Some(alignment) = remaining.trailing_zeros() {
            let exponent = self.next_exponent(remaining).min(alignment as u32);
            self.step(exponent, resources)?;
            *remaining -= BigUint::from(1u8) << exponent;
            self.stride = self.stride.max(exponent + 1);
        }
        Ok(())
    }

    /// Each step passes over the whole tree, so a large pattern starts on a jump with *bold* steps,
    /// of up to a generation for each of its nodes. If they make too many more, it starts again.
    fn next_exponent(&self, remaining: &BigUint) -> u32 {
        let bold = (remaining.bits() as u32)
            .saturating_sub(BOLD_HALVINGS)
            .min(self.nodes.get().max(1).ilog2());
        if self.bold_nodes > 0 { self.stride.max(bold) } else { self.stride }
    }

    fn take_flips(&mut self, given: &Resources) -> Result<(), Halt> {
        while let Some(flips) = &self.flips {
            let for_store = self.for_store(given);
            if let Some(import) = &mut self.import {
                match import.run(&mut self.store, &for_store)? {
                    Some(root) => (self.root, self.flips, self.import) = (root, None, None),
                    None => given.check_time()?,
                }
            } else if self.level < flips.level() {
                self.pad(&for_store)?;
            } else {
                self.store.reserve([1, 0], &for_store)?;
                self.import = Some(Import::new(flips, &self.store, self.root, self.level));
            }
        }
        Ok(())
    }

    /// The memory to leave for an export. Large cells are there twice while one follows the other.
    fn export_room(&self) -> usize {
        let copies = if self.nodes() > MANY_NODES { 2 } else { 1 };
        self.nodes().saturating_mul(copies * Exported::NODE_BYTES)
    }

    fn for_store<'a>(&self, given: &Resources<'a>) -> Resources<'a> {
        let now = given.memory.saturating_sub(self.exported.borrow().bytes());
        Resources {
            memory: given.peak_memory().saturating_sub(self.export_room()).min(now),
            ..*given
        }
    }

    /// Makes a pattern of a root, with new nodes that take at most `most` bytes.
    fn pattern(
        &self,
        root: Id,
        level: u32,
        most: usize,
        given: &Resources,
    ) -> Result<Pattern, Halt> {
        let (exported, nodes) = (&mut *self.exported.borrow_mut(), self.nodes());
        let spare = given.memory.saturating_sub(self.store.memory_bytes());
        let kept = (spare / Exported::NODE_BYTES).saturating_sub(nodes).min(3 * nodes + 4096);
        // Past that many nodes, most are likely to be out of date.
        if !self.is_counting.get() && !(1..kept).contains(&exported.count()) {
            exported.forget(given.litter);
            self.is_counting.set(true);
        }
        given.litter.clear(given)?;
        let pattern =
            exported.pattern(&self.store, root, level, &Resources { memory: most, ..*given })?;
        if self.is_counting.take() {
            self.nodes.set(exported.count());
        }
        self.made.set(0);
        Ok(pattern)
    }

    fn step(&mut self, exponent: u32, given: &Resources) -> Result<(), Halt> {
        let resources = &self.for_store(given);
        // In 2^(level − 3) generations, cells in the central sixteenth of the root cannot leave
        // its central quarter, which is all that the step gives back.
        while self.level < MIN_LEVEL.max(exponent + 3) || !self.is_padded() {
            self.pad(resources)?;
        }
        let goal =
            Goal { root: self.root, level: self.level, exponent, odd: self.odd && self.alternates };
        let before = self.store.len();
        let root = self.stepper.run(goal, &mut self.store, self.width, resources);
        let made = self.store.len() - before;
        self.made.set(self.made.get().saturating_add(made));
        self.bold_nodes = self.bold_nodes.saturating_sub(made);
        let (root, level) = (root?, self.level - 1);
        // After a stop here, the step is asked for again, and its result is known.
        self.show(root, level, given)?;
        (self.root, self.level) = (root, level);
        self.odd ^= exponent == 0;
        Ok(())
    }

    /// Exports the next root if it is large, or if it is time to see whether it has become so.
    fn show(&mut self, root: Id, level: u32, given: &Resources) -> Result<(), Halt> {
        let is_large = self.nodes() > MANY_NODES;
        if !is_large {
            given.litter.add(self.shown.take());
            let is_tight = self.export_room() > given.memory / 32;
            if self.made.get() < MADE_A_COUNT[usize::from(is_tight)] * (self.nodes() + 64) {
                return Ok(());
            }
        }
        let most = given.peak_memory().saturating_sub(self.store.memory_bytes());
        let pattern = self.pattern(root, level, most.max(given.memory / 5), given);
        if matches!(pattern, Err(Halt::OutOfMemory)) {
            self.is_export_too_large = true;
            self.nodes.set(self.exported.get_mut().count());
        }
        if !is_large && !matches!(pattern, Err(Halt::Yielded)) && self.memory_bytes() > given.memory
        {
            self.exported.get_mut().forget(given.litter);
        }
        let pattern = Some(pattern?).filter(|_| self.nodes() > MANY_NODES);
        given.litter.add(std::mem::replace(&mut self.shown, pattern));
        Ok(())
    }

    /// Whether all cells lie in the central sixteenth of the root.
    fn is_padded(&self) -> bool {
        let mut quadrants = self.store.children(self.root);
        (0..2).all(|_| {
            let grid = self.store.grid(quadrants);
            quadrants = block_at(&grid, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            occupied(grid.as_flattened()) == occupied(&quadrants)
        })
    }

    /// Doubles the root's width, with empty space all round.
    fn pad(&mut self, given: &Resources) -> Result<(), Halt> {
        self.store.reserve([5, 0], given)?;
        let ([nw, ne, sw, se], e) = (self.store.children(self.root), EMPTY);
        let padded = [[e, e, e, nw], [e, e, ne, e], [e, sw, e, e], [se, e, e, e]];
        let quadrants = padded.map(|children| self.store.branch(children));
        self.root = self.store.branch(quadrants);
        self.level += 1;
        Ok(())
    }

    fn finish_collecting(&mut self, resources: &Resources) -> Result<(), Halt> {
        if let Some(collection) = &mut self.collection {
            collection.mark(&mut self.store, resources)?;
            // The ids that it knows are about to be given to other squares.
            self.exported.get_mut().forget(resources.litter);
        }
        let sweep = |collection: Collection| collection.sweep(&mut self.store);
        self.collection.take().map_or(Ok(()), sweep)
    }
}

impl Engine for HashLife {
    fn load(&mut self, pattern: &Pattern, size: &Size, odd_generation: bool) {
        (self.flips, self.shown) = (Some(pattern.clone()), Some(pattern.clone()));
        (self.root, self.level, self.odd) = (EMPTY, MIN_LEVEL, odd_generation);
        (self.stride, self.width) = (FIRST_STRIDE, WIDEST_BATCH);
        self.bold_nodes = size.nodes.saturating_mul(BOLD_NODES);
        self.nodes.set(size.nodes);
    }

    fn unload(&mut self, litter: &Litter) -> bool {
        self.import = None;
        litter.add(self.flips.take());
        litter.add(self.shown.take());
        self.exported.get_mut().forget(litter);
        self.stepper.abandon(&mut self.store);
        self.nodes.set(0);
        // What a collection has marked so far may be of no use now, and would make it look hopeless.
        self.collection.is_none()
    }

    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        loop {
            match self.finish_collecting(resources) {
                // A shorter step, in narrower batches, has less in hand.
                Err(Halt::OutOfMemory) if self.stepper.exponent().is_some_and(|e| e > 0) => {
                    self.stride = self.stepper.exponent().unwrap_or(0).saturating_sub(2);
                    (self.width, self.bold_nodes) = (self.width.div_ceil(4), 0);
                    self.stepper.abandon(&mut self.store);
                }
                Err(halt) => return Err(halt),
                Ok(()) => match self.run(remaining, resources) {
                    // A collection makes no room outside the store.
                    Err(Halt::OutOfMemory) if !std::mem::take(&mut self.is_export_too_large) => {}
                    outcome => return outcome,
                },
            }
            let mut roots = vec![self.root];
            roots.extend(self.import.iter().flat_map(Import::roots));
            self.collection = Some(Collection::new(&self.store, &roots, self.stepper.pinned()));
        }
    }

    fn headway(&self) -> Headway {
        // 2^1023 is the most that the bits of an `f64` can say.
        let power = |exponent: u32| f64::from_bits(u64::from(exponent.min(1023) + 1023) << 52);
        let step = self.stepper.exponent().map_or(0.0, power);
        Headway { work: 0.0, step, covered: step * self.stepper.share_done() }
    }

    fn is_loaded(&self) -> bool {
        self.flips.is_none()
    }

    fn flip(&mut self, cells: &Pattern, given: &Resources) -> bool {
        let Ok(shown) = self.export(given) else { return false };
        self.shown = Some(shown.combined(cells, Op::Xor));
        self.flips = Some(self.flips.take().unwrap_or_default().combined(cells, Op::Xor));
        self.import = None;
        self.stepper.abandon(&mut self.store);
        true
    }

    fn export(&self, given: &Resources) -> Result<Pattern, Halt> {
        self.shown
            .clone()
            .map_or_else(|| self.pattern(self.root, self.level, usize::MAX, given), Ok)
    }

    fn nodes(&self) -> usize {
        self.nodes.get().min(self.store.len() * self.store.planes())
    }

    fn is_exported(&self) -> bool {
        self.shown.is_some()
    }

    fn memory_bytes(&self) -> usize {
        self.store.memory_bytes() + self.exported.borrow().bytes()
    }

    fn peak_bytes(&self) -> usize {
        self.store.memory_bytes().saturating_add(self.export_room())
    }
}
