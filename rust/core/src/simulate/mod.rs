//! Playing random rounds, and counting how they end.
//!
//! One driver, the [`Simulator`], serves every family. For each [`Batch`] of rounds it deals, asks
//! a [`Game`] for a few small codes that say how each round ended, adds a code for the lines of each
//! [`SideBet`], and counts the codes. Only at the end do they become [`Key`]s.
//!
//! A seed fixes its deals. Rounds come in numbered blocks, each with a random stream of its own,
//! and tallies are integers. So threads, vector width and the order of blocks change nothing.

mod batch;
mod counter;
mod dealer;
mod driver;
mod folds;
mod line_codes;
mod meter;
mod narrow;
mod side_bet;
mod sides;
mod strengths;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use batch::{BATCH, Batch, Column, MAX_CODES, MAX_HANDS};
pub(crate) use batch::{lanes_of, lanes_where, load};
pub use dealer::{Dealer, deal_rows};
pub use driver::Simulator;
pub use folds::count_unfolded;
pub use meter::{Meter, Step, Stretch};
pub use side_bet::{Hands, SideBet};
pub(crate) use strengths::{StrengthColumns, strengths};

use crate::Card;
use crate::simd::Simd;

/// The rounds in a block. Changing this, or [`BATCH`], changes what every seed deals.
pub const BLOCK_ROUNDS: u64 = 1 << 16;

const WORDS: usize = 8;

/// How a round's main bet ended. Each game says what the numbers mean; if the first seat has several
/// boxes, word `n` tells all about box `n`.
pub type Words = [u32; WORDS];

/// All that is needed to price a round: its [`Words`]; for each box, the lines of each side bet; and
/// for each bet that earns envy, the envied lines of each other seat.
pub type Key = Vec<u32>;

/// A game and how it is played: what a family gives the [`Simulator`], which adds any side bets.
pub trait Game: Send + Sync {
    fn shape(&self) -> Shape;

    /// Reads the batch's cards and writes its first codes.
    fn play(&self, batch: &mut Batch, simd: Simd);

    /// The words of a round with these codes.
    fn key(&self, codes: &[u8]) -> Words;

    /// Whether a box was folded in one round of a batch that has been played.
    fn folded(&self, _batch: &Batch, _hand: usize, _lane: usize) -> bool {
        false
    }

    /// Makes a box's hand and the dealer's, as dealt, into the two that meet at the showdown. Gives
    /// the lanes in which each loses, or `None` if the lower hand does.
    fn showdown(&self, _batch: &Batch, _hand: usize, _hands: &mut Hands) -> Option<[u64; 2]> {
        None
    }

    /// If the vector code sorts seven-card hands into classes: each one's number, and a hand of it.
    /// The hands of a class may differ only in suits outside a flush. Side bets can then go by class.
    fn classes(&self) -> Vec<(u32, [Card; 7])> {
        Vec::new()
    }

    /// Sets hands as the dealer does, the front first, in a game that splits them.
    fn set_dealer(&self, dealt: &[[u8; 7]], set: &mut [[u8; 7]], _simd: Simd) {
        set.copy_from_slice(dealt);
    }
}

/// What a round deals, and what it can come to.
#[derive(Default)]
pub struct Shape {
    pub deck_size: u8,
    pub cards: usize,
    /// How many values each of the game's codes has. Counting is quickest if there are few in all,
    /// or else if the last codes are mostly zero.
    pub codes: Vec<u8>,
    /// The position of the first card of each of the first seat's boxes.
    pub hands: Vec<usize>,
    pub dealer: usize,
    pub board: usize,
    /// The positions of the cards that the first box may draw.
    pub draws: Range<usize>,
    /// Of other seats' hands, if the game deals them. If not, the driver does, where envy needs them.
    pub other_seats: Vec<usize>,
    /// The position of each hand that the vector code classes, and which of the batch's classes are its.
    pub classed: Vec<(usize, usize)>,
}

/// What a simulation returns: integers only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many rounds ended in each way, hits included.
    pub counts: FxHashMap<Key, u64>,
    /// What happened to the meter, in order, if there is one. Only the last has no hit.
    pub stretches: Vec<Stretch>,
}
