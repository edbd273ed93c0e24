//! Stud, a register of rounds at a time. Only close calls are decided one by one.

use std::ops::Range;

use super::{BoxPlay, DEALER, Stud, UPCARD, exchange, start};
use crate::eval::vector::{Strengths, at_least, evaluate};
use crate::families::stud::{LOWEST_QUALIFIER, Outcome, Strategy};
use crate::simd::{Lanes, sort_falling};
use crate::simulate::{BATCH, Batch, Column, lanes_of, load};
use crate::{Category, Ranking, Strength};

/// The three bytes of each round's strength, from the highest.
pub(super) type StrengthColumns = [Column; 3];

#[inline(always)]
pub(super) fn play<L: Lanes>(stud: &Stud, batch: &mut Batch) {
    let dealers = strengths::<L>(&batch.cards[DEALER..]);
    for number in 0..stud.boxes {
        match &stud.play {
            BoxPlay::Fixed(fixed) => stand::<L>(fixed, batch, number, &dealers),
            BoxPlay::Optimal(solved) => stand::<L>(&**solved, batch, number, &dealers),
            BoxPlay::Drawing(_) => unreachable!("`draws` plays it"),
            BoxPlay::ByRules(_) => unreachable!("`plain` plays it"),
            BoxPlay::Exchanging(solved) => {
                exchange::play::<L>(stud, solved, batch, number, &dealers)
            }
        }
    }
}

/// Plays one box where no card can be bought.
#[inline(always)]
fn stand<L: Lanes>(
    strategy: &impl Strategy,
    batch: &mut Batch,
    number: usize,
    dealers: &StrengthColumns,
) {
    let players = &strengths::<L>(&batch.cards[start(number)..]);
    let (close, mut close_calls) = (strategy.close_calls(), 0);
    for lane in (0..BATCH).step_by(L::COUNT) {
        let player = load::<L, 3>(players, lane);
        let (plays, is_close) = decide(player, &close);
        (plays & raised(player, load(dealers, lane))).store(&mut batch.codes[number][lane..]);
        close_calls |= is_close.bits() << lane;
    }
    for lane in lanes_of(close_calls) {
        let (hand, [upcard]) = (batch.hand(start(number), lane), batch.hand(UPCARD, lane));
        let raises = strategy.raises_close_call(hand, strength_at(players, lane), upcard);
        batch.codes[number][lane] *= u8::from(raises);
    }
}

// Masking a code out makes it a fold.
const _: () = assert!(Outcome::Fold.index() == 0);

/// The strengths of the first five columns.
#[inline(always)]
pub(super) fn strengths<L: Lanes>(cards: &[Column]) -> StrengthColumns {
    let mut columns = [[0; BATCH]; 3];
    for lane in (0..BATCH).step_by(L::COUNT) {
        let bytes = evaluate::<L, 5, false>(sort_falling(load(cards, lane)), Ranking::STANDARD);
        for (byte, column) in bytes.into_iter().zip(&mut columns) {
            byte.store(&mut column[lane..]);
        }
    }
    columns
}

#[inline(always)]
pub(super) fn strength_at([high, middle, low]: &StrengthColumns, lane: usize) -> Strength {
    Strength(u32::from_be_bytes([0, high[lane], middle[lane], low[lane]]))
}

/// Masks of the hands that may raise, and of those among them that are close calls.
#[inline(always)]
pub(super) fn decide<L: Lanes>(hands: Strengths<L>, close: &Range<Strength>) -> (L, L) {
    let plays = at_least(hands, splat(close.start));
    (plays, at_least(hands, splat(close.end)).is(0) & plays)
}

/// The [`Outcome::index`] of each hand if it is raised.
#[inline(always)]
pub(super) fn raised<L: Lanes>(player: Strengths<L>, dealer: Strengths<L>) -> L {
    let win = player[0].shift_right(4) + code(Outcome::Win(Category::HighCard));
    let same =
        player[0].equals(dealer[0]) & player[1].equals(dealer[1]) & player[2].equals(dealer[2]);
    let contested = at_least(player, dealer).select(win, code(Outcome::DealerWins));
    let qualifies = at_least(dealer, splat(LOWEST_QUALIFIER));
    qualifies
        .select(same.select(code(Outcome::Tie), contested), code(Outcome::DealerDoesNotQualify))
}

#[inline(always)]
fn code<L: Lanes>(outcome: Outcome) -> L {
    L::splat(outcome.index() as u8)
}

#[inline(always)]
fn splat<L: Lanes>(strength: Strength) -> Strengths<L> {
    let [_, high, middle, low] = strength.bits().to_be_bytes();
    [L::splat(high), L::splat(middle), L::splat(low)]
}
