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
    /// For a high-card hand with an ace and a king: its third rank, from the ten (for that or any
    /// lower) up.
    pub ace_king: Option<u8>,
    /// The rank of a single pair.
    pub pair: Option<u8>,
    /// The best draw to a higher category.
    pub draw: Option<Draw>,
    /// Whether it is a high-card hand that holds the upcard's rank.
    pub matches_upcard: bool,
}

impl Kind {
    pub(super) fn of(hand: [Card; 5], strength: Strength, upcard: Card) -> Self {
        const TEN: u8 = 8;
        let category = strength.category();
        let high_card = category == Category::HighCard;
        Self {
            category,
            ace_king: (high_card && strength >= LOWEST_QUALIFIER)
                .then(|| strength.rank(2).max(TEN)),
            pair: (category == Category::Pair).then(|| strength.rank(0)),
            draw: best_draw(hand, strength),
            matches_upcard: high_card && CardSet::from(hand).count_of(upcard.rank()) > 0,
        }
    }
}

fn best_draw(hand: [Card; 5], strength: Strength) -> Option<Draw> {
    let best = (0..5).filter_map(|place| Draw::keeping(hand, place)).max();
    best.filter(|draw| draw.category() > strength.category())
}

/// The place, in a hand sorted by rank, of the lowest card that its draw can spare or, with no
/// draw, of the lowest unpaired card.
pub(super) fn chart_discard(hand: [Card; 5], strength: Strength) -> usize {
    let draw = best_draw(hand, strength);
    let spare = |&place: &usize| match draw {
        Some(_) => Draw::keeping(hand, place) == draw,
        None => CardSet::from(hand).count_of(hand[place].rank()) == 1,
    };
    (0..5).find(spare).unwrap_or(0)
}
