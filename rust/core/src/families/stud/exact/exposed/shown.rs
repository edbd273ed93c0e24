//! The sets of the dealer's cards that have the same ranks, in groups that play alike.

use std::array;

use super::hands::{MARKED, Supply, class_of, for_each_multiset};
use crate::{Card, CardSet};

/// Either the sets of one suit, or all the others.
pub struct Shown {
    ranks: Vec<u8>,
    suited: bool,
    /// How many sets there are.
    pub sets: i32,
    /// The cards that they leave.
    pub supply: Supply,
    /// The ranks, as bits, that an unmarked suit may lack, and in how many pairs of a set and a suit.
    pub gaps: Vec<(u16, i32)>,
}

impl Shown {
    /// `ranks` are lowest first. A group with no sets is left out.
    pub fn groups(ranks: &[u8]) -> impl Iterator<Item = Self> {
        let mut groups = [false, true].map(|suited| {
            let marked = suited && ranks.len() < 5;
            let supply = array::from_fn(|kind| {
                let shown = ranks.iter().filter(|&&rank| rank == kind as u8 % MARKED).count() as u8;
                match (marked, kind < usize::from(MARKED)) {
                    (false, true) => 4u8.saturating_sub(shown),
                    (false, false) => 0,
                    (true, true) => 3,
                    (true, false) => 1u8.saturating_sub(shown),
                }
            });
            Self { ranks: ranks.to_vec(), suited, sets: 0, supply, gaps: Vec::new() }
        });
        for suits in 0..1usize << (2 * ranks.len()) {
            let card = |place: usize| Card::new(ranks[place], (suits >> (2 * place)) as u8 & 3);
            if (1..ranks.len()).all(|place| card(place - 1) < card(place)) {
                let set: CardSet = (0..ranks.len()).map(card).collect();
                let suited = set.suit(card(0).suit()).count_ones() as usize == ranks.len();
                groups[usize::from(suited)].add(set);
            }
        }
        groups.into_iter().filter(|group| group.sets > 0)
    }

    fn add(&mut self, set: CardSet) {
        self.sets += 1;
        let marked = self.is_marked();
        for gap in (0..4).map(|suit| set.suit(suit)).filter(|&gap| !marked || gap == 0) {
            match self.gaps.iter_mut().find(|(other, _)| *other == gap) {
                Some((_, pairs)) => *pairs += 1,
                None => self.gaps.push((gap, 1)),
            }
        }
    }

    /// The ranks, as bits.
    pub fn mask(&self) -> u16 {
        self.ranks.iter().fold(0, |mask, rank| mask | 1 << rank)
    }

    #[inline]
    pub fn hidden(&self) -> usize {
        5 - self.ranks.len()
    }

    /// Whether the hidden cards can make a flush, so that its suit's cards are kinds of their own.
    pub fn is_marked(&self) -> bool {
        self.suited && self.hidden() > 0
    }

    /// The kinds that the hidden cards may be, with the class of the dealer's hand, weakest first.
    pub fn completions(&self) -> Vec<(usize, Vec<u8>)> {
        let mut all = Vec::new();
        for_each_multiset(&self.supply, self.hidden(), &mut |kinds| {
            let flush = self.suited && kinds.iter().all(|&kind| kind >= MARKED);
            all.push((class_of(self.ranks.iter().chain(kinds).copied(), flush), kinds.to_vec()));
        });
        all.sort_by_key(|&(class, _)| class);
        all
    }
}
