//! What each outcome is worth, and the choice between raising and folding that follows.

use crate::Category;
use crate::families::stud::{Counts, Outcome};

/// What the player does with the first five cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Fold,
    Raise,
    /// Exchange the card at this place in the hand.
    Exchange(usize),
}

/// The player's net for each outcome in any one unit, indexed by [`Outcome::index`].
///
/// Sums are kept in 128 bits, so no price can overflow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices(pub [i64; Outcome::COUNT]);

impl Prices {
    /// The net of all the counted outcomes together.
    pub fn total(&self, counts: &Counts) -> i128 {
        counts.iter().zip(self.0).map(|(&count, net)| i128::from(count) * i128::from(net)).sum()
    }

    #[inline]
    pub(super) fn times(&self, outcome: Outcome, count: u32) -> i128 {
        i128::from(self.0[outcome.index()]) * i128::from(count)
    }

    /// The net of raising against every dealer's hand of the showdown.
    #[inline]
    pub(super) fn raising(&self, showdown: &Showdown) -> i128 {
        showdown.outcomes().into_iter().map(|(outcome, count)| self.times(outcome, count)).sum()
    }

    #[inline]
    pub(super) fn folding(&self, showdown: &Showdown) -> i128 {
        self.times(Outcome::Fold, showdown.hands)
    }

    /// Whether to raise. An even choice is raised.
    #[inline]
    pub(super) fn raises(&self, showdown: &Showdown) -> bool {
        self.raising(showdown) >= self.folding(showdown)
    }

    /// The gap between the best and the worst that a raised hand of `category` can net.
    pub(super) fn spread(&self, category: Category) -> i128 {
        use Outcome::*;
        let [a, b, c, d] =
            [DealerWins, Tie, DealerDoesNotQualify, Win(category)].map(|end| self.times(end, 1));
        a.max(b).max(c).max(d) - a.min(b).min(c).min(d)
    }
}

/// How one hand fares against all that the dealer may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Showdown {
    pub category: Category,
    pub hands: u32,
    pub unqualified: u32,
    /// Those that qualify and are lower.
    pub beaten: u32,
    /// Those that qualify and are equal.
    pub tied: u32,
}

impl Showdown {
    #[inline]
    fn outcomes(&self) -> [(Outcome, u32); 4] {
        [
            (Outcome::DealerDoesNotQualify, self.unqualified),
            (Outcome::Win(self.category), self.beaten),
            (Outcome::Tie, self.tied),
            (Outcome::DealerWins, self.hands - self.unqualified - self.beaten - self.tied),
        ]
    }

    /// Adds the outcomes of raising or folding, `times` over.
    #[inline]
    pub fn record(&self, raised: bool, times: u32, counts: &mut Counts) {
        let mut add = |(outcome, count): (Outcome, u32)| {
            counts[outcome.index()] += u64::from(count) * u64::from(times);
        };
        if raised {
            self.outcomes().into_iter().for_each(add);
        } else {
            add((Outcome::Fold, self.hands));
        }
    }
}
