//! Asks for memory before it is needed. A wide level doesn't stay in the cache from one pass to the next.

use crate::base::cpu;

/// The bytes that are fetched together.
pub const LINE: usize = 64;
/// About the bytes that a core has to itself.
const NEAR: usize = 1 << 20;

#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    items.iter().step_by(LINE / size_of::<T>()).for_each(cpu::prefetch);
}

/// Reads as much of a table as is likely to stay near. In sequence that is quick, and so many prefetches would be dropped.
pub fn warm(table: &[u16]) {
    let lines = table.iter().step_by(LINE / size_of::<u16>()).take(NEAR / LINE);
    std::hint::black_box(lines.fold(0, |bits, item| bits ^ item));
}
