//! Exact play where up to five cards can be exchanged.
//!
//! A discard is counted over the ranks that can be drawn (`discard`), against all thirteen ranks of
//! upcard at once (`row`). The dealer's hands come from a formula in the cards left of each rank
//! (`deck`), which is then put right for flushes (`suit`). Most discards are never counted, since a
//! bound shows that they cannot be best (`bounds`). Where five cards force the raise, no decision
//! depends on suits, and the sum takes a short cut (`forced`, `both_suited`).

mod advice;
mod both_suited;
mod bounds;
mod deck;
mod discard;
mod few;
mod forced;
mod row;
mod solve;
mod suit;
mod suitings;

pub use advice::{Valued, advise};
pub use solve::OptimalDraws;

use super::Action;
use crate::cards::combinations::choose;
use crate::{Error, Result};

/// What the player does with the first five cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fold,
    Raise,
    /// Exchange the cards at these places in the hand, as bits.
    Exchange(u8),
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Fold => Self::Fold,
            Action::Raise => Self::Raise,
            Action::Exchange(place) => Self::Exchange(1 << place),
        }
    }
}

/// What cards cost, in the unit of the prices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fees {
    by_size: Vec<i64>,
    five_forces_raise: bool,
}

impl Fees {
    /// `by_size` has the fee for one card, for two, and so on.
    pub fn new(by_size: Vec<i64>, five_forces_raise: bool) -> Result<Self> {
        if by_size.len() > 5 {
            return Err(Error::Invalid(format!("expected at most 5 fees, got {}", by_size.len())));
        }
        Ok(Self { by_size, five_forces_raise })
    }

    /// The most cards that can be exchanged.
    pub fn most(&self) -> usize {
        self.by_size.len()
    }

    /// Whether a hand must raise once it has exchanged `size` cards.
    pub fn force_raise(&self, size: usize) -> bool {
        self.five_forces_raise && size == 5
    }

    fn of(&self, size: usize) -> i64 {
        size.checked_sub(1).map_or(0, |place| self.by_size[place])
    }
}

/// In how many orders of the next `most` cards of a `stock` a given `size` of them come first.
/// Times this, counts over draws of any size have one denominator.
fn orders(stock: usize, most: usize, size: usize) -> u64 {
    let all: u64 = (0..most).map(|drawn| (stock - drawn) as u64).product();
    all / choose(stock as u64, size as u64)
}
