//! The names by which HashLife knows its squares.

/// A square of cells: [`EMPTY`] at any level, a leaf if [`LEAF_FLAG`] is set, or else a branch.
pub type Id = u32;
pub const EMPTY: Id = 0;
pub const LEAF_FLAG: Id = 1 << 31;

/// The id of the leaf at this index of its arena.
#[inline(always)]
pub fn leaf_id(index: u32) -> Id {
    if index == 0 { EMPTY } else { index | LEAF_FLAG }
}

#[inline(always)]
pub fn leaf_index(id: Id) -> u32 {
    id & !LEAF_FLAG
}
