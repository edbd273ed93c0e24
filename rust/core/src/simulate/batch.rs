//! Rounds side by side, one in each lane.

use crate::Card;
use crate::simd::Lanes;

/// The rounds that are dealt at once.
pub const BATCH: usize = 64;
/// The most codes that a round can have, its side bets' included.
pub const MAX_CODES: usize = 16;
/// The most hands of a round that a game can class.
pub const MAX_HANDS: usize = 8;

/// One byte for each round of a batch.
pub type Column = [u8; BATCH];

/// Aligned, so that no register straddles two cache lines.
#[repr(C, align(64))]
pub struct Batch {
    /// By position in the deal.
    pub cards: [Column; 53],
    /// The game's, and then one for each side bet.
    pub codes: [Column; MAX_CODES],
    /// Room for a game to class its hands in.
    pub classes: [[u32; BATCH]; MAX_HANDS],
    /// The number of the round in the first lane, from zero.
    pub first_round: u64,
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        cards: [[0; BATCH]; 53],
        codes: [[0; BATCH]; MAX_CODES],
        classes: [[0; BATCH]; MAX_HANDS],
        first_round: 0,
    };

    /// The `N` cards of one round from position `start`.
    #[inline(always)]
    pub fn hand<const N: usize>(&self, start: usize, lane: usize) -> [Card; N] {
        let mut hand = [Card::default(); N];
        for (card, column) in hand.iter_mut().zip(&self.cards[start..start + N]) {
            *card = Card::known(column[lane % BATCH]);
        }
        hand
    }

    pub(super) fn codes_of(&self, lane: usize, count: usize) -> [u8; MAX_CODES] {
        let mut codes = [0; MAX_CODES];
        codes.iter_mut().zip(&self.codes[..count]).for_each(|(code, all)| *code = all[lane]);
        codes
    }
}

/// A register from each of the first `N` columns.
#[inline(always)]
pub(crate) fn load<L: Lanes, const N: usize>(columns: &[Column], lane: usize) -> [L; N] {
    let mut registers = [L::splat(0); N];
    for (register, column) in registers.iter_mut().zip(&columns[..N]) {
        *register = L::load(&column[lane..]);
    }
    registers
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % BATCH);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// A bit for each lane whose value passes the test.
#[inline(always)]
pub(crate) fn lanes_where<T: Copy>(values: &[T; BATCH], test: impl Fn(T) -> bool) -> u64 {
    let mut passes = [0_u8; BATCH];
    passes.iter_mut().zip(values).for_each(|(passes, &value)| *passes = test(value).into());
    // The product gathers the lowest bits of eight bytes in its highest.
    let bits =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    passes.as_chunks().0.iter().rev().fold(0, |lanes, bytes| lanes << 8 | bits(bytes))
}
