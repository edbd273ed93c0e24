//! Numbering a group of cards among all the groups of its size, in the order of [`Subsets`].
//!
//! First, suits are swapped to make the highest card of one *leading* group a spade. That changes
//! no move, and leaves under a third of that group's numbers in use.

use crate::cards::combinations::Subsets;
use crate::simd::{Lanes, sort_falling};
use crate::simulate::{BATCH, Column, lanes_of, load};
use crate::{Card, CardSet};

/// The most cards in a group that has a number.
pub(super) const MOST_CARDS: usize = 5;
const SPADES: u8 = 3;

/// A number for each round of a batch.
pub(super) type Numbers = [u32; BATCH];

/// Every group of `size` cards that can occur, after its number.
pub(super) fn groups(size: usize, leads: bool) -> impl Iterator<Item = (usize, CardSet)> {
    let can_lead = |codes: u64| codes.checked_ilog2().is_none_or(|top| top as u8 % 4 == SPADES);
    let cards = |codes| lanes_of(codes).map(|code| Card::known(code as u8)).collect();
    let used =
        Subsets::new(52, size).enumerate().filter(move |&(_, codes)| !leads || can_lead(codes));
    used.map(move |(number, codes)| (number, cards(codes)))
}

/// What an exclusive or with each card swaps the suits by, if this group leads.
#[inline(always)]
pub(super) fn swaps<L: Lanes>(leader: &[Column]) -> Column {
    let mut swaps = [0; BATCH];
    for lane in (0..BATCH).step_by(L::COUNT) {
        let mut highest = L::splat(0);
        for column in leader {
            highest = highest.max(L::load(&column[lane..]));
        }
        (highest.keep(3) ^ L::splat(SPADES)).store(&mut swaps[lane..]);
    }
    swaps
}

/// Adds each round's number of the group, times `stride`.
#[inline(always)]
pub(super) fn add<L: Lanes>(group: &[Column], swaps: &Column, stride: u32, sums: &mut Numbers) {
    match group.len() {
        0 => {}
        1 => add_of::<L, 1>(group, swaps, stride, sums),
        2 => add_of::<L, 2>(group, swaps, stride, sums),
        3 => add_of::<L, 3>(group, swaps, stride, sums),
        4 => add_of::<L, 4>(group, swaps, stride, sums),
        _ => add_of::<L, MOST_CARDS>(group, swaps, stride, sums),
    }
}

/// The card at place `k` from the lowest adds `choose(card, k)`. Worked out as polynomials, in a
/// loop that the compiler vectorises, that is quicker than looking up.
#[inline(always)]
fn add_of<L: Lanes, const N: usize>(
    group: &[Column],
    swaps: &Column,
    stride: u32,
    sums: &mut Numbers,
) {
    const FACTORIALS: [u32; MOST_CARDS + 1] = [1, 1, 2, 6, 24, 120];
    /// Times each factorial's odd part, these wrap to one, so they divide by it exactly.
    const INVERSES: [u32; MOST_CARDS + 1] = [1, 1, 1, 0xAAAA_AAAB, 0xAAAA_AAAB, 0xEEEE_EEEF];
    let mut falling = [[0; BATCH]; N];
    for lane in (0..BATCH).step_by(L::COUNT) {
        let mut cards = load::<L, N>(group, lane);
        for card in &mut cards {
            *card = *card ^ L::load(&swaps[lane..]);
        }
        for (card, column) in sort_falling(cards).into_iter().zip(&mut falling) {
            card.store(&mut column[lane..]);
        }
    }
    let factor = INVERSES[N].wrapping_mul(stride);
    for lane in 0..BATCH {
        let mut scaled = 0;
        for k in 1..N + 1 {
            let (card, mut term) = (u32::from(falling[N - k][lane]), FACTORIALS[N] / FACTORIALS[k]);
            for i in 0..k as u32 {
                term *= card - i;
            }
            scaled += term;
        }
        sums[lane] += (scaled >> FACTORIALS[N].trailing_zeros()).wrapping_mul(factor);
    }
}
