//! One way to set seven cards.

use std::cmp::Reverse;

use crate::{Card, CardSet, Ranking, Strength, evaluate};

/// The places of the two front cards in each of the 21 settings.
pub const FRONTS: [[u8; 2]; 21] = {
    let (mut fronts, mut n) = ([[0, 1]; 21], 1);
    while n < 21 {
        let [first, second] = fronts[n - 1];
        fronts[n] = if second < 6 { [first, second + 1] } else { [first + 1, first + 2] };
        n += 1;
    }
    fronts
};

/// Seven cards from high to low, the joker first and a flush's suit last within each rank.
///
/// In this order, hands of one [class](super::class) are set by the same places.
pub fn arrange(mut cards: [Card; 7]) -> [Card; 7] {
    let suit = CardSet::from(cards).flush_suit().unwrap_or(0);
    cards.sort_unstable_by_key(|card| Reverse(card.code() ^ suit));
    cards
}

/// A front and a back.
///
/// ```
/// use housepoker_core::{Ranking, families::pai_gow::Setting, parse_hand};
///
/// let cards = parse_hand("Ah Qd As Jc 9d 5h 3c")?;
/// assert!(Setting::new(cards, [0, 1]).score(Ranking::PAI_GOW).is_foul());
/// # Ok::<(), housepoker_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub front: [Card; 2],
    pub back: [Card; 5],
}

impl Setting {
    /// Puts the cards at two rising places in front. Both hands keep the order of `cards`.
    #[inline]
    pub fn new(cards: [Card; 7], front: [u8; 2]) -> Self {
        let [first, second] = front.map(usize::from);
        let skip = |i: usize| i + usize::from(i >= first) + usize::from(i + 1 >= second);
        Self { front: [cards[first], cards[second]], back: std::array::from_fn(|i| cards[skip(i)]) }
    }

    /// All 21 settings, fouls included, in the order of [`FRONTS`].
    pub fn all(cards: [Card; 7]) -> [Self; 21] {
        FRONTS.map(|front| Self::new(cards, front))
    }

    #[inline]
    pub fn score(self, ranking: Ranking) -> Score {
        Score::new(self.front_strength(), evaluate(self.back.into(), ranking))
    }

    #[inline]
    pub fn front_strength(self) -> Strength {
        let [a, b] = self.front.map(Card::plain_rank);
        Strength::of_two(a.max(b), a.min(b))
    }
}

/// The strengths of a front and a back in one word: the back's 24 bits, then a byte for the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score(u32);

impl Score {
    /// No real setting has this score. It marks a dealer's hand that pushes the round.
    pub const PUSH: Self = Self(0);
    pub(super) const PAIRS: u8 = 13;

    #[inline]
    pub fn new(front: Strength, back: Strength) -> Self {
        let (high, low) = (front.rank(0), front.rank(1));
        let row = if high == low { Self::PAIRS } else { high };
        Self(back.bits() << 8 | u32::from(row << 4 | low))
    }

    /// A byte that orders fronts as their strengths do.
    #[inline]
    pub const fn front_order(self) -> u8 {
        self.0 as u8
    }

    pub const fn front(self) -> Strength {
        let (row, low) = (self.front_order() >> 4, self.front_order() & 15);
        Strength::of_two(if row == Self::PAIRS { low } else { row }, low)
    }

    #[inline]
    pub const fn back(self) -> Strength {
        Strength(self.0 >> 8)
    }

    /// Whether the front outranks the back.
    pub fn is_foul(self) -> bool {
        self.front() > self.back()
    }
}
