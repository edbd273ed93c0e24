//! Every hand of the dealer's, scored as if it held no flush.
//!
//! How many such hands hold some given cards depends only on those cards' ranks, so there is a row
//! for each multiset of up to six ranks. The term for all seven cards is the player's own hand.

use super::sweep::{Holding, Part, Query, Rows, Tally, signed};
use crate::CardSet;
use crate::combinations::choose;
use crate::pai_gow::class::{RANK_SLOTS, classes, rank_class_of};
use crate::pai_gow::{Outcome, Score, Showdown};

const JOKER: usize = 13;

/// Pascal's triangle, as far as the cards of one rank need it.
pub(super) const CHOOSE: [[i32; 5]; 5] =
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

/// What a rank adds to a row's number at each place from the lowest up. Smaller multisets come
/// first, and those of one size follow the combinatorial number system.
const STEPS: [[u32; 14]; 8] = {
    let (mut steps, mut n) = ([[0; 14]; 8], 0);
    while n < 7 * 14 {
        let (place, rank) = (n / 14, n % 14);
        steps[place as usize][rank as usize] =
            (choose(rank + place, place + 1) + choose(13 + place, place)) as u32;
        n += 1;
    }
    steps
};

/// The rank classes, rising by their backs.
pub(super) fn holdings(scores: &[Score]) -> Vec<Holding> {
    let by_ranks = classes().iter().take_while(|class| (class.number as usize) < RANK_SLOTS);
    let mut holdings: Vec<_> = by_ranks
        .map(|class| Holding::new(class.cards.into(), scores[class.number as usize], 1))
        .collect();
    holdings.sort_unstable_by_key(|holding| holding.back);
    holdings
}

pub(super) struct ByRanks<'a> {
    scores: &'a [Score],
    showdown: Showdown,
    subsets: [(u32, i32); 128],
    sizes: [u8; 128],
}

impl<'a> ByRanks<'a> {
    pub fn new(scores: &'a [Score], showdown: Showdown) -> Self {
        Self { scores, showdown, subsets: [(0, 0); 128], sizes: [0; 128] }
    }

    /// The row of each multiset within `cards` but the whole, with the product over the ranks of
    /// `ways(in the deck, held, taken)`.
    #[inline(always)]
    fn subsets(
        &mut self,
        cards: CardSet,
        ways: impl Fn(usize, usize, usize) -> i32,
    ) -> &[(u32, i32)] {
        (self.subsets[0], self.sizes[0]) = ((0, 1), 0);
        let (mut count, mut ranks) = (1, cards.ranks() | u16::from(cards.has_joker()) << JOKER);
        while ranks != 0 {
            let rank = ranks.trailing_zeros() as usize;
            let (held, in_deck) =
                (usize::from(cards.count_of(rank as u8)), if rank == JOKER { 1 } else { 4 });
            for taken in 1..=held {
                let ways = ways(in_deck, held, taken);
                for n in 0..count {
                    let (fewer, more) = ((taken - 1) * count + n, taken * count + n);
                    let size = self.sizes[fewer];
                    let row = self.subsets[fewer].0 + STEPS[size as usize & 7][rank];
                    (self.subsets[more], self.sizes[more]) =
                        ((row, self.subsets[n].1 * ways), size + 1);
                }
            }
            let untaken = ways(in_deck, held, 0);
            self.subsets[..count].iter_mut().for_each(|(_, product)| *product *= untaken);
            count *= held + 1;
            ranks &= ranks - 1;
        }
        &self.subsets[..count - 1]
    }
}

impl Part for ByRanks<'_> {
    fn rows(&self) -> usize {
        choose(20, 6) as usize
    }

    #[inline(always)]
    fn terms(&mut self, holding: &Holding) -> &[(u32, i32)] {
        self.subsets(holding.cards, |in_deck, held, taken| {
            [1, -1][taken % 2] * CHOOSE[in_deck - taken][held - taken]
        })
    }

    #[inline(always)]
    fn concerns(&self, _: CardSet) -> bool {
        true
    }

    #[inline(always)]
    fn answer(&mut self, query: &Query, rows: &Rows, cells: &mut [Tally]) {
        let own = self.scores[rank_class_of(query.cards)];
        let mut total = match self.showdown.outcome(query.score, own) {
            Outcome::Win => signed(-1),
            Outcome::Push => signed(0),
            Outcome::Loss => signed(-1) << 32,
        };
        for &(row, ways) in self.subsets(query.cards, |_, held, taken| CHOOSE[held][taken]) {
            total += rows.read(row as usize, query.front) * signed(ways);
        }
        cells[0] += total;
    }
}
