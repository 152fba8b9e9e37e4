//! Noticing that a bounded grid has come back to an earlier state, so that whole periods can be
//! skipped.
//!
//! This is Brent's method: each generation is compared with a copy of an earlier one, which is
//! renewed at ever longer intervals. The comparison is exact, and starts at the tile that differed
//! last time, so it nearly always ends there.

use super::map::{Place, TileMap};
use crate::engine::kernel::Stored;

/// The fewest visits for each tile between two copies, so that copying costs next to nothing.
const VISITS_A_COPY: u64 = 128;
/// A copy of more blocks than this would take too long to make at one go.
const MOST_BLOCKS: usize = 1 << 16;

#[derive(Default)]
pub struct Cycle {
    /// An even number of generations after which the cells repeat, once it is known. Even, because
    /// some rules treat odd generations differently.
    pub period: Option<u64>,
    /// The blocks that had live cells, `age` generations ago, with their tiles and their digits.
    copy: Vec<(Place, usize, Stored)>,
    age: u64,
    /// The age up to which the copy is kept, and the visits that it has seen.
    lifetime: u64,
    visits: u64,
    /// Where in `copy` the last difference was.
    witness: usize,
}

impl Cycle {
    const BLOCK_BYTES: usize = size_of::<(Place, usize, Stored)>();

    pub fn memory_bytes(&self) -> usize {
        self.copy.capacity() * Self::BLOCK_BYTES
    }

    /// Takes note of a generation that needed this many visits, and tells whether it has shown the
    /// period. A copy may take `spare` bytes.
    pub fn watch(&mut self, map: &TileMap, visits: usize, spare: usize) -> bool {
        if self.period.is_some() {
            return false;
        }
        (self.age, self.visits) = (self.age + 1, self.visits + visits as u64);
        if self.age.is_multiple_of(2) && self.is_like(map) {
            *self = Self { period: Some(self.age), ..Self::default() };
        } else if self.age > self.lifetime && self.visits > map.len() as u64 * VISITS_A_COPY {
            *self = Self { lifetime: self.age * 2, ..Self::default() };
            let blocks = map.len() * map.depth();
            if blocks <= MOST_BLOCKS.min(spare / Self::BLOCK_BYTES) {
                self.copy.reserve_exact(blocks);
                for_each_occupied(map, |place, digit, cells| {
                    self.copy.push((place, digit, *cells))
                });
            }
        }
        self.period.is_some()
    }

    fn is_like(&mut self, map: &TileMap) -> bool {
        for _ in 0..self.copy.len() {
            let (place, digit, cells) = &self.copy[self.witness];
            if map.find(*place).is_none_or(|i| map.current[map.stack(i).start + digit] != *cells) {
                return false;
            }
            self.witness = (self.witness + 1) % self.copy.len();
        }
        if self.copy.is_empty() {
            return false;
        }
        let mut count = 0;
        for_each_occupied(map, |_, _, _| count += 1);
        count == self.copy.len()
    }
}

fn for_each_occupied(map: &TileMap, mut take: impl FnMut(Place, usize, &Stored)) {
    for (index, place) in map.tiles() {
        for (digit, cells) in map.current[map.stack(index)].iter().enumerate() {
            if *cells != Stored::EMPTY {
                take(place, digit, cells);
            }
        }
    }
}
