//! The quadtree nodes of HashLife. Equal squares have equal ids, so a result serves every copy.

use bytemuck::Zeroable;

use super::arena::{Arena, Key, Value};
use crate::engine::{Halt, Resources};
use crate::pattern::grandchildren;

/// A square of cells: [`EMPTY`] at any level, a leaf if [`LEAF_FLAG`] is set, or else a branch.
pub type Id = u32;
pub const EMPTY: Id = 0;
pub const LEAF_FLAG: Id = 1 << 31;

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

/// 16×16 cells, with rows in the order that the kernel wants: see [`super::base`].
#[derive(Clone, Copy, Zeroable)]
pub struct Rows(pub [u16; 16]);

/// Multiplying carries low bits up; the fold brings the well-mixed high bits back down.
#[inline(always)]
fn mix(sum: u64) -> u64 {
    (sum ^ sum >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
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

impl Value for Rows {
    type Key = Self;

    #[inline(always)]
    fn new(rows: &Self) -> Self {
        *rows
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }
}

impl Key for Rows {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.0);
        let spread = |word: u64, factor: u64| (word ^ word >> 29).wrapping_mul(factor);
        mix(spread(a, 0x9e37_79b9_7f4a_7c15)
            .wrapping_add(spread(b, 0xbf58_476d_1ce4_e5b9))
            .wrapping_add(spread(c, 0x94d0_49bb_1331_11eb))
            .wrapping_add(spread(d, 0xc2b2_ae3d_27d4_eb4f)))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let [a, b]: [[u64; 4]; 2] = bytemuck::cast([self.0, other.0]);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
    }
}

pub struct Store {
    pub branches: Arena<Branch>,
    pub leaves: Arena<Rows>,
}

impl Store {
    pub fn new() -> Self {
        Self { branches: Arena::new(), leaves: Arena::new() }
    }

    pub fn memory_bytes(&self) -> usize {
        self.branches.memory_bytes() + self.leaves.memory_bytes()
    }

    /// The number of squares.
    pub fn len(&self) -> usize {
        self.branches.len + self.leaves.len
    }

    /// Makes room for this many more branches and leaves.
    #[inline(always)]
    pub fn reserve(
        &mut self,
        [branches, leaves]: [usize; 2],
        given: &Resources,
    ) -> Result<(), Halt> {
        if self.branches.is_ready_for(branches) && self.leaves.is_ready_for(leaves) {
            return Ok(());
        }
        let share = |other: usize| given.memory.saturating_sub(other);
        self.leaves.reserve(leaves, share(self.branches.memory_bytes()), given)?;
        self.branches.reserve(branches, share(self.leaves.memory_bytes()), given)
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

    #[inline(always)]
    pub fn rows(&self, id: Id) -> &Rows {
        self.leaves.get(id & !LEAF_FLAG)
    }

    pub fn leaf(&mut self, rows: &Rows) -> Id {
        leaf_id(self.leaves.intern(rows))
    }

    pub fn branch(&mut self, children: [Id; 4]) -> Id {
        self.branches.intern(&children)
    }

    pub fn intern_leaves(&mut self, rows: &[Rows], ids: &mut Vec<Id>) {
        self.leaves.intern_all(rows, ids);
        ids.iter_mut().for_each(|id| *id = leaf_id(*id));
    }

    pub fn intern_branches(&mut self, children: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.branches.intern_all(children, ids);
    }
}

fn leaf_id(index: u32) -> Id {
    if index == 0 { EMPTY } else { index | LEAF_FLAG }
}
