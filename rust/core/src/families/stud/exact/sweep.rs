//! The dealer's hands counted by ranks alone, as if five cards of a suit were no flush.
//!
//! The strengths are swept from the weakest up, keeping for each few cards the number of hands so
//! far that hold them. Those that hold the upcard and none of the player's cards then follow by
//! inclusion and exclusion over the subsets of the player's cards.

use std::array;

use rayon::prelude::*;

use super::ranks::{Class, PARTS, RANKS, Ranks};
use crate::Result;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::memory::zeros;
use crate::parallel::Progress;

/// A number for each rank of the upcard, padded to a whole number of vectors.
type Row = [i32; 16];

/// The dealer's hands against one class, discard and upcard. Flushes are not yet told apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub unqualified: u32,
    pub beaten: u32,
    pub tied: u32,
}

pub struct Sweep {
    /// For each class, a row with no discard and then, if wanted, one for each rank of discard.
    rows: Vec<[[u32; 3]; 13]>,
    rows_per_class: usize,
}

impl Sweep {
    pub fn new(discards: bool, progress: &Progress) -> Result<Self> {
        let ranks = &*RANKS;
        let rows_per_class = if discards { 14 } else { 1 };
        let mut unqualified = Holders::new(ranks);
        for class in ranks.classes.iter().take_while(|class| class.strength < LOWEST_QUALIFIER) {
            unqualified.add(class, &subsets(ranks, class));
        }
        let mut rows = zeros(ranks.classes.len() * rows_per_class);
        // Each thread sweeps a stretch, after adding the hands below it, which is quick.
        let stretch = ranks.classes.len().div_ceil(rayon::current_num_threads());
        let sweep = |(number, rows): (usize, &mut [[[u32; 3]; 13]])| {
            let (passed, ahead) = ranks.classes.split_at(number * stretch);
            let counts = |class: &Class| {
                class.strength >= LOWEST_QUALIFIER && !class.strength.category().is_suited()
            };
            let mut beaten = Holders::new(ranks);
            for class in passed.iter().filter(|class| counts(class)) {
                beaten.add(class, &subsets(ranks, class));
            }
            let [mut none, mut below, mut up_to] = [(); 3].map(|()| vec![[0; 16]; rows_per_class]);
            for (class, rows) in ahead.iter().zip(rows.chunks_mut(rows_per_class)) {
                progress.advance(0)?;
                let subsets = subsets(ranks, class);
                unqualified.avoiding(&subsets, &mut none);
                beaten.avoiding(&subsets, &mut below);
                if counts(class) {
                    beaten.add(class, &subsets);
                }
                beaten.avoiding(&subsets, &mut up_to);
                // Cells that would need a fifth card of a rank hold nonsense, and are never dealt.
                for (n, row) in rows.iter_mut().enumerate() {
                    *row = array::from_fn(|up| {
                        let tied = up_to[n][up] - below[n][up];
                        [none[n][up] as u32, below[n][up] as u32, tied as u32]
                    });
                }
            }
            Result::Ok(())
        };
        rows.par_chunks_mut(stretch * rows_per_class).enumerate().try_for_each(sweep)?;
        Ok(Self { rows, rows_per_class })
    }

    #[inline]
    pub fn cell(&self, class: usize, discard: Option<u8>, up: u8) -> Cell {
        let row = class * self.rows_per_class + discard.map_or(0, |rank| usize::from(rank) + 1);
        let [unqualified, beaten, tied] = self.rows[row][usize::from(up)];
        Cell { unqualified, beaten, tied }
    }
}

/// Some of a hand's cards, but not all five.
#[derive(Clone, Copy, Default)]
struct Subset {
    part: usize,
    size: u8,
}

/// The subsets of a class's cards, indexed by their places as bits.
fn subsets(ranks: &Ranks, class: &Class) -> [Subset; 31] {
    let mut subsets = [Subset::default(); 31];
    for places in 1..31usize {
        let Subset { part, size } = subsets[places & (places - 1)];
        let rank = class.ranks[places.trailing_zeros() as usize];
        subsets[places] = Subset { part: ranks.with(part, rank), size: size + 1 };
    }
    subsets
}

/// For up to four cards and an upcard, all known by rank, how many hands hold them all.
struct Holders<'a> {
    ranks: &'a Ranks,
    rows: Vec<Row>,
}

impl<'a> Holders<'a> {
    fn new(ranks: &'a Ranks) -> Self {
        Self { ranks, rows: vec![[0; 16]; PARTS] }
    }

    /// Adds every hand with the class's ranks.
    fn add(&mut self, class: &Class, subsets: &[Subset; 31]) {
        let ranks = class.ranks;
        let repeats = (1..5).fold(0, |bits, i| bits | usize::from(ranks[i] == ranks[i - 1]) << i);
        // Of equal ranks only the first ones are taken, so that each multiset comes once.
        let is_first = |places: usize| places & repeats & !(places << 1) == 0;
        for held in (1..32).filter(|&places| is_first(places)) {
            let hands = completions(repeats, held);
            for up in (0..5).filter(|up| held >> up & 1 != 0 && is_first(held ^ 1 << up)) {
                self.rows[subsets[held ^ 1 << up].part][usize::from(ranks[up])] += hands;
            }
        }
    }

    /// The hands that hold none of a hand's cards; in further rows, nor a discard of each rank.
    fn avoiding(&self, subsets: &[Subset; 31], rows: &mut [Row]) {
        let mut all = [0; 16];
        for subset in subsets {
            accumulate(&mut all, &self.rows[subset.part], subset.size);
        }
        rows[0] = all;
        for (discard, row) in (0..).zip(&mut rows[1..]) {
            let mut sum = all;
            for subset in subsets.iter().filter(|subset| subset.size < 4) {
                let holders = &self.rows[self.ranks.with(subset.part, discard)];
                accumulate(&mut sum, holders, subset.size + 1);
            }
            *row = sum;
        }
    }
}

/// The ways to give suits to the places that are not `held`. `repeats` marks each place that has
/// the rank of the one before.
fn completions(repeats: usize, held: usize) -> i32 {
    let (mut ways, mut orders) = (1, 1);
    let (mut suits, mut chosen) = (4, 0);
    for place in 0..5 {
        if repeats >> place & 1 == 0 {
            (suits, chosen) = (4, 0);
        }
        if held >> place & 1 == 0 {
            chosen += 1;
            ways *= suits;
            orders *= chosen;
        }
        suits -= 1;
    }
    ways / orders
}

/// One term of inclusion and exclusion, for a subset of `size` cards.
#[inline]
fn accumulate(sum: &mut Row, term: &Row, size: u8) {
    let terms = sum.iter_mut().zip(term);
    if size.is_multiple_of(2) {
        terms.for_each(|(sum, term)| *sum += term);
    } else {
        terms.for_each(|(sum, term)| *sum -= term);
    }
}
