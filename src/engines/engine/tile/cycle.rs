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
/// A copy of more tiles than this would take too long to make at one go.
const MOST_TILES: usize = 1 << 16;

#[derive(Default)]
pub struct Cycle {
    /// An even number of generations after which the cells repeat, once it is known. Even, because
    /// some rules treat odd generations differently.
    pub period: Option<u64>,
    /// The tiles that had live cells, `age` generations ago.
    copy: Vec<(Place, Stored)>,
    age: u64,
    /// The age up to which the copy is kept, and the visits that it has seen.
    lifetime: u64,
    visits: u64,
    /// Where in `copy` the last difference was.
    witness: usize,
}

impl Cycle {
    const TILE_BYTES: usize = size_of::<(Place, Stored)>();

    pub fn memory_bytes(&self) -> usize {
        self.copy.capacity() * Self::TILE_BYTES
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
            if map.len() <= MOST_TILES.min(spare / Self::TILE_BYTES) {
                self.copy.reserve_exact(map.len());
                self.copy.extend(occupied(map).map(|(place, cells)| (place, *cells)));
            }
        }
        self.period.is_some()
    }

    fn is_like(&mut self, map: &TileMap) -> bool {
        for _ in 0..self.copy.len() {
            let (place, cells) = &self.copy[self.witness];
            if map.find(*place).is_none_or(|index| map.current[index as usize] != *cells) {
                return false;
            }
            self.witness = (self.witness + 1) % self.copy.len();
        }
        !self.copy.is_empty() && occupied(map).count() == self.copy.len()
    }
}

fn occupied(map: &TileMap) -> impl Iterator<Item = (Place, &Stored)> {
    let tiles = map.tiles().map(|(index, place)| (place, &map.current[index as usize]));
    tiles.filter(|(_, cells)| **cells != Stored::EMPTY)
}
