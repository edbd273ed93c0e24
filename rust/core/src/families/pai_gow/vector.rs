//! The classes of a register of seven-card hands.

use super::class::flush_class_of;
use crate::cards::rank_numbers::rank_numbers;
use crate::eval::vector::Flush;
use crate::simd::{Lanes, sort_falling};
use crate::{Card, CardSet};

/// The set of each card, whatever suit the joker was swapped into.
static SETS: [CardSet; 256] = {
    let (mut sets, mut code) = ([CardSet::of(Card::JOKER); 256], 0);
    while code < Card::JOKER.code() {
        sets[code as usize] = CardSet::of(Card::known(code));
        code += 1;
    }
    sets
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
        let [high, low] = rank_numbers(self.swapped);
        let joker = self.swapped[0].above(Card::JOKER.code() - 1);
        L::store_words([joker.keep(1), high, low], classes);

        // One hand in 22 holds a flush: too few to be worth a second pass over every lane.
        let mut cards = [[0; 64]; 7];
        for (card, bytes) in self.swapped.iter().zip(&mut cards) {
            card.store(bytes);
        }
        let mut flushes = self.flushes;
        while flushes != 0 {
            let lane = flushes.trailing_zeros() as usize % 64;
            let mut hand = CardSet::EMPTY;
            for bytes in &cards {
                hand = hand | SETS[usize::from(bytes[lane])];
            }
            classes[lane] = flush_class_of(hand, 0) as u32;
            flushes &= flushes - 1;
        }
    }
}
