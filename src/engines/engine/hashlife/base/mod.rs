//! Where HashLife's recursion ends: what a leaf is, and how a square of four leaves is advanced.
//!
//! The tree above knows a leaf only by its id, so the one stepper and the one collector serve every
//! [`BaseCase`]. They reach it through [`Leaves`], a batch at a time.

#[cfg(feature = "states")]
mod bytes;
mod large;
mod small;

use boundless_model::STATES;

use self::large::Large;
use self::small::Small;
use super::arena::{Arena, Key, Pool};
use super::id::{Id, leaf_id, leaf_index};
use crate::engine::Setup;
use crate::engine::kernel::Kernels;
use crate::pattern::{Leaf, MAX_DIGITS};

/// 16×16 cells as a pattern has them: a leaf for each binary digit of their states, lowest first.
pub type Digits = [Leaf; if STATES { MAX_DIGITS } else { 1 }];
pub const NO_DIGITS: Digits = [Leaf::EMPTY; _];

/// With more vector operations than this to a generation of a block, a rule gets small leaves.
const COSTLY_RULE: usize = 300;

/// A kind of leaf, and a way to advance it.
trait BaseCase: Send + 'static {
    type Leaf: Key + Send;
    /// A leaf is 2^this cells wide. At most [`Leaf::LEVEL`].
    const LEVEL: u32;

    /// The binary digits of the rule's highest state.
    fn depth(&self) -> usize;

    /// The leaf whose top left is `at` this column and row of `digits`.
    fn leaf(&self, digits: &Digits, at: [usize; 2]) -> Self::Leaf;

    /// The reverse of [`Self::leaf`], into a part of `digits` that is empty.
    fn paint(&self, leaf: &Self::Leaf, digits: &mut Digits, at: [usize; 2]);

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

/// The blocks in a stack, for leaves with room for `D` digits. The commonest depths are constants.
#[inline(always)]
fn depth<const D: usize>(kernels: &Kernels) -> usize {
    if D <= 3 { D } else { kernels.depth().min(D) }
}

/// The leaves of a store, of whatever kind.
pub trait Leaves: Send {
    fn level(&self) -> u32;
    fn depth(&self) -> usize;
    fn pool(&self) -> &dyn Pool;
    fn pool_mut(&mut self) -> &mut dyn Pool;

    /// As [`BaseCase::leaf`] and [`BaseCase::paint`], by id.
    fn intern(&mut self, digits: &Digits, at: [usize; 2]) -> Id;
    fn paint(&self, id: Id, digits: &mut Digits, at: [usize; 2]);

    /// Fills `centres` with the centre of each square of four leaves, some generations on.
    fn advance(&mut self, squares: &[[Id; 4]], generations: u32, odd: bool, centres: &mut [Id]);
}

/// An empty set of the leaves that suit a rule.
///
/// Small leaves mean more look-ups and less logic, since small squares recur more often and more of
/// them are empty. That pays when the logic of two states is dear. With more, squares recur too
/// seldom for that, and leaves are small only where large ones would take too much memory.
pub fn leaves_for(setup: &Setup) -> Box<dyn Leaves> {
    #[cfg(feature = "states")]
    if let crate::rule::Law::Tree(tree) = setup.rule.law() {
        return interned(bytes::Bytes::new(tree, setup.cpu));
    }
    let kernels = setup.kernels().clone();
    match kernels.depth() {
        2 if STATES => interned(Large::<2>::new(kernels)),
        3 if STATES => interned(Large::<3>::new(kernels)),
        4 | 5 if STATES => interned(Large::<5>::new(kernels)),
        6.. if STATES => interned(Small::<MAX_DIGITS>::new(kernels)),
        _ if kernels.cost() > COSTLY_RULE => interned(Small::<1>::new(kernels)),
        _ => interned(Large::<1>::new(kernels)),
    }
}

fn interned(base: impl BaseCase) -> Box<dyn Leaves> {
    Box::new(Interned { base, arena: Arena::new(), centres: Vec::new() })
}

/// The leaves of one base case, each stored once.
struct Interned<B: BaseCase> {
    base: B,
    arena: Arena<B::Leaf>,
    /// A list that is kept only to spare making it for each batch.
    centres: Vec<B::Leaf>,
}

impl<B: BaseCase> Leaves for Interned<B> {
    fn level(&self) -> u32 {
        B::LEVEL
    }

    fn depth(&self) -> usize {
        self.base.depth()
    }

    fn pool(&self) -> &dyn Pool {
        &self.arena
    }

    fn pool_mut(&mut self) -> &mut dyn Pool {
        &mut self.arena
    }

    fn intern(&mut self, digits: &Digits, at: [usize; 2]) -> Id {
        leaf_id(self.arena.intern(&self.base.leaf(digits, at)))
    }

    fn paint(&self, id: Id, digits: &mut Digits, at: [usize; 2]) {
        self.base.paint(self.arena.get(leaf_index(id)), digits, at);
    }

    fn advance(&mut self, ids: &[[Id; 4]], generations: u32, odd: bool, centres: &mut [Id]) {
        self.centres.clear();
        self.base.advance(Squares { arena: &self.arena, ids, generations, odd }, &mut self.centres);
        self.arena.intern_all(&self.centres, centres);
        centres.iter_mut().for_each(|id| *id = leaf_id(*id));
    }
}
