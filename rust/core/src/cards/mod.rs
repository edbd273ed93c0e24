//! Cards, sets of them, and reading them from text and from arrays.

mod card;
mod card_set;
pub mod combinations;
mod parse;
pub(crate) mod rank_numbers;
pub mod rows;
mod spellings;

pub use card::Card;
pub use card_set::CardSet;
pub use parse::{parse_hand, parse_into, parse_set};
