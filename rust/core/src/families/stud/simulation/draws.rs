//! Boxes that may exchange several cards, a round at a time.

use super::{BOUGHT, DEALER, Stud, UPCARD, start};
use crate::families::stud::Outcome;
use crate::families::stud::exact::draws::{Move, OptimalDraws};
use crate::simd::Simd;
use crate::simulate::{BATCH, Batch};
use crate::{Card, CardSet, Ranking, evaluate};

pub(super) fn play(stud: &Stud, solved: &OptimalDraws, batch: &mut Batch, simd: Simd) {
    let strength = |hand: [Card; 5]| evaluate(hand.into(), Ranking::STANDARD);
    for lane in 0..BATCH {
        let (dealer, [upcard]) = (strength(batch.hand(DEALER, lane)), batch.hand(UPCARD, lane));
        for number in 0..stud.boxes {
            let (first, hand, discards) = exchange(stud, solved, batch, number, lane);
            let raises = match first {
                Move::Exchange(_) => solved.raises(hand, discards, upcard, simd),
                _ => first == Move::Raise,
            };
            let outcome =
                if raises { Outcome::of_raise(strength(hand), dealer) } else { Outcome::Fold };
            batch.codes[number][lane] = outcome.index() as u8 + BOUGHT * discards.len() as u8;
        }
    }
}

/// A box's first move, the hand that it has then, and its discards.
pub(super) fn exchange(
    stud: &Stud,
    solved: &OptimalDraws,
    batch: &Batch,
    number: usize,
    lane: usize,
) -> (Move, [Card; 5], CardSet) {
    let (mut hand, [upcard]) = (batch.hand(start(number), lane), batch.hand(UPCARD, lane));
    let (first, mut discards) = (solved.first_move(hand, upcard), CardSet::EMPTY);
    if let Move::Exchange(places) = first {
        for (drawn, place) in (0..5).filter(|place| places >> place & 1 != 0).enumerate() {
            discards = discards | CardSet::of(hand[place]);
            [hand[place]] = batch.hand(stud.stock(number) + drawn, lane);
        }
    }
    (first, hand, discards)
}
