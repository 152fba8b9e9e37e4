//! Measuring a pattern in slices, to learn which engines can hold it and what that would take.

use super::{Halt, Resources};
use crate::pattern::{Leaf, Memo, Node, Pattern};

/// The level of the squares that are counted. One is 32×32 cells, about the size of a tile.
const SQUARE_LEVEL: u32 = Leaf::LEVEL + 1;
/// A part of the tree that took this many nodes to measure is not measured again after a stop.
const COSTLY: usize = 256;
/// Nodes measured between looks at the clock.
const BATCH: usize = 1 << 13;

/// How large a pattern is.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub cells: f64,
    /// The squares of 32×32 that hold a live cell.
    pub squares: f64,
    /// The larger squares that do. There are many in a scattered pattern.
    pub larger_squares: f64,
    /// About how many nodes it has, counting each shared one once, and in how many planes.
    pub nodes: usize,
    pub planes: usize,
    /// Whether it is too wide or too high to be [scanned](Pattern::scan).
    pub is_vast: bool,
}

/// The measuring of one pattern. After a stop it starts again from the root, and finds the parts
/// that it has done in its memo.
#[derive(Default)]
pub struct Survey {
    /// The squares and the larger squares in a node.
    known: Memo<usize, [f32; 2]>,
    /// The nodes that are in `known` or lie below one that is.
    nodes: usize,
    since_clock: usize,
}

impl Survey {
    pub fn run(&mut self, pattern: &Pattern, given: &Resources) -> Result<Size, Halt> {
        let (root, level) = (pattern.live().root(), pattern.level());
        let ([squares, larger], mut nodes) = self.measure(root, level, given)?;
        for digit in pattern.planes().skip(1) {
            nodes += self.measure(digit.root(), digit.level(), given)?.1;
        }
        Ok(Size {
            cells: root.weight(),
            squares: squares.into(),
            larger_squares: larger.into(),
            nodes: nodes + std::mem::take(self).nodes,
            planes: pattern.planes().count(),
            is_vast: level > 60 && pattern.live().scan().is_none(),
        })
    }

    /// The squares and the larger squares in `node`, and its nodes that `self.nodes` leaves out.
    fn measure(
        &mut self,
        node: &Node,
        level: u32,
        given: &Resources,
    ) -> Result<([f32; 2], usize), Halt> {
        if let Some(&counts) = self.known.get(&node.id()) {
            return Ok((counts, 0));
        }
        let (mut counts, mut nodes) = ([0.0; 2], 1);
        counts[usize::from(level > SQUARE_LEVEL)] = 1.0;
        for child in node.children().iter().filter(|child| !child.is_empty()) {
            let (below, new) = match level {
                SQUARE_LEVEL => ([0.0; 2], 1),
                _ => self.measure(child, level - 1, given)?,
            };
            (counts, nodes) = ([counts[0] + below[0], counts[1] + below[1]], nodes + new);
        }
        if nodes >= COSTLY || node.is_shared() {
            self.known.insert(node.id(), counts);
            self.nodes += nodes;
            self.since_clock += std::mem::take(&mut nodes);
            if self.since_clock >= BATCH {
                self.since_clock = 0;
                given.check_time()?;
            }
        }
        Ok((counts, nodes))
    }
}
