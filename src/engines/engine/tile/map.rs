//! The tiles that exist, their places and their neighbours.
//!
//! A tile owns the 28×28 cells in the middle of a 32×32 block, and keeps the margin round them
//! dead. Its *window* is the whole block, with the margin taken from its neighbours.
//!
//! Every tile with a live cell in its window exists. Any other may be freed.
//!
//! With more than two states, a tile has a *stack* of blocks: one for each binary digit.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use boundless_model::STATES;
use rustc_hash::FxHashMap;

use crate::engine::kernel::{SIDE, Stored};
use crate::engine::{Halt, Resources};
use crate::pattern::{MAX_DIGITS, Node};

pub const MARGIN: usize = 2;
/// The number of rows and columns that a tile owns.
pub const CORE: usize = SIDE - 2 * MARGIN;
/// The bits of a row that a tile owns.
pub const CORE_BITS: u32 = ((1 << CORE) - 1) << MARGIN;

/// The most blocks in a stack.
pub const DEEPEST: usize = if STATES { MAX_DIGITS } else { 1 };

pub type Index = u32;
/// Stands for every tile that does not exist. It is always empty.
pub const VOID: Index = 0;
/// The first index of a real tile.
pub const FIRST: usize = 1;

/// A tile's column and row. It owns the cells from 28 × those on.
pub type Place = (i64, i64);
/// The place of a tile that is free.
pub const NOWHERE: Place = (i64::MIN, i64::MIN);
/// The origin is a multiple of 2^this, so that moving a pattern by it leaves its nodes as they are.
pub const SECTOR: u32 = 60;

