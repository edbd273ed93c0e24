//! How many of the dealer's hands are of each sort against one of the player's.

use super::ranks::{self, ByRank, Multisets, RANKS, Unsuited, copies, places};
use crate::cards::combinations::{choose, for_each_few};
use crate::families::streets::{Deal, Game};
use crate::{CardSet, evaluate};

/// The dealer's hands that are beaten, that tie, and that do not qualify.
pub type Sorts = [i64; 3];

/// The ways to choose some of the cards of a rank.
const WAYS: [[i64; 5]; 5] =
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

/// What stays the same from hand to hand. Strengths are their bits.
pub struct Tables {
    pub deal: Deal,
    qualifier: i32,
    pub sets: Multisets,
    pub flushes: Vec<i32>,
    pub player: Unsuited,
    pub dealer: Unsuited,
}

impl Tables {
    pub fn new(game: &Game) -> Self {
        let (deal, sets) = (game.deal, Multisets::new());
        let [player, dealer] = [deal.player, deal.dealer]
            .map(|cards| Unsuited::new(&sets, deal.ranking, cards + deal.board));
        let (qualifier, flushes) = (game.qualifier.bits() as i32, ranks::flushes(deal.ranking));
        Self { deal, qualifier, sets, flushes, player, dealer }
    }

    /// Whether the dealer's cards and the board can hold a flush in only one suit at a time.
    pub fn has_one_flush(&self) -> bool {
        self.deal.dealer + self.deal.board < 2 * usize::from(self.deal.ranking.size)
    }

    /// About the nanoseconds of a count, and whether it is then by ranks.
    pub fn cost(&self, unseen: usize, hidden: usize) -> (f64, bool) {
        let plain = 20 * choose(unseen as u64, hidden as u64);
        if hidden == 0 || !self.has_one_flush() {
            return (plain as f64, false);
        }
        let (hidden, suited) = (hidden as u64, (unseen as u64).div_ceil(4));
        let rows = |cards: u64| if cards == 0 { 1 } else { choose(11 + cards, cards - 1) };
        let known = (self.deal.dealer + self.deal.board) as u64 - hidden;
        // A long suit among the known cards, and about one more like it.
        let least = u64::from(self.deal.ranking.size).saturating_sub(known.div_ceil(3));
        let flushes = (least..=hidden).map(|cards| choose(suited, cards) * rows(hidden - cards));
        let by_ranks = 60 + 10 * rows(hidden) + 20 * flushes.sum::<u64>();
        (plain.min(by_ranks) as f64, by_ranks < plain)
    }
}

/// One final hand of the player's, against a dealer with `hidden` cards.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub tables: &'a Tables,
    pub player: i32,
    pub hidden: usize,
}

