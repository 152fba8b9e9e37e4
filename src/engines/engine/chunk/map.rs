//! The chunks that exist, and the memory that they take.
//!
//! A chunk that does not exist is empty in both generations. Cells off a bounded grid are in state 0.

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use crate::engine::Halt;
use crate::pattern::{Leaf, Node};

/// Cells are computed so many at a time. A buffer is this much too long, so that such a run may start
/// at any cell.
pub const RUN: usize = 64;
/// What a chunk takes beside its cells: its share of a half-full table and of the lists of a pass.
const OVERHEAD: usize = 512;
/// The most empty chunks that are kept for use again.
const SPARES: usize = 2;

/// A chunk's column and row among chunks.
pub type Place = (i64, i64);

/// A rectangle of cells, without its right and bottom edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    /// No cells, in the form that leaves the other as it is in [`Self::with`].
    pub const NONE: Self =
        Self { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN };

    pub fn new(left: i64, top: i64, width: usize, height: usize) -> Self {
        Self { left, top, right: left + width as i64, bottom: top + height as i64 }
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn cells(self) -> u64 {
        ((self.right - self.left) * (self.bottom - self.top)) as u64
    }

    pub fn holds(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The smallest area that holds both.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that are in both.
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn widened(self, by: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }
}

/// A square of cells in reading order, in even and in odd generations.
pub struct Chunk {
    pub cells: [Vec<u8>; 2],
    pub population: [u32; 2],
}

pub struct ChunkMap {
    /// A power of two.
    pub side: usize,
    /// The number of binary digits in the highest state.
    pub digits: usize,
    /// The nodes that an export makes above those of the cells, as the pattern was when loaded.
    pub upper_nodes: usize,
    chunks: FxHashMap<Place, Chunk>,
    spares: Vec<Chunk>,
    population: [u64; 2],
}

/// The nodes that so many cells may make in a pattern: a third more than the leaves of its planes.
fn nodes(cells: usize, digits: usize) -> usize {
    let planes = digits + usize::from(digits > 1);
    cells / Leaf::SIZE.pow(2) * 4 / 3 * planes
}

/// The memory that so many cells take, once they are exported.
pub fn peak_bytes(cells: usize, digits: usize) -> usize {
    2 * cells + nodes(cells, digits) * Node::BYTES
}

/// Makes `buffer` so long, unless it is already. Pages that are never used then take no memory.
pub fn allocate<T: Zeroable>(buffer: &mut Vec<T>, length: usize) -> Result<(), Halt> {
    if buffer.is_empty() {
        *buffer = bytemuck::try_zeroed_vec(length).map_err(|()| Halt::OutOfMemory)?;
    }
    Ok(())
}

impl ChunkMap {
    pub fn new(side: usize, digits: usize) -> Self {
        let (chunks, spares) = Default::default();
        Self { side, digits, upper_nodes: 0, chunks, spares, population: [0; 2] }
    }

    pub fn len(&self) -> usize {
        self.chunks.len()
    }

    pub fn bytes_each(&self) -> usize {
        2 * (self.side.pow(2) + RUN) + OVERHEAD
    }

    pub fn peak_bytes_each(&self) -> usize {
        self.bytes_each() + nodes(self.side.pow(2), self.digits) * Node::BYTES
    }

    pub fn memory_bytes(&self) -> usize {
        (self.chunks.len() + self.spares.len()) * self.bytes_each()
    }

    /// The most that an export of the chunks may take.
    pub fn export_bytes(&self) -> usize {
        (self.chunks.len() * nodes(self.side.pow(2), self.digits) + self.upper_nodes) * Node::BYTES
    }

    /// About how many nodes the cells have as a pattern. Every chunk counts, for the time that it
    /// takes to find that most of it is empty.
    pub fn nodes(&self, odd: bool) -> usize {
        let most = self.chunks.len() * nodes(self.side.pow(2), self.digits);
        let few = (self.population(odd) as usize).saturating_mul(self.digits);
        few.clamp(most / 8, most) + self.upper_nodes
    }

    /// How many chunks must be allocated, to make so many.
    pub fn lacks(&self, chunks: usize) -> usize {
        chunks.saturating_sub(self.spares.len())
    }

    pub fn population(&self, odd: bool) -> u64 {
        self.population[usize::from(odd)]
    }

    /// The place of the chunk that has this cell.
    pub fn place_of(&self, x: i64, y: i64) -> Place {
        (x >> self.side.ilog2(), y >> self.side.ilog2())
    }

    pub fn area_of(&self, (column, row): Place) -> Area {
        Area::new(column * self.side as i64, row * self.side as i64, self.side, self.side)
    }

    /// Where a cell is among those of its chunk.
    pub fn index_of(&self, x: i64, y: i64) -> usize {
        (y as usize & (self.side - 1)) * self.side + (x as usize & (self.side - 1))
    }

    pub fn get(&self, place: Place) -> Option<&Chunk> {
        self.chunks.get(&place)
    }

    /// The cells of a chunk in a generation of this parity, unless they are all in state 0.
    pub fn cells(&self, place: Place, odd: bool) -> Option<&[u8]> {
        let chunk = self.get(place).filter(|chunk| chunk.population[usize::from(odd)] > 0)?;
        Some(&chunk.cells[usize::from(odd)])
    }

    /// The chunks that have live cells in a generation of this parity, with those cells.
    pub fn occupied(&self, odd: bool) -> impl Iterator<Item = (Place, &[u8])> {
        let parity = usize::from(odd);
        let chunks = self.chunks.iter().filter(move |(_, chunk)| chunk.population[parity] > 0);
        chunks.map(move |(&place, chunk)| (place, &chunk.cells[parity][..]))
    }

    /// The cells of a chunk that has been made: in a generation of this parity, and in the other.
    /// Whoever changes them must [count](Self::count).
    pub fn both(&mut self, place: Place, odd: bool) -> (&mut [u8], &mut [u8]) {
        let [first, second] = &mut self.chunks.get_mut(&place).expect("it has been made").cells;
        if odd { (second, first) } else { (first, second) }
    }

    /// Takes note that a chunk has so many more live cells in a generation of this parity.
    pub fn count(&mut self, place: Place, odd: bool, gain: i32) {
        if let Some(chunk) = self.chunks.get_mut(&place) {
            let (own, all) = (&mut chunk.population, &mut self.population);
            own[usize::from(odd)] = own[usize::from(odd)].wrapping_add_signed(gain);
            all[usize::from(odd)] = all[usize::from(odd)].wrapping_add_signed(gain.into());
        }
    }

    /// Makes an empty chunk at `place`, if there is none.
    pub fn make(&mut self, place: Place) -> Result<(), Halt> {
        if !self.chunks.contains_key(&place) {
            self.chunks.try_reserve(1)?;
            let fresh = Chunk { cells: Default::default(), population: [0; 2] };
            let mut chunk = self.spares.pop().unwrap_or(fresh);
            for cells in &mut chunk.cells {
                allocate(cells, self.side.pow(2) + RUN)?;
            }
            self.chunks.insert(place, chunk);
        }
        Ok(())
    }

    pub fn release_if_empty(&mut self, place: Place) {
        if self.get(place).is_some_and(|chunk| chunk.population == [0; 2]) {
            let chunk = self.chunks.remove(&place);
            self.spares.extend(chunk.filter(|_| self.spares.len() < SPARES));
        }
    }
}
