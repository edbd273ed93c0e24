//! The number that orders hands, and its reading in words.

use std::fmt;

use crate::Card;

/// The kinds of hand, low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalFlush,
    FiveAces,
}

use Category::*;

impl Category {
    pub const ALL: [Self; 11] = [
        HighCard,
        Pair,
        TwoPair,
        ThreeOfAKind,
        Straight,
        Flush,
        FullHouse,
        FourOfAKind,
        StraightFlush,
        RoyalFlush,
        FiveAces,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            HighCard => "high_card",
            Pair => "pair",
            TwoPair => "two_pair",
            ThreeOfAKind => "three_of_a_kind",
            Straight => "straight",
            Flush => "flush",
            FullHouse => "full_house",
            FourOfAKind => "four_of_a_kind",
            StraightFlush => "straight_flush",
            RoyalFlush => "royal_flush",
            FiveAces => "five_aces",
        }
    }

    /// Its bit in a set of categories.
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }

    /// Whether all five cards share a suit.
    #[inline]
    pub const fn is_suited(self) -> bool {
        matches!(self, Flush | StraightFlush | RoyalFlush)
    }
}

/// A hand's worth; the higher wins.
///
/// In hexadecimal it reads as the category and then each card's face value (2 to 14), the most
/// significant first: a pair of nines with K-7-2 is `0x199D72`. The ace of a lowest-ranked
/// A-2-3-4-5 is 1. A two-card hand ends in zeros, so it compares with five cards as Pai Gow's rule
/// on fouls requires. Under the three-card and four-card rankings, a further digit in front gives the
/// category's place in their order, from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(pub(crate) u32);

impl Strength {
    /// `faces` holds five hexadecimal digits.
    #[inline]
    pub const fn new(category: Category, faces: u32) -> Self {
        Self((category as u32) << 20 | faces)
    }

    /// A two-card hand of the given ranks.
    #[inline]
    pub const fn of_two(high: u8, low: u8) -> Self {
        let faces = (high as u32 + 2) << 16 | (low as u32 + 2) << 12;
        Self::new(if high == low { Pair } else { HighCard }, faces)
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn category(self) -> Category {
        Category::ALL[(self.0 >> 20 & 15) as usize]
    }

    /// The rank (0 to 12) of the card at `place`, counted from the most significant.
    #[inline]
    pub const fn rank(self, place: usize) -> u8 {
        let face = (self.0 >> (16 - 4 * place)) as u8 & 15;
        if face < 2 { Card::ACE } else { face - 2 }
    }

    /// The ranks of the cards that make the hand, the most significant first.
    pub fn ranks(self) -> impl Iterator<Item = u8> {
        let count = 5 - (self.0 | 1 << 20).trailing_zeros() as usize / 4;
        (0..count).map(move |place| self.rank(place))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = |place| Card::RANK_NAMES[self.rank(place) as usize];
        let many =
            |place| format!("{}{}", one(place), if one(place) == "six" { "es" } else { "s" });
        let last = self.ranks().count().saturating_sub(1);
        let run = || match one(last) {
            "two" if one(0) == "ace" => format!("ace to {}", one(1)),
            low => format!("{low} to {}", one(0)),
        };
        match self.category() {
            HighCard => write!(f, "{}-{} high", one(0), one(1)),
            Pair => write!(f, "pair of {}", many(0)),
            TwoPair => write!(f, "two pair, {} and {}", many(0), many(2)),
            ThreeOfAKind => write!(f, "three {}", many(0)),
            Straight => write!(f, "straight, {}", run()),
            Flush => write!(f, "flush, {} high", one(0)),
            FullHouse => write!(f, "full house, {} full of {}", many(0), many(3)),
            FourOfAKind => write!(f, "four {}", many(0)),
            StraightFlush => write!(f, "straight flush, {}", run()),
            RoyalFlush => f.write_str("royal flush"),
            FiveAces => f.write_str("five aces"),
        }
    }
}

impl fmt::Debug for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#08X} ({self})", self.0)
    }
}
