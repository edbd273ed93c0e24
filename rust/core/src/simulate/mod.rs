//! Playing random rounds, and counting how they end.
//!
//! One driver, the [`Simulator`], serves every family. For each [`Batch`] of rounds it deals, asks
//! a [`Game`] for a few small codes that say how each round ended, adds a code for each
//! [`SideBet`], and counts the codes. Only at the end do they become [`Key`]s.
//!
//! A seed fixes its deals. Rounds come in numbered blocks, each with a random stream of its own,
//! and tallies are integers. So threads, vector width and the order of blocks change nothing.

mod batch;
mod counter;
mod dealer;
mod driver;
mod meter;
mod side_bet;

use rustc_hash::FxHashMap;

pub use batch::{BATCH, Batch, Column, MAX_CODES, MAX_HANDS};
pub(crate) use batch::{lanes_of, load};
pub use dealer::{Dealer, deal_rows};
pub use driver::Simulator;
pub use meter::{Meter, Step, Stretch};
pub use side_bet::{Matcher, SideBet};

use crate::simd::Simd;

/// The rounds in a block. Changing this, or [`BATCH`], changes what every seed deals.
pub const BLOCK_ROUNDS: u64 = 1 << 16;

/// All that is needed to price a round. Each game says what the numbers mean.
pub type Key = [u32; 8];

/// A game and how it is played: what a family gives the [`Simulator`].
pub trait Game: Send + Sync {
    fn shape(&self) -> Shape;

    /// Reads the batch's cards and writes its first codes. Unless `simd` is the plain code, it
    /// also writes the class of each hand that has a side bet.
    fn play(&self, batch: &mut Batch, simd: Simd);

    /// The key of a round with these codes, in which the side bets held these lines.
    fn key(&self, codes: &[u8], lines: &[u32]) -> Key;

    /// The one key that stands for all which are priced as this is, jackpot shares aside.
    fn simplify(&self, key: Key) -> Key {
        key
    }
}

/// What a round deals, and what it can come to.
pub struct Shape {
    pub deck_size: u8,
    pub cards: usize,
    /// How many values each of the game's codes has. Counting is quickest if there are few in all,
    /// or else if the last codes are mostly zero.
    pub codes: Vec<u8>,
}

/// What a simulation returns: integers only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many rounds ended in each way, hits included.
    pub counts: FxHashMap<Key, u64>,
    /// What happened to the meter, in order, if there is one. Only the last has no hit.
    pub stretches: Vec<Stretch>,
}
