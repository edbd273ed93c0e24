//! What the dealer's flushes in one suit change, against scoring them by ranks.
//!
//! Such a hand has at most two cards outside the suit. Each choice of the ranks of off-suit cards
//! that it shares with the player is a part of its own, with a row for each set of suited cards
//! (the joker among them). That keeps the rows in the cache, and gives the threads 105 jobs.

use super::multisets::CHOOSE;
use super::sweep::{Holding, Part, Query, Rows, Tally, signed};
use crate::CardSet;
use crate::cards::combinations::choose;
use crate::families::pai_gow::Score;
use crate::families::pai_gow::class::{RANK_SLOTS, arranged_rank_class, classes};

const JOKER: u16 = 1 << 13;

/// How many sets of suited cards are smaller than each size.
const SMALLER: [u16; 16] = {
    let (mut smaller, mut size) = ([0; 16], 0);
    while size < 15 {
        smaller[size + 1] = smaller[size] + choose(14, size as u64) as u16;
        size += 1;
    }
    smaller
};

/// The row of each set of suited cards. Smaller sets come first.
static ROWS: [u16; 1 << 14] = {
    let (mut rows, mut next, mut suited) = ([0; 1 << 14], SMALLER, 0);
    while suited < 1 << 14 {
        let size = usize::count_ones(suited) as usize;
        rows[suited] = next[size];
        next[size] += 1;
        suited += 1;
    }
    rows
};

#[inline(always)]
fn row(suited: u16) -> usize {
    ROWS[suited as usize % ROWS.len()].into()
}

/// The subset of `set` that follows `subset`, counting in binary.
#[inline(always)]
fn next_subset(subset: u16, set: u16) -> u16 {
    subset.wrapping_sub(set) & set
}

/// Each flush class, in at its true score and out at the score of its ranks, rising by backs.
pub(super) fn holdings(scores: &[Score]) -> Vec<Holding> {
    let mut holdings = Vec::new();
    for class in classes().iter().filter(|class| class.number as usize >= RANK_SLOTS) {
        let truly = scores[class.number as usize];
        let by_ranks = scores[arranged_rank_class(class.cards)];
        if truly != by_ranks {
            let cards = class.cards.into();
            holdings.extend([Holding::new(cards, truly, 1), Holding::new(cards, by_ranks, -1)]);
        }
    }
    holdings.sort_unstable_by_key(|holding| holding.back);
    holdings
}

/// The ranks of up to two cards: those held at all, and those held twice, as bits.
#[derive(Clone, Copy)]
pub(super) struct OffSuit {
    once: u16,
    twice: u16,
}

impl OffSuit {
    /// Every choice.
    pub fn all() -> impl Iterator<Item = Self> {
        let one = (0..13).map(|rank| (1 << rank, 0));
        let two = (0..13).flat_map(|high| (0..=high).map(move |low| (1 << high, 1 << low)));
        [(0, 0)].into_iter().chain(one).chain(two).map(|(a, b)| Self { once: a | b, twice: a & b })
    }

    /// Those of the hand that stands for a flush class.
    #[inline(always)]
    fn of(cards: CardSet) -> Self {
        Self { once: cards.suit(1) | cards.suit(2), twice: cards.suit(1) & cards.suit(2) }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.once.count_ones() + self.twice.count_ones()) as usize
    }

    #[inline(always)]
    fn count_of(self, rank: u32) -> usize {
        usize::from((self.once >> rank & 1) + (self.twice >> rank & 1))
    }

    #[inline(always)]
    fn within(self, other: Self) -> bool {
        (self.once & !other.once) | (self.twice & !other.twice) == 0
    }

    /// The product of `ways(rank)` over the distinct ranks.
    #[inline(always)]
    fn product(self, ways: impl Fn(u32) -> i32) -> i32 {
        let (mut product, mut ranks) = (1, self.once);
        while ranks != 0 {
            product *= ways(ranks.trailing_zeros());
            ranks &= ranks - 1;
        }
        product
    }

    /// The flush classes that hold these ranks outside their suit.
    pub fn among(self, holdings: &[Holding]) -> Vec<Holding> {
        holdings.iter().filter(|holding| self.within(Self::of(holding.cards))).copied().collect()
    }
}

pub(super) struct ByFlushes {
    shared: OffSuit,
    terms: [(u32, i32); 128],
    sums: [Tally; 128],
}

impl ByFlushes {
    pub fn new(shared: OffSuit) -> Self {
        Self { shared, terms: [(0, 0); 128], sums: [signed(0); 128] }
    }
}

