//! The showdown of every hand, with every discard, against the dealer's hidden cards.
//!
//! The dealer's hands are passed from the weakest up, keeping for each few cards the number so far
//! that hold them. Those that hold none of the player's follow by inclusion and exclusion.

use super::super::ranks::RANKS;
use super::hands::{Hand, KINDS, Subsets, Supply, number};
use super::shown::Shown;
use crate::families::stud::LOWEST_QUALIFIER;

/// The dealer's hands that do not qualify; that qualify and are lower; and that are lower or equal.
/// With three hidden cards each still fits sixteen bits, though a sum may wrap on the way.
pub type Layers<T = i16> = [T; 3];
const UNQUALIFIED: usize = 0;
const LOWER: usize = 1;
const NOT_HIGHER: usize = 2;

pub struct Sweep<const W: usize> {
    hidden: usize,
    supply: Supply,
    completions: Vec<(usize, Vec<u8>)>,
    /// How many completions each layer has taken in.
    passed: Layers<usize>,
    /// The class below which no layer has more to take.
    next: usize,
    /// For each part, the hands that hold some given cards of its kinds. A word pads each.
    holders: Vec<[i16; 4]>,
    /// The same with one more card, of each kind.
    rows: Vec<Layers<[i16; W]>>,
}

impl<const W: usize> Sweep<W> {
    pub fn new(shown: &Shown) -> Self {
        let parts = |size: usize| number(vec![KINDS as u8 - 1; size]) + 1;
        let (hidden, completions) = (shown.hidden(), shown.completions());
        let unqualified = completions
            .partition_point(|(class, _)| RANKS.classes[*class].strength < LOWEST_QUALIFIER);
        let mut sweep = Self {
            hidden,
            supply: shown.supply,
            completions,
            passed: [unqualified; 3],
            next: 0,
            holders: vec![[0; 4]; parts(hidden)],
            rows: vec![[[0; W]; 3]; parts(hidden.saturating_sub(1))],
        };
        (0..unqualified).for_each(|completion| sweep.add(completion, UNQUALIFIED));
        sweep
    }

    fn add(&mut self, completion: usize, layer: usize) {
        let kinds = &self.completions[completion].1;
        let repeats = |n: usize| kinds[..n].iter().filter(|&&kind| kind == kinds[n]).count() as i16;
        let places = |held: usize| (0..kinds.len()).filter(move |place| held >> place & 1 != 0);
        let part = |held: usize| number(places(held).map(|place| kinds[place]));
        // Of equal kinds only the first ones are taken, so that each multiset comes once.
        let is_first = |held| places(held).all(|n| repeats(n) == 0 || held >> (n - 1) & 1 != 0);
        for held in (0..1 << kinds.len()).filter(|&held| is_first(held)) {
            let (mut ordered, mut orders) = (1, 1);
            for place in places(!held) {
                ordered *= i16::from(self.supply[usize::from(kinds[place])]) - repeats(place);
                orders *= places(!held).filter(|&n| n <= place && kinds[n] == kinds[place]).count();
            }
            let hands = ordered / orders as i16;
            self.holders[part(held)][layer] += hands;
            for last in places(held).filter(|place| is_first(held ^ 1 << place)) {
                self.rows[part(held ^ 1 << last)][layer][usize::from(kinds[last])] += hands;
            }
        }
    }

    #[cold]
    fn catch_up(&mut self, class: usize) {
        self.next = usize::MAX;
        for (layer, end) in [(LOWER, class), (NOT_HIGHER, class + 1)] {
            while let Some(&(next, _)) = self.completions.get(self.passed[layer]) {
                if next >= end {
                    self.next = self.next.min(next + class + 1 - end);
                    break;
                }
                self.add(self.passed[layer], layer);
                self.passed[layer] += 1;
            }
        }
    }

    /// The showdown of a hand as it was dealt. Hands must come weakest first.
    #[inline(always)]
    pub fn meet(&mut self, hand: &Hand, subsets: &Subsets) -> Layers {
        if usize::from(hand.class) >= self.next {
            self.catch_up(hand.class.into());
        }
        let mut sum = self.holders[0];
        for_each_subset(
            hand,
            subsets,
            self.hidden,
            #[inline(always)]
            |part, odd| include(&mut sum, &self.holders[part], odd),
        );
        [sum[0], sum[1], sum[2]]
    }

    /// The showdown of the hand that was last met, with a discard of each kind. Lanes of which no
    /// card is left hold nonsense.
    #[inline(always)]
    pub fn with_discards(&self, hand: &Hand, subsets: &Subsets, dealt: Layers) -> Layers<[i16; W]> {
        let mut sums = [[dealt[0]; W], [dealt[1]; W], [dealt[2]; W]];
        let [a, b, c] = &self.rows[0];
        include(&mut sums[0], a, true);
        include(&mut sums[1], b, true);
        include(&mut sums[2], c, true);
        for_each_subset(
            hand,
            subsets,
            self.hidden.saturating_sub(1),
            #[inline(always)]
            |part, odd| {
                let [a, b, c] = &self.rows[part];
                include(&mut sums[0], a, !odd);
                include(&mut sums[1], b, !odd);
                include(&mut sums[2], c, !odd);
            },
        );
        sums
    }
}

/// Visits the subsets of one card up to `most`: each one's number, and whether its size is odd.
#[inline(always)]
fn for_each_subset(
    hand: &Hand,
    subsets: &Subsets,
    most: usize,
    mut visit: impl FnMut(usize, bool),
) {
    if most >= 1 {
        for &kind in &hand.kinds {
            visit(1 + usize::from(kind), true);
        }
    }
    if most >= 2 {
        for &part in &subsets[0] {
            visit(part.into(), false);
        }
    }
    if most >= 3 {
        for &part in &subsets[1] {
            visit(part.into(), true);
        }
    }
}

/// One term of inclusion and exclusion.
#[inline(always)]
fn include<const N: usize>(sums: &mut [i16; N], terms: &[i16; N], odd: bool) {
    for n in 0..N {
        sums[n] = if odd { sums[n].wrapping_sub(terms[n]) } else { sums[n].wrapping_add(terms[n]) };
    }
}
