//! Cards by their ranks alone: a number for each multiset of ranks, and the strengths they make.

use std::array;
use std::ops::Range;

use crate::cards::combinations::bits_of;
use crate::{CardSet, Ranking, evaluate};

pub const RANKS: usize = 13;

/// Something for each rank, and zeros to fill a vector.
pub type ByRank = [i32; 16];

/// The ways to choose some of the cards of a rank.
pub const WAYS: [[i32; 5]; 5] =
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

/// One for each of the `ranks`.
#[inline(always)]
pub fn each(ranks: u16) -> ByRank {
    let mut ones = [0; 16];
    for (rank, one) in ones.iter_mut().enumerate() {
        *one = i32::from(i32::from(ranks) & 1 << rank != 0);
    }
    ones
}

#[inline(always)]
pub fn less_each(copies: &ByRank, ranks: u16) -> ByRank {
    let (mut left, gone) = (*copies, each(ranks));
    for rank in 0..16 {
        left[rank] -= gone[rank];
    }
    left
}

#[inline(always)]
pub fn less(copies: &ByRank, rank: usize) -> ByRank {
    less_each(copies, 1 << rank)
}

/// How many of each rank there are.
#[inline(always)]
pub fn copies(cards: CardSet) -> ByRank {
    let mut copies = [4; 16];
    for suit in 0..4 {
        copies = less_each(&copies, !cards.suit(suit));
    }
    copies
}

#[derive(Clone, Copy, Default)]
pub struct Multiset {
    pub counts: [u8; 16],
    size: u8,
    /// Rising.
    ranks: [u8; 6],
}

impl Multiset {
    #[inline(always)]
    pub fn ranks(&self) -> impl Iterator<Item = usize> + Clone {
        self.ranks[..self.size.into()].iter().map(|&rank| rank.into())
    }

    /// Whether there are cards enough for it.
    #[inline(always)]
    pub fn fits(&self, copies: &ByRank) -> bool {
        let mut lacks = false;
        for rank in 0..16 {
            lacks |= i32::from(self.counts[rank]) > copies[rank];
        }
        !lacks
    }

    /// In how many ways it can be drawn.
    pub fn ways(&self, copies: &ByRank) -> f64 {
        let ways = |rank: usize| WAYS[copies[rank] as usize].get(usize::from(self.counts[rank]));
        (0..RANKS).map(|rank| ways(rank).unwrap_or(&0)).product::<i32>().into()
    }
}

/// All those of up to six cards, the smallest first. The empty one is number zero.
pub struct Multisets {
    pub all: Vec<Multiset>,
    starts: Vec<usize>,
    with: Vec<[u16; RANKS]>,
}

impl Multisets {
    pub fn new() -> Self {
        let mut sets = Self { all: vec![Multiset::default()], starts: vec![0, 1], with: vec![] };
        for size in 0..6 {
            for number in sets.of_size(size) {
                let set = sets.all[number];
                let mut with = [0; RANKS];
                for rank in set.ranks().last().unwrap_or(0)..RANKS {
                    let mut larger = set;
                    larger.counts[rank] += 1;
                    (larger.ranks[size], larger.size) = (rank as u8, set.size + 1);
                    with[rank] = sets.all.len() as u16;
                    sets.all.push(larger);
                }
                sets.with.push(with);
            }
            // To add a lower rank, add it before the highest.
            for number in sets.of_size(size) {
                let set = sets.all[number];
                let (highest, rest) = (set.ranks().last(), set.ranks().take(size.max(1) - 1));
                let rest = sets.adding(0, rest);
                for rank in 0..highest.unwrap_or(0) {
                    let ranks = [rank].into_iter().chain(highest);
                    sets.with[number][rank] = sets.adding(rest, ranks) as u16;
                }
            }
            sets.starts.push(sets.all.len());
        }
        sets
    }

    #[inline(always)]
    pub fn of_size(&self, size: usize) -> Range<usize> {
        self.starts[size]..self.starts[size + 1]
    }

    #[inline(always)]
    pub fn with(&self, number: usize, rank: usize) -> usize {
        self.with[number][rank].into()
    }

    #[inline(always)]
    pub fn adding(&self, number: usize, ranks: impl Iterator<Item = usize>) -> usize {
        ranks.fold(number, |number, rank| self.with(number, rank))
    }

    #[inline(always)]
    pub fn adding_cards(&self, number: usize, cards: CardSet) -> usize {
        self.adding(number, bits_of(cards.bits()).map(|place| place % 16))
    }
}

/// What hands of one size are worth if they hold no flush.
pub struct Unsuited {
    first: usize,
    rows: Vec<ByRank>,
}

impl Unsuited {
    pub fn new(sets: &Multisets, ranking: Ranking, cards: usize) -> Self {
        let numbers = sets.of_size(cards.max(1) - 1);
        let strength = |set: &Multiset, last: usize| {
            let ranks = set.ranks().filter(|&rank| rank <= last).chain([last]);
            let ranks = ranks.chain(set.ranks().filter(|&rank| rank > last));
            // Taking the suits in turn parts equal ranks, and leaves at most two cards in a suit.
            let cards = (0..).zip(ranks).map(|(i, rank)| CardSet::suited(i % 4, 1 << rank));
            evaluate(cards.fold(CardSet::EMPTY, |all, card| all | card), ranking).bits() as i32
        };
        let row = |set| array::from_fn(|rank| if rank < RANKS { strength(set, rank) } else { 0 });
        Self { first: numbers.start, rows: sets.all[numbers].iter().map(row).collect() }
    }

    /// By the rank of the last card, given the number of all the others.
    #[inline(always)]
    pub fn row(&self, number: usize) -> &ByRank {
        &self.rows[number - self.first]
    }

    /// Of a multiset and at least one card more.
    #[inline(always)]
    pub fn with_cards(&self, sets: &Multisets, number: usize, cards: CardSet) -> i32 {
        let (bits, last) = (cards.bits(), cards.bits().trailing_zeros() as usize % 16);
        self.row(sets.adding_cards(number, CardSet::from_bits(bits & (bits - 1))))[last]
    }
}

/// By the ranks of one suit: the flush or straight flush that they make, or zero.
pub fn flushes(ranking: Ranking) -> Vec<i32> {
    let flush = |ranks: u16| {
        let is_flush = (u32::from(ranking.size)..=7).contains(&ranks.count_ones());
        if is_flush { evaluate(CardSet::suited(0, ranks), ranking).bits() as i32 } else { 0 }
    };
    (0..1 << RANKS).map(flush).collect()
}
