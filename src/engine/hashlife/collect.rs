//! Garbage collection, in slices short enough to stop between.
//!
//! Nothing moves, so the root can be drawn while a collection is under way. The root and the
//! squares of an unfinished step must stay. Cached results are only worth time, so they are kept
//! in order of promise until a quota is full.

use super::bitset::Bitset;
use super::store::{EMPTY, Id, LEAF_FLAG, MAX_RESERVATION, Store};
use crate::engine::{Halt, Resources};

/// Nodes visited between looks at the clock.
const BATCH: usize = 1 << 14;
/// The share of the nodes, in percent, up to which results are kept.
const QUOTA: usize = 50;
/// If more than this percentage must stay, collecting would take longer than stepping.
const HOPELESS: usize = 90;

/// A pass over all branches.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Keeps the branches whose results have been used again, with those results.
    Reused,
    /// Keeps the results of the branches that are kept.
    Results,
    /// Forgets the results that were not kept.
    Forget,
}

pub struct Collection {
    branches: Bitset,
    leaves: Bitset,
    /// The numbers of branches and of leaves that are kept.
    kept: [usize; 2],
    /// Nodes to keep, with everything under them.
    pending: Vec<Id>,
    pass: Pass,
    next: usize,
}

impl Collection {
    /// Starts a collection that keeps `roots`, and `pinned` with their results.
    pub fn new(store: &Store, roots: &[Id], pinned: impl Iterator<Item = Id>) -> Self {
        let with_result = |id| [id, store.branches.get(id).result];
        Self {
            branches: Bitset::with_capacity(store.branches.capacity()),
            leaves: Bitset::with_capacity(store.leaves.capacity()),
            kept: [0; 2],
            pending: pinned.flat_map(with_result).chain(roots.iter().copied()).collect(),
            pass: Pass::Reused,
            next: 1,
        }
    }

    /// Decides what stays. Until this succeeds, nothing may be added to `store`.
    pub fn mark(&mut self, store: &mut Store, resources: &Resources) -> Result<(), Halt> {
        loop {
            for _ in 0..BATCH {
                if let Some(id) = self.pending.pop() {
                    self.keep(store, id);
                } else if self.next < store.branches.capacity() {
                    self.visit(store);
                } else {
                    self.next = 1;
                    self.pass = match self.pass {
                        Pass::Reused => Pass::Results,
                        Pass::Results => Pass::Forget,
                        Pass::Forget => return Ok(()),
                    };
                }
            }
            resources.check_time()?;
        }
    }

    /// Frees the rest, and fails unless that leaves room to work in.
    pub fn sweep(mut self, store: &mut Store) -> Result<(), Halt> {
        self.kept = self.kept.map(|kept| kept + MAX_RESERVATION);
        let is_hopeless = self.is_over(store, HOPELESS);
        store.branches.retain(self.branches);
        store.leaves.retain(self.leaves);
        if is_hopeless { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    fn is_over(&self, store: &Store, percent: usize) -> bool {
        let capacities = [store.branches.capacity(), store.leaves.capacity()];
        self.kept.iter().zip(capacities).any(|(&kept, capacity)| kept > capacity / 100 * percent)
    }

    fn is_kept(&self, id: Id) -> bool {
        let set = if id & LEAF_FLAG == 0 { &self.branches } else { &self.leaves };
        id == EMPTY || set.contains((id & !LEAF_FLAG) as usize)
    }

    fn keep(&mut self, store: &Store, id: Id) {
        if id & LEAF_FLAG != 0 {
            self.kept[1] += usize::from(self.leaves.insert((id & !LEAF_FLAG) as usize));
        } else if id != EMPTY && self.branches.insert(id as usize) {
            self.kept[0] += 1;
            self.pending.extend(store.children(id));
        }
    }

    fn visit(&mut self, store: &mut Store) {
        let (id, is_used) = (self.next as Id, store.branches.used().contains(self.next));
        self.next += 1;
        if self.pass != Pass::Forget && self.is_over(store, QUOTA) {
            self.next = usize::MAX;
            return;
        }
        let branch = store.branches.get_mut(id);
        match self.pass {
            Pass::Reused if is_used && branch.is_reused => self.pending.extend([id, branch.result]),
            Pass::Results if self.is_kept(id) => self.pending.push(branch.result),
            Pass::Forget if self.is_kept(id) => {
                branch.is_reused = false;
                if !self.is_kept(branch.result) {
                    (branch.result, branch.tag) = (EMPTY, 0);
                }
            }
            _ => {}
        }
    }
}
