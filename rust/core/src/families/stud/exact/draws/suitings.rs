//! The ways to give suits to five ranks, against an upcard of suit 0. Hands that differ only in the
//! names of the other three suits are kept once.

use std::array;

use crate::once::Lazy;
use crate::{Card, CardSet};

static SHAPES: Lazy<[Suitings; 16]> = Lazy::new(|| array::from_fn(Suitings::new));

pub struct Suiting {
    pub suits: [u8; 5],
    /// How many hands it stands for, over the four suits of the upcard.
    pub weight: u32,
}

/// The suitings of all patterns that repeat their ranks at the same places.
pub struct Suitings {
    pub all: Vec<Suiting>,
    /// The place in `all`, by the suits as digits in base four.
    places: [u8; 1024],
}

impl Suitings {
    /// `ranks` are lowest first.
    #[inline]
    pub fn of(ranks: [u8; 5]) -> &'static Self {
        &SHAPES[(0..4).fold(0, |shape, i| shape | usize::from(ranks[i] == ranks[i + 1]) << i)]
    }

    fn new(shape: usize) -> Self {
        let mut ranks = [0; 5];
        for i in 0..4 {
            ranks[i + 1] = ranks[i] + u8::from(shape >> i & 1 == 0);
        }
        let mut suitings = Self { all: Vec::new(), places: [u8::MAX; 1024] };
        for digits in 0..1024 {
            let hand = array::from_fn(|i| Card::new(ranks[i], (digits >> (2 * i)) as u8 & 3));
            if hand.is_sorted_by(|a, b| a < b) {
                let Renamed { suits, .. } = Renamed::new(hand, 0);
                let place = &mut suitings.places[number(suits)];
                if *place == u8::MAX {
                    *place = suitings.all.len() as u8;
                    suitings.all.push(Suiting { suits, weight: 0 });
                }
                suitings.all[usize::from(*place)].weight += 4;
            }
        }
        suitings
    }

    /// The place in [`Self::all`] of the suits of a [`Renamed`] hand.
    #[inline]
    pub fn place(&self, suits: [u8; 5]) -> usize {
        self.places[number(suits)].into()
    }
}

#[inline]
fn number(suits: [u8; 5]) -> usize {
    suits.iter().fold(0, |digits, &suit| 4 * digits + usize::from(suit))
}

/// A hand with the suits of its [`Suiting`], lowest card first.
pub struct Renamed {
    pub ranks: [u8; 5],
    pub suits: [u8; 5],
    /// Where each card was in the hand.
    pub places: [u8; 5],
}

impl Renamed {
    #[inline]
    pub fn new(hand: [Card; 5], up_suit: u8) -> Self {
        let held = CardSet::from(hand);
        let order: [u16; 4] = array::from_fn(|suit| match suit as u8 {
            suit if suit == up_suit => u16::MAX,
            suit => held.suit(suit) << 2 | u16::from(suit),
        });
        let names = order.map(|own| order.iter().filter(|&&other| other > own).count() as u16);
        let mut keys: [u16; 5] = array::from_fn(|place| {
            let card = hand[place];
            u16::from(card.rank()) << 5 | names[usize::from(card.suit())] << 3 | place as u16
        });
        // A sorting network has no branch to mispredict.
        for (a, b) in [(0, 1), (3, 4), (2, 4), (2, 3), (1, 4), (0, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[a], keys[b]) = (keys[a].min(keys[b]), keys[a].max(keys[b]));
        }
        Self {
            ranks: keys.map(|key| (key >> 5) as u8),
            suits: keys.map(|key| key as u8 >> 3 & 3),
            places: keys.map(|key| key as u8 & 7),
        }
    }
}
