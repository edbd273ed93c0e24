//! The hands that a deck can deal, counted by ranks alone, as if five of a suit were no flush.

use super::row::{LANES, Rivals, Row};
use crate::Category::{self, *};
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::families::stud::exact::ranks::Class;

/// The lane of the deck as it is. In each rank's lane it lacks one card of that rank.
pub const WHOLE: usize = 13;

/// The cards left of each rank.
pub type Left = [u8; 13];

/// `WAYS[rank][left][n]` is the number of ways to take `n` cards of a rank.
static WAYS: [[[Row; 5]; 5]; 13] = {
    let mut table = [[[Row::ZERO; 5]; 5]; 13];
    let (mut lanes, mut i) = ([0; LANES], 0);
    while i < 13 * 25 * LANES {
        let (rank, left, n, lane) = (i / LANES / 25, i / LANES / 5 % 5, i / LANES % 5, i % LANES);
        let cards = left.saturating_sub((lane == rank) as usize);
        lanes[lane] = choose(cards as u64, n as u64) as i32;
        table[rank][left][n] = Row::of(lanes);
        i += 1;
    }
    table
};

/// The ways to take `n` of the `left` cards of a rank.
#[inline(always)]
pub fn ways(left: &Left, rank: usize, n: usize) -> Row {
    WAYS[rank][usize::from(left[rank])][n]
}

pub struct Deck {
    left: Left,
    /// The ways to take one card, and two and three of different ranks.
    unpaired: [Row; 3],
    /// The straights lower than each one, and then all.
    straights: [Row; 11],
    /// The high-card hands that qualify.
    ace_kings: Row,
    pub unqualified: Row,
}

impl Deck {
    #[inline(always)]
    pub fn new(left: Left) -> Self {
        let (mut unpaired, mut ace_kings) = ([Row::ZERO; 5], Row::ZERO);
        for rank in 0..13 {
            if rank == 11 {
                ace_kings = unpaired[2] * ways(&left, 11, 1) * ways(&left, 12, 1);
            }
            extend(&mut unpaired, ways(&left, rank, 1));
        }
        let mut straights = [Row::ZERO; 11];
        for low in 0..10 {
            // The lowest starts with the ace.
            let mut hands = ways(&left, (low + 12) % 13, 1);
            for rank in low..low + 4 {
                hands = hands * ways(&left, rank, 1);
            }
            straights[low + 1] = straights[low] + hands;
        }
        let ace_kings = ace_kings - (straights[10] - straights[9]);
        let [one, two, three, _, five] = unpaired;
        let unqualified = five - straights[10] - ace_kings;
        Self { left, unpaired: [one, two, three], straights, ace_kings, unqualified }
    }

    /// How a class fares against the hands that hold an upcard of each rank: those of the whole
    /// deck, less those of the deck without that card.
    #[inline(always)]
    pub fn rivals(&self, class: &Class) -> Rivals {
        let (mut beaten, mut tied) = (Row::ZERO, Row::ZERO);
        if class.strength >= LOWEST_QUALIFIER {
            (beaten, tied) = (self.lower(class), self.equal(class));
            for &category in &Category::ALL[..class.strength.category() as usize] {
                beaten += self.total(category);
            }
        }
        Rivals {
            unqualified: holding(self.unqualified),
            beaten: holding(beaten),
            tied: holding(tied),
        }
    }

    /// The hands of a category that qualify.
    #[inline(always)]
    pub fn total(&self, category: Category) -> Row {
        match category {
            HighCard => self.ace_kings,
            Straight => self.straights[10],
            _ => self.led_below(category, 13),
        }
    }

    #[inline(always)]
    pub fn equal(&self, class: &Class) -> Row {
        let mut hands = Row::all((!class.strength.category().is_suited()).into());
        for group in class.ranks.chunk_by(u8::eq) {
            hands = hands * self.ways(group[0].into(), group.len());
        }
        hands
    }

