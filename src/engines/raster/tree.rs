//! Drawing a quadtree. The walk stops at nodes of one pixel, and a repeated node is drawn once.

use std::array::from_fn;
use std::hint::black_box;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Canvas, Viewport};
use crate::pattern::{Leaf, Node, Pattern, Plane, grandchildren, low_bits, shade};

/// Nodes of 2^this many pixels a side are copied when they repeat.
const STAMPS: [u32; 2] = [4, 6];

impl Viewport {
    /// Replaces `frame` with the live cells of `pattern` that lie in this viewport.
    pub fn draw(&self, pattern: &Pattern, frame: &mut Vec<u8>) {
        self.draw_plane(pattern.live(), frame);
    }

    pub(super) fn draw_plane(&self, plane: &Plane, frame: &mut Vec<u8>) {
        let canvas = Canvas::new(self, frame);
        let mut walk = Walk { canvas, scale: self.scale, stamps: FxHashMap::default() };
        // Four nodes at least as large as the viewport cover it, wherever it lies.
        let span = (self.width | self.height | Leaf::SIZE as u32).ilog2() + 1;
        let (column, row): (BigInt, BigInt) = (&self.x >> span, &self.y >> span);
        let (x, y) = (-low_bits(&self.x, span), -low_bits(&self.y, span));
        // They stay alive to the end, so that no id in `stamps` is used again.
        let nodes = [0, 1, 2, 3]
            .map(|i| plane.node_at(self.scale + span, &(&column + i % 2), &(&row + i / 2)));
        walk.quadrants(&nodes, x, y, span);
        walk.canvas.finish();
    }
}

struct Walk<'a> {
    canvas: Canvas<'a>,
    scale: u32,
    /// Where shared nodes have been drawn whole.
    stamps: FxHashMap<usize, (i64, i64)>,
}

impl Walk<'_> {
    /// Draws a 2×2 block of nodes that are each 2^`span` pixels wide.
    fn quadrants(&mut self, nodes: &[Node; 4], x: i64, y: i64, span: u32) {
        for (i, node) in (0..).zip(nodes).filter(|(_, node)| !node.is_empty()) {
            let (x, y) = (x + ((i % 2) << span), y + ((i / 2) << span));
            if span == 0 {
                self.canvas.pixel(x, y, node.weight());
            } else if self.canvas.meets(x, y, 1 << span) {
                self.node(node, x, y, span);
            }
        }
    }

    fn node(&mut self, node: &Node, x: i64, y: i64, span: u32) {
        let is_whole = self.scale > 0 && self.canvas.holds(x, y, 1 << span);
        let is_stamp = STAMPS.contains(&span) && node.is_shared();
        if is_stamp && is_whole {
            let first = *self.stamps.entry(node.id()).or_insert((x, y));
            if first != (x, y) {
                return self.canvas.copy(first, (x, y), 1 << span);
            }
        }
        if is_whole && span == 4 && self.scale >= Leaf::LEVEL - 1 {
            fetch(node);
        }
        if is_whole && span == 2 {
            self.canvas.patch(x, y, shades(node, self.scale));
        } else if self.scale + span == Leaf::LEVEL {
            self.canvas.block(x << self.scale, y << self.scale, &node.as_leaf().0.map(u32::from));
        } else {
            self.quadrants(node.children(), x, y, span - 1);
        }
    }
}

/// Reads three levels below a node, each in a loop that does nothing else, so that the cache misses
/// of a level overlap.
fn fetch(node: &Node) {
    let below = grandchildren(node.children().each_ref().map(|node| node.children().each_ref()));
    let lowest = below.map(|row| row.map(Node::children));
    let nodes = lowest.as_flattened().iter().copied().flatten();
    black_box(nodes.fold(0, |any, node| any | node.shades()[0]));
}

/// The pixels of a node that is four pixels wide, by row and column. Most of a large frame is these.
#[inline(always)]
fn shades(node: &Node, scale: u32) -> [[u8; 4]; 4] {
    if scale >= Leaf::LEVEL {
        return grandchildren(node.children().each_ref().map(Node::shades));
    }
    // A word of a leaf is four of its rows.
    let count = |word: u64, columns: u64| (word & (columns * 0x0001_0001_0001_0001)).count_ones();
    let of = |population: u32| shade(population.into(), scale);
    if scale + 2 == Leaf::LEVEL {
        return node.as_leaf().words().map(|word| from_fn(|x| of(count(word, 0xf << (4 * x)))));
    }
    grandchildren(node.children().each_ref().map(|leaf| {
        let words = leaf.as_leaf().words();
        from_fn(|i| of(words[i & 2..][..2].iter().map(|&w| count(w, 0xff << (i % 2 * 8))).sum()))
    }))
}
