//! What the dealer's flushes in one suit change, against scoring them by ranks.
//!
//! Such a hand has at most two cards outside the suit. Each choice of the ranks of off-suit cards
//! that it shares with the player is a part of its own, with a row for each set of suited cards
//! (the joker among them). That keeps the rows in the cache, and gives the threads 105 jobs.

use std::hint::select_unpredictable;

use super::multisets::CHOOSE;
use super::point::{Holding, Point, stacked};
use super::rows::{Tally, signed};
use super::sweep::Part;
use crate::cards::combinations::choose;
use crate::families::pai_gow::class::{Class, arranged_rank_class, flush_classes};
use crate::{Card, CardSet};

pub(super) const JOKER: u16 = 1 << 13;

/// How many sets of suited cards are smaller than each size.
pub(super) const SMALLER: [u16; 16] = {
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
pub(super) fn row(suited: u16) -> usize {
    ROWS[suited as usize % ROWS.len()].into()
}

/// The subset of `set` that follows `subset`, counting in binary.
#[inline(always)]
fn next_subset(subset: u16, set: u16) -> u16 {
    subset.wrapping_sub(set) & set
}

/// Each flush class, in at its own value and out at that of its ranks, where the two differ.
pub(super) fn holdings<V: Copy + Eq>(
    values: &[V],
    at: impl Fn(&Class, V, i8) -> Holding,
) -> Vec<Holding> {
    let mut holdings = Vec::with_capacity(2 * flush_classes().len());
    for class in flush_classes() {
        let truly = values[class.number as usize];
        let by_ranks = values[arranged_rank_class(class.cards)];
        if truly != by_ranks {
            let ranks = stacked(CardSet::from(class.cards) - CardSet::suited(0, u16::MAX));
            let both = [at(class, truly, 1), at(class, by_ranks, -1)];
            holdings.extend(both.map(|mut holding| {
                holding.ranks = ranks;
                holding
            }));
        }
    }
    holdings
}

pub(super) struct ByFlushes {
    shared: CardSet,
    /// The shared ranks, each with its number of cards. To fill the two places, none are taken.
    picks: [(u8, usize); 2],
    sums: [Tally; 128],
}

impl ByFlushes {
    /// A part for every choice of up to two ranks.
    pub fn all() -> impl Iterator<Item = Self> {
        let card = |rank, suit| CardSet::of(Card::new(rank, suit));
        let one = (0..13).map(move |rank| card(rank, 0));
        let two = (0..13).flat_map(|high| (0..=high).map(move |low| [high, low]));
        let two = two.map(move |[high, low]| stacked(card(high, 0) | card(low, 1)));
        [CardSet::EMPTY].into_iter().chain(one).chain(two).map(|shared| {
            let mut picks = [(0, 0); 2];
            let ranks = (0..13).filter(|&rank| shared.count_of(rank) > 0);
            for (pick, rank) in picks.iter_mut().zip(ranks) {
                *pick = (rank, shared.count_of(rank).into());
            }
            Self { shared, picks, sums: [signed(0); 128] }
        })
    }

    /// The ways for the player to pick the shared cards outside a suit.
    #[inline(always)]
    fn picks(&self, held: CardSet) -> Picks {
        let pick = |(rank, taken): (u8, usize)| {
            let held = usize::from(held.count_of(rank));
            (1 << rank, [CHOOSE[held][taken], CHOOSE[held.saturating_sub(1)][taken]])
        };
        Picks([pick(self.picks[0]), pick(self.picks[1])])
    }

    /// The terms of a flush, whose other suits hold at most two ranks.
    #[inline(always)]
    fn answer_flush<T>(
        &self,
        query: &Point<T>,
        read: impl Fn(u16) -> Tally,
        mut add: impl FnMut(usize, Tally),
    ) {
        let (picks, joker) = (self.picks(query.ranks), u16::from(query.ranks.has_joker()) * JOKER);
        let free = query.ranks.suit(1) | (query.ranks.suit(0) & !query.suited);
        let suits = [0, free & free.wrapping_neg(), free & free.wrapping_sub(1), free];
        let [mut none, mut low, mut high, mut both] = [signed(0); 4];
        for &joker in &[0, JOKER][..1 + usize::from(joker != 0)] {
            (none, low) = (none + read(joker), low + read(suits[1] | joker));
            (high, both) = (high + read(suits[2] | joker), both + read(free | joker));
        }
        add(1, none * picks.outside(0));
        add(2, (none + low) * picks.outside(suits[1]));
        add(3, (none + high) * picks.outside(suits[2]));
        add(4, (none + low + high + both) * picks.outside(free));
        let ways = picks.outside(query.suited);
        if ways != signed(0) {
            let (suited, mut subset, mut sum) = (query.suited | joker, 0, signed(0));
            for _ in 0..1_usize << suited.count_ones() {
                sum += read(subset);
                subset = next_subset(subset, suited);
            }
            add(0, sum * ways);
        }
    }

    /// The terms of a rank class, in which a suit may hold any of the ranks.
    #[inline(always)]
    fn answer_ranks<T>(
        &mut self,
        query: &Point<T>,
        read: impl Fn(u16) -> Tally,
        mut add: impl FnMut(usize, Tally),
    ) {
        let (all, mut picks) = (query.ranks.suit(0), self.picks(query.ranks));
        // Cells go by the places of ranks among all that are held.
        let (mut free, mut places) = (all, (1_u16 << all.count_ones()) - 1);
        for (rank, ways) in &mut picks.0 {
            let place = 1 << (all & (*rank - 1)).count_ones();
            // A rank that the shared cards use up is in no suit that these terms concern.
            let used_up = u16::from(ways[1] == 0);
            (free, places, *rank) = (free ^ (used_up * *rank), places ^ (used_up * place), place);
        }
        let (sums, mut subset) = (&mut self.sums[..1 << free.count_ones()], 0);
        for sum in &mut *sums {
            *sum = read(subset);
            subset = next_subset(subset, free);
        }
        if query.ranks.has_joker() {
            for sum in &mut *sums {
                *sum += read(subset | JOKER);
                subset = next_subset(subset, free);
            }
        }
        sum_over_subsets(sums);
        let mut suit = 0;
        for &sum in &*sums {
            add(1 + usize::from(suit % 128), sum * picks.outside(suit));
            suit = next_subset(suit, places);
        }
    }
}

/// Each shared rank as a bit, and the ways to pick its cards outside a suit that has none of it,
/// and outside one that has.
struct Picks([(u16, [i32; 2]); 2]);

impl Picks {
    #[inline(always)]
    fn outside(&self, suit: u16) -> Tally {
        let [(first, a), (second, b)] = self.0;
        let a = select_unpredictable(suit & first == 0, a[0], a[1]);
        signed(a * select_unpredictable(suit & second == 0, b[0], b[1]))
    }
}

impl Part for ByFlushes {
    #[inline(always)]
    fn shared(&self) -> CardSet {
        self.shared
    }

    fn rows(&self) -> usize {
        SMALLER[8 - self.shared.len()].into()
    }

    #[inline(always)]
    fn terms(&mut self, holding: &Holding, mut visit: impl FnMut(usize, i32)) {
        let mut hands = i32::from(holding.tag) * [1, -1][self.shared.len() % 2];
        let (mut ranks, twice) = (holding.ranks.suit(0), holding.ranks.suit(1));
        while ranks != 0 {
            let rank = ranks.trailing_zeros() as u8;
            let taken = usize::from(self.shared.count_of(rank));
            hands *= CHOOSE[3 - taken][1 + usize::from(twice != 0) - taken];
            ranks &= ranks - 1;
        }
        let suited = holding.suited | (u16::from(holding.ranks.has_joker()) * JOKER);
        // Two subsets at a time, without the highest card and with it, since their signs differ.
        let (highest, mut subset) = (1 << suited.ilog2(), 0_u16);
        for _ in 0..1_usize << (suited.count_ones() - 1) {
            let hands = select_unpredictable(subset.count_ones().is_multiple_of(2), hands, -hands);
            visit(row(subset), hands);
            visit(row(subset | highest), -hands);
            subset = next_subset(subset, suited ^ highest);
        }
    }

    #[inline(always)]
    fn answer<T>(
        &mut self,
        query: &Point<T>,
        read: impl Fn(usize) -> Tally,
        add: impl FnMut(usize, Tally),
    ) {
        let read = {
            #[inline(always)]
            |suited| read(row(suited))
        };
        if query.is_flush() {
            self.answer_flush(query, read, add);
        } else {
            self.answer_ranks(query, read, add);
        }
    }
}

/// Replaces the term at each mask with the sum of the terms at its subsets.
#[inline(always)]
fn sum_over_subsets(terms: &mut [Tally]) {
    let (fours, fewer) = terms.as_chunks_mut::<4>();
    if let [a, b] = fewer {
        *b += *a;
    }
    for [a, b, c, d] in &mut *fours {
        (*b, *c, *d) = (*a + *b, *a + *c, *a + *b + *c + *d);
    }
    let mut half = 1;
    while half < fours.len() {
        for n in 0..fours.len() / 2 {
            let without = n + (n & !(half - 1));
            let (lower, upper) = (fours[without], fours[without + half]);
            fours[without + half] = std::array::from_fn(|lane| lower[lane] + upper[lane]);
        }
        half *= 2;
    }
}
