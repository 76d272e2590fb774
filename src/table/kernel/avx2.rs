use core::arch::x86_64::*;

use super::vector::{Algorithm, LANE, Vector};

pub fn is_available() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    return cfg!(target_feature = "avx2");
}

#[target_feature(enable = "avx2")]
pub fn run(algorithm: impl Algorithm) -> usize {
    algorithm.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! binary {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Avx2) -> Avx2 {
            // SAFETY: this type is used only under `run`, which needs AVX2.
            Avx2(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Vector for Avx2 {
    const BYTES: usize = 2 * LANE;

    binary! {
        add => _mm256_add_epi8,
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        max => _mm256_max_epu8,
        equal => _mm256_cmpeq_epi8,
        greater => _mm256_cmpgt_epi8,
        pick => _mm256_shuffle_epi8,
    }

    #[inline(always)]
    fn splat(byte: u8) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Avx2 {
        // SAFETY: under `run`, and the slice is as long as the load.
        Avx2(unsafe { _mm256_loadu_si256(bytes[..Self::BYTES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_lanes(bytes: &[u8], gap: usize) -> Avx2 {
        // SAFETY: under `run`, and the second lane, which ends last, is within the slice.
        Avx2(unsafe { _mm256_loadu2_m128i(bytes[gap..][..LANE].as_ptr().cast(), bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm256_storeu_si256(bytes[..Self::BYTES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Avx2) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn interleave(self, other: Avx2) -> [Avx2; 2] {
        // SAFETY: under `run`.
        unsafe { [Avx2(_mm256_unpacklo_epi8(self.0, other.0)), Avx2(_mm256_unpackhi_epi8(self.0, other.0))] }
    }

    #[inline(always)]
    fn store_numbers(self, [second, third, fourth]: [u8; 3], numbers: &mut [u32]) {
        let (first_lane, second_lane) = numbers[..LANE + 4].split_at_mut(LANE);
        // SAFETY: under `run`, and each slice is as long as its store.
        unsafe {
            let halves = _mm256_maddubs_epi16(self.0, _mm256_set1_epi32(i32::from_le_bytes([second, 1, fourth, 1])));
            let whole = _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | (i32::from(third) * i32::from(fourth))));
            _mm256_storeu2_m128i(second_lane.as_mut_ptr().cast(), first_lane.as_mut_ptr().cast(), whole);
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: under `run`.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}
