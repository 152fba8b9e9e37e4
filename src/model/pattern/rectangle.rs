//! Solid rectangles, at a cost that follows the logarithm of their size.

use num_bigint::BigInt;
use num_traits::{One, Signed};
use rustc_hash::FxHashMap;

use super::{Leaf, Node, Plane, Rect, low_bits};

impl Plane {
    /// The plane with every cell of `rect` alive.
    pub fn filled(rect: &Rect) -> Self {
        if !rect.width.is_positive() || !rect.height.is_positive() {
            return Self::new();
        }
        let spans = [(&rect.x, &rect.width), (&rect.y, &rect.height)]
            .map(|(first, length)| [first.clone(), first + length - 1]);
        let reach = spans.iter().flatten().map(BigInt::bits).max().unwrap_or(0);
        let level = Self::MIN_LEVEL.max(reach as u32 + 1);
        let half = BigInt::one() << (level - 1);
        let spans = spans.map(|span| span.map(|end| end + &half));
        let root = Filler { spans, memo: FxHashMap::default() }.node(level, [[true; 2]; 2]);
        Self::from_root(root, level)
    }
}

/// Whether a node holds the rectangle's first and its last cell along one axis. All nodes of a
/// level that meet the rectangle, and hold the same ends, are equal.
type Ends = [bool; 2];

struct Filler {
    /// The first and the last cell on each axis, counted from the root's top left.
    spans: [[BigInt; 2]; 2],
    memo: FxHashMap<(u32, [Ends; 2]), Node>,
}

impl Filler {
    fn node(&mut self, level: u32, ends: [Ends; 2]) -> Node {
        if let Some(known) = self.memo.get(&(level, ends)) {
            return known.clone();
        }
        let node = if level == Leaf::LEVEL {
            let (columns, rows) = (self.mask(0, ends[0]), self.mask(1, ends[1]));
            Node::leaf(Leaf(std::array::from_fn(|y| columns * (rows >> y & 1))))
        } else {
            Node::branch(std::array::from_fn(|i| {
                let across = self.half(0, ends[0], level - 1, i % 2 == 1);
                let down = self.half(1, ends[1], level - 1, i / 2 == 1);
                across.zip(down).map_or(Node::EMPTY, |(x, y)| self.node(level - 1, [x, y]))
            }))
        };
        self.memo.insert((level, ends), node.clone());
        node
    }

    /// The ends in one half of a node, or `None` if that half misses the rectangle.
    fn half(&self, axis: usize, [first, last]: Ends, bit: u32, second: bool) -> Option<Ends> {
        let [first_in, last_in] =
            self.spans[axis].each_ref().map(|end| end.bit(bit.into()) == second);
        let misses = if second { last && !last_in } else { first && !first_in };
        (!misses).then_some([first && first_in, last && last_in])
    }

    /// The cells of a leaf that lie in the rectangle, along one axis.
    fn mask(&self, axis: usize, [first, last]: Ends) -> u16 {
        let [from, to] = self.spans[axis].each_ref().map(|end| low_bits(end, Leaf::LEVEL));
        u16::MAX << if first { from } else { 0 } & u16::MAX >> if last { 15 - to } else { 0 }
    }
}
