//! The flushes in one suit, which counting by ranks took for high cards and straights.

use super::row::{ALL_RANKS, Rivals, Row};
use crate::Category::*;
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::families::stud::exact::flushes::{CHOOSE, STRAIGHTS};
use crate::families::stud::exact::ranks::Class;
use crate::once::Lazy;

pub static SUITS: Lazy<Suits> = Lazy::new(Suits::new);

const ACE_KING: u16 = 0x1800;

/// The hands within some ranks of one suit that hold each upcard, by what they would be in mixed
/// suits.
struct Pool {
    unqualified: Row,
    ace_kings: Row,
}

pub struct Suits {
    pools: Vec<Pool>,
    /// For each set of ranks, which of [`STRAIGHTS`] it holds, as bits.
    runs: Vec<u16>,
    /// For each set of straights, how many hold each upcard.
    straights: Vec<Row>,
}

impl Suits {
    fn new() -> Self {
        let numbered = || (0..10).zip(STRAIGHTS);
        let holding = |runs: u16| {
            let held = numbered().filter(|(run, _)| runs >> run & 1 != 0);
            held.fold(Row::ZERO, |sum, (_, ranks)| sum + Row::at(ranks, 1))
        };
        let straights: Vec<_> = (0..1 << 10).map(holding).collect();
        let runs_in = |pool: u16| {
            numbered().filter(|(_, ranks)| ranks & !pool == 0).map(|(run, _)| 1 << run).sum()
        };
        let runs: Vec<u16> = (0..=ALL_RANKS).map(runs_in).collect();
        let pool = |(pool, &runs): (u16, &u16)| {
            let others = |held: u64| {
                choose(u64::from(pool.count_ones()).saturating_sub(held), 5 - held) as i32
            };
            let mut ace_kings = Row::ZERO;
            if pool & ACE_KING == ACE_KING {
                ace_kings = Row::at(ACE_KING, others(2)) + Row::at(pool & !ACE_KING, others(3))
                    - straights[usize::from(runs & 1 << 9)];
            }
            let qualified = ace_kings + straights[usize::from(runs)];
            Pool { unqualified: Row::at(pool, others(1)) - qualified, ace_kings }
        };
        Self { pools: (0..).zip(&runs).map(pool).collect(), runs, straights }
    }

    /// Moves each flush that the dealer can make from the ranks of `pool` to its true outcome.
    #[inline(always)]
    pub fn correct(&self, by_ranks: &Rivals, player: &Class, pool: u16) -> Rivals {
        let &Pool { unqualified, ace_kings } = &self.pools[usize::from(pool)];
        let mut rivals = Rivals { unqualified: by_ranks.unqualified - unqualified, ..*by_ranks };
        if player.strength < LOWEST_QUALIFIER {
            return rivals;
        }
        let (category, runs) = (player.strength.category(), self.runs[usize::from(pool)]);
        let straights = self.straights[usize::from(runs)];
        let lower_runs = self.runs[usize::from(player.mask)].wrapping_sub(1) & runs;
        rivals.beaten += match category {
            Pair | TwoPair | ThreeOfAKind => Row::ZERO - ace_kings,
            HighCard => unqualified - self.lower(pool, player),
            Straight => Row::ZERO - ace_kings - self.straights[usize::from(lower_runs)],
            Flush => self.lower(pool, player) - ace_kings - straights,
            FullHouse | FourOfAKind | FiveAces => unqualified - straights,
            StraightFlush | RoyalFlush => {
                unqualified - straights + self.straights[usize::from(lower_runs)]
            }
        };
        if matches!(category, HighCard | Straight) || category.is_suited() {
            let same = i32::from(player.mask & !pool == 0);
            rivals.tied += Row::at(player.mask, if category.is_suited() { same } else { -same });
        }
        rivals
    }

    /// The hands within `pool` that have lower ranks than the player's five, and are no straight.
    #[inline(always)]
    fn lower(&self, pool: u16, player: &Class) -> Row {
        let (mut hands, mut shared) = (Row::ZERO, 0);
        // A lower hand shares some highest ranks, and has all its others below the next one.
        for place in (0..5).rev() {
            let next = 1 << player.ranks[place];
            let below = pool & (next - 1);
            let (left, possible) = (below.count_ones() as usize, i32::from(shared & !pool == 0));
            hands += Row::at(shared, possible * i32::from(CHOOSE[place + 1][left]))
                + Row::at(below, possible * i32::from(CHOOSE[place][left.saturating_sub(1)]));
            shared |= next;
        }
        // Those with a lower top card, and the wheel against an ace, since it is the lowest ace high.
        let top = player.ranks[4];
        let lower = ((1 << (top - 3)) - 2) | u16::from(top == 12);
        hands - self.straights[usize::from(self.runs[usize::from(pool)] & lower)]
    }
}
