//! Sixteen lanes, for x86-64 processors without AVX2.

use std::arch::x86_64::*;

use super::lanes::{intrinsics, operators};
use super::{Kernel, Lanes, Table};

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("ssse3")
}

#[target_feature(enable = "ssse3")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Ssse3>()
}

#[derive(Clone, Copy)]
struct Ssse3(__m128i);

operators!(Ssse3:
    Add add _mm_add_epi8,
    Sub sub _mm_sub_epi8,
    BitAnd bitand _mm_and_si128,
    BitOr bitor _mm_or_si128,
    BitXor bitxor _mm_xor_si128
);

impl Lanes for Ssse3 {
    const COUNT: usize = 16;

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(_mm_set1_epi8(byte as i8)) }
        fn repeat(table: &Table) -> Self { Self(_mm_loadu_si128(table.as_ptr().cast())) }
        fn load(bytes: &[u8]) -> Self { Self(_mm_loadu_si128(bytes[..16].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) {
            _mm_storeu_si128(bytes[..16].as_mut_ptr().cast(), self.0)
        }
        fn store_words(bytes: [Self; 3], words: &mut [u32]) {
            let ([Self(high), Self(middle), Self(low)], zero) = (bytes, _mm_setzero_si128());
            let (a, b) = (_mm_unpacklo_epi8(low, middle), _mm_unpacklo_epi8(high, zero));
            let (c, d) = (_mm_unpackhi_epi8(low, middle), _mm_unpackhi_epi8(high, zero));
            let start: *mut __m128i = words[..16].as_mut_ptr().cast();
            _mm_storeu_si128(start, _mm_unpacklo_epi16(a, b));
            _mm_storeu_si128(start.add(1), _mm_unpackhi_epi16(a, b));
            _mm_storeu_si128(start.add(2), _mm_unpacklo_epi16(c, d));
            _mm_storeu_si128(start.add(3), _mm_unpackhi_epi16(c, d));
        }
        fn min(self, other: Self) -> Self { Self(_mm_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm_max_epu8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm_cmpeq_epi8(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm_cmpgt_epi8(self.0, other.0)) }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm_or_si128(_mm_and_si128(self.0, yes.0), _mm_andnot_si128(self.0, no.0)))
        }
        fn bits(self) -> u64 { _mm_movemask_epi8(self.0) as u64 }
        fn shuffle(self, places: Self) -> Self { Self(_mm_shuffle_epi8(self.0, places.0)) }
        fn shift_pairs_right(self, bits: i32) -> Self {
            Self(_mm_srl_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_pairs_left(self, bits: i32) -> Self {
            Self(_mm_sll_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn add_longs(self, other: Self) -> Self { Self(_mm_add_epi64(self.0, other.0)) }
        fn shift_longs_right(self, bits: i32) -> Self {
            Self(_mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_longs_left(self, bits: i32) -> Self {
            Self(_mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self {
            let ([Self(a), Self(b)], bound) = (pairs, _mm_set1_epi16(bound.into()));
            let packed = _mm_packus_epi16(_mm_mulhi_epu16(a, bound), _mm_mulhi_epu16(b, bound));
            Self(packed)
        }
        fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self {
            let (bound, limit) = (_mm_set1_epi16(bound.into()), _mm_set1_epi16(limit as i16));
            let a = _mm_subs_epu16(limit, _mm_mullo_epi16(pairs[0].0, bound));
            Self(a) | Self(_mm_subs_epu16(limit, _mm_mullo_epi16(pairs[1].0, bound)))
        }
    }

    #[inline(always)]
    fn load_groups(bytes: &[u8], _stride: usize) -> Self {
        Self::load(bytes)
    }

    #[inline(always)]
    fn store_groups(self, bytes: &mut [u8], _stride: usize) {
        self.store(bytes);
    }
}
