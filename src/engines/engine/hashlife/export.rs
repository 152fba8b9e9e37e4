//! Making a [`Pattern`] of the cells in the store, in slices.
//!
//! Each square gives a node for each of the pattern's planes: its live cells, and then its digits if
//! the rule has more than two states.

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
    /// How many of `nodes` are neither empty nor copies.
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
        if level > Leaf::LEVEL {
            let mut quadrants = [None; 4];
            for (place, id) in quadrants.iter_mut().zip(store.children(id)) {
                *place = self.square(store, id, level - 1, given)?;
            }
            self.add_branches(quadrants, store.planes());
        } else {
            self.add_leaves(store, id);
        }
        let place = (self.nodes.len() - store.planes()) as u32;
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
        let first = self.nodes.len();
        for plane in 0..planes {
            let children = quadrants.map(|place| self.node(place, plane));
            let is_same =
                |node: &&Node| node.children().iter().zip(children).all(|(a, b)| a.id() == b.id());
            match self.nodes[first..].iter().find(is_same) {
                Some(twin) => self.nodes.push(twin.clone()),
                None => self.add(Node::branch(children.map(Node::clone))),
            }
        }
    }

    fn add_leaves(&mut self, store: &Store, id: Id) {
        let (first, mut digits) = (self.nodes.len(), NO_DIGITS);
        store.paint(id, &mut digits);
        let (digits, mut live) = (&digits[..store.depth()], Leaf::EMPTY);
        for digit in digits {
            live.0.iter_mut().zip(digit.0).for_each(|(row, cells)| *row |= cells);
        }
        self.add(Node::leaf(live));
        for digit in &digits[..store.planes() - 1] {
            match self.nodes[first..].iter().find(|node| node.as_leaf() == digit) {
                Some(twin) => self.nodes.push(twin.clone()),
                None => self.add(Node::leaf(*digit)),
            }
        }
    }

    fn add(&mut self, node: Node) {
        self.count += usize::from(!node.is_empty());
        self.nodes.push(node);
    }
}
