//! Sixty-four lanes. The compiler turns the masks back into mask registers where that pays.

use std::arch::x86_64::*;

use super::lanes::{intrinsics, operators};
use super::{Kernel, Lanes, Table};

pub(super) fn detected() -> bool {
    super::avx2::detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi8,
    Sub sub _mm512_sub_epi8,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512
);

impl Lanes for Avx512 {
    const COUNT: usize = 64;

    intrinsics! {
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn repeat(table: &Table) -> Self {
            Self(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())))
        }
        fn load(bytes: &[u8]) -> Self { Self(_mm512_loadu_si512(bytes[..64].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) {
            _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0)
        }
        fn load_groups(bytes: &[u8], stride: usize) -> Self {
            let start = bytes[..3 * stride + 16].as_ptr();
            let low = _mm256_loadu2_m128i(start.add(stride).cast(), start.cast());
            let high = _mm256_loadu2_m128i(start.add(3 * stride).cast(), start.add(2 * stride).cast());
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
        }
        fn store_groups(self, bytes: &mut [u8], stride: usize) {
            let start = bytes[..3 * stride + 16].as_mut_ptr();
            let (low, high) = (_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0));
            _mm256_storeu2_m128i(start.add(stride).cast(), start.cast(), low);
            _mm256_storeu2_m128i(start.add(3 * stride).cast(), start.add(2 * stride).cast(), high);
        }
        fn store_words(bytes: [Self; 3], words: &mut [u32]) {
            // Unpacking stays within each quarter, so first move every four lanes to their quarter.
            let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
            let high = _mm512_permutexvar_epi32(order, bytes[0].0);
            let middle = _mm512_permutexvar_epi32(order, bytes[1].0);
            let low = _mm512_permutexvar_epi32(order, bytes[2].0);
            let zero = _mm512_setzero_si512();
            let (a, b) = (_mm512_unpacklo_epi8(low, middle), _mm512_unpacklo_epi8(high, zero));
            let (c, d) = (_mm512_unpackhi_epi8(low, middle), _mm512_unpackhi_epi8(high, zero));
            let start: *mut __m512i = words[..64].as_mut_ptr().cast();
            _mm512_storeu_si512(start, _mm512_unpacklo_epi16(a, b));
            _mm512_storeu_si512(start.add(1), _mm512_unpackhi_epi16(a, b));
            _mm512_storeu_si512(start.add(2), _mm512_unpacklo_epi16(c, d));
            _mm512_storeu_si512(start.add(3), _mm512_unpackhi_epi16(c, d));
        }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epu8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self {
            Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)))
        }
        fn exceeds(self, other: Self) -> Self {
            Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)))
        }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm512_mask_blend_epi8(self.bits(), no.0, yes.0))
        }
        fn bits(self) -> u64 { _mm512_movepi8_mask(self.0) }
        fn shuffle(self, places: Self) -> Self { Self(_mm512_shuffle_epi8(self.0, places.0)) }
        fn shift_pairs_right(self, bits: i32) -> Self {
            Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_pairs_left(self, bits: i32) -> Self {
            Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn add_longs(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn shift_longs_right(self, bits: i32) -> Self {
            Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn shift_longs_left(self, bits: i32) -> Self {
            Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits)))
        }
        fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self {
            let ([Self(a), Self(b)], bound) = (pairs, _mm512_set1_epi16(bound.into()));
            let packed = _mm512_packus_epi16(_mm512_mulhi_epu16(a, bound), _mm512_mulhi_epu16(b, bound));
            Self(_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed))
        }
        fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self {
            let (bound, limit) = (_mm512_set1_epi16(bound.into()), _mm512_set1_epi16(limit as i16));
            let a = _mm512_subs_epu16(limit, _mm512_mullo_epi16(pairs[0].0, bound));
            Self(a) | Self(_mm512_subs_epu16(limit, _mm512_mullo_epi16(pairs[1].0, bound)))
        }
    }
}
