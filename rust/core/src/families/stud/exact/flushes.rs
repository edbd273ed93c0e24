//! The dealer's flushes, which counting by ranks took for high cards and straights.

use super::ranks::Class;
use super::sweep::Cell;
use crate::Category::*;
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;

/// The most flushes that the dealer can have with one upcard.
pub const MOST_FLUSHES: u32 = choose(12, 4) as u32;

/// The ranks of each straight as bits, lowest first.
pub const STRAIGHTS: [u16; 10] =
    [0x100F, 0x1F, 0x3E, 0x7C, 0xF8, 0x1F0, 0x3E0, 0x7C0, 0xF80, 0x1F00];

const ALL_RANKS: u16 = 0x1FFF;
const LOWEST_ACE_KING: u16 = 0x1807;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n` ranks.
const CHOOSE: [[u16; 14]; 6] = {
    let mut table = [[0; 14]; 6];
    let mut i = 0;
    while i < 6 * 14 {
        table[i / 14][i % 14] = choose(i as u64 % 14, i as u64 / 14) as u16;
        i += 1;
    }
    table
};

/// The five-card hands within some ranks of one suit.
#[derive(Clone, Copy)]
struct Suit {
    ranks: u8,
    hands: u16,
    /// Those that would not qualify in mixed suits.
    unqualified: u16,
    straights: u8,
    /// Which of [`STRAIGHTS`] they are, as bits.
    runs: u16,
}

/// A [`Suit`] for every set of ranks.
///
/// The hands that hold the upcard are those within the live ranks and the upcard, less those within
/// the live ranks alone.
pub struct Flushes(Vec<Suit>);

impl Flushes {
    pub fn new() -> Self {
        let suit = |pool: u16| {
            let ranks = pool.count_ones() as u8;
            let held = (0..).zip(STRAIGHTS).filter(|(_, straight)| straight & !pool == 0);
            let runs = held.fold(0u16, |runs, (run, _)| runs | 1 << run);
            let hands = CHOOSE[5][usize::from(ranks)];
            Suit { ranks, hands, unqualified: 0, straights: runs.count_ones() as u8, runs }
        };
        let mut flushes = Self((0..=ALL_RANKS).map(suit).collect());
        for pool in 0..=ALL_RANKS {
            flushes.0[usize::from(pool)].unqualified = flushes.below(pool, LOWEST_ACE_KING) as u16;
        }
        flushes
    }

    /// Moves each flush to its true outcome. `dead` has the ranks of the upcard's suit that the
    /// player holds or has discarded.
    #[inline(always)]
    pub fn correct(&self, cell: &mut Cell, player: &Class, up: u8, dead: u16) {
        let pool = ALL_RANKS & !dead;
        let rest = pool & !(1 << up);
        let (with, without) = (self.suit(pool), self.suit(rest));
        let unqualified = u32::from(with.unqualified - without.unqualified);
        cell.unqualified -= unqualified;
        if player.strength < LOWEST_QUALIFIER {
            return;
        }
        let qualified = u32::from(with.hands - without.hands) - unqualified;
        let straights = u32::from(with.straights - without.straights);
        let same = u32::from(player.mask & dead == 0 && player.mask >> up & 1 != 0);
        let lower = || self.below(pool, player.mask) - self.below(rest, player.mask);
        let straights_not_lower = || {
            let lower = STRAIGHTS.iter().take_while(|&&straight| straight != player.mask).count();
            ((with.runs ^ without.runs) >> lower).count_ones()
        };
        match player.strength.category() {
            Pair | TwoPair | ThreeOfAKind => cell.beaten -= qualified - straights,
            HighCard => {
                cell.beaten -= lower() - unqualified;
                cell.tied -= same;
            }
            Straight => {
                cell.beaten -= qualified - straights_not_lower();
                cell.tied -= same;
            }
            Flush => {
                cell.beaten = cell.beaten + lower() - qualified;
                cell.tied = same;
            }
            FullHouse | FourOfAKind | FiveAces => {
                cell.beaten = cell.beaten + unqualified - straights;
            }
            StraightFlush | RoyalFlush => {
                cell.beaten = cell.beaten + unqualified - straights_not_lower();
                cell.tied = same;
            }
        }
    }

    #[inline]
    fn suit(&self, pool: u16) -> Suit {
        self.0[usize::from(pool)]
    }

    /// The hands within `pool`, straights aside, whose ranks are lower than the five of `bound`.
    fn below(&self, pool: u16, bound: u16) -> u32 {
        let (mut count, mut rest) = (0, bound);
        // A lower hand shares some highest ranks, and has all its others below the next one.
        for missing in (1..=5).rev() {
            let next = 1 << rest.ilog2();
            count += CHOOSE[missing][usize::from(self.suit(pool & (next - 1)).ranks)];
            if pool & next == 0 {
                break;
            }
            rest ^= next;
        }
        let lower = (0..).zip(STRAIGHTS).map(|(run, ranks)| u16::from(ranks < bound) << run);
        u32::from(count - u16::from(self.suit(self.suit(pool).runs & lower.sum::<u16>()).ranks))
    }
}
