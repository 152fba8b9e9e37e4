//! Cell-by-cell logic between two patterns.

use std::ops::Range;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Leaf, Node, Pattern, Rect};

/// How a cell of the first pattern and the same cell of the second give a cell of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Alive in either.
    Or,
    /// Alive in both.
    And,
    /// Alive in exactly one.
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

#[doc(hidden)]
impl Pattern {
    /// The two patterns, combined cell by cell. Parts that stay the same are shared, not copied.
    pub fn combined(&self, other: &Self, op: Op) -> Self {
        let level = self.level.max(other.level);
        let (a, b) = (self.root_at(level), other.root_at(level));
        Self::from_root(Combiner { op, memo: FxHashMap::default() }.node(&a, &b, level), level)
    }

    /// The cells inside `rect`.
    pub fn clipped(&self, rect: &Rect) -> Self {
        self.combined(&Self::filled(rect), Op::And)
    }

    /// The cells in these columns and rows, where `None` stands for all.
    pub fn within(&self, columns: Option<Range<i64>>, rows: Option<Range<i64>>) -> Self {
        let everything = BigInt::from(1) << self.level;
        let [(x, width), (y, height)] = [columns, rows].map(|span| match span {
            Some(span) => (span.start.into(), (span.end - span.start).into()),
            None => (-&everything, &everything * 2),
        });
        self.clipped(&Rect { x, y, width, height })
    }
}

struct Combiner {
    op: Op,
    memo: FxHashMap<(usize, usize), Node>,
}

impl Combiner {
    fn node(&mut self, a: &Node, b: &Node, level: u32) -> Node {
        let keep =
            |node: &Node, a, b| if self.op.apply(a, b) == 1 { node.clone() } else { Node::EMPTY };
        if a.id() == b.id() || (self.op.apply(0, 1) == 0 && is_full(b, level)) {
            return keep(a, 1, 1);
        } else if b.is_empty() {
            return keep(a, 1, 0);
        } else if a.is_empty() {
            return keep(b, 0, 1);
        }
        if let Some(known) = self.memo.get(&(a.id(), b.id())) {
            return known.clone();
        }
        let result = if level == Leaf::LEVEL {
            let rows = |y: usize| self.op.apply(a.as_leaf().0[y], b.as_leaf().0[y]);
            let leaf = Leaf(std::array::from_fn(rows));
            if leaf == *a.as_leaf() { a.clone() } else { Node::leaf(leaf) }
        } else {
            let children: [Node; 4] =
                std::array::from_fn(|i| self.node(&a.children()[i], &b.children()[i], level - 1));
            let unchanged =
                children.iter().zip(a.children()).all(|(new, old)| new.id() == old.id());
            if unchanged { a.clone() } else { Node::branch(children) }
        };
        self.memo.insert((a.id(), b.id()), result.clone());
        result
    }
}

/// Whether every cell is known to be alive. Large nodes, whose weight is rounded, never are.
fn is_full(node: &Node, level: u32) -> bool {
    level <= 26 && node.weight() == (1u64 << (2 * level)) as f64
}
