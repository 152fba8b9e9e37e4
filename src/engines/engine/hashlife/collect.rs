//! Garbage collection, in slices short enough to stop between.
//!
//! Nothing moves, so the root can be drawn while a collection is under way. The root and the
//! squares of an unfinished step must stay. Cached results are only worth time, so they are kept
//! in order of worth until a quota is full.

use std::ops::RangeInclusive;

use super::arena::Pool;
use super::bitset::Bitset;
use super::id::{EMPTY, Id, LEAF_FLAG};
use super::store::{Branch, MAX_RESERVATION, Store, Tag, UNPROVEN};
use crate::engine::{Halt, Resources};

/// Nodes visited between looks at the clock.
const BATCH: usize = 1 << 12;
/// Nodes visited in one loop, whose cache misses can overlap.
const STRETCH: usize = 256;
/// The bounds of [`Collection::quota`].
const QUOTA: RangeInclusive<usize> = 55..=85;
/// If more than this percentage must stay, collecting would take longer than stepping.
const HOPELESS: usize = 92;
/// The number of grades of worth.
const GRADES: usize = 32;

/// How much a cached result is worth. Each doubling of the generations that it covers adds a
/// grade, since it would take about twice as long to find again. Each collection since it was
/// last of use takes one away.
fn worth(branch: &Branch) -> usize {
    let doublings = usize::from(branch.tag / 2).min(GRADES / 2);
    let grade = (GRADES / 2 - 1 + doublings).saturating_sub(branch.age.into());
    grade * usize::from(branch.tag != 0)
}

/// A pass over all branches.
#[derive(Clone, Copy)]
enum Pass {
    /// Counts the results of each grade.
    Survey,
    /// Keeps the results from the first grade up to the second, with their squares.
    Keep(usize, usize),
    /// Forgets the results that were not kept, and ages the others.
    Forget,
}

/// Whether a node is kept cannot be predicted, so the loops here do not branch on it.
pub struct Collection {
    /// The nodes that must stay.
    roots: Vec<Id>,
    /// The most that the quota may be.
    ceiling: usize,
    /// The branches and the leaves that are kept, and their numbers with room for one move.
    marks: [Bitset; 2],
    kept: [usize; 2],
    /// Branches that are kept, but whose children may not be yet.
    pending: Vec<Id>,
    /// Nodes on their way to being kept.
    found: Vec<Id>,
    /// The worth of each branch, and the number of each worth.
    worths: Vec<u8>,
    grades: [usize; GRADES],
    /// The number of results that have lately been used again.
    proven: usize,
    pass: Pass,
    /// The next branch of the pass.
    next: usize,
}

/// Which of a pair for branches and leaves holds a node, and at what index.
fn place(id: Id) -> (usize, usize) {
    (usize::from(id & LEAF_FLAG != 0), (id & !LEAF_FLAG) as usize)
}

impl Collection {
    /// Starts a collection that keeps `roots`, and `pinned` with their results.
    pub fn new(store: &Store, roots: &[Id], pinned: impl Iterator<Item = Id>) -> Self {
        let with_result = |id| [id, store.branches.get(id).result];
        let roots = pinned.flat_map(with_result).chain(roots.iter().copied()).collect();
        Self::start(store, roots, *QUOTA.end())
    }

    fn start(store: &Store, roots: Vec<Id>, ceiling: usize) -> Self {
        let mut marks = capacities(store).map(|capacity| Bitset::with_capacity(capacity + 1));
        marks[0].insert(EMPTY as usize);
        let mut collection = Self {
            marks,
            kept: [MAX_RESERVATION; 2],
            pending: Vec::new(),
            found: roots.clone(),
            roots,
            ceiling,
            worths: vec![0; store.branches.capacity()],
            grades: [0; GRADES],
            proven: 0,
            pass: Pass::Survey,
            next: 1,
        };
        collection.keep_found();
        collection
    }

    /// Decides what stays. Until this succeeds, nothing may be added to `store`.
    #[inline(never)]
    pub fn mark(&mut self, store: &mut Store, resources: &Resources) -> Result<(), Halt> {
        loop {
            let mut visits = 0;
            while visits < BATCH {
                let is_full = self.is_over(store, self.quota());
                if !self.pending.is_empty() {
                    visits += self.keep_children(store);
                } else if self.next < store.branches.capacity()
                    && !(is_full && matches!(self.pass, Pass::Keep(..)))
                {
                    visits += self.scan(store);
                } else if matches!(self.pass, Pass::Keep(..)) && self.is_over(store, HOPELESS) {
                    // The last results were so large that they left no room. Try with fewer.
                    *self = Self::start(store, std::mem::take(&mut self.roots), self.quota() / 2);
                } else {
                    self.pass = match self.pass {
                        Pass::Survey if !is_full => self.pass_below(GRADES),
                        Pass::Keep(grade, _) if !is_full && grade > 1 => self.pass_below(grade),
                        Pass::Survey | Pass::Keep(..) => Pass::Forget,
                        Pass::Forget => return Ok(()),
                    };
                    self.next = 1;
                }
            }
            resources.check_time()?;
        }
    }

