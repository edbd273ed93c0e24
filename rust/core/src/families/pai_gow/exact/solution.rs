//! The best setting of every hand, at given prices.

use rayon::prelude::*;

use super::candidates::front_with;
use super::records::{Entry, Records, over_classes};
use super::shortlist::Shortlist;
use super::suits::{Spread, Suits, spread_of, suits_of};
use super::{Counts, Dealer, Record, add, sum};
use crate::families::pai_gow::class::{Class, SLOTS, class_of, classes};
use crate::families::pai_gow::{FRONTS, Score, Setting, arrange};
use crate::parallel::Progress;
use crate::{Card, CardSet, Error, Ranking, Result};

/// The player's net for a win and for a loss, in any one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    win: i64,
    loss: i64,
}

impl Prices {
    pub fn new(win: i64, loss: i64) -> Result<Self> {
        // Otherwise a setting that is worse in both hands could be the better play.
        if win < 0 || loss > 0 {
            return Err(Error::Invalid(format!(
                "a win must net 0 or more and a loss 0 or less, not {win} and {loss}"
            )));
        }
        Ok(Self { win, loss })
    }

    /// The net over all of the dealer's hands.
    #[inline]
    pub fn value(self, record: Record) -> i128 {
        i128::from(self.win) * i128::from(record.wins)
            + i128::from(self.loss) * i128::from(record.losses)
    }

    /// The least and the most that taking one more of the two hands can be worth.
    pub(super) fn gains(self) -> (i128, i128) {
        let (win, saved) = (i128::from(self.win), -i128::from(self.loss));
        (win.min(saved), win.max(saved))
    }

    /// The best of some of a class's entries; of equals the first, which has the higher front.
    #[inline]
    pub(super) fn best(
        self,
        entries: &[Entry],
        record: impl Fn(Entry) -> Record,
    ) -> (Score, Record) {
        let mut best = (entries[0].score, record(entries[0]));
        for &entry in &entries[1..] {
            let record = record(entry);
            if self.value(record) > self.value(best.1) {
                best = (entry.score, record);
            }
        }
        best
    }
}

/// Best play against one dealer. Of settings with equal values it takes the higher front, and then
/// the higher back.
#[derive(Debug)]
pub struct Solution {
    counts: Counts,
    ranking: Ranking,
    scores: Vec<Score>,
    /// Every hand of the classes that are marked [`Self::BY_SUITS`], sorted.
    by_suits: Vec<((u32, Spread), Score)>,
}

impl Dealer {
    /// Finds the best setting of every hand, with card removal.
    pub fn solve(&self, prices: Prices, progress: &Progress) -> Result<Solution> {
        let ranking = self.way.ranking;
        progress.expect(Shortlist::STEPS + Records::steps(1));
        let shortlist = Shortlist::new(self, prices, progress)?;
        let records = Records::count(self, progress, move |class, chosen| {
            chosen.extend(shortlist.of(class))
        })?;
        let runs = over_classes(progress, |run| {
            let (mut counts, mut by_suits) = ([0; 3], Vec::new());
            let solve = |class: &Class| {
                let (number, first) = (class.number as usize, by_suits.len());
                if let [only] = *records.of(number) {
                    add(&mut counts, records.total(class, only), 1);
                    return only.score;
                }
                for &Suits { spread, hands } in suits_of(class) {
                    let (score, record) =
                        prices.best(records.of(number), |e| records.record(number, e, spread));
                    add(&mut counts, record.counts(), hands);
                    by_suits.push(((class.number, spread), score));
                }
                let score = by_suits[first].1;
                if by_suits[first..].iter().any(|&(_, other)| other != score) {
                    return Solution::BY_SUITS;
                }
                by_suits.truncate(first);
                score
            };
            let scores: Vec<_> = run.iter().map(solve).collect();
            (counts, scores, by_suits)
        })?;
        drop(records);

        let mut scores = vec![Score::default(); SLOTS];
        for (class, &score) in classes().iter().zip(runs.iter().flat_map(|run| &run.1)) {
            scores[class.number as usize] = score;
        }
        let mut by_suits: Vec<_> = runs.iter().flat_map(|run| &run.2).copied().collect();
        by_suits.par_sort_unstable_by_key(|&(hand, _)| hand);
        Ok(Solution { counts: sum(runs.iter().map(|run| run.0)), ranking, scores, by_suits })
    }
}

impl Solution {
    /// Stands in [`Self::class_scores`] for a class whose best setting depends on the suits.
    pub const BY_SUITS: Score = Score::PUSH;

    /// The outcomes of all deals.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn ranking(&self) -> Ranking {
        self.ranking
    }

    /// The best score of each class by its number, or [`Self::BY_SUITS`]: ask [`Self::score`].
    pub fn class_scores(&self) -> &[Score] {
        &self.scores
    }

    /// The score of the best setting of seven cards.
    #[inline]
    pub fn score(&self, cards: CardSet) -> Score {
        let class = class_of(cards);
        match self.scores[class] {
            Self::BY_SUITS => self.score_by_suits(class, cards),
            score => score,
        }
    }

    #[cold]
    fn score_by_suits(&self, class: usize, cards: CardSet) -> Score {
        let hand = (class as u32, spread_of(cards, cards.flush_suit()));
        self.by_suits[self.by_suits.partition_point(|&(other, _)| other < hand)].1
    }

    /// The best setting of seven distinct cards in any order, as a number in [`FRONTS`].
    pub fn front(&self, cards: [Card; 7]) -> usize {
        front_with(cards, self.score(cards.into()), self.ranking)
    }

    /// The best setting of seven distinct cards.
    pub fn set(&self, cards: [Card; 7]) -> Setting {
        let cards = arrange(cards);
        Setting::new(cards, FRONTS[self.front(cards)])
    }
}
