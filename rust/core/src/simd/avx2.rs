//! Thirty-two lanes.

use std::arch::x86_64::*;

use super::lanes::{intrinsics, operators};
use super::{Kernel, Lanes, Table};

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(Avx2:
    Add add _mm256_add_epi8,
    Sub sub _mm256_sub_epi8,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256
);

impl Lanes for Avx2 {
    const COUNT: usize = 32;

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn repeat(table: &Table) -> Self {
            Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())))
        }
        fn load(bytes: &[u8]) -> Self { Self(_mm256_loadu_si256(bytes[..32].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) {
            _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0)
        }
        fn load_groups(bytes: &[u8], stride: usize) -> Self {
            let start = bytes[..stride + 16].as_ptr();
            Self(_mm256_loadu2_m128i(start.add(stride).cast(), start.cast()))
        }
        fn store_groups(self, bytes: &mut [u8], stride: usize) {
            let start = bytes[..stride + 16].as_mut_ptr();
            _mm256_storeu2_m128i(start.add(stride).cast(), start.cast(), self.0)
        }
        fn store_words(bytes: [Self; 3], words: &mut [u32]) {
            // Unpacking stays within each half, so first move every four lanes to their half.
            let order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
            let high = _mm256_permutevar8x32_epi32(bytes[0].0, order);
            let middle = _mm256_permutevar8x32_epi32(bytes[1].0, order);
            let low = _mm256_permutevar8x32_epi32(bytes[2].0, order);
            let zero = _mm256_setzero_si256();
            let (a, b) = (_mm256_unpacklo_epi8(low, middle), _mm256_unpacklo_epi8(high, zero));
            let (c, d) = (_mm256_unpackhi_epi8(low, middle), _mm256_unpackhi_epi8(high, zero));
            let start: *mut __m256i = words[..32].as_mut_ptr().cast();
            _mm256_storeu_si256(start, _mm256_unpacklo_epi16(a, b));
            _mm256_storeu_si256(start.add(1), _mm256_unpackhi_epi16(a, b));
            _mm256_storeu_si256(start.add(2), _mm256_unpacklo_epi16(c, d));
            _mm256_storeu_si256(start.add(3), _mm256_unpackhi_epi16(c, d));
        }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi8(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm256_cmpgt_epi8(self.0, other.0)) }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm256_blendv_epi8(no.0, yes.0, self.0))
        }
        fn bits(self) -> u64 { u64::from(_mm256_movemask_epi8(self.0) as u32) }
        fn shuffle(self, places: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, places.0)) }
        fn shift_pairs_right(self, bits: i32) -> Self {
            Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_pairs_left(self, bits: i32) -> Self {
            Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn add_longs(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn shift_longs_right(self, bits: i32) -> Self {
            Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_longs_left(self, bits: i32) -> Self {
            Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self {
            let ([Self(a), Self(b)], bound) = (pairs, _mm256_set1_epi16(bound.into()));
            let packed = _mm256_packus_epi16(_mm256_mulhi_epu16(a, bound), _mm256_mulhi_epu16(b, bound));
            Self(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed))
        }
        fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self {
            let (bound, limit) = (_mm256_set1_epi16(bound.into()), _mm256_set1_epi16(limit as i16));
            let a = _mm256_subs_epu16(limit, _mm256_mullo_epi16(pairs[0].0, bound));
            Self(a) | Self(_mm256_subs_epu16(limit, _mm256_mullo_epi16(pairs[1].0, bound)))
        }
    }
}
