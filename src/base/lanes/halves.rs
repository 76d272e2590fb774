//! Lanes as pairs of 16-bit numbers, which index a table of 65,536 with no check.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_mm256_storeu_si256, _mm512_storeu_si512};

#[cfg(target_arch = "x86_64")]
use super::{Lanes, avx2::Avx2, avx512::Avx512};

pub trait Halves {
    /// Stores the low and the high half of each lane.
    fn store_halves(self, halves: &mut [[u16; 2]]);
}

#[cfg(target_arch = "x86_64")]
impl Halves for Avx2 {
    #[inline(always)]
    fn store_halves(self, halves: &mut [[u16; 2]]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm256_storeu_si256(halves[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Halves for Avx512 {
    #[inline(always)]
    fn store_halves(self, halves: &mut [[u16; 2]]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm512_storeu_si512(halves[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }
}
