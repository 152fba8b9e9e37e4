//! A set of values, each stored once and known by a small index.
//!
//! Values lie in fixed chunks, so growing never copies them and an index stays valid until its
//! value is collected. Index 0 is the all-zero value, which is never looked up. The hash table
//! holds only indices, and can be rebuilt from the chunks a little at a time.

use std::hint::{black_box, select_unpredictable};

use bytemuck::Zeroable;

use super::bitset::Bitset;
use super::buffer::Buffer;
use crate::engine::{Halt, Resources};

const CHUNK: usize = 1 << 12;
/// Slots cleared, or values put in the table, between looks at the clock.
const REBUILD_BATCH: usize = 1 << 14;
/// With no more buckets than this, indices leave the top bit of a `u32` free.
const MAX_BUCKETS: usize = 1 << 29;

/// Slots are examined this many at a time. Few values lie beyond their first bucket.
const BUCKET: usize = 4;
type Bucket = [u32; BUCKET];
/// The most values for each bucket, on average: while memory is plentiful, and when it is not. A
/// crowded table is slower, but not as slow as collecting garbage.
const ROOMY: usize = 2;
const CROWDED: usize = 3;

/// What makes a value itself. The all-zero key stands for empty space.
pub trait Key: Copy + Zeroable {
    /// The top half picks a bucket and a fingerprint.
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

/// Multiplying carries low bits up; the fold brings the well-mixed high bits back down.
#[inline(always)]
pub fn mix(sum: u64) -> u64 {
    (sum ^ sum >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

pub trait Value: Copy + Zeroable {
    type Key: Key;
    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

/// A leaf is its key and no more.
impl<K: Key> Value for K {
    type Key = K;

    #[inline(always)]
    fn new(key: &K) -> K {
        *key
    }

    #[inline(always)]
    fn key(&self) -> &K {
        self
    }
}

/// The memory of an [`Arena`], whatever its values are.
pub trait Pool {
    fn len(&self) -> usize;
    fn capacity(&self) -> usize;
    fn memory_bytes(&self) -> usize;

    /// Whether `count` more values can be added as things stand.
    fn is_ready_for(&self, count: usize) -> bool;

    /// Makes room for `count` more values, using at most `memory` bytes in all.
    fn reserve(&mut self, count: usize, memory: usize, time: &Resources) -> Result<(), Halt>;

    /// Frees every value but those in `kept`. The next [`Self::reserve`] completes the work.
    fn retain(&mut self, kept: Bitset);
}

pub struct Arena<T: Value> {
    chunks: Vec<Box<[T; CHUNK]>>,
    /// Which indices hold a value.
    used: Bitset,
    /// No index below this is free.
    first_free: usize,
    len: usize,
    /// Open addressing, bucket by bucket; 0 is a vacant slot. An index needs only the bits under
    /// `mask`, so those above hold part of the hash and spare most visits to a wrong value.
    table: Vec<Bucket>,
    /// The length of the table when it is whole.
    buckets: usize,
    mask: u32,
    /// While the table is being rebuilt, the next index to put in it.
    rebuilding: Option<usize>,
    probes: Buffer<Probe<T>>,
}

/// The search for one key of a batch.
#[derive(Clone, Copy, Zeroable)]
struct Probe<T> {
    /// The place of the key in the batch.
    key: u32,
    position: usize,
    print: u32,
    bucket: Bucket,
    /// The value in the bucket whose fingerprint matches, and a copy of it. Copying it whole brings
    /// in both cache lines if it lies across two.
    index: u32,
    candidate: T,
    /// Probe `n` holds the number of the `n`th probe whose key was not its candidate.
    missed: u32,
}

impl<T: Value> Arena<T> {
    /// A value, and what it takes to note that it is used and to collect it.
    const VALUE_BYTES: usize = size_of::<T>() + 1;

    pub fn new() -> Self {
        Self {
            chunks: Vec::new(),
            used: Bitset::default(),
            first_free: 0,
            len: 0,
            table: Vec::new(),
            buckets: 0,
            mask: 0,
            rebuilding: None,
            probes: Buffer::default(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }

    /// The position of a key's bucket, and its fingerprint, which is never zero.
    #[inline(always)]
    fn home(&self, key: &T::Key) -> (usize, u32) {
        let scaled = (key.hash() >> 32) * self.buckets as u64;
        ((scaled >> 32) as usize, (scaled as u32 >> 1 | 1 << 31) & !self.mask)
    }

    #[inline(always)]
    fn after(&self, position: usize) -> usize {
        if position + 1 == self.buckets { 0 } else { position + 1 }
    }

    /// The index of each key. New ones are added, in room that has been [reserved](Self::reserve).
    ///
    /// Finding a key takes two cache misses, for its bucket and for its value. Each has a loop of
    /// its own that does nothing else, so that the processor can have dozens under way at once.
    pub fn intern_all(&mut self, keys: &[T::Key], indices: &mut [u32]) {
        let mut buffer = std::mem::take(&mut self.probes);
        let probes = buffer.sized(keys.len());
        // In a sparse pattern, half of all keys are empty.
        let mut count = 0;
        for (i, (key, index)) in keys.iter().zip(&mut *indices).enumerate() {
            let probe = &mut probes[count];
            (*index, probe.key, (probe.position, probe.print)) = (0, i as u32, self.home(key));
            count += usize::from(!key.is(&Zeroable::zeroed()));
        }
        let batch = &mut probes[..count];
        for probe in batch.iter_mut() {
            probe.bucket = self.table[probe.position];
        }
        for probe in batch.iter_mut() {
            // A match cancels the fingerprint, which leaves it smaller than any other slot.
            let least = probe.bucket.iter().fold(!0, |least, slot| (slot ^ probe.print).min(least));
            probe.index = select_unpredictable(least <= self.mask, least, 0);
        }
        for probe in batch.iter_mut() {
            probe.candidate = *self.get(probe.index);
        }
        let mut misses = 0;
        for i in 0..count {
            let Probe { key, index, candidate, .. } = batch[i];
            indices[key as usize] = index;
            batch[misses].missed = i as u32;
            misses += usize::from(!candidate.key().is(&keys[key as usize]));
        }
        for miss in &batch[..misses] {
            let Probe { key, position, print, .. } = batch[miss.missed as usize];
            indices[key as usize] = self.intern_at(&keys[key as usize], position, print);
        }
        self.probes = buffer;
    }

    /// The index of one key, which is added if it is new.
    pub fn intern(&mut self, key: &T::Key) -> u32 {
        if key.is(&Zeroable::zeroed()) {
            return 0;
        }
        let (position, print) = self.home(key);
        self.intern_at(key, position, print)
    }

    #[inline(always)]
    fn intern_at(&mut self, key: &T::Key, mut position: usize, print: u32) -> u32 {
        loop {
            let bucket = &self.table[position];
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
                self.table[position][taken] = print | index;
                return index;
            }
            position = self.after(position);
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

    fn has_room(&self, count: usize) -> bool {
        self.len + count < self.capacity()
    }

    fn grow(&mut self, memory: usize) -> Result<(), Halt> {
        let capacity = self.capacity() + CHUNK;
        let spare = memory.checked_sub(self.memory_bytes() + CHUNK * Self::VALUE_BYTES);
        let spare = spare.ok_or(Halt::OutOfMemory)?;
        if capacity > self.buckets * ROOMY {
            // No table need be larger than a crowded one for all the values that there is room for.
            let room = spare + capacity * Self::VALUE_BYTES + self.buckets * size_of::<Bucket>();
            let most =
                (room / (CROWDED * Self::VALUE_BYTES + size_of::<Bucket>())).min(MAX_BUCKETS);
            let wanted = (self.buckets * 2).max(CHUNK).min(most);
            if wanted > self.buckets + self.buckets / 8 && capacity <= wanted * CROWDED {
                let mut table = Vec::new();
                table.try_reserve_exact(wanted)?;
                (self.table, self.buckets, self.rebuilding) = (table, wanted, Some(0));
                self.mask = ((wanted * CROWDED).next_power_of_two() - 1) as u32;
            } else if capacity > self.buckets * CROWDED {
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

    fn rebuild(&mut self, time: &Resources) -> Result<(), Halt> {
        while let Some(start) = self.rebuilding {
            if self.table.len() < self.buckets {
                let length = self.buckets.min(self.table.len() + REBUILD_BATCH * 4);
                self.table.resize(length, [0; BUCKET]);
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
        for index in self.used.within(start..end).filter(|&index| index > 0) {
            let (position, print) = self.home(self.get(index as u32).key());
            homes.push((position, print | index as u32));
        }
        for homes in homes.chunks(64) {
            // Reading the buckets first has their cache misses overlap.
            black_box(homes.iter().fold(0, |any, home| any | self.table[home.0][0]));
            for &(mut position, slot) in homes {
                while self.table[position][BUCKET - 1] != 0 {
                    position = self.after(position);
                }
                let bucket = &mut self.table[position];
                bucket[filled(bucket)] = slot;
            }
        }
    }
}

impl<T: Value> Pool for Arena<T> {
    fn len(&self) -> usize {
        self.len
    }

    fn capacity(&self) -> usize {
        self.chunks.len() * CHUNK
    }

    fn memory_bytes(&self) -> usize {
        self.capacity() * Self::VALUE_BYTES + self.buckets * size_of::<Bucket>()
    }

    #[inline(always)]
    fn is_ready_for(&self, count: usize) -> bool {
        self.has_room(count) && self.rebuilding.is_none()
    }

    fn reserve(&mut self, count: usize, memory: usize, time: &Resources) -> Result<(), Halt> {
        while !self.has_room(count) {
            self.grow(memory)?;
        }
        self.rebuild(time)
    }

    fn retain(&mut self, mut kept: Bitset) {
        if self.len > 0 {
            kept.resize(self.capacity());
            kept.insert(0);
            (self.len, self.used, self.first_free) = (kept.count(), kept, 0);
            self.table.clear();
            self.rebuilding = Some(0);
        }
    }
}

/// The number of slots in use. A bucket fills from the front.
#[inline(always)]
fn filled(bucket: &Bucket) -> usize {
    bucket.iter().map(|slot| (slot >> 31) as usize).sum()
}
