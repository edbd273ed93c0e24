//! Best play, solved for the prices given.
//!
//! The look-ups are for dealt cards and trust them to be distinct cards of the 52. The methods that
//! give values check theirs.

use std::array;
use std::ops::Range;

use super::chart::{Chart, chart};
use super::kind::Kind;
use super::prices::{Action, Prices, Showdown};
use super::solve::{Solution, fees};
use super::tally::Tally;
use super::{HOLES, STOCK};
use crate::families::stud::Strategy;
use crate::parallel::Progress;
use crate::{Card, CardSet, Ranking, Result, Strength};

/// Best play where no card can be bought.
pub struct Optimal {
    solution: Solution,
    close_calls: Range<Strength>,
    /// For the first strengths from the lowest close call: the ranks of upcard, as bits, against
    /// which some suits fold, and those against which some raise. Few are in both.
    by_strength: Vec<[u16; 2]>,
}

impl Optimal {
    pub fn solve(prices: Prices, progress: &Progress) -> Result<Self> {
        let solution = Solution::new(prices, None, progress)?;
        let close_calls = solution.tally.close_calls();
        let (start, end) = (close_calls.start.bits(), close_calls.end.bits());
        let mut by_strength = vec![[0; 2]; (end - start).min(1 << 16) as usize];
        for (strength, row) in &solution.tally.strengths {
            let Some([folds, raises]) =
                by_strength.get_mut(strength.bits().wrapping_sub(start) as usize)
            else {
                continue;
            };
            for (up, plays) in row.iter().enumerate() {
                *folds |= u16::from(plays.folds > 0) << up;
                *raises |= u16::from(plays.raises > 0) << up;
            }
        }
        Ok(Self { solution, close_calls, by_strength })
    }

    /// The counts over all [`super::DEALS`].
    pub fn tally(&self) -> &Tally {
        &self.solution.tally
    }

    /// A chart with a row for each strength.
    pub fn chart(&self) -> Chart<Strength> {
        chart(&self.solution, None, |_, strength, _| strength)
    }

    /// The expected net of folding and of raising, in the unit of the prices.
    pub fn values(&self, hand: [Card; 5], upcard: Card) -> Result<[f64; 2]> {
        fold_and_raise(&self.solution, hand, None, upcard)
    }
}

impl Strategy for Optimal {
    #[inline]
    fn close_calls(&self) -> Range<Strength> {
        self.close_calls.clone()
    }

    #[inline(always)]
    fn raises_close_call(&self, hand: [Card; 5], strength: Strength, upcard: Card) -> bool {
        let (place, up) =
            (strength.bits().wrapping_sub(self.close_calls.start.bits()), upcard.rank());
        match self.by_strength.get(place as usize) {
            Some([folds, raises]) if (folds & raises) >> up & 1 == 0 => raises >> up & 1 != 0,
            _ => self.solution.plan.action(hand, upcard) == Action::Raise,
        }
    }
}

/// Best play where one card can be exchanged for a fee.
///
/// A card is bought only if that is worth strictly more than standing.
pub struct OptimalExchange {
    solution: Solution,
    fee: i64,
    close_calls: Range<Strength>,
}

impl OptimalExchange {
    /// The `fee` is in the unit of the prices.
    pub fn solve(prices: Prices, fee: i64, progress: &Progress) -> Result<Self> {
        let solution = Solution::new(prices, Some(fee), progress)?;
        let close_calls = solution.verdicts.close_calls(&solution.showdowns.ranks.classes);
        Ok(Self { solution, fee, close_calls })
    }

    /// The counts over all [`super::DEALS_WITH_EXCHANGE`].
    pub fn tally(&self) -> &Tally {
        &self.solution.tally
    }

    /// A chart with a row for each kind of hand. Best play follows its exchanges.
    pub fn chart(&self) -> Chart<Kind> {
        chart(&self.solution, Some(self.fee), Kind::of)
    }

    /// What to do with the first five cards.
    #[inline]
    pub fn action(&self, hand: [Card; 5], upcard: Card) -> Action {
        self.solution.plan.action(hand, upcard)
    }

    /// The first actions that ranks alone settle, for hands with no four of a suit: five ranks,
    /// lowest first, and the action against each rank of upcard.
    pub fn actions_by_ranks(&self) -> impl Iterator<Item = ([u8; 5], [Option<Action>; 13])> {
        self.solution.plan.by_ranks()
    }

    /// After an exchange, hands below this range fold and hands above it raise. It is wide: a
    /// discard of the upcard's rank can make the weakest hand worth raising.
    #[inline]
    pub fn close_calls_after_exchange(&self) -> Range<Strength> {
        self.close_calls.clone()
    }

    /// Whether to raise the new `hand`, which has that `strength`.
    #[inline]
    pub fn raises_after_exchange(
        &self,
        hand: [Card; 5],
        strength: Strength,
        discard: Card,
        upcard: Card,
    ) -> bool {
        let Solution { prices, showdowns, .. } = &self.solution;
        let pattern = showdowns.ranks.pattern(showdowns.ranks.number(hand));
        let class = pattern.class(strength.category().is_suited());
        self.solution
            .verdicts
            .raises(class, discard.rank(), upcard.rank())
            .unwrap_or_else(|| prices.raises(&showdowns.of_hand(hand, Some(discard), upcard)))
    }

    /// The expected net of folding, raising and exchanging each card, the fee included.
    pub fn values(&self, hand: [Card; 5], upcard: Card) -> Result<[f64; 7]> {
        let standing = fold_and_raise(&self.solution, hand, None, upcard)?;
        let Solution { prices, showdowns, .. } = &self.solution;
        let exchanging = |place| showdowns.exchanging(prices, hand, place, upcard) - fees(self.fee);
        Ok(array::from_fn(|action| match action.checked_sub(2) {
            None => standing[action],
            Some(place) => mean(exchanging(place), HOLES * STOCK),
        }))
    }

    /// The expected net of folding and of raising the new `hand`. The fee, now paid, is left out.
    pub fn values_after_exchange(
        &self,
        hand: [Card; 5],
        discard: Card,
        upcard: Card,
    ) -> Result<[f64; 2]> {
        fold_and_raise(&self.solution, hand, Some(discard), upcard)
    }
}

fn fold_and_raise(
    Solution { prices, showdowns, .. }: &Solution,
    hand: [Card; 5],
    discard: Option<Card>,
    upcard: Card,
) -> Result<[f64; 2]> {
    Ranking::STANDARD.admit(CardSet::distinct(hand.into_iter().chain(discard).chain([upcard]))?)?;
    let showdown @ Showdown { hands, .. } = showdowns.of_hand(hand, discard, upcard);
    Ok([prices.folding(&showdown), prices.raising(&showdown)].map(|total| mean(total, hands)))
}

fn mean(total: i128, count: u32) -> f64 {
    total as f64 / f64::from(count)
}
