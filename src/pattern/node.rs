//! An immutable square of cells, shared by reference.
//!
//! A node does not know its level; whoever walks the tree counts. A square with no live cell is
//! always [`Node::EMPTY`], whatever its level, so every other node has exactly one level.

use std::sync::Arc;

use super::Leaf;

/// A square of cells: empty, a leaf, or four quadrants.
#[derive(Clone, Default)]
pub struct Node(Option<Arc<Content>>);

enum Content {
    Leaf(Leaf),
    Branch { children: [Node; 4], weight: f64 },
}

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    /// The square with no live cell, at any level.
    pub const EMPTY: Self = Self(None);
    /// What one node takes on the heap, with its reference counts and the allocator's header.
    pub const BYTES: usize = size_of::<Content>() + 3 * size_of::<usize>();

    /// The node of level [`Leaf::LEVEL`] with these cells.
    pub fn leaf(leaf: Leaf) -> Self {
        Self((!leaf.is_empty()).then(|| Arc::new(Content::Leaf(leaf))))
    }

    /// The node with these quadrants: north-west, north-east, south-west, south-east.
    pub fn branch(children: [Self; 4]) -> Self {
        let weight = children.iter().map(Self::weight).sum();
        Self((weight > 0.0).then(|| Arc::new(Content::Branch { children, weight })))
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The cells of a node of level [`Leaf::LEVEL`].
    pub fn as_leaf(&self) -> &Leaf {
        match self.0.as_deref() {
            Some(Content::Leaf(leaf)) => leaf,
            _ => &Leaf::EMPTY,
        }
    }

    /// The quadrants of a node above level [`Leaf::LEVEL`], in reading order.
    pub fn children(&self) -> &[Self; 4] {
        match self.0.as_deref() {
            Some(Content::Branch { children, .. }) => children,
            _ => &NO_CHILDREN,
        }
    }

    /// The population: exact below 2^53, and rounded (up to infinity) above.
    pub fn weight(&self) -> f64 {
        match self.0.as_deref() {
            None => 0.0,
            Some(Content::Leaf(leaf)) => leaf.population().into(),
            Some(Content::Branch { weight, .. }) => *weight,
        }
    }

    /// A key for memo tables, valid while the node lives. Equal ids mean equal cells, but equal
    /// cells may have different ids.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |content| Arc::as_ptr(content) as usize)
    }

    /// Whether a walk may meet this node twice. Other nodes need no place in a memo table.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|content| Arc::strong_count(content) > 1)
    }
}

/// The sixteen grandchildren of a square, by row and column, from the children of its quadrants.
#[inline(always)]
pub fn grandchildren<T: Copy>([nw, ne, sw, se]: [[T; 4]; 4]) -> [[T; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// The 2×2 block of `grid` whose top left is at column `x` and row `y`, in reading order.
#[inline(always)]
pub fn block_at<T: Copy, const N: usize>(grid: &[[T; N]; N], x: usize, y: usize) -> [T; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
