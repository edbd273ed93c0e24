//! Sixty-four lanes in plain code, so that tests run the widest kernels on any processor.
//!
//! It is also the definition that the real registers are tested against. It panics wherever they
//! differ from each other, so a kernel that passes here relies on the quirks of none.

use std::array::from_fn;

use super::{Kernel, Lanes, Table};

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Model>()
}

#[derive(Clone, Copy)]
struct Model([u8; 64]);

impl Model {
    // Inlined into every kernel, these loops would take minutes to compile.
    #[inline(never)]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline(never)]
    fn map_pairs(self, change: impl Fn(u16) -> u16) -> Self {
        let pairs: [[u8; 2]; 32] = bytemuck::cast(self.0);
        Self(bytemuck::cast(pairs.map(|pair| change(u16::from_le_bytes(pair)).to_le_bytes())))
    }

    #[inline(never)]
    fn zip_longs(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b] = [self, other]
            .map(|all| bytemuck::cast::<_, [[u8; 8]; 8]>(all.0).map(u64::from_le_bytes));
        Self(bytemuck::cast(from_fn::<_, 8, _>(|n| combine(a[n], b[n]).to_le_bytes())))
    }

    #[inline(never)]
    fn mask(self) -> Self {
        let stray = self.0.iter().fold(0, |stray, lane| stray | lane.wrapping_add(1) >> 1);
        assert!(stray == 0, "not a mask: {:?}", self.0);
        self
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident $combine:path),*) => {$(
        impl std::ops::$operator for Model {
            type Output = Self;
            fn $name(self, other: Self) -> Self { self.zip(other, $combine) }
        }
    )*};
}

operators!(
    Add add u8::wrapping_add,
    Sub sub u8::wrapping_sub,
    BitAnd bitand std::ops::BitAnd::bitand,
    BitOr bitor std::ops::BitOr::bitor,
    BitXor bitxor std::ops::BitXor::bitxor
);

impl Lanes for Model {
    const COUNT: usize = 64;

    fn splat(byte: u8) -> Self {
        Self([byte; 64])
    }

    fn repeat(table: &Table) -> Self {
        Self(bytemuck::cast([*table; 4]))
    }

    fn load(bytes: &[u8]) -> Self {
        Self::load_groups(bytes, 16)
    }

    fn store(self, bytes: &mut [u8]) {
        self.store_groups(bytes, 16);
    }

    #[inline(never)]
    fn load_groups(bytes: &[u8], stride: usize) -> Self {
        let mut lanes = [0; 64];
        for (group, lanes) in lanes.chunks_mut(16).enumerate() {
            lanes.copy_from_slice(&bytes[group * stride..][..16]);
        }
        Self(lanes)
    }

    #[inline(never)]
    fn store_groups(self, bytes: &mut [u8], stride: usize) {
        for (group, lanes) in self.0.chunks(16).enumerate() {
            bytes[group * stride..][..16].copy_from_slice(lanes);
        }
    }

    #[inline(never)]
    fn store_words([high, middle, low]: [Self; 3], words: &mut [u32]) {
        for (lane, word) in words[..64].iter_mut().enumerate() {
            *word = u32::from_be_bytes([0, high.0[lane], middle.0[lane], low.0[lane]]);
        }
    }

    fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }

    fn max(self, other: Self) -> Self {
        self.zip(other, u8::max)
    }

    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| if a == b { 255 } else { 0 })
    }

    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| if a as i8 > b as i8 { 255 } else { 0 })
    }

    #[inline(never)]
    fn select(self, yes: Self, no: Self) -> Self {
        let mask = self.mask().0;
        Self(from_fn(|lane| mask[lane] & yes.0[lane] | !mask[lane] & no.0[lane]))
    }

    #[inline(never)]
    fn bits(self) -> u64 {
        self.mask().0.iter().rev().fold(0, |bits, &lane| bits << 1 | u64::from(lane != 0))
    }

    #[inline(never)]
    fn shuffle(self, places: Self) -> Self {
        Self(from_fn(|lane| self.0[lane / 16 * 16..][..16][usize::from(places.0[lane])]))
    }

    fn shift_pairs_right(self, bits: i32) -> Self {
        self.map_pairs(|pair| pair >> bits)
    }

    fn shift_pairs_left(self, bits: i32) -> Self {
        self.map_pairs(|pair| pair << bits)
    }

    fn add_longs(self, other: Self) -> Self {
        self.zip_longs(other, u64::wrapping_add)
    }

    fn shift_longs_right(self, bits: i32) -> Self {
        self.zip_longs(self, |long, _| long >> bits)
    }

    fn shift_longs_left(self, bits: i32) -> Self {
        self.zip_longs(self, |long, _| long << bits)
    }

    #[inline(never)]
    fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self {
        let pairs: [[u8; 2]; 64] = bytemuck::cast([pairs[0].0, pairs[1].0]);
        Self(
            pairs
                .map(|pair| ((u32::from(u16::from_le_bytes(pair)) * u32::from(bound)) >> 16) as u8),
        )
    }

    #[inline(never)]
    fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self {
        let below = |pair: u16| u16::from(pair.wrapping_mul(bound.into()) < limit);
        pairs[0].map_pairs(below) | pairs[1].map_pairs(below)
    }

    #[inline(never)]
    fn look_up(self, table: &Table) -> Self {
        Self(self.0.map(|lane| if lane < 128 { table[usize::from(lane % 16)] } else { 0 }))
    }
}
