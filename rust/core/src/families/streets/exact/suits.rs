//! Which differences of suit matter.
//!
//! A suit is *dead* once neither hand can end with a flush in it, and from then on its cards count
//! by rank alone. Two live suits are *alike* if the same ranks of each lie in the same places, and
//! then they can be swapped. Tables are kept with their live suits first, and alike ones adjacent.

use std::array;
use std::cmp::Reverse;
use std::ops::{BitAnd, BitOr};

use crate::CardSet;
use crate::families::streets::Deal;

/// The cards whose places are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub player: CardSet,
    pub dealer: CardSet,
    pub board: CardSet,
    /// Cards that are out of play, such as other players'.
    pub gone: CardSet,
}

/// The same for tables that differ in nothing that matters.
pub type Key = ([u64; 4], u8);

/// A table with its suits put in order.
pub struct Arranged {
    pub key: Key,
    pub symmetry: Symmetry,
    pub order: Order,
}

impl Table {
    pub fn unseen(&self) -> CardSet {
        CardSet::DECK - self.player - self.dealer - self.board - self.gone
    }

    pub(super) fn arrange(&self, deal: &Deal) -> Arranged {
        let to_come = deal.board - self.board.len();
        let hands = [(self.player, deal.player), (self.dealer, deal.dealer)];
        let hands = hands.map(|(known, size)| (known, size - known.len()));
        let mut suits: [_; 4] = array::from_fn(|suit| {
            let ranks = |cards: CardSet| cards.suit(suit as u8);
            let count = |cards| ranks(cards).count_ones() as usize;
            let [player, dealer] = hands.map(|(known, hidden)| count(known) + hidden);
            let is_live =
                count(self.board) + to_come + player.max(dealer) >= deal.ranking.size.into();
            let places = [self.player, self.dealer, self.gone, self.board];
            let word = places.iter().fold(0, |word, &cards| word << 16 | u64::from(ranks(cards)));
            (!is_live, Reverse(word), suit as u8)
        });
        suits.sort_unstable();
        let live = suits.iter().filter(|(is_dead, ..)| !is_dead).count() as u8;
        let words = suits.map(|(_, word, _)| word.0);
        let is_alike = |&suit: &u8| words[usize::from(suit)] == words[usize::from(suit) - 1];
        let alike = (1..live).filter(is_alike).map(|suit| 1 << suit).sum();
        let symmetry = Symmetry { live, alike };
        Arranged { key: (symmetry.sort(words), live), symmetry, order: Order(suits.map(|s| s.2)) }
    }

    pub(super) fn reorder(&self, order: Order) -> Self {
        let [player, dealer, board, gone] =
            [self.player, self.dealer, self.board, self.gone].map(|cards| order.apply(cards));
        Self { player, dealer, board, gone }
    }
}

/// The suit that is moved to each place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([u8; 4]);

impl Order {
    #[inline]
    pub fn apply(self, cards: CardSet) -> CardSet {
        join(self.0.map(|suit| cards.suit(suit)))
    }

    /// One order for all those that differ only among the dead suits.
    pub fn simplest(mut self, symmetry: Symmetry) -> Self {
        self.0[symmetry.live.into()..].sort_unstable();
        self
    }
}

/// How a table tells its suits apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    pub live: u8,
    /// A bit for each suit that is like the one before it.
    alike: u8,
}

impl Symmetry {
    /// The same for all the hands that are as good as `cards` on such a table.
    #[inline]
    pub fn class(self, cards: CardSet) -> CardSet {
        join(self.sort([0, 1, 2, 3].map(|suit| cards.suit(suit))))
    }

    /// Sorts the suits that are alike, and moves each dead card to the first suit with room.
    #[inline(always)]
    fn sort<T: Copy + Ord + BitAnd<Output = T> + BitOr<Output = T>>(self, mut s: [T; 4]) -> [T; 4] {
        for i in [0, 1, 2, 0, 1, 0] {
            let (a, b) = (s[i], s[i + 1]);
            if i >= self.live.into() {
                (s[i], s[i + 1]) = (a | b, a & b);
            } else if self.alike >> (i + 1) & 1 != 0 {
                (s[i], s[i + 1]) = (a.max(b), a.min(b));
            }
        }
        s
    }

    /// How many different hands come of swapping suits that are alike.
    pub fn orbit(self, cards: CardSet) -> u32 {
        let class = self.class(cards);
        let (mut orbit, mut alike, mut equal) = (1, 1, 1);
        for suit in 1..self.live {
            let follows = self.alike >> suit & 1 != 0;
            alike = if follows { alike + 1 } else { 1 };
            equal = if follows && class.suit(suit) == class.suit(suit - 1) { equal + 1 } else { 1 };
            orbit = orbit * alike / equal;
        }
        orbit
    }

    /// The kinds of card that can be told apart: one for each live card, and one for each dead rank.
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        (0..=self.live.min(3)).flat_map(|suit| (0..13).map(move |rank| Kind(suit * 16 + rank)))
    }

    /// The cards of a kind.
    #[inline]
    pub fn cards(self, kind: Kind) -> CardSet {
        let suits = if kind.0 / 16 < self.live { 1 } else { 0x0001_0001_0001_0001 };
        CardSet::from_bits(suits << kind.0)
    }
}

/// A kind of card, as the bit of its first card in a [`CardSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(u8);

impl Kind {
    pub const COUNT: usize = 64;

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn rank(self) -> u8 {
        self.0 % 16
    }
}

/// Some one of the cards, or none if there are none.
#[inline]
pub fn one_of(cards: CardSet) -> CardSet {
    CardSet::from_bits(cards.bits() & cards.bits().wrapping_neg())
}

#[inline]
fn join(suits: [u16; 4]) -> CardSet {
    CardSet::from_bits(suits.iter().rfold(0, |bits, &ranks| bits << 16 | u64::from(ranks)))
}
