//! States of the universe that history holds on to, and the count of the memory they take.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::pattern::{Node, Pattern};
use crate::rule::Rule;
use crate::universe::Universe;

/// All that decides a universe's future.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The live cells.
    pub pattern: Pattern,
    /// The rule that they follow.
    pub rule: Rule,
    /// The generation that they are at.
    pub generation: BigUint,
}

impl Moment {
    /// The state of `universe`.
    pub fn of(universe: &Universe) -> Self {
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        Self { pattern: universe.pattern(), rule, generation }
    }

    pub(super) fn restore(&self, universe: &mut Universe) {
        universe.restore(self.pattern.clone(), self.rule.clone(), self.generation.clone());
    }
}

/// A moment that cannot be recomputed, or not quickly. Its memory is in the ledger while it lives.
pub struct Key {
    pub moment: Moment,
    /// Grows with every key made, so it orders the keys of one timeline.
    pub id: u64,
    /// The key before this one on its timeline, at an earlier generation.
    previous: RefCell<Option<Rc<Key>>>,
    pub bytes: usize,
    ledger: Rc<Cell<usize>>,
}

impl Key {
    pub fn previous(&self) -> Option<Rc<Self>> {
        self.previous.borrow().clone()
    }

    /// Makes this the first key of every timeline that it is on.
    pub fn forget_previous(&self) {
        self.previous.take();
    }

    /// This key and those before it, latest first.
    pub fn and_earlier(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |key| key.previous())
    }

    /// The key from which `generation` follows, or the first key if it is before them all.
    pub fn covering(self: &Rc<Self>, generation: &BigUint) -> Rc<Self> {
        let mut key = self.clone();
        while key.moment.generation > *generation
            && let Some(previous) = key.previous()
        {
            key = previous;
        }
        key
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        self.ledger.set(self.ledger.get() - self.bytes);
        // Unlinking in a loop keeps a long timeline from overflowing the stack.
        let mut next = self.previous.take();
        while let Some(key) = next.and_then(Rc::into_inner) {
            next = key.previous.take();
        }
    }
}

/// Makes keys, and knows how much memory the living ones take.
#[derive(Default)]
pub struct Ledger {
    bytes: Rc<Cell<usize>>,
    made: u64,
}

impl Ledger {
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// A key that is charged only for the nodes that it does not share with `base`.
    pub fn key(&mut self, moment: Moment, base: &Pattern, previous: Option<Rc<Key>>) -> Rc<Key> {
        let level = moment.pattern.level().max(base.level());
        let (new, old) = (moment.pattern.root_at(level), base.root_at(level));
        let nodes = count_new(&new, &old, &mut FxHashSet::default());
        let bytes = size_of::<Key>() + nodes * Node::BYTES;
        self.bytes.set(self.bytes.get() + bytes);
        self.made += 1;
        let (previous, ledger) = (RefCell::new(previous), self.bytes.clone());
        Rc::new(Key { moment, id: self.made, previous, bytes, ledger })
    }
}

/// The distinct nodes of `new` that are not in the same place in `old`.
fn count_new(new: &Node, old: &Node, seen: &mut FxHashSet<usize>) -> usize {
    if new.is_empty() || new.id() == old.id() || (new.is_shared() && !seen.insert(new.id())) {
        return 0;
    }
    let pairs = new.children().iter().zip(old.children());
    1 + pairs.map(|(new, old)| count_new(new, old, seen)).sum::<usize>()
}
