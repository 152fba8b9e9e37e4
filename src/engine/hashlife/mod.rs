//! Gosper's HashLife: a quadtree in which each distinct square is advanced only once.
//!
//! The root is centred on the origin, like a pattern's. A jump is a series of power-of-two steps,
//! each at most twice the last, so that there is progress to show and a rate to measure.

mod arena;
mod base;
mod bitset;
mod collect;
mod convert;
mod step;
mod store;

use std::cell::RefCell;
use std::sync::Arc;

use num_bigint::BigUint;

use self::base::RowOrder;
use self::collect::Collection;
use self::convert::{Exported, Import};
use self::step::Step;
use self::store::{EMPTY, Id, Store};
use super::kernel::{Cpu, Kernels};
use super::{Engine, Halt, Resources};
use crate::pattern::{Leaf, Pattern, block_at};

/// The smallest root whose grandchildren are branches.
const MIN_LEVEL: u32 = Leaf::LEVEL + 3;

pub struct HashLife {
    kernels: Arc<Kernels>,
    cpu: Cpu,
    order: RowOrder,
    /// Whether even and odd generations follow different tables.
    alternates: bool,
    store: Store,
    root: Id,
    level: u32,
    odd: bool,
    /// The next step is at most 2^`stride` generations.
    stride: u32,
    fuel: u32,
    /// The squares of an unfinished step.
    pinned: Vec<Id>,
    import: Option<Import>,
    collection: Option<Collection>,
    exported: RefCell<Exported>,
}

impl HashLife {
    pub fn new(kernels: Arc<Kernels>, alternates: bool, cpu: Cpu) -> Self {
        Self {
            kernels,
            order: RowOrder::new(&cpu),
            cpu,
            alternates,
            store: Store::new(),
            root: EMPTY,
            level: MIN_LEVEL,
            odd: false,
            stride: base::MAX_STEP,
            fuel: 0,
            pinned: Vec::new(),
            import: None,
            collection: None,
            exported: RefCell::default(),
        }
    }

    /// Runs until the work is done, the time is up or the store is full.
    fn run(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        if let Some(import) = &mut self.import {
            self.root = import.run(&mut self.store, &self.order, resources)?;
            self.level = import.pattern.level();
            self.import = None;
        }
        while let Some(alignment) = remaining.trailing_zeros() {
            let exponent = self.stride.min(alignment as u32);
            self.step(exponent, resources)?;
            *remaining -= BigUint::from(1u8) << exponent;
            self.stride = self.stride.max(exponent + 1);
        }
        Ok(())
    }

    fn step(&mut self, exponent: u32, resources: &Resources) -> Result<(), Halt> {
        self.store.reserve(5 * (exponent + MIN_LEVEL) as usize, 0, resources)?;
        // In 2^(level − 3) generations, cells in the central sixteenth of the root cannot leave
        // its central quarter, which is all that the step gives back.
        while self.level < MIN_LEVEL.max(exponent + 3) || !self.is_padded() {
            self.pad();
        }
        let mut pinned = Vec::new();
        let step = Step {
            store: &mut self.store,
            kernels: &self.kernels,
            cpu: &self.cpu,
            resources,
            exponent,
            odd: self.odd && self.alternates,
            pinned: &mut pinned,
            root_level: self.level,
            fuel: &mut self.fuel,
        };
        let result = step.run(self.root);
        if result.is_ok() || !pinned.is_empty() {
            self.pinned = pinned;
        }
        (self.root, self.level) = (result?, self.level - 1);
        self.odd ^= exponent == 0;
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
    fn pad(&mut self) {
        let ([nw, ne, sw, se], e) = (self.store.children(self.root), EMPTY);
        let quadrants =
            self.store.branches([[e, e, e, nw], [e, e, ne, e], [e, sw, e, e], [se, e, e, e]]);
        self.root = self.store.branch(quadrants);
        self.level += 1;
    }

    fn finish_collecting(&mut self, resources: &Resources) -> Result<(), Halt> {
        if let Some(collection) = &mut self.collection {
            collection.mark(&mut self.store, resources)?;
            // The ids that it knows are about to be given to other squares.
            self.exported.take();
        }
        self.collection.take().map_or(Ok(()), |collection| collection.sweep(&mut self.store))
    }
}

impl Engine for HashLife {
    fn load(&mut self, pattern: &Pattern, odd_generation: bool) {
        self.import = Some(Import::new(pattern));
        (self.root, self.odd, self.stride) = (EMPTY, odd_generation, base::MAX_STEP);
        self.pinned.clear();
        // What a collection has marked so far may be of no use now, and would make it look hopeless.
        if self.collection.is_some() {
            (self.store, self.collection) = (Store::new(), None);
            self.exported.take();
        }
    }

    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        let mut has_collected = false;
        loop {
            self.finish_collecting(resources)?;
            let size = |store: &Store| store.branches.len() + store.leaves.len();
            let before = size(&self.store);
            match self.run(remaining, resources) {
                Err(Halt::OutOfMemory) if !has_collected || size(&self.store) > before => {}
                outcome => return outcome,
            }
            let roots = self.import.as_ref().map_or(vec![self.root], Import::roots);
            self.collection = Some(Collection::new(&self.store, &roots, &self.pinned));
            has_collected = true;
        }
    }

    fn is_loaded(&self) -> bool {
        self.import.is_none()
    }

    fn pattern(&self) -> Pattern {
        let root = self.exported.borrow_mut().root(&self.store, &self.order, self.root);
        Pattern::from_root(root, self.level)
    }

    fn memory_bytes(&self) -> usize {
        self.store.memory_bytes()
    }
}
