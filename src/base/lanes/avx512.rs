use std::arch::x86_64::*;

use super::vector::{Kernel, Lanes, last_offset, operators};
use crate::base::cpu;

/// The earlier processors with AVX-512 lack the count of bits, and slow down for wide vectors.
pub fn is_available() -> bool {
    cpu::has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators! {
    Avx512:
    Add add _mm512_add_epi32,
    Sub sub _mm512_sub_epi32,
    Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32,
}

impl From<u32> for Avx512 {
    #[inline(always)]
    fn from(word: u32) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_set1_epi32(word.cast_signed()) })
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;

    type Mask = __mmask16;

    #[inline(always)]
    fn load(words: &[u32]) -> Avx512 {
        // SAFETY: under `run`, and the slice is as long as the load.
        Avx512(unsafe { _mm512_loadu_si512(words[..Self::COUNT].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_long(words: &[u64]) -> [Avx512; 2] {
        let (words, lows) = (words[..Self::COUNT].as_ptr().cast::<__m512i>(), Self::numbers() * 2);
        // SAFETY: under `run`, and the slice is as long as the two loads.
        unsafe {
            let (first, second) = (_mm512_loadu_si512(words), _mm512_loadu_si512(words.add(1)));
            [
                Avx512(_mm512_permutex2var_epi32(first, lows.0, second)),
                Avx512(_mm512_permutex2var_epi32(first, (lows + 1).0, second)),
            ]
        }
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm512_storeu_si512(words[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [[u16; 2]]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm512_storeu_si512(halves[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_long(self, highs: Avx512, words: &mut [u64]) {
        let turns = Self::numbers() >> 1 | (Self::numbers() & 1) << 4;
        for (words, turns) in words[..Self::COUNT].chunks_exact_mut(8).zip([turns, turns + 8]) {
            // SAFETY: under `run`, and the chunk is as long as the store.
            unsafe {
                _mm512_storeu_si512(words.as_mut_ptr().cast(), _mm512_permutex2var_epi32(self.0, turns.0, highs.0))
            }
        }
    }

    #[inline(always)]
    fn min(self, other: impl Into<Avx512>) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_min_epu32(self.0, other.into().0) })
    }

    #[inline(always)]
    fn signed_shr(self, bits: impl Into<Avx512>) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_srav_epi32(self.0, bits.into().0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn first_one(self) -> Avx512 {
        ((self - 1) & (self ^ !0)).count_ones()
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Avx512>) -> __mmask16 {
        // SAFETY: under `run`.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.into().0) }
    }

    #[inline(always)]
    fn exceeds(self, other: impl Into<Avx512>) -> __mmask16 {
        // SAFETY: under `run`.
        unsafe { _mm512_cmpgt_epi32_mask(self.0, other.into().0) }
    }

    #[inline(always)]
    fn select(mask: __mmask16, if_true: impl Into<Avx512>, if_false: impl Into<Avx512>) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_mask_blend_epi32(mask, if_false.into().0, if_true.into().0) })
    }

    #[inline(always)]
    fn bits(mask: __mmask16) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn pick<const LEN: usize>(table: &[u32; LEN], indices: Avx512) -> Avx512 {
        const { assert!(matches!(LEN, 8 | 16 | 32)) };
        // SAFETY: under `run`, and the table is at least as long as the load.
        Avx512(unsafe {
            match LEN {
                8 => _mm512_permutexvar_epi32(
                    indices.0,
                    _mm512_broadcast_i32x8(_mm256_loadu_epi32(table.as_ptr().cast())),
                ),
                16 => _mm512_permutexvar_epi32(indices.0, Self::load(table).0),
                _ => _mm512_permutex2var_epi32(Self::load(table).0, indices.0, Self::load(&table[16..]).0),
            }
        })
    }

    #[inline(always)]
    fn gather(bytes: &[u8], offsets: Avx512) -> Avx512 {
        // SAFETY: under `run`, and every offset has four bytes after it.
        Avx512(unsafe { _mm512_i32gather_epi32::<1>(offsets.min(last_offset(bytes)).0, bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn compress(self, bits: u32) -> Avx512 {
        // SAFETY: under `run`.
        Avx512(unsafe { _mm512_mask_compress_epi32(self.0, bits as __mmask16, self.0) })
    }
}
