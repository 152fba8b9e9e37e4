//! Flips and quarter turns about the corner at which the cells (−1, −1) and (0, 0) meet.
//!
//! Every root is centred there, so a transform only reorders children and redraws leaves.

use rustc_hash::FxHashMap;

use crate::pattern::{Leaf, Node, Pattern, Rect, set_bits};

/// A symmetry of the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Swaps left and right.
    FlipX,
    /// Swaps top and bottom.
    FlipY,
    /// A quarter turn that takes the top to the right.
    Clockwise,
    /// A quarter turn that takes the top to the left.
    Anticlockwise,
}

impl Transform {
    /// The image of `pattern`.
    pub fn pattern(self, pattern: &Pattern) -> Pattern {
        let root = self.node(pattern.root(), pattern.level(), &mut FxHashMap::default());
        Pattern::from_root(root, pattern.level())
    }

    /// The image of `rect`.
    pub fn rect(self, rect: &Rect) -> Rect {
        let Rect { x, y, width, height } = rect.clone();
        match self {
            Self::FlipX => Rect { x: -(x + &width), y, width, height },
            Self::FlipY => Rect { x, y: -(y + &height), width, height },
            Self::Clockwise => Rect { x: -(y + &height), y: x, width: height, height: width },
            Self::Anticlockwise => Rect { x: y, y: -(x + &width), width: height, height: width },
        }
    }

    /// Where (`x`, `y`) goes in a square whose last column and row are `last`.
    fn place(self, x: usize, y: usize, last: usize) -> (usize, usize) {
        match self {
            Self::FlipX => (last - x, y),
            Self::FlipY => (x, last - y),
            Self::Clockwise => (last - y, x),
            Self::Anticlockwise => (y, last - x),
        }
    }

    fn node(self, node: &Node, level: u32, memo: &mut FxHashMap<usize, Node>) -> Node {
        if node.is_empty() {
            return Node::EMPTY;
        }
        if let Some(known) = memo.get(&node.id()) {
            return known.clone();
        }
        let image = if level == Leaf::LEVEL {
            Node::leaf(self.leaf(node.as_leaf()))
        } else {
            let mut children = [Node::EMPTY; 4];
            for (i, child) in node.children().iter().enumerate() {
                let (x, y) = self.place(i % 2, i / 2, 1);
                children[x + 2 * y] = self.node(child, level - 1, memo);
            }
            Node::branch(children)
        };
        if node.is_shared() {
            memo.insert(node.id(), image.clone());
        }
        image
    }

    fn leaf(self, leaf: &Leaf) -> Leaf {
        let mut image = Leaf::EMPTY;
        for (y, &row) in leaf.0.iter().enumerate() {
            for x in set_bits(row.into()) {
                let (x, y) = self.place(x as usize, y, Leaf::SIZE - 1);
                image.0[y] |= 1 << x;
            }
        }
        image
    }
}
