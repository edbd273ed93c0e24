//! The records of chosen scores, for every hand of every class.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::point::Point;
use super::rows::{Tally, signed, weigh};
use super::suits::{Shape, Spread};
use super::sweep::{Job, Part, Sweep, Sweeps, batches};
use super::{Counts, DEALER_HANDS, Dealer, Record};
use crate::Result;
use crate::families::pai_gow::Score;
use crate::families::pai_gow::class::{Class, RANK_SLOTS, SLOTS, classes};
use crate::memory::{prefetch, zeros};
use crate::parallel::Progress;

const CLASSES_A_STEP: usize = 512;

/// One score of one class.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: Score,
    start: u32,
    last_term: Tally,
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
    let runs = classes().par_chunks(CLASSES_A_STEP).with_max_len(1);
    runs.map(|run| progress.advance(1).map(|()| job(run))).collect()
}

/// The steps that one call of [`over_classes`] takes.
pub(super) fn class_steps() -> u64 {
    classes().len().div_ceil(CLASSES_A_STEP) as u64
}

impl Records {
    /// The steps that [`Self::count`] and then `later_passes` calls of [`over_classes`] take.
    pub fn steps(later_passes: u64) -> u64 {
        (1 + later_passes) * class_steps() + Sweeps::steps()
    }

    /// Counts for the scores that `choose` adds to a list for each class.
    pub fn count(
        dealer: &Dealer,
        progress: &Progress,
        choose: impl Fn(&Class, &mut Vec<Score>) + Sync,
    ) -> Result<Self> {
        let sweeps = Sweeps::new(dealer);
        let runs = over_classes(progress, |run| {
            let (mut scores, mut found) = (Vec::new(), Vec::new());
            for class in run {
                choose(class, &mut scores);
                found.extend(scores.drain(..).map(|score| {
                    let last_term = sweeps.last_term(class, score);
                    let query = Point::query(class, score, dealer.showdown, class.number);
                    (Entry { score, start: 0, last_term }, query)
                }));
            }
            found
        })?;
        drop(choose);

        let count = runs.iter().map(Vec::len).sum();
        let (mut spans, mut entries) = (vec![0..0; SLOTS], Vec::with_capacity(count));
        let mut queries = Vec::with_capacity(count);
        for (entry, mut query) in runs.into_iter().flatten() {
            // The tag was the class's number, and remembers the entry while the queries are sorted.
            let (span, place) = (&mut spans[query.tag as usize], entries.len() as u32);
            *span = if span.end == 0 { place } else { span.start }..place + 1;
            query.tag = place;
            entries.push(entry);
            queries.push(query);
        }
        queries.par_sort_unstable_by_key(Query::order);
        let mut cells = 0;
        for query in &mut queries {
            entries[query.tag as usize].start = cells;
            query.tag = cells;
            cells += cells_of(query) as u32;
        }
        let mut cells = zeros(cells as usize);
        sweeps.run(&Filling::new(&queries, &mut cells), progress)?;
        Ok(Self { spans, entries, cells })
    }

    /// The entries of a class, in the order in which their scores were chosen.
    #[inline]
    pub fn of(&self, class: usize) -> &[Entry] {
        let Range { start, end } = self.spans[class];
        &self.entries[start as usize..end as usize]
    }

    /// The outcomes of all the deals of a class that always plays one entry.
    pub fn total(&self, class: &Class, entry: Entry) -> Counts {
        let (weights, mut sums) = (Shape::of(class).weights(), [0; 2]);
        let cells = self.cells[entry.start as usize..].iter().zip(weights);
        for (&cell, &weight) in cells.chain([(&entry.last_term, &weights[0])]) {
            weigh(&mut sums, cell, weight, true);
        }
        let [wins, losses] = sums.map(|sum| sum as u64);
        [wins, weights[0] as u64 * DEALER_HANDS - wins - losses, losses]
    }

    /// The record of one of a class's entries, for the hands that have `spread`.
    #[inline]
    pub fn record(&self, class: usize, entry: Entry, spread: Spread) -> Record {
        let cells = &self.cells[entry.start as usize..];
        let suit = |n: usize| cells[1 + spread[n] as usize];
        // A flush's own suit is the same for the whole class, so it is in the first cell.
        let last = if class < RANK_SLOTS { suit(3) } else { signed(0) };
        (entry.last_term + cells[0] + suit(0) + suit(1) + suit(2) + last).into()
    }
}

/// A query's tag is where its cells start.
type Query = Point<u32>;

#[inline(always)]
fn cells_of(query: &Query) -> usize {
    1 + if query.is_flush() { 4 } else { 1 << query.ranks.suit(0).count_ones() }
}

/// Each batch's queries and their cells, at which the sweeps take turns.
struct Filling<'a>(Vec<(&'a [Query], Mutex<&'a mut [Tally]>)>);

impl<'a> Filling<'a> {
    fn new(queries: &'a [Query], mut cells: &'a mut [Tally]) -> Self {
        let mut own = |queries: &[Query]| cells.split_off_mut(..queries.iter().map(cells_of).sum());
        let batch = |queries| (queries, Mutex::new(own(queries).expect("all have their cells")));
        Self(batches(queries).map(batch).collect())
    }
}

impl Job for Filling<'_> {
    #[inline(always)]
    fn answer(&self, batch: usize, sweep: &mut Sweep<impl Part>) {
        let (queries, cells) = &self.0[batch];
        let mut locked = cells.lock().unwrap_or_else(PoisonError::into_inner);
        let cells = Cell::from_mut(&mut **locked).as_slice_of_cells();
        let own = |query: &Query| &cells[(query.tag - queries[0].tag) as usize..];
        sweep.over(
            queries,
            #[inline(always)]
            |query| prefetch(&own(query)[..cells_of(query)]),
            #[inline(always)]
            |query, part, rows| {
                let cells = own(query);
                part.answer(query, rows.read(query.front()), |cell, term| {
                    cells[cell].update(|sum| sum + term);
                });
            },
        );
    }
}
