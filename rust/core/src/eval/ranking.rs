//! The points on which rankings differ.

use crate::{CardSet, Error, Result};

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
}

impl Ranking {
    pub const STANDARD: Self =
        Self { joker: false, wheel: Wheel::Lowest, joker_in_flush: JokerInFlush::Highest };
    pub const PAI_GOW: Self =
        Self { joker: true, wheel: Wheel::Second, joker_in_flush: JokerInFlush::Highest };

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
