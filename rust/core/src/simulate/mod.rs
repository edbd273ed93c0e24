//! Playing random rounds, and counting how they end.
//!
//! A seed names its deals. Rounds come in numbered blocks, each with a random stream of its own,
//! and tallies are integers. So threads, vector width and the order of blocks change nothing.

mod dealer;
pub(crate) mod steps;
pub(crate) mod tally;

use std::ops::Range;

use rayon::prelude::*;

pub use dealer::{Dealer, deal_rows};
pub use tally::{Hit, Key, Tally};

use crate::simd::{Kernel, Lanes, Simd};
use steps::{Plain, Steps, Vector};

/// The rounds in a block. Changing this, or [`BATCH`], changes what every seed deals.
pub const BLOCK_ROUNDS: u64 = 1 << 16;
/// The rounds that are dealt at once.
pub const BATCH: usize = 64;

/// One position of the deal, in each round of a batch.
pub type Column = [u8; BATCH];

/// A game and how it is played.
pub(crate) trait Game: Sync {
    /// Plays the rounds of one block. Must be `#[inline(always)]`.
    fn play<S: Steps>(&self, dealer: Dealer, rounds: Range<u64>, tally: &mut Tally);
}

/// Anything that can be simulated.
pub trait Simulate: Send + Sync {
    /// Plays `rounds` rounds from the start of block `first_block`, on rayon's current pool.
    fn simulate(&self, seed: u64, first_block: u64, rounds: u64, simd: Simd) -> Tally;
}

impl<G: Game + Send> Simulate for G {
    fn simulate(&self, seed: u64, first_block: u64, rounds: u64, simd: Simd) -> Tally {
        let end = first_block * BLOCK_ROUNDS + rounds;
        (first_block..end.div_ceil(BLOCK_ROUNDS))
            .into_par_iter()
            .fold(Tally::default, |mut tally, block| {
                let rounds = block * BLOCK_ROUNDS..end.min((block + 1) * BLOCK_ROUNDS);
                let dealer = Dealer::new(seed, block);
                simd.run(Block { game: self, dealer, rounds, tally: &mut tally });
                tally
            })
            .reduce(Tally::default, Tally::then)
    }
}

struct Block<'a, G> {
    game: &'a G,
    dealer: Dealer,
    rounds: Range<u64>,
    tally: &'a mut Tally,
}

impl<G: Game> Kernel for Block<'_, G> {
    type Output = ();

    fn plain(self) {
        self.game.play::<Plain>(self.dealer, self.rounds, self.tally);
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        self.game.play::<Vector<L>>(self.dealer, self.rounds, self.tally);
    }
}

/// The first round of each batch, and how many of the batch's rounds are wanted.
pub(crate) fn batches(rounds: Range<u64>) -> impl Iterator<Item = (u64, usize)> {
    let end = rounds.end;
    rounds.step_by(BATCH).map(move |first| (first, BATCH.min((end - first) as usize)))
}
