//! Flips and quarter turns about the corner at which the cells (−1, −1) and (0, 0) meet.
//!
//! Every root is centred there, so a transform only reorders children and redraws leaves.

use std::marker::PhantomData;

use crate::pattern::{Leaf, Making, Node, Pattern, Plane, Recipe, Rect, grow, set_bits};

/// A symmetry of the square. Among hexagons and triangles, a turn is a sixth of a circle instead.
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
    pub async fn pattern(self, pattern: &Pattern) -> Pattern {
        let image = async |plane: &Plane| {
            let root = grow(Turner(self, PhantomData), plane.root(), plane.level()).await;
            Plane::from_root(root, plane.level())
        };
        pattern.map(image).await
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

struct Turner<'a>(Transform, PhantomData<&'a Node>);

impl<'a> Recipe for Turner<'a> {
    type Source = &'a Node;
    type Key = usize;

    fn key(&self, node: &Node, _: u32) -> Option<usize> {
        node.is_shared().then(|| node.id())
    }

    fn make(&mut self, node: &'a Node, level: u32) -> Making<&'a Node> {
        if node.is_empty() {
            return Making::Whole(Node::EMPTY);
        } else if level == Leaf::LEVEL {
            return Making::Whole(Node::leaf(self.0.leaf(node.as_leaf())));
        }
        let mut quarters = [&Node::EMPTY; 4];
        for (i, child) in node.children().iter().enumerate() {
            let (x, y) = self.0.place(i % 2, i / 2, 1);
            quarters[x + 2 * y] = child;
        }
        Making::Quarters(quarters)
    }
}
