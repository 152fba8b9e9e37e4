//! The chunk engine's pass with nothing round it, for running millions of small patterns.
//!
//! As in a [`Flask`](crate::engine::Flask), there is no clock, and every count is the same on all
//! processors. A long range can cover much ground in one generation, so this one bounds its own
//! size: past that it has *spilt*, and its cells mean nothing until it is filled again.

use super::Chunks;
use super::map::{Area, ChunkMap};
use super::read::live_bits;
use crate::engine::{Cpu, Litter, Resources, Setup};
use crate::pattern::set_bits;
use crate::rule::Rule;
use crate::task::Budget;

/// It holds as many chunks as fit in this, but at least one with all its neighbours.
const CHUNK_BYTES: usize = 4 << 20;
const FEWEST_CHUNKS: usize = 9;
/// The effort that takes about as long as a visit to a tile.
const EFFORT_A_VISIT: u64 = 256;

/// Cells under a two-state rule of long range, on the open plane.
pub struct ChunkFlask {
    chunks: Chunks,
    /// Where the origin is in its chunk: in the middle, so that a small pattern needs just that one.
    inset: i64,
    most_chunks: usize,
    is_asleep: bool,
    has_spilt: bool,
}

impl ChunkFlask {
    /// An empty flask. It takes no memory to speak of until it advances.
    pub fn new(rule: &Rule) -> Self {
        let chunks = Chunks::new(&Setup::new(rule.clone(), Cpu::best()));
        let inset = chunks.map.side as i64 / 2;
        let most_chunks = (CHUNK_BYTES / chunks.map.bytes_each()).max(FEWEST_CHUNKS);
        Self { chunks, inset, most_chunks, is_asleep: false, has_spilt: false }
    }

    /// The most memory that it will ever hold.
    pub fn most_bytes(&self) -> usize {
        let Chunks { map, window, kernel, .. } = &self.chunks;
        (self.most_chunks + 1) * map.bytes_each() + window.memory_bytes() + kernel.memory_bytes()
    }

    /// Replaces the cells with those of an odd or an even generation.
    pub fn fill(&mut self, cells: &[(i64, i64)], is_odd: bool) {
        let Chunks { map, edited, stirs, next_stirs, awake, queue, visit, odd, effort, .. } =
            &mut self.chunks;
        *map = ChunkMap::new(map.side, map.digits);
        (*edited, *stirs, *next_stirs, *awake, *queue, *visit) = Default::default();
        (*odd, *effort, self.is_asleep, self.has_spilt) = (is_odd, 0, false, false);
        for (x, y) in cells.iter().map(|&(x, y)| (x + self.inset, y + self.inset)) {
            let (place, index, area) =
                (map.place_of(x, y), map.index_of(x, y), Area::new(x, y, 1, 1));
            if map.make(place).is_err() || map.len() > self.most_chunks {
                self.has_spilt = true;
                return;
            }
            let was = std::mem::replace(&mut map.both(place, is_odd).0[index], 1);
            map.count(place, is_odd, i32::from(was == 0));
            edited.entry(place).and_modify(|old| *old = old.with(area)).or_insert(area);
        }
    }

    /// Advances by any number of generations.
    pub fn advance(&mut self, generations: u64) {
        let (chunks, litter) = (&mut self.chunks, &Litter::default());
        let given = Resources { budget: Budget::ENDLESS, memory: usize::MAX, threads: 1, litter };
        for _ in 0..generations {
            self.is_asleep = chunks.stirs.is_empty() && chunks.edited.is_empty();
            while !self.has_spilt {
                match chunks.proceed(&given) {
                    Ok(None) => break,
                    Ok(Some(effort)) if chunks.map.len() <= self.most_chunks => {
                        chunks.effort += effort as u64;
                    }
                    _ => self.has_spilt = true,
                }
            }
            std::mem::swap(&mut chunks.stirs, &mut chunks.next_stirs);
            chunks.odd = !chunks.odd;
        }
    }

    /// Whether it is known that the cells will be the same after every two generations.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// Whether the cells have spread too far to be followed.
    pub fn has_spilt(&self) -> bool {
        self.has_spilt
    }

    /// Its work since it was filled, as the number of tiles that would take as long.
    pub fn visits(&self) -> u64 {
        self.chunks.effort / EFFORT_A_VISIT
    }

    /// The number of live cells.
    pub fn population(&self) -> u32 {
        self.chunks.map.population(self.chunks.odd) as u32
    }

    /// Whether one cell lives.
    pub fn is_alive(&self, (x, y): (i64, i64)) -> bool {
        let (map, x, y) = (&self.chunks.map, x + self.inset, y + self.inset);
        let cells = map.cells(map.place_of(x, y), self.chunks.odd);
        cells.is_some_and(|cells| cells[map.index_of(x, y)] != 0)
    }

    /// The live cells, sorted.
    pub fn cells(&self) -> Vec<(i64, i64)> {
        let (chunks, mut cells) = (&self.chunks, Vec::with_capacity(self.population() as usize));
        for (place, _) in chunks.map.occupied(chunks.odd) {
            chunks.for_blocks(chunks.map.area_of(place), |left, top, rows| {
                for (y, bits) in (top - self.inset..).zip(live_bits(rows)) {
                    let columns = set_bits(bits.into()).map(|x| left - self.inset + i64::from(x));
                    cells.extend(columns.map(|x| (x, y)));
                }
            });
        }
        cells.sort_unstable();
        cells
    }
}
