//! The deals by a group of the player's hand and a group of the dealer's, for bets on both hands.
//!
//! Each side is every hand in the group of its ranks, plus a correction for its flushes. Against
//! hands that are grouped by ranks, only the other hand's ranks matter. That leaves correction
//! against correction, where both sides count the flushes that hold each set of shared cards.

use rayon::prelude::*;

use super::by_flushes::{self, ByFlushes, JOKER, SMALLER, row};
use super::multisets::{CHOOSE, Multisets, dealer_ways, player_ways};
use super::point::{Holding, holders, runs, stacked};
use super::sweep::Part;
use crate::families::pai_gow::class::{
    RANK_SLOTS, SLOTS, arranged_rank_class, census, classes, rank_classes,
};
use crate::parallel::Progress;
use crate::{CardSet, Error, Result};

/// The most groups that [`count_pairs`] takes for one hand.
pub const MAX_GROUPS: usize = 256;

/// Counts all deals by the group of the player's hand, and then by that of the dealer's. Each
/// argument has a group's number for every number of a [class](crate::families::pai_gow::class).
pub fn count_pairs(player: &[u16], dealer: &[u16], progress: &Progress) -> Result<Vec<Vec<u64>>> {
    progress.expect(ByFlushes::all().count() as u64);
    let (player, dealer) = rayon::join(|| Side::new(player), || Side::new(dealer));
    let sides = [player?, dealer?];
    let (mut deals, flushes) = rayon::join(|| by_ranks(&sides), || by_flushes(&sides, progress));
    deals.absorb(&flushes?);
    Ok(deals.rows().map(|row| row.iter().map(|&deals| deals as u64).collect()).collect())
}

/// Rows with a number for each group.
struct Table<N> {
    width: usize,
    cells: Vec<N>,
}

impl<N: Copy + Default> Table<N> {
    fn new(rows: usize, width: usize) -> Self {
        Self { width, cells: vec![N::default(); rows * width] }
    }

    #[inline]
    fn row(&self, row: usize) -> &[N] {
        &self.cells[row * self.width..][..self.width]
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [N] {
        &mut self.cells[row * self.width..][..self.width]
    }

    fn rows(&self) -> impl Iterator<Item = &[N]> {
        self.cells.chunks(self.width)
    }
}

/// A row for each of the player's groups, of each of the dealer's.
type Deals = Table<i64>;

impl Deals {
    fn between([player, dealer]: &[Side; 2]) -> Self {
        Self::new(player.count, dealer.count)
    }

    fn absorb(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(sum, term)| *sum += term);
    }

    /// Adds `times` every pair of one of the player's hands and one of the dealer's.
    #[inline]
    fn add_pairs(&mut self, player: &[i32], dealer: &[i32], times: i64) {
        for (group, &hands) in player.iter().enumerate().filter(|&(_, &hands)| hands != 0) {
            self.add_row(group, dealer, times * i64::from(hands));
        }
    }

    #[inline]
    fn add_row(&mut self, group: usize, dealer: &[i32], times: i64) {
        let sums = self.row_mut(group).iter_mut().zip(dealer);
        sums.for_each(|(sum, &hands)| *sum += times * i64::from(hands));
    }
}

/// The player's hands or the dealer's.
struct Side<'a> {
    groups: &'a [u16],
    count: usize,
    /// For each rank class, the hands that avoid one of its hands, in the groups of their ranks.
    avoiding: Table<i32>,
    /// The correction, with the group in place of a front.
    flushes: Vec<Holding>,
}

