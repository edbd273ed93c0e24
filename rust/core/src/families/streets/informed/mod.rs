//! Best play from one position with any cards known, quickly enough to value very many.
//!
//! [`exact`](super::exact) solves all the player's hands together, which pays while the public
//! cards are few. Here one hand is valued at a time. A sum over cards that are still to come is
//! taken by their ranks alone, and then corrected in each suit that can make a flush: so for the
//! dealer's hidden cards (`dealer`), and for the board (`parts`, `split`).

#![allow(clippy::needless_range_loop, reason = "plain loops over ranks vectorise reliably")]

mod census;
mod dealer;
mod grid;
mod parts;
mod plan;
mod position;
mod ranks;
mod split;
mod task;
mod valuer;

pub use position::{Position, Shape};
pub use task::Method;
pub use valuer::{Totals, Valuer};
