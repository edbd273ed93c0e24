//! The costly steps of a round, for a whole batch, in a plain and a vector version. Games are
//! written once, against either.

use std::marker::PhantomData;

use super::{BATCH, Column};
use crate::eval::vector;
use crate::simd::{Kernel, Lanes, sort_falling};
use crate::{Card, Ranking, Strength, evaluate};

pub(crate) trait Steps {
    /// The standard strength of the first five positions.
    fn strengths(positions: &[Column]) -> [Strength; BATCH];

    fn run<K: Kernel>(kernel: K) -> K::Output;

    /// The lanes in which `flags` is not zero.
    fn flagged(flags: &Column) -> Flagged;
}

/// The hand that one round of a batch has in the first `N` positions.
#[inline(always)]
pub(crate) fn hand<const N: usize>(positions: &[Column], lane: usize) -> [Card; N] {
    std::array::from_fn(|i| Card::known(positions[i][lane % BATCH]))
}

/// Lanes, as bits.
pub(crate) struct Flagged(u64);

impl Iterator for Flagged {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % BATCH);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

pub(crate) struct Plain;

impl Steps for Plain {
    fn strengths(positions: &[Column]) -> [Strength; BATCH] {
        std::array::from_fn(|lane| evaluate(hand::<5>(positions, lane).into(), Ranking::STANDARD))
    }

    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.plain()
    }

    fn flagged(flags: &Column) -> Flagged {
        Flagged(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag != 0)))
    }
}

pub(crate) struct Vector<L>(PhantomData<L>);

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub fn load<const N: usize>(positions: &[Column], lane: usize) -> [L; N] {
        let mut cards = [L::splat(0); N];
        for (card, column) in cards.iter_mut().zip(&positions[..N]) {
            *card = L::load(&column[lane..]);
        }
        cards
    }
}

impl<L: Lanes> Steps for Vector<L> {
    #[inline(always)]
    fn strengths(positions: &[Column]) -> [Strength; BATCH] {
        let mut words = [0; BATCH];
        for lane in (0..BATCH).step_by(L::COUNT) {
            let cards = sort_falling(Self::load(positions, lane));
            let strengths = vector::evaluate::<L, 5, false>(cards, Ranking::STANDARD);
            L::store_words(strengths, &mut words[lane..]);
        }
        let mut strengths = [Strength::default(); BATCH];
        for (strength, word) in strengths.iter_mut().zip(words) {
            *strength = Strength(word);
        }
        strengths
    }

    #[inline(always)]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.vector::<L>()
    }

    #[inline(always)]
    fn flagged(flags: &Column) -> Flagged {
        let mut clear = 0;
        for lane in (0..BATCH).step_by(L::COUNT) {
            clear |= L::load(&flags[lane..]).is(0).bits() << lane;
        }
        Flagged(!clear)
    }
}
