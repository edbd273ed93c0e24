//! Passing the dealer's hands and the player's settings in order of their backs.

use rayon::iter::Either;
use rayon::prelude::*;

use super::Dealer;
use super::by_flushes::{self, ByFlushes};
use super::by_ranks::{self, ByRanks};
use super::point::{Holding, Point, holders, runs};
use super::rows::{Room, Rows, Tally, signed};
use crate::families::pai_gow::class::{Class, arranged_rank_class};
use crate::families::pai_gow::{Outcome, Score};
use crate::parallel::Progress;
use crate::{CardSet, Result};

/// Queries are answered in so many runs, between which a job can be called off.
const BATCHES: usize = 256;

/// Some of the terms of the inclusion and exclusion.
pub(super) trait Part {
    /// The stack of ranks that the player and the dealer share in all these terms.
    fn shared(&self) -> CardSet;

    fn rows(&self) -> usize;

    /// Visits each row of a dealer's class that holds the shared ranks, with its hands there times
    /// the term's sign.
    fn terms(&mut self, holding: &Holding, visit: impl FnMut(usize, i32));

    /// Reads the rows of a player's class that holds the shared ranks, and adds to its cells. Cell
    /// 0 is for what all its hands share. Then comes one for each subset of the ranks outside any
    /// flush, for a suit that holds just those.
    fn answer<T>(
        &mut self,
        query: &Point<T>,
        read: impl Fn(usize) -> Tally,
        add: impl FnMut(usize, Tally),
    );
}

/// What is done with the answers. Sweeps run side by side, and each comes to every batch in turn.
pub(super) trait Job: Sync {
    fn answer(&self, batch: usize, sweep: &mut Sweep<impl Part>);
}

/// Divides queries, which rise by their backs, among the batches.
pub(super) fn batches<T>(queries: &[T]) -> impl Iterator<Item = &[T]> {
    let start = |batch| queries.len() * batch / BATCHES;
    (0..BATCHES).map(move |batch| &queries[start(batch)..start(batch + 1)])
}

/// One part on its way through the backs.
pub(super) struct Sweep<'a, P> {
    part: P,
    rows: Rows<'a>,
    ahead: &'a [Holding],
}

impl<P: Part> Sweep<'_, P> {
    /// Visits each query that the part concerns, with the rows as they are at its back. A little
    /// earlier it `expect`s the query.
    #[inline(always)]
    pub fn over<T>(
        &mut self,
        queries: &[Point<T>],
        expect: impl Fn(&Point<T>),
        mut visit: impl FnMut(&Point<T>, &mut P, &Rows),
    ) {
        let Self { part, rows, ahead } = self;
        for run in runs(queries) {
            let chosen = holders(run, part.shared());
            for query in chosen.clone() {
                expect(query);
            }
            for query in chosen {
                while let [holding, rest @ ..] = *ahead
                    && holding.back() < query.back()
                {
                    part.terms(holding, rows.pass(holding.front()));
                    *ahead = rest;
                }
                visit(query, part, rows);
            }
        }
    }
}

/// The dealer's hands, ready to be swept.
pub(super) struct Sweeps<'a> {
    dealer: &'a Dealer,
    scores: Vec<Score>,
}

impl<'a> Sweeps<'a> {
    pub fn new(dealer: &'a Dealer) -> Self {
        Self { dealer, scores: dealer.showdown.dealer_scores(&dealer.way) }
    }

    /// The steps that [`Self::run`] takes.
    pub fn steps() -> u64 {
        ((ByFlushes::all().count() + ByRanks::all().count()) * BATCHES) as u64
    }

    /// The one term of cell 0 that no part has: that for all seven of the player's cards.
    #[inline]
    pub fn last_term(&self, class: &Class, score: Score) -> Tally {
        match self.dealer.showdown.outcome(score, self.scores[arranged_rank_class(class.cards)]) {
            Outcome::Win => signed(-1),
            Outcome::Push => signed(0),
            Outcome::Loss => signed(-1) << 32,
        }
    }

    /// Takes every part through the job's batches.
    pub fn run(&self, job: &impl Job, progress: &Progress) -> Result<()> {
        let rising = |mut holdings: Vec<Holding>| {
            holdings.par_sort_unstable_by_key(Holding::order);
            holdings
        };
        let (ranks, flushes) = rayon::join(
            || rising(by_ranks::holdings(&self.scores)),
            || rising(by_flushes::holdings(&self.scores, Holding::at)),
        );
        let mut parts: Vec<_> =
            ByFlushes::all().map(Either::Left).chain(ByRanks::all().map(Either::Right)).collect();
        // The fewest cards first, since those parts take longest. A bridge keeps the order.
        parts.sort_by_key(|part| part.as_ref().either(Part::shared, Part::shared).len());
        parts.into_iter().par_bridge().try_for_each_init(
            Default::default,
            |room, part| match part {
                Either::Left(part) => self.sweep(part, &flushes, room, job, progress),
                Either::Right(part) => self.sweep(part, &ranks, room, job, progress),
            },
        )
    }

    fn sweep(
        &self,
        mut part: impl Part,
        holdings: &[Holding],
        (room, ahead): &mut (Room, Vec<Holding>),
        job: &impl Job,
        progress: &Progress,
    ) -> Result<()> {
        self.dealer.simd.vectorize(
            #[inline(always)]
            || {
                ahead.clear();
                let mut rows = Rows::new(room, part.rows());
                for run in runs(holdings) {
                    for holding in holders(run, part.shared()) {
                        part.terms(holding, rows.enter(holding.front()));
                        ahead.push(*holding);
                    }
                }
                rows.start();
                let mut sweep = Sweep { part, rows, ahead };
                for batch in 0..BATCHES {
                    job.answer(batch, &mut sweep);
                    progress.advance(1)?;
                }
                Ok(())
            },
        )
    }
}