impl<'a> Side<'a> {
    fn new(groups: &'a [u16]) -> Result<Self> {
        if groups.len() != SLOTS {
            return Err(Error::Invalid(format!("{SLOTS} classes need a group each")));
        }
        let group = |number: u32| usize::from(groups[number as usize]);
        let count = 1 + classes().iter().map(|class| group(class.number)).max().unwrap_or(0);
        if count > MAX_GROUPS {
            let problem = format!("hands can be counted in {MAX_GROUPS} groups, not {count}");
            return Err(Error::Invalid(problem));
        }
        let mut multisets = Multisets::<14>::new();
        let mut holders = Table::<i32>::new(Multisets::<14>::up_to(6), count);
        for class in rank_classes() {
            let rows = multisets.within(class.cards.into(), 1, dealer_ways);
            for &(row, hands) in &rows[..rows.len() - 1] {
                holders.row_mut(row as usize)[group(class.number)] += hands;
            }
        }
        let mut avoiding = Table::<i32>::new(RANK_SLOTS, count);
        for class in rank_classes() {
            let sums = avoiding.row_mut(class.number as usize);
            let rows = multisets.within(class.cards.into(), 1, player_ways);
            for &(row, ways) in &rows[..rows.len() - 1] {
                let terms = sums.iter_mut().zip(holders.row(row as usize));
                terms.for_each(|(sum, hands)| *sum += ways * hands);
            }
            // The term for all seven cards is the hand itself.
            sums[group(class.number)] -= 1;
        }
        let at = |class: &_, group, sign| Holding::new(class, group as u8, 0, sign);
        Ok(Self { groups, count, avoiding, flushes: by_flushes::holdings(groups, at) })
    }

    /// The rows of one part.
    fn holders(&self, part: &mut ByFlushes) -> Table<i32> {
        let mut table = Table::new(part.rows(), self.count);
        for run in runs(&self.flushes) {
            for holding in holders(run, part.shared()) {
                let cells = &mut table.cells[usize::from(holding.front())..];
                part.terms(holding, |row, hands| cells[row * self.count] += hands);
            }
        }
        table
    }
}

/// The player's hands against the dealer's by ranks, and the dealer's correction against the
/// player's by ranks.
fn by_ranks(sides @ [player, dealer]: &[Side; 2]) -> Deals {
    let (census, mut deals) = (census(CardSet::PAI_GOW_DECK), Deals::between(sides));
    let mut swapped = Deals::new(dealer.count, player.count);
    for class in classes() {
        let (number, ranks) = (class.number as usize, arranged_rank_class(class.cards));
        let hands = i64::from(census[number]);
        deals.add_row(player.groups[number].into(), dealer.avoiding.row(ranks), hands);
        if dealer.groups[number] != dealer.groups[ranks] {
            swapped.add_row(dealer.groups[number].into(), player.avoiding.row(ranks), hands);
            swapped.add_row(dealer.groups[ranks].into(), player.avoiding.row(ranks), -hands);
        }
    }
    for (column, row) in swapped.rows().enumerate() {
        row.iter().enumerate().for_each(|(group, &more)| deals.row_mut(group)[column] += more);
    }
    deals
}

/// The ways to take a stack of up to two ranks from so many suits.
fn ways(stack: CardSet, suits: usize) -> i64 {
    (0..13).map(|rank| i64::from(CHOOSE[suits][usize::from(stack.count_of(rank))])).product()
}

fn sign(cards: usize) -> i64 {
    [1, -1][cards % 2]
}

