//! The sums over the last cards of the board: by their ranks, and a correction for each suit.
//!
//! Where a full board can make flushes in only one suit, its row is that of its ranks, plus what
//! that suit changes. Sums keep this form, so both parts are summed apart, each over far fewer
//! boards than there are, down to the street before.

use std::array;

use rustc_hash::FxHashMap;

use super::dealer::{Duel, Sorts, add};
use super::grid::{CHOOSE, Grid, Stock, add_times};
use super::position::Position;
use super::ranks::{ByRank, copies, places};
use super::task::{Rows, Task};
use crate::CardSet;
use crate::cards::combinations::Subsets;

/// A full board by its ranks, and its showdown if nobody has a flush.
#[derive(Clone, Copy, Default)]
struct Unsuited {
    player: i32,
    /// The dealer's strength; or with cards hidden, the number of the known ones.
    dealer: i32,
    sorts: Sorts,
}

struct ByRanks<'a> {
    boards: Vec<Unsuited>,
    rows: Vec<f64>,
    sums: Grid<'a>,
}

/// What has been worked out for positions that have the same ranks in the same places.
#[derive(Default)]
pub struct Parts<'a> {
    ranks: Option<ByRanks<'a>>,
    /// By the suit's ranks in the player's hand, in the dealer's, on the board and unseen.
    suits: FxHashMap<[u16; 4], Option<Grid<'a>>>,
}

pub struct Split<'a, 'p> {
    task: &'p Task<'a>,
    ranks: &'p Grid<'a>,
    suits: [Option<&'p Grid<'a>>; 4],
    /// Each unseen card, with its suit, its rank and its place among those of its suit.
    cards: Vec<(CardSet, [usize; 3])>,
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
        Some(sets(full.drawn) + 4.0 * flushes)
    }

    pub fn new(task: &'p Task<'a>, position: &Position, parts: &'p mut Parts<'a>) -> Self {
        let (deal, unseen) = (task.game.deal, position.unseen());
        let (dealer, hidden) = match task.honest {
            Some(_) => (position.up, deal.dealer - deal.up),
            None => (position.dealer, task.hidden),
        };
        let least = array::from_fn(|suit| {
            let count = |cards: CardSet| cards.suit(suit as u8).count_ones() as usize;
            usize::from(deal.ranking.size) - count(position.player).max(count(dealer) + hidden)
        });
        let maker = Maker { task, position, board: position.board(deal.board), least };
        let ranks = parts.ranks.get_or_insert_with(|| maker.by_ranks());
        let groups = [position.player, position.dealer, maker.board, unseen];
        let keys: [_; 4] = array::from_fn(|suit| groups.map(|cards| cards.suit(suit as u8)));
        for (suit, key) in (0..).zip(keys) {
            // Honest play tells apart suits that are alike here, by which cards are up.
            let key = if task.honest.is_some() { [suit.into(); 4] } else { key };
            parts.suits.entry(key).or_insert_with(|| maker.by_suit(suit, ranks));
        }
        let grid = |suit: usize| {
            let key = if task.honest.is_some() { [suit as u16; 4] } else { keys[suit] };
            parts.suits[&key].as_ref()
        };
        let of_suit = |suit: u8| {
            let ranks = places(unseen.suit(suit)).enumerate();
            ranks.map(move |(at, rank)| (CardSet::suited(suit, 1 << rank), [suit.into(), rank, at]))
        };
        let cards = (0..4).flat_map(of_suit).collect();
        Self { task, ranks: &ranks.sums, suits: array::from_fn(grid), cards }
    }

    /// Visits each set of the cards drawn by the street before the full board, with its sums in
    /// the first of the `rows`.
    pub fn visit(&self, rows: &mut Rows, mut visit: impl FnMut(u64, CardSet, &mut Rows)) {
        match self.task.levels[1].drawn {
            0 => self.give(&Drawn::default(), rows, &mut visit),
            cards => self.draw(&Drawn::default(), 0, cards, rows, &mut visit),
        }
    }

    fn draw(
        &self,
        held: &Drawn,
        first: usize,
        missing: usize,
        rows: &mut Rows,
        visit: &mut impl FnMut(u64, CardSet, &mut Rows),
    ) {
        let sets = &self.task.tables.sets;
        for (at, &(card, [suit, rank, place])) in self.cards.iter().enumerate().skip(first) {
            let suits = array::from_fn(|each| match held.suits[each] {
                [count, own, others] if each == suit => {
                    [count + 1, own + CHOOSE[count + 1][place] as usize, others]
                }
                [count, own, others] => [count, own, sets.with(others, rank)],
            });
            let (cards, subset) = (held.cards | card, held.subset | 1 << at);
            let drawn = Drawn { cards, subset, ranks: sets.with(held.ranks, rank), suits };
            if missing == 1 {
                self.give(&drawn, rows, visit);
            } else {
                self.draw(&drawn, at + 1, missing - 1, rows, visit);
            }
        }
    }

    #[inline(always)]
    fn give(
        &self,
        drawn: &Drawn,
        rows: &mut Rows,
        visit: &mut impl FnMut(u64, CardSet, &mut Rows),
    ) {
        let cards = self.task.levels[1].drawn;
        let by_ranks = self.ranks.row(cards, 0, drawn.ranks);
        rows.0[..by_ranks.len()].copy_from_slice(by_ranks);
        for (grid, [count, own, others]) in self.suits.iter().zip(drawn.suits) {
            if let Some(grid) = grid.filter(|grid| cards - count <= grid.stock.most_dead) {
                add_times(&mut rows.0, grid.row(cards - count, own, others), 1.0);
            }
        }
        visit(drawn.subset, drawn.cards, rows);
    }
}

