//! Every hand of the dealer's, scored as if it held no flush.
//!
//! How many such hands hold some given cards depends only on those cards' ranks. Each choice of
//! how many kings, aces and jokers are among them is a part of its own, which keeps the rows few:
//! one for each multiset of the lower ranks. The term for all seven cards is the player's own hand,
//! and needs no row.

use super::multisets::{Multisets, dealer_ways, player_ways};
use super::point::{Holding, Point};
use super::rows::{Tally, signed};
use super::sweep::Part;
use crate::families::pai_gow::Score;
use crate::families::pai_gow::class::rank_classes;
use crate::{Card, CardSet};

const LOWER: usize = 11;

/// Each rank class at its score.
pub(super) fn holdings(scores: &[Score]) -> Vec<Holding> {
    rank_classes()
        .iter()
        .map(|class| Holding::at(class, scores[class.number as usize], 1))
        .collect()
}

/// What a rank adds to the row of each subset of the cards, at each place from the lowest card up.
static ROW_STEPS: [[[u16; 128]; LOWER]; 7] = {
    let (mut steps, mut n) = ([[[0; 128]; LOWER]; 7], 0);
    while n < 7 * LOWER * 128 {
        let (place, rank, subset) = (n / 128 / LOWER, n / 128 % LOWER, n % 128);
        if subset >> place & 1 != 0 {
            let before = usize::count_ones(subset & ((1 << place) - 1)) as usize;
            steps[place][rank][subset] = Multisets::<LOWER>::STEPS[before][rank] as u16;
        }
        n += 1;
    }
    steps
};

pub(super) struct ByRanks {
    shared: CardSet,
    lower: Multisets<LOWER>,
}

impl ByRanks {
    /// A part for every choice of up to six kings, aces and jokers.
    pub fn all() -> impl Iterator<Item = Self> {
        let stack = |rank, count| (0..count).map(move |suit| Card::new(rank, suit));
        let choice = move |n: u8| {
            let joker = (n >= 25).then_some(Card::JOKER);
            stack(Card::KING, n % 5).chain(stack(Card::ACE, n / 5 % 5)).chain(joker).collect()
        };
        let choices = (0..50).map(choice).filter(|shared: &CardSet| shared.len() < 7);
        choices.map(|shared| Self { shared, lower: Multisets::new() })
    }

    /// The product of `ways(rank, held, taken)` over the king, the ace and the joker.
    #[inline(always)]
    fn factor(&self, cards: CardSet, ways: impl Fn(usize, usize, usize) -> i32) -> i32 {
        let of = |rank: usize| {
            ways(rank, cards.count_of(rank as u8).into(), self.shared.count_of(rank as u8).into())
        };
        of(LOWER) * of(LOWER + 1) * of(LOWER + 2)
    }
}

impl Part for ByRanks {
    #[inline(always)]
    fn shared(&self) -> CardSet {
        self.shared
    }

    fn rows(&self) -> usize {
        Multisets::<LOWER>::up_to(6 - self.shared.len())
    }

    #[inline(always)]
    fn terms(&mut self, holding: &Holding, mut visit: impl FnMut(usize, i32)) {
        let (rows, factor) = (self.rows() as u32, self.factor(holding.ranks, dealer_ways));
        for &(row, hands) in self.lower.within(holding.ranks, factor, dealer_ways) {
            if row < rows {
                visit(row as usize, hands);
            }
        }
    }

    #[inline(always)]
    fn answer<T>(
        &mut self,
        query: &Point<T>,
        read: impl Fn(usize) -> Tally,
        mut add: impl FnMut(usize, Tally),
    ) {
        // Equal ranks make some subsets alike, but reading a row twice is quicker than weighing it.
        let (mut rows, mut cards) = ([0_u16; 128], 0);
        let mut ranks = query.ranks.suit(0) & ((1 << LOWER) - 1);
        while ranks != 0 {
            let rank = ranks.trailing_zeros() as u8;
            for _ in 0..query.ranks.count_of(rank) {
                let steps = &ROW_STEPS[cards][usize::from(rank)];
                rows.iter_mut().zip(steps).for_each(|(row, step)| *row += step);
                cards += 1;
            }
            ranks &= ranks - 1;
        }
        let mut sum = signed(0);
        for &row in &rows[..(1 << cards) - usize::from(cards + self.shared.len() == 7)] {
            sum += read(row.into());
        }
        add(0, sum * signed(self.factor(query.ranks, player_ways)));
    }
}
