//! What a strategy comes to over every deal.

use std::ops::{AddAssign, Range};

use rayon::prelude::*;

use super::prices::Action;
use super::ranks::{PATTERNS, Pattern, RANKS};
use super::{DEALS, HOLES};
use crate::families::stud::Counts;
use crate::parallel::Progress;
use crate::{Category, Result, Strength};

/// How often each first action is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plays<N = u32> {
    pub folds: N,
    pub raises: N,
    pub exchanges: N,
}

impl Plays {
    #[inline]
    pub(super) fn record(&mut self, action: Action, times: u32) {
        match action {
            Action::Fold => self.folds += times,
            Action::Raise => self.raises += times,
            Action::Exchange(_) => self.exchanges += times,
        }
    }
}

impl AddAssign for Plays {
    fn add_assign(&mut self, other: Self) {
        self.folds += other.folds;
        self.raises += other.raises;
        self.exchanges += other.exchanges;
    }
}

/// For each rank of the upcard, the plays among all pairs of a hand and an upcard.
pub type Row = [Plays; 13];

/// The counts of one strategy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The outcomes of the deals in which no card is bought.
    pub stood: Counts,
    /// The outcomes of the deals in which one is.
    pub exchanged: Counts,
    /// The plays of every strength, weakest first.
    pub strengths: Vec<(Strength, Row)>,
}

impl Tally {
    /// What the outcomes add up to: [`DEALS`], or [`super::DEALS_WITH_EXCHANGE`].
    pub fn deals(&self) -> u64 {
        self.stood.iter().chain(&self.exchanged).sum()
    }

    /// In how many of [`Self::deals`] the first five cards are of `category`, by what is done.
    pub fn first_hands(&self, category: Category) -> Plays<u64> {
        let rows = self.strengths.iter().filter(|(strength, _)| strength.category() == category);
        let Plays { folds, raises, exchanges } = sum(rows.flat_map(|(_, row)| row));
        let deals = |plays| u64::from(plays) * u64::from(HOLES) * (self.deals() / DEALS);
        Plays { folds: deals(folds), raises: deals(raises), exchanges: deals(exchanges) }
    }

    /// The strengths that are played in several ways, or not as a neighbour is. Any other is
    /// always played like the nearest of these.
    pub fn chart(&self) -> impl Iterator<Item = &(Strength, Row)> {
        let used: Vec<_> = self.strengths.iter().map(|(_, row)| actions_used(row)).collect();
        self.strengths.iter().enumerate().filter_map(move |(place, entry)| {
            let near = &used[place.saturating_sub(1)..used.len().min(place + 2)];
            let alike = used[place].is_power_of_two() && near.iter().all(|&n| n == used[place]);
            (!alike).then_some(entry)
        })
    }

    /// The narrowest range below which all hands fold and above which all raise.
    pub(super) fn close_calls(&self) -> Range<Strength> {
        close_calls(self.strengths.iter().map(|(strength, row)| {
            let plays = sum(row);
            (*strength, plays.folds > 0, plays.raises > 0)
        }))
    }

    /// Adds up what `play` records for every pattern, and lists what it returns. It is given the
    /// pattern's rows without and with a flush to fill.
    pub(super) fn over_patterns<T: Send>(
        progress: &Progress,
        play: impl Fn(&Pattern, &mut Self, &mut [Row; 2]) -> T + Sync,
    ) -> Result<(Self, Vec<T>)> {
        let ranks = &*RANKS;
        let share = |patterns: &[Pattern]| {
            let (mut tally, mut results) = (Self::default(), Vec::new());
            for pattern in patterns {
                let mut rows = [Row::default(); 2];
                results.push(play(pattern, &mut tally, &mut rows));
                for (flush, row) in [false, true].into_iter().zip(rows) {
                    if row != Row::default() {
                        tally.strengths.push((ranks.classes[pattern.class(flush)].strength, row));
                    }
                }
            }
            progress.advance(patterns.len() as u64).map(|()| (tally, results))
        };
        let shares: Vec<_> =
            ranks.patterns.par_chunks(32).with_max_len(1).map(share).collect::<Result<_>>()?;
        let (mut whole, mut all) = (Self::default(), Vec::with_capacity(PATTERNS));
        for (tally, results) in shares {
            whole.absorb(tally);
            all.extend(results);
        }
        whole.strengths.sort_by_cached_key(|(strength, _)| *strength);
        Ok((whole, all))
    }

    fn absorb(&mut self, other: Self) {
        add(&mut self.stood, &other.stood);
        add(&mut self.exchanged, &other.exchanged);
        self.strengths.extend(other.strengths);
    }
}

/// The close calls, from whether each strength may fold and may raise, weakest first.
pub fn close_calls(strengths: impl Iterator<Item = (Strength, bool, bool)>) -> Range<Strength> {
    let (mut lowest_raise, mut end) = (None, Strength::default());
    for (strength, folds, raises) in strengths {
        lowest_raise = lowest_raise.or(raises.then_some(strength));
        if folds {
            end = Strength(strength.bits() + 1);
        }
    }
    let start = lowest_raise.unwrap_or(end);
    start..end.max(start)
}

pub fn add<T: AddAssign + Copy>(sums: &mut [T], terms: &[T]) {
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += term);
}

fn sum<'a>(plays: impl IntoIterator<Item = &'a Plays>) -> Plays {
    let mut sum = Plays::default();
    plays.into_iter().for_each(|&term| sum += term);
    sum
}

/// A bit for each action that is ever taken.
fn actions_used(row: &Row) -> u8 {
    let Plays { folds, raises, exchanges } = sum(row);
    u8::from(folds > 0) | u8::from(raises > 0) << 1 | u8::from(exchanges > 0) << 2
}
