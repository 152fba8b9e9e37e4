//! Moving cells between a [`Pattern`] and the store.

use rustc_hash::FxHashMap;

use super::base::RowOrder;
use super::store::{EMPTY, Id, LEAF_FLAG, MAX_RESERVATION, Store};
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, Node, Pattern};

/// Nodes taken in between looks at the clock and at the memory.
const BATCH: usize = MAX_RESERVATION;

/// A pattern on its way into the store. It can stop, and start again where it was.
pub struct Import {
    pub pattern: Pattern,
    /// The branches on the way down to the node in hand, with the children done so far.
    path: Vec<(Node, [Id; 4], usize)>,
    shared: FxHashMap<usize, Id>,
}

impl Import {
    pub fn new(pattern: &Pattern) -> Self {
        let path = vec![(pattern.root().clone(), [EMPTY; 4], 0)];
        Self { pattern: pattern.clone(), path, shared: FxHashMap::default() }
    }

    /// The ids from which all that is done so far can be reached.
    pub fn roots(&self) -> Vec<Id> {
        self.path.iter().flat_map(|(_, children, _)| *children).collect()
    }

    /// Carries on, and gives the root's id at the end.
    pub fn run(
        &mut self,
        store: &mut Store,
        order: &RowOrder,
        given: &Resources,
    ) -> Result<Id, Halt> {
        loop {
            store.reserve([BATCH; 2], given)?;
            for _ in 0..BATCH {
                if let Some(root) = self.take_one(store, order) {
                    return Ok(root);
                }
            }
            given.check_time()?;
        }
    }

    fn take_one(&mut self, store: &mut Store, order: &RowOrder) -> Option<Id> {
        let has_leaves = self.pattern.level() - self.path.len() as u32 == Leaf::LEVEL;
        let (node, children, done) = self.path.last()?;
        let id = match node.children().get(*done) {
            Some(child) if child.is_empty() => EMPTY,
            Some(child) if has_leaves => store.leaf(&order.rows(child.as_leaf())),
            Some(child) => match self.shared.get(&child.id()) {
                Some(&id) => id,
                None => {
                    self.path.push((child.clone(), [EMPTY; 4], 0));
                    return None;
                }
            },
            None => {
                let id = store.branch(*children);
                let key = node.id();
                self.path.pop();
                let Some((parent, _, done)) = self.path.last() else { return Some(id) };
                if parent.children()[*done].is_shared() {
                    self.shared.insert(key, id);
                }
                id
            }
        };
        let (_, children, done) = self.path.last_mut()?;
        children[*done] = id;
        *done += 1;
        None
    }
}

/// The nodes already handed out. With them, the next pattern costs only what has changed, and
/// shares the rest with the earlier ones.
#[derive(Default)]
pub struct Exported {
    nodes: FxHashMap<Id, Node>,
    /// Past this many nodes, most are likely to be out of date.
    limit: usize,
}

impl Exported {
    pub fn root(&mut self, store: &Store, order: &RowOrder, id: Id) -> Node {
        if self.nodes.len() >= self.limit {
            self.nodes.clear();
            let root = self.node(store, order, id);
            self.limit = self.nodes.len() * 3 + 4096;
            root
        } else {
            self.node(store, order, id)
        }
    }

    fn node(&mut self, store: &Store, order: &RowOrder, id: Id) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        }
        if let Some(known) = self.nodes.get(&id) {
            return known.clone();
        }
        let node = if id & LEAF_FLAG == 0 {
            Node::branch(store.children(id).map(|child| self.node(store, order, child)))
        } else {
            Node::leaf(order.leaf(store.rows(id)))
        };
        self.nodes.insert(id, node.clone());
        node
    }
}
