//! Exact counts over every stud deal, and the best play for any prices.
//!
//! No deal is visited. The dealer's hands are first counted by ranks alone (`sweep`), as if
//! nobody could make a flush, and the few that are flushes are then moved to their true outcome
//! (`flushes`). A dealer's flush is in the upcard's suit, so of the player's suits only two things
//! matter: which cards share that suit, and which make four to a flush (`cases`). That leaves about
//! 1.4 million cases of hand and upcard, each valued in integers (`values`).
//!
//! [`advise`] shares none of that counting: it weighs each of the dealer's 7,462 strengths for the
//! cards that are unseen, so it needs no solving and allows any cards to be known.
//!
//! ```
//! use housepoker_core::parallel::Progress;
//! use housepoker_core::families::stud::{Fixed, Outcome, exact};
//!
//! let tally = exact::count(&Fixed::AlwaysRaise, &Progress::default())?;
//! assert_eq!(tally.stood.iter().sum::<u64>(), exact::DEALS);
//! assert_eq!(tally.stood[Outcome::Fold.index()], 0);
//! # Ok::<(), housepoker_core::Error>(())
//! ```

mod advice;
mod by_rules;
mod cases;
mod chart;
pub mod draws;
mod exposed;
mod fixed;
mod flushes;
mod kind;
pub mod known;
mod optimal;
mod plan;
mod prices;
mod ranks;
mod solve;
mod sweep;
mod tally;
mod values;
mod verdicts;

pub use advice::{Choice, advise};
pub use by_rules::ByRules;
pub use chart::{Chart, ChartCell};
pub use exposed::count_exposed;
pub use fixed::count;
pub use kind::{Draw, Kind};
pub use optimal::{Optimal, OptimalExchange};
pub use prices::{Action, Prices};
pub use tally::{Plays, Tally};

use crate::cards::combinations::choose;

/// The dealer's four hidden cards, from those that five cards and the upcard leave.
const HOLES: u32 = choose(46, 4) as u32;
/// The same once a card has been bought.
const HOLES_AFTER_EXCHANGE: u32 = choose(45, 4) as u32;
/// The cards that can be bought once the dealer's five are dealt.
const STOCK: u32 = 42;

/// The ways to deal the player's five cards, the upcard and the dealer's other four.
pub const DEALS: u64 = choose(52, 5) * 47 * HOLES as u64;
/// The same with the next card of the deck, whether or not it is bought.
pub const DEALS_WITH_EXCHANGE: u64 = DEALS * STOCK as u64;
