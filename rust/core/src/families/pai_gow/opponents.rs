//! The hands that the dealer can hold, when some cards are known to be among them and some are not.

use super::class::{RANK_SLOTS, SLOTS, arranged_rank_class, flush_class_of, flush_classes};
use super::{Score, Showdown};
use crate::cards::combinations::{choose, for_each_few};
use crate::cards::rank_numbers::{PLACE_VALUES, WITH_JOKER};
use crate::once::Lazy;
use crate::simd::Simd;
use crate::{Card, CardSet};

/// For each flush class, the class that its ranks have in mixed suits.
static BY_RANKS: Lazy<Vec<u32>> = Lazy::new(|| {
    let mut by_ranks = vec![0; SLOTS - RANK_SLOTS];
    for class in flush_classes() {
        by_ranks[class.number as usize - RANK_SLOTS] = arranged_rank_class(class.cards) as u32;
    }
    by_ranks
});

/// For more hands than this, one entry for each class is shorter than a list of their parts.
const MOST_LISTED: u64 = 20_000_000;

/// What some ranks add to a class's number, and the ways to deal them.
type Part = (u32, i32);

/// The dealer's scores, each with a number of hands. Every hand is counted by its ranks, and a flush
/// is then counted out there and in at its own score. One value serves many deals, to keep its memory.
#[derive(Default)]
pub struct Opponents {
    scores: Vec<Score>,
    hands: Vec<i32>,
    total: u64,
    by_class: bool,
}

impl Opponents {
    pub fn one(score: Score) -> Self {
        Self { scores: vec![score], hands: vec![1], total: 1, by_class: false }
    }

    /// The dealer holds the `known` cards, at most seven, and takes the rest from `unseen`. `scores`
    /// are by class.
    pub fn deal(&mut self, known: CardSet, unseen: CardSet, scores: &[Score]) {
        self.scores.clear();
        self.hands.clear();
        self.total = choose(unseen.len() as u64, 7 - known.len() as u64);
        self.by_class = self.total > MOST_LISTED;
        if self.by_class {
            self.scores.extend_from_slice(scores);
            self.hands.resize(scores.len(), 0);
        }
        if !known.has_joker() {
            self.add_by_ranks(known, unseen, 7, 0, scores);
        }
        if (known | unseen).has_joker() {
            self.add_by_ranks(known.naturals(), unseen, 6, WITH_JOKER, scores);
        }
        for suit in 0..4 {
            self.add_flushes(known, unseen, suit, scores);
        }
    }

    /// Classes, each with a number of hands.
    #[inline]
    fn add(&mut self, scores: &[Score], hands: impl Iterator<Item = (usize, i32)> + Clone) {
        if self.by_class {
            hands.for_each(|(class, ways)| self.hands[class] += ways);
        } else {
            self.scores.extend(hands.clone().map(|(class, _)| scores[class]));
            self.hands.extend(hands.map(|(_, ways)| ways));
        }
    }

    /// The hands with `size` natural cards. Their low ranks fill the places from the first, and
    /// their high ranks those from the last, so that each half is listed once.
    fn add_by_ranks(
        &mut self,
        known: CardSet,
        unseen: CardSet,
        size: usize,
        first: usize,
        scores: &[Score],
    ) {
        let low = parts(known, unseen, size, 0..7, |held| held);
        let high = parts(known, unseen, size, (7..13).rev(), |held| size - 1 - held);
        for (low, high) in low.iter().zip(high.iter().rev()) {
            let (few, many) = if low.len() < high.len() { (low, high) } else { (high, low) };
            for &(number, ways) in few {
                let first = first + number as usize;
                self.add(scores, many.iter().map(|&(n, more)| (first + n as usize, ways * more)));
            }
        }
    }

    fn add_flushes(&mut self, known: CardSet, unseen: CardSet, suit: u8, scores: &[Score]) {
        let (own, by_ranks) =
            (CardSet::suited(suit, u16::MAX) | CardSet::of(Card::JOKER), &*BY_RANKS);
        let (known_in, known_out) = (known & own, known - own);
        for outside in known_out.len()..=(7 - known_in.len()).min(2) {
            // The classes of one set of suited cards differ by the same amounts as any other's.
            let model = CardSet::suited(suit, (1 << (7 - outside)) - 1);
            let (mut ways, mut others) = ([0; 91], Vec::new());
            let first = flush_class_of(model | lowest_outside(suit, outside), suit);
            for_each_few(unseen - own, outside - known_out.len(), &mut |more| {
                ways[flush_class_of(model | known_out | more, suit) - first] += 1;
            });
            others.extend(ways.into_iter().enumerate().filter(|&(_, ways)| ways > 0));
            for_each_few(unseen & own, 7 - outside - known_in.len(), &mut |more| {
                let first = flush_class_of(known_in | more | lowest_outside(suit, outside), suit);
                let mixed = &by_ranks[first - RANK_SLOTS..];
                self.add(scores, others.iter().map(|&(place, ways)| (first + place, ways)));
                self.add(
                    scores,
                    others.iter().map(|&(place, ways)| (mixed[place] as usize, -ways)),
                );
            });
        }
    }

    /// The wins, pushes and losses of a score.
    pub fn counts(&self, score: Score, showdown: Showdown) -> [u64; 3] {
        let (wins, losses) = Simd::best().vectorize(
            #[inline(always)]
            || {
                let (mut wins, mut losses) = (0, 0);
                for (&dealer, &hands) in self.scores.iter().zip(&self.hands) {
                    let won = showdown.hands_won(score, dealer);
                    wins += if won == 2 { hands } else { 0 };
                    losses += if won == 0 { hands } else { 0 };
                }
                (wins as u64, losses as u64)
            },
        );
        [wins, self.total - wins - losses, losses]
    }
}

/// Up to two deuces of other suits, with which suited cards are in the first of their classes.
fn lowest_outside(suit: u8, count: usize) -> CardSet {
    (1..=count as u8).map(|other| Card::new(0, suit ^ other)).collect()
}

/// By their number of cards, up to `size`: the ways to hold these ranks, the known cards included.
/// `place` gives the place of the next card from the number held.
fn parts(
    known: CardSet,
    unseen: CardSet,
    size: usize,
    ranks: impl Iterator<Item = u8>,
    place: impl Fn(usize) -> usize,
) -> Vec<Vec<Part>> {
    let mut parts = vec![Vec::new(); size + 1];
    parts[0].push((0, 1));
    let (hidden, mut passed) = (size.saturating_sub(known.len()), 0);
    for rank in ranks {
        let (least, left) = (usize::from(known.count_of(rank)), unseen.count_of(rank));
        passed += least;
        let mut longer = vec![Vec::new(); size + 1];
        for (held, parts) in parts.iter().enumerate() {
            for drawn in 0..=usize::from(left) {
                let now = held + least + drawn;
                if now > size.min(passed + hidden) {
                    break;
                }
                let value = |held| u32::from(PLACE_VALUES[place(held)][usize::from(rank)]);
                let added: u32 = (held..now).map(value).sum();
                let times = choose(left.into(), drawn as u64) as i32;
                longer[now].extend(parts.iter().map(|&(n, ways): &Part| (n + added, ways * times)));
            }
        }
        parts = longer;
    }
    parts
}
