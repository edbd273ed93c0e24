//! The decision after an exchange, wherever ranks alone settle it.

use std::ops::Range;

use rayon::prelude::*;

use super::HOLES_AFTER_EXCHANGE;
use super::prices::Prices;
use super::ranks::Class;
use super::tally::close_calls;
use super::values::Showdowns;
use crate::families::stud::{Counts, Outcome};
use crate::{Card, Strength};

/// The ranks of upcard, as bits, against which some suits may fold and some may raise.
#[derive(Clone, Copy, Default)]
struct Verdict {
    folds: u16,
    raises: u16,
}

/// A verdict for each class and rank of discard.
#[derive(Default)]
pub struct Verdicts(Vec<[Verdict; 13]>);

impl Verdicts {
    pub fn new(prices: &Prices, showdowns: &Showdowns) -> Self {
        let folding = prices.times(Outcome::Fold, HOLES_AFTER_EXCHANGE);
        let verdicts = |(number, class): (usize, &Class)| {
            let mut left = [4; 13];
            class.ranks.iter().for_each(|&rank| left[usize::from(rank)] -= 1);
            let mut verdicts = [Verdict::default(); 13];
            for discard in (0..13).filter(|&rank| left[usize::from(rank)] > 0) {
                let verdict = &mut verdicts[usize::from(discard)];
                let raising = showdowns.raising_bounds(prices, number, discard);
                for up in (0..13).filter(|&up| left[usize::from(up)] > u8::from(up == discard)) {
                    let [least, most] = raising(up);
                    verdict.folds |= u16::from(least < folding) << up;
                    verdict.raises |= u16::from(most >= folding) << up;
                }
            }
            verdicts
        };
        Self(showdowns.ranks.classes.par_iter().enumerate().map(verdicts).collect())
    }

    /// Whether to raise, unless suits may decide.
    #[inline]
    pub fn raises(&self, class: usize, discard: u8, up: u8) -> Option<bool> {
        let Verdict { folds, raises } = self.0[class][usize::from(discard)];
        ((folds & raises) >> up & 1 == 0).then_some(raises >> up & 1 != 0)
    }

    /// The outcomes of an exchange and best play, over every draw and dealer's hand. Most draws
    /// need no pricing, and those that fold no counting.
    pub fn exchange(
        &self,
        prices: &Prices,
        showdowns: &Showdowns,
        hand: [Card; 5],
        place: usize,
        upcard: Card,
    ) -> Counts {
        let (discard, up, mut counts) = (hand[place].rank(), upcard.rank(), Counts::default());
        showdowns.for_each_draw(
            hand,
            place,
            upcard,
            #[inline(always)]
            |class, dead, cards| match self.raises(class, discard, up) {
                Some(false) => {
                    counts[Outcome::Fold.index()] += u64::from(cards * HOLES_AFTER_EXCHANGE)
                }
                verdict => {
                    let showdown = showdowns.of_class(class, Some(discard), up, dead);
                    let raised = verdict.is_some() || prices.raises(&showdown);
                    showdown.record(raised, cards, &mut counts);
                }
            },
        );
        counts
    }

    pub fn close_calls(&self, classes: &[Class]) -> Range<Strength> {
        close_calls(classes.iter().zip(&self.0).map(|(class, row)| {
            (class.strength, row.iter().any(|v| v.folds != 0), row.iter().any(|v| v.raises != 0))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::stud::exact::cases::{Cases, UP_SUIT};
    use crate::parallel::Progress;

    #[test]
    fn an_exchange_nets_what_pricing_every_draw_does() {
        let showdowns = Showdowns::new(true, &Progress::default()).unwrap();
        let mut prices = Prices(std::array::from_fn(|outcome| 3 + outcome as i64));
        use Outcome::*;
        for (outcome, net) in [(Fold, -1), (DealerWins, -3), (Tie, 0), (DealerDoesNotQualify, 1)] {
            prices.0[outcome.index()] = net;
        }
        let verdicts = Verdicts::new(&prices, &showdowns);
        for (n, pattern) in showdowns.ranks.patterns.iter().enumerate() {
            for (m, case) in Cases::of(pattern.ranks).all.iter().enumerate() {
                let (hand, place) = (case.hand(pattern.ranks), (n + m) % 5);
                let upcard = Card::new(((n / 5 + m) % 13) as u8, UP_SUIT);
                if !hand.contains(&upcard) {
                    let counts = verdicts.exchange(&prices, &showdowns, hand, place, upcard);
                    let plain = showdowns.exchanging(&prices, hand, place, upcard);
                    assert_eq!(prices.total(&counts), plain, "{hand:?} {place} {upcard}");
                }
            }
        }
    }
}
