//! A set of values, each stored once and known by a small index.
//!
//! Values lie in fixed chunks, so growing never copies them and an index stays valid until its
//! value is collected. Index 0 is the all-zero value, which is never looked up. The hash table
//! holds only indices, and can be rebuilt from the chunks a little at a time.

use bytemuck::Zeroable;

use super::bitset::Bitset;
use crate::engine::{Halt, Resources};

const CHUNK: usize = 1 << 12;
/// Slots cleared, or values put in the table, between looks at the clock.
const REBUILD_BATCH: usize = 1 << 14;
/// Indices leave the top bit of a `u32` free, and the table is larger than the highest index.
const MAX_SLOTS: usize = 1 << 31;

pub trait Value: Copy + Zeroable {
    /// A hash of what makes the value itself. Its top half picks a slot.
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

pub struct Arena<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    /// Which indices hold a value.
    used: Bitset,
    /// No index below this is free.
    first_free: usize,
    len: usize,
    /// Open addressing with linear probing; 0 is a vacant slot. An index needs only the bits under
    /// `mask`, so those above hold part of the hash and spare most visits to a wrong value.
    slots: Vec<u32>,
    mask: u32,
    /// While the table is being rebuilt, the next index to put in it.
    rebuilding: Option<usize>,
}

/// The start of a look-up. Starting several before finishing any lets their cache misses overlap.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    position: u32,
    print: u32,
    slot: u32,
}

impl<T: Value> Arena<T> {
    pub fn new() -> Self {
        let (chunks, slots) = (Vec::new(), Vec::new());
        Self {
            chunks,
            used: Bitset::default(),
            first_free: 0,
            len: 0,
            slots,
            mask: 0,
            rebuilding: None,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.chunks.len() * CHUNK
    }

    pub fn used(&self) -> &Bitset {
        &self.used
    }

    pub fn memory_bytes(&self) -> usize {
        self.capacity() * size_of::<T>() + self.capacity() / 4 + self.slots.capacity() * 4
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }

    #[inline(always)]
    pub fn probe(&self, value: &T) -> Probe {
        let hash = value.hash();
        let position = (hash >> 32) as u32 & self.mask;
        Probe { position, print: hash as u32 & !self.mask, slot: self.slots[position as usize] }
    }

    /// The index of `value`, which is added if it is new. Room for it has been
    /// [reserved](Self::reserve).
    #[inline(always)]
    pub fn finish(&mut self, probe: Probe, value: &T) -> u32 {
        let Probe { mut position, print, mut slot } = probe;
        loop {
            if slot == 0 {
                // Another look-up may have filled the slot since this one started.
                slot = self.slots[position as usize];
                if slot == 0 {
                    let index = self.push(value);
                    self.slots[position as usize] = print | index;
                    return index;
                }
            }
            let index = slot ^ print;
            if index <= self.mask && self.get(index).is(value) {
                return index;
            }
            position = (position + 1) & self.mask;
            slot = self.slots[position as usize];
        }
    }

    #[inline(always)]
    pub fn intern(&mut self, value: &T) -> u32 {
        self.finish(self.probe(value), value)
    }

    #[inline(always)]
    fn push(&mut self, value: &T) -> u32 {
        let index = self.used.take_first_free(self.first_free);
        self.first_free = index;
        self.len += 1;
        *self.get_mut(index as u32) = *value;
        index as u32
    }

    /// Makes room for `count` more values, using at most `memory` bytes in all.
    pub fn reserve(&mut self, count: usize, memory: usize, time: &Resources) -> Result<(), Halt> {
        while self.capacity() <= self.len + count {
            self.grow(memory)?;
        }
        self.rebuild(time)
    }

    fn grow(&mut self, memory: usize) -> Result<(), Halt> {
        let capacity = self.capacity() + CHUNK;
        let spare = memory.checked_sub(self.memory_bytes() + size_of::<[T; CHUNK]>());
        let spare = spare.ok_or(Halt::OutOfMemory)?;
        let slots = if self.chunks.is_empty() { 0 } else { self.mask as usize + 1 };
        if capacity * 2 > slots {
            // A crowded table is slower, but not as slow as collecting garbage.
            let wanted = (slots * 2).max(CHUNK * 4);
            let is_worth_it = (wanted - slots) * 4 <= spare / 2 && slots < MAX_SLOTS;
            if is_worth_it {
                let mut slots = Vec::new();
                slots.try_reserve_exact(wanted)?;
                (self.slots, self.mask, self.rebuilding) = (slots, (wanted - 1) as u32, Some(1));
            } else if capacity > slots / 4 * 3 {
                return Err(Halt::OutOfMemory);
            }
        }
        self.chunks.push(bytemuck::try_zeroed_box().map_err(|()| Halt::OutOfMemory)?);
        self.used.resize(capacity);
        if self.len == 0 {
            self.push(&T::zeroed());
        }
        Ok(())
    }

    /// Frees every value but those in `kept`. The next [`Self::reserve`] completes the work.
    pub fn retain(&mut self, mut kept: Bitset) {
        if self.len > 0 {
            kept.insert(0);
            (self.len, self.used, self.first_free) = (kept.count(), kept, 0);
            self.slots.clear();
            self.rebuilding = Some(1);
        }
    }

    fn rebuild(&mut self, time: &Resources) -> Result<(), Halt> {
        while let Some(start) = self.rebuilding {
            let size = self.mask as usize + 1;
            if self.slots.len() < size {
                self.slots.resize(size.min(self.slots.len() + REBUILD_BATCH * 16), 0);
            } else {
                let end = (start + REBUILD_BATCH).min(self.capacity());
                self.index(start, end);
                self.rebuilding = (end < self.capacity()).then_some(end);
            }
            time.check_time()?;
        }
        Ok(())
    }

    fn index(&mut self, start: usize, end: usize) {
        const GROUP: usize = 32;
        let mut group = [(0, Probe::default()); GROUP];
        for first in (start..end).step_by(GROUP) {
            let mut count = 0;
            for index in (first..end.min(first + GROUP)).filter(|&i| self.used.contains(i)) {
                group[count] = (index as u32, self.probe(self.get(index as u32)));
                count += 1;
            }
            for &(index, Probe { mut position, print, slot }) in &group[..count] {
                position = (position + u32::from(slot != 0)) & self.mask;
                while self.slots[position as usize] != 0 {
                    position = (position + 1) & self.mask;
                }
                self.slots[position as usize] = print | index;
            }
        }
    }
}
