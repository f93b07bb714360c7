//! The things that need `unsafe`: vector instructions chosen at run time, prefetching, asking for
//! huge pages, and handing freed pages back. None of them changes a result. `docs/performance.md`
//! has what the first three gain.
#![allow(unsafe_code)]

mod vectors;

pub(crate) use vectors::{BackEnd, Kernel, Vector};

/// Starts loading `items[index]` into the cache. An index out of bounds is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults or reads on the program's behalf.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 has this hint, which never faults and changes no register or memory.
    unsafe {
        let address = address.addr();
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nomem, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Asks for the allocation of `items` to be backed by huge pages, if it is large enough for one.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes < HUGE_PAGE {
        return;
    }
    // Advising only part of the allocator's mapping would split it, and make it slow to grow.
    let start = items.as_mut_ptr().cast::<u8>();
    let lead = start.addr() % rustix::param::page_size();
    let advice = rustix::mm::Advice::LinuxHugepage;
    // SAFETY: every page of the range holds part of a live allocation, and this advice changes
    // neither the contents nor the protection of a page. A refusal only costs speed.
    let _ = unsafe { rustix::mm::madvise(start.wrapping_sub(lead).cast(), lead + bytes, advice) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// Has the next 7 MiB of this thread's heap backed by huge pages, if the allocator is glibc's. A run of some
/// milliseconds otherwise spends a sixth of its time on page faults.
pub(crate) fn put_heap_on_huge_pages() {
    // The first block gets a mapping of its own, and freeing it has glibc take smaller ones from the heap.
    // So the heap grows by the second, and keeps those pages with their advice. Neither block is touched.
    for bytes in [8 << 20, 7 << 20] {
        let mut block = Vec::<u8>::new();
        if block.try_reserve_exact(bytes).is_ok() {
            prefer_huge_pages(std::hint::black_box(&mut block));
        }
    }
}

/// Has the allocator return each large block to the system when it is freed, from now on. glibc
/// otherwise learns to keep up to 64 MiB for each thread, which not even a trim releases.
pub(crate) fn stop_keeping_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        /// The value with which glibc begins.
        const LARGE_BLOCK: c_int = 128 << 10;
        // SAFETY: this is glibc's signature. These settings only choose where later blocks come from.
        unsafe extern "C" {
            safe fn mallopt(setting: c_int, value: c_int) -> c_int;
        }
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
        mallopt(M_TRIM_THRESHOLD, LARGE_BLOCK);
    }
    release_freed_pages();
}

/// Has the allocator return the pages of freed memory to the system. Those of many small
/// allocations stay resident otherwise, and count against a limit on the process.
pub(crate) fn release_freed_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's signature. The function is thread-safe, and touches no live memory.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
