//! Making a [`Pattern`] of the cells in the store, in slices.
//!
//! Each square gives a node for each of the pattern's planes: its live cells, and then its digits if
//! the rule has more than two states. Squares that differ in one plane are often alike in others,
//! and then share those nodes.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::base::NO_DIGITS;
use super::id::{EMPTY, Id};
use super::store::Store;
use crate::engine::{Halt, Litter, Resources};
use crate::pattern::{Leaf, Memo, Node, Pattern, Plane};

/// Nodes handed out between looks at the clock.
const BATCH: usize = 1024;

/// Where a square's nodes begin in [`Exported::nodes`], unless it is empty.
type Place = Option<u32>;

/// The nodes already handed out. With them, the next pattern costs only what has changed, and
/// shares the rest with the earlier ones. An export that was stopped starts again from the root,
/// and finds here what it has done.
#[derive(Default)]
pub struct Exported {
    nodes: Vec<Node>,
    places: Memo<usize, u32>,
    /// Where in `nodes` there is one whose contents have each hash, if there are several planes.
    twins: Memo<usize, u32>,
    /// How many of `nodes` are neither empty nor copies, but at least one for each square.
    count: usize,
    since_clock: usize,
}

impl Exported {
    /// A node, and its share of the tables here.
    pub const NODE_BYTES: usize = Node::BYTES + 6 * size_of::<usize>();

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        self.count * Self::NODE_BYTES
    }

    pub fn forget(&mut self, litter: &Litter) {
        litter.add_nodes(std::mem::take(self).nodes);
    }

    /// The pattern of a root, unless its nodes would take more than the memory given.
    pub fn pattern(
        &mut self,
        store: &Store,
        root: Id,
        level: u32,
        given: &Resources,
    ) -> Result<Pattern, Halt> {
        let place = self.square(store, root, level, given)?;
        let plane = |plane| Plane::from_root(self.node(place, plane).clone(), level);
        Ok(Pattern::from_planes(plane(0), (1..store.planes()).map(plane).collect()))
    }

    fn node(&self, place: Place, plane: usize) -> &Node {
        static NOTHING: Node = Node::EMPTY;
        place.map_or(&NOTHING, |place| &self.nodes[place as usize + plane])
    }

    fn square(
        &mut self,
        store: &Store,
        id: Id,
        level: u32,
        given: &Resources,
    ) -> Result<Place, Halt> {
        if id == EMPTY {
            return Ok(None);
        }
        if let Some(&place) = self.places.get(&(id as usize)) {
            return Ok(Some(place));
        }
        let mut quadrants = [None; 4];
        if level > Leaf::LEVEL {
            for (place, id) in quadrants.iter_mut().zip(store.children(id)) {
                *place = self.square(store, id, level - 1, given)?;
            }
        }
        let (place, count) = (self.nodes.len() as u32, self.count);
        if level > Leaf::LEVEL {
            self.add_branches(quadrants, store.planes());
        } else {
            self.add_leaves(store, id);
        }
        self.count = self.count.max(count + 1);
        self.places.insert(id as usize, place);
        self.since_clock += store.planes();
        if self.since_clock >= BATCH {
            self.since_clock = 0;
            if self.bytes() > given.memory {
                return Err(Halt::OutOfMemory);
            }
            given.check_time()?;
        }
        Ok(Some(place))
    }

    fn add_branches(&mut self, quadrants: [Place; 4], planes: usize) {
        for plane in 0..planes {
            let ids = quadrants.map(|place| self.node(place, plane).id());
            let is_same = |node: &Node| node.children().each_ref().map(Node::id) == ids;
            let twin =
                if planes > 1 { self.twin(FxBuildHasher.hash_one(ids), is_same) } else { None };
            let node = twin.unwrap_or_else(|| {
                self.count += usize::from(ids != [0; 4]);
                Node::branch(quadrants.map(|place| self.node(place, plane).clone()))
            });
            self.nodes.push(node);
        }
    }

    fn add_leaves(&mut self, store: &Store, id: Id) {
        let (planes, mut digits, mut live) = (store.planes(), NO_DIGITS, Leaf::EMPTY);
        store.paint(id, &mut digits);
        for digit in &digits[..store.depth()] {
            live.0.iter_mut().zip(digit.0).for_each(|(row, cells)| *row |= cells);
        }
        for leaf in std::iter::once(&live).chain(&digits).take(planes) {
            let is_same = |node: &Node| node.as_leaf() == leaf;
            let twin =
                if planes > 1 { self.twin(FxBuildHasher.hash_one(leaf), is_same) } else { None };
            self.count += usize::from(twin.is_none() && !leaf.is_empty());
            self.nodes.push(twin.unwrap_or_else(|| Node::leaf(*leaf)));
        }
    }

    /// A node with the contents of the one that is to be added next, if one is known.
    fn twin(&mut self, hash: u64, is_same: impl Fn(&Node) -> bool) -> Option<Node> {
        if is_same(&Node::EMPTY) {
            return Some(Node::EMPTY);
        }
        let known = self.twins.get(&(hash as usize)).map(|&place| &self.nodes[place as usize]);
        let twin = known.filter(|node| is_same(node)).cloned();
        if twin.is_none() {
            self.twins.insert(hash as usize, self.nodes.len() as u32);
        }
        twin
    }
}
