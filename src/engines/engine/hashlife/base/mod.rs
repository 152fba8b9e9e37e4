//! Where HashLife's recursion ends: what a leaf is, and how a square of four leaves is advanced.
//!
//! The tree above knows a leaf only by its id, so the one stepper and the one collector serve every
//! [`BaseCase`]. They reach it through [`Leaves`], a batch at a time.

mod large;
mod small;

use std::sync::Arc;

use self::large::Large;
use self::small::Small;
use super::arena::{Arena, Key, Pool};
use super::id::{Id, leaf_id, leaf_index};
use crate::engine::kernel::{Kernels, Stored};
use crate::pattern::Leaf;

/// With more vector operations than this to a generation of a block, a rule gets small leaves.
const COSTLY_RULE: usize = 300;

/// A kind of leaf, and a way to advance it.
trait BaseCase: Send + 'static {
    type Leaf: Key + Send;
    /// A leaf is 2^this cells wide. At most [`Leaf::LEVEL`].
    const LEVEL: u32;

    /// The leaf at the top left of `cells`.
    fn leaf(&self, cells: &Leaf) -> Self::Leaf;

    /// The reverse of [`Self::leaf`].
    fn cells(&self, leaf: &Self::Leaf) -> Leaf;

    /// Fills `centres` with the centre of each square, up to half a leaf's width of generations on.
    fn advance(&mut self, squares: Squares<Self::Leaf>, centres: &mut Vec<Self::Leaf>);
}

/// Squares of four leaves, and how far they are to go.
struct Squares<'a, L: Key> {
    arena: &'a Arena<L>,
    ids: &'a [[Id; 4]],
    generations: u32,
    /// Whether the first of those is odd.
    odd: bool,
}

impl<L: Key> Squares<'_, L> {
    #[inline(always)]
    fn leaf(&self, id: Id) -> &L {
        self.arena.get(leaf_index(id))
    }
}

/// The first `count` of some blocks that are kept only to spare making them for each batch.
fn room(blocks: &mut Vec<Stored>, count: usize) -> &mut [Stored] {
    if blocks.len() < count {
        blocks.resize(count, Stored::EMPTY);
    }
    &mut blocks[..count]
}

/// The leaves of a store, of whatever kind.
pub trait Leaves: Send {
    fn level(&self) -> u32;
    fn pool(&self) -> &dyn Pool;
    fn pool_mut(&mut self) -> &mut dyn Pool;

    /// The id of the leaf at the top left of `cells`.
    fn intern(&mut self, cells: &Leaf) -> Id;

    /// The reverse of [`Self::intern`].
    fn cells(&self, id: Id) -> Leaf;

    /// Fills `centres` with the centre of each square of four leaves, some generations on.
    fn advance(&mut self, squares: &[[Id; 4]], generations: u32, odd: bool, centres: &mut Vec<Id>);
}

/// An empty set of the leaves that suit a rule.
///
/// Small leaves mean more look-ups and less logic, since small squares recur more often and more of
/// them are empty. That pays when the logic is dear.
pub fn leaves_for(kernels: Arc<Kernels>) -> Box<dyn Leaves> {
    if kernels.cost() > COSTLY_RULE {
        Box::new(Interned::new(Small::new(kernels)))
    } else {
        Box::new(Interned::new(Large::new(kernels)))
    }
}

/// The leaves of one base case, each stored once.
struct Interned<B: BaseCase> {
    base: B,
    arena: Arena<B::Leaf>,
    /// A list that is kept only to spare making it for each batch.
    centres: Vec<B::Leaf>,
}

impl<B: BaseCase> Interned<B> {
    fn new(base: B) -> Self {
        Self { base, arena: Arena::new(), centres: Vec::new() }
    }
}

impl<B: BaseCase> Leaves for Interned<B> {
    fn level(&self) -> u32 {
        B::LEVEL
    }

    fn pool(&self) -> &dyn Pool {
        &self.arena
    }

    fn pool_mut(&mut self) -> &mut dyn Pool {
        &mut self.arena
    }

    fn intern(&mut self, cells: &Leaf) -> Id {
        leaf_id(self.arena.intern(&self.base.leaf(cells)))
    }

    fn cells(&self, id: Id) -> Leaf {
        self.base.cells(self.arena.get(leaf_index(id)))
    }

    fn advance(&mut self, ids: &[[Id; 4]], generations: u32, odd: bool, centres: &mut Vec<Id>) {
        self.centres.clear();
        self.base.advance(Squares { arena: &self.arena, ids, generations, odd }, &mut self.centres);
        self.arena.intern_all(&self.centres, centres);
        centres.iter_mut().for_each(|id| *id = leaf_id(*id));
    }
}
