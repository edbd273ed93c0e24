//! The showdown of any hand, discard and upcard, and the worth of each action.

use super::flushes::{Flushes, MOST_FLUSHES};
use super::prices::{Prices, Showdown};
use super::ranks::{RANKS, Ranks};
use super::sweep::{Cell, Sweep};
use super::{HOLES, HOLES_AFTER_EXCHANGE};
use crate::families::stud::Outcome;
use crate::parallel::Progress;
use crate::{Card, CardSet, Result};

/// All that is needed to count a showdown in a few steps.
pub struct Showdowns {
    pub ranks: &'static Ranks,
    sweep: Sweep,
    flushes: Flushes,
}

impl Showdowns {
    /// Only with `discards` can it count showdowns after an exchange.
    pub fn new(discards: bool, progress: &Progress) -> Result<Self> {
        let (sweep, flushes) = rayon::join(|| Sweep::new(discards, progress), Flushes::new);
        Ok(Self { ranks: &RANKS, sweep: sweep?, flushes })
    }

    #[inline]
    pub fn of_hand(&self, hand: [Card; 5], discard: Option<Card>, upcard: Card) -> Showdown {
        let dead = hand.into_iter().chain(discard).collect::<CardSet>().suit(upcard.suit());
        self.of_class(self.ranks.class_of(hand), discard.map(Card::rank), upcard.rank(), dead)
    }

    /// `dead` has the ranks of the upcard's suit that the player holds or has discarded.
    #[inline(always)]
    pub fn of_class(&self, class: usize, discard: Option<u8>, up: u8, dead: u16) -> Showdown {
        let mut cell = self.sweep.cell(class, discard, up);
        self.flushes.correct(&mut cell, &self.ranks.classes[class], up, dead);
        self.showdown(class, discard, cell)
    }

    #[inline]
    fn showdown(&self, class: usize, discard: Option<u8>, cell: Cell) -> Showdown {
        let Cell { unqualified, beaten, tied } = cell;
        let category = self.ranks.classes[class].strength.category();
        let hands = if discard.is_some() { HOLES_AFTER_EXCHANGE } else { HOLES };
        Showdown { category, hands, unqualified, beaten, tied }
    }

    /// Visits each hand that an exchange can lead to: its class, the dead ranks of the upcard's suit,
    /// and how many of the 46 cards lead there.
    #[inline(always)]
    pub fn for_each_draw(
        &self,
        hand: [Card; 5],
        place: usize,
        upcard: Card,
        mut visit: impl FnMut(usize, u16, u32),
    ) {
        let held = CardSet::from(hand);
        let unseen = CardSet::DECK - held - CardSet::of(upcard);
        let (dead, live) = (held.suit(upcard.suit()), unseen.suit(upcard.suit()));
        let suit = kept_suit(hand, place);
        let flush_cards = suit.map_or(0, |suit| unseen.suit(suit));
        let flush_in_up_suit = suit == Some(upcard.suit());
        let kept = self.ranks.number(kept(hand, place));
        for rank in 0..13 {
            let pattern = self.ranks.pattern(self.ranks.with(kept, rank));
            let (bit, mut left) = (1 << rank, u32::from(unseen.count_of(rank)));
            if live & bit != 0 {
                visit(pattern.class(flush_in_up_suit), dead | bit, 1);
                left -= 1;
            }
            if flush_cards & bit != 0 && !flush_in_up_suit {
                visit(pattern.class(true), dead, 1);
                left -= 1;
            }
            if left > 0 {
                visit(pattern.class(false), dead, left);
            }
        }
    }

    /// The net of an exchange and best play, before the fee, over every draw and dealer's hand.
    pub fn exchanging(&self, prices: &Prices, hand: [Card; 5], place: usize, upcard: Card) -> i128 {
        let mut total = 0;
        self.for_each_draw(hand, place, upcard, |class, dead, cards| {
            let showdown = self.of_class(class, Some(hand[place].rank()), upcard.rank(), dead);
            total += prices.raising(&showdown).max(prices.folding(&showdown)) * i128::from(cards);
        });
        total
    }

    /// The least and the most that raising after an exchange can net, whatever the suits, for each
    /// rank of upcard.
    #[inline(always)]
    pub fn raising_bounds(
        &self,
        prices: &Prices,
        class: usize,
        discard: u8,
    ) -> impl Fn(u8) -> [i128; 2] {
        let category = self.ranks.classes[class].strength.category();
        let slack = prices.spread(category) * i128::from(MOST_FLUSHES);
        move |up| {
            let Cell { unqualified, beaten, tied } = self.sweep.cell(class, Some(discard), up);
            let hands = HOLES_AFTER_EXCHANGE;
            let by_ranks = prices.raising(&Showdown { category, hands, unqualified, beaten, tied });
            [by_ranks - slack, by_ranks + slack]
        }
    }

    /// Bounds on [`Self::exchanging`] for all hands of these ranks that keep no four of a suit, for
    /// each rank of upcard.
    pub fn exchanging_bounds(
        &self,
        prices: &Prices,
        hand: [Card; 5],
        place: usize,
    ) -> [[i128; 2]; 13] {
        let (held, kept) = (CardSet::from(hand), self.ranks.number(kept(hand, place)));
        let left: [u8; 13] = std::array::from_fn(|rank| 4 - held.count_of(rank as u8));
        let (folding, mut bounds) =
            (prices.times(Outcome::Fold, HOLES_AFTER_EXCHANGE), [[0; 2]; 13]);
        for rank in (0..13).filter(|&rank| left[rank] > 0) {
            let class = self.ranks.pattern(self.ranks.with(kept, rank as u8)).class(false);
            let raising = self.raising_bounds(prices, class, hand[place].rank());
            // Where no such upcard is left, its cells hold nonsense.
            for up in (0..13).filter(|&up| left[up] > u8::from(up == rank)) {
                let cards = i128::from(left[rank] - u8::from(up == rank));
                for (sum, bound) in bounds[up].iter_mut().zip(raising(up as u8)) {
                    *sum += folding.max(bound) * cards;
                }
            }
        }
        bounds
    }
}

/// The four cards that an exchange keeps.
#[inline]
pub fn kept(mut hand: [Card; 5], place: usize) -> [Card; 4] {
    hand[place] = hand[4];
    [hand[0], hand[1], hand[2], hand[3]]
}

/// The suit of the four cards that an exchange keeps, if they share one.
#[inline]
pub fn kept_suit(hand: [Card; 5], place: usize) -> Option<u8> {
    let [a, b, c, d] = kept(hand, place).map(Card::suit);
    ((a == b) & (b == c) & (c == d)).then_some(a)
}
