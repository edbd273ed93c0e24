//! Exact counts over all 8,250,459,031,214,400 deals, and the best setting of every hand.
//!
//! A setting beats the dealer hands in one corner of the plane of fronts and backs, and loses to
//! those in the opposite corner. What makes this hard is card removal: only the hands that avoid
//! the player's seven cards count. No deal is visited:
//!
//! 1. The dealer's hands are written as every hand scored by its ranks alone (`by_ranks`) plus,
//!    for each suit, a correction that takes each flush out at that score and puts it back at its
//!    true one (`by_flushes`).
//! 2. In both, the hands that avoid the player's cards follow by inclusion and exclusion from
//!    counts of the hands that hold given cards. Those counts are kept for every front while the
//!    dealer's hands and the player's settings are passed in order of their backs (`sweep`).
//! 3. A suit's correction depends only on the player's ranks and on which of them are in that suit.
//!    So a setting's record is one number for the ranks and one for each suit. A total weighs those
//!    numbers as they come (`counting`). Where hands are wanted one by one they are kept
//!    (`records`), and the 6,972,147 hands that differ by more than the names of suits (`suits`)
//!    cost five look-ups each.
//!
//! Best play counts only the settings that cheap bounds cannot rule out (`shortlist`). Side bets on
//! both hands need the first two steps without the sweep (`pairs`).

mod audit;
mod by_flushes;
mod by_ranks;
mod candidates;
mod counting;
mod every_setting;
mod fronts;
mod informed;
mod multisets;
mod pairs;
mod point;
mod records;
mod rows;
mod shortlist;
pub mod side_bets;
mod solution;
mod suits;
mod sweep;

use std::sync::Arc;

pub use audit::{Contrast, Example};
pub use every_setting::EverySetting;
pub use fronts::{Choices, HAND_FACTS};
pub use informed::{Informed, Position};
pub use pairs::{MAX_GROUPS, count_pairs};
pub use solution::{Prices, Solution};

use super::{Showdown, WayTable};
use crate::cards::combinations::choose;
use crate::simd::Simd;
use crate::{Error, Result};

/// How many hands the dealer can hold once the player has seven cards.
pub const DEALER_HANDS: u64 = choose(46, 7);
/// How many ways there are to deal both.
pub const DEALS: u64 = choose(53, 7) * DEALER_HANDS;

/// Wins, pushes and losses, indexed by [`Outcome`](super::Outcome).
pub type Counts = [u64; 3];

/// Whom the player meets, and on what terms.
#[derive(Clone, Debug)]
pub struct Dealer {
    pub way: Arc<WayTable>,
    pub showdown: Showdown,
    /// The instructions to count with.
    pub simd: Simd,
}

impl Dealer {
    pub fn new(way: Arc<WayTable>, showdown: Showdown) -> Self {
        Self { way, showdown, simd: Simd::best() }
    }

    fn admit(&self, player: &WayTable) -> Result<()> {
        if player.ranking == self.way.ranking {
            return Ok(());
        }
        Err(Error::Invalid(
            "the player's and the dealer's house ways rank hands differently".into(),
        ))
    }
}

/// How many of the dealer's hands one setting of one hand beats, and how many it loses to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub wins: u32,
    pub losses: u32,
}

impl Record {
    pub fn counts(self) -> Counts {
        let (wins, losses) = (u64::from(self.wins), u64::from(self.losses));
        [wins, DEALER_HANDS - wins - losses, losses]
    }
}

fn add(total: &mut Counts, counts: Counts, times: u8) {
    total.iter_mut().zip(counts).for_each(|(total, count)| *total += count * u64::from(times));
}

fn sum(parts: impl IntoIterator<Item = Counts>) -> Counts {
    let mut total = [0; 3];
    parts.into_iter().for_each(|counts| add(&mut total, counts, 1));
    total
}
