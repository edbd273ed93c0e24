//! One row of a house way: which hands it fits, and the front that it names.

use crate::{CardSet, Strength, eval::is_complete};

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
    TwoHighestSingles,
    SecondAndThirdSingles,
    HighestPair,
    LowestPair,
    TwoOfTheSet,
    TwoOfTheLowerSet,
    OneOfTheSetAndHighestSingle,
    BestLeavingCompleteHand,
}

impl Front {
    pub const NAMES: [(&str, Self); 8] = [
        ("two_highest_singles", Self::TwoHighestSingles),
        ("second_and_third_singles", Self::SecondAndThirdSingles),
        ("highest_pair", Self::HighestPair),
        ("lowest_pair", Self::LowestPair),
        ("two_of_the_set", Self::TwoOfTheSet),
        ("two_of_the_lower_set", Self::TwoOfTheLowerSet),
        ("one_of_the_set_and_highest_single", Self::OneOfTheSetAndHighestSingle),
        ("best_leaving_complete_hand", Self::BestLeavingCompleteHand),
    ];
}

/// A row of a house way. Ranks are given as bits; an empty list or mask sets no condition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    pub name: String,
    pub shapes: Vec<Shape>,
    pub complete: Option<bool>,
    pub joker: Option<bool>,
    pub set: u16,
    pub high_pair: u16,
    pub low_pair: u16,
    pub any_single: u16,
    pub all_singles: u16,
    /// The best of these that the hand can make is played.
    pub fronts: Vec<Front>,
}

impl Rule {
    pub(super) fn covers(&self, shape: Shape) -> bool {
        self.shapes.is_empty() || self.shapes.contains(&shape)
    }

    /// Whether the conditions other than the shape hold.
    #[inline]
    pub(super) fn fits(&self, hand: &Holding) -> bool {
        let among = |wanted: u16, held: u16| wanted == 0 || wanted & held != 0;
        self.complete.is_none_or(|wanted| wanted == hand.complete)
            && self.joker.is_none_or(|wanted| wanted == hand.joker)
            && among(self.set, hand.set)
            && among(self.high_pair, highest(hand.pairs))
            && among(self.low_pair, lowest(hand.pairs))
            && among(self.any_single, hand.singles)
            && self.all_singles & !hand.singles == 0
    }
}

/// What rules ask about a hand. Ranks are bits.
pub(super) struct Holding {
    pub shape: Shape,
    complete: bool,
    joker: bool,
    set: u16,
    lower_set: u16,
    pairs: u16,
    singles: u16,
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
        let (complete, joker) = (is_complete(cards), cards.has_joker());
        Self { shape, complete, joker, set, lower_set, pairs, singles: one ^ two }
    }

    /// The strength of a front that is named by ranks, if the hand can make it.
    #[inline]
    pub fn named_front(&self, front: Front) -> Option<Strength> {
        let first = highest(self.singles);
        let second = highest(self.singles ^ first);
        let (a, b) = match front {
            Front::TwoHighestSingles => (first, second),
            Front::SecondAndThirdSingles => (second, self.singles ^ first ^ second),
            Front::HighestPair => (self.pairs, self.pairs),
            Front::LowestPair => (lowest(self.pairs), lowest(self.pairs)),
            Front::TwoOfTheSet => (self.set, self.set),
            Front::TwoOfTheLowerSet => (self.lower_set, self.lower_set),
            Front::OneOfTheSetAndHighestSingle => (self.set, first),
            Front::BestLeavingCompleteHand => return None,
        };
        let (a, b) = (a.checked_ilog2()? as u8, b.checked_ilog2()? as u8);
        Some(Strength::of_two(a.max(b), a.min(b)))
    }
}

fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |rank| 1 << rank)
}

fn lowest(ranks: u16) -> u16 {
    ranks & ranks.wrapping_neg()
}
