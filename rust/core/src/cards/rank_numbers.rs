//! A number for each multiset of up to seven ranks, by the combinatorial number system.

use super::combinations::choose;
use crate::once::Lazy;
use crate::simd::{Lanes, Table};
use crate::{Card, CardSet};

/// Added to the number of cards that include the joker.
pub(crate) const WITH_JOKER: usize = 1 << 16;

/// What a rank adds to the number at each place from the lowest card up. The joker adds nothing.
pub(crate) const PLACE_VALUES: [[u16; 16]; 7] = {
    let (mut values, mut n) = ([[0; 16]; 7], 0);
    while n < 7 * 13 {
        let (place, rank) = (n / 13, n % 13);
        values[place][rank] = choose((rank + place) as u64, place as u64 + 1) as u16;
        n += 1;
    }
    values
};

/// The low and the high bytes of [`PLACE_VALUES`].
const PLACE_BYTES: [[Table; 2]; 7] = {
    let (mut bytes, mut n) = ([[[0; 16]; 2]; 7], 0);
    while n < 7 * 16 {
        let (place, rank) = (n / 16, n % 16);
        [bytes[place][0][rank], bytes[place][1][rank]] = PLACE_VALUES[place][rank].to_le_bytes();
        n += 1;
    }
    bytes
};

/// The high and the low byte of the number of each lane's cards, which fall from high to low.
#[inline(always)]
pub(crate) fn rank_numbers<L: Lanes, const N: usize>(sorted: [L; N]) -> [L; 2] {
    // The two lowest places come to less than a byte.
    let mut low = sorted[N - 1].shift_right(2);
    low = low + sorted[N - 2].shift_right(2).look_up(&PLACE_BYTES[1][0]);
    // Each further place without a carry takes one off.
    let mut high = L::splat(N as u8 - 2);
    for place in 2..N {
        let rank = sorted[N - 1 - place].shift_right(2);
        let sum = low + rank.look_up(&PLACE_BYTES[place][0]);
        let no_carry = sum.max(low).equals(sum);
        (low, high) = (sum, high + rank.look_up(&PLACE_BYTES[place][1]) + no_carry);
    }
    [high, low]
}

/// One more than the highest number of `size` cards.
pub(crate) fn numbers_of(size: usize, joker: bool) -> usize {
    let multisets = |size: usize| choose(12 + size as u64, size as u64) as usize;
    if joker && size > 0 { WITH_JOKER + multisets(size - 1) } else { multisets(size) }
}

/// Visits a hand for each multiset of `size` ranks, with the number of hands that have it. Its
/// suits are spread as evenly as can be.
pub(crate) fn for_each_multiset(size: usize, joker: bool, visit: &mut impl FnMut(CardSet, u32)) {
    fn extend(
        held: CardSet,
        ways: u32,
        rank: u8,
        missing: u8,
        visit: &mut impl FnMut(CardSet, u32),
    ) {
        if missing == 0 {
            return visit(held, ways);
        }
        for rank in rank..13 {
            let mut held = held;
            for count in 1..=missing.min(4) {
                held = held | CardSet::of(Card::new(rank, (missing - count) % 4));
                extend(
                    held,
                    ways * choose(4, count.into()) as u32,
                    rank + 1,
                    missing - count,
                    visit,
                );
            }
        }
    }
    extend(CardSet::EMPTY, 1, 0, size as u8, visit);
    if joker && size > 0 {
        extend(CardSet::of(Card::JOKER), 1, 0, size as u8 - 1, visit);
    }
}

/// Tables that number up to seven cards without sorting them.
///
/// The counts of the seven low ranks are the digits of one index in base five, and those of the six
/// high ranks of another. Both are sums over the suits.
pub(crate) struct Numbering {
    /// By a suit's ranks: the low index, the high from bit 17, and from bit 32 a one in the octal
    /// digit for its number of cards.
    by_suit: Vec<u64>,
    /// What the low ranks add to the number, and from bit 16 how many cards they are.
    low: Vec<u32>,
    /// By the high index, and then by the number of low cards.
    high: Vec<[u16; 8]>,
}

pub(crate) static NUMBERING: Lazy<Numbering> = Lazy::new(|| {
    let digit = |rank: u32| if rank < 7 { 5u64.pow(rank) } else { 5u64.pow(rank - 7) << 17 };
    let mut by_suit = vec![0; 1 << 13];
    for ranks in 1..by_suit.len() {
        by_suit[ranks] = by_suit[ranks & (ranks - 1)] + digit(ranks.trailing_zeros());
    }
    for (ranks, entry) in by_suit.iter_mut().enumerate() {
        *entry |= 1 << (32 + 3 * ranks.count_ones().min(7));
    }
    // What the ranks in an index add to the number, when `below` cards come before them.
    let value = |mut index: usize, mut rank: usize, below: usize| {
        let (mut number, mut place) = (0, below);
        while index != 0 {
            for _ in 0..index % 5 {
                (number, place) = (number + PLACE_VALUES.get(place)?[rank], place + 1);
            }
            (index, rank) = (index / 5, rank + 1);
        }
        Some((number, place))
    };
    let low = (0..5usize.pow(7)).map(|index| {
        value(index, 0, 0).map_or(0, |(number, cards)| u32::from(number) | (cards as u32) << 16)
    });
    let high = (0..5usize.pow(6)).map(|index| {
        std::array::from_fn(|below| value(index, 7, below).map_or(0, |found| found.0))
    });
    Numbering { by_suit, low: low.collect(), high: high.collect() }
});

impl Numbering {
    /// The cards' number, and how many of them are in their longest suit, the joker counting.
    #[inline(always)]
    pub fn of(&self, cards: CardSet) -> (usize, usize) {
        let entry = |suit| self.by_suit[usize::from(cards.suit(suit))];
        let (sum, joker) =
            (entry(0) + entry(1) + entry(2) + entry(3), usize::from(cards.has_joker()));
        let low = self.low[sum as usize & 0x1FFFF] as usize;
        let high = self.high[(sum as u32 >> 17) as usize][low >> 16 & 7];
        let longest = ((sum >> 32) as u32 | 1).ilog2() as usize / 3;
        ((low & 0xFFFF) + usize::from(high) + joker * WITH_JOKER, longest + joker)
    }
}
