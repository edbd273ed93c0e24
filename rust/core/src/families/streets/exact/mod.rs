//! Best play and exact counts for any game of the family, by backward induction.
//!
//! The public cards are turned one at a time (`stages`). Each way that they can lie is a *table*,
//! and a table with one hand of the player's is a *position*. Tables and hands that differ only in
//! suits that are alike, or that can make no flush, are kept once (`suits`, `holdings`): hold'em's
//! 2.8 billion positions on the river become 13 million. On a full table, one sweep counts the
//! dealer's hands against all of the player's (`showdown`). Values then go back from the last
//! street to the first, and the numbers of deals go forward along the best moves (`induction`).
//!
//! [`advise`] is the same induction, started from cards that are known.

mod by_rules;
mod holdings;
mod induction;
mod losers;
mod showdown;
mod size;
mod solution;
mod stages;
mod suits;
mod valuation;

pub use by_rules::ByRules;
pub use losers::losing_hands;
pub(super) use showdown::results;
pub use solution::{Row, Solution, Values, advise, count_by_upcards, solve};
pub use suits::Table;
pub use valuation::Valuation;
