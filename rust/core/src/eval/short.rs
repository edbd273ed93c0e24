//! The three-card and four-card rankings.

use super::plain::{face, flush, highest, top};
use super::{Category, Category::*, Ranking, Strength, Wheel};
use crate::{Card, CardSet};

/// The best three or four among any number of cards.
pub(super) fn evaluate(cards: CardSet, ranking: Ranking) -> Strength {
    // With the size a constant, the loops unroll and each category's place is known.
    match ranking.size {
        3 => best_of(cards, Ranking { size: 3, ..ranking }),
        _ => best_of(cards, Ranking { size: 4, ..ranking }),
    }
}

#[inline(always)]
fn best_of(cards: CardSet, ranking: Ranking) -> Strength {
    let (joker, size) = (cards.has_joker(), u32::from(ranking.size));
    let made = |category: Category, faces: u32| {
        let place = ranking.order().iter().position(|&other| other == category).unwrap_or(0);
        let faces = faces & !(0xFFFFF >> (4 * size));
        Strength((place as u32 + 1) << 24 | Strength::new(category, faces).0)
    };
    let [one, two, three, four, _] = cards.groups();
    let mut best = if two == 0 {
        made(HighCard, highest(one, 5))
    } else if size == 4 && four != 0 {
        made(FourOfAKind, face(four) * 0x11110)
    } else if three != 0 {
        made(ThreeOfAKind, face(three) * 0x11100 + highest(one ^ top(three), 2))
    } else if size == 4 && two != top(two) {
        made(TwoPair, face(two) * 0x11000 + face(two ^ top(two)) * 0x110)
    } else {
        made(Pair, face(two) * 0x11000 + highest(one ^ top(two), 3))
    };
    if let Some(faces) = straight(cards.ranks(), joker, ranking) {
        best = best.max(made(Straight, faces));
    }
    for ranks in (0..4).map(|suit| cards.suit(suit)) {
        if ranks.count_ones() + u32::from(joker) >= size {
            best = best.max(match straight(ranks, joker, ranking) {
                Some(faces) => made(StraightFlush, faces),
                None => made(Flush, flush(ranks, joker, ranking.joker_in_flush)),
            });
        }
    }
    best
}

/// The faces of the best straight, and beyond them some that the caller drops.
#[inline(always)]
fn straight(ranks: u16, joker: bool, ranking: Ranking) -> Option<u32> {
    let size = u32::from(ranking.size);
    let runs = runs_of(ranks, joker, size);
    let high = runs.checked_ilog2()? + size;
    let falling = |high: u32| (high * 0x1111 - 0x0123) << 4;
    let wheel_wins = ranking.wheel == Wheel::Second && runs & 1 != 0 && high < 14;
    Some(if wheel_wins { 0xE0000 | falling(size) >> 4 } else { falling(high) })
}

/// A bit for each run of `length` ranks, by its lowest: bit 0 starts from a low ace. The joker may
/// fill one place.
#[inline(always)]
pub(crate) fn runs_of(ranks: u16, joker: bool, length: u32) -> u16 {
    let places = ranks << 1 | ranks >> Card::ACE;
    let (mut whole, mut one_short) = (u16::MAX, u16::MAX);
    for step in 0..length.min(15) {
        one_short = whole | (one_short & places >> step);
        whole &= places >> step;
    }
    let starts = 0x7FFF >> length.min(15);
    starts & if joker { one_short } else { whole }
}
