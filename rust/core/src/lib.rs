//! The core of housepoker: cards, evaluation, Pai Gow setting, exact counting and simulation.
//!
//! Everything here counts; nothing here knows money. The Python package prices the counts.
//!
//! ```
//! use housepoker_core::{Category, Ranking, evaluate, parse_set};
//!
//! let strength = evaluate(parse_set("Jk 2c 3d 4h 5s")?, Ranking::PAI_GOW);
//! assert_eq!(strength.category(), Category::Straight);
//! assert_eq!(strength.to_string(), "straight, ace to five");
//! # Ok::<(), housepoker_core::Error>(())
//! ```

mod card;
mod card_set;
pub mod combinations;
mod error;
pub mod eval;
pub mod pai_gow;
pub mod parallel;
mod parse;
pub mod rows;
pub mod simd;
pub mod simulate;
pub mod stud;

pub use card::Card;
pub use card_set::CardSet;
pub use error::{Error, Result};
pub use eval::{Category, JokerInFlush, Ranking, Strength, Wheel, evaluate};
pub use parse::{parse_hand, parse_into, parse_set};
