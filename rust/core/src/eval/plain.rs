//! One hand at a time, from bit masks of ranks. No tables, so there is nothing to set up.

use super::{Category::*, JokerInFlush, Ranking, Strength, Wheel, short};
use crate::{Card, CardSet};

const ACE: u16 = 1 << Card::ACE;
const BROADWAY: u32 = 0xEDCBA;

/// The strength of the best hand among up to seven cards. Fewer cards than make a hand of the
/// ranking make no straight and no flush.
///
/// A joker is resolved whatever the ranking; [`Ranking::admit`] is what refuses it.
#[inline]
pub fn evaluate(cards: CardSet, ranking: Ranking) -> Strength {
    if ranking.size < 5 {
        return short::evaluate(cards, ranking);
    }
    let joker = cards.has_joker();
    let grouped = by_groups(cards.groups());
    let Some(suit) = cards.flush_suit() else {
        let straight = straight(cards.ranks(), joker, ranking.wheel);
        return straight.map_or(grouped, |faces| Strength::new(Straight, faces).max(grouped));
    };
    // The joker can make a flush and, as an ace, a full house or four aces in the same hand.
    suited(cards.suit(suit), joker, ranking).max(grouped)
}

/// The same for any number of cards, which may hold flushes in several suits.
pub fn evaluate_pool(cards: CardSet, ranking: Ranking) -> Strength {
    if cards.len() <= 7 || ranking.size < 5 {
        return evaluate(cards, ranking);
    }
    let joker = cards.has_joker();
    let suits = (0..4).map(|suit| cards.suit(suit));
    let flushes = suits.filter(|ranks| ranks.count_ones() + u32::from(joker) >= 5);
    let straight = straight(cards.ranks(), joker, ranking.wheel);
    flushes
        .map(|ranks| suited(ranks, joker, ranking))
        .chain(straight.map(|faces| Strength::new(Straight, faces)))
        .fold(by_groups(cards.groups()), Strength::max)
}

#[inline]
fn suited(ranks: u16, joker: bool, ranking: Ranking) -> Strength {
    match straight(ranks, joker, ranking.wheel) {
        Some(BROADWAY) => Strength::new(RoyalFlush, BROADWAY),
        Some(faces) => Strength::new(StraightFlush, faces),
        None => Strength::new(Flush, flush(ranks, joker, ranking.joker_in_flush)),
    }
}

/// Whether the cards hold a straight, a flush or both.
#[inline]
pub fn is_complete(cards: CardSet) -> bool {
    cards.flush_suit().is_some() || runs(cards.ranks(), cards.has_joker()) != 0
}

#[inline]
fn by_groups([one, two, three, four, five]: [u16; 5]) -> Strength {
    if two == 0 {
        return Strength::new(HighCard, highest(one, 5));
    }
    let (category, faces) = if three == 0 {
        let (pair, second) = (top(two), two ^ top(two));
        if second == 0 {
            (Pair, face(pair) * 0x11000 + highest(one ^ pair, 3))
        } else {
            let kicker = highest(one ^ pair ^ top(second), 1);
            (TwoPair, face(pair) * 0x11000 + face(second) * 0x110 + kicker)
        }
    } else if five != 0 {
        (FiveAces, face(five) * 0x11111)
    } else if four != 0 {
        (FourOfAKind, face(four) * 0x11110 + highest(one ^ four, 1))
    } else if two != top(three) {
        (FullHouse, face(three) * 0x11100 + face(two ^ top(three)) * 0x11)
    } else {
        (ThreeOfAKind, face(three) * 0x11100 + highest(one ^ three, 2))
    };
    Strength::new(category, faces)
}

pub(super) fn flush(ranks: u16, joker: bool, rule: JokerInFlush) -> u32 {
    match (joker, rule) {
        (false, _) => highest(ranks, 5),
        (true, JokerInFlush::Highest) => highest(ranks | top(!ranks & (2 * ACE - 1)), 5),
        (true, JokerInFlush::Ace) => face(ACE) << 16 | highest(ranks, 4),
    }
}

/// The faces of the best straight.
#[inline]
fn straight(ranks: u16, joker: bool, wheel: Wheel) -> Option<u32> {
    let runs = runs(ranks, joker);
    let best = runs.checked_ilog2()?;
    let wheel_wins = wheel == Wheel::Second && runs & 1 != 0 && best < 9;
    Some(if wheel_wins { 0xE5432 } else { 0x54321 + best * 0x11111 })
}

/// A bit for each straight that the ranks make: bit 0 is A-2-3-4-5, bit 9 is 10-J-Q-K-A.
#[inline]
pub(crate) fn runs(ranks: u16, joker: bool) -> u16 {
    let a = ranks << 1 | ranks >> Card::ACE;
    let (b, c, d, e) = (a >> 1, a >> 2, a >> 3, a >> 4);
    let four_of_five = ((a | b) & c & d & e) | (a & b & (((c | d) & e) | (c & d)));
    if joker { four_of_five & 0x3FF } else { a & b & c & d & e }
}

/// The faces of the `count` highest ranks, with zeros for any that are missing.
#[inline]
pub(super) fn highest(mut ranks: u16, count: u32) -> u32 {
    let mut faces = 0;
    for _ in 0..count {
        faces <<= 4;
        if ranks != 0 {
            faces |= face(ranks);
            ranks ^= top(ranks);
        }
    }
    faces
}

/// The face value of the highest rank.
#[inline]
pub(super) fn face(ranks: u16) -> u32 {
    ranks.ilog2() + 2
}

/// The highest rank alone.
#[inline]
pub(super) fn top(ranks: u16) -> u16 {
    1 << ranks.ilog2()
}
