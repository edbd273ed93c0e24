//! What a simulation returns: integers only.

use rustc_hash::FxHashMap;

use super::{BATCH, Column};

/// All that is needed to price a round. Each game says what the numbers mean.
pub type Key = [u32; 8];

/// A round with a hand that may draw on the jackpot, whose prize depends on what came before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub round: u64,
    pub key: Key,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many rounds ended in each way, hits included.
    pub counts: FxHashMap<Key, u64>,
    /// In the order of their rounds.
    pub hits: Vec<Hit>,
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, key: Key, rounds: u64) {
        *self.counts.entry(key).or_default() += rounds;
    }

    /// These rounds, and then `later` ones.
    pub(crate) fn then(mut self, later: Self) -> Self {
        later.counts.into_iter().for_each(|(key, rounds)| self.add(key, rounds));
        self.hits.extend(later.hits);
        self
    }

    /// The rounds whose key starts with `outcome`.
    pub fn rounds_with(&self, outcome: usize) -> u64 {
        self.counts.iter().filter(|(key, _)| key[0] as usize == outcome).map(|(_, n)| n).sum()
    }
}

/// Counts of `N` outcomes over one block, kept lane by lane so that adding a batch vectorises.
pub(crate) struct Histogram<const N: usize>([[u16; BATCH]; N]);

impl<const N: usize> Histogram<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[0; BATCH]; N])
    }

    /// Counts the first `wanted` outcomes.
    #[inline(always)]
    pub fn add(&mut self, mut outcomes: Column, wanted: usize) {
        if wanted < BATCH {
            outcomes[wanted..].fill(u8::MAX);
        }
        for (outcome, lanes) in self.0.iter_mut().enumerate() {
            for (count, &found) in lanes.iter_mut().zip(&outcomes) {
                *count += u16::from(found == outcome as u8);
            }
        }
    }

    /// Adds the counts to `tally`, under keys that hold the outcome alone.
    #[inline(always)]
    pub fn finish(&self, tally: &mut Tally) {
        for (outcome, lanes) in (0..).zip(&self.0) {
            let rounds = lanes.iter().map(|&count| u64::from(count)).sum();
            if rounds != 0 {
                tally.add([outcome, 0, 0, 0, 0, 0, 0, 0], rounds);
            }
        }
    }
}
