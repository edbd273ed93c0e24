//! Numbers for the ranks of up to five cards, and the 7,462 strengths that five cards can have.

use crate::cards::combinations::choose;
use crate::once::Lazy;
use crate::{Card, CardSet, Ranking, Strength, evaluate};

/// How many multisets have at most four ranks. They are numbered first, the empty one as 0.
pub const PARTS: usize = choose(17, 4) as usize;
/// How many multisets have five ranks, counting the thirteen that no deck can deal.
pub const PATTERNS: usize = choose(17, 5) as usize;

/// The same for any prices, and built in about a millisecond.
pub static RANKS: Lazy<Ranks> = Lazy::new(Ranks::new);

/// All the hands of one strength.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub strength: Strength,
    /// Lowest first.
    pub ranks: [u8; 5],
    /// The same ranks, as bits.
    pub mask: u16,
}

/// Five ranks, and the classes of their hands.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// Lowest first.
    pub ranks: [u8; 5],
    /// The places in [`Ranks::classes`] without and with a flush; the same if there can be none.
    classes: [u16; 2],
}

impl Pattern {
    #[inline]
    pub fn class(&self, flush: bool) -> usize {
        self.classes[usize::from(flush)].into()
    }

    pub fn is_dealt(&self) -> bool {
        self.ranks[0] != self.ranks[4]
    }
}

pub struct Ranks {
    /// For each part, its number with one more rank.
    with: Vec<[u16; 13]>,
    pub patterns: Vec<Pattern>,
    /// Weakest first.
    pub classes: Vec<Class>,
}

impl Ranks {
    fn new() -> Self {
        let (with, all) = multisets();
        let mut patterns: Vec<_> =
            all[PARTS..].iter().map(|&ranks| Pattern { ranks, classes: [0; 2] }).collect();
        let mut found = Vec::new();
        for (number, pattern) in patterns.iter().enumerate().filter(|(_, p)| p.is_dealt()) {
            let ranks = pattern.ranks;
            let mixed: CardSet = (0..5).map(|i| Card::new(ranks[i], i as u8 % 4)).collect();
            let mask = mixed.ranks();
            let suited = (mask.count_ones() == 5).then(|| CardSet::suited(0, mask));
            for hand in [mixed].into_iter().chain(suited) {
                let strength = evaluate(hand, Ranking::STANDARD);
                found.push((Class { strength, ranks, mask }, number));
            }
        }
        found.sort_unstable_by_key(|(class, _)| class.strength);
        for (place, (class, number)) in found.iter().enumerate() {
            // A flush is the stronger, so it comes second and overwrites only its own entry.
            let from = usize::from(class.strength.category().is_suited());
            patterns[*number].classes[from..].fill(place as u16);
        }
        Self { with, patterns, classes: found.into_iter().map(|(class, _)| class).collect() }
    }

    /// The number of a part and one more rank.
    #[inline]
    pub fn with(&self, part: usize, rank: u8) -> usize {
        self.with[part][usize::from(rank)].into()
    }

    /// The number of the ranks of up to five cards, in any order.
    #[inline]
    pub fn number(&self, cards: impl IntoIterator<Item = Card>) -> usize {
        cards.into_iter().fold(0, |part, card| self.with(part, card.rank()))
    }

    /// The pattern that a [`Self::number`] of five ranks names.
    #[inline]
    pub fn pattern(&self, number: usize) -> &Pattern {
        &self.patterns[number - PARTS]
    }

    #[inline]
    pub fn class_of(&self, hand: [Card; 5]) -> usize {
        let flush = hand.iter().fold(true, |same, card| same & (card.suit() == hand[0].suit()));
        self.pattern(self.number(hand)).class(flush)
    }
}

/// Each part's successors, and each multiset's ranks, lowest first.
fn multisets() -> (Vec<[u16; 13]>, Vec<[u8; 5]>) {
    let mut with = vec![[0; 13]; PARTS];
    let mut all = vec![[0; 5]];
    // Each multiset's size, and its number without its highest rank.
    let mut origins = vec![(0usize, 0usize)];
    for part in 0..PARTS {
        let (size, parent) = origins[part];
        let highest = size.checked_sub(1).map_or(0, |last| all[part][last]);
        for rank in highest..13 {
            with[part][usize::from(rank)] = all.len() as u16;
            let mut ranks = all[part];
            ranks[size] = rank;
            all.push(ranks);
            origins.push((size + 1, part));
        }
        // A lower rank goes in before the highest, which leads through a part that is done.
        for rank in 0..usize::from(highest) {
            with[part][rank] = with[usize::from(with[parent][rank])][usize::from(highest)];
        }
    }
    (with, all)
}
