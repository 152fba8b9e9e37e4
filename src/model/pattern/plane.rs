//! A set of cells on the infinite plane: one bit for each.
//!
//! A [`Plane`] is an immutable quadtree whose equal parts may be shared, so every operation
//! costs what the distinct nodes hold, not what the cells number. The root of level `n` covers
//! −2^(n−1) up to 2^(n−1) on both axes. Nodes of all planes therefore lie on one lattice, and
//! planes combine node by node.

use std::fmt;

use num_bigint::BigInt;

use super::{Leaf, Node, Point, combine};

/// A finite set of live cells on the infinite plane. Cloning one is cheap.
#[derive(Clone)]
pub struct Plane {
    pub(super) root: Node,
    /// The lowest level, from [`Self::MIN_LEVEL`] up, that holds every cell.
    pub(super) level: u32,
}

impl Plane {
    /// The plane with no live cell.
    pub const fn new() -> Self {
        Self { root: Node::EMPTY, level: Self::MIN_LEVEL }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: &Point) -> bool {
        let leaf = self.node_at(Leaf::LEVEL, &(&point.x >> 4), &(&point.y >> 4)).as_leaf().0;
        leaf[low_bits(&point.y, 4) as usize] >> low_bits(&point.x, 4) & 1 == 1
    }

    /// The level of the smallest root. Below it, a root centred on the origin would be off the
    /// lattice of leaves.
    pub const MIN_LEVEL: u32 = Leaf::LEVEL + 1;

    /// The plane whose root, of `level` ≥ [`Self::MIN_LEVEL`], is centred on the origin.
    pub fn from_root(mut root: Node, mut level: u32) -> Self {
        while level > Self::MIN_LEVEL {
            let inner: [&Node; 4] = std::array::from_fn(|i| &root.children()[i].children()[3 - i]);
            let outer_cells = (0..4).any(|i| {
                (0..4).any(|j| j != 3 - i && !root.children()[i].children()[j].is_empty())
            });
            if outer_cells {
                break;
            }
            root = Node::branch(inner.map(Node::clone));
            level -= 1;
        }
        Self { root, level }
    }

    /// The plane that holds only `node`, as the square of `level` at this column and row of
    /// such squares.
    pub fn from_node(mut node: Node, mut level: u32, column: &BigInt, row: &BigInt) -> Self {
        let depth = column.bits().max(row.bits());
        let in_quadrant = |node: Node, east: bool, south: bool| {
            let mut children = [Node::EMPTY; 4];
            children[quadrant(east, south)] = node;
            Node::branch(children)
        };
        for bit in 0..depth {
            node = in_quadrant(node, column.bit(bit), row.bit(bit));
            level += 1;
        }
        Self::from_root(in_quadrant(node, !column.bit(depth), !row.bit(depth)), level + 1)
    }

    /// The square that holds every cell, centred on the origin.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The root is 2^this cells wide.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The root, padded with empty space to `level` ≥ [`Self::level`].
    pub fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| {
            Node::branch(std::array::from_fn(|i| {
                let mut children = [Node::EMPTY; 4];
                children[3 - i] = root.children()[i].clone();
                Node::branch(children)
            }))
        })
    }

    /// The square of `level` ≥ [`Leaf::LEVEL`] at this column and row of such squares.
    pub fn node_at(&self, level: u32, column: &BigInt, row: &BigInt) -> Node {
        let needed = level + column.bits().max(row.bits()) as u32 + 1;
        let top = self.level.max(needed);
        let root = self.root_at(top);
        // In two's complement the top bit is the sign, which is set on the west and the north.
        let sign = u64::from(top - level - 1);
        let mut node = &root.children()[quadrant(!column.bit(sign), !row.bit(sign))];
        for bit in (0..sign).rev() {
            node = &node.children()[quadrant(column.bit(bit), row.bit(bit))];
        }
        node.clone()
    }
}

pub(super) fn quadrant(east: bool, south: bool) -> usize {
    usize::from(east) + 2 * usize::from(south)
}

/// `value` modulo 2^`bits`, for `bits` < 64. Never negative.
pub fn low_bits(value: &BigInt, bits: u32) -> i64 {
    let magnitude = value.iter_u64_digits().next().unwrap_or(0);
    let negative = value.sign() == num_bigint::Sign::Minus;
    (if negative { magnitude.wrapping_neg() } else { magnitude } & ((1 << bits) - 1)) as i64
}

impl Default for Plane {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Plane {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && combine::are_equal(&self.root, &other.root, self.level)
    }
}

impl Eq for Plane {}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plane of {} cells in {:?}", self.population(), self.bounds())
    }
}
