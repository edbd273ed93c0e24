//! A row of sums for each set of so many board cards, and from that, for each of one card fewer.

use super::ranks::{ByRank, Multisets, RANKS};
use crate::cards::combinations::{Subsets, bits_of, choose};
use crate::simd::Simd;

/// `CHOOSE[k][n]`. A subset's number is the sum of these over its `k`th member `n`.
pub const CHOOSE: [[u32; 53]; 8] = {
    let (mut table, mut at) = ([[0; 53]; 8], 0);
    while at < 8 * 53 {
        table[at / 53][at % 53] = choose(at as u64 % 53, at as u64 / 53) as u32;
        at += 1;
    }
    table
};

/// The cards to draw from: `singles` that are told apart, and `dead` ones that count by rank.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    pub singles: usize,
    pub dead: ByRank,
    /// Sets with more dead cards than this have rows of zeros, which are not kept.
    pub most_dead: usize,
}

pub struct Grid<'a> {
    sets: &'a Multisets,
    pub stock: Stock,
    cards: usize,
    width: usize,
    /// By the number of dead cards; then by the subset of singles, and by the dead ranks.
    layers: Vec<Vec<f64>>,
    simd: Simd,
}

impl<'a> Grid<'a> {
    pub fn new(sets: &'a Multisets, stock: Stock, cards: usize, width: usize) -> Self {
        let rows =
            |dead: usize| CHOOSE[cards - dead][stock.singles] as usize * sets.of_size(dead).len();
        let layers = (0..=stock.most_dead.min(cards)).map(|dead| vec![0.0; rows(dead) * width]);
        Self { sets, stock, cards, width, layers: layers.collect(), simd: Simd::best() }
    }

    #[inline(always)]
    pub fn row(&self, dead: usize, subset: usize, multiset: usize) -> &[f64] {
        let multisets = self.sets.of_size(dead);
        let row = subset * multisets.len() + multiset - multisets.start;
        &self.layers[dead][row * self.width..][..self.width]
    }

    /// Adds sets of one more card to all that they come from. `block` has a row for each multiset
    /// of `dead` ranks beside the `subset`.
    #[inline]
    pub fn add(&mut self, dead: usize, subset: u64, block: &[f64]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.add_block(dead, subset, block),
        );
    }

    #[inline(always)]
    fn add_block(&mut self, dead: usize, subset: u64, block: &[f64]) {
        let term = |order: usize, place: usize| CHOOSE[order][place] as usize;
        let mut above: usize = bits_of(subset).enumerate().map(|(i, place)| term(i, place)).sum();
        let mut below = 0;
        for (i, place) in bits_of(subset).enumerate() {
            above -= term(i, place);
            add_times(&mut self.layers[dead][(below + above) * block.len()..], block, 1.0);
            below += term(i + 1, place);
        }
        let Some(fewer) = dead.checked_sub(1) else { return };
        let (numbers, first) = (self.sets.of_size(fewer), self.sets.of_size(dead).start);
        let rows = &mut self.layers[fewer][below * numbers.len() * self.width..];
        for (number, row) in numbers.zip(rows.chunks_exact_mut(self.width)) {
            let set = &self.sets.all[number];
            for rank in 0..if set.fits(&self.stock.dead) { RANKS } else { 0 } {
                let left = self.stock.dead[rank] - i32::from(set.counts[rank]);
                let later = &block[(self.sets.with(number, rank) - first) * self.width..];
                add_times(row, &later[..self.width], left.into());
            }
        }
    }

    /// The sums for sets of fewer `cards`, over the rest in every order.
    pub fn down_to(mut self, cards: usize) -> Self {
        while self.cards > cards {
            let mut fewer = Self::new(self.sets, self.stock, self.cards - 1, self.width);
            for (dead, layer) in self.layers.iter().enumerate() {
                let blocks = layer.chunks_exact(self.sets.of_size(dead).len() * self.width);
                for (subset, block) in
                    Subsets::new(self.stock.singles, self.cards - dead).zip(blocks)
                {
                    fewer.add(dead, subset, block);
                }
            }
            self = fewer;
        }
        self
    }
}

/// Rows are a whole number of vectors long, so that loops over them need no tail.
pub const VECTOR: usize = 4;

/// Combines each number of a row with that of another, as far as both go.
#[inline(always)]
pub fn combine(row: &mut [f64], other: &[f64], with: impl Fn(f64, f64) -> f64) {
    let (row, other) = (row.as_chunks_mut::<VECTOR>().0, other.as_chunks::<VECTOR>().0);
    for at in 0..row.len().min(other.len()) {
        let (a, b) = (row[at], other[at]);
        row[at] = [with(a[0], b[0]), with(a[1], b[1]), with(a[2], b[2]), with(a[3], b[3])];
        // Rows are too short to gain by unrolling or by a call to copy, which this prevents.
        std::hint::black_box(());
    }
}

#[inline(always)]
pub fn add_times(sums: &mut [f64], terms: &[f64], times: f64) {
    combine(sums, terms, |sum, term| sum + term * times);
}

#[inline(always)]
pub fn copy(row: &mut [f64], from: &[f64]) {
    combine(row, from, |_, number| number);
}
