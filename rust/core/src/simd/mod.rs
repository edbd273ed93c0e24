//! Vector code, chosen at run time.
//!
//! A batch job is a [`Kernel`]: a plain version, and a version generic over [`Lanes`] that works on
//! one hand in each byte of a register. [`Simd::run`] picks between them.
//!
//! A build with debug assertions, such as the tests', also offers a plain model of 64 lanes.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(any(test, debug_assertions))]
mod model;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod ssse3;
#[cfg(test)]
mod tests;

pub(crate) use lanes::{Lanes, Table, load_rows, sort_falling, store_rows};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Scalar,
    #[cfg(any(test, debug_assertions))]
    Model,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Ssse3,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A job with a plain and a vector version, which give the same answers.
pub(crate) trait Kernel {
    type Output;

    fn plain(self) -> Self::Output;

    /// Must be `#[inline(always)]`, as must all it calls: that is how it gets the instructions.
    fn vector<L: Lanes>(self) -> Self::Output;
}

impl Simd {
    pub const SCALAR: Self = Self(Level::Scalar);

    /// The plain code, and then every instruction set that this processor has, the best last.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        [
            Some(Level::Scalar),
            #[cfg(any(test, debug_assertions))]
            Some(Level::Model),
            #[cfg(target_arch = "aarch64")]
            neon::detected().then_some(Level::Neon),
            #[cfg(target_arch = "x86_64")]
            ssse3::detected().then_some(Level::Ssse3),
            #[cfg(target_arch = "x86_64")]
            avx2::detected().then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::detected().then_some(Level::Avx512),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    pub fn best() -> Self {
        Self::available().next_back().unwrap_or(Self::SCALAR)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            #[cfg(any(test, debug_assertions))]
            Level::Model => "model",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
            #[cfg(target_arch = "x86_64")]
            Level::Ssse3 => "ssse3",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Scalar => kernel.plain(),
            #[cfg(any(test, debug_assertions))]
            Level::Model => model::run(kernel),
            // SAFETY: only `available` makes this level, after detecting its instructions.
            #[cfg(target_arch = "aarch64")]
            Level::Neon => unsafe { neon::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Ssse3 => unsafe { ssse3::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::run(kernel) },
        }
    }

    /// Runs ordinary code compiled for this instruction set, for the compiler to vectorise. Mark
    /// the closure, and whatever is hot inside it, `#[inline(always)]`.
    #[inline]
    pub fn vectorize<T>(self, job: impl FnOnce() -> T) -> T {
        struct Job<F>(F);
        impl<T, F: FnOnce() -> T> Kernel for Job<F> {
            type Output = T;
            #[inline(always)]
            fn plain(self) -> T {
                self.0()
            }
            #[inline(always)]
            fn vector<L: Lanes>(self) -> T {
                self.0()
            }
        }
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::run(Job(job)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::run(Job(job)) },
            // Any x86-64 or Arm build has sixteen-byte registers already.
            _ => Job(job).plain(),
        }
    }
}
