//! One Pai Gow hand against the dealer, with no side bet.

use std::ops::Range;

use super::setter::{Setter, look_up};
use super::steps::Steps;
use super::tally::Histogram;
use super::{BATCH, Dealer, Game, Tally, batches};
use crate::pai_gow::{Outcome, Score, Showdown, WayTable};

/// A deal is the player's seven cards and then the dealer's. A round's key is its [`Outcome`].
pub struct PaiGow {
    pub(super) player: Setter,
    /// `None` when the player's table serves both, which halves what the cache must hold.
    dealer: Option<Vec<Score>>,
    pub(super) showdown: Showdown,
}

impl PaiGow {
    pub fn new(player: Setter, dealer: &WayTable, showdown: Showdown) -> Self {
        let dealer =
            Some(showdown.dealer_scores(dealer)).filter(|own| own != player.class_scores());
        Self { player, dealer, showdown }
    }

    pub(super) fn dealer_scores(&self) -> &[Score] {
        self.dealer.as_deref().unwrap_or(self.player.class_scores())
    }
}

impl Game for PaiGow {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let mut histogram = Histogram::<3>::new();
        let mut deal = [[0; BATCH]; 14];
        for (_, wanted) in batches(rounds) {
            dealer.deal(53, &mut deal);
            let (player_classes, dealer_classes) = (S::classes(&deal), S::classes(&deal[7..]));
            let dealers = look_up(self.dealer_scores(), &dealer_classes);
            let players = self.player.set::<S>(&deal, &player_classes, &dealers);
            let mut outcomes = [0; BATCH];
            for lane in 0..BATCH {
                let won = self.showdown.hands_won(players[lane], dealers[lane]);
                outcomes[lane] = Outcome::Loss as u8 - won as u8;
            }
            histogram.add(outcomes, wanted);
        }
        histogram.finish(tally);
    }
}
