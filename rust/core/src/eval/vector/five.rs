//! Five cards, which all play: which neighbours match says nearly everything about the hand.
#![expect(clippy::needless_range_loop, reason = "neighbouring cards are compared by index")]

use super::{BROADWAY, Strengths, WHEEL_SECOND, or_straight};
use crate::Card;
use crate::eval::Category::{self, *};
use crate::eval::{JokerInFlush, Ranking, Wheel};
use crate::simd::{Lanes, Table};

/// By a bit for each of a = b, b = c, c = d and d = e among the falling ranks: the category, and
/// the ranks by significance. Equal ranks are named so that each place has the fewest sources.
const PATTERNS: [(Category, &[u8; 5]); 16] = [
    (HighCard, b"abcde"),
    (Pair, b"ddabc"),
    (Pair, b"ccabe"),
    (ThreeOfAKind, b"cccab"),
    (Pair, b"ccade"),
    (TwoPair, b"ccdda"),
    (ThreeOfAKind, b"cccae"),
    (FourOfAKind, b"cccda"),
    (Pair, b"abcde"),
    (TwoPair, b"abddc"),
    (TwoPair, b"abcde"),
    (FullHouse, b"cccab"),
    (ThreeOfAKind, b"abcde"),
    (FullHouse, b"abcde"),
    (FourOfAKind, b"abcde"),
    (FiveAces, b"abcde"),
];

const CATEGORIES: Table = {
    let (mut table, mut pattern) = ([0; 16], 0);
    while pattern < 16 {
        table[pattern] = PATTERNS[pattern].0 as u8;
        pattern += 1;
    }
    table
};

/// By place and source: a mask of the patterns that move the one to the other, if any does.
const MOVES: [[Option<Table>; 5]; 5] = {
    let (mut moves, mut n) = ([[None; 5]; 5], 0);
    while n < 16 * 5 {
        let (pattern, place) = (n / 5, n % 5);
        let source = (PATTERNS[pattern].1[place] - b'a') as usize;
        if source != place {
            let mut mask = if let Some(mask) = moves[place][source] { mask } else { [0; 16] };
            mask[pattern] = 255;
            moves[place][source] = Some(mask);
        }
        n += 1;
    }
    moves
};

#[inline(always)]
pub(super) fn evaluate<L: Lanes, const JOKER: bool>(
    sorted: [L; 5],
    ranking: Ranking,
) -> Strengths<L> {
    let joker = if JOKER { sorted[0].is(Card::JOKER.code()) } else { L::splat(0) };
    let (mut ranks, mut suits) = (sorted, joker.select(L::splat(0), sorted[0] ^ sorted[4]));
    for i in 0..5 {
        ranks[i] = sorted[i].shift_right(2);
    }
    for i in 1..4 {
        suits = suits | (sorted[i] ^ sorted[4]);
    }
    let flush = suits.keep(3).is(0);
    let straight = pattern(ranks).is(0) & straight::<L, JOKER>(ranks, joker, ranking.wheel);

    if JOKER {
        ranks[0] = ranks[0].min(L::splat(Card::ACE));
        if ranking.joker_in_flush == JokerInFlush::Highest {
            // The joker slides down past the suit's own A, K and Q, so each of those reads one less.
            for i in 1..4 {
                ranks[i] = flush.select(ranks[i].min(L::splat(Card::ACE - i as u8)), ranks[i]);
            }
        }
    }

    let (pattern, mut best) = (pattern(ranks), ranks);
    for place in 0..5 {
        for source in 0..5 {
            if let Some(mask) = &MOVES[place][source] {
                best[place] = pattern.look_up(mask).select(ranks[source], best[place]);
            }
        }
    }
    let category = pattern.look_up(&CATEGORIES).max(flush.keep(Flush as u8));
    // A face value is two more than its rank.
    let plain = [
        category.join_digit(best[0]) + L::splat(0x02),
        best[1].join_digit(best[2]) + L::splat(0x22),
        best[3].join_digit(best[4]) + L::splat(0x22),
    ];
    or_straight(plain, straight.above(0), straight, flush)
}

/// An index into [`PATTERNS`].
#[inline(always)]
fn pattern<L: Lanes>(ranks: [L; 5]) -> L {
    let mut pattern = L::splat(0);
    for i in (1..5).rev() {
        pattern = pattern | ranks[i - 1].equals(ranks[i]).keep(16 >> i);
    }
    pattern
}

/// The number of the straight that five different ranks make, or zero. The joker's is 13.
#[inline(always)]
fn straight<L: Lanes, const JOKER: bool>(ranks: [L; 5], joker: L, wheel: Wheel) -> L {
    const BY_LOWEST: Table = [2, 3, 4, 5, 6, 7, 8, 9, BROADWAY, BROADWAY, 0, 0, 0, 0, 0, 0];
    const SIX: u8 = 4;
    let spread = joker.select(ranks[1], ranks[0]) - ranks[4];
    let run = L::splat(5).exceeds(spread) & ranks[4].look_up(&BY_LOWEST);

    // Below its ace, its joker or both, a wheel has nothing as high as a six.
    let next = if JOKER { ranks[1].is(Card::ACE).select(ranks[2], ranks[1]) } else { ranks[1] };
    let wheels = ranks[0].above(Card::KING) & L::splat(SIX).exceeds(next);
    run.max(wheels.keep(if wheel == Wheel::Second { WHEEL_SECOND } else { 1 }))
}
