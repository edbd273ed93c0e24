//! Hints for code that works through hundreds of megabytes. They change speed, and nothing else.

use bytemuck::Zeroable;

/// The bytes in a huge page.
pub const HUGE_PAGE: usize = 2 << 20;

/// An array of zeros, in huge pages where Linux gives them on request. Faulting in small pages
/// can take as long as the work that is done in them.
pub fn zeros<T: Zeroable>(count: usize) -> Vec<T> {
    let array = bytemuck::zeroed_vec(count);
    #[cfg(target_os = "linux")]
    {
        let start = array.as_ptr() as *mut u8;
        let before = start.align_offset(HUGE_PAGE);
        let bytes = size_of_val::<[T]>(&array).saturating_sub(before) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range is inside the array, and this advice leaves its contents alone.
            unsafe { libc::madvise(start.add(before).cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    array
}

/// Starts to bring `items` into the cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    for _item in items.iter().step_by(64usize.div_ceil(size_of::<T>())).chain(items.last()) {
        // SAFETY: every x86-64 processor has the instruction, and it only reads.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
        }
    }
}
