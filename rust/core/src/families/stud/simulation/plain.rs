//! Stud, a round at a time.

use super::{BOUGHT, BoxPlay, DEALER, Stud, UPCARD, start};
use crate::families::stud::exact::Action;
use crate::families::stud::{Outcome, Strategy};
use crate::simulate::{BATCH, Batch};
use crate::{Card, CardSet, Ranking, Strength, evaluate};

pub(super) fn play(stud: &Stud, batch: &mut Batch) {
    let strengths = |batch: &Batch, start| -> [Strength; BATCH] {
        std::array::from_fn(|lane| strength(batch.hand(start, lane)))
    };
    let dealers = strengths(batch, DEALER);
    for number in 0..stud.boxes {
        for (lane, dealt) in strengths(batch, start(number)).into_iter().enumerate() {
            let (mut hand, [upcard]) = (batch.hand(start(number), lane), batch.hand(UPCARD, lane));
            let (raises, held, bought) = match &stud.play {
                BoxPlay::Fixed(fixed) => (fixed.raises(hand, dealt, upcard), dealt, 0),
                BoxPlay::Optimal(solved) => (solved.raises(hand, dealt, upcard), dealt, 0),
                BoxPlay::Drawing(_) => unreachable!("`draws` plays it"),
                BoxPlay::Exchanging(solved) => match solved.action(hand, upcard) {
                    Action::Exchange(place) => {
                        let [card] = batch.hand(stud.stock(number), lane);
                        let discard = std::mem::replace(&mut hand[place], card);
                        let held = strength(hand);
                        (solved.raises_after_exchange(hand, held, discard, upcard), held, BOUGHT)
                    }
                    action => (action == Action::Raise, dealt, 0),
                },
                BoxPlay::ByRules(rules) => match rules.first(hand, upcard).1 {
                    Action::Exchange(place) => {
                        let [card] = batch.hand(stud.stock(number), lane);
                        let discard = CardSet::of(std::mem::replace(&mut hand[place], card));
                        (rules.after(hand.into(), discard, upcard).1, strength(hand), BOUGHT)
                    }
                    action => (action == Action::Raise, dealt, 0),
                },
            };
            let raised = Outcome::index_of_raise(held, dealers[lane]) as u8;
            let outcome =
                std::hint::select_unpredictable(raises, raised, Outcome::Fold.index() as u8);
            batch.codes[number][lane] = outcome + bought;
        }
    }
}

#[inline]
fn strength(hand: [Card; 5]) -> Strength {
    evaluate(hand.into(), Ranking::STANDARD)
}
