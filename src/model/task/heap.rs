//! The count of the memory in use, kept by the allocator so that nothing can be left out of it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    // A count for each thread needs no atomics, and keeps one thread's task from paying for another's.
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The system's allocator, with a count. A program whose tasks must keep within a limit makes it
/// its `#[global_allocator]`.
pub struct CountingAllocator;

/// What this thread has allocated, less what it has freed. It wraps round if the thread frees what
/// others allocated, so only differences are sure to make sense.
pub fn heap_bytes() -> usize {
    BYTES.get()
}

/// What an allocation really takes: a word of header, and rounding up to two words.
fn footprint(size: usize) -> usize {
    const WORD: usize = size_of::<usize>();
    (size + 3 * WORD - 1) & !(2 * WORD - 1)
}

/// Counts the change from `freed` to `taken` bytes, unless the allocation failed.
fn counted(block: *mut u8, freed: usize, taken: usize) -> *mut u8 {
    if !block.is_null() {
        BYTES.set(BYTES.get().wrapping_add(taken).wrapping_sub(freed));
    }
    block
}

// SAFETY: every call is passed to `System` as it is, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc(layout) }, 0, footprint(layout.size()))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc_zeroed(layout) }, 0, footprint(layout.size()))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let moved = unsafe { System.realloc(block, layout, size) };
        counted(moved, footprint(layout.size()), footprint(size))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        counted(block, footprint(layout.size()), 0);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
