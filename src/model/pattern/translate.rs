//! Moving a plane by any distance.

use std::marker::PhantomData;

use num_bigint::BigInt;
use num_traits::Zero;

use super::{
    Leaf, Making, Node, Op, Plane, Point, Recipe, block_at, grandchildren, grow, low_bits,
};
use crate::task::complete;

impl Plane {
    /// This plane, moved by `offset`.
    pub async fn translate(&self, offset: &Point) -> Self {
        if self.is_empty() || (offset.x.is_zero() && offset.y.is_zero()) {
            return self.clone();
        }
        // The quadrants land on 3×3 squares of the lattice. Each of those is a window on to the
        // quadrants and the empty space round them.
        let level = self.level - 1;
        let ([nw, ne, sw, se], e) = (self.root.children().each_ref(), &Node::EMPTY);
        let around = [[e, e, e, e], [e, nw, ne, e], [e, sw, se, e], [e, e, e, e]];
        let (x, y) = (-&offset.x, -&offset.y);
        let (column, row): (BigInt, BigInt) = (-2 - (&x >> level), -2 - (&y >> level));
        let mut all = Self::new();
        for i in 0..9 {
            let shifter = Shifter::new(&x, &y, level);
            let block = shifter.reached(block_at(&around, i % 3, i / 3), level);
            let node = grow(shifter, block, level).await;
            let part = Self::from_node(node, level, &(&column + i % 3), &(&row + i / 3));
            // The parts do not overlap, so this is quick.
            all = all.combined(&part, Op::Or);
        }
        all
    }

    /// [`Self::translate`] at one go, for a small plane.
    pub fn translated(&self, offset: &Point) -> Self {
        complete(self.translate(offset))
    }
}

/// Makes the square of each level whose top left is at (x, y) modulo 2^level in a 2×2 block of such
/// squares.
struct Shifter<'a> {
    /// The bits of x and y, lowest first. Each says in which half of a square the window starts.
    halves: Vec<[bool; 2]>,
    /// Up to which level the window lies on the lattice, across and down.
    zeros: [u64; 2],
    /// Where the window starts in a leaf.
    in_leaf: [usize; 2],
    nodes: PhantomData<&'a Node>,
}

impl Shifter<'_> {
    fn new(x: &BigInt, y: &BigInt, level: u32) -> Self {
        Self {
            halves: (0..level.into()).map(|bit| [x.bit(bit), y.bit(bit)]).collect(),
            zeros: [x, y].map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX)),
            in_leaf: [x, y].map(|offset| low_bits(offset, Leaf::LEVEL) as usize),
            nodes: PhantomData,
        }
    }

    fn aligned(&self, level: u32) -> [bool; 2] {
        self.zeros.map(|zeros| zeros >= level.into())
    }

    /// `block` without the squares that the window does not reach, which would only split the memo.
    fn reached<'a>(&self, mut block: [&'a Node; 4], level: u32) -> [&'a Node; 4] {
        let [on_column, on_row] = self.aligned(level);
        if on_column {
            [block[1], block[3]] = [&Node::EMPTY; 2];
        }
        if on_row {
            [block[2], block[3]] = [&Node::EMPTY; 2];
        }
        block
    }
}

impl<'a> Recipe for Shifter<'a> {
    type Source = [&'a Node; 4];
    type Key = [usize; 4];

    fn key(&self, block: Self::Source, level: u32) -> Option<Self::Key> {
        // A square that is not shared still comes again if the one above it is shared, and has other
        // neighbours there. So only squares too small for that to add up are left out.
        let is_small = level <= Leaf::LEVEL + 1 || block.iter().all(|node| node.weight() <= 8.0);
        let is_worth_keeping = block.iter().any(|node| node.is_shared())
            || (block.iter().any(|node| !node.is_empty())
                && (!is_small || level.is_multiple_of(8)));
        is_worth_keeping.then(|| block.map(Node::id))
    }

    fn make(&mut self, block: Self::Source, level: u32) -> Making<Self::Source> {
        if block.iter().all(|node| node.is_empty()) || self.aligned(level) == [true; 2] {
            return Making::Whole(block[0].clone());
        }
        if level == Leaf::LEVEL {
            let [x, y] = self.in_leaf;
            return Making::Whole(Node::leaf(Leaf::window(block.map(Node::as_leaf), x, y)));
        }
        let grid = grandchildren(block.map(|node| node.children().each_ref()));
        let [x, y] = self.halves[level as usize - 1].map(usize::from);
        let quarter = |i| self.reached(block_at(&grid, x + i % 2, y + i / 2), level - 1);
        Making::Quarters(std::array::from_fn(quarter))
    }
}
