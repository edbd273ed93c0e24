//! What a hand is worth.

mod best_cards;
mod plain;
mod ranking;
mod strength;

pub use best_cards::BestCards;
pub use plain::{evaluate, is_complete};
pub use ranking::{JokerInFlush, Ranking, Wheel};
pub use strength::{Category, Strength};