/// The terms for some natural suited cards, with the player's joker and without.
#[inline(always)]
fn read(rows: &Rows, query: &Query, suited: u16) -> Tally {
    let natural = rows.read(row(suited), query.front);
    if query.cards.has_joker() {
        natural + rows.read(row(suited | JOKER), query.front)
    } else {
        natural
    }
}

impl Part for ByFlushes {
    fn rows(&self) -> usize {
        SMALLER[8 - self.shared.len()].into()
    }

    #[inline(always)]
    fn terms(&mut self, holding: &Holding) -> &[(u32, i32)] {
        let (shared, held) = (self.shared, OffSuit::of(holding.cards));
        let hands = held.product(|rank| {
            CHOOSE[3 - shared.count_of(rank)][held.count_of(rank) - shared.count_of(rank)]
        });
        let hands = hands * i32::from(holding.sign);
        let suited = holding.cards.suit(0) | (u16::from(holding.cards.has_joker()) * JOKER);
        let (count, mut subset) = (1 << suited.count_ones(), 0_u16);
        for term in &mut self.terms[..count] {
            let even = (subset.count_ones() as usize + shared.len()).is_multiple_of(2);
            *term = (row(subset) as u32, if even { hands } else { -hands });
            subset = next_subset(subset, suited);
        }
        &self.terms[..count]
    }

    #[inline(always)]
    fn concerns(&self, cards: CardSet) -> bool {
        let [c, d, h, s] = [cards.suit(0), cards.suit(1), cards.suit(2), cards.suit(3)];
        let twice = (c & d) | (h & s) | ((c | d) & (h | s));
        self.shared.within(OffSuit { once: c | d | h | s, twice })
    }

    #[inline(always)]
    fn answer(&mut self, query: &Query, rows: &Rows, cells: &mut [Tally]) {
        let shared = self.shared;
        // The ways to pick the shared cards of each rank when the suit has none of it, and one.
        let (mut picks, mut ranks) = ([(0, [1, 1]); 2], shared.once);
        // A rank that the shared cards use up is in no suit that these terms concern.
        let (mut free, mut places) = (query.free, (1 << query.free.count_ones()) - 1);
        for pick in &mut picks[..shared.once.count_ones() as usize] {
            let rank = ranks.trailing_zeros();
            let (held, taken) = (query.cards.count_of(rank as u8) as usize, shared.count_of(rank));
            let place = (query.free >> rank & 1) << (query.free & ((1 << rank) - 1)).count_ones();
            *pick = (place, [CHOOSE[held][taken], CHOOSE[held - 1][taken]]);
            if held == taken {
                (free, places) = (free & !(1 << rank), places & !place);
            }
            ranks &= ranks - 1;
        }

        let (sums, mut subset) = (&mut self.sums[..1 << free.count_ones()], 0);
        for sum in &mut *sums {
            *sum = read(rows, query, subset);
            subset = next_subset(subset, free);
        }
        sum_over_subsets(sums);
        let mut suit = 0;
        for &sum in &*sums {
            let [first, second] = picks;
            let ways = first.1[usize::from(suit & first.0 != 0)]
                * second.1[usize::from(suit & second.0 != 0)];
            cells[1 + suit as usize] += sum * signed(ways);
            suit = next_subset(suit, places);
        }

        let off_suit = OffSuit::of(query.cards);
        if query.flush && shared.within(off_suit) {
            let ways =
                shared.product(|rank| CHOOSE[off_suit.count_of(rank)][shared.count_of(rank)]);
            let (suited, mut subset, mut sum) = (query.cards.suit(0), 0, signed(0));
            for _ in 0..1 << suited.count_ones() {
                sum += read(rows, query, subset);
                subset = next_subset(subset, suited);
            }
            cells[0] += sum * signed(ways);
        }
    }
}

/// Replaces the term at each mask with the sum of the terms at its subsets.
#[inline(always)]
fn sum_over_subsets(terms: &mut [Tally]) {
    let mut half = 1;
    if terms.len() >= 4 {
        for [a, b, c, d] in terms.as_chunks_mut().0 {
            (*b, *c, *d) = (*a + *b, *a + *c, *a + *b + *c + *d);
        }
        half = 4;
    }
    while half < terms.len() {
        for n in 0..terms.len() / 2 {
            let without = n + (n & !(half - 1));
            let term = terms[without];
            terms[without + half] += term;
        }
        half *= 2;
    }
}
