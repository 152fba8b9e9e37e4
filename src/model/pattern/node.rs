//! An immutable square of cells, shared by reference.
//!
//! Whoever walks the tree counts levels. A square with no live cell is always [`Node::EMPTY`],
//! whatever its level, so every other node has exactly one level.

use std::sync::{Arc, Weak};

use super::Leaf;
use crate::task::discard;

/// A square of cells: empty, a leaf, or four quadrants.
#[derive(Clone, Default)]
pub struct Node(Option<Arc<Content>>);

enum Content {
    Leaf { cells: Leaf, population: u16 },
    Branch { children: [Node; 4], weight: f64, level: u16, shades: [u8; 4] },
}

impl Drop for Content {
    fn drop(&mut self) {
        // A large tree is freed in pieces of four levels, so that freeing it can be interrupted.
        if let Self::Branch { children, weight, level, .. } = self
            && *level % 4 == 0
            && *weight > 256.0
        {
            discard(std::mem::take(children));
        }
    }
}

/// Keeps a node's id from being used again, but not the node alive.
pub struct Watch(Weak<Content>);

impl Watch {
    /// Whether anything still holds the node.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    /// The square with no live cell, at any level.
    pub const EMPTY: Self = Self(None);
    /// What one node takes on the heap, with its reference counts and the allocator's header.
    pub const BYTES: usize = size_of::<Content>() + 3 * size_of::<usize>();

    /// The node of level [`Leaf::LEVEL`] with these cells.
    pub fn leaf(cells: Leaf) -> Self {
        let population = cells.population() as u16;
        Self((population > 0).then(|| Arc::new(Content::Leaf { cells, population })))
    }

    /// The node with these quadrants: north-west, north-east, south-west, south-east.
    pub fn branch(children: [Self; 4]) -> Self {
        let (mut weights, mut below) = ([0.0; 4], Leaf::LEVEL as u16);
        for (weight, child) in weights.iter_mut().zip(&children) {
            *weight = child.weight();
            if let Some(&Content::Branch { level, .. }) = child.0.as_deref() {
                below = level;
            }
        }
        let (weight, level) = (weights.iter().sum(), below + 1);
        let shades = weights.map(|weight| shade(weight, below.into()));
        Self((weight > 0.0).then(|| Arc::new(Content::Branch { children, weight, level, shades })))
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The cells of a node of level [`Leaf::LEVEL`].
    pub fn as_leaf(&self) -> &Leaf {
        match self.0.as_deref() {
            Some(Content::Leaf { cells, .. }) => cells,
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
            Some(&Content::Leaf { population, .. }) => population.into(),
            Some(Content::Branch { weight, .. }) => *weight,
        }
    }

    /// The [`shade`] of each quadrant of a node above level [`Leaf::LEVEL`]. They are kept in room
    /// that would be padding, and spare a frame three quarters of its cache misses.
    pub fn shades(&self) -> [u8; 4] {
        match self.0.as_deref() {
            Some(&Content::Branch { shades, .. }) => shades,
            _ => [0; 4],
        }
    }

    /// A key for memo tables, valid while the node lives. Equal ids mean equal cells, but equal
    /// cells may have different ids.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |content| Arc::as_ptr(content) as usize)
    }

    /// Keeps [`Self::id`] valid as a key, for as long as the watch lasts.
    pub fn watch(&self) -> Watch {
        Watch(self.0.as_ref().map(Arc::downgrade).unwrap_or_default())
    }

    /// Whether a walk may meet this node twice. Other nodes need no place in a memo table.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|content| Arc::strong_count(content) > 1)
    }
}

/// The share of live cells in a square of this level, in 256ths: at most 255, and 0 only if there is
/// none.
#[inline(always)]
pub fn shade(population: f64, level: u32) -> u8 {
    // Past level 511 the area has no float, and only a population that has none is dense.
    let per_cell = f64::from_bits(u64::from(1023 + 8 - 2 * level.min(512)) << 52);
    ((population * per_cell) as u8).max(u8::from(population > 0.0))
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
