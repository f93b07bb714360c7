//! Vectors of eight words, on the widest instructions that the processor has.
//!
//! The compiler does not vectorize the sweep's loops on its own, so they are written once against
//! `Vector`. The x86 types are private, and only `BackEnd::run` hands them to a kernel, after
//! detecting their instructions. That is what makes their methods sound.

use std::ops::{BitAnd, BitOr};

use bytemuck::Pod;

pub(crate) trait Vector: Pod + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// Shifts each word by `count` bits, which is below 64.
    fn shift_up(self, count: usize) -> Self;
    fn shift_down(self, count: usize) -> Self;
    fn is_zero(self) -> bool;

    /// One bit for each word: whether it is not zero.
    #[inline(always)]
    fn nonzero_words(self) -> u8 {
        let words: [u64; 8] = bytemuck::cast(self);
        (0..8).fold(0, |mask, lane| mask | u8::from(words[lane] != 0) << lane)
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        bytemuck::cast([word; 8])
    }
}

/// Code that is compiled once for each back end. Only what is inlined into `run` gains.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BackEnd(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl BackEnd {
    /// Every back end that runs here, the widest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::is_detected().then_some(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::is_detected().then_some(Kind::Avx2),
            Some(Kind::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub(crate) fn best() -> Self {
        Self::all().next().unwrap_or(Self(Kind::Portable))
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Kind::Portable => kernel.run::<Portable>(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `all` makes this variant only after detecting the features.
            Kind::Avx2 => unsafe { x86::Avx2::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Kind::Avx512 => unsafe { x86::Avx512::run(kernel) },
        }
    }

    /// Runs scalar code with this back end's instructions for counting and finding bits.
    #[inline]
    pub(crate) fn run_scalar<R>(self, code: impl FnOnce() -> R) -> R {
        struct Scalar<F>(F);
        impl<R, F: FnOnce() -> R> Kernel for Scalar<F> {
            type Output = R;

            #[inline(always)]
            fn run<V: Vector>(self) -> R {
                self.0()
            }
        }
        self.run(Scalar(code))
    }
}

/// Defines a vector of several registers from the operations on one.
macro_rules! vector {
    ($name:ident: $register:ty [$($part:tt)+], $a:ident $b:ident $count:ident,
     $and:expr, $or:expr, $without:expr, $up:expr, $down:expr, $is_zero:expr) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub(super) struct $name([$register; 64 / size_of::<$register>()]);

        impl BitAnd for $name {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self([$({ let ($a, $b) = (self.0[$part], other.0[$part]); $and }),+])
            }
        }

        impl BitOr for $name {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self([$({ let ($a, $b) = (self.0[$part], other.0[$part]); $or }),+])
            }
        }

        impl Vector for $name {
            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self([$({ let ($a, $b) = (self.0[$part], other.0[$part]); $without }),+])
            }
            #[inline(always)]
            fn shift_up(self, $count: usize) -> Self {
                Self([$({ let $a = self.0[$part]; $up }),+])
            }
            #[inline(always)]
            fn shift_down(self, $count: usize) -> Self {
                Self([$({ let $a = self.0[$part]; $down }),+])
            }
            #[inline(always)]
            fn is_zero(self) -> bool {
                let $a = self.0[0];
                $(let $a = { let $b = self.0[$part]; $or };)+
                $is_zero
            }
        }
    };
}

vector!(Portable: u64 [0 1 2 3 4 5 6 7], a b count, a & b, a | b, a & !b, a << count, a >> count, a == 0);

#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason for all, at the top of the file")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    /// One list of features for the test and for the code, so that they cannot drift apart.
    macro_rules! features {
        ($name:ident: $($feature:tt)+) => {
            impl $name {
                pub(super) fn is_detected() -> bool {
                    $(is_x86_feature_detected!($feature))&&+
                }

                $(#[target_feature(enable = $feature)])+
                pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
                    kernel.run::<Self>()
                }
            }
        };
    }

    features!(Avx2: "avx2" "bmi1" "bmi2" "popcnt");
    vector!(
        Avx2: __m256i [0 1], a b count,
        unsafe { _mm256_and_si256(a, b) },
        unsafe { _mm256_or_si256(a, b) },
        unsafe { _mm256_andnot_si256(b, a) },
        unsafe { _mm256_sllv_epi64(a, _mm256_set1_epi64x(count as i64)) },
        unsafe { _mm256_srlv_epi64(a, _mm256_set1_epi64x(count as i64)) },
        unsafe { _mm256_testz_si256(a, a) != 0 }
    );

    features!(Avx512: "avx512f" "avx512bw" "avx512dq" "avx512vl" "bmi1" "bmi2" "popcnt");
    vector!(
        Avx512: __m512i [0], a b count,
        unsafe { _mm512_and_si512(a, b) },
        unsafe { _mm512_or_si512(a, b) },
        unsafe { _mm512_andnot_si512(b, a) },
        unsafe { _mm512_sllv_epi64(a, _mm512_set1_epi64(count as i64)) },
        unsafe { _mm512_srlv_epi64(a, _mm512_set1_epi64(count as i64)) },
        unsafe { _mm512_test_epi64_mask(a, a) == 0 }
    );
}
