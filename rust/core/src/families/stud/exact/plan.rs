//! The first action for every hand and upcard, kept for quick look-up.

use std::array;

use super::cases::{Cases, Sorted, long_suits};
use super::prices::Action;
use super::ranks::{PARTS, Pattern, RANKS, Ranks};
use crate::Card;

// An action in a byte. An exchange adds the discard's rank or its sorted place to `EXCHANGE`.
const FOLD: u8 = 0;
const RAISE: u8 = 1;
const EXCHANGE: u8 = 2;
const SUITS_DECIDE: u8 = u8::MAX;

const ACTIONS: [Action; 7] = {
    use Action::*;
    [Fold, Raise, Exchange(0), Exchange(1), Exchange(2), Exchange(3), Exchange(4)]
};

/// The actions of one pattern, each for the thirteen ranks of the upcard.
pub struct PatternPlan {
    by_ranks: [u8; 13],
    by_case: Vec<[u8; 13]>,
}

impl PatternPlan {
    /// `actions` follow the pattern's cases, with none where the hand holds the upcard.
    pub fn new(pattern: &Pattern, actions: &[[Option<Action>; 13]]) -> Self {
        let ranks = pattern.ranks;
        let by_place = |action| match action {
            None => SUITS_DECIDE,
            Some(Action::Fold) => FOLD,
            Some(Action::Raise) => RAISE,
            Some(Action::Exchange(place)) => EXCHANGE + place as u8,
        };
        let by_rank = |action| match action {
            Some(Action::Exchange(place)) => {
                let single = ranks.iter().filter(|&&rank| rank == ranks[place]).count() == 1;
                if single { EXCHANGE + ranks[place] } else { SUITS_DECIDE }
            }
            _ => by_place(action),
        };
        let cases = Cases::of(ranks).all.iter().zip(actions);
        let mixed: Vec<_> = cases.filter(|(case, _)| long_suits(case.hand(ranks)) == 0).collect();
        let by_ranks = array::from_fn(|up| {
            let mut taken = mixed.iter().filter_map(|(_, actions)| actions[up]);
            let first = taken.next();
            if taken.all(|action| Some(action) == first) { by_rank(first) } else { SUITS_DECIDE }
        });
        Self { by_ranks, by_case: actions.iter().map(|row| row.map(by_place)).collect() }
    }
}

pub struct Plan {
    ranks: &'static Ranks,
    /// For each pattern, what all its hands do that have no four of a suit. This small table
    /// answers nearly every look-up.
    by_ranks: Vec<[u8; 13]>,
    /// Where each pattern's cases start in `by_case`.
    starts: Vec<u32>,
    by_case: Vec<[u8; 13]>,
}

impl Plan {
    pub fn new(patterns: Vec<PatternPlan>) -> Self {
        let by_ranks = patterns.iter().map(|pattern| pattern.by_ranks).collect();
        let mut starts = Vec::with_capacity(patterns.len());
        let mut by_case = Vec::with_capacity(patterns.iter().map(|p| p.by_case.len()).sum());
        for pattern in patterns {
            starts.push(by_case.len() as u32);
            by_case.extend(pattern.by_case);
        }
        Self { ranks: &RANKS, by_ranks, starts, by_case }
    }

    #[inline]
    pub fn action(&self, hand: [Card; 5], upcard: Card) -> Action {
        let pattern = self.ranks.number(hand) - PARTS;
        let code = self.by_ranks[pattern][usize::from(upcard.rank())];
        if (code == SUITS_DECIDE) | (long_suits(hand) != 0) {
            return self.action_by_suits(pattern, hand, upcard);
        }
        // No branch on the action, which is too random to predict. A fold or raise matches no rank.
        let place: u8 = (1..5).map(|i| i as u8 * u8::from(EXCHANGE + hand[i].rank() == code)).sum();
        ACTIONS[usize::from(code.min(EXCHANGE) + place)]
    }

    /// Each pattern's ranks and, by the upcard's rank, what all its hands do that have no four of a
    /// suit, if they agree. An exchange names a place among those ranks.
    pub fn by_ranks(&self) -> impl Iterator<Item = ([u8; 5], [Option<Action>; 13])> {
        self.ranks.patterns.iter().zip(&self.by_ranks).map(|(&Pattern { ranks, .. }, codes)| {
            let action = |code: u8| match code.checked_sub(EXCHANGE) {
                None => Some(ACTIONS[usize::from(code)]),
                Some(rank) => ranks.iter().position(|&held| held == rank).map(Action::Exchange),
            };
            (ranks, codes.map(action))
        })
    }

    fn action_by_suits(&self, pattern: usize, hand: [Card; 5], upcard: Card) -> Action {
        let sorted = Sorted::new(hand, Some(upcard.suit()));
        let case = self.starts[pattern] as usize + Cases::of(sorted.ranks()).place(sorted);
        match ACTIONS[usize::from(self.by_case[case][usize::from(upcard.rank())])] {
            Action::Exchange(place) => Action::Exchange(sorted.places()[place]),
            action => action,
        }
    }
}
