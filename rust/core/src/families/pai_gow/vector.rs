//! The classes of a register of seven-card hands.

use super::class::{PLACE_VALUES, flush_class_of};
use crate::eval::vector::Flush;
use crate::simd::{Lanes, Table, sort_falling};
use crate::{Card, CardSet};

/// The low and the high bytes of [`PLACE_VALUES`].
const PLACE_BYTES: [[Table; 2]; 7] = {
    let (mut bytes, mut n) = ([[[0; 16]; 2]; 7], 0);
    while n < 7 * 16 {
        let (place, rank) = (n / 16, n % 16);
        [bytes[place][0][rank], bytes[place][1][rank]] = PLACE_VALUES[place][rank].to_le_bytes();
        n += 1;
    }
    bytes
};

/// Hands in the order of [`arrange`](super::arrange).
pub(crate) struct Arranged<L> {
    /// The cards, with suits swapped so that a flush is in clubs. The joker's suit is swapped too.
    pub swapped: [L; 7],
    /// An exclusive or with this undoes the swap.
    pub swap: L,
    flushes: u64,
}

impl<L: Lanes> Arranged<L> {
    #[inline(always)]
    pub fn new(mut cards: [L; 7]) -> Self {
        let flush = Flush::of::<true>(cards);
        let swap = flush.suit & flush.held;
        for card in &mut cards {
            *card = *card ^ swap;
        }
        Self { swapped: sort_falling(cards), swap, flushes: flush.held.bits() }
    }

    /// Writes each hand's class. The hands must be sound.
    #[inline(always)]
    pub fn classify(&self, classes: &mut [u32]) {
        let (mut low, mut high) = (L::splat(0), L::splat(0));
        for (card, [low_bytes, high_bytes]) in self.swapped.iter().rev().zip(&PLACE_BYTES) {
            let rank = card.shift_right(2);
            let sum = low + rank.look_up(low_bytes);
            let no_carry = sum.max(low).equals(sum);
            (low, high) = (sum, high + rank.look_up(high_bytes) + no_carry);
        }
        // Each place without a carry took one off.
        let joker = self.swapped[0].above(Card::JOKER.code() - 1);
        L::store_words([joker.keep(1), high + L::splat(7), low], classes);

        // One hand in 22 holds a flush: too few to be worth a second pass over every lane.
        let mut cards = [[0; 64]; 7];
        for (card, bytes) in self.swapped.iter().zip(&mut cards) {
            card.min(L::splat(Card::JOKER.code())).store(bytes);
        }
        let mut flushes = self.flushes;
        while flushes != 0 {
            let lane = flushes.trailing_zeros() as usize % 64;
            let mut hand = CardSet::EMPTY;
            for bytes in &cards {
                hand = hand | CardSet::of(Card::known(bytes[lane]));
            }
            classes[lane] = flush_class_of(hand, 0) as u32;
            flushes &= flushes - 1;
        }
    }
}
