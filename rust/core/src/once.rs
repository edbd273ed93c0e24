//! Values that are made on first use, and that nobody waits for.
//!
//! The standard library's cells make other threads wait for the first. A process forked meanwhile
//! lacks that thread, and would wait for ever. Here each thread that finds no value makes one, and
//! the first to finish is kept. So use a costly value once before sharing out work that needs it.

use std::ops::Deref;

pub use once_cell::race::OnceBox;

/// A static that is made on first use.
pub struct Lazy<T> {
    value: OnceBox<T>,
    make: fn() -> T,
}

impl<T> Lazy<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self { value: OnceBox::new(), make }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.make)()))
    }
}
