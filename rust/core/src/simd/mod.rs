//! Vector code, chosen at run time.
//!
//! A batch job is a [`Kernel`]: a plain version, and a version generic over [`Lanes`] that works on
//! one hand in each byte of a register. [`Simd::run`] picks between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;

pub(crate) use lanes::{Lanes, Table, load_rows, sort_falling, store_rows};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Scalar,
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

    /// Every instruction set that this processor has, the slowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        [
            Some(Level::Scalar),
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
            // SAFETY: only `available` makes this level, after detecting its instructions.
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
        self.run(Job(job))
    }
}
