use core::arch::aarch64::*;

use super::vector::{LANE, Vector};

#[derive(Clone, Copy)]
pub struct Neon(uint8x16_t);

macro_rules! binary {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Neon) -> Neon {
            // SAFETY: this module is compiled only for targets with NEON.
            Neon(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Vector for Neon {
    const BYTES: usize = LANE;

    binary! {
        add => vaddq_u8,
        and => vandq_u8,
        and_not => vbicq_u8,
        or => vorrq_u8,
        xor => veorq_u8,
        max => vmaxq_u8,
        equal => vceqq_u8,
        greater => vcgtq_u8,
        pick => vqtbl1q_u8,
    }

    #[inline(always)]
    fn splat(byte: u8) -> Neon {
        // SAFETY: the target has NEON.
        Neon(unsafe { vdupq_n_u8(byte) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Neon {
        // SAFETY: the target has NEON, and the slice is as long as the load.
        Neon(unsafe { vld1q_u8(bytes[..LANE].as_ptr()) })
    }

    #[inline(always)]
    fn load_lanes(bytes: &[u8], _gap: usize) -> Neon {
        Neon::load(bytes)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: the target has NEON, and the slice is as long as the store.
        unsafe { vst1q_u8(bytes[..LANE].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn interleave(self, other: Neon) -> [Neon; 2] {
        // SAFETY: the target has NEON.
        unsafe { [Neon(vzip1q_u8(self.0, other.0)), Neon(vzip2q_u8(self.0, other.0))] }
    }

    #[inline(always)]
    fn store_numbers(self, [second, third, fourth]: [u8; 3], numbers: &mut [u32]) {
        let (byte_weights, half_weights) =
            (u32::from_le_bytes([second, 1, fourth, 1]), 1 << 16 | (u32::from(third) * u32::from(fourth)));
        // SAFETY: the target has NEON, and the slice is as long as the store.
        unsafe {
            let weights = vreinterpretq_u8_u32(vdupq_n_u32(byte_weights));
            let halves =
                vpaddq_u16(vmull_u8(vget_low_u8(self.0), vget_low_u8(weights)), vmull_high_u8(self.0, weights));
            let weights = vreinterpretq_u16_u32(vdupq_n_u32(half_weights));
            let whole =
                vpaddq_u32(vmull_u16(vget_low_u16(halves), vget_low_u16(weights)), vmull_high_u16(halves, weights));
            vst1q_u32(numbers[..4].as_mut_ptr(), whole);
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u8(self.0) == 0 }
    }
}
