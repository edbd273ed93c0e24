//! How a simulated Pai Gow player sets a batch of hands.

use std::sync::Arc;

use crate::Card;
use crate::families::pai_gow::exact::Solution;
use crate::families::pai_gow::{Score, Setting, Showdown, WayTable};
use crate::simulate::steps::{Steps, hand};
use crate::simulate::{BATCH, Column};

pub enum Setter {
    Way(Arc<WayTable>),
    Optimal(Arc<Solution>),
    /// The best setting against a dealer who has set face up, by this way.
    FaceUp(Arc<WayTable>),
}

impl Setter {
    /// The score of each class, as far as the class decides it.
    pub(super) fn class_scores(&self) -> &[Score] {
        match self {
            Self::Way(way) | Self::FaceUp(way) => &way.scores,
            Self::Optimal(solution) => solution.class_scores(),
        }
    }

    /// Sets the hands in the first seven positions, whose classes are given.
    #[inline(always)]
    pub(super) fn set<S: Steps>(
        &self,
        positions: &[Column],
        classes: &[u32; BATCH],
        dealers: &[Score; BATCH],
    ) -> [Score; BATCH] {
        let mut scores = look_up(self.class_scores(), classes);
        match self {
            Self::Way(_) => {}
            Self::Optimal(solution) => {
                let mut by_suits = [0; BATCH];
                for (flag, &score) in by_suits.iter_mut().zip(&scores) {
                    *flag = u8::from(score == Solution::BY_SUITS);
                }
                for lane in S::flagged(&by_suits) {
                    scores[lane] = solution.score(hand::<7>(positions, lane).into());
                }
            }
            Self::FaceUp(way) => {
                for (lane, score) in scores.iter_mut().enumerate() {
                    *score = best_against(dealers[lane], hand(positions, lane), *score, way);
                }
            }
        }
        scores
    }
}

#[inline(always)]
pub(super) fn look_up(scores: &[Score], classes: &[u32; BATCH]) -> [Score; BATCH] {
    let mut found = [Score::default(); BATCH];
    for (score, &class) in found.iter_mut().zip(classes) {
        *score = scores[class as usize];
    }
    found
}

/// A legal setting that takes the most hands from the dealer, starting from any legal one.
#[inline(always)]
fn best_against(dealer: Score, cards: [Card; 7], mut best: Score, way: &WayTable) -> Score {
    let won = |score| Showdown::default().hands_won(score, dealer);
    if dealer == Score::PUSH || won(best) == 2 {
        return best;
    }
    let to_beat = dealer.front();
    for setting in Setting::all(cards) {
        // The front is cheap, and bounds what the setting can take.
        if 1 + u32::from(setting.front_strength() > to_beat) > won(best) {
            let score = setting.score(way.ranking);
            if won(score) > won(best) && !score.is_foul() {
                best = score;
            }
        }
    }
    best
}
