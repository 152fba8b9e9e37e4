//! The quadtree nodes of HashLife. Equal squares have equal ids, so a result serves every copy.

use bytemuck::Zeroable;

use super::arena::{Arena, Key, Pool, Value, mix};
use super::base::Leaves;
use super::id::Id;
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, grandchildren};

/// Nobody reserves more branches, or more leaves, than this at once.
pub const MAX_RESERVATION: usize = 512;

/// The top left of each quadrant of a pattern's leaf.
const QUADRANTS: [[usize; 2]; 4] = [[0, 0], [8, 0], [0, 8], [8, 8]];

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
        mix(north
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(south.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(21)))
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
}

impl Store {
    pub fn new(leaves: Box<dyn Leaves>) -> Self {
        Self { branches: Arena::new(), leaves }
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

    /// The id of a pattern's leaf, which may be one of ours or four.
    pub fn square(&mut self, cells: &Leaf) -> Id {
        if self.leaves.level() == Leaf::LEVEL {
            return self.leaves.intern(cells);
        }
        let corner = |[x, y]: [usize; 2]| Leaf::window([cells; 4], x, y);
        let quadrants = QUADRANTS.map(|at| self.leaves.intern(&corner(at)));
        self.branch(quadrants)
    }

    /// The reverse of [`Self::square`].
    pub fn cells(&self, id: Id) -> Leaf {
        if self.leaves.level() == Leaf::LEVEL {
            return self.leaves.cells(id);
        }
        let mut cells = Leaf::EMPTY;
        for (id, [x, y]) in self.children(id).into_iter().zip(QUADRANTS) {
            for (row, part) in cells.0[y..].iter_mut().zip(self.leaves.cells(id).0) {
                *row |= part << x;
            }
        }
        cells
    }

    pub fn branch(&mut self, children: [Id; 4]) -> Id {
        self.branches.intern(&children)
    }

    pub fn intern_branches(&mut self, children: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.branches.intern_all(children, ids);
    }
}
