//! The two things that need `unsafe`: vector instructions chosen at run time, and prefetching.
//! Neither changes a result. `docs/performance.md` has what each gains.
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
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
