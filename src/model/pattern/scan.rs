//! Walking a plane leaf by leaf, in machine-sized coordinates.
//!
//! A walk visits every copy of a shared node, so its time and memory follow the live area. Check
//! the population before walking a plane that may be huge.

use num_bigint::BigInt;

use super::{Leaf, Node, Plane, Point};

/// The level of the widest plane that can be walked. It leaves room in an `i64` for growth.
const WIDEST: u64 = 60;

/// A plane's cells, relative to an origin that lies near them.
pub struct Scan {
    /// The place of the relative position (0, 0), on the lattice of leaves, above and to the left
    /// of every cell.
    pub origin: Point,
    root: Node,
    level: u32,
}

impl Plane {
    /// Prepares a walk, or gives `None` if the plane is more than 2^60 cells wide or high.
    pub fn scan(&self) -> Option<Scan> {
        let Some(bounds) = self.bounds() else {
            return Some(Scan { origin: Point::default(), root: Node::EMPTY, level: Leaf::LEVEL });
        };
        let bits = (bounds.width.max(bounds.height) - 1u8).bits();
        let level = (bits <= WIDEST).then(|| Leaf::LEVEL.max(bits as u32))?;
        let (column, row): (BigInt, BigInt) = (bounds.x >> level, bounds.y >> level);
        let root = Node::branch(std::array::from_fn(|i| {
            self.node_at(level, &(&column + i % 2), &(&row + i / 2))
        }));
        Some(Scan { origin: Point::new(column << level, row << level), root, level: level + 1 })
    }
}

impl Scan {
    /// The leaves with live cells, in reading order, each with the position of its top left cell.
    pub fn leaves(&self) -> Leaves {
        let nodes = if self.root.is_empty() { vec![] } else { vec![(0, self.root.clone())] };
        Leaves { strips: vec![Strip { y: 0, level: self.level, nodes }], next: 0 }
    }

    /// The live cells, leaf by leaf.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.leaves().flat_map(|(x, y, leaf)| leaf.cells().map(move |(i, j)| (x + i, y + j)))
    }
}

/// The iterator of [`Scan::leaves`].
pub struct Leaves {
    /// What is left to walk, the topmost strip last.
    strips: Vec<Strip>,
    /// The next node of the last strip, if that is a strip of leaves.
    next: usize,
}

/// The occupied nodes in one row of squares, from left to right, each with its x.
struct Strip {
    y: i64,
    level: u32,
    nodes: Vec<(i64, Node)>,
}

impl Strip {
    fn half(&self, lower: usize) -> Self {
        let level = self.level - 1;
        let children = self.nodes.iter().flat_map(|(x, node)| {
            [0, 1].map(|east| (x + ((east as i64) << level), &node.children()[2 * lower + east]))
        });
        let nodes =
            children.filter(|(_, node)| !node.is_empty()).map(|(x, node)| (x, node.clone()));
        Self { y: self.y + ((lower as i64) << level), level, nodes: nodes.collect() }
    }
}

impl Iterator for Leaves {
    type Item = (i64, i64, Leaf);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let strip = self.strips.last()?;
            if strip.level == Leaf::LEVEL
                && let Some((x, node)) = strip.nodes.get(self.next)
            {
                self.next += 1;
                return Some((*x, strip.y, *node.as_leaf()));
            }
            self.next = 0;
            let strip = self.strips.pop()?;
            if strip.level > Leaf::LEVEL && !strip.nodes.is_empty() {
                self.strips.extend([strip.half(1), strip.half(0)]);
            }
        }
    }
}
