//! The ways to give suits to five ranks, grouped so that the hands of a group play alike.
//!
//! A card is in the upcard's suit, in another suit of which the hand has four or five, or neither.
//! Nothing more about suits can change what a raise or an exchange is worth.

use std::array;

use crate::Card;
use crate::once::Lazy;

static SHAPES: Lazy<[Cases; 16]> = Lazy::new(|| array::from_fn(Cases::new));

/// The suit of the upcard in every [`Case`].
pub const UP_SUIT: u8 = 0;

/// Hands that play alike against an upcard of [`UP_SUIT`].
#[derive(Clone, Copy, Debug)]
pub struct Case {
    suits: [u8; 5],
    /// How many hands it stands for, over the four suits of the upcard.
    pub weight: u32,
}

impl Case {
    /// One of its hands, in the order of [`Sorted`].
    #[inline]
    pub fn hand(&self, ranks: [u8; 5]) -> [Card; 5] {
        array::from_fn(|place| Card::new(ranks[place], self.suits[place]))
    }
}

/// The cases of all patterns that repeat their ranks at the same places.
pub struct Cases {
    pub all: Vec<Case>,
    /// The place in `all` of each [`Sorted::roles`].
    places: [u8; 243],
    /// Every way to give suits.
    pub suits: Vec<[u8; 5]>,
}

impl Cases {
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
        let mut cases = Self { all: Vec::new(), places: [u8::MAX; 243], suits: Vec::new() };
        for digits in 0..1024 {
            let suits: [u8; 5] = array::from_fn(|i| (digits >> (2 * i)) as u8 & 3);
            let hand: [Card; 5] = array::from_fn(|i| Card::new(ranks[i], suits[i]));
            if !hand.is_sorted_by(|a, b| a < b) {
                continue;
            }
            cases.suits.push(suits);
            let sorted = Sorted::new(hand, Some(UP_SUIT));
            let place = &mut cases.places[sorted.roles()];
            if *place == u8::MAX {
                *place = cases.all.len() as u8;
                cases.all.push(Case { suits: sorted.places().map(|i| suits[i]), weight: 0 });
            }
            cases.all[usize::from(*place)].weight += 4;
        }
        cases
    }

    /// The place in [`Self::all`] of a hand's case.
    #[inline]
    pub fn place(&self, hand: Sorted) -> usize {
        self.places[hand.roles()].into()
    }
}

/// A hand in order of rank and then of the role of its suit. Of exchanges that are worth the same,
/// the first in this order is played.
///
/// Each key has four bits for the rank, two for the role and three for the place in the hand.
#[derive(Clone, Copy)]
pub struct Sorted([u16; 5]);

impl Sorted {
    #[inline]
    pub fn new(hand: [Card; 5], up_suit: Option<u8>) -> Self {
        let long = long_suits(hand);
        let mut keys: [u16; 5] = array::from_fn(|place| {
            let suit = hand[place].suit();
            let role = u16::from(Some(suit) != up_suit) * (2 - (long >> (4 * suit + 2) & 1));
            u16::from(hand[place].rank()) << 5 | role << 3 | place as u16
        });
        // A sorting network has no branch to mispredict.
        for (a, b) in [(0, 1), (3, 4), (2, 4), (2, 3), (1, 4), (0, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[a], keys[b]) = (keys[a].min(keys[b]), keys[a].max(keys[b]));
        }
        Self(keys)
    }

    #[inline]
    pub fn ranks(self) -> [u8; 5] {
        self.0.map(|key| (key >> 5) as u8)
    }

    /// Where each card was in the hand.
    #[inline]
    pub fn places(self) -> [usize; 5] {
        self.0.map(|key| usize::from(key & 7))
    }

    /// The five roles, as digits in base three.
    #[inline]
    fn roles(self) -> usize {
        self.0.iter().fold(0, |digits, key| digits * 3 + usize::from(key >> 3 & 3))
    }
}

/// Bit `4 * suit + 2` is set if the hand has four or five of that suit.
#[inline]
pub fn long_suits(hand: [Card; 5]) -> u16 {
    hand.iter().map(|card| 1 << (4 * card.suit())).sum::<u16>() & 0x4444
}
