//! The lines of the side bets that seven cards hold, however they are set.
//!
//! A hand holds a category if some five of its cards make exactly that. Which line counts is for
//! the pay table to say.

use std::collections::BTreeMap;

use super::candidates::scores;
use super::suits::{Suits, hand_with, suits_of};
use crate::families::pai_gow::class::{SLOTS, class_of, classes};
use crate::once::Lazy;
use crate::{Card, CardSet, Category, Ranking};

/// The name of each bit of a mask of lines: Fortune's, then insurance's.
pub const NAMES: [&str; 17] = [
    "seven_card_straight_flush",
    "royal_match",
    "seven_card_straight_flush_with_joker",
    "five_aces",
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "three_of_a_kind",
    "straight",
    "nine_high",
    "ten_high",
    "jack_high",
    "queen_high",
    "king_high",
    "ace_high",
];

const SEVEN_CARD_STRAIGHT_FLUSH: u32 = 1 << 0;
/// The one line that a hand's class does not settle.
pub const ROYAL_MATCH: u32 = 1 << 1;
const SEVEN_CARD_STRAIGHT_FLUSH_WITH_JOKER: u32 = 1 << 2;
const ROYAL_FLUSH: u32 = 1 << 4;
const ACE_HIGH: u32 = 1 << 16;
const KING_QUEEN: u16 = 1 << Card::KING | 1 << Card::QUEEN;

/// The lines that seven cards hold.
///
/// ```
/// use housepoker_core::{pai_gow::exact::lines::{NAMES, lines}, parse_set};
///
/// let held = lines(parse_set("Qs 9h 8d 6c 4s 3h 2d")?);
/// assert_eq!(NAMES[held.trailing_zeros() as usize], "queen_high");
/// # Ok::<(), housepoker_core::Error>(())
/// ```
#[inline]
pub fn lines(cards: CardSet) -> u32 {
    let lines = class_lines()[class_of(cards)];
    let matched = || (0..4).any(|suit| cards.suit(suit) == KING_QUEEN);
    if lines & ROYAL_MATCH != 0 && !matched() { lines ^ ROYAL_MATCH } else { lines }
}

/// The lines of each class, by its number. [`ROYAL_MATCH`] here means that some of its hands hold
/// that line: ask [`lines`].
pub fn class_lines() -> &'static [u32] {
    static LINES: Lazy<Vec<u32>> = Lazy::new(|| {
        let mut lines = vec![0; SLOTS];
        classes().iter().for_each(|class| lines[class.number as usize] = of_class(class.cards));
        lines
    });
    &LINES
}

/// How many of the 154,143,080 hands hold each set of lines.
pub fn count() -> BTreeMap<u32, u64> {
    let mut counts = BTreeMap::new();
    for class in classes() {
        let shared = class_lines()[class.number as usize];
        if shared & ROYAL_MATCH == 0 {
            let hands = suits_of(class).iter().map(|suits| u64::from(suits.hands));
            *counts.entry(shared).or_default() += hands.sum::<u64>();
            continue;
        }
        for &Suits { spread, hands } in suits_of(class) {
            *counts.entry(lines(hand_with(class, spread).into())).or_default() += u64::from(hands);
        }
    }
    counts
}

/// `cards` stand for their class, so a flush is in clubs. No ranking option changes a category.
fn of_class(cards: [Card; 7]) -> u32 {
    let backs = scores(cards, Ranking::PAI_GOW).map(|score| score.back());
    if backs.iter().all(|back| back.category() == Category::HighCard) {
        return ACE_HIGH >> (Card::ACE - cards[0].plain_rank());
    }
    let mut lines = backs.iter().fold(0, |lines, back| lines | of_category(back.category()));
    let held = CardSet::from(cards);
    let (clubs, others) = (held.suit(0), held.suit(1) | held.suit(2) | held.suit(3));
    if lines & ROYAL_FLUSH != 0 && others == KING_QUEEN {
        lines |= ROYAL_MATCH;
    }
    let ace_low = (clubs << 1 | clubs >> Card::ACE) & 0x1FFF;
    let runs = |ranks: u16| ranks >> ranks.trailing_zeros() < 1 << 7;
    if others == 0 && (runs(clubs) || runs(ace_low)) {
        lines |= match held.has_joker() {
            true => SEVEN_CARD_STRAIGHT_FLUSH_WITH_JOKER,
            false => SEVEN_CARD_STRAIGHT_FLUSH,
        };
    }
    lines
}

fn of_category(category: Category) -> u32 {
    match category {
        Category::FiveAces => 1 << 3,
        Category::RoyalFlush => ROYAL_FLUSH,
        Category::StraightFlush => 1 << 5,
        Category::FourOfAKind => 1 << 6,
        Category::FullHouse => 1 << 7,
        Category::Flush => 1 << 8,
        Category::ThreeOfAKind => 1 << 9,
        Category::Straight => 1 << 10,
        Category::TwoPair | Category::Pair | Category::HighCard => 0,
    }
}