/// The player's correction against the dealer's.
fn by_flushes(sides: &[Side; 2], progress: &Progress) -> Result<Deals> {
    let same_suit = |mut part: ByFlushes| {
        let (mut deals, shared) = (Deals::between(sides), part.shared());
        let mut holders = sides.each_ref().map(|side| side.holders(&mut part));
        for size in 0..8 - shared.len() {
            let times = 4 * ways(shared, 3) * sign(size + shared.len());
            for row in usize::from(SMALLER[size])..SMALLER[size + 1].into() {
                deals.add_pairs(holders[0].row(row), holders[1].row(row), times);
            }
        }
        // Flushes of two suits share at most two cards of either, and the joker.
        for Table { width, cells } in &mut holders {
            *cells = cells[..usize::from(SMALLER[4]) * *width].to_vec();
        }
        progress.advance(1).map(|()| (shared, holders, deals))
    };
    let parts: Vec<_> = ByFlushes::all().par_bridge().map(same_suit).collect::<Result<_>>()?;
    let mut deals = Deals::between(sides);
    parts.iter().for_each(|(.., part)| deals.absorb(part));

    // Otherwise the shared cards are in the player's suit, in the dealer's, or in neither.
    let stacks = || parts.iter().map(|&(shared, ..)| shared);
    for neither in stacks() {
        let fitting = stacks().filter(|one| one.suit(1) == 0 && one.len() + neither.len() <= 2);
        let choices: Vec<_> = fitting
            .filter_map(|suited| {
                let off_suit = stacked(neither | CardSet::suited(2, suited.suit(0)));
                let (_, holders, _) = parts.iter().find(|part| part.0 == off_suit)?;
                Some((suited.suit(0), holders))
            })
            .collect();
        for (players, [_, dealer]) in &choices {
            for (dealers, [player, _]) in &choices {
                for joker in [0, JOKER] {
                    let suited = (players | joker).count_ones() + dealers.count_ones();
                    let times = 12 * ways(neither, 2) * sign(suited as usize + neither.len());
                    let rows = [players, dealers].map(|suited| row(suited | joker));
                    deals.add_pairs(player.row(rows[0]), dealer.row(rows[1]), times);
                }
            }
        }
    }
    Ok(deals)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::pai_gow::class::class_of;
    use crate::families::pai_gow::exact::DEALER_HANDS;
    use crate::families::pai_gow::exact::suits::{hand_with, suits_of};
    use crate::parallel::with_threads;
    use crate::parse_set;

    #[test]
    fn a_group_meets_the_hands_that_the_rest_of_the_deck_makes() {
        let chosen = [
            "Kh 9h 7h 4h 2h Qc Jd",
            "Kh 9h 7h 4h 2h Kc 3d",
            "Kh 9h 7h 4h 2h 9c 9d",
            "Jk Ad 9d 7d 3d Ac As",
            "Ah Kh 9h 7h 4h 2h 8s",
            "Jk 2h 3h 4h 5h 6h 7h",
            "7c 7d 7h 7s 2c 2d 5h",
        ]
        .map(|text| class_of(parse_set(text).unwrap()));
        // The other hands are scattered too, so that nearly every flush needs its correction.
        let scattered = |n: usize, groups| ((n * 2_654_435_761) >> 16) as u16 % groups;
        let mut player: Vec<_> = (0..SLOTS).map(|n| 7 + scattered(n, 3)).collect();
        let dealer: Vec<_> = (0..SLOTS).map(|n| scattered(n + 1, 5)).collect();
        (0..).zip(chosen).for_each(|(group, class)| player[class] = group);
        let progress = Progress::default();
        let deals = with_threads(2, || count_pairs(&player, &dealer, &progress)).unwrap().unwrap();
        assert_eq!(progress.steps(), (105, 105));

        for (row, number) in deals.iter().zip(chosen) {
            let class = classes().iter().find(|class| class.number as usize == number).unwrap();
            let mut expected = [0; 5];
            for suits in suits_of(class) {
                let left = census(CardSet::PAI_GOW_DECK - hand_with(class, suits.spread).into());
                for (&group, hands) in dealer.iter().zip(left) {
                    expected[usize::from(group)] += u64::from(hands) * u64::from(suits.hands);
                }
            }
            assert_eq!(row, &expected, "{:?}", class.cards);
        }
        let mut by_dealer = [0; 5];
        for (&group, hands) in dealer.iter().zip(census(CardSet::PAI_GOW_DECK)) {
            by_dealer[usize::from(group)] += u64::from(hands) * DEALER_HANDS;
        }
        assert_eq!([0, 1, 2, 3, 4].map(|n| deals.iter().map(|row| row[n]).sum::<u64>()), by_dealer);
    }

    #[test]
    fn too_many_groups_and_too_few_classes_are_refused() {
        let refusal = |groups: &[u16]| {
            count_pairs(groups, groups, &Progress::default()).unwrap_err().to_string()
        };
        assert!(refusal(&vec![256; SLOTS]).contains("256 groups, not 257"));
        assert!(refusal(&[0; 9]).contains("need a group each"));
    }
}
