//! Moving cells between a [`Pattern`] and the store, in slices.

use super::id::{EMPTY, Id};
use super::store::{MAX_RESERVATION, Store};
use crate::engine::{Halt, Litter, Resources};
use crate::pattern::{Leaf, Memo, Node};

/// Nodes taken in between looks at the clock and at the memory. Each may make four leaves.
const BATCH: usize = MAX_RESERVATION / 4;
/// Nodes handed out between looks at the clock.
const EXPORT_BATCH: usize = 1024;

/// Cells on their way into the store, where they flip those of a square that is there. A whole
/// pattern flips the empty square, and an edit costs only what it touches.
pub struct Import {
    /// The way down to the node in hand.
    path: Vec<Branch>,
    level: u32,
    /// The ids of shared nodes.
    known: Memo<usize, Id>,
}

/// A node, and the quadrants of the square that it flips. The first `done` are flipped.
struct Branch {
    node: Node,
    quadrants: [Id; 4],
    done: usize,
}

impl Import {
    pub fn new(node: Node, level: u32, quadrants: [Id; 4]) -> Self {
        Self { path: vec![Branch { node, quadrants, done: 0 }], level, known: Memo::default() }
    }

    /// The ids from which all that is done so far can be reached.
    pub fn roots(&self) -> impl Iterator<Item = Id> {
        self.path.iter().flat_map(|branch| branch.quadrants)
    }

    /// Takes in a batch of nodes, and gives the root's id if that was the last.
    #[inline(never)]
    pub fn run(&mut self, store: &mut Store, given: &Resources) -> Result<Option<Id>, Halt> {
        store.reserve([BATCH, 4 * BATCH], given)?;
        Ok((0..BATCH).find_map(|_| self.take_one(store)))
    }

    fn take_one(&mut self, store: &mut Store) -> Option<Id> {
        let has_leaves = self.level - self.path.len() as u32 == Leaf::LEVEL;
        let Branch { node, quadrants, done } = self.path.last()?;
        let id = match node.children().iter().zip(*quadrants).nth(*done) {
            Some((child, old)) if child.is_empty() => old,
            Some((child, old)) if has_leaves => {
                let mut cells = if old == EMPTY { Leaf::EMPTY } else { store.cells(old) };
                cells.0.iter_mut().zip(child.as_leaf().0).for_each(|(row, flips)| *row ^= flips);
                store.square(&cells)
            }
            Some((child, old)) => match self.known.get(&child.id()) {
                Some(&id) if old == EMPTY => id,
                _ => {
                    let quadrants = store.children(old);
                    self.path.push(Branch { node: child.clone(), quadrants, done: 0 });
                    return None;
                }
            },
            None => {
                let id = store.branch(*quadrants);
                self.path.pop();
                let Some(Branch { node, quadrants, done }) = self.path.last() else {
                    return Some(id);
                };
                let child = &node.children()[*done];
                if child.is_shared() && quadrants[*done] == EMPTY {
                    self.known.insert(child.id(), id);
                }
                id
            }
        };
        let Branch { quadrants, done, .. } = self.path.last_mut()?;
        quadrants[*done] = id;
        *done += 1;
        None
    }
}

/// The nodes already handed out. With them, the next pattern costs only what has changed, and
/// shares the rest with the earlier ones. An export that was stopped starts again from the root,
/// and finds here what it has done.
#[derive(Default)]
pub struct Exported {
    pub nodes: Vec<Node>,
    /// Where in `nodes` each id is.
    places: Memo<usize, u32>,
}

impl Exported {
    /// A node, and its share of the tables here.
    pub const NODE_BYTES: usize = Node::BYTES + 6 * size_of::<usize>();

    pub fn bytes(&self) -> usize {
        self.nodes.len() * Self::NODE_BYTES
    }

    pub fn forget(&mut self, litter: &Litter) {
        litter.add_nodes(std::mem::take(self).nodes);
    }

    /// The node for `id`, unless the nodes would take more than the memory given.
    pub fn node(
        &mut self,
        store: &Store,
        id: Id,
        level: u32,
        given: &Resources,
    ) -> Result<Node, Halt> {
        if id == EMPTY {
            return Ok(Node::EMPTY);
        }
        if let Some(&place) = self.places.get(&(id as usize)) {
            return Ok(self.nodes[place as usize].clone());
        }
        let node = if level > Leaf::LEVEL {
            let mut children = [Node::EMPTY; 4];
            for (child, id) in children.iter_mut().zip(store.children(id)) {
                *child = self.node(store, id, level - 1, given)?;
            }
            Node::branch(children)
        } else {
            Node::leaf(store.cells(id))
        };
        self.places.insert(id as usize, self.nodes.len() as u32);
        self.nodes.push(node.clone());
        if self.nodes.len().is_multiple_of(EXPORT_BATCH) {
            if self.bytes() > given.memory {
                return Err(Halt::OutOfMemory);
            }
            given.check_time()?;
        }
        Ok(node)
    }
}
