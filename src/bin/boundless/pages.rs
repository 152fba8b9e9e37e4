//! Advice to the system about the pages under the heap. Only Linux with glibc needs it.

#![cfg_attr(not(all(target_os = "linux", target_env = "gnu")), expect(unused))]

/// The heap grows by this much at a time, and larger allocations are mapped apart from it.
const STRIDE: usize = 8 << 20;

/// Gives back the pages that are free.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks for pages of 2 MiB under a new allocation. HashLife reads all over its memory, and is a
/// tenth faster in those. They are given only to memory that nothing has touched yet, so the
/// request runs a stride ahead.
pub fn prefer_huge(block: *mut u8, size: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: none of these changes what memory holds, and advice passes over what is not mapped.
    unsafe {
        static TUNED: std::sync::Once = std::sync::Once::new();
        TUNED.call_once(|| {
            libc::mallopt(libc::M_TOP_PAD, STRIDE as i32);
            libc::mallopt(libc::M_MMAP_THRESHOLD, STRIDE as i32);
        });
        let offset = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let start = block.wrapping_sub(offset).cast();
        libc::madvise(start, offset + size.max(STRIDE), libc::MADV_HUGEPAGE);
    }
}
