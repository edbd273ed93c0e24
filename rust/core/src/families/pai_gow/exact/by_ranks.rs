//! Every hand of the dealer's, scored as if it held no flush.
//!
//! How many such hands hold some given cards depends only on those cards' ranks. Each choice of
//! how many kings, aces and jokers are among them is a part of its own, which keeps the rows few:
//! one for each multiset of the lower ranks. The term for all seven cards is the player's own hand,
//! and needs no row.

use super::multisets::{Multisets, dealer_ways, player_ways};
use super::sweep::{Holding, Part, Query, Rows, Tally, signed};
use crate::CardSet;
use crate::families::pai_gow::class::{RANK_SLOTS, classes, rank_class_of};
use crate::families::pai_gow::{Outcome, Score, Showdown};

const LOWER: usize = 11;

/// The rank classes, rising by their backs.
pub(super) fn holdings(scores: &[Score]) -> Vec<Holding> {
    let by_ranks = classes().iter().take_while(|class| (class.number as usize) < RANK_SLOTS);
    let mut holdings: Vec<_> = by_ranks
        .map(|class| Holding::new(class.cards.into(), scores[class.number as usize], 1))
        .collect();
    holdings.sort_unstable_by_key(|holding| holding.back);
    holdings
}

/// Numbers of kings, aces and jokers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Highest([usize; 3]);

impl Highest {
    /// Every choice of up to six cards.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..50).map(|n| Self([n % 5, n / 5 % 5, n / 25])).filter(|shared| shared.len() < 7)
    }

    #[inline(always)]
    fn of(cards: CardSet) -> Self {
        let count = |n| usize::from(cards.count_of(LOWER as u8 + n));
        Self([count(0), count(1), count(2)])
    }

    pub fn len(self) -> usize {
        self.0.iter().sum()
    }

    #[inline(always)]
    fn within(self, cards: CardSet) -> bool {
        let (shared, held) = (self.0, Self::of(cards).0);
        (shared[0] <= held[0]) & (shared[1] <= held[1]) & (shared[2] <= held[2])
    }

    /// The rank classes that hold these cards.
    pub fn among(self, holdings: &[Holding]) -> Vec<Holding> {
        holdings.iter().filter(|holding| self.within(holding.cards)).copied().collect()
    }
}

pub(super) struct ByRanks<'a> {
    shared: Highest,
    scores: &'a [Score],
    showdown: Showdown,
    lower: Multisets<LOWER>,
}

impl<'a> ByRanks<'a> {
    pub fn new(shared: Highest, scores: &'a [Score], showdown: Showdown) -> Self {
        Self { shared, scores, showdown, lower: Multisets::new() }
    }

    /// The row and the weight of each multiset of up to six of `cards` that is in this part.
    #[inline(always)]
    fn rows_of(
        &mut self,
        cards: CardSet,
        ways: impl Fn(usize, usize, usize) -> i32,
    ) -> &[(u32, i32)] {
        let held = Highest::of(cards);
        let factor = (0..3).map(|n| ways(LOWER + n, held.0[n], self.shared.0[n])).product();
        let rows = self.lower.within(cards, factor, ways);
        &rows[..rows.len() - usize::from(held == self.shared)]
    }
}

impl Part for ByRanks<'_> {
    fn rows(&self) -> usize {
        Multisets::<LOWER>::up_to(6 - self.shared.len())
    }

    #[inline(always)]
    fn terms(&mut self, holding: &Holding) -> &[(u32, i32)] {
        self.rows_of(holding.cards, dealer_ways)
    }

    #[inline(always)]
    fn concerns(&self, cards: CardSet) -> bool {
        self.shared.within(cards)
    }

    #[inline(always)]
    fn answer(&mut self, query: &Query, rows: &Rows, cells: &mut [Tally]) {
        let mut total = signed(0);
        if self.shared.len() == 0 {
            let own = self.scores[rank_class_of(query.cards)];
            total -= match self.showdown.outcome(query.score, own) {
                Outcome::Win => signed(1),
                Outcome::Push => signed(0),
                Outcome::Loss => signed(1) << 32,
            };
        }
        for &(row, ways) in self.rows_of(query.cards, player_ways) {
            total += rows.read(row as usize, query.front) * signed(ways);
        }
        cells[0] += total;
    }
}
