//! The multisets of ranks within a hand, over which inclusion and exclusion runs.

use crate::CardSet;
use crate::cards::combinations::choose;

pub(super) const JOKER: usize = 13;

/// Pascal's triangle, as far as the cards of one rank need it.
pub(super) const CHOOSE: [[i32; 5]; 5] =
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

/// How many of the dealer's ways to hold `held` cards of a rank include `taken` given ones, with
/// the sign that those give a term.
#[inline(always)]
pub(super) fn dealer_ways(rank: usize, held: usize, taken: usize) -> i32 {
    let in_deck = if rank == JOKER { 1 } else { 4 };
    [1, -1][taken % 2] * CHOOSE[in_deck - taken][held - taken]
}

/// The ways to take `taken` of the player's `held` cards of a rank.
#[inline(always)]
pub(super) fn player_ways(_rank: usize, held: usize, taken: usize) -> i32 {
    CHOOSE[held][taken]
}

/// Lists multisets of the lowest `RANKS` ranks, of which the joker is the fourteenth.
pub(super) struct Multisets<const RANKS: usize> {
    found: [(u32, i32); 128],
    sizes: [u8; 128],
}

impl<const RANKS: usize> Multisets<RANKS> {
    /// What a rank adds to a multiset's number at each place from the lowest up. Smaller multisets
    /// come first, and those of one size follow the combinatorial number system.
    pub const STEPS: [[u32; RANKS]; 8] = {
        let (mut steps, mut n) = ([[0; RANKS]; 8], 0);
        while n < 7 * RANKS {
            let (place, rank) = ((n / RANKS) as u64, (n % RANKS) as u64);
            let of_this_size = choose(RANKS as u64 - 1 + place, place);
            steps[n / RANKS][n % RANKS] = (choose(rank + place, place + 1) + of_this_size) as u32;
            n += 1;
        }
        steps
    };

    const UP_TO: [usize; 8] = {
        let (mut counts, mut size) = ([0; 8], 0);
        while size < 8 {
            counts[size] = choose((RANKS + size) as u64, size as u64) as usize;
            size += 1;
        }
        counts
    };

    pub fn new() -> Self {
        Self { found: [(0, 0); 128], sizes: [0; 128] }
    }

    /// How many multisets have at most `size` ranks. They have the lowest numbers.
    #[inline(always)]
    pub fn up_to(size: usize) -> usize {
        Self::UP_TO[size]
    }

    /// The number of each multiset within `cards`, the largest last, with `factor` times the
    /// product over the ranks of `ways(rank, held, taken)`.
    #[inline(always)]
    pub fn within(
        &mut self,
        cards: CardSet,
        factor: i32,
        ways: impl Fn(usize, usize, usize) -> i32,
    ) -> &[(u32, i32)] {
        let Self { found, sizes } = self;
        (found[0], sizes[0]) = ((0, factor), 0);
        let all = cards.ranks() | u16::from(cards.has_joker()) << JOKER;
        let (mut count, mut ranks) = (1, all & ((1 << RANKS) - 1));
        while ranks != 0 {
            let rank = ranks.trailing_zeros() as usize;
            let held = usize::from(cards.count_of(rank as u8));
            for taken in 1..=held {
                let ways = ways(rank, held, taken);
                for n in 0..count {
                    let (fewer, more) = ((taken - 1) * count + n, taken * count + n);
                    let number = found[fewer].0 + Self::STEPS[sizes[fewer] as usize & 7][rank];
                    (found[more], sizes[more]) = ((number, found[n].1 * ways), sizes[fewer] + 1);
                }
            }
            let untaken = ways(rank, held, 0);
            found[..count].iter_mut().for_each(|(_, product)| *product *= untaken);
            count *= held + 1;
            ranks &= ranks - 1;
        }
        &found[..count]
    }
}
