//! The ways to give suits to the ranks of a class, up to the names of the suits.

use crate::cards::combinations::bits_of;
use crate::families::pai_gow::arrange;
use crate::families::pai_gow::class::{Class, RANK_SLOTS};
use crate::once::Lazy;
use crate::{Card, CardSet};

/// For each suit, which of the hand's natural ranks outside any flush it holds: bit 0 is the
/// lowest of them. The masks fall, so that a flush's own suit, which holds none, can be the last.
pub(super) type Spread = [u8; 4];

/// A spread, and how many hands of the class have it.
#[derive(Clone, Copy)]
pub(super) struct Suits {
    pub spread: Spread,
    pub hands: u8,
}

/// Classes of one shape have the same spreads. That of a rank class is a mask of the places where
/// each rank's natural cards end, and the four shapes of flush follow.
#[derive(Clone, Copy)]
pub(super) struct Shape(u8);

impl Shape {
    pub fn of(class: &Class) -> Self {
        let cards = CardSet::from(class.cards);
        if (class.number as usize) < RANK_SLOTS {
            let ends = ranks_in(cards.ranks()).scan(0, |held, rank| {
                *held += cards.count_of(rank);
                Some(1 << (*held - 1))
            });
            return Self(ends.sum());
        }
        Self(match (cards.suit(1), cards.suit(2)) {
            (0, _) => 128,
            (_, 0) => 129,
            (low, high) if low == high => 130,
            _ => 131,
        })
    }

    /// How often each cell of a record counts, over all the hands of a class.
    #[inline(always)]
    pub fn weights(self) -> &'static [i32] {
        static WEIGHTS: Lazy<Vec<Vec<i32>>> = Lazy::new(|| {
            let weights = |(shape, spreads): (usize, &Vec<Suits>)| {
                let (mut weights, suits) = ([0; 129], if shape < 128 { 4 } else { 3 });
                for &Suits { spread, hands } in spreads {
                    let cells = spread[..suits].iter().map(|&mask| 1 + usize::from(mask));
                    cells.chain([0]).for_each(|cell| weights[cell] += i32::from(hands));
                }
                // A rank class has a cell for each set of its ranks, and a flush has four.
                weights[..1 + if shape < 128 { 1 << shape.count_ones() } else { 4 }].to_vec()
            };
            SPREADS.iter().enumerate().map(weights).collect()
        });
        &WEIGHTS[usize::from(self.0)]
    }
}

/// Every spread of a class.
pub(super) fn suits_of(class: &Class) -> &'static [Suits] {
    &SPREADS[usize::from(Shape::of(class).0)]
}

/// The spreads of each [`Shape`].
static SPREADS: Lazy<Vec<Vec<Suits>>> = Lazy::new(|| {
    let without_flush = |ends: u8| {
        let mut found = Vec::new();
        // Six natural cards mean a joker, with which four make a flush.
        if let Some(last @ 5..) = ends.checked_ilog2() {
            extend([0; 4], 0, ends, last - 1, &mut found);
        }
        found
    };
    let two = |first, second, hands| Suits { spread: [first, second, 0, 0], hands };
    let flushes = [
        vec![two(0, 0, 4)],
        vec![two(1, 0, 12)],
        vec![two(1, 1, 12)],
        vec![two(2, 1, 24), two(3, 0, 12)],
    ];
    (0..128).map(without_flush).chain(flushes).collect()
});

fn extend(spread: Spread, place: u8, ends: u8, flush: u32, found: &mut Vec<Suits>) {
    if ends == 0 {
        if spread.is_sorted_by(|a, b| a >= b) && spread.iter().all(|s| s.count_ones() < flush) {
            let alike = spread.chunk_by(|a, b| a == b).map(|run| [1, 1, 2, 6, 24][run.len()]);
            found.push(Suits { spread, hands: 24 / alike.product::<u8>() });
        }
        return;
    }
    let held = ends.trailing_zeros() + 1;
    for suits in (0..16_u8).filter(|suits| suits.count_ones() == held) {
        let more = std::array::from_fn(|suit| spread[suit] | (suits >> suit & 1) << place);
        extend(more, place + 1, ends >> held, flush, found);
    }
}

fn ranks_in(mask: u16) -> impl Iterator<Item = u8> {
    bits_of(mask).map(|rank| rank as u8)
}

/// The spread of seven cards, leaving out those in the suit `flush`.
pub(super) fn spread_of(cards: CardSet, flush: Option<u8>) -> Spread {
    let cards = cards - flush.map_or(CardSet::EMPTY, |suit| CardSet::suited(suit, u16::MAX));
    let mut spread = [0; 4];
    for (place, rank) in ranks_in(cards.ranks()).enumerate() {
        for (suit, mask) in (0..).zip(&mut spread) {
            *mask |= ((cards.suit(suit) >> rank) as u8 & 1) << place;
        }
    }
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (spread[a], spread[b]) = (spread[a].max(spread[b]), spread[a].min(spread[b]));
    }
    spread
}

/// An arranged hand of a class that has a given spread.
pub(super) fn hand_with(class: &Class, spread: Spread) -> [Card; 7] {
    let flush = class.number as usize >= RANK_SLOTS;
    let stays = |card: &Card| card.is_joker() || (flush && card.suit() == 0);
    let mut hand: Vec<Card> = class.cards.into_iter().filter(stays).collect();
    let free = (CardSet::from(class.cards) - hand.iter().copied().collect()).ranks();
    for (place, rank) in ranks_in(free).enumerate() {
        let suits = (0..4).filter(|&suit| spread[3 - suit as usize] >> place & 1 != 0);
        hand.extend(suits.map(|suit| Card::new(rank, suit)));
    }
    arrange(std::array::from_fn(|n| hand[n]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::pai_gow::class::{census, class_of, classes};

    #[test]
    fn the_spreads_are_every_hand_once() {
        let (census, mut spreads) = (census(CardSet::PAI_GOW_DECK), 0);
        for class in classes() {
            let hands: u32 = suits_of(class).iter().map(|suits| u32::from(suits.hands)).sum();
            assert_eq!(hands, census[class.number as usize], "{:?}", class.cards);
            spreads += suits_of(class).len();
        }
        assert_eq!(spreads, 6_972_147);
    }

    #[test]
    fn a_hand_made_from_a_spread_has_it() {
        for class in classes().iter().step_by(37) {
            for &Suits { spread, .. } in suits_of(class) {
                let cards = CardSet::from(hand_with(class, spread));
                assert_eq!(class_of(cards), class.number as usize);
                assert_eq!(spread_of(cards, cards.flush_suit()), spread);
            }
        }
    }
}
