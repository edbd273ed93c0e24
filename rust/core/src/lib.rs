//! The core of housepoker: cards, evaluation, simulation and the game families.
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

pub mod cards;
mod error;
pub mod eval;
pub mod families;
mod memory;
pub mod once;
pub mod parallel;
pub mod patterns;
pub mod rule_lists;
pub mod rule_search;
pub mod simd;
pub mod simulate;

pub use cards::{Card, CardSet, parse_hand, parse_into, parse_set};
pub use error::{Error, Result};
pub use eval::{Category, JokerInFlush, Ranking, Strength, Wheel, evaluate};
