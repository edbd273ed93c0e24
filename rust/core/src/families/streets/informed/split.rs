//! The sums over the last cards of the board: by their ranks, and a correction for each suit.
//!
//! Where a full board can make flushes in only one suit, its row is that of its ranks, plus what
//! that suit changes. Sums keep this form, so both parts are summed apart, each over far fewer
//! boards than there are, down to the street before.

use std::array;

use rustc_hash::FxHashMap;

use super::grid::{CHOOSE, Grid, add_times, copy};
use super::parts::{ByRanks, Maker};
use super::position::Position;
use super::task::{Method, Rows, Task};
use crate::CardSet;
use crate::cards::combinations::{Subsets, bits_of};

/// What has been worked out for positions that have the same ranks in the same places. Where the
/// task [`is_summed`](Task::is_summed), each part comes with its share of the total.
#[derive(Default)]
pub struct Parts<'a> {
    ranks: Option<(ByRanks<'a>, Vec<f64>)>,
    /// By the suit's ranks in the player's hand, in the dealer's, on the board and unseen.
    suits: FxHashMap<[u16; 4], Option<(Grid<'a>, Vec<f64>)>>,
}

pub struct Split<'a, 'p> {
    task: &'p Task<'a>,
    ranks: &'p Grid<'a>,
    suits: [Option<&'p Grid<'a>>; 4],
    /// How many cards are drawn by the street before, and by suit, how many make it matter.
    drawn: usize,
    least: [usize; 4],
    /// Each unseen card, with its suit, its rank and its place among those of its suit.
    cards: Vec<(CardSet, [usize; 3])>,
    shares: Vec<&'p [f64]>,
}

/// Some drawn cards, as each grid knows them.
#[derive(Clone, Copy, Default)]
struct Drawn {
    cards: CardSet,
    subset: u64,
    ranks: usize,
    /// By suit: how many are of it, the number of those, and that of the others' ranks.
    suits: [[usize; 3]; 4],
}

impl<'a, 'p> Split<'a, 'p> {
    /// About how many full boards are looked at, if the game can be split.
    pub fn classes(task: &Task, unseen: usize) -> Option<f64> {
        let (deal, full) = (task.game.deal, &task.levels[0]);
        let size = usize::from(deal.ranking.size);
        let least = size.saturating_sub(deal.player.max(deal.dealer));
        let sees_all = full.streets.clone().all(|street| task.game.streets[street] == deal.board);
        if full.drawn == 0 || 2 * least <= deal.board || !sees_all || !task.tables.has_one_flush() {
            return None;
        }
        // Suits can do less where the cards that might join the board are known.
        let is_open = deal.dealer > 0 && (task.hidden == deal.dealer || task.honest.is_some());
        let most_dead = (deal.board - least).saturating_sub(usize::from(!is_open));
        let sets = |size| task.tables.sets.of_size(size).len() as f64;
        let suited =
            |dead: usize| f64::from(CHOOSE[full.drawn - dead][unseen.div_ceil(4)]) * sets(dead);
        let flushes: f64 = (0..=most_dead.min(full.drawn)).map(suited).sum();
        Some(sets(full.drawn) + if task.method == Method::Flushless { 0.0 } else { 4.0 * flushes })
    }

    pub fn new(task: &'p Task<'a>, position: &Position, parts: &'p mut Parts<'a>) -> Self {
        let (maker, unseen, drawn) =
            (Maker::new(task, position), position.unseen(), task.levels[1].drawn);
        let (ranks, first_share) = parts.ranks.get_or_insert_with(|| {
            let ranks = maker.by_ranks();
            let share = share(task, &ranks.sums, None);
            (ranks, share)
        });
        let groups =
            [position.player, position.dealer, position.board(task.game.deal.board), unseen];
        let keys: [_; 4] = array::from_fn(|suit| match task.honest {
            // Honest play tells apart suits that are alike here, by which cards are up.
            Some(_) => [suit as u16; 4],
            None => groups.map(|cards| cards.suit(suit as u8)),
        });
        for (suit, key) in (0..).zip(keys) {
            parts.suits.entry(key).or_insert_with(|| {
                let grid =
                    (task.method != Method::Flushless).then(|| maker.by_suit(suit, ranks))??;
                let share = share(task, &ranks.sums, Some((&grid, unseen.suit(suit))));
                Some((grid, share))
            });
        }
        let suits = keys.map(|key| parts.suits[&key].as_ref());
        let shares =
            suits.iter().flatten().map(|(_, share)| &share[..]).chain([&first_share[..]]).collect();
        let suits = suits.map(|part| part.map(|(grid, _)| grid));
        let least =
            suits.map(|grid| grid.map_or(drawn + 1, |g| drawn.saturating_sub(g.stock.most_dead)));
        let of_suit = |suit: u8| {
            let ranks = bits_of(unseen.suit(suit)).enumerate();
            ranks.map(move |(at, rank)| (CardSet::suited(suit, 1 << rank), [suit.into(), rank, at]))
        };
        let cards = (0..4).flat_map(of_suit).collect();
        Self { task, ranks: &ranks.sums, suits, drawn, least, cards, shares }
    }

    /// Visits each set of the cards drawn by the street before the full board, with its sums in
    /// the first of the `rows`.
    pub fn visit(&self, rows: &mut Rows, mut visit: impl FnMut(u64, CardSet, &mut Rows)) {
        self.draw(&Drawn::default(), 0, self.drawn, &|_, _| true, &mut |drawn| {
            self.gather(drawn, 0..4, rows);
            visit(drawn.subset, drawn.cards, rows);
        });
    }

    /// The sum of that street's rows over all those sets. The parts' shares are right for the sets
    /// on which at most one suit matters, so only the few others are visited.
    pub fn total(&self, rows: &mut Rows, total: &mut [f64]) {
        self.shares.iter().for_each(|share| add_times(total, share, 1.0));
        let can_cross = |drawn: &Drawn, missing| {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|s| self.least[s].saturating_sub(drawn.suits[s][0]));
            (a + b).min(c + d).min(a.min(b) + c.min(d)) <= missing
        };
        let nothing = &Position::default();
        self.draw(&Drawn::default(), 0, self.drawn, &can_cross, &mut |drawn| {
            let mut add = |suits, times| {
                self.gather(drawn, suits, rows);
                let row = self.task.decide(&self.task.levels[1], nothing, CardSet::EMPTY, rows);
                add_times(total, row, times);
            };
            let mut live = 0.0;
            for suit in (0..4).filter(|&suit| drawn.suits[suit][0] >= self.least[suit]) {
                add(suit..suit + 1, -1.0);
                live += 1.0;
            }
            add(0..0, live - 1.0);
            add(0..4, 1.0);
        });
    }

    /// Adds `missing` cards, from the `first` on, for as long as the set is `wanted`.
    fn draw(
        &self,
        held: &Drawn,
        first: usize,
        missing: usize,
        wanted: &impl Fn(&Drawn, usize) -> bool,
        visit: &mut impl FnMut(&Drawn),
    ) {
        if !wanted(held, missing) {
            return;
        } else if missing == 0 {
            return visit(held);
        }
        let sets = &self.task.tables.sets;
        for (at, &(card, [suit, rank, place])) in self.cards.iter().enumerate().skip(first) {
            let mut suits = held.suits;
            for (each, [count, own, others]) in suits.iter_mut().enumerate() {
                if each == suit {
                    (*count, *own) = (*count + 1, *own + CHOOSE[*count + 1][place] as usize);
                } else {
                    *others = sets.with(*others, rank);
                }
            }
            let (cards, subset) = (held.cards | card, held.subset | 1 << at);
            let drawn = Drawn { cards, subset, ranks: sets.with(held.ranks, rank), suits };
            self.draw(&drawn, at + 1, missing - 1, wanted, visit);
        }
    }

    /// The sums of the ranks, with what some of the `suits` change.
    #[inline(always)]
    fn gather(&self, drawn: &Drawn, suits: std::ops::Range<usize>, rows: &mut Rows) {
        copy(&mut rows.0, self.ranks.row(self.drawn, 0, drawn.ranks));
        for suit in suits {
            let [count, own, others] = drawn.suits[suit];
            if let Some(grid) = self.suits[suit].filter(|_| count >= self.least[suit]) {
                add_times(&mut rows.0, grid.row(self.drawn - count, own, others), 1.0);
            }
        }
    }
}

