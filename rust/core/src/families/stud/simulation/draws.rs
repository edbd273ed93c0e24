//! Boxes that may exchange several cards, a round at a time.

use std::array;

use super::{BOUGHT, DEALER, Stud, UPCARD, start};
use crate::families::stud::Outcome;
use crate::families::stud::exact::draws::{Move, OptimalDraws};
use crate::simd::Simd;
use crate::simulate::{BATCH, Batch, Column};
use crate::{Card, CardSet, Ranking, evaluate};

pub(super) fn play(stud: &Stud, solved: &OptimalDraws, batch: &mut Batch, simd: Simd) {
    let strength = |hand: [Card; 5]| evaluate(hand.into(), Ranking::STANDARD);
    for number in 0..stud.boxes {
        for (lane, first) in first_moves(solved, batch, number).into_iter().enumerate() {
            let (hand, discards) = exchange(stud, first, batch, number, lane);
            let raises = match first {
                Move::Exchange(_) => solved.raises(hand, discards, upcard(batch, lane), simd),
                _ => first == Move::Raise,
            };
            let outcome = match raises {
                true => Outcome::of_raise(strength(hand), strength(batch.hand(DEALER, lane))),
                false => Outcome::Fold,
            };
            batch.codes[number][lane] = outcome.index() as u8 + BOUGHT * discards.len() as u8;
        }
    }
}

/// Puts the cards that a box has at the showdown in its `own` columns.
pub(super) fn show(
    stud: &Stud,
    solved: &OptimalDraws,
    batch: &Batch,
    number: usize,
    own: &mut [Column],
) {
    for (lane, first) in first_moves(solved, batch, number).into_iter().enumerate() {
        let (hand, _) = exchange(stud, first, batch, number, lane);
        own.iter_mut().zip(hand).for_each(|(column, card)| column[lane] = card.code());
    }
}

fn first_moves(solved: &OptimalDraws, batch: &Batch, number: usize) -> [Move; BATCH] {
    solved
        .first_moves(array::from_fn(|lane| (batch.hand(start(number), lane), upcard(batch, lane))))
}

fn upcard(batch: &Batch, lane: usize) -> Card {
    batch.hand::<1>(UPCARD, lane)[0]
}

/// A box's hand after its first move, and its discards.
#[inline]
fn exchange(
    stud: &Stud,
    first: Move,
    batch: &Batch,
    number: usize,
    lane: usize,
) -> ([Card; 5], CardSet) {
    let (mut hand, mut discards) = (batch.hand(start(number), lane), CardSet::EMPTY);
    if let Move::Exchange(places) = first {
        for (drawn, place) in (0..5).filter(|place| places >> place & 1 != 0).enumerate() {
            discards = discards | CardSet::of(hand[place]);
            [hand[place]] = batch.hand(stud.stock(number) + drawn, lane);
        }
    }
    (hand, discards)
}
