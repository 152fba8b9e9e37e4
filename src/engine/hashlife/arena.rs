//! A set of values, each stored once and known by a small index.
//!
//! Values lie in fixed chunks, so growing never copies them and an index stays valid until its
//! value is collected. Index 0 is the all-zero value, which is never looked up. The hash table
//! holds only indices, and can be rebuilt from the chunks a little at a time.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::bitset::Bitset;
use crate::engine::{Halt, Resources};

const CHUNK: usize = 1 << 12;
/// Slots cleared, or values put in the table, between looks at the clock.
const REBUILD_BATCH: usize = 1 << 14;
/// Indices leave the top bit of a `u32` free, and the table is larger than the highest index.
const MAX_SLOTS: usize = 1 << 31;

/// Slots are examined this many at a time. Few values lie beyond their first bucket.
const BUCKET: usize = 4;

/// What makes a value itself. The all-zero key stands for empty space.
pub trait Key: Copy + Zeroable {
    /// The top half picks a bucket, and the bottom half is a fingerprint.
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

pub trait Value: Copy + Zeroable {
    type Key: Key;
    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

pub struct Arena<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    /// Which indices hold a value.
    used: Bitset,
    /// No index below this is free.
    first_free: usize,
    len: usize,
    /// Open addressing, bucket by bucket; 0 is a vacant slot. An index needs only the bits under
    /// `mask`, so those above hold part of the hash and spare most visits to a wrong value.
    slots: Vec<u32>,
    mask: u32,
    /// While the table is being rebuilt, the next index to put in it.
    rebuilding: Option<usize>,
    /// The places, in a batch of keys, of those that the quick look did not find.
    missed: Vec<u32>,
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
            missed: Vec::new(),
        }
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

    /// The first slot of a key's bucket, and its fingerprint, which is never zero.
    #[inline(always)]
    fn home(&self, key: &T::Key) -> (usize, u32) {
        let hash = key.hash();
        (
            ((hash >> 32) as u32 & self.mask) as usize & !(BUCKET - 1),
            (hash as u32 | 1 << 31) & !self.mask,
        )
    }

    /// The index in a key's bucket whose fingerprint matches, or 0.
    #[inline(always)]
    fn candidate(&self, key: &T::Key) -> u32 {
        let (position, print) = self.home(key);
        // A match cancels the fingerprint, which leaves it smaller than any other slot.
        let least = self.slots[position..position + BUCKET]
            .iter()
            .fold(!0, |least, slot| (slot ^ print).min(least));
        select_unpredictable(least <= self.mask, least, 0)
    }

    /// The index of each key. New ones are added, in room that has been [reserved](Self::reserve).
    ///
    /// The first two loops have no branch that depends on memory, so their cache misses overlap.
    pub fn intern_all(&mut self, keys: &[T::Key], indices: &mut Vec<u32>) {
        indices.clear();
        indices.extend(keys.iter().map(|key| self.candidate(key)));
        let (mut missed, mut count) = (std::mem::take(&mut self.missed), 0);
        missed.resize(missed.len().max(keys.len()), 0);
        for (i, (key, &index)) in keys.iter().zip(indices.iter()).enumerate() {
            missed[count] = i as u32;
            count += usize::from(!self.get(index).key().is(key));
        }
        for &i in &missed[..count] {
            indices[i as usize] = self.intern(&keys[i as usize]);
        }
        self.missed = missed;
    }

    /// The index of one key, which is added if it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: &T::Key) -> u32 {
        if key.is(&Zeroable::zeroed()) {
            return 0;
        }
        let (mut position, print) = self.home(key);
        loop {
            let bucket = &self.slots[position..position + BUCKET];
            if bucket.iter().fold(false, |any, slot| any | (slot ^ print <= self.mask)) {
                let mut indices = bucket.iter().map(|slot| slot ^ print);
                if let Some(index) = indices.find(|&i| i <= self.mask && self.get(i).key().is(key))
                {
                    return index;
                }
            }
            let taken = filled(bucket);
            if taken < BUCKET {
                let index = self.push(T::new(key));
                self.slots[position + taken] = print | index;
                return index;
            }
            position = (position + BUCKET) & self.mask as usize;
        }
    }

    #[inline(always)]
    fn push(&mut self, value: T) -> u32 {
        let index = self.used.take_first_free(self.first_free);
        self.first_free = index;
        self.len += 1;
        *self.get_mut(index as u32) = value;
        index as u32
    }

    /// Makes room for `count` more values, using at most `memory` bytes in all.
    pub fn reserve(&mut self, count: usize, memory: usize, time: &Resources) -> Result<(), Halt> {
        while !self.has_room(count) {
            self.grow(memory)?;
        }
        self.rebuild(time)
    }

    fn has_room(&self, count: usize) -> bool {
        self.len + count < self.capacity()
    }

    /// Whether `count` more values can be added as things stand.
    #[inline(always)]
    pub fn is_ready_for(&self, count: usize) -> bool {
        self.has_room(count) && self.rebuilding.is_none()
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
            self.push(T::zeroed());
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
        let mut homes = Vec::with_capacity(end - start);
        for index in (start..end).filter(|&i| self.used.contains(i)) {
            let (position, print) = self.home(self.get(index as u32).key());
            homes.push((position as u32, print | index as u32));
        }
        for (position, slot) in homes {
            let mut position = position as usize;
            while self.slots[position + BUCKET - 1] != 0 {
                position = (position + BUCKET) & self.mask as usize;
            }
            let taken = filled(&self.slots[position..position + BUCKET]);
            self.slots[position + taken] = slot;
        }
    }
}

/// The number of slots in use. A bucket fills from the front.
#[inline(always)]
fn filled(bucket: &[u32]) -> usize {
    bucket.iter().map(|slot| (slot >> 31) as usize).sum()
}
