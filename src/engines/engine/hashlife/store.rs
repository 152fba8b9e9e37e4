//! The quadtree nodes of HashLife. Equal squares have equal ids, so a result serves every copy.

use boundless_model::STATES;
use bytemuck::Zeroable;

use super::arena::{Arena, Key, Pool, Value};
use super::base::{Digits, Leaves};
use super::buffer::Buffer;
use super::id::{EMPTY, Id};
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, grandchildren};

/// Nobody reserves more branches, or more leaves, than this at once.
pub const MAX_RESERVATION: usize = 512;

/// Names the number of generations, and the parity of the first, for which a result holds.
/// Zero means that there is no result.
pub type Tag = u16;

/// The age of a result that has yet to be used a second time.
pub const UNPROVEN: u8 = 4;

#[derive(Clone, Copy, Zeroable)]
pub struct Branch {
    pub children: [Id; 4],
    /// The central quarter of this square, as many generations on as `tag` says.
    pub result: Id,
    pub tag: Tag,
    /// The collections since the result was last reused. A new result starts at [`UNPROVEN`].
    pub age: u8,
    /// Whether the step under way has this square on its list to work out.
    pub is_queued: bool,
}

impl Value for Branch {
    type Key = [Id; 4];

    #[inline(always)]
    fn new(children: &[Id; 4]) -> Self {
        Self { children: *children, ..Self::zeroed() }
    }

    #[inline(always)]
    fn key(&self) -> &[Id; 4] {
        &self.children
    }
}

impl Key for [Id; 4] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*self);
        let north = north.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        north.wrapping_add(south.wrapping_mul(0xbf58_476d_1ce4_e5b9))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let [a, b]: [[u64; 2]; 2] = bytemuck::cast([*self, *other]);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
    }
}

pub struct Store {
    pub branches: Arena<Branch>,
    pub leaves: Box<dyn Leaves>,
    pub leaf_level: u32,
    depth: usize,
}

impl Store {
    pub fn new(leaves: Box<dyn Leaves>) -> Self {
        Self { branches: Arena::new(), leaf_level: leaves.level(), depth: leaves.depth(), leaves }
    }

    /// The binary digits of the rule's highest state.
    pub fn depth(&self) -> usize {
        if STATES { self.depth } else { 1 }
    }

    /// The most planes that a pattern of these cells has.
    pub fn planes(&self) -> usize {
        self.depth() + usize::from(self.depth() > 1)
    }

    pub fn memory_bytes(&self) -> usize {
        self.branches.memory_bytes() + self.leaves.pool().memory_bytes()
    }

    /// The number of squares.
    pub fn len(&self) -> usize {
        self.branches.len() + self.leaves.pool().len()
    }

    /// Makes room for this many more branches and leaves.
    #[inline(always)]
    pub fn reserve(
        &mut self,
        [branches, leaves]: [usize; 2],
        given: &Resources,
    ) -> Result<(), Halt> {
        if self.branches.is_ready_for(branches)
            && (leaves == 0 || self.leaves.pool().is_ready_for(leaves))
        {
            return Ok(());
        }
        let share = |other: usize| given.memory.saturating_sub(other);
        self.leaves.pool_mut().reserve(leaves, share(self.branches.memory_bytes()), given)?;
        self.branches.reserve(branches, share(self.leaves.pool().memory_bytes()), given)
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branches.get(id).children
    }

    /// The grandchildren of a square with these quadrants, by row and column.
    #[inline(always)]
    pub fn grid(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        grandchildren([self.children(nw), self.children(ne), self.children(sw), self.children(se)])
    }

    /// The id of a square as large as a pattern's leaf, which may be one of ours or several.
    pub fn square(&mut self, digits: &Digits) -> Id {
        self.part(digits, [0, 0], Leaf::LEVEL)
    }

    /// The reverse of [`Self::square`], into `digits` that are empty.
    pub fn paint(&self, id: Id, digits: &mut Digits) {
        self.paint_part(id, digits, [0, 0], Leaf::LEVEL);
    }

    fn part(&mut self, digits: &Digits, at: [usize; 2], level: u32) -> Id {
        if level == self.leaf_level {
            return self.leaves.intern(digits, at);
        }
        let quadrants = corners(at, level).map(|at| self.part(digits, at, level - 1));
        self.branch(quadrants)
    }

    fn paint_part(&self, id: Id, digits: &mut Digits, at: [usize; 2], level: u32) {
        if id == EMPTY {
            return;
        } else if level == self.leaf_level {
            return self.leaves.paint(id, digits, at);
        }
        for (id, at) in self.children(id).into_iter().zip(corners(at, level)) {
            self.paint_part(id, digits, at, level - 1);
        }
    }

    pub fn branch(&mut self, children: [Id; 4]) -> Id {
        self.branches.intern(&children)
    }

    pub fn intern_branches(&mut self, children: &[[Id; 4]], ids: &mut Buffer<Id>) {
        self.branches.intern_all(children, ids.sized(children.len()));
    }
}

/// The top left of each quadrant of a square, from its own.
fn corners([x, y]: [usize; 2], level: u32) -> [[usize; 2]; 4] {
    let half = 1 << (level - 1);
    [[x, y], [x + half, y], [x, y + half], [x + half, y + half]]
}
