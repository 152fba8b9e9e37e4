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
use self::step::{Goal, Stepper, Tools, WIDEST_BATCH};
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
    /// The most squares in a batch.
    width: usize,
    stepper: Stepper,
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
            width: WIDEST_BATCH,
            stepper: Stepper::default(),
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
        // In 2^(level − 3) generations, cells in the central sixteenth of the root cannot leave
        // its central quarter, which is all that the step gives back.
        while self.level < MIN_LEVEL.max(exponent + 3) || !self.is_padded() {
            self.store.reserve([5, 0], resources)?;
            self.pad();
        }
        let goal =
            Goal { root: self.root, level: self.level, exponent, odd: self.odd && self.alternates };
        let mut tools = Tools {
            store: &mut self.store,
            kernels: &self.kernels,
            cpu: &self.cpu,
            width: self.width,
        };
        self.root = self.stepper.run(goal, &mut tools, resources)?;
        self.level -= 1;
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
        let padded = [[e, e, e, nw], [e, e, ne, e], [e, sw, e, e], [se, e, e, e]];
        let quadrants = padded.map(|children| self.store.branch(children));
        self.root = self.store.branch(quadrants);
        self.level += 1;
    }

    fn finish_collecting(&mut self, resources: &Resources) -> Result<(), Halt> {
        if let Some(collection) = &mut self.collection {
            collection.mark(&mut self.store, resources)?;
            // The ids that it knows are about to be given to other squares.
            self.exported.take();
        }
        let sweep = |collection: Collection| collection.sweep(&mut self.store);
        self.collection.take().map_or(Ok(()), sweep)
    }
}

impl Engine for HashLife {
    fn load(&mut self, pattern: &Pattern, odd_generation: bool) {
        self.import = Some(Import::new(pattern));
        (self.root, self.odd, self.stride) = (EMPTY, odd_generation, base::MAX_STEP);
        self.stepper.abandon(&mut self.store);
        self.width = WIDEST_BATCH;
        // What a collection has marked so far may be of no use now, and would make it look hopeless.
        if self.collection.is_some() {
            (self.store, self.collection) = (Store::new(), None);
            self.exported.take();
        }
    }

    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt> {
        loop {
            match self.finish_collecting(resources) {
                // A shorter step, in narrower batches, has less in hand.
                Err(Halt::OutOfMemory) if self.stepper.exponent().is_some_and(|e| e > 0) => {
                    self.stride = self.stepper.exponent().unwrap_or(0).saturating_sub(2);
                    self.width = self.width.div_ceil(4);
                    self.stepper.abandon(&mut self.store);
                }
                Err(halt) => return Err(halt),
                Ok(()) => match self.run(remaining, resources) {
                    Err(Halt::OutOfMemory) => {}
                    outcome => return outcome,
                },
            }
            let roots = self.import.as_ref().map_or(vec![self.root], Import::roots);
            self.collection = Some(Collection::new(&self.store, &roots, self.stepper.pinned()));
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
