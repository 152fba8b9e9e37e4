//! Cell-by-cell logic between two planes.

use std::marker::PhantomData;

use rustc_hash::FxHashSet;

use super::{Leaf, Making, Node, Plane, Recipe, grow};
use crate::task::complete;

/// How a cell of the first plane or pattern and the same cell of the second give a cell of the
/// result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Alive in either. Where both are, it has the second's state.
    Or,
    /// Alive in both, with the first's state.
    And,
    /// Alive in exactly one. With more states, the exclusive or of the two.
    Xor,
    /// Alive in the first and not in the second.
    AndNot,
}

impl Op {
    fn apply(self, a: u16, b: u16) -> u16 {
        match self {
            Self::Or => a | b,
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::AndNot => a & !b,
        }
    }
}

impl Plane {
    /// The two planes, combined cell by cell. Parts that stay the same are shared, not copied.
    pub async fn combine(&self, other: &Self, op: Op) -> Self {
        let level = self.level.max(other.level);
        let (a, b) = (self.root_at(level), other.root_at(level));
        Self::from_root(grow(Combiner(op, PhantomData), [&a, &b], level).await, level)
    }

    /// [`Self::combine`] at one go, for when either plane is small or a rectangle.
    pub fn combined(&self, other: &Self, op: Op) -> Self {
        complete(self.combine(other, op))
    }
}

struct Combiner<'a>(Op, PhantomData<&'a Node>);

impl<'a> Recipe for Combiner<'a> {
    type Source = [&'a Node; 2];
    type Key = [usize; 2];

    fn key(&self, [a, b]: Self::Source, _: u32) -> Option<Self::Key> {
        let is_trivial = a.is_empty() || b.is_empty() || a.id() == b.id();
        (!is_trivial && (a.is_shared() || b.is_shared())).then(|| [a.id(), b.id()])
    }

    fn make(&mut self, [a, b]: Self::Source, level: u32) -> Making<Self::Source> {
        let op = self.0;
        let keep = |node: &Node, a, b| if op.apply(a, b) == 1 { node.clone() } else { Node::EMPTY };
        Making::Whole(if a.id() == b.id() || (op.apply(0, 1) == 0 && is_full(b, level)) {
            keep(a, 1, 1)
        } else if b.is_empty() {
            keep(a, 1, 0)
        } else if a.is_empty() {
            keep(b, 0, 1)
        } else if level == Leaf::LEVEL {
            let leaf = Leaf(std::array::from_fn(|y| op.apply(a.as_leaf().0[y], b.as_leaf().0[y])));
            if leaf == *a.as_leaf() { a.clone() } else { Node::leaf(leaf) }
        } else {
            return Making::Quarters(std::array::from_fn(|i| [&a.children()[i], &b.children()[i]]));
        })
    }

    fn join(&mut self, [a, _]: Self::Source, quadrants: [Node; 4]) -> Node {
        let unchanged = quadrants.iter().zip(a.children()).all(|(new, old)| new.id() == old.id());
        if unchanged { a.clone() } else { Node::branch(quadrants) }
    }
}

/// Whether two nodes of `level` hold the same cells. It stops at the first difference.
pub(super) fn are_equal(a: &Node, b: &Node, level: u32) -> bool {
    fn check(a: &Node, b: &Node, level: u32, seen: &mut FxHashSet<[usize; 2]>) -> bool {
        if a.id() == b.id() || a.weight() != b.weight() {
            return a.id() == b.id();
        } else if level == Leaf::LEVEL {
            return a.as_leaf() == b.as_leaf();
        }
        // A pair that was seen before was equal, or the search would have ended there.
        ((a.is_shared() || b.is_shared()) && !seen.insert([a.id(), b.id()]))
            || a.children().iter().zip(b.children()).all(|(a, b)| check(a, b, level - 1, seen))
    }
    check(a, b, level, &mut FxHashSet::default())
}

/// Whether every cell is known to be alive. Large nodes, whose weight is rounded, never are.
fn is_full(node: &Node, level: u32) -> bool {
    level <= 26 && node.weight() == (1u64 << (2 * level)) as f64
}
