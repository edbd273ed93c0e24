//! The exact record of each setting of one hand against every hand that the dealer could hold.

use super::class::class_of;
use super::{Opponents, Score, Setting, Showdown, WayTable, arrange};
use crate::{Card, CardSet, Error, Result};

/// A legal setting and its counts of dealer hands, indexed by [`Outcome`](super::Outcome).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub setting: Setting,
    pub counts: [u64; 3],
}

/// Counts wins, pushes and losses for every legal setting of `hand`, when the dealer holds the
/// `known` cards, draws the rest of seven from `unseen`, and sets them by `way`.
pub fn advise(
    hand: [Card; 7],
    known: CardSet,
    unseen: CardSet,
    way: &WayTable,
    showdown: Showdown,
) -> Result<Vec<Advice>> {
    if known.len() > 7 {
        return Err(Error::card_count("at most 7 of the dealer's", known.len()));
    }
    let unseen = unseen - hand.into_iter().try_fold(known, CardSet::adding)?;
    let (needed, left) = (7 - known.len(), unseen.len());
    if left < needed {
        return Err(Error::TooFewLeft { needed, left });
    }
    let mut opponents = Opponents::default();
    if needed == 0 {
        // A face-up table asks this of every hand, and one score needs no table of them.
        let pushes = showdown.pushes(known);
        opponents = Opponents::one(if pushes { Score::PUSH } else { way.scores[class_of(known)] });
    } else {
        opponents.deal(known, unseen, &showdown.dealer_scores(way));
    }
    let legal = Setting::all(arrange(hand)).into_iter().filter_map(|setting| {
        let score = Some(setting.score(way.ranking)).filter(|score| !score.is_foul())?;
        Some(Advice { setting, counts: opponents.counts(score, showdown) })
    });
    Ok(legal.collect())
}
