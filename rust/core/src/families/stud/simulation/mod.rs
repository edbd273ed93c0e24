//! One stud hand against the dealer, with no side bet.

mod table;

pub use table::{BoxPlay, StudTable};

use std::ops::Range;
use std::sync::Arc;

use crate::families::stud::{Outcome, Strategy};
use crate::simulate::steps::{Steps, hand};
use crate::simulate::tally::Histogram;
use crate::simulate::{BATCH, Dealer, Game, Tally, batches};

/// A deal is the player's five cards and then the dealer's, whose last is the upcard. A round's
/// key is its [`Outcome::index`].
pub struct Stud<S>(pub Arc<S>);

impl<P: Strategy + Send> Game for Stud<P> {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let (close, fold) = (self.0.close_calls(), Outcome::Fold.index() as u8);
        let mut histogram = Histogram::<{ Outcome::COUNT }>::new();
        let mut deal = [[0; BATCH]; 10];
        for (_, wanted) in batches(rounds) {
            dealer.deal(52, &mut deal);
            let (players, dealers) = (S::strengths(&deal), S::strengths(&deal[5..]));
            let (mut outcomes, mut close_calls) = ([0; BATCH], [0; BATCH]);
            for lane in 0..BATCH {
                let plays = players[lane] >= close.start;
                let raised = Outcome::index_of_raise(players[lane], dealers[lane]) as u8;
                outcomes[lane] = if plays { raised } else { fold };
                close_calls[lane] = u8::from(plays & (players[lane] < close.end));
            }
            for lane in S::flagged(&close_calls) {
                let [upcard] = hand(&deal[9..], lane);
                let raises = self.0.raises_close_call(hand(&deal, lane), players[lane], upcard);
                outcomes[lane] = std::hint::select_unpredictable(raises, outcomes[lane], fold);
            }
            histogram.add(outcomes, wanted);
        }
        histogram.finish(tally);
    }
}
