//! The dealer's hands against any hand, before or after any one card is drawn.
//!
//! The hands are counted by ranks, weakest first, with a lane for each rank that could be drawn.
//! A second list moves the flushes from their ranks' place to their own.

use std::array;

use super::super::prices::Showdown;
use super::super::ranks::{Class, PARTS, PATTERNS, RANKS};
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::once::{Lazy, OnceBox};
use crate::{Card, CardSet};

const LANES: usize = 16;
/// The lane in which no card is drawn.
const NO_DRAW: usize = LANES - 1;

/// For the ranks of each few known cards, made when first needed.
static COMPLETIONS: Lazy<Vec<OnceBox<Completions>>> =
    Lazy::new(|| (0..PARTS + PATTERNS).map(|_| OnceBox::new()).collect());

/// An item for some of the classes, weakest first.
struct ByClass<T> {
    items: Vec<T>,
    /// For each 32 classes: the items before them, and a bit for each class that has one.
    index: Vec<(u32, u32)>,
}

impl<T> ByClass<T> {
    fn new(item: impl Fn(&Class) -> Option<T>) -> Self {
        let (mut items, mut index) = (Vec::new(), Vec::new());
        for classes in RANKS.classes.chunks(32) {
            let (before, mut bits) = (items.len() as u32, 0);
            for (bit, class) in classes.iter().enumerate() {
                items.extend(item(class).inspect(|_| bits |= 1 << bit));
            }
            index.push((before, bits));
        }
        Self { items, index }
    }

    /// How many items are below a class.
    #[inline(always)]
    fn below(&self, class: usize) -> usize {
        let (before, bits) = self.index[class / 32];
        (before + (bits & ((1 << (class % 32)) - 1)).count_ones()) as usize
    }
}

/// The hands that some known ranks allow.
struct Completions {
    /// `5 * rank + count` for the hidden cards of each rank; a count of 0 pads it.
    by_ranks: ByClass<[u8; 5]>,
    /// The hidden ranks as bits; and 1 at the place of their flush, or -1 at that of mixed suits.
    flushes: ByClass<(u16, i16)>,
    lowest_qualifier: usize,
}

impl Completions {
    fn new(known: CardSet) -> Self {
        let allowed = |class: &Class| known.ranks() & !class.mask == 0;
        let by_ranks = ByClass::new(|class| {
            if !allowed(class) || class.strength.category().is_suited() {
                return None;
            }
            let mut counts = [0u8; 13];
            class.ranks.iter().for_each(|&rank| counts[usize::from(rank)] += 1);
            for rank in known.by_suit().map(|card| usize::from(card.rank())) {
                counts[rank] = counts[rank].checked_sub(1)?;
            }
            Some(class.ranks.map(|rank| 5 * rank + std::mem::take(&mut counts[usize::from(rank)])))
        });
        let flushes = ByClass::new(|class| {
            let sign = if class.strength.category().is_suited() { 1 } else { -1 };
            (allowed(class) && class.mask.count_ones() == 5)
                .then_some((class.mask & !known.ranks(), sign))
        });
        let lowest_qualifier = RANKS.classes.partition_point(|c| c.strength < LOWEST_QUALIFIER);
        Self { by_ranks, flushes, lowest_qualifier }
    }
}

/// `WAYS[left][count]` is the number of ways to take `count` of a rank's `left` cards.
const WAYS: [[f32; 5]; 5] = {
    let (mut ways, mut n) = ([[0.; 5]; 5], 0);
    while n < 25 {
        ways[n / 5][n % 5] = choose(n as u64 / 5, n as u64 % 5) as f32;
        n += 1;
    }
    ways
};

/// Floats multiply faster than integers, and hold every count below 2^24 exactly.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([f32; LANES]);

/// Running sums of the dealer's hands. One value serves many positions, to keep its memory.
pub struct DealerHands {
    completions: &'static Completions,
    by_ranks: Vec<Row>,
    flushes: [Vec<[i16; LANES]>; 4],
    /// A bit for each suit in which the dealer may have a flush.
    flush_suits: u8,
}

impl Default for DealerHands {
    fn default() -> Self {
        let (by_ranks, flushes, flush_suits) = Default::default();
        let completions = completions(CardSet::EMPTY);
        Self { completions, by_ranks, flushes, flush_suits }
    }
}

