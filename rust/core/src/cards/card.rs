//! One card.

use std::fmt::{self, Write};

/// A card: `rank * 4 + suit`, or 52 for the joker. Ranks run from the two (0) to the ace (12),
/// and suits are clubs, diamonds, hearts, spades.
///
/// ```
/// use housepoker_core::Card;
///
/// assert_eq!(Card::new(Card::ACE, 3).to_string(), "As");
/// assert_eq!(Card::from_code(52), Some(Card::JOKER));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const JOKER: Self = Self(52);
    pub const JACK: u8 = 9;
    pub const QUEEN: u8 = 10;
    pub const KING: u8 = 11;
    pub const ACE: u8 = 12;
    /// The letter of each rank.
    pub const RANKS: [u8; 13] = *b"23456789TJQKA";
    /// The letter of each suit.
    pub const SUITS: [u8; 4] = *b"cdhs";
    /// The word for each rank.
    pub const RANK_NAMES: [&str; 13] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
        "king", "ace",
    ];

    #[inline]
    pub const fn new(rank: u8, suit: u8) -> Self {
        debug_assert!(rank <= Self::ACE && suit < 4);
        Self(rank * 4 + suit)
    }

    #[inline]
    pub const fn from_code(code: u8) -> Option<Self> {
        if code <= Self::JOKER.0 { Some(Self(code)) } else { None }
    }

    /// For codes that this crate dealt or has checked already.
    #[inline]
    pub(crate) const fn known(code: u8) -> Self {
        debug_assert!(code <= Self::JOKER.0);
        Self(code)
    }

    #[inline]
    pub const fn code(self) -> u8 {
        self.0
    }

    /// 0 to 12, and 13 for the joker.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 2
    }

    /// The rank, with the joker as an ace.
    #[inline]
    pub const fn plain_rank(self) -> u8 {
        self.rank() - self.is_joker() as u8
    }

    /// 0 to 3. The joker's has no meaning.
    #[inline]
    pub const fn suit(self) -> u8 {
        self.0 & 3
    }

    #[inline]
    pub const fn is_joker(self) -> bool {
        self.0 == Self::JOKER.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_joker() {
            return f.write_str("Jk");
        }
        f.write_char(Self::RANKS[self.rank() as usize].into())?;
        f.write_char(Self::SUITS[self.suit() as usize].into())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