    /// The hands that qualify, and are lower than a qualifying class in its own category.
    #[inline(always)]
    pub fn lower(&self, class: &Class) -> Row {
        let (category, mask) = (class.strength.category(), class.mask);
        let lead = usize::from(class.strength.rank(0));
        let (size, rest) = match category {
            HighCard => {
                return self.ways(12, 1)
                    * self.ways(11, 1)
                    * self.lower_kickers::<3>(mask, 3 << 11);
            }
            Straight => return self.straights[lead - 3],
            Pair => (2, self.lower_kickers::<3>(mask, 1 << lead)),
            TwoPair => {
                let second = usize::from(class.strength.rank(2));
                let kickers = self.lower_kickers::<1>(mask, 1 << lead | 1 << second);
                let (mut hands, others) =
                    (self.ways(second, 2) * kickers, self.unpaired[0] - self.ways(lead, 1));
                for rank in 0..second {
                    hands += self.ways(rank, 2) * (others - self.ways(rank, 1));
                }
                (2, hands)
            }
            ThreeOfAKind => (3, self.lower_kickers::<2>(mask, 1 << lead)),
            FullHouse => (3, self.pairs_below(class.strength.rank(3).into(), lead)),
            FourOfAKind => (4, self.lower_kickers::<1>(mask, 1 << lead)),
            _ => return Row::ZERO,
        };
        self.led_below(category, lead) + self.ways(lead, size) * rest
    }

    /// The hands of a category with groups, whose leading group is below a rank.
    #[inline(always)]
    fn led_below(&self, category: Category, limit: usize) -> Row {
        let [one, two, three] = self.unpaired;
        let (mut hands, mut pairs, mut pairs_by_cards) = (Row::ZERO, Row::ZERO, Row::ZERO);
        for rank in 0..if category.is_suited() { 0 } else { limit } {
            // Kickers have other ranks, so those that have this one are taken out again.
            let cards = self.ways(rank, 1);
            let kicker = one - cards;
            hands += match category {
                Pair => self.ways(rank, 2) * (three - cards * (two - cards * kicker)),
                TwoPair => {
                    let (pair, rest) = (self.ways(rank, 2), kicker * pairs - pairs_by_cards);
                    pairs += pair;
                    pairs_by_cards += pair * cards;
                    pair * rest
                }
                ThreeOfAKind => self.ways(rank, 3) * (two - cards * kicker),
                FullHouse => self.ways(rank, 3) * self.pairs_below(13, rank),
                FourOfAKind => self.ways(rank, 4) * kicker,
                _ => Row::ZERO,
            };
        }
        hands
    }

    #[inline(always)]
    fn pairs_below(&self, limit: usize, taken: usize) -> Row {
        let mut pairs = Row::ZERO;
        for rank in 0..limit {
            if rank != taken {
                pairs += self.ways(rank, 2);
            }
        }
        pairs
    }

    /// The ways to take `N` kickers that are lower than those of `mask`. Neither are of the ranks
    /// `taken`.
    #[inline(always)]
    fn lower_kickers<const N: usize>(&self, mask: u16, taken: u16) -> Row {
        let (mut unpaired, mut lower, mut rank) = ([Row::ZERO; N], Row::ZERO, 0);
        for kicker in 0..N {
            loop {
                let (bit, cards) = (1 << rank & !taken, self.ways(rank, 1));
                rank += 1;
                if mask & bit != 0 {
                    lower = unpaired[kicker] + cards * lower;
                    extend(&mut unpaired, cards);
                    break;
                } else if bit != 0 {
                    extend(&mut unpaired, cards);
                }
            }
        }
        lower
    }

    #[inline(always)]
    fn ways(&self, rank: usize, n: usize) -> Row {
        ways(&self.left, rank, n)
    }
}

/// Adds a rank of so many `cards` to the ways of taking one, two, … cards of different ranks.
#[inline(always)]
fn extend<const N: usize>(unpaired: &mut [Row; N], cards: Row) {
    for n in 1..N {
        unpaired[N - n] += unpaired[N - n - 1] * cards;
    }
    unpaired[0] += cards;
}

#[inline(always)]
fn holding(hands: Row) -> Row {
    Row::all(hands[WHOLE]) - hands
}
