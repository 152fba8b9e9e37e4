//! Noticing that the cells have come back to an earlier state, so that whole periods can be skipped.
//!
//! As on tiles, this is Brent's method: each generation is compared with a copy of an earlier one,
//! which is renewed at ever longer intervals. The populations nearly always differ, and end it.

use num_bigint::BigUint;

use super::map::{ChunkMap, Place};

/// The fewest cells computed for each that is copied, so that copying costs next to nothing.
const WORK_A_COPY: u64 = 32;
/// A larger copy would take too long to make at one go.
const MOST_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Cycle {
    /// An even number of generations after which the cells repeat, once it is known. Even, because
    /// some rules treat odd generations differently.
    period: Option<u64>,
    /// The chunks that had live cells `age` generations ago, and the number of those cells.
    copy: Vec<(Place, Vec<u8>)>,
    population: u64,
    age: u64,
    /// The age up to which the copy is kept, and the engine's work when it was made.
    lifetime: u64,
    work: u64,
    /// Where in `copy` the last difference was.
    witness: usize,
}

impl Cycle {
    pub fn memory_bytes(&self) -> usize {
        self.copy.first().map_or(0, |(_, cells)| cells.len() * self.copy.len())
    }

    pub fn forget_copy(&mut self) {
        self.copy = Vec::new();
    }

    /// Takes the whole periods out of `remaining`.
    pub fn skip(&self, remaining: &mut BigUint) {
        if let Some(period) = self.period {
            *remaining %= period;
        }
    }

    /// Takes note of a generation, which has brought the engine's work to `work`. A copy may take
    /// `spare` bytes.
    pub fn watch(&mut self, map: &ChunkMap, odd: bool, work: u64, spare: usize) {
        if self.period.is_some() {
            return;
        }
        self.age += 1;
        let bytes = map.memory_bytes() / 2;
        if self.age.is_multiple_of(2) && self.is_like(map, odd) {
            *self = Self { period: Some(self.age), ..Self::default() };
        } else if self.age > self.lifetime && work - self.work > bytes as u64 * WORK_A_COPY {
            let (lifetime, population) = (self.age * 2, map.population(odd));
            *self = Self { lifetime, population, work, ..Self::default() };
            if bytes <= MOST_BYTES.min(spare) {
                self.copy.extend(map.occupied(odd).map(|(place, cells)| (place, cells.to_vec())));
            }
        }
    }

    fn is_like(&mut self, map: &ChunkMap, odd: bool) -> bool {
        if self.copy.is_empty() || self.population != map.population(odd) {
            return false;
        }
        for _ in 0..self.copy.len() {
            let (place, cells) = &self.copy[self.witness];
            if map.cells(*place, odd) != Some(cells) {
                return false;
            }
            self.witness = (self.witness + 1) % self.copy.len();
        }
        true
    }
}
