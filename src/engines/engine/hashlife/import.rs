//! Moving cells from a [`Pattern`] into the store, in slices.
//!
//! A pattern has a tree for each binary digit of its states, and the store has one tree of whole
//! states. So the digits' trees are walked side by side, and a *stack* of their nodes makes a square.

use boundless_model::STATES;

use super::base::NO_DIGITS;
use super::id::{EMPTY, Id};
use super::store::{MAX_RESERVATION, Store};
use crate::engine::{Halt, Resources};
#[cfg(feature = "states")]
use crate::pattern::MAX_DIGITS;
use crate::pattern::{Leaf, Memo, Node, Pattern};

/// Cells on their way into the store, where they flip those of a square that is there. A whole
/// pattern flips the empty square, and an edit costs only what it touches.
pub struct Import {
    /// The way down to the square in hand, and the stack of each square on it, end to end.
    path: Vec<Branch>,
    stacks: Vec<Node>,
    level: u32,
    known: Known,
}

/// The quadrants of a square that is being flipped. The first `done` are flipped.
struct Branch {
    quadrants: [Id; 4],
    done: usize,
}

impl Import {
    /// Starts on flipping `root`, which is of a `level` that holds all of `flips`.
    pub fn new(flips: &Pattern, store: &Store, root: Id, level: u32) -> Self {
        let digit =
            |i: usize| flips.digits().get(i).map_or(Node::EMPTY, |plane| plane.root_at(level));
        Self {
            path: vec![Branch { quadrants: store.children(root), done: 0 }],
            stacks: (0..store.depth()).map(digit).collect(),
            level,
            known: Known::default(),
        }
    }

    /// The ids from which all that is done so far can be reached.
    pub fn roots(&self) -> impl Iterator<Item = Id> {
        self.path.iter().flat_map(|branch| branch.quadrants)
    }

    /// Takes in a batch of nodes, and gives the root's id if that was the last.
    #[inline(never)]
    pub fn run(&mut self, store: &mut Store, given: &Resources) -> Result<Option<Id>, Halt> {
        // It is only worth time, so it gives way to the cells.
        if STATES && self.known.bytes > given.memory / 8 {
            self.known = Known::default();
        }
        let leaves_each = 4usize.pow(Leaf::LEVEL - store.leaf_level).max(4);
        store.reserve([MAX_RESERVATION / 3, MAX_RESERVATION], given)?;
        Ok((0..MAX_RESERVATION / leaves_each).find_map(|_| self.take_one(store)))
    }

    fn take_one(&mut self, store: &mut Store) -> Option<Id> {
        let depth = store.depth();
        let &Branch { quadrants, done } = self.path.last()?;
        let top = self.stacks.len() - depth;
        let id = if let Some(&old) = quadrants.get(done) {
            let stack = Quadrant(&self.stacks[top..], done);
            if stack.nodes().all(Node::is_empty) {
                old
            } else if self.level - self.path.len() as u32 == Leaf::LEVEL {
                flip_leaves(stack, old, store, &mut self.known)
            } else if let Some(id) = self.known.get(stack, old) {
                id
            } else {
                self.path.push(Branch { quadrants: store.children(old), done: 0 });
                for i in top..top + depth {
                    self.stacks.push(self.stacks[i].children()[done].clone());
                }
                return None;
            }
        } else {
            let id = store.branch(quadrants);
            self.path.pop();
            self.stacks.truncate(top);
            let Some(&Branch { quadrants, done }) = self.path.last() else { return Some(id) };
            self.known.insert(Quadrant(&self.stacks[top - depth..], done), quadrants[done], id);
            id
        };
        let Branch { quadrants, done } = self.path.last_mut()?;
        quadrants[*done] = id;
        *done += 1;
        None
    }
}

/// The square `old`, flipped by a stack of a pattern's leaves.
fn flip_leaves(stack: Quadrant, old: Id, store: &mut Store, known: &mut Known) -> Id {
    // A single leaf is as quick to take in as to look up.
    if let Some(id) = stack.is_deep().then(|| known.get(stack, old)).flatten() {
        return id;
    }
    let mut digits = NO_DIGITS;
    store.paint(old, &mut digits);
    for (digit, node) in digits.iter_mut().zip(stack.nodes()) {
        digit.0.iter_mut().zip(node.as_leaf().0).for_each(|(row, flips)| *row ^= flips);
    }
    let id = store.square(&digits);
    if stack.is_deep() {
        known.insert(stack, old, id);
    }
    id
}

/// The stack for one quadrant of a stack.
#[derive(Clone, Copy)]
struct Quadrant<'a>(&'a [Node], usize);

impl<'a> Quadrant<'a> {
    fn nodes(self) -> impl Iterator<Item = &'a Node> {
        self.0.iter().map(move |node| &node.children()[self.1])
    }

    fn is_deep(self) -> bool {
        STATES && self.0.len() > 1
    }

    fn id(self, place: usize) -> usize {
        self.0.get(place).map_or(0, |node| node.children()[self.1].id())
    }

    #[cfg(feature = "states")]
    fn ids(self) -> [usize; MAX_DIGITS] {
        std::array::from_fn(|place| self.id(place))
    }
}

/// What the stacks that may come again have made of the empty square.
#[derive(Default)]
struct Known {
    nodes: Memo<usize, Id>,
    #[cfg(feature = "states")]
    stacks: Memo<[usize; MAX_DIGITS], Id>,
    /// What `stacks` takes. The pattern's size is no bound on that, since its nodes combine freely.
    bytes: usize,
}

impl Known {
    fn get(&self, stack: Quadrant, old: Id) -> Option<Id> {
        match old {
            #[cfg(feature = "states")]
            EMPTY if stack.is_deep() => self.stacks.get(&stack.ids()).copied(),
            EMPTY => self.nodes.get(&stack.id(0)).copied(),
            _ => None,
        }
    }

    fn insert(&mut self, stack: Quadrant, old: Id, new: Id) {
        if old != EMPTY || !stack.nodes().any(Node::is_shared) {
            return;
        }
        #[cfg(feature = "states")]
        if stack.is_deep() {
            // A hash table is about two thirds full.
            self.bytes += size_of::<([usize; MAX_DIGITS], Id)>() * 3 / 2;
            return self.stacks.insert(stack.ids(), new);
        }
        self.nodes.insert(stack.id(0), new);
    }
}
