//! Finding the best first action for every case, and counting what it leads to.

use std::array;

use super::cases::{Cases, UP_SUIT};
use super::plan::{PatternPlan, Plan};
use super::prices::{Action, Prices};
use super::ranks::{PATTERNS, Pattern};
use super::tally::{Row, Tally};
use super::values::{Showdowns, kept_suit};
use super::verdicts::Verdicts;
use super::{HOLES, STOCK};
use crate::families::stud::Counts;
use crate::parallel::Progress;
use crate::{Card, CardSet, Result};

/// A game solved for its prices.
pub struct Solution {
    pub prices: Prices,
    pub showdowns: Showdowns,
    /// Empty unless a card can be bought.
    pub verdicts: Verdicts,
    pub plan: Plan,
    pub tally: Tally,
}

impl Solution {
    /// Without a `fee`, no card can be bought.
    pub fn new(prices: Prices, fee: Option<i64>, progress: &Progress) -> Result<Self> {
        progress.expect(PATTERNS as u64);
        let showdowns = Showdowns::new(fee.is_some(), progress)?;
        let verdicts = fee.map(|_| Verdicts::new(&prices, &showdowns)).unwrap_or_default();
        let solver =
            Solver { prices, fees: fee.map(fees), showdowns: &showdowns, verdicts: &verdicts };
        let (tally, plans) = Tally::over_patterns(progress, |pattern, tally, rows| {
            solver.play(pattern, tally, rows)
        })?;
        Ok(Self { prices, showdowns, verdicts, plan: Plan::new(plans), tally })
    }
}

/// The fee over every dealer's hand and draw that can follow one hand and upcard.
pub fn fees(fee: i64) -> i128 {
    i128::from(fee) * i128::from(HOLES * STOCK)
}

/// For each place and rank of upcard, bounds on the net of exchanging that hold for a whole pattern.
type Bounds = [[[i128; 2]; 13]; 5];

struct Solver<'a> {
    prices: Prices,
    fees: Option<i128>,
    showdowns: &'a Showdowns,
    verdicts: &'a Verdicts,
}

impl Solver<'_> {
    fn play(&self, pattern: &Pattern, tally: &mut Tally, rows: &mut [Row; 2]) -> PatternPlan {
        let (prices, showdowns) = (&self.prices, self.showdowns);
        let cases = &Cases::of(pattern.ranks).all;
        let exchange = self.fees.zip(cases.first()).map(|(fees, case)| {
            let hand = case.hand(pattern.ranks);
            (
                fees,
                array::from_fn::<_, 5, _>(|place| showdowns.exchanging_bounds(prices, hand, place)),
            )
        });
        let draws = if exchange.is_some() { STOCK } else { 1 };
        let mut actions = vec![[None; 13]; cases.len()];
        // One upcard at a time, so that the cases find its cells in the cache.
        for up in 0..13 {
            let upcard = Card::new(up as u8, UP_SUIT);
            for (case, actions) in cases.iter().zip(&mut actions) {
                let hand = case.hand(pattern.ranks);
                let held = CardSet::from(hand);
                if held.contains(upcard) {
                    continue;
                }
                let (flush, dead) = (held.flush_suit().is_some(), held.suit(UP_SUIT));
                let class = pattern.class(flush);
                let showdown = showdowns.of_class(class, None, upcard.rank(), dead);
                let best = exchange.as_ref().and_then(|(fees, bounds)| {
                    let standing = prices.raising(&showdown).max(prices.folding(&showdown));
                    let to_beat = standing * i128::from(STOCK) + fees;
                    self.best_discard(hand, upcard, to_beat, bounds)
                });
                let action = if let Some((place, counts)) = best {
                    for (sum, count) in tally.exchanged.iter_mut().zip(counts) {
                        *sum += count * u64::from(case.weight);
                    }
                    Action::Exchange(place)
                } else {
                    let raised = prices.raises(&showdown);
                    showdown.record(raised, draws * case.weight, &mut tally.stood);
                    if raised { Action::Raise } else { Action::Fold }
                };
                rows[usize::from(flush)][up].record(action, case.weight);
                actions[up] = Some(action);
            }
        }
        PatternPlan::new(pattern, &actions)
    }

    /// The first of the best places to exchange and its outcomes, if that nets more than `to_beat`
    /// before the fee.
    fn best_discard(
        &self,
        hand: [Card; 5],
        upcard: Card,
        mut to_beat: i128,
        bounds: &Bounds,
    ) -> Option<(usize, Counts)> {
        let bounds: [_; 5] = array::from_fn(|place| match kept_suit(hand, place) {
            None => bounds[place][usize::from(upcard.rank())].into(),
            Some(_) => (i128::MIN, i128::MAX),
        });
        let assured = bounds.iter().fold(i128::MIN, |assured, &(least, _)| assured.max(least));
        let mut best = None;
        for (place, (_, most)) in bounds.into_iter().enumerate() {
            // The bounds rule out most exchanges, which then need no counting.
            if most > to_beat && most >= assured {
                let counts =
                    self.verdicts.exchange(&self.prices, self.showdowns, hand, place, upcard);
                let net = self.prices.total(&counts);
                if net > to_beat {
                    (to_beat, best) = (net, Some((place, counts)));
                }
            }
        }
        best
    }
}