/// The way to each neighbour. Direction `7 - d` is the opposite of `d`.
pub const DIRECTIONS: [Place; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The nodes that a full tile makes in a plane: three leaves, and a third as many above them.
pub const NODES_A_TILE: usize = 4;
/// Tiles checked for being unneeded for each tile that is made. At most about one tile in this
/// many is garbage.
const SWEEP_RATE: usize = 4;

/// What a tile takes in all: two stacks, links, place, flag, queue entry, and a half-full table.
const fn tile_bytes(depth: usize) -> usize {
    2 * depth * size_of::<Stored>() + 32 + 16 + 1 + 4 + 2 * 25
}

/// The most planes in a pattern whose states have `depth` digits.
pub const fn planes(depth: usize) -> usize {
    if depth > 1 { depth + 1 } else { 1 }
}

/// What a tile takes once its cells are exported.
pub const fn peak_tile_bytes(depth: usize) -> usize {
    tile_bytes(depth) + planes(depth) * Node::BYTES * 9 / 2
}

/// What a visit cannot do for itself, because it changes the map.
pub enum Errand {
    /// Make and wake the neighbours in these directions.
    Grow(Index, u8),
    /// The cell at this position changed in these digits, on the rim of a bounded grid.
    Mirror(i64, i64, u8),
    /// An edit changed this tile's window.
    Redo(Index),
}

#[derive(Default)]
pub struct TileMap {
    depth: usize,
    /// The cells that are shown, stack after stack.
    pub current: Vec<Stored>,
    /// The cells that a pass writes.
    pub next: Vec<Stored>,
    pub links: Vec<[Index; 8]>,
    pub places: Vec<Place>,
    /// 1 for each tile that the next pass must visit. Padded to a multiple of 64.
    pub awake: Vec<AtomicU8>,
    /// Set for each tile that has held a state that is not common. Empty until one has.
    pub uncommon: Vec<AtomicBool>,
    by_place: FxHashMap<Place, Index>,
    free: Vec<Index>,
    /// The tile last checked for being unneeded.
    hand: usize,
    /// The nodes that an export makes above those of the tiles, as the pattern was when loaded.
    pub upper_nodes: usize,
}

impl TileMap {
    pub fn new(depth: usize, upper_nodes: usize) -> Self {
        Self { depth, upper_nodes, ..Self::default() }
    }

    /// Removes every tile, and keeps the memory. The map then grows without a limit.
    pub fn clear(&mut self) {
        self.current.clear();
        self.next.clear();
        self.links.clear();
        self.places.clear();
        self.awake.clear();
        self.by_place.clear();
        self.free.clear();
        self.hand = 0;
        self.push();
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        if STATES { self.depth } else { 1 }
    }

    /// Where a tile's stack is in `current` and in `next`.
    #[inline(always)]
    pub fn stack(&self, index: Index) -> Range<usize> {
        index as usize * self.depth()..(index as usize + 1) * self.depth()
    }

    pub fn memory_bytes(&self) -> usize {
        self.places.capacity() * tile_bytes(self.depth())
    }

    /// The memory with that of an export.
    pub fn peak_bytes(&self) -> usize {
        self.places.capacity() * peak_tile_bytes(self.depth()) + self.upper_bytes()
    }

    fn upper_bytes(&self) -> usize {
        self.upper_nodes * planes(self.depth()) * Node::BYTES
    }

    /// Whether no tile has held any but the common states.
    #[inline(always)]
    pub fn is_all_common(&self) -> bool {
        !STATES || self.uncommon.is_empty()
    }

    pub fn set_uncommon(&mut self, index: Index) {
        self.uncommon.resize_with(self.places.len(), AtomicBool::default);
        self.uncommon[index as usize].store(true, Relaxed);
    }

    pub fn find(&self, place: Place) -> Option<Index> {
        self.by_place.get(&place).copied()
    }

    /// The tiles that exist.
    pub fn tiles(&self) -> impl Iterator<Item = (Index, Place)> + '_ {
        (0..).zip(self.places.iter().copied()).filter(|(_, place)| *place != NOWHERE)
    }

    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// Makes room for `count` more tiles, and leaves room to export them.
    #[inline]
    pub fn reserve(&mut self, count: usize, given: &Resources) -> Result<(), Halt> {
        let needed = self.len() + FIRST + count;
        if needed <= self.places.capacity() { Ok(()) } else { self.grow(needed, given) }
    }

    #[cold]
    fn grow(&mut self, needed: usize, given: &Resources) -> Result<(), Halt> {
        let memory = given.peak_memory().saturating_sub(self.upper_bytes());
        let depth = self.depth();
        let most = (memory / peak_tile_bytes(depth)).min(Index::MAX as usize);
        if needed > most {
            return Err(Halt::OutOfMemory);
        }
        let capacity = needed.max(self.places.capacity() / 2 * 3).min(most);
        let more = capacity - self.places.len();
        // Each of these may be a long copy. After a stop, those that are done are passed over.
        for cells in [&mut self.current, &mut self.next] {
            if cells.capacity() < capacity * depth {
                cells.try_reserve_exact(more * depth)?;
                given.check_time()?;
            }
        }
        self.links.try_reserve_exact(more)?;
        self.by_place.try_reserve(more)?;
        self.places.try_reserve_exact(more)?;
        while self.places.len() < FIRST {
            self.push();
        }
        Ok(())
    }

    fn push(&mut self) -> Index {
        for _ in 0..self.depth() {
            self.current.push(Stored::EMPTY);
            self.next.push(Stored::EMPTY);
        }
        if !self.is_all_common() {
            self.uncommon.push(AtomicBool::default());
        }
        self.links.push([VOID; 8]);
        self.places.push(NOWHERE);
        self.awake.resize_with(self.places.len().next_multiple_of(64), AtomicU8::default);
        (self.places.len() - 1) as Index
    }

    /// Wakes the tile at `place`, making it if need be in room that has been reserved.
    pub fn wake(&mut self, place: Place) -> Index {
        let index = self.find(place).unwrap_or_else(|| self.make(place));
        self.awake[index as usize].store(1, Relaxed);
        index
    }

    /// Wakes the neighbours of a tile in the directions whose bits are set.
    pub fn wake_around(&mut self, index: Index, directions: u8) {
        let (x, y) = self.places[index as usize];
        for direction in crate::pattern::set_bits(directions.into()) {
            let (dx, dy) = DIRECTIONS[direction as usize];
            let neighbour = match self.links[index as usize][direction as usize] {
                VOID => self.make((x + dx, y + dy)),
                neighbour => neighbour,
            };
            self.awake[neighbour as usize].store(1, Relaxed);
        }
    }

    fn make(&mut self, place @ (x, y): Place) -> Index {
        let index = self.free.pop().unwrap_or_else(|| self.push());
        let links = DIRECTIONS.map(|(dx, dy)| self.find((x + dx, y + dy)).unwrap_or(VOID));
        self.point_back(links, index);
        (self.links[index as usize], self.places[index as usize]) = (links, place);
        self.by_place.insert(place, index);
        index
    }

    fn point_back(&mut self, links: [Index; 8], to: Index) {
        for (direction, neighbour) in links.into_iter().enumerate().filter(|(_, i)| *i != VOID) {
            self.links[neighbour as usize][7 - direction] = to;
        }
    }

    /// Looks at a few tiles for each of `made` new ones, and frees those that sleep with nothing
    /// in their windows. `reaches` gives the directions in which a block's cells lie in a window.
    pub fn sweep(&mut self, made: usize, reaches: impl Fn(&Stored) -> u8) {
        for _ in 0..(made * SWEEP_RATE).min(self.places.len()) {
            self.hand = if self.hand + 1 < self.places.len() { self.hand + 1 } else { 0 };
            let (i, links) = (self.hand, self.links[self.hand]);
            let is_clear = |cells: &[Stored]| {
                let stays_away = |(direction, &link): (usize, &Index)| {
                    let is_out = |block| reaches(block) >> (7 - direction) & 1 == 0;
                    link == VOID || cells[self.stack(link)].iter().all(is_out)
                };
                cells[self.stack(i as Index)].iter().all(|block| *block == Stored::EMPTY)
                    && links.iter().enumerate().all(stays_away)
            };
            if self.awake[i].load(Relaxed) == 0
                && self.places[i] != NOWHERE
                && is_clear(&self.current)
                && is_clear(&self.next)
            {
                self.point_back(links, VOID);
                self.by_place.remove(&self.places[i]);
                (self.links[i], self.places[i]) = ([VOID; 8], NOWHERE);
                self.free.push(i as Index);
                if !self.is_all_common() {
                    self.uncommon[i].store(false, Relaxed);
                }
            }
        }
    }

    /// Moves the tiles that are awake to `queue`, in the order in which they lie in memory.
    pub fn take_awake(&mut self, queue: &mut Vec<Index>) {
        queue.clear();
        for flag in self.awake.iter_mut().take(FIRST) {
            *flag.get_mut() = 0;
        }
        for (first, flags) in (0..).step_by(64).zip(self.awake.as_chunks_mut::<64>().0) {
            let words: [u64; 8] = bytemuck::cast(flags.each_mut().map(|flag| *flag.get_mut()));
            if words.iter().fold(0, |any, word| any | word) != 0 {
                // The product gathers the lowest bit of each of eight bytes in its top byte.
                let packed = words
                    .map(|w| (u64::from_le(w).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8);
                queue.extend(
                    crate::pattern::set_bits(u64::from_le_bytes(packed)).map(|i| first + i),
                );
                flags.fill_with(AtomicU8::default);
            }
        }
    }
}