impl Duel<'_> {
    #[inline]
    pub fn against(&self, dealer: i32) -> Sorts {
        [dealer < self.player, dealer == self.player, dealer < self.tables.qualifier].map(i64::from)
    }

    /// Deals every hand. The dealer's `known` cards include the board.
    pub fn plainly(&self, known: CardSet, unseen: CardSet) -> Sorts {
        let mut sorts = [0; 3];
        for_each_few(unseen, self.hidden, &mut |cards| {
            let dealer = evaluate(known | cards, self.tables.deal.ranking);
            add(&mut sorts, self.against(dealer.bits() as i32), 1);
        });
        sorts
    }

    /// The same, by ranks and then suit by suit.
    pub fn quickly(&self, known: CardSet, unseen: CardSet) -> Sorts {
        let (number, left) = (self.tables.sets.adding_cards(0, known), copies(unseen));
        let mut sorts = self.by_ranks(number, left);
        for suit in 0..4 {
            add(&mut sorts, self.by_flushes(number, left, known.suit(suit), unseen.suit(suit)), 1);
        }
        sorts
    }

    /// As if there were no flushes, from the `number` of the known cards and the ranks `left`.
    pub fn by_ranks(&self, number: usize, mut left: ByRank) -> Sorts {
        self.draw(number, &mut left, self.hidden, |row, left| self.last_card(row, left, 0))
    }

    /// What flushes in one suit change, given its ranks that are `held` and `unseen`.
    #[inline]
    pub fn by_flushes(&self, number: usize, mut left: ByRank, held: u16, unseen: u16) -> Sorts {
        let short = usize::from(self.tables.deal.ranking.size);
        let (short, mut sorts) = (short.saturating_sub(held.count_ones() as usize), [0; 3]);
        if short <= self.hidden {
            places(unseen).for_each(|rank| left[rank] -= 1);
            self.suited(number, &mut left, [held, unseen], [short, self.hidden], &mut sorts);
        }
        sorts
    }

    /// Draws `missing` cards, at least `short` of them from the suit's `rest`, and others `dead`.
    fn suited(
        &self,
        number: usize,
        dead: &mut ByRank,
        [held, rest]: [u16; 2],
        [short, missing]: [usize; 2],
        sorts: &mut Sorts,
    ) {
        let Tables { sets, flushes, dealer, .. } = self.tables;
        if short == 0 {
            let flush = flushes[usize::from(held)];
            let change = |row: &ByRank, left: &ByRank| {
                let mut change = self.last_card(row, left, flush);
                add(&mut change, self.last_card(row, left, 0), -1);
                change
            };
            add(sorts, self.draw(number, dead, missing, change), 1);
        }
        if missing == 1 {
            let row = dealer.row(number);
            for rank in places(rest) {
                let flush = flushes[usize::from(held | 1 << rank)];
                add(sorts, self.against(row[rank].max(flush)), 1);
                add(sorts, self.against(row[rank]), -1);
            }
            return;
        }
        for rank in places(rest) {
            let ranks = [held | 1 << rank, rest & !1 << rank];
            let needs = [short.saturating_sub(1), missing - 1];
            self.suited(sets.with(number, rank), dead, ranks, needs, sorts);
        }
    }

    /// The sum over all hands of `missing` more cards. `last` gives that over the last card.
    #[inline]
    fn draw(
        &self,
        number: usize,
        left: &mut ByRank,
        missing: usize,
        last: impl Fn(&ByRank, &ByRank) -> Sorts,
    ) -> Sorts {
        if missing == 1 {
            return last(self.tables.dealer.row(number), left);
        }
        // Each of a hand's cards is the last once.
        self.draw_from(0, number, left, missing - 1, &last).map(|count| count / missing as i64)
    }

    fn draw_from(
        &self,
        lowest: usize,
        number: usize,
        left: &mut ByRank,
        cards: usize,
        last: &impl Fn(&ByRank, &ByRank) -> Sorts,
    ) -> Sorts {
        let mut sorts = [0; 3];
        for rank in lowest..RANKS {
            let (all, mut number) = (left[rank], number);
            for taken in 1..=cards.min(all as usize) {
                (number, left[rank]) = (self.tables.sets.with(number, rank), all - taken as i32);
                let more = match cards - taken {
                    0 => last(self.tables.dealer.row(number), left),
                    cards => self.draw_from(rank + 1, number, left, cards, last),
                };
                add(&mut sorts, more, WAYS[all as usize][taken]);
            }
            left[rank] = all;
        }
        sorts
    }

    /// Over the last card, for hands worth at least `floor`. A byte holds each sort's count.
    #[inline]
    fn last_card(&self, row: &ByRank, left: &ByRank, floor: i32) -> Sorts {
        let mut packed = 0;
        for (&strength, &cards) in row.iter().zip(left) {
            let strength = strength.max(floor);
            packed += (cards & -i32::from(strength < self.player))
                | (cards << 8 & -i32::from(strength == self.player))
                | (cards << 16 & -i32::from(strength < self.tables.qualifier));
        }
        [packed & 255, packed >> 8 & 255, packed >> 16].map(i64::from)
    }
}

#[inline]
pub fn add(sorts: &mut Sorts, more: Sorts, times: i64) {
    sorts.iter_mut().zip(more).for_each(|(sum, count)| *sum += count * times);
}
