//! The records of chosen scores, for every hand of every class.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::by_flushes::{self, ByFlushes, OffSuit};
use super::by_ranks::{self, ByRanks, Highest};
use super::suits::Spread;
use super::sweep::{Batch, Query, Rows, Tally, signed, sweep};
use super::{Dealer, Record};
use crate::Result;
use crate::families::pai_gow::Score;
use crate::families::pai_gow::class::{Class, RANK_SLOTS, SLOTS, classes};
use crate::parallel::Progress;

const BATCHES: usize = 256;
const CLASSES_A_STEP: usize = 512;

/// One score of one class.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    start: u32,
}

pub(super) struct Records {
    /// Each class's entries, by class number.
    spans: Vec<Range<u32>>,
    entries: Vec<Entry>,
    cells: Vec<Tally>,
}

/// Runs `job` on every class, a run of them at a time, and returns the results in order.
pub(super) fn over_classes<T: Send>(
    progress: &Progress,
    job: impl Fn(&[Class]) -> T + Sync,
) -> Result<Vec<T>> {
    let runs = classes().par_chunks(CLASSES_A_STEP);
    runs.map(|run| progress.advance(1).map(|()| job(run))).collect()
}

impl Records {
    /// The steps that [`Self::count`] and then `later_passes` calls of [`over_classes`] take.
    pub fn steps(later_passes: usize) -> u64 {
        let pass = classes().len().div_ceil(CLASSES_A_STEP);
        ((1 + later_passes) * pass + parts().len() * BATCHES) as u64
    }

    /// Counts for the scores that `choose` adds to a list for each class.
    pub fn count(
        dealer: &Dealer,
        progress: &Progress,
        choose: impl Fn(&Class, &mut Vec<Score>) + Sync,
    ) -> Result<Self> {
        let runs = over_classes(progress, move |run| {
            let mut scores = Vec::new();
            let ends = run.iter().map(|class| {
                choose(class, &mut scores);
                scores.len()
            });
            (ends.collect::<Vec<_>>(), scores)
        })?;

        let count = runs.iter().map(|(_, scores)| scores.len()).sum();
        let (mut spans, mut entries) = (vec![0..0; SLOTS], Vec::with_capacity(count));
        let mut queries = Vec::with_capacity(count);
        for (run, (ends, scores)) in classes().chunks(CLASSES_A_STEP).zip(runs) {
            let mut start = 0;
            for (class, end) in run.iter().zip(ends) {
                let first = entries.len() as u32;
                for &score in &scores[start..end] {
                    // Until the queries are sorted, `start` remembers the entry.
                    let query = Query::new(class.cards.into(), score, dealer.showdown);
                    queries.push(Query { start: entries.len() as u32, ..query });
                    entries.push(Entry { score, start: 0 });
                }
                (spans[class.number as usize], start) = (first..entries.len() as u32, end);
            }
        }
        queries.par_sort_unstable_by_key(|query| (query.score.back(), query.start));
        let mut cells = 0;
        for query in &mut queries {
            entries[query.start as usize].start = cells;
            query.start = cells;
            cells += query.cells() as u32;
        }
        let mut cells = vec![signed(0); cells as usize];
        answer(dealer, &queries, &mut cells, progress)?;
        Ok(Self { spans, entries, cells })
    }

    /// The entries of a class, in the order in which their scores were chosen.
    #[inline]
    pub fn of(&self, class: usize) -> &[Entry] {
        let Range { start, end } = self.spans[class];
        &self.entries[start as usize..end as usize]
    }

    /// The record of one of a class's entries, for the hands that have `spread`.
    #[inline]
    pub fn record(&self, class: usize, entry: Entry, spread: Spread) -> Record {
        let cells = &self.cells[entry.start as usize..];
        let suit = |n: usize| cells[1 + spread[n] as usize];
        // A flush's own suit is the same for the whole class, so it is in the first cell.
        let last = if class < RANK_SLOTS { suit(3) } else { signed(0) };
        (cells[0] + suit(0) + suit(1) + suit(2) + last).into()
    }
}

fn answer(
    dealer: &Dealer,
    queries: &[Query],
    mut cells: &mut [Tally],
    progress: &Progress,
) -> Result<()> {
    let mut batches = Vec::with_capacity(BATCHES);
    for n in 0..BATCHES {
        let queries = &queries[queries.len() * n / BATCHES..queries.len() * (n + 1) / BATCHES];
        let own;
        (own, cells) = cells.split_at_mut(queries.iter().map(Query::cells).sum());
        batches.push(Batch { queries, cells: Mutex::new(own) });
    }
    let showdown = dealer.showdown;
    let scores = showdown.dealer_scores(&dealer.way);
    let (ranks, flushes) = (by_ranks::holdings(&scores), by_flushes::holdings(&scores));
    // A bridge hands the parts out in order.
    parts().into_iter().par_bridge().try_for_each_init(Rows::default, |rows, part| match part {
        Shared::Ranks(shared) => {
            let part = ByRanks::new(shared, &scores, showdown);
            sweep(part, &shared.among(&ranks), &batches, dealer, rows, progress)
        }
        Shared::Flushes(shared) => {
            sweep(ByFlushes::new(shared), &shared.among(&flushes), &batches, dealer, rows, progress)
        }
    })
}

/// The cards that the player and the dealer share in all the terms of one part.
enum Shared {
    Ranks(Highest),
    Flushes(OffSuit),
}

/// The fewest cards first, since those parts take longest.
fn parts() -> Vec<Shared> {
    let mut parts: Vec<_> =
        OffSuit::all().map(Shared::Flushes).chain(Highest::all().map(Shared::Ranks)).collect();
    parts.sort_by_key(|part| match part {
        Shared::Ranks(shared) => shared.len(),
        Shared::Flushes(shared) => shared.len(),
    });
    parts
}
