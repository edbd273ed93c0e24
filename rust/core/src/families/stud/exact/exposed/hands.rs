//! Hands as multisets of kinds of card.

use std::array;

use super::super::ranks::RANKS;
use super::shown::Shown;
use crate::cards::combinations::{bits_of, choose};
use crate::once::Lazy;
use crate::{Card, Category};

/// A kind is a rank, or this much more for that rank in the suit of the dealer's possible flush.
pub const MARKED: u8 = 13;
pub const KINDS: usize = 2 * MARKED as usize;
/// How many multisets have at most four kinds.
pub const PARTS: usize = choose(KINDS as u64 + 4, 4) as usize;

/// How many cards of each kind there are.
pub type Supply = [u8; KINDS];

/// The hands without marked cards, and then those with any.
pub static HANDS: [Lazy<Hands>; 2] =
    [Lazy::new(|| Hands::new(MARKED)), Lazy::new(|| Hands::new(KINDS as u8))];

/// The number of up to four kinds, lowest first.
pub fn number(kinds: impl IntoIterator<Item = u8>) -> usize {
    const STEPS: [[u16; KINDS]; 4] = {
        let (mut steps, mut n) = ([[0; KINDS]; 4], 0);
        while n < 4 * KINDS {
            let (place, kind) = ((n / KINDS) as u64, (n % KINDS) as u64);
            let smaller = choose(KINDS as u64 - 1 + place, place);
            steps[n / KINDS][n % KINDS] = (choose(kind + place, place + 1) + smaller) as u16;
            n += 1;
        }
        steps
    };
    kinds.into_iter().zip(&STEPS).map(|(kind, steps)| usize::from(steps[usize::from(kind)])).sum()
}

/// Visits each multiset of `size` kinds that the supply allows, lowest first.
pub fn for_each_multiset(supply: &Supply, size: usize, visit: &mut impl FnMut(&[u8])) {
    fn extend(left: &mut Supply, held: &mut Vec<u8>, size: usize, visit: &mut impl FnMut(&[u8])) {
        if held.len() == size {
            return visit(held);
        }
        for kind in usize::from(held.last().copied().unwrap_or(0))..KINDS {
            if left[kind] > 0 {
                left[kind] -= 1;
                held.push(kind as u8);
                extend(left, held, size, visit);
                held.pop();
                left[kind] += 1;
            }
        }
    }
    extend(&mut { *supply }, &mut Vec::new(), size, visit);
}

/// The class of five kinds.
pub fn class_of(kinds: impl IntoIterator<Item = u8>, flush: bool) -> usize {
    let cards = kinds.into_iter().map(|kind| Card::new(kind % MARKED, 0));
    RANKS.pattern(RANKS.number(cards)).class(flush)
}

/// The numbers of a hand's ten subsets of two cards, and of its ten of three.
pub type Subsets = [[u16; 10]; 2];

/// The number of the kinds at some places, which are bits.
fn part(kinds: [u8; 5], places: u32) -> u16 {
    number(bits_of(places).map(|place| kinds[place])) as u16
}

pub struct Hand {
    /// Lowest first.
    pub kinds: [u8; 5],
    /// For each place, how many cards before it are of its kind.
    pub repeats: [u8; 5],
    /// For each place, the number of the other four kinds.
    pub kept: [u16; 5],
    pub class: u16,
    pub category: Category,
    /// Its ranks as bits, if they differ and none is marked; or else zero.
    pub mask: u16,
    /// Whether it stands for the flushes with that mask. Another hand stands for mixed suits.
    pub flush: bool,
}

impl Hand {
    fn new(kinds: [u8; 5], mask: u16, flush: bool) -> Self {
        let class = class_of(kinds, flush || kinds[0] >= MARKED);
        Self {
            kinds,
            repeats: array::from_fn(|n| {
                kinds[..n].iter().filter(|&&k| k == kinds[n]).count() as u8
            }),
            kept: array::from_fn(|place| part(kinds, 31 ^ 1 << place)),
            class: class as u16,
            category: RANKS.classes[class].strength.category(),
            mask,
            flush,
        }
    }

