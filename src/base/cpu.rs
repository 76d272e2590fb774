//! What depends on the processor. Nothing here changes a result.

#![allow(unsafe_code, reason = "instructions that not every processor has")]

/// Runs `work`, compiled for the widest instructions that this processor has, as far as it is inlined.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if has_avx2() {
            // SAFETY: the processor has each of the features.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// With the instructions for bits that came along with it.
#[cfg(all(target_arch = "x86_64", feature = "std"))]
#[inline(always)]
pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// The bytes that are fetched together.
#[cfg(feature = "std")]
pub const LINE: usize = 64;

/// Starts to bring a value into the cache, where the processor has a way to ask.
#[cfg(feature = "std")]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(feature = "std")]
#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    items.iter().step_by(LINE / size_of::<T>()).for_each(prefetch);
}
