//! Exactly three or four cards, under the ranking of that size.

use super::Strengths;
use crate::eval::Category::*;
use crate::eval::{Category, Ranking};
use crate::simd::{Lanes, Table};
use crate::{Card, Strength};

/// A strength in three bytes, which order as it does. Under these rankings the category gives way
/// to its place in their order.
pub(crate) const fn narrow(strength: Strength) -> u32 {
    match strength.bits() >> 24 {
        0 => strength.bits(),
        place => place << 20 | strength.bits() & 0xFFFFF,
    }
}

/// A category's place among hands of `size` cards, from 1, or zero if it has none.
const fn place(size: usize, category: Category) -> u8 {
    let order = if size == 3 { Ranking::THREE_CARD } else { Ranking::FOUR_CARD }.order();
    let mut place = order.len();
    while place > 0 && order[place - 1] as u8 != category as u8 {
        place -= 1;
    }
    place as u8
}

/// By a bit for each of a = b, b = c and c = d among the falling ranks, and then by one for a run
/// and one for a suit, which leave no ranks equal.
const fn places(size: usize) -> [Table; 2] {
    const GROUPS: [Category; 8] =
        [HighCard, Pair, Pair, ThreeOfAKind, Pair, TwoPair, ThreeOfAKind, FourOfAKind];
    const COMPLETE: [Category; 4] = [HighCard, Straight, Flush, StraightFlush];
    let (mut tables, mut i) = ([[0; 16]; 2], 0);
    while i < 8 {
        (tables[0][i], tables[1][i]) = (place(size, GROUPS[i]), place(size, COMPLETE[i % 4]));
        i += 1;
    }
    tables
}

/// The [`narrow`] strengths of `N` cards that fall from high to low. There is no joker, and a low
/// ace makes the lowest straight.
#[inline(always)]
pub(crate) fn evaluate<L: Lanes, const N: usize>(sorted: [L; N]) -> Strengths<L> {
    let (mut faces, mut suits) = ([L::splat(0); 4], L::splat(0));
    for (face, card) in faces.iter_mut().zip(sorted) {
        (*face, suits) = (card.shift_right(2) + L::splat(2), suits | (card ^ sorted[0]));
    }
    let [a, b, c, d] = faces;
    let (ab, bc, cd) = (a.equals(b), b.equals(c), c.equals(d));
    let pattern = ab.keep(1) | bc.keep(2) | cd.keep(4);
    let wheel = a.is(Card::ACE + 2) & b.is(N as u8);
    let run = pattern.is(0) & (wheel | (a - faces[N - 1]).is(N as u8 - 1));
    let [groups, complete] = &const { places(N) };
    let complete = (run.keep(1) | suits.keep(3).is(0).keep(2)).look_up(complete);

    // The highest card moves behind a lower pair or three, and behind the rest of a wheel.
    let (low_ace, grouped_below) = (run & wheel, ab.is(0) & (bc | cd));
    let (passed, a_last) = (grouped_below | low_ace, low_ace.select(L::splat(1), a));
    let best = if N == 3 {
        [passed.select(b, a), passed.select(c, b), passed.select(a_last, c), d]
    } else {
        let (last_pair, to_end) = (pattern.is(4), pattern.is(6) | low_ace);
        [
            last_pair.select(c, passed.select(b, a)),
            passed.select(c, b),
            to_end.select(d, passed.select(a, c)),
            to_end.select(a_last, last_pair.select(b, d)),
        ]
    };
    [
        pattern.look_up(groups).max(complete).join_digit(best[0]),
        best[1].join_digit(best[2]),
        best[3].join_digit(L::splat(0)),
    ]
}