/// The total of the street before the full board if ranks were all; or, given the grid and the
/// unseen ranks of a `suit`, what that suit alone would add to it.
fn share(task: &Task, ranks: &Grid, suit: Option<(&Grid, u16)>) -> Vec<f64> {
    let (level, sets, nothing) = (&task.levels[1], &task.tables.sets, &Position::default());
    let (mut total, rows) = (vec![0.0; task.width(level)], &mut task.rows());
    if !task.is_summed() {
        return total;
    }
    let (stock, singles) = suit.map_or((ranks.stock, 0), |(grid, singles)| (grid.stock, singles));
    let singles = Vec::from_iter(bits_of(singles));
    let mut add = |by_ranks: &[f64], change: &[f64], times| {
        copy(&mut rows.0, by_ranks);
        add_times(&mut rows.0, change, 1.0);
        add_times(&mut total, task.decide(level, nothing, CardSet::EMPTY, rows), times);
    };
    // By the ranks of the whole set, how many there are on which the suit matters.
    let (all, first) = (sets.of_size(level.drawn), sets.of_size(level.drawn).start);
    let mut counts = vec![0.0; all.len()];
    for dead in 0..=stock.most_dead.min(level.drawn) {
        let ways =
            Vec::from_iter(sets.of_size(dead).map(|at| (at, sets.all[at].ways(&stock.dead))));
        for (place, subset) in Subsets::new(singles.len(), level.drawn - dead).enumerate() {
            let number = sets.adding(0, bits_of(subset).map(|at| singles[at]));
            for &(others, ways) in ways.iter().filter(|(_, ways)| *ways > 0.0) {
                let number = sets.adding(number, sets.all[others].ranks());
                counts[number - first] += ways;
                if let Some((grid, _)) = suit {
                    add(ranks.row(level.drawn, 0, number), grid.row(dead, place, others), ways);
                }
            }
        }
    }
    for (number, count) in all.zip(counts).filter(|&(_, count)| count > 0.0) {
        add(ranks.row(level.drawn, 0, number), &[], if suit.is_some() { -count } else { count });
    }
    total
}
