//! The exact population and bounds of a plane.

use num_bigint::{BigInt, BigUint};
use num_traits::One;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Leaf, Memo, Node, Plane, Rect};
use crate::task::Stint;

/// Below this, a node's weight is its exact population.
const EXACT_WEIGHT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Plane {
    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        population(&self.root, &mut FxHashMap::default())
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let half = BigInt::one() << (self.level - 1);
        let [left, right, top, bottom] =
            [Side::Left, Side::Right, Side::Top, Side::Bottom].map(|side| self.margin(side));
        let (width, height) = (&half * 2 - &left - right, &half * 2 - &top - bottom);
        Some(Rect { x: left - &half, y: top - &half, width, height })
    }

    /// How many empty lines of cells lie between one side of the root and the nearest live cell.
    fn margin(&self, side: Side) -> BigInt {
        let mut margin = BigInt::ZERO;
        let mut nearest = vec![&self.root];
        for level in (Leaf::LEVEL..self.level).rev() {
            let children = |quadrants: [usize; 2]| -> Vec<&Node> {
                let mut seen = FxHashSet::default();
                let all = nearest.iter().flat_map(|&node| quadrants.map(|i| &node.children()[i]));
                all.filter(|node| !node.is_empty() && (!node.is_shared() || seen.insert(node.id())))
                    .collect()
            };
            let near = children(side.quadrants());
            margin.set_bit(level.into(), near.is_empty());
            nearest =
                if near.is_empty() { children(side.quadrants().map(|i| 3 - i)) } else { near };
        }
        margin + nearest.iter().map(|node| side.margin(node.as_leaf())).min().unwrap_or(0)
    }

    /// The number of nodes, counting each shared one once, or `most` if there are more.
    pub fn distinct_nodes(&self, most: usize) -> usize {
        let (mut count, mut seen, mut pending) = (0, FxHashSet::default(), vec![&self.root]);
        while let Some(node) = pending.pop().filter(|_| count < most) {
            if !node.is_empty() && (!node.is_shared() || seen.insert(node.id())) {
                count += 1;
                pending.extend(node.children());
            }
        }
        count
    }

    /// The number of distinct nodes that are not in the same place in `other`.
    pub async fn nodes_not_in(&self, other: &Self) -> usize {
        let level = self.level.max(other.level);
        let roots = [self.root_at(level), other.root_at(level)];
        let (mut count, mut seen, mut stint) = (0, Memo::default(), Stint::default());
        let mut pending = vec![(&roots[0], &roots[1])];
        while let Some((new, old)) = pending.pop() {
            if new.is_empty() || new.id() == old.id() {
                continue;
            } else if new.is_shared() {
                if seen.get(&new.id()).is_some() {
                    continue;
                }
                seen.insert(new.id(), ());
            }
            count += 1;
            pending.extend(new.children().iter().zip(old.children()));
            stint.spend(1).await;
        }
        count
    }

    /// The memory that the nodes take.
    pub fn memory_bytes(&self) -> usize {
        self.distinct_nodes(usize::MAX) * Node::BYTES
    }
}

fn population(node: &Node, memo: &mut FxHashMap<usize, BigUint>) -> BigUint {
    if node.weight() < EXACT_WEIGHT {
        return BigUint::from(node.weight() as u64);
    }
    if let Some(known) = memo.get(&node.id()) {
        return known.clone();
    }
    let sum: BigUint = node.children().iter().map(|child| population(child, memo)).sum();
    memo.insert(node.id(), sum.clone());
    sum
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    fn quadrants(self) -> [usize; 2] {
        match self {
            Self::Left => [0, 2],
            Self::Right => [1, 3],
            Self::Top => [0, 1],
            Self::Bottom => [2, 3],
        }
    }

    fn margin(self, leaf: &Leaf) -> u32 {
        let columns = leaf.0.iter().fold(0, |all, row| all | row);
        let rows = leaf.0.iter().rev().fold(0, |all, &row| all << 1 | u16::from(row != 0));
        match self {
            Self::Left => columns.trailing_zeros(),
            Self::Right => columns.leading_zeros(),
            Self::Top => rows.trailing_zeros(),
            Self::Bottom => rows.leading_zeros(),
        }
    }
}
