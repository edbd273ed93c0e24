//! The decision after an exchange, wherever ranks alone settle it.

use std::ops::Range;

use rayon::prelude::*;

use super::HOLES_AFTER_EXCHANGE;
use super::prices::Prices;
use super::ranks::Class;
use super::tally::close_calls;
use super::values::Showdowns;
use crate::Strength;
use crate::families::stud::Outcome;

/// The ranks of upcard, as bits, against which some suits may fold and some may raise.
#[derive(Clone, Copy, Default)]
struct Verdict {
    folds: u16,
    raises: u16,
}

/// A verdict for each class and rank of discard.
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
                for up in (0..13).filter(|&up| left[usize::from(up)] > u8::from(up == discard)) {
                    let raising = showdowns.raising_bounds(prices, number, discard, up);
                    verdict.folds |= u16::from(*raising.start() < folding) << up;
                    verdict.raises |= u16::from(*raising.end() >= folding) << up;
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

    pub fn close_calls(&self, classes: &[Class]) -> Range<Strength> {
        close_calls(classes.iter().zip(&self.0).map(|(class, row)| {
            (class.strength, row.iter().any(|v| v.folds != 0), row.iter().any(|v| v.raises != 0))
        }))
    }
}
