//! Sixteen lanes, on 64-bit Arm.

use std::arch::aarch64::*;

use super::lanes::{intrinsics, operators};
use super::{Kernel, Lanes, Table};

pub(super) fn detected() -> bool {
    // Pairs of lanes and words are laid out as on x86.
    cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon")
}

#[target_feature(enable = "neon")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

operators!(Neon:
    Add add vaddq_u8,
    Sub sub vsubq_u8,
    BitAnd bitand vandq_u8,
    BitOr bitor vorrq_u8,
    BitXor bitxor veorq_u8
);

impl Lanes for Neon {
    const COUNT: usize = 16;

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(vdupq_n_u8(byte)) }
        fn repeat(table: &Table) -> Self { Self(vld1q_u8(table.as_ptr())) }
        fn load(bytes: &[u8]) -> Self { Self(vld1q_u8(bytes[..16].as_ptr())) }
        fn store(self, bytes: &mut [u8]) { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
        fn store_words(bytes: [Self; 3], words: &mut [u32]) {
            let interleaved = uint8x16x4_t(bytes[2].0, bytes[1].0, bytes[0].0, vdupq_n_u8(0));
            vst4q_u8(words[..16].as_mut_ptr().cast(), interleaved)
        }
        fn min(self, other: Self) -> Self { Self(vminq_u8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(vmaxq_u8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(vceqq_u8(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self {
            Self(vcgtq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0)))
        }
        fn select(self, yes: Self, no: Self) -> Self { Self(vbslq_u8(self.0, yes.0, no.0)) }
        fn bits(self) -> u64 {
            // Each lane keeps its own bit. With the halves interleaved, one sum gathers them.
            let own = vandq_u8(self.0, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
            vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(own, vextq_u8::<8>(own, own)))).into()
        }
        fn shuffle(self, places: Self) -> Self { Self(vqtbl1q_u8(self.0, places.0)) }
        fn shift_pairs_left(self, bits: i32) -> Self {
            let pairs = vshlq_u16(vreinterpretq_u16_u8(self.0), vdupq_n_s16(bits as i16));
            Self(vreinterpretq_u8_u16(pairs))
        }
        fn add_longs(self, other: Self) -> Self {
            let sums = vaddq_u64(vreinterpretq_u64_u8(self.0), vreinterpretq_u64_u8(other.0));
            Self(vreinterpretq_u8_u64(sums))
        }
        fn shift_longs_left(self, bits: i32) -> Self {
            let longs = vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(bits.into()));
            Self(vreinterpretq_u8_u64(longs))
        }
        fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self {
            // The high byte's product and the carry from the low byte's, which fit sixteen bits.
            let ([Self(a), Self(b)], bound) = (pairs, vdupq_n_u8(bound));
            let (low, high) = (vuzp1q_u8(a, b), vuzp2q_u8(a, b));
            let first = vshrq_n_u16::<8>(vmull_u8(vget_low_u8(low), vget_low_u8(bound)));
            let first = vmlal_u8(first, vget_low_u8(high), vget_low_u8(bound));
            let second = vmlal_high_u8(vshrq_n_u16::<8>(vmull_high_u8(low, bound)), high, bound);
            Self(vuzp2q_u8(vreinterpretq_u8_u16(first), vreinterpretq_u8_u16(second)))
        }
        fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self {
            let a = vmulq_n_u16(vreinterpretq_u16_u8(pairs[0].0), bound.into());
            let b = vmulq_n_u16(vreinterpretq_u16_u8(pairs[1].0), bound.into());
            Self(vreinterpretq_u8_u16(vqsubq_u16(vdupq_n_u16(limit), vminq_u16(a, b))))
        }
        fn shift_right(self, bits: i32) -> Self { Self(vshlq_u8(self.0, vdupq_n_s8(-bits as i8))) }
    }

    #[inline(always)]
    fn load_groups(bytes: &[u8], _stride: usize) -> Self {
        Self::load(bytes)
    }

    #[inline(always)]
    fn store_groups(self, bytes: &mut [u8], _stride: usize) {
        self.store(bytes);
    }

    #[inline(always)]
    fn shift_pairs_right(self, bits: i32) -> Self {
        self.shift_pairs_left(-bits)
    }

    #[inline(always)]
    fn shift_longs_right(self, bits: i32) -> Self {
        self.shift_longs_left(-bits)
    }

    /// Arm gives zero for every place from 16 up, where x86 ignores the three middle bits.
    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        Self::repeat(table).shuffle(self.keep(0x8F))
    }
}
