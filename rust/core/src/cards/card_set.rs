//! A set of cards in one word.

use std::{fmt, ops};

use crate::{Card, Error, Result};

/// A set of cards. Each suit has sixteen bits, of which the low thirteen are its ranks; the joker
/// is bit 13 of the clubs.
///
/// ```
/// use housepoker_core::{CardSet, parse_set};
///
/// let hand = parse_set("2c Jk As")?;
/// assert_eq!((CardSet::PAI_GOW_DECK - hand).len(), 50);
/// assert_eq!(hand.to_string(), "Jk As 2c");
/// # Ok::<(), housepoker_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

const RANKS: u16 = 0x1FFF;
const JOKER: u64 = 1 << 13;
const EACH_SUIT: u64 = 0x0001_0001_0001_0001;

impl CardSet {
    pub const EMPTY: Self = Self(0);
    pub const DECK: Self = Self(RANKS as u64 * EACH_SUIT);
    pub const PAI_GOW_DECK: Self = Self(Self::DECK.0 | JOKER);

    #[inline]
    pub const fn of(card: Card) -> Self {
        Self(1 << (card.suit() * 16 + card.rank()))
    }

    /// The card at a bit: sixteen times its suit, plus its rank.
    #[inline(always)]
    pub(crate) const fn at(bit: u8) -> Self {
        Self(1 << (bit % 64))
    }

    /// The cards of `suit` whose ranks are bits of `ranks`.
    #[inline]
    pub const fn suited(suit: u8, ranks: u16) -> Self {
        Self(((ranks & RANKS) as u64) << (suit * 16))
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The set of `cards`, if none is repeated.
    pub fn distinct(cards: impl IntoIterator<Item = Card>) -> Result<Self> {
        cards.into_iter().try_fold(Self::EMPTY, Self::adding)
    }

    /// This set and one more card, which it must not hold yet.
    #[inline]
    pub fn adding(self, card: Card) -> Result<Self> {
        if self.contains(card) { Err(Error::RepeatedCard(card)) } else { Ok(self | Self::of(card)) }
    }

    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 & Self::of(card).0 != 0
    }

    #[inline]
    pub const fn has_joker(self) -> bool {
        self.0 & JOKER != 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The same cards but for the joker.
    #[inline]
    pub const fn naturals(self) -> Self {
        Self(self.0 & !JOKER)
    }

    /// Each card as a set of its own: quicker than [`iter`](Self::iter), and suit by suit.
    #[inline]
    pub fn singles(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = rest & rest.wrapping_neg();
            rest ^= lowest;
            (lowest != 0).then_some(Self(lowest))
        })
    }

    /// The cards, in the order of [`singles`](Self::singles).
    #[inline]
    pub fn by_suit(self) -> impl Iterator<Item = Card> {
        let card = |bit: u8| Card::known(bit % 16 * 4 + bit / 16);
        self.singles().map(move |single| card(single.0.trailing_zeros() as u8))
    }

    /// The ranks held in `suit`, as bits.
    #[inline]
    pub const fn suit(self, suit: u8) -> u16 {
        (self.0 >> (suit * 16)) as u16 & RANKS
    }

    /// The ranks held in any suit, as bits. The joker has none.
    #[inline]
    pub const fn ranks(self) -> u16 {
        self.suit(0) | self.suit(1) | self.suit(2) | self.suit(3)
    }

    /// How many natural cards of `rank` are held.
    #[inline]
    pub const fn count_of(self, rank: u8) -> u8 {
        (((self.0 >> rank) & EACH_SUIT).wrapping_mul(EACH_SUIT) >> 48) as u8
    }

    /// The ranks held at least once, twice, ... five times, as bits, with the joker as an ace.
    #[inline]
    pub const fn groups(self) -> [u16; 5] {
        let (c, d, h, s) = (self.suit(0), self.suit(1), self.suit(2), self.suit(3));
        let one = c | d | h | s;
        let two = (c & d) | (h & s) | ((c | d) & (h | s));
        let three = (c & d & (h | s)) | (h & s & (c | d));
        let four = c & d & h & s;
        let ace = (self.has_joker() as u16) << Card::ACE;
        [one | ace, two | (one & ace), three | (two & ace), four | (three & ace), four & ace]
    }

    /// The suit of which five or more are held, the joker counting. For at most seven cards.
    #[inline]
    pub const fn flush_suit(self) -> Option<u8> {
        // A population count that stops at sixteen bits counts all four suits at once.
        let mut n = self.0 & Self::DECK.0;
        n -= (n >> 1) & 0x5555_5555_5555_5555;
        n = (n & 0x3333_3333_3333_3333) + ((n >> 2) & 0x3333_3333_3333_3333);
        n += n >> 4;
        n += n >> 8;
        let fives =
            ((n & (7 * EACH_SUIT)) + (3 + self.has_joker() as u64) * EACH_SUIT) & (8 * EACH_SUIT);
        if fives == 0 { None } else { Some(fives.trailing_zeros() as u8 / 16) }
    }

    /// The cards, in the order of their codes.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Card> {
        (0..=Card::JOKER.code()).map(Card::known).filter(move |&card| self.contains(card))
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}

impl<const N: usize> From<[Card; N]> for CardSet {
    #[inline]
    fn from(cards: [Card; N]) -> Self {
        cards.into_iter().collect()
    }
}

impl ops::BitOr for CardSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::BitAnd for CardSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::Sub for CardSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards: Vec<_> = self.iter().rev().map(|card| card.to_string()).collect();
        f.write_str(&cards.join(" "))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
