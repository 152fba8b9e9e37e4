//! Subtrees as blocks, and back.
//!
//! A subtree becomes a block once it has enough nodes outside of smaller blocks. That depends on
//! its cells alone, so equal subtrees get equal names however they are shared in memory.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Block, BlockName, Refs, StoredNode};
use crate::pattern::{Leaf, Node, Watch};
use crate::problem::{Code, Problem};
use crate::task::Stint;

/// A random square of 256×256 cells is then one block, of 9 kB.
const LEAST_NODES: u32 = 256;
/// Nodes that reading remembers, to share them between blocks. A soup would gain nothing from more.
const MOST_REMEMBERED: usize = 1 << 16;

/// The names of the subtrees that have been made into blocks, by node.
#[derive(Default)]
pub struct Names(FxHashMap<usize, (Watch, BlockName)>);

impl Names {
    pub fn insert(&mut self, node: &Node, name: BlockName) {
        self.0.insert(node.id(), (node.watch(), name));
    }

    pub fn forget_freed(&mut self) {
        self.0.retain(|_, (watch, _)| watch.is_alive());
    }

    fn get(&self, node: &Node) -> Option<BlockName> {
        Some(self.0.get(&node.id())?.1)
    }

    /// Makes blocks of all that is new under `root`, which is not empty, and gives its own name.
    pub async fn pack(
        &mut self,
        root: &Node,
        level: u32,
        give: &mut dyn FnMut(Block),
    ) -> BlockName {
        let mut stint = Stint::default();
        // Each branch on the way down, with its quadrants done and their nodes outside of blocks.
        let mut path = vec![(root, 0, 1)];
        loop {
            if let Some(name) = self.get(root) {
                return name;
            }
            stint.spend(1).await;
            let has_leaves = level + 1 - path.len() as u32 == Leaf::LEVEL + 1;
            let (node, done, size) = path.last_mut().expect("the root is named last");
            if let Some(child) = node.children().get(*done) {
                *done += 1;
                if child.is_empty() {
                } else if has_leaves || self.get(child).is_some() {
                    *size += 1;
                } else {
                    path.push((child, 0, 1));
                }
                continue;
            }
            let (node, mut size) = (*node, *size);
            path.pop();
            if size >= LEAST_NODES || path.is_empty() {
                let mut writer =
                    Writer { names: self, refs: Refs::default(), seen: IndexSet::default() };
                writer.write(node, level - path.len() as u32);
                let block = writer.seal();
                self.insert(node, block.name);
                give(block);
                stint.spend(4 * size as usize).await;
                size = 1;
            }
            if let Some((_, _, above)) = path.last_mut() {
                *above += size;
            }
        }
    }
}

struct Writer<'a> {
    names: &'a Names,
    refs: Refs,
    /// The distinct nodes. Here a branch holds the places of its quadrants, counted from 1.
    seen: IndexSet<StoredNode, FxBuildHasher>,
}

impl Writer<'_> {
    fn write(&mut self, node: &Node, level: u32) -> u16 {
        let stored = if node.is_empty() {
            return 0;
        } else if level == Leaf::LEVEL {
            StoredNode::Leaf(bytemuck::cast(node.as_leaf().0.map(u16::to_le)))
        } else if let Some(name) = self.names.get(node) {
            StoredNode::Block(self.refs.to(name))
        } else {
            StoredNode::Branch(node.children().each_ref().map(|child| self.write(child, level - 1)))
        };
        self.seen.insert_full(stored).0 as u16 + 1
    }

    fn seal(self) -> Block {
        // Distances are mostly small, and so take one byte where places would take two.
        let relative = |(own, node): (u16, StoredNode)| match node {
            StoredNode::Branch(places) => {
                StoredNode::Branch(places.map(|place| if place == 0 { 0 } else { own - place }))
            }
            other => other,
        };
        self.refs.seal(&(1..).zip(self.seen).map(relative).collect::<Vec<_>>())
    }
}

/// Makes nodes of blocks, sharing the equal ones.
#[derive(Default)]
pub struct Reader {
    leaves: FxHashMap<Leaf, Node>,
    branches: FxHashMap<[usize; 4], Node>,
}

impl Reader {
    /// The top of a block and its level, given those of the blocks that it names.
    pub fn read(
        &mut self,
        stored: &[StoredNode],
        named: &[(Node, u32)],
    ) -> Result<(Node, u32), Problem> {
        if self.leaves.len() + self.branches.len() > MOST_REMEMBERED {
            *self = Self::default();
        }
        let mut nodes: Vec<(Node, u32)> = Vec::with_capacity(stored.len());
        for &node in stored {
            let node = match node {
                StoredNode::Leaf(bytes) => {
                    let leaf = Leaf(bytemuck::cast::<_, [u16; 16]>(bytes).map(u16::from_le));
                    Some((
                        self.leaves.entry(leaf).or_insert_with(|| Node::leaf(leaf)).clone(),
                        Leaf::LEVEL,
                    ))
                }
                StoredNode::Branch(distances) => self.branch(distances, &nodes),
                StoredNode::Block(index) => named.get(index as usize).cloned(),
            };
            nodes.push(node.ok_or(Code::DAMAGED_WORK)?);
        }
        nodes.pop().ok_or(Code::DAMAGED_WORK.into())
    }

    fn branch(&mut self, distances: [u16; 4], before: &[(Node, u32)]) -> Option<(Node, u32)> {
        let (mut children, mut below) = ([Node::EMPTY; 4], None);
        for (child, distance) in children.iter_mut().zip(distances).filter(|(_, far)| *far != 0) {
            let (node, level) = before.get(before.len().checked_sub(distance.into())?)?;
            (*below.get_or_insert(*level) == *level).then_some(())?;
            *child = node.clone();
        }
        let entry = self.branches.entry(children.each_ref().map(Node::id));
        Some((entry.or_insert_with(|| Node::branch(children)).clone(), below? + 1))
    }
}
