//! The record of all 21 settings of any hand, by look-up.

use super::candidates::scores;
use super::records::Records;
use super::suits::spread_of;
use super::{Dealer, Record};
use crate::families::pai_gow::class::{RANK_SLOTS, class_of, rank_class_of};
use crate::families::pai_gow::{FRONTS, Setting, advise};
use crate::parallel::Progress;
use crate::{Card, CardSet, Ranking, Result};

/// A table of every legal setting's record against one dealer. It takes some hundreds of megabytes.
pub struct EverySetting {
    records: Records,
    ranking: Ranking,
}

impl Dealer {
    /// Counts every legal setting of every hand.
    pub fn every_setting(&self, progress: &Progress) -> Result<EverySetting> {
        let ranking = self.way.ranking;
        progress.expect(Records::steps(0));
        let records = Records::count(self, progress, |class, chosen| {
            let (first, flush) = (chosen.len(), class.number as usize >= RANK_SLOTS);
            for score in scores(class.cards, ranking) {
                // A setting that breaks its flush is found under the hand's rank class.
                let own = !flush || score.back().category().is_suited();
                if own && !score.is_foul() && !chosen[first..].contains(&score) {
                    chosen.push(score);
                }
            }
        })?;
        Ok(EverySetting { records, ranking })
    }

    /// What [`EverySetting::records`] gives, without a table but in milliseconds.
    pub fn records(&self, cards: [Card; 7]) -> [Option<Record>; 21] {
        let advice = advise(cards, CardSet::EMPTY, CardSet::PAI_GOW_DECK, &self.way, self.showdown)
            .expect("46 cards are left for the dealer");
        FRONTS.map(|places| {
            let front = CardSet::from(Setting::new(cards, places).front);
            let found =
                advice.iter().find(|advice| CardSet::from(advice.setting.front) == front)?;
            let [wins, _, losses] = found.counts.map(|count| count as u32);
            Some(Record { wins, losses })
        })
    }
}

impl EverySetting {
    /// The record of each setting of seven distinct cards in any order, in the order of
    /// [`FRONTS`]. A foul has none.
    pub fn records(&self, cards: [Card; 7]) -> [Option<Record>; 21] {
        let held = CardSet::from(cards);
        let by_ranks = (rank_class_of(held), spread_of(held, None));
        let by_flush = held.flush_suit().map(|suit| (class_of(held), spread_of(held, Some(suit))));
        scores(cards, self.ranking).map(|score| {
            let (class, spread) =
                by_flush.filter(|_| score.back().category().is_suited()).unwrap_or(by_ranks);
            let entry = self.records.of(class).iter().find(|entry| entry.score == score)?;
            Some(self.records.record(class, *entry, spread))
        })
    }
}