    /// How many ways there are to deal its kinds.
    #[inline(always)]
    fn ways(&self, supply: &Supply) -> i32 {
        // Each card divides by its place among its equals; a division by a constant is the faster.
        let mut ways = 1;
        for place in 0..5 {
            let (cards, repeats) = (supply[usize::from(self.kinds[place])], self.repeats[place]);
            ways *=
                i32::from(cards.saturating_sub(repeats)) * [12, 6, 4, 3][usize::from(repeats) % 4];
        }
        ways / 12i32.pow(5)
    }

    fn subsets(&self) -> Subsets {
        [2, 3].map(|size| {
            let mut places = (0..32u32).filter(|places| places.count_ones() == size);
            array::from_fn(|_| places.next().map_or(0, |places| part(self.kinds, places)))
        })
    }
}

/// Four different ranks, none marked, which may be four to a flush.
pub struct Four {
    pub mask: u16,
    pub part: usize,
    /// The hand that each kind makes with them, in mixed suits.
    pub with: [u32; KINDS],
}

pub struct Hands {
    /// Weakest first.
    pub all: Vec<Hand>,
    pub subsets: Vec<Subsets>,
    /// Each hand's marked ranks as bits, and the ways to deal it while those are there.
    marks: Vec<(u16, u16)>,
    /// The numbers of all four kinds that a hand can keep.
    pub parts: Vec<u16>,
    pub fours: Vec<Four>,
    /// The place in `all` of each flush, and of its ranks in mixed suits.
    pub flushes: Vec<[usize; 2]>,
}

impl Hands {
    fn new(kinds: u8) -> Self {
        let plain = if kinds > MARKED { 3 } else { 4 };
        let supply =
            array::from_fn(
                |kind| if (kind as u8) < MARKED { plain } else { u8::from(kinds > MARKED) },
            );
        let mask = |kinds: &[u8]| {
            let bits = kinds.iter().fold(0u32, |bits, kind| bits | 1 << kind);
            (bits >> MARKED == 0 && bits.count_ones() as usize == kinds.len())
                .then_some(bits as u16)
        };
        let mut all = Vec::new();
        for_each_multiset(&supply, 5, &mut |kinds| {
            let (mask, kinds) = (mask(kinds), array::from_fn(|place| kinds[place]));
            all.push(Hand::new(kinds, mask.unwrap_or(0), false));
            all.extend(mask.map(|mask| Hand::new(kinds, mask, true)));
        });
        all.sort_by_key(|hand| hand.class);

        let mut with = vec![[0; KINDS]; PARTS];
        for (number, hand) in all.iter().enumerate().filter(|(_, hand)| !hand.flush) {
            for (part, kind) in hand.kept.into_iter().zip(hand.kinds) {
                with[usize::from(part)][usize::from(kind)] = number as u32;
            }
        }
        let (mut parts, mut fours) = (Vec::new(), Vec::new());
        for_each_multiset(&supply, 4, &mut |kinds| {
            let part = number(kinds.iter().copied());
            parts.push(part as u16);
            fours.extend(mask(kinds).map(|mask| Four { mask, part, with: with[part] }));
        });
        let mixed = |hand: &Hand| with[usize::from(hand.kept[0])][usize::from(hand.kinds[0])];
        let flushes = all.iter().enumerate().filter(|(_, hand)| hand.flush);
        let flushes = flushes.map(|(number, hand)| [number, mixed(hand) as usize]).collect();
        let marks = |hand: &Hand| {
            let kinds = hand.kinds.iter().fold(0u32, |kinds, kind| kinds | 1 << kind);
            ((kinds >> MARKED) as u16, hand.ways(&supply) as u16)
        };
        let (marks, subsets) = all.iter().map(|hand| (marks(hand), hand.subsets())).unzip();
        parts.sort_unstable();
        Self { all, subsets, marks, parts, fours, flushes }
    }

    /// The place in `all` of each hand that the seen cards leave, and the ways to deal it.
    #[inline(always)]
    pub fn dealt(&self, shown: &Shown) -> Vec<(u32, i32)> {
        let (mut dealt, mut found) = (vec![(0, 0); self.all.len()], 0);
        let gone = shown.is_marked().then(|| shown.mask());
        for (number, &(marks, ways)) in self.marks.iter().enumerate() {
            let ways = match gone {
                Some(gone) => i32::from(ways) * i32::from(marks & gone == 0),
                None => self.all[number].ways(&shown.supply),
            };
            dealt[found] = (number as u32, ways);
            found += usize::from(ways > 0);
        }
        dealt.truncate(found);
        dealt
    }
}
