//! How a stud hand ends.

use std::cmp::Ordering;

use crate::{Category, Strength};

/// The dealer qualifies from ace-king up.
pub const LOWEST_QUALIFIER: Strength = Strength::new(Category::HighCard, 0xED432);

/// A number for each outcome, indexed by [`Outcome::index`].
pub type Counts = [u64; Outcome::COUNT];

/// How a hand ends for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Fold,
    DealerWins,
    Tie,
    DealerDoesNotQualify,
    Win(Category),
}

impl Outcome {
    pub const COUNT: usize = Self::Win(Category::RoyalFlush).index() + 1;

    /// The outcome of a raised hand.
    #[inline]
    pub fn of_raise(player: Strength, dealer: Strength) -> Self {
        if dealer < LOWEST_QUALIFIER {
            return Self::DealerDoesNotQualify;
        }
        match player.cmp(&dealer) {
            Ordering::Less => Self::DealerWins,
            Ordering::Equal => Self::Tie,
            Ordering::Greater => Self::Win(player.category()),
        }
    }

    /// The index of [`Self::of_raise`], in a form that vectorises.
    #[inline(always)]
    pub fn index_of_raise(player: Strength, dealer: Strength) -> u32 {
        let win = Self::Win(Category::HighCard).index() as u32 + (player.bits() >> 20);
        let no_win = if player == dealer { Self::Tie.index() } else { Self::DealerWins.index() };
        let contested = if player > dealer { win } else { no_win as u32 };
        if dealer < LOWEST_QUALIFIER {
            Self::DealerDoesNotQualify.index() as u32
        } else {
            contested
        }
    }

    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Fold => 0,
            Self::DealerWins => 1,
            Self::Tie => 2,
            Self::DealerDoesNotQualify => 3,
            Self::Win(category) => 4 + category as usize,
        }
    }
}
