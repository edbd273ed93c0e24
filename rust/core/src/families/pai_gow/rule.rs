//! One row of a house way: which hands it fits, and the front that it names.

use crate::eval::runs;
use crate::{CardSet, Strength};

/// Seven cards by their groups of equal rank, with the joker as an ace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    NoPair,
    OnePair,
    TwoPairs,
    ThreePairs,
    ThreeOfAKind,
    /// Three of a kind with one pair or two.
    FullHouse,
    ThreeOfAKindTwice,
    /// Four of a kind with three singles.
    FourOfAKind,
    FourAndPair,
    FourAndThree,
    FiveAces,
}

impl Shape {
    pub const NAMES: [(&str, Self); 11] = [
        ("no_pair", Self::NoPair),
        ("one_pair", Self::OnePair),
        ("two_pairs", Self::TwoPairs),
        ("three_pairs", Self::ThreePairs),
        ("three_of_a_kind", Self::ThreeOfAKind),
        ("full_house", Self::FullHouse),
        ("three_of_a_kind_twice", Self::ThreeOfAKindTwice),
        ("four_of_a_kind", Self::FourOfAKind),
        ("four_and_pair", Self::FourAndPair),
        ("four_and_three", Self::FourAndThree),
        ("five_aces", Self::FiveAces),
    ];
}

/// What a rule puts in front. The *set* is the largest group of three or more, or the higher of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// Two singles by their places, from 0 for the highest.
    Singles(u8, u8),
    HighestPair,
    MiddlePair,
    LowestPair,
    TwoOfTheSet,
    TwoOfTheLowerSet,
    OneOfTheSetAndHighestSingle,
    BestLeavingCompleteHand,
}

impl Front {
    const NAMES: [(&str, Self); 8] = [
        ("two_highest_singles", Self::Singles(0, 1)),
        ("highest_pair", Self::HighestPair),
        ("middle_pair", Self::MiddlePair),
        ("lowest_pair", Self::LowestPair),
        ("two_of_the_set", Self::TwoOfTheSet),
        ("two_of_the_lower_set", Self::TwoOfTheLowerSet),
        ("one_of_the_set_and_highest_single", Self::OneOfTheSetAndHighestSingle),
        ("best_leaving_complete_hand", Self::BestLeavingCompleteHand),
    ];
    const PLACES: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

    /// One of the names above, or such as `first_and_third_singles`.
    pub fn named(name: &str) -> Option<Self> {
        let place = |word| Self::PLACES.iter().position(|&place| place == word).map(|n| n as u8);
        Self::NAMES.iter().find(|&&(known, _)| known == name).map(|&(_, front)| front).or_else(
            || {
                let (high, low) = name.strip_suffix("_singles")?.split_once("_and_")?;
                Some(Self::Singles(place(high)?, place(low)?))
            },
        )
    }
}

/// A row of a house way. Ranks are given as bits; an empty list or mask sets no condition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    pub name: String,
    pub shapes: Vec<Shape>,
    pub complete: Option<bool>,
    pub straight: Option<bool>,
    pub flush: Option<bool>,
    pub straight_flush: Option<bool>,
    /// The top card of some straight that is held. That of A-2-3-4-5 is the five.
    pub straight_top: u16,
    pub joker: Option<bool>,
    pub set: u16,
    pub high_pair: u16,
    pub low_pair: u16,
    pub any_single: u16,
    pub all_singles: u16,
    pub highest_single: u16,
    /// The best of these that the hand can make is played.
    pub fronts: Vec<Front>,
    pub front_at_least: Option<Strength>,
    pub front_at_most: Option<Strength>,
    /// Whether a complete hand is left behind that front.
    pub keeps_complete: Option<bool>,
    /// In place of fronts: the number of a later rule, from which to go on.
    pub play_as: Option<u16>,
}

impl Rule {
    pub(super) fn covers(&self, shape: Shape) -> bool {
        self.shapes.is_empty() || self.shapes.contains(&shape)
    }

    /// Such a rule does not fit a hand that lacks its front.
    pub(super) fn asks_of_the_front(&self) -> bool {
        self.front_at_least.or(self.front_at_most).is_some() || self.keeps_complete.is_some()
    }

