//! A number for each rank of the upcard, in a form that the compiler vectorises.
//!
//! A lane whose upcard cannot be dealt holds nonsense and is never read, so arithmetic wraps.

use std::ops::{Add, AddAssign, BitAnd, Deref, Mul, Sub};

use bytemuck::{cast, cast_ref};

use crate::Category;
use crate::families::stud::exact::prices::{Prices, Showdown};
use crate::families::stud::{Counts, Outcome};

pub const LANES: usize = 16;
pub const ALL_RANKS: u16 = 0x1FFF;

/// Held in a register's type, which stops the compiler from taking a row apart lane by lane. No
/// instruction is asked for by name, so any processor will do.
#[cfg(target_arch = "x86_64")]
type Half = std::arch::x86_64::__m256i;
#[cfg(not(target_arch = "x86_64"))]
type Half = [i32; 8];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row([Half; 2]);

impl Row {
    pub const ZERO: Self = Self::of([0; LANES]);

    #[inline(always)]
    pub const fn of(lanes: [i32; LANES]) -> Self {
        // SAFETY: both are 64 bytes of integers, for which any bits are valid.
        Self(unsafe { std::mem::transmute::<[i32; LANES], [Half; 2]>(lanes) })
    }

    #[inline(always)]
    pub fn all(number: i32) -> Self {
        Self([cast([number; 8]); 2])
    }

    /// `number` in the lanes of these ranks, and zero in the others.
    #[inline(always)]
    pub fn at(ranks: u16, number: i32) -> Self {
        static MASKS: [Row; 256] = {
            let (mut masks, mut bits) = ([Row::ZERO; 256], 0);
            while bits < 256 {
                let (mut lanes, mut lane) = ([0; LANES], 0);
                while lane < 8 {
                    lanes[lane] = -((bits >> lane & 1) as i32);
                    lane += 1;
                }
                masks[bits] = Row::of(lanes);
                bits += 1;
            }
            masks
        };
        let [low, high] = ranks.to_le_bytes();
        Self([MASKS[usize::from(low)].0[0], MASKS[usize::from(high)].0[0]]) & Self::all(number)
    }
}

impl Default for Row {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl Deref for Row {
    type Target = [i32; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        cast_ref(&self.0)
    }
}

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident, $operation:path) => {
        impl $trait for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                #[inline(always)]
                fn half(a: Half, b: Half) -> Half {
                    let (mut a, b): ([i32; 8], [i32; 8]) = (cast(a), cast(b));
                    for lane in 0..8 {
                        a[lane] = $operation(a[lane], b[lane]);
                    }
                    cast(a)
                }
                Self([half(self.0[0], other.0[0]), half(self.0[1], other.0[1])])
            }
        }
    };
}

lane_by_lane!(Add, add, i32::wrapping_add);
lane_by_lane!(Sub, sub, i32::wrapping_sub);
lane_by_lane!(Mul, mul, i32::wrapping_mul);
lane_by_lane!(BitAnd, bitand, i32::bitand);

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// How one hand fares against the dealer's hands that hold each upcard.
#[derive(Clone, Copy, Default)]
pub struct Rivals {
    pub unqualified: Row,
    pub beaten: Row,
    pub tied: Row,
}

impl Rivals {
    #[inline(always)]
    pub fn showdown(&self, up: usize, category: Category, hands: u32) -> Showdown {
        let (unqualified, beaten) = (self.unqualified[up] as u32, self.beaten[up] as u32);
        Showdown { category, hands, unqualified, beaten, tied: self.tied[up] as u32 }
    }
}

/// The outcomes of a few draws.
pub type Sums = [Row; Outcome::COUNT];

/// The outcomes of any number of draws.
#[derive(Clone, Default)]
pub struct Totals(pub [[i64; LANES]; Outcome::COUNT]);

impl Totals {
    #[inline(always)]
    pub fn add(&mut self, sums: &Sums) {
        for (totals, sums) in self.0.iter_mut().zip(sums) {
            for lane in 0..LANES {
                totals[lane] += i64::from(sums[lane]);
            }
        }
    }

    pub fn net(&self, prices: &Prices, up: usize) -> i128 {
        let nets = self.0.iter().zip(prices.0);
        nets.map(|(counts, price)| i128::from(counts[up]) * i128::from(price)).sum()
    }

    /// Some totals are corrections, which take away: the sum wraps until all are in.
    pub fn count(&self, up: usize, times: u32, counts: &mut Counts) {
        for (count, totals) in counts.iter_mut().zip(&self.0) {
            *count = count.wrapping_add_signed(totals[up] * i64::from(times));
        }
    }
}