fn completions(known: CardSet) -> &'static Completions {
    COMPLETIONS[RANKS.number(known.by_suit())].get_or_init(|| Box::new(Completions::new(known)))
}

impl DealerHands {
    /// The dealer holds the `known` cards, at most five, and takes the rest from `unseen`.
    #[inline(always)]
    pub fn deal(&mut self, known: CardSet, unseen: CardSet) {
        self.completions = completions(known);
        let fits = |&suit: &u8| known.suit(suit).count_ones() as usize == known.len();
        self.flush_suits = (0..4).filter(fits).fold(0, |suits, suit| suits | 1 << suit);
        self.sum_by_ranks(unseen);
        for suit in (0..4).filter(fits) {
            self.sum_flushes(suit, unseen.suit(suit));
        }
    }

    #[inline(always)]
    fn sum_by_ranks(&mut self, unseen: CardSet) {
        let mut ways = [Row::default(); 65];
        for (rank, rows) in ways.chunks_exact_mut(5).enumerate() {
            let left = usize::from(unseen.count_of(rank as u8));
            for (count, row) in rows.iter_mut().enumerate() {
                row.0 = [WAYS[left][count]; LANES];
                row.0[rank] = WAYS[left.saturating_sub(1)][count];
            }
        }
        let (items, mut sum) = (&self.completions.by_ranks.items, Row::default());
        self.by_ranks.resize(items.len() + 1, sum);
        for (needs, row) in items.iter().zip(&mut self.by_ranks[1..]) {
            let of = |place: usize| &ways[usize::from(needs[place])].0;
            let (a, b, c, d, e) = (of(0), of(1), of(2), of(3), of(4));
            for lane in 0..LANES {
                sum.0[lane] += (a[lane] * b[lane]) * (c[lane] * d[lane]) * e[lane];
            }
            *row = sum;
        }
    }

    #[inline(always)]
    fn sum_flushes(&mut self, suit: u8, live: u16) {
        let left: [u16; LANES] = array::from_fn(|drawn| live & !(1 << drawn));
        let (items, mut sum) = (&self.completions.flushes.items, [0; LANES]);
        let rows = &mut self.flushes[usize::from(suit)];
        rows.resize(items.len() + 1, sum);
        for (&(needs, sign), row) in items.iter().zip(&mut rows[1..]) {
            for lane in 0..LANES {
                sum[lane] += if needs & !left[lane] == 0 { sign } else { 0 };
            }
            *row = sum;
        }
    }

    /// The suits that a drawn card can take a flush from, as bits.
    #[inline(always)]
    pub fn flush_suits(&self) -> u8 {
        self.flush_suits
    }

    /// How a hand of some class fares, once one of the unseen cards is `drawn`.
    #[inline(always)]
    pub fn against(&self, class: usize, drawn: Option<Card>) -> Showdown {
        let Completions { by_ranks, flushes, lowest_qualifier } = self.completions;
        let lane = drawn.map_or(NO_DRAW, |card| usize::from(card.rank()));
        let (lower, not_higher) =
            (class.max(*lowest_qualifier), (class + 1).max(*lowest_qualifier));
        let bounds = [*lowest_qualifier, lower, not_higher];
        let mut below = [0; 3];
        for n in 0..3 {
            below[n] = self.by_ranks[by_ranks.below(bounds[n])].0[lane] as i32;
        }
        let mut suits = self.flush_suits;
        while suits != 0 {
            let suit = suits.trailing_zeros() as u8;
            let lane = if drawn.is_some_and(|card| card.suit() == suit) { lane } else { NO_DRAW };
            for n in 0..3 {
                below[n] +=
                    i32::from(self.flushes[usize::from(suit)][flushes.below(bounds[n])][lane]);
            }
            suits &= suits - 1;
        }
        Showdown {
            category: RANKS.classes[class].strength.category(),
            hands: self.by_ranks[by_ranks.items.len()].0[lane] as u32,
            unqualified: below[0] as u32,
            beaten: (below[1] - below[0]) as u32,
            tied: (below[2] - below[1]) as u32,
        }
    }
}
