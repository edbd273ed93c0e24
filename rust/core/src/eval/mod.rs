//! What a hand is worth.

mod batch;
mod best_cards;
mod plain;
mod ranking;
mod short;
mod strength;
pub(crate) mod vector;

pub use batch::{evaluate_rows, evaluate_rows_plainly};
pub use best_cards::BestCards;
pub(crate) use plain::runs;
pub use plain::{evaluate, evaluate_pool, is_complete};
pub use ranking::{JokerInFlush, Ranking, Wheel};
pub(crate) use short::runs_of;
pub use strength::{Category, Strength};
