//! Pai Gow Poker: setting seven cards as a two-card front and a five-card back.

mod advice;
mod batch;
pub mod class;
pub mod exact;
mod house_way;
mod opponents;
mod rule;
mod setting;
mod showdown;
pub mod simulation;
pub(crate) mod vector;
mod way_table;

pub use advice::{Advice, advise};
pub use batch::{foul_rows, score_rows, set_rows};
pub use house_way::HouseWay;
pub use opponents::Opponents;
pub use rule::{Front, Rule, Shape};
pub use setting::{FRONTS, Score, Setting, arrange};
pub use showdown::{Outcome, Showdown};
pub use way_table::WayTable;
