//! The dealer's hands listed one by one, which is quicker than a formula if few cards are hidden.

use super::deck::Left;
use crate::cards::combinations::for_each_few;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::families::stud::exact::ranks::RANKS;
use crate::{CardSet, Strength};

/// The most hidden cards for which it is.
pub const FEW: usize = 2;

/// The hands that do not qualify, that qualify and are lower than some hand, and that tie with it.
pub type Sums = [i32; 3];

pub struct Few {
    hidden: usize,
    /// The hidden ranks, lowest first, and the strength that they make in mixed suits.
    by_ranks: Vec<([usize; FEW], Strength)>,
    /// Hidden cards that make a flush, and the strengths without it and with it.
    flushes: Vec<(CardSet, [Strength; 2])>,
}

impl Few {
    pub fn new(known: CardSet, unseen: CardSet) -> Self {
        let (hidden, mut by_ranks, mut flushes) = (5 - known.len(), Vec::new(), Vec::new());
        for_each_few(unseen, hidden, &mut |cards| {
            let pattern = RANKS.pattern(RANKS.number((known | cards).by_suit()));
            let strengths = [false, true].map(|flush| RANKS.classes[pattern.class(flush)].strength);
            let mut ranks = [0; FEW];
            ranks.iter_mut().zip(cards.iter()).for_each(|(rank, card)| *rank = card.rank().into());
            by_ranks.push((ranks, strengths[0]));
            if (known | cards).flush_suit().is_some() {
                flushes.push((cards, strengths));
            }
        });
        by_ranks.sort_unstable();
        by_ranks.dedup();
        Self { hidden, by_ranks, flushes }
    }

    /// Against a hand, as if the dealer could make no flush of the cards `left`.
    pub fn by_ranks(&self, hand: Strength, left: &Left) -> Sums {
        let mut sums = Sums::default();
        for &([low, high], dealer) in &self.by_ranks {
            let (first, second) = (i32::from(left[low]), i32::from(left[high]));
            let hands = match self.hidden {
                0 => 1,
                1 => first,
                _ if low == high => first * (first - 1) / 2,
                _ => first * second,
            };
            add(&mut sums, hand, dealer, hands);
        }
        sums
    }

    /// Moves the flushes to their true outcome, but for those that need a card that is `taken`.
    pub fn correct(&self, mut sums: Sums, hand: Strength, taken: CardSet) -> Sums {
        for &(cards, [mixed, flush]) in &self.flushes {
            let hands = i32::from((cards & taken).is_empty());
            add(&mut sums, hand, mixed, -hands);
            add(&mut sums, hand, flush, hands);
        }
        sums
    }
}

#[inline(always)]
fn add(sums: &mut Sums, hand: Strength, dealer: Strength, hands: i32) {
    let qualifies = dealer >= LOWEST_QUALIFIER;
    sums[0] += hands * i32::from(!qualifies);
    sums[1] += hands * i32::from(qualifies & (dealer < hand));
    sums[2] += hands * i32::from(qualifies & (dealer == hand));
}
