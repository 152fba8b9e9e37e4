//! The points of a timeline that cannot be recomputed, and the count of the memory they take.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use num_bigint::BigUint;

use crate::pattern::{Node, Pattern};
use crate::rule::Rule;

/// Cells, with the memory that holding on to them adds.
#[derive(Clone, Default)]
pub struct Weighed {
    /// The cells.
    pub pattern: Pattern,
    /// What their nodes take, apart from those shared with a pattern that is held already.
    pub bytes: usize,
}

impl Weighed {
    /// Weighs the nodes that `pattern` does not share with `base`.
    pub async fn beside(base: Pattern, pattern: Pattern) -> Self {
        Self { bytes: pattern.nodes_not_in(&base).await * Node::BYTES, pattern }
    }
}

/// The cells at one generation of a timeline.
pub struct Still {
    /// The id of the key that they follow from.
    pub key: u64,
    /// Their generation.
    pub generation: BigUint,
    /// The cells.
    pub cells: Weighed,
}

/// What a key does to the cells.
pub enum Change {
    /// It replaces them all.
    Whole(Rc<Still>),
    /// It flips these few, in what the key before has become by then. That spares a click on a
    /// large running pattern from copying it.
    Flips(Pattern),
}

/// The start of a timeline, or an edit along it.
pub struct Key {
    /// Grows with every key made, so it orders the keys of one timeline.
    pub id: u64,
    /// When it happens.
    pub generation: BigUint,
    /// The rule from then on.
    pub rule: Rule,
    /// The cells from then on. The first key of a timeline is always whole.
    pub change: Change,
    /// The key before this one on its timeline, at an earlier generation.
    previous: RefCell<Option<Rc<Key>>>,
    pub(super) charge: Charge,
}

impl Key {
    /// The key before this one.
    pub fn previous(&self) -> Option<Rc<Self>> {
        self.previous.borrow().clone()
    }

    /// The cells, if this key holds them all.
    pub fn whole(&self) -> Option<&Rc<Still>> {
        match &self.change {
            Change::Whole(still) => Some(still),
            Change::Flips(_) => None,
        }
    }

    /// This key and those before it, latest first.
    pub fn and_earlier(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |key| key.previous())
    }

    /// The key from which `generation` follows, or the first key if it is before them all.
    pub fn covering(self: &Rc<Self>, generation: &BigUint) -> Rc<Self> {
        let mut key = self.clone();
        while key.generation > *generation
            && let Some(previous) = key.previous()
        {
            key = previous;
        }
        key
    }

    /// Makes the last whole key up to this one the first of every timeline that it is on.
    pub(super) fn forget_earlier(self: &Rc<Self>) {
        if let Some(first) = self.and_earlier().find(|key| key.whole().is_some()) {
            first.previous.take();
        }
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        // Unlinking in a loop keeps a long timeline from overflowing the stack.
        let mut next = self.previous.take();
        while let Some(key) = next.and_then(Rc::into_inner) {
            next = key.previous.take();
        }
    }
}

/// Memory that is in the ledger for as long as this lives.
pub(super) struct Charge {
    pub bytes: usize,
    total: Rc<Cell<usize>>,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

/// Makes ids and keys, and knows how much memory the living keys take. Its clones share all that.
#[derive(Clone)]
pub struct Ledger {
    total: Rc<Cell<usize>>,
    last_id: Rc<Cell<u64>>,
}

impl Ledger {
    /// A ledger whose ids count on from `seed`. Random seeds keep those of different ledgers apart.
    pub fn new(seed: u64) -> Self {
        Self { total: Rc::default(), last_id: Rc::new(seed.into()) }
    }

    /// An id above all that were given before.
    pub fn id(&self) -> u64 {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    /// A key that replaces all the cells.
    pub fn whole(
        &self,
        previous: Option<Rc<Key>>,
        generation: BigUint,
        rule: Rule,
        cells: Weighed,
    ) -> Rc<Key> {
        let (id, charge) = (self.id(), self.charge(size_of::<Key>() + cells.bytes));
        let change =
            Change::Whole(Rc::new(Still { key: id, generation: generation.clone(), cells }));
        Rc::new(Key { id, generation, rule, change, previous: previous.into(), charge })
    }

    /// A key that flips a few cells.
    pub fn flips(&self, previous: Rc<Key>, generation: BigUint, flips: Pattern) -> Rc<Key> {
        let (id, charge) = (self.id(), self.charge(size_of::<Key>() + flips.memory_bytes()));
        let (rule, change) = (previous.rule.clone(), Change::Flips(flips));
        Rc::new(Key { id, generation, rule, change, previous: Some(previous).into(), charge })
    }

    /// Holds on to `still` for an undo step.
    pub fn pin(&self, still: Rc<Still>) -> Rc<Pinned> {
        Rc::new(Pinned { _charge: self.charge(still.cells.bytes), still })
    }

    pub(super) fn bytes(&self) -> usize {
        self.total.get()
    }

    fn charge(&self, bytes: usize) -> Charge {
        self.total.set(self.total.get() + bytes);
        Charge { bytes, total: self.total.clone() }
    }
}

/// A still that an undo step returns to, so that undo need not recompute it.
pub struct Pinned {
    /// The cells.
    pub still: Rc<Still>,
    _charge: Charge,
}
