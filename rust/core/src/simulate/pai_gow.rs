//! One Pai Gow hand against the dealer, with no side bet.

use std::ops::Range;
use std::sync::Arc;

use super::steps::Steps;
use super::tally::Histogram;
use super::{BATCH, Dealer, Game, Tally, batches};
use crate::pai_gow::{Outcome, Score, Showdown, WayTable};

/// A deal is the player's seven cards and then the dealer's. A round's key is its [`Outcome`].
pub struct PaiGow {
    player: Arc<WayTable>,
    /// `None` when the player's table serves both, which halves what the cache must hold.
    dealer: Option<Vec<Score>>,
    showdown: Showdown,
}

impl PaiGow {
    pub fn new(player: Arc<WayTable>, dealer: &WayTable, showdown: Showdown) -> Self {
        let dealer = Some(showdown.dealer_scores(dealer)).filter(|scores| *scores != player.scores);
        Self { player, dealer, showdown }
    }
}

impl Game for PaiGow {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let player_scores = &self.player.scores[..];
        let dealer_scores = self.dealer.as_deref().unwrap_or(player_scores);
        let mut histogram = Histogram::<3>::new();
        let mut deal = [[0; BATCH]; 14];
        for (_, wanted) in batches(rounds) {
            dealer.deal(53, &mut deal);
            let (player_classes, dealer_classes) = (S::classes(&deal), S::classes(&deal[7..]));
            let players = look_up(player_scores, &player_classes);
            let dealers = look_up(dealer_scores, &dealer_classes);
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

#[inline(always)]
fn look_up(scores: &[Score], classes: &[u32; BATCH]) -> [Score; BATCH] {
    let mut found = [Score::default(); BATCH];
    for (score, &class) in found.iter_mut().zip(classes) {
        *score = scores[class as usize];
    }
    found
}
