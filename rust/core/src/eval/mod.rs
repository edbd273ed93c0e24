//! What a hand is worth.

mod batch;
mod best_cards;
mod plain;
mod ranking;
mod strength;
pub(crate) mod vector;

pub use batch::{evaluate_rows, evaluate_rows_plainly};
pub use best_cards::BestCards;
pub use plain::{evaluate, is_complete};
pub use ranking::{JokerInFlush, Ranking, Wheel};
pub use strength::{Category, Strength};