struct Maker<'a, 'p> {
    task: &'p Task<'a>,
    position: &'p Position,
    /// Its known cards.
    board: CardSet,
    /// By suit, the fewest cards on the board with which it can matter.
    least: [usize; 4],
}

impl<'a> Maker<'a, '_> {
    fn by_ranks(&self) -> ByRanks<'a> {
        let Self { task, position, .. } = *self;
        let (tables, sets, full) = (task.tables, &task.tables.sets, &task.levels[0]);
        let (width, dead) = (task.width(full), copies(position.unseen()));
        let (known, numbers) = (sets.adding_cards(0, self.board), sets.of_size(full.drawn));
        let mut boards = vec![Unsuited::default(); numbers.len()];
        let (mut all, rows) = (vec![0.0; numbers.len() * width], &mut task.rows());
        let places = boards.iter_mut().zip(all.chunks_exact_mut(width));
        for (set, (board, row)) in sets.all[numbers].iter().zip(places) {
            if !set.fits(&dead) {
                continue;
            }
            let number = sets.adding(known, set.ranks());
            let player = tables.player.with_cards(sets, number, position.player);
            let duel = Duel { tables, player, hidden: task.hidden };
            let (dealer, sorts) = if task.hidden > 0 {
                let known = sets.adding_cards(number, position.dealer);
                (known as i32, duel.by_ranks(known, without(dead, set.ranks())))
            } else if position.dealer.is_empty() {
                (0, [1, 0, 0])
            } else {
                let dealer = tables.dealer.with_cards(sets, number, position.dealer);
                (dealer, duel.against(dealer))
            };
            *board = Unsuited { player, dealer, sorts };
            // A board whose ranks force a flush has this row taken off again, so any will do.
            let example = || self.spread(sets.all[number].ranks());
            row.copy_from_slice(&self.row(player, sorts, example, rows)[..width]);
        }
        let stock = Stock { singles: 0, dead, most_dead: full.drawn };
        let mut sums = Grid::new(sets, stock, full.drawn - 1, width);
        sums.add(full.drawn, 0, &all);
        ByRanks { boards, rows: all, sums: sums.down_to(task.levels[1].drawn) }
    }

    /// What a suit changes, if the board can have enough of it.
    fn by_suit(&self, suit: u8, ranks: &ByRanks) -> Option<Grid<'a>> {
        let Self { task, position, .. } = *self;
        let (tables, sets, full) = (task.tables, &task.tables.sets, &task.levels[0]);
        let (width, unseen, held) = (task.width(full), position.unseen(), self.board.suit(suit));
        let short = self.least[usize::from(suit)].saturating_sub(held.count_ones() as usize);
        let (others, all) = (unseen - CardSet::suited(suit, unseen.suit(suit)), copies(unseen));
        let singles: Vec<_> = places(unseen.suit(suit)).collect();
        let most_dead = full.drawn.checked_sub(short).filter(|_| singles.len() >= short)?;
        let stock = Stock { singles: singles.len(), dead: copies(others), most_dead };
        let mut sums = Grid::new(sets, stock, full.drawn - 1, width);
        let (rows, first) = (&mut task.rows(), sets.of_size(full.drawn).start);
        for dead in 0..=most_dead {
            let numbers = sets.of_size(dead);
            let mut block = vec![0.0; numbers.len() * width];
            let fitting = sets.all[numbers].iter().enumerate();
            let fitting: Vec<_> = fitting.filter(|(_, set)| set.fits(&stock.dead)).collect();
            for subset in Subsets::new(singles.len(), full.drawn - dead) {
                let drawn = places(subset).fold(0u16, |ranks, at| ranks | 1 << singles[at]);
                let (number, left) = (sets.adding(0, places(drawn)), without(all, places(drawn)));
                let [own, theirs] =
                    [position.player, position.dealer].map(|hand| hand.suit(suit) | held | drawn);
                let [own_flush, their_flush] =
                    [own, theirs].map(|r| tables.flushes[usize::from(r)]);
                for &(place, set) in &fitting {
                    let at = sets.adding(number, set.ranks()) - first;
                    let plain = &ranks.boards[at];
                    let player = plain.player.max(own_flush);
                    let duel = Duel { tables, player, hidden: task.hidden };
                    let mut sorts = plain.sorts;
                    if task.hidden > 0 {
                        let (known, left) = (plain.dealer as usize, without(left, set.ranks()));
                        if player != plain.player {
                            sorts = duel.by_ranks(known, left);
                        }
                        let rest = unseen.suit(suit) & !drawn;
                        add(&mut sorts, duel.by_flushes(known, left, theirs, rest), 1);
                    } else if !position.dealer.is_empty() {
                        sorts = duel.against(plain.dealer.max(their_flush));
                    }
                    let example = || {
                        let board = self.board | CardSet::suited(suit, drawn);
                        set.ranks().try_fold(board, |board, rank| {
                            Some(board | ((others - board) & of_rank(rank)).singles().next()?)
                        })
                    };
                    let terms = self.row(player, sorts, example, rows).iter();
                    let terms = terms.zip(&ranks.rows[at * width..][..width]);
                    for (change, (with, without)) in block[place * width..].iter_mut().zip(terms) {
                        *change = with - without;
                    }
                }
                sums.add(dead, subset, &block);
            }
        }
        Some(sums.down_to(task.levels[1].drawn))
    }

    /// The row of the full boards that are like an `example`, if there is one.
    #[inline(always)]
    fn row<'r>(
        &'r self,
        player: i32,
        sorts: Sorts,
        example: impl FnOnce() -> Option<CardSet>,
        rows: &'r mut Rows,
    ) -> &'r [f64] {
        let (task, full) = (self.task, &self.task.levels[0]);
        if let Some(row) = task.settled(player, sorts) {
            return row;
        }
        task.price(player, sorts, rows);
        let board = if task.reads_cards(full) { example() } else { Some(CardSet::EMPTY) };
        let position = Position { board: Default::default(), ..*self.position };
        match board {
            Some(board) => task.decide(full, &position, board, rows),
            None => &rows.0,
        }
    }

    /// A board of these ranks on which no suit matters, of cards that honest play has not seen.
    fn spread(&self, ranks: impl Iterator<Item = usize> + Clone) -> Option<CardSet> {
        self.spread_from(CardSet::EMPTY, ranks, self.least)
    }

    fn spread_from(
        &self,
        board: CardSet,
        mut ranks: impl Iterator<Item = usize> + Clone,
        room: [usize; 4],
    ) -> Option<CardSet> {
        let Some(rank) = ranks.next() else { return Some(board) };
        let taken = board | self.position.player | self.position.up;
        (0..4).filter(|&suit| room[suit] > 1).find_map(|suit| {
            let (card, mut room) = (CardSet::suited(suit as u8, 1 << rank) - taken, room);
            room[suit] -= 1;
            (!card.is_empty()).then(|| self.spread_from(board | card, ranks.clone(), room))?
        })
    }
}

#[inline]
fn without(mut copies: ByRank, ranks: impl Iterator<Item = usize>) -> ByRank {
    ranks.for_each(|rank| copies[rank] -= 1);
    copies
}

fn of_rank(rank: usize) -> CardSet {
    CardSet::from_bits(0x0001_0001_0001_0001 << rank)
}