    /// Frees the rest, and fails unless that leaves room to work in.
    pub fn sweep(self, store: &mut Store) -> Result<(), Halt> {
        let is_hopeless = self.is_over(store, HOPELESS);
        let [branches, leaves] = self.marks;
        store.branches.retain(branches);
        store.leaves.pool_mut().retain(leaves);
        if is_hopeless { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// The pass for the next grades down that hold enough results to be worth a pass.
    fn pass_below(&self, end: usize) -> Pass {
        let (enough, mut count, mut grade) = (self.worths.len() / 32, 0, end);
        while grade > 1 && count <= enough {
            grade -= 1;
            count += self.grades[grade];
        }
        Pass::Keep(grade, end)
    }

    /// The share of the nodes, in percent, up to which results are kept. Keeping more makes
    /// collections longer and more frequent, which pays only in a pattern that repeats itself.
    fn quota(&self) -> usize {
        let proven = self.proven / (self.worths.len() / 100).max(1);
        (proven + proven / 3).max(*QUOTA.start()).min(self.ceiling)
    }

    fn is_over(&self, store: &Store, percent: usize) -> bool {
        self.kept.iter().zip(capacities(store)).any(|(&kept, all)| kept > all / 100 * percent)
    }

    fn keep_found(&mut self) {
        let mut count = self.pending.len();
        self.pending.resize(count + self.found.len(), EMPTY);
        for id in self.found.drain(..) {
            let (kind, index) = place(id);
            let is_new = self.marks[kind].insert(index);
            self.kept[kind] += usize::from(is_new);
            self.pending[count] = id;
            count += usize::from(is_new & (kind == 0));
        }
        self.pending.truncate(count);
    }

    /// Keeps the children of some pending branches, and gives the number of those.
    fn keep_children(&mut self, store: &Store) -> usize {
        let count = self.pending.len().min(STRETCH);
        self.found.resize(4 * count, EMPTY);
        let parents = self.pending.drain(self.pending.len() - count..);
        for (children, id) in self.found.as_chunks_mut().0.iter_mut().zip(parents) {
            *children = store.children(id);
        }
        self.keep_found();
        count
    }

    /// Takes the pass over some more branches, and gives the number of those.
    fn scan(&mut self, store: &mut Store) -> usize {
        let capacity = store.branches.capacity();
        // What is kept at once must be too little to overshoot the quota by much.
        let indices = self.next..capacity.min(self.next + STRETCH.min(2 + capacity / 1024));
        self.next = indices.end;
        // A branch that is not in use has no result: see `Pass::Forget`.
        match self.pass {
            Pass::Survey => {
                for i in indices.clone() {
                    let branch = store.branches.get(i as Id);
                    self.proven += usize::from((branch.tag != 0) & (branch.age < UNPROVEN));
                    let worth = worth(branch);
                    self.worths[i] = worth as u8;
                    self.grades[worth] += 1;
                }
            }
            Pass::Keep(start, end) => {
                let (mut chosen, mut count) = ([EMPTY; STRETCH], 0);
                for (id, &worth) in (indices.start as Id..).zip(&self.worths[indices.clone()]) {
                    chosen[count % STRETCH] = id;
                    count += usize::from(usize::from(worth).wrapping_sub(start) < end - start);
                }
                self.found.extend(&chosen[..count]);
                self.found.extend(chosen[..count].iter().map(|&id| store.branches.get(id).result));
                self.keep_found();
            }
            Pass::Forget => {
                for i in indices.clone() {
                    let branch = store.branches.get_mut(i as Id);
                    let (kind, result) = place(branch.result);
                    let stays = self.marks[0].contains(i) & self.marks[kind].contains(result);
                    branch.result *= Id::from(stays);
                    branch.tag *= Tag::from(stays);
                    branch.age = branch.age.saturating_add(1);
                }
            }
        }
        indices.len()
    }
}

fn capacities(store: &Store) -> [usize; 2] {
    [store.branches.capacity(), store.leaves.pool().capacity()]
}
