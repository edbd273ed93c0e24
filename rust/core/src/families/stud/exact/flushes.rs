//! The dealer's flushes, which counting by ranks took for high cards and straights.

use super::ranks::Class;
use super::sweep::Cell;
use crate::Card;
use crate::Category::*;
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;

/// The most flushes that the dealer can have with one upcard.
pub const MOST_FLUSHES: u32 = choose(12, 4) as u32;

/// The ranks of each straight as bits, lowest first.
pub const STRAIGHTS: [u16; 10] =
    [0x100F, 0x1F, 0x3E, 0x7C, 0xF8, 0x1F0, 0x3E0, 0x7C0, 0xF80, 0x1F00];

const ALL_RANKS: u16 = 0x1FFF;
const ACE_KING: u16 = 0x1800;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n` ranks.
pub const CHOOSE: [[u16; 14]; 6] = {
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
            let straights = runs.count_ones() as u16;
            // Of the straights, only the highest has an ace and a king.
            let qualified = match pool & ACE_KING {
                ACE_KING => straights + CHOOSE[3][usize::from(ranks) - 2] - (runs >> 9),
                _ => straights,
            };
            Suit { ranks, hands, unqualified: hands - qualified, straights: straights as u8, runs }
        };
        Self((0..=ALL_RANKS).map(suit).collect())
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
        let lower = || self.lower(pool, up, player, with.runs ^ without.runs);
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

    /// The hands within `pool` that hold the upcard and have lower ranks than the player's five,
    /// leaving out the straights among `runs`.
    #[inline(always)]
    fn lower(&self, pool: u16, up: u8, player: &Class, runs: u16) -> u32 {
        let (mut count, mut shared) = (0, 0);
        // A lower hand shares some highest ranks, and has all its others below the next one.
        for (missing, next) in (1..6).zip(player.ranks).rev() {
            let left = usize::from(self.suit(pool & ((1 << next) - 1)).ranks);
            let without = CHOOSE[missing][left - usize::from(up < next)];
            let hands = CHOOSE[missing][left] - without * (!shared >> up & 1);
            count += hands * u16::from(shared & !pool == 0);
            shared |= 1 << next;
        }
        // Those with a lower top card, and the wheel against an ace, since it is the lowest ace high.
        let top = player.ranks[4];
        let lower = ((1 << (top - 3)) - 2) | u16::from(top == Card::ACE);
        u32::from(count - u16::from(self.suit(runs & lower).ranks))
    }
}
