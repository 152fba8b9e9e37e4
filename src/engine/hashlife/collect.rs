//! Garbage collection, in slices short enough to stop between.
//!
//! Nothing moves, so the root can be drawn while a collection is under way. The root and the
//! squares of an unfinished step must stay. Cached results are only worth time, so they are kept
//! in order of worth until a quota is full.

use super::bitset::Bitset;
use super::store::{Branch, EMPTY, Id, LEAF_FLAG, MAX_RESERVATION, Store};
use crate::engine::{Halt, Resources};

/// Nodes visited between looks at the clock.
const BATCH: usize = 1 << 12;
/// The share of the nodes, in percent, up to which results are kept.
const QUOTA: usize = 70;
/// If more than this percentage must stay, collecting would take longer than stepping.
const HOPELESS: usize = 90;
/// The number of grades of worth.
const GRADES: usize = 32;

/// How much a cached result is worth. Each doubling of the generations that it covers adds a
/// grade, since it would take about twice as long to find again. Each collection since it was
/// last of use takes one away.
fn worth(branch: &Branch) -> usize {
    let doublings = usize::from(branch.tag / 2).min(GRADES / 2);
    if branch.tag == 0 { 0 } else { (GRADES / 2 - 1 + doublings).saturating_sub(branch.age.into()) }
}

/// A pass over all branches.
#[derive(Clone, Copy)]
enum Pass {
    /// Counts the results of each grade.
    Survey,
    /// Keeps the results of at least this grade, with their squares.
    Keep(usize),
    /// Forgets the results that were not kept, and ages the others.
    Forget,
}

pub struct Collection {
    branches: Bitset,
    leaves: Bitset,
    /// The numbers of branches and of leaves that are kept.
    kept: [usize; 2],
    /// Nodes to keep, with everything under them.
    pending: Vec<Id>,
    grades: [usize; GRADES],
    pass: Pass,
    /// The next branch of the pass.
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
            grades: [0; GRADES],
            pass: Pass::Survey,
            next: 1,
        }
    }

    /// Decides what stays. Until this succeeds, nothing may be added to `store`.
    pub fn mark(&mut self, store: &mut Store, resources: &Resources) -> Result<(), Halt> {
        loop {
            let is_full = self.is_over(store, QUOTA);
            if !self.pending.is_empty() {
                self.keep_pending(store);
            } else if self.next < store.branches.capacity()
                && !(is_full && matches!(self.pass, Pass::Keep(_)))
            {
                self.scan(store);
            } else {
                self.pass = match self.pass {
                    Pass::Survey if !is_full => self.pass_below(GRADES),
                    Pass::Keep(grade) if !is_full && grade > 1 => self.pass_below(grade),
                    Pass::Survey | Pass::Keep(_) => Pass::Forget,
                    Pass::Forget => return Ok(()),
                };
                self.next = 1;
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

    /// The pass for the next grades down that hold enough results to be worth a pass.
    fn pass_below(&self, mut grade: usize) -> Pass {
        let (enough, mut count) = (self.grades.iter().sum::<usize>() / 16, 0);
        while grade > 1 && count <= enough {
            grade -= 1;
            count += self.grades[grade];
        }
        Pass::Keep(grade)
    }

    fn is_over(&self, store: &Store, percent: usize) -> bool {
        let capacities = [store.branches.capacity(), store.leaves.capacity()];
        self.kept.iter().zip(capacities).any(|(&kept, capacity)| kept > capacity / 100 * percent)
    }

    fn is_kept(&self, id: Id) -> bool {
        let set = if id & LEAF_FLAG == 0 { &self.branches } else { &self.leaves };
        id == EMPTY || set.contains((id & !LEAF_FLAG) as usize)
    }

    fn keep_pending(&mut self, store: &Store) {
        for _ in 0..BATCH {
            let Some(id) = self.pending.pop() else { return };
            if id & LEAF_FLAG != 0 {
                self.kept[1] += usize::from(self.leaves.insert((id & !LEAF_FLAG) as usize));
            } else if id != EMPTY && self.branches.insert(id as usize) {
                self.kept[0] += 1;
                self.pending.extend(store.children(id));
            }
        }
    }

    fn scan(&mut self, store: &mut Store) {
        let capacity = store.branches.capacity();
        // What is listed at once must be too little to overshoot the quota by much.
        let most_pending = 2 + capacity / 4096;
        for index in self.next..capacity.min(self.next + BATCH) {
            self.next += 1;
            if !store.branches.used().contains(index) {
                continue;
            }
            let branch = store.branches.get_mut(index as Id);
            match self.pass {
                Pass::Survey => self.grades[worth(branch)] += 1,
                Pass::Keep(grade) if worth(branch) >= grade => {
                    let both = [index as Id, branch.result];
                    for id in both {
                        if !self.is_kept(id) {
                            self.pending.push(id);
                        }
                    }
                    if self.pending.len() >= most_pending {
                        self.keep_pending(store);
                        if !self.pending.is_empty() || self.is_over(store, QUOTA) {
                            return;
                        }
                    }
                }
                Pass::Keep(_) => {}
                Pass::Forget if self.is_kept(branch.result) => {
                    branch.age = branch.age.saturating_add(1)
                }
                Pass::Forget => (branch.result, branch.tag) = (EMPTY, 0),
            }
        }
    }
}
