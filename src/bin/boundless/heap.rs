//! The command's allocator. It counts, so that tasks can keep within the limit, and it keeps the
//! size of the process close to that count.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::OnceLock;

use boundless_model::task::{CountingAllocator, heap_bytes};

use crate::pages;

#[global_allocator]
static HEAP: Heap = Heap;

/// From this size on, the system may give an allocation fresh pages, whatever it has free.
const LARGE: usize = 128 << 10;
const HUGE_PAGES_FROM: usize = 1 << 20;

static LAST_WORDS: OnceLock<String> = OnceLock::new();

thread_local! {
    static CAP: Cell<usize> = const { Cell::new(usize::MAX) };
    /// The bytes in small allocations, and the most that they have been since pages were given back.
    static SMALL: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

/// The bytes that are allocated.
pub fn in_use() -> usize {
    heap_bytes().cast_signed().max(0).cast_unsigned()
}

/// Ends the process with this message and status 1, if it ever needs more than `bytes`.
pub fn cap(bytes: usize, message: String) {
    LAST_WORDS.get_or_init(|| message);
    CAP.set(bytes);
}

/// Comes before each change from `old` to `new` bytes.
#[inline]
fn prepare(old: usize, new: usize) {
    if new > old && in_use().saturating_add(new - old) > CAP.get() {
        give_up();
    }
    let small = |size: usize| if size < LARGE { size.cast_signed() } else { 0 };
    let (before, most) = SMALL.get();
    let now = before + small(new) - small(old);
    // A tree that has been freed would otherwise stay in the process beside the engine that replaces it.
    let is_wasteful = new >= LARGE && most - now > (2 << 20).max(most / 32);
    if is_wasteful {
        pages::give_back();
    }
    SMALL.set((now, if is_wasteful { now } else { most.max(now) }));
}

#[cold]
fn give_up() -> ! {
    CAP.set(usize::MAX);
    _ = io::stderr().write_all(LAST_WORDS.get().map_or("", String::as_str).as_bytes());
    std::process::exit(1)
}

/// Comes after each allocation. A small heap would only be slowed by clearing huge pages.
#[inline]
fn placed(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE / 2 && in_use() > HUGE_PAGES_FROM {
        pages::prefer_huge(block, size);
    }
    block
}

struct Heap;

// SAFETY: every call is passed on as it is, and `prepare` does not unwind.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        prepare(0, layout.size());
        // SAFETY: the caller keeps the same contract.
        placed(unsafe { CountingAllocator.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        prepare(0, layout.size());
        // SAFETY: the caller keeps the same contract.
        placed(unsafe { CountingAllocator.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        prepare(layout.size(), size);
        // SAFETY: the caller keeps the same contract.
        placed(unsafe { CountingAllocator.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        prepare(layout.size(), 0);
        // SAFETY: the caller keeps the same contract.
        unsafe { CountingAllocator.dealloc(block, layout) }
    }
}
