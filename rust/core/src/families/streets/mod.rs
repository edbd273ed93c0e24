//! Games that are data: cards for the player, the dealer and the board, and streets of betting.

pub mod exact;
mod game;
pub mod informed;
pub mod simulation;

pub use game::{Deal, Edge, Ending, Game, Next, Node, RESULTS, least_hand, result};
