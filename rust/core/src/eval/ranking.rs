//! The points on which rankings differ.

use crate::{CardSet, Category, Error, Result};

/// Where A-2-3-4-5 stands among straights, and among straight flushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wheel {
    Lowest,
    /// Below A-K-Q-J-10 and above the rest.
    Second,
}

/// What the joker is when it completes a flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JokerInFlush {
    /// The highest rank that the flush lacks.
    Highest,
    /// An ace, even beside the suit's own ace.
    Ace,
}

/// An order of hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ranking {
    /// Whether the deck has the joker.
    pub joker: bool,
    pub wheel: Wheel,
    pub joker_in_flush: JokerInFlush,
    /// How many cards make a hand: 3, 4 or 5. Each size has its own order of categories.
    pub size: u8,
}

impl Ranking {
    pub const STANDARD: Self =
        Self { joker: false, wheel: Wheel::Lowest, joker_in_flush: JokerInFlush::Highest, size: 5 };
    pub const PAI_GOW: Self = Self { joker: true, wheel: Wheel::Second, ..Self::STANDARD };
    pub const THREE_CARD: Self = Self { size: 3, ..Self::STANDARD };
    pub const FOUR_CARD: Self = Self { size: 4, ..Self::STANDARD };

    /// The categories that a hand can have, low to high.
    pub const fn order(self) -> &'static [Category] {
        use Category::*;
        match self.size {
            3 => &[HighCard, Pair, Flush, Straight, ThreeOfAKind, StraightFlush],
            4 => &[
                HighCard,
                Pair,
                TwoPair,
                Straight,
                Flush,
                ThreeOfAKind,
                StraightFlush,
                FourOfAKind,
            ],
            _ => &Category::ALL,
        }
    }

    /// The number of cards in the deck.
    pub const fn deck_size(self) -> u8 {
        52 + self.joker as u8
    }

    /// Refuses a joker that the deck does not have.
    #[inline]
    pub fn admit(self, cards: CardSet) -> Result<CardSet> {
        if cards.has_joker() && !self.joker { Err(Error::Joker) } else { Ok(cards) }
    }
}
