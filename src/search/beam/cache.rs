//! Asks for memory before it is needed. A wide level doesn't stay in the cache from one pass to the next.

use crate::base::cpu;

/// The bytes that are fetched together.
pub const LINE: usize = 64;

#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    items.iter().step_by(LINE / size_of::<T>()).for_each(cpu::prefetch);
}