    /// Whether the conditions on the hand hold, other than the shape.
    #[inline]
    pub(super) fn fits(&self, hand: &Holding) -> bool {
        let among = |wanted: u16, held: u16| wanted == 0 || wanted & held != 0;
        let is = |wanted: Option<bool>, held: bool| wanted.is_none_or(|wanted| wanted == held);
        is(self.complete, hand.complete())
            && is(self.joker, hand.joker)
            && among(self.set, hand.set)
            && among(self.high_pair, highest(hand.pairs))
            && among(self.low_pair, lowest(hand.pairs))
            && among(self.any_single, hand.singles)
            && self.all_singles & !hand.singles == 0
            && among(self.highest_single, highest(hand.singles))
            && is(self.straight, hand.straight_tops != 0)
            && is(self.flush, hand.flush)
            && is(self.straight_flush, hand.straight_flush)
            && among(self.straight_top, hand.straight_tops)
    }
}

/// What rules ask about a hand. Ranks are bits.
pub(super) struct Holding {
    pub shape: Shape,
    pub straight_tops: u16,
    pub flush: bool,
    straight_flush: bool,
    pub joker: bool,
    pub set: u16,
    lower_set: u16,
    pub pairs: u16,
    pub singles: u16,
}

impl Holding {
    #[inline]
    pub fn of(cards: CardSet) -> Self {
        let [one, two, three, four, five] = cards.groups();
        let set = if four != 0 { four } else { highest(three) };
        let (lower_set, pairs) = (three ^ set, two ^ three);
        let shape = match (four != 0, set != 0, lower_set != 0, pairs.count_ones()) {
            _ if five != 0 => Shape::FiveAces,
            (true, _, true, _) => Shape::FourAndThree,
            (true, _, _, 0) => Shape::FourOfAKind,
            (true, ..) => Shape::FourAndPair,
            (_, true, true, _) => Shape::ThreeOfAKindTwice,
            (_, true, _, 0) => Shape::ThreeOfAKind,
            (_, true, ..) => Shape::FullHouse,
            (.., 0) => Shape::NoPair,
            (.., 1) => Shape::OnePair,
            (.., 2) => Shape::TwoPairs,
            _ => Shape::ThreePairs,
        };
        let (joker, suit, singles) = (cards.has_joker(), cards.flush_suit(), one ^ two);
        let (straight_tops, flush) = (runs(cards.ranks(), joker) << 3, suit.is_some());
        let straight_flush = suit.is_some_and(|suit| runs(cards.suit(suit), joker) != 0);
        Self { shape, straight_tops, flush, straight_flush, joker, set, lower_set, pairs, singles }
    }

    pub fn complete(&self) -> bool {
        self.flush || self.straight_tops != 0
    }

    /// The strength of a front that is named by ranks, if the hand can make it.
    #[inline]
    pub fn named_front(&self, front: Front) -> Option<Strength> {
        let nth = |ranks: u16, n: u8| highest((0..n).fold(ranks, |left, _| left ^ highest(left)));
        let (a, b) = match front {
            Front::Singles(high, low) => (nth(self.singles, high), nth(self.singles, low)),
            Front::MiddlePair if self.pairs.count_ones() < 3 => return None,
            Front::MiddlePair => (nth(self.pairs, 1), nth(self.pairs, 1)),
            Front::HighestPair => (self.pairs, self.pairs),
            Front::LowestPair => (lowest(self.pairs), lowest(self.pairs)),
            Front::TwoOfTheSet => (self.set, self.set),
            Front::TwoOfTheLowerSet => (self.lower_set, self.lower_set),
            Front::OneOfTheSetAndHighestSingle => (self.set, self.singles),
            Front::BestLeavingCompleteHand => return None,
        };
        let (a, b) = (a.checked_ilog2()? as u8, b.checked_ilog2()? as u8);
        Some(Strength::of_two(a.max(b), a.min(b)))
    }
}

pub(super) fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |rank| 1 << rank)
}

pub(super) fn lowest(ranks: u16) -> u16 {
    ranks & ranks.wrapping_neg()
}
