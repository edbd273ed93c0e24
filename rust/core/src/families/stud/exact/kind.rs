//! The kinds of hand by which a player learns when to exchange.

use super::flushes::STRAIGHTS;
use super::values::{kept, kept_suit};
use crate::families::stud::LOWEST_QUALIFIER;
use crate::{Card, CardSet, Category, Strength};

/// What four of the five cards could become, low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draw {
    /// One rank completes it.
    InsideStraight,
    /// Two ranks complete it.
    OpenStraight,
    Flush,
    StraightFlush,
}

impl Draw {
    pub const fn name(self) -> &'static str {
        match self {
            Self::InsideStraight => "inside_straight",
            Self::OpenStraight => "open_straight",
            Self::Flush => "flush",
            Self::StraightFlush => "straight_flush",
        }
    }

    fn keeping(hand: [Card; 5], place: usize) -> Option<Self> {
        let ranks = CardSet::from(kept(hand, place)).ranks();
        let outs = STRAIGHTS.iter().filter(|&straight| (straight & !ranks).is_power_of_two());
        match (kept_suit(hand, place), outs.count()) {
            (None, 0) => None,
            (None, 1) => Some(Self::InsideStraight),
            (None, _) => Some(Self::OpenStraight),
            (Some(_), 0) => Some(Self::Flush),
            (Some(_), _) => Some(Self::StraightFlush),
        }
    }

    fn category(self) -> Category {
        match self {
            Self::InsideStraight | Self::OpenStraight => Category::Straight,
            Self::Flush => Category::Flush,
            Self::StraightFlush => Category::StraightFlush,
        }
    }
}

/// A row of the chart for the bought card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub category: Category,
    /// Whether it is a high-card hand with an ace and a king.
    pub ace_king: bool,
    /// The rank of a single pair.
    pub pair: Option<u8>,
    /// The best draw to a higher category.
    pub draw: Option<Draw>,
}

impl Kind {
    pub(super) fn of(hand: [Card; 5], strength: Strength) -> Self {
        let category = strength.category();
        let best = (0..5).filter_map(|place| Draw::keeping(hand, place)).max();
        Self {
            category,
            ace_king: category == Category::HighCard && strength >= LOWEST_QUALIFIER,
            pair: (category == Category::Pair).then(|| strength.rank(0)),
            draw: best.filter(|draw| draw.category() > category),
        }
    }
}
