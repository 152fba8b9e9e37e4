//! Moving a pattern by any distance.

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::{Leaf, Node, Op, Pattern, Point, block_at, grandchildren, low_bits};

#[doc(hidden)]
impl Pattern {
    /// This pattern, moved by `offset`.
    pub fn translated(&self, offset: &Point) -> Self {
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
        let mut shifter = Shifter { x, y, memo: FxHashMap::default() };
        (0..9).fold(Self::new(), |all, i| {
            let node = shifter.window(block_at(&around, i % 3, i / 3), level);
            all.combined(&Self::from_node(node, level, &(&column + i % 3), &(&row + i / 3)), Op::Or)
        })
    }
}

struct Shifter {
    x: BigInt,
    y: BigInt,
    memo: FxHashMap<[usize; 4], Node>,
}

impl Shifter {
    /// The square of `level` whose top left is at (x, y) modulo 2^`level` in a 2×2 block of such
    /// squares.
    fn window(&mut self, mut block: [&Node; 4], level: u32) -> Node {
        // Squares that the window does not reach would only split the memo.
        let aligned = |offset: &BigInt| offset.trailing_zeros().is_none_or(|n| n >= level.into());
        let (on_column, on_row) = (aligned(&self.x), aligned(&self.y));
        if on_column {
            [block[1], block[3]] = [&Node::EMPTY; 2];
        }
        if on_row {
            [block[2], block[3]] = [&Node::EMPTY; 2];
        }
        let key = block.map(Node::id);
        if (on_column && on_row) || key == [0; 4] {
            return block[0].clone();
        }
        let may_recur = block.iter().any(|node| node.is_shared()) || level > Leaf::LEVEL;
        if may_recur && let Some(known) = self.memo.get(&key) {
            return known.clone();
        }
        let node = if level == Leaf::LEVEL {
            let [x, y] = [&self.x, &self.y].map(|offset| low_bits(offset, level) as usize);
            Node::leaf(Leaf::window(block.map(Node::as_leaf), x, y))
        } else {
            let grid = grandchildren(block.map(|node| node.children().each_ref()));
            let [x, y] =
                [&self.x, &self.y].map(|offset| usize::from(offset.bit((level - 1).into())));
            Node::branch(std::array::from_fn(|i| {
                self.window(block_at(&grid, x + i % 2, y + i / 2), level - 1)
            }))
        };
        if may_recur {
            self.memo.insert(key, node.clone());
        }
        node
    }
}
