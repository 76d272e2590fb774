use std::{
    arch::x86_64::*,
    ops::{BitAnd, BitOr},
};

use super::vector::{Kernel, Lanes, last_offset, operators};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators! {
    Avx2:
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32,
}

/// All ones in each lane that is true.
#[derive(Clone, Copy)]
struct Mask(Avx2);

impl BitAnd for Mask {
    type Output = Mask;

    #[inline(always)]
    fn bitand(self, other: Mask) -> Mask {
        Mask(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    #[inline(always)]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

/// For each set of lanes, their numbers in turn, a nibble each.
static MEMBERS: [u32; 256] = {
    let (mut members, mut set) = ([0; _], 1_usize);
    while set < members.len() {
        members[set] = members[set & (set - 1)] << 4 | set.trailing_zeros();
        set += 1;
    }
    members
};

impl From<u32> for Avx2 {
    #[inline(always)]
    fn from(word: u32) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_set1_epi32(word.cast_signed()) })
    }
}

impl Avx2 {
    #[inline(always)]
    fn permuted(self, indices: Avx2) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_permutevar8x32_epi32(self.0, indices.0) })
    }

    #[inline(always)]
    fn pick_of_16(table: &[u32], indices: Avx2) -> Avx2 {
        Avx2::select(
            Mask(indices << 28),
            Avx2::load(&table[8..]).permuted(indices),
            Avx2::load(table).permuted(indices),
        )
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    type Mask = Mask;

    #[inline(always)]
    fn load(words: &[u32]) -> Avx2 {
        // SAFETY: under `run`, and the slice is as long as the load.
        Avx2(unsafe { _mm256_loadu_si256(words[..Self::COUNT].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_long(words: &[u64]) -> [Avx2; 2] {
        let quarters = words[..Self::COUNT].as_ptr().cast::<f32>();
        // SAFETY: under `run`, and the slice has four quarters of four such numbers.
        unsafe {
            let (even, odd) =
                (_mm256_loadu2_m128(quarters.add(8), quarters), _mm256_loadu2_m128(quarters.add(12), quarters.add(4)));
            let (lows, highs) = (_mm256_shuffle_ps::<0x88>(even, odd), _mm256_shuffle_ps::<0xdd>(even, odd));
            [Avx2(_mm256_castps_si256(lows)), Avx2(_mm256_castps_si256(highs))]
        }
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm256_storeu_si256(words[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [[u16; 2]]) {
        // SAFETY: under `run`, and the slice is as long as the store.
        unsafe { _mm256_storeu_si256(halves[..Self::COUNT].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_long(self, highs: Avx2, words: &mut [u64]) {
        let quarters = words[..Self::COUNT].as_mut_ptr().cast::<__m128i>();
        // SAFETY: under `run`, and the slice has four such quarters.
        unsafe {
            _mm256_storeu2_m128i(quarters.add(2), quarters, _mm256_unpacklo_epi32(self.0, highs.0));
            _mm256_storeu2_m128i(quarters.add(3), quarters.add(1), _mm256_unpackhi_epi32(self.0, highs.0));
        }
    }

    #[inline(always)]
    fn min(self, other: impl Into<Avx2>) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_min_epu32(self.0, other.into().0) })
    }

    #[inline(always)]
    fn signed_shr(self, bits: impl Into<Avx2>) -> Avx2 {
        // SAFETY: under `run`.
        Avx2(unsafe { _mm256_srav_epi32(self.0, bits.into().0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Avx2 {
        let [low, high] = [self & 0x0f0f_0f0f, self >> 4 & 0x0f0f_0f0f];
        // SAFETY: under `run`.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let bytes = _mm256_add_epi8(_mm256_shuffle_epi8(ones, low.0), _mm256_shuffle_epi8(ones, high.0));
            Avx2(_mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1)))
        }
    }

    /// It is the exponent of that bit alone.
    #[inline(always)]
    fn first_one(self) -> Avx2 {
        // SAFETY: under `run`.
        (Avx2(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps((self & (Avx2::from(0) - self)).0)) }) >> 23) + 1
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Avx2>) -> Mask {
        // SAFETY: under `run`.
        Mask(Avx2(unsafe { _mm256_cmpeq_epi32(self.0, other.into().0) }))
    }

    #[inline(always)]
    fn exceeds(self, other: impl Into<Avx2>) -> Mask {
        // SAFETY: under `run`.
        Mask(Avx2(unsafe { _mm256_cmpgt_epi32(self.0, other.into().0) }))
    }

    /// It looks only at each lane's top bit.
    #[inline(always)]
    fn select(mask: Mask, if_true: impl Into<Avx2>, if_false: impl Into<Avx2>) -> Avx2 {
        // SAFETY: under `run`.
        unsafe {
            let (if_true, if_false) = (_mm256_castsi256_ps(if_true.into().0), _mm256_castsi256_ps(if_false.into().0));
            Avx2(_mm256_castps_si256(_mm256_blendv_ps(if_false, if_true, _mm256_castsi256_ps(mask.0.0))))
        }
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        // SAFETY: under `run`.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask.0.0)) }.cast_unsigned()
    }

    #[inline(always)]
    fn pick<const LEN: usize>(table: &[u32; LEN], indices: Avx2) -> Avx2 {
        const { assert!(matches!(LEN, 8 | 16 | 32)) };
        match LEN {
            8 => Avx2::load(table).permuted(indices),
            16 => Avx2::pick_of_16(table, indices),
            _ => Avx2::select(
                Mask(indices << 27),
                Avx2::pick_of_16(&table[16..], indices),
                Avx2::pick_of_16(table, indices),
            ),
        }
    }

    #[inline(always)]
    fn gather(bytes: &[u8], offsets: Avx2) -> Avx2 {
        // SAFETY: under `run`, and every offset has four bytes after it.
        Avx2(unsafe { _mm256_i32gather_epi32::<1>(bytes.as_ptr().cast(), offsets.min(last_offset(bytes)).0) })
    }

    #[inline(always)]
    fn compress(self, bits: u32) -> Avx2 {
        self.permuted(Avx2::from(MEMBERS[bits as usize % MEMBERS.len()]) >> (Avx2::numbers() << 2))
    }
}
