//! The three things that need `unsafe`: vector instructions chosen at run time, prefetching, and
//! asking for huge pages. None of them changes a result. `docs/performance.md` has what each gains.
#![allow(unsafe_code)]

/// A set of vector instructions that this processor is known to have.
///
/// The field is private, so the only way to get a value is detection. That makes `run` sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vectors(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Defines a back end from one list of features, so that its test and its code cannot drift apart.
macro_rules! back_end {
    ($detected:ident, $run:ident, $($feature:tt),+) => {
        #[cfg(target_arch = "x86_64")]
        fn $detected() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        #[cfg(target_arch = "x86_64")]
        $(#[target_feature(enable = $feature)])+
        fn $run<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
    };
}

back_end!(has_avx2, with_avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
back_end!(
    has_avx512,
    with_avx512,
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512vl",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt"
);

impl Vectors {
    /// Every back end that runs here, the widest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            has_avx512().then_some(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            has_avx2().then_some(Kind::Avx2),
            Some(Kind::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub(crate) fn best() -> Self {
        Self::all().next().unwrap_or(Self(Kind::Portable))
    }

    /// Runs `kernel`, compiled for this back end. Only code that is inlined into the closure
    /// gains, which is why the kernels are marked `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            Kind::Portable => kernel(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `all` makes this variant only after detecting the features.
            Kind::Avx2 => unsafe { with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Kind::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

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
