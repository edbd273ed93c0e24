//! A house way worked out for every class of hand.

use rayon::prelude::*;

use super::class::{Class, SLOTS, census, classes};
use super::{HouseWay, Score};
use crate::{Card, CardSet, Ranking, Result};

/// The classes that a thread decides at a time.
const RUN: usize = 4096;

/// A house way's decisions, each indexed by class number. The gaps hold defaults.
#[derive(Clone, Debug)]
pub struct WayTable {
    pub ranking: Ranking,
    pub scores: Vec<Score>,
    /// The places of the front's cards in the arranged hand.
    pub fronts: Vec<[u8; 2]>,
    /// The number of the rule that decided.
    pub rules: Vec<u16>,
    rule_count: usize,
}

impl WayTable {
    pub(super) fn compile(way: &HouseWay) -> Result<Self> {
        let mut table = Self {
            ranking: way.ranking(),
            scores: vec![Score::default(); SLOTS],
            fronts: vec![[0, 1]; SLOTS],
            rules: vec![0; SLOTS],
            rule_count: way.rules().len(),
        };
        let decide = |run: &[Class]| -> Result<Vec<_>> {
            run.iter().map(|class| way.decide(class.cards)).collect()
        };
        // Outside a job's own pool, rayon would start its global one.
        let runs: Vec<_> = match rayon::current_thread_index() {
            Some(_) => classes().par_chunks(RUN).map(decide).collect(),
            None => classes().chunks(RUN).map(decide).collect(),
        };
        for (run, decisions) in classes().chunks(RUN).zip(runs) {
            for (class, decision) in run.iter().zip(decisions?) {
                let number = class.number as usize;
                table.scores[number] = decision.score;
                table.fronts[number] = decision.front;
                table.rules[number] = decision.rule;
            }
        }
        Ok(table)
    }

    /// For each rule, a hand of the commonest class that it decides, if it decides any.
    pub fn examples(&self) -> Vec<Option<[Card; 7]>> {
        let (hands, mut best) = (census(CardSet::PAI_GOW_DECK), vec![(0, None); self.rule_count]);
        for class in classes() {
            let number = class.number as usize;
            // Of equals, not simply the first, which would have the lowest cards.
            let rank = (u64::from(hands[number]) << 32) + u64::from(class.number.reverse_bits());
            let kept = &mut best[usize::from(self.rules[number])];
            if hands[number] > 0 && rank > kept.0 {
                *kept = (rank, Some(class.cards));
            }
        }
        best.into_iter().map(|(_, cards)| cards).collect()
    }

    /// How many of the 154,143,080 hands each rule decides.
    pub fn hands_by_rule(&self) -> Vec<u64> {
        let mut hands = vec![0; self.rule_count];
        for (&rule, count) in self.rules.iter().zip(census(CardSet::PAI_GOW_DECK)) {
            hands[rule as usize] += u64::from(count);
        }
        hands
    }
}
