//! Counting and visiting the ways to choose cards.

use crate::CardSet;

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn bits_of(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            place
        },
    )
}

/// The number of ways to choose `k` of `n` things.
///
/// ```
/// assert_eq!(housepoker_core::cards::combinations::choose(53, 7), 154_143_080);
/// ```
#[inline]
pub const fn choose(n: u64, k: u64) -> u64 {
    if k > n {
        return 0;
    }
    let (mut ways, mut i) = (1, 0);
    while i < k {
        ways = ways * (n - i) / (i + 1);
        i += 1;
    }
    ways
}

/// Visits every hand of `size` cards from `deck`.
pub fn for_each_hand(deck: CardSet, size: usize, mut visit: impl FnMut(CardSet)) {
    fn extend(held: CardSet, rest: &[CardSet], missing: usize, visit: &mut impl FnMut(CardSet)) {
        match missing {
            0 => visit(held),
            1 => rest.iter().for_each(|&card| visit(held | card)),
            _ => {
                for (i, &card) in rest.iter().enumerate() {
                    extend(held | card, &rest[i + 1..], missing - 1, visit);
                }
            }
        }
    }
    let cards: Vec<_> = deck.iter().map(CardSet::of).collect();
    extend(CardSet::EMPTY, &cards, size, &mut visit);
}

/// Whether `test` is true of some `size` of the cards.
pub fn any_hand(cards: CardSet, size: usize, mut test: impl FnMut(CardSet) -> bool) -> bool {
    fn drop(
        held: CardSet,
        mut rest: CardSet,
        extra: usize,
        test: &mut impl FnMut(CardSet) -> bool,
    ) -> bool {
        if extra == 0 {
            return test(held);
        }
        rest.singles().any(|card| {
            rest = rest - card;
            drop(held - card, rest, extra - 1, test)
        })
    }
    cards.len().checked_sub(size).is_some_and(|extra| drop(cards, cards, extra, &mut test))
}

/// Visits every `size` of the cards, with nothing to set up: for a few out of a hand.
#[inline]
pub fn for_each_few(cards: CardSet, size: usize, visit: &mut impl FnMut(CardSet)) {
    fn extend(held: CardSet, mut rest: CardSet, missing: usize, visit: &mut impl FnMut(CardSet)) {
        for card in rest.singles() {
            rest = rest - card;
            if missing == 1 {
                visit(held | card)
            } else {
                extend(held | card, rest, missing - 1, visit)
            }
        }
    }
    if size == 0 { visit(CardSet::EMPTY) } else { extend(CardSet::EMPTY, cards, size, visit) }
}

/// Every `size` of `count` things (fewer than 64), as bits, in rising order of those numbers.
///
/// ```
/// use housepoker_core::cards::combinations::Subsets;
///
/// assert_eq!(Vec::from_iter(Subsets::new(3, 2)), [0b011, 0b101, 0b110]);
/// assert_eq!(Vec::from_iter(Subsets::new(3, 0)), [0]);
/// ```
pub struct Subsets {
    next: u64,
    end: u64,
}

impl Subsets {
    #[inline(always)]
    pub fn new(count: usize, size: usize) -> Self {
        Self { next: (1 << size) - 1, end: 1 << count }
    }
}

impl Iterator for Subsets {
    type Item = u64;

    /// Gosper's step: the lowest run of bits carries one up, and the rest of it falls to the bottom.
    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        let bits = Some(self.next).filter(|&bits| bits < self.end)?;
        self.next = if bits == 0 {
            self.end
        } else {
            let carried = bits + (bits & bits.wrapping_neg());
            carried | (bits ^ carried) >> 2 >> bits.trailing_zeros()
        };
        Some(bits)
    }
}
