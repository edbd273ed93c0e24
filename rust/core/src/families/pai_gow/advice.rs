//! The exact record of each setting of one hand against every hand that the dealer could hold.

use super::class::{census, class_of};
use super::{Score, Setting, Showdown, WayTable, arrange};
use crate::{Card, CardSet, Error, Result};

/// A legal setting and its counts of dealer hands, indexed by [`Outcome`](super::Outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub setting: Setting,
    pub counts: [u64; 3],
}

/// Counts wins, pushes and losses for every legal setting of `hand`, when the dealer draws seven
/// cards from `unseen` and sets them by `way`.
pub fn advise(
    hand: [Card; 7],
    unseen: CardSet,
    way: &WayTable,
    showdown: Showdown,
) -> Result<Vec<Advice>> {
    let unseen = unseen - hand.into();
    let dealers: Vec<(Score, u32)> = match unseen.len() {
        left @ ..7 => return Err(Error::TooFewLeft { needed: 7, left }),
        7 if showdown.pushes(unseen) => vec![(Score::PUSH, 1)],
        7 => vec![(way.scores[class_of(unseen)], 1)],
        _ => {
            let every = showdown.dealer_scores(way).into_iter().zip(census(unseen));
            every.filter(|&(_, hands)| hands != 0).collect()
        }
    };
    let total: u32 = dealers.iter().map(|&(_, hands)| hands).sum();
    let legal = Setting::all(arrange(hand)).into_iter().filter_map(|setting| {
        let score = Some(setting.score(way.ranking)).filter(|score| !score.is_foul())?;
        let (mut wins, mut losses) = (0, 0);
        for &(dealer, hands) in &dealers {
            let won = showdown.hands_won(score, dealer);
            wins += if won == 2 { hands } else { 0 };
            losses += if won == 0 { hands } else { 0 };
        }
        Some(Advice { setting, counts: [wins, total - wins - losses, losses].map(u64::from) })
    });
    Ok(legal.collect())
}
