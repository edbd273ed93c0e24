//! Passing the dealer's hands and the player's settings in order of their backs.

use std::num::Wrapping;
use std::sync::{Mutex, PoisonError};

use super::{Dealer, Record};
use crate::families::pai_gow::{Score, Showdown};
use crate::parallel::Progress;
use crate::{CardSet, Result};

/// Wins in the low half and losses in the high. Terms may be negative, and then borrow from the
/// half above; a finished sum never is.
pub(super) type Tally = Wrapping<u64>;

#[inline(always)]
pub(super) fn signed(count: i32) -> Tally {
    Wrapping(i64::from(count) as u64)
}

impl From<Tally> for Record {
    #[inline(always)]
    fn from(Wrapping(tally): Tally) -> Self {
        Self { wins: tally as u32, losses: (tally >> 32) as u32 }
    }
}

/// The 91 fronts, one above them all for a dealer's hand that pushes, and room to fill a vector.
const WIDTH: usize = 96;
const LANES: usize = 16;

/// A front's place among the 91, from the lowest.
pub(super) fn front_place(score: Score) -> u8 {
    let (row, low) = (score.front_order() >> 4, score.front_order() & 15);
    row * (row - 1) / 2 + low
}

/// A class of the dealer's hands, to be counted in (`sign` is 1) or out (-1) at some score.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    pub cards: CardSet,
    pub sign: i8,
    pub back: u32,
    front: u8,
}

impl Holding {
    pub fn new(cards: CardSet, score: Score, sign: i8) -> Self {
        // Every back beats a pushing hand's and no front does, so it is neither a win nor a loss.
        let front = if score == Score::PUSH { 91 } else { front_place(score) };
        Self { cards, sign, back: score.back().bits(), front }
    }
}

/// A score for a class of the player's hands, whose record is wanted.
#[derive(Clone, Copy)]
pub(super) struct Query {
    /// The hand that stands for the class. A flush is in clubs.
    pub cards: CardSet,
    pub score: Score,
    /// Where its cells start: one for what all hands of the class share, then one for each subset
    /// of `free`, for a suit that holds just those of these ranks.
    pub start: u32,
    /// The natural ranks outside any flush.
    pub free: u16,
    pub flush: bool,
    /// The lowest front that it does not beat.
    pub front: u8,
}

impl Query {
    pub fn new(cards: CardSet, score: Score, showdown: Showdown) -> Self {
        let flush = cards.flush_suit().is_some();
        let free = if flush { cards.suit(1) | cards.suit(2) } else { cards.ranks() };
        let front = front_place(score) + u8::from(showdown.banker);
        Self { cards, score, start: 0, free, flush, front }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        1 + (1 << self.free.count_ones())
    }
}

/// A run of queries and their cells. Sweeps run side by side, and take turns at each batch.
pub(super) struct Batch<'a> {
    pub queries: &'a [Query],
    pub cells: Mutex<&'a mut [Tally]>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Row {
    /// For each front, the hands passed so far that have a lower one.
    below: [i32; WIDTH],
    /// For each front, all hands that have it or a higher one.
    at_least: [i32; WIDTH],
}

/// Counts of the dealer's hands, in a row for each set of cards that they may hold.
#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    passed: Vec<i32>,
}

impl Rows {
    /// The wins and losses of `front` with the back that the sweep has reached, in one row.
    #[inline(always)]
    pub fn read(&self, row: usize, front: u8) -> Tally {
        let Row { below, at_least } = &self.rows[row];
        let wins = signed(below[front as usize]);
        let losses = signed(at_least[front as usize]) - signed(self.passed[row]) + wins;
        wins + (losses << 32)
    }

    #[inline(always)]
    fn start(&mut self, part: &mut impl Part, holdings: &[Holding]) {
        self.rows.clear();
        self.rows.resize(part.rows(), Row { below: [0; WIDTH], at_least: [0; WIDTH] });
        self.passed.clear();
        self.passed.resize(part.rows(), 0);
        for holding in holdings {
            for &(row, hands) in part.terms(holding) {
                self.rows[row as usize].at_least[holding.front as usize] += hands;
            }
        }
        for Row { at_least, .. } in &mut self.rows {
            (1..WIDTH).rev().for_each(|front| at_least[front - 1] += at_least[front]);
        }
    }

    #[inline(always)]
    fn pass(&mut self, front: u8, terms: &[(u32, i32)]) {
        static STEP: [[i32; WIDTH]; 2] = [[0; WIDTH], [-1; WIDTH]];
        let beaten_from = usize::from(front) + 1;
        let first = beaten_from / LANES;
        let masks = &STEP.as_flattened()[WIDTH - beaten_from..][..WIDTH].as_chunks::<LANES>().0;
        for &(row, hands) in terms {
            self.passed[row as usize] += hands;
            let blocks = self.rows[row as usize].below.as_chunks_mut::<LANES>().0;
            for (block, mask) in blocks[first..].iter_mut().zip(&masks[first..]) {
                *block = std::array::from_fn(|lane| block[lane].wrapping_add(hands & mask[lane]));
            }
        }
    }
}

/// Some of the terms of the inclusion and exclusion.
pub(super) trait Part {
    fn rows(&self) -> usize;

    /// Each row that a class belongs in, and its hands there, with the sign of the row's term.
    fn terms(&mut self, holding: &Holding) -> &[(u32, i32)];

    /// Whether any of the terms concerns a player who holds these cards.
    fn concerns(&self, cards: CardSet) -> bool;

    /// Adds the terms to a query's cells.
    fn answer(&mut self, query: &Query, rows: &Rows, cells: &mut [Tally]);
}

/// Adds a part's terms to every query. `holdings` and `batches` rise by their backs.
pub(super) fn sweep(
    part: impl Part,
    holdings: &[Holding],
    batches: &[Batch],
    dealer: &Dealer,
    rows: &mut Rows,
    progress: &Progress,
) -> Result<()> {
    dealer.simd.vectorize(
        #[inline(always)]
        || run(part, holdings, batches, dealer.showdown, rows, progress),
    )
}

#[inline(always)]
fn run(
    mut part: impl Part,
    holdings: &[Holding],
    batches: &[Batch],
    showdown: Showdown,
    rows: &mut Rows,
    progress: &Progress,
) -> Result<()> {
    rows.start(&mut part, holdings);
    let (mut ahead, mut chosen) = (holdings.iter().peekable(), Vec::new());
    for Batch { queries, cells } in batches {
        // Without a branch: which queries a part concerns is as good as random.
        chosen.resize(queries.len(), 0);
        let mut count = 0;
        for (n, query) in queries.iter().enumerate() {
            chosen[count] = n;
            count += usize::from(part.concerns(query.cards));
        }
        let mut cells = cells.lock().unwrap_or_else(PoisonError::into_inner);
        for query in chosen[..count].iter().map(|&n| &queries[n]) {
            let unbeaten = query.score.back().bits() + u32::from(showdown.banker);
            while let Some(holding) = ahead.next_if(|holding| holding.back < unbeaten) {
                rows.pass(holding.front, part.terms(holding));
            }
            let start = (query.start - queries[0].start) as usize;
            part.answer(query, rows, &mut cells[start..][..query.cells()]);
        }
        progress.advance(1)?;
    }
    Ok(())
}
