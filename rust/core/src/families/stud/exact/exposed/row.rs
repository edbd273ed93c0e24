//! A number for each kind of discard, in a form that vectorises.

use num_traits::{NumAssign, PrimInt, Signed};

/// What nets are added up in. Narrow lanes are the faster, where the prices allow them.
pub trait Net: PrimInt + Signed + NumAssign + From<i32> + TryFrom<i64> + Sync {}
impl Net for i32 {}
impl Net for i64 {}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T, const W: usize>(pub [T; W]);

impl<T: Net, const W: usize> Row<T, W> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self([T::zero(); W])
    }

    #[inline(always)]
    pub fn of(lane: impl Fn(usize) -> T) -> Self {
        let mut row = Self::zero();
        for n in 0..W {
            row.0[n] = lane(n);
        }
        row
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, times: i32) {
        for n in 0..W {
            self.0[n] += other.0[n] * times.into();
        }
    }

    /// Adds a row for each of so many `cards` of a kind, which the discard's own lane has one fewer of.
    #[inline(always)]
    pub fn add_draws(&mut self, other: &Self, cards: i32, kind: usize) {
        for n in 0..W {
            let own = i32::from(n as i32 == kind as i32) & i32::from(cards > 0);
            self.0[n] += other.0[n] * (cards - own).into();
        }
    }

    /// A bit for each lane that is greater than the other's.
    #[inline(always)]
    pub fn above(&self, other: &Self) -> u32 {
        let mut lanes = 0;
        for n in 0..W {
            lanes |= u32::from(self.0[n] > other.0[n]) << n;
        }
        lanes
    }
}
