//! The rows of full boards, summed down to the street before: by ranks, and what each suit changes.

use std::array;

use super::dealer::{Duel, Sorts, add};
use super::grid::{Grid, Stock, combine, copy};
use super::position::Position;
use super::ranks::{ByRank, Multiset, copies};
use super::task::{Rows, Task};
use crate::CardSet;
use crate::cards::combinations::{Subsets, bits_of};

/// A full board by its ranks, and its showdown if nobody has a flush.
#[derive(Clone, Copy, Default)]
struct Unsuited {
    player: i32,
    band: usize,
    /// The dealer's strength; or with cards hidden, the number of the known ones.
    dealer: i32,
    sorts: Sorts,
}

pub struct ByRanks<'a> {
    boards: Vec<Unsuited>,
    rows: Vec<f64>,
    pub sums: Grid<'a>,
}

pub struct Maker<'a, 'p> {
    task: &'p Task<'a>,
    position: &'p Position,
    /// Its known cards, and the position without them.
    board: CardSet,
    hands: Position,
    /// By suit, the fewest cards on the board with which it can matter.
    least: [usize; 4],
    reads_cards: bool,
}

impl<'a, 'p> Maker<'a, 'p> {
    pub fn new(task: &'p Task<'a>, position: &'p Position) -> Self {
        let deal = task.game.deal;
        let (dealer, hidden) = match task.honest {
            Some(_) => (position.up, deal.dealer - deal.up),
            None => (position.dealer, task.hidden),
        };
        let least = array::from_fn(|suit| {
            let count = |cards: CardSet| cards.suit(suit as u8).count_ones() as usize;
            usize::from(deal.ranking.size) - count(position.player).max(count(dealer) + hidden)
        });
        let hands = Position { board: Default::default(), ..*position };
        let (board, reads_cards) = (position.board(deal.board), task.reads_cards(&task.levels[0]));
        Self { task, position, board, hands, least, reads_cards }
    }

    pub fn by_ranks(&self) -> ByRanks<'a> {
        let (task, sets, full) = (self.task, &self.task.tables.sets, &self.task.levels[0]);
        let (width, dead) = (task.width(full), copies(self.position.unseen()));
        let mut boards = vec![Unsuited::default(); sets.of_size(full.drawn).len()];
        let mut rows = vec![0.0; boards.len() * width];
        task.tables.simd.vectorize(
            #[inline(always)]
            || self.fill_ranks(&dead, &mut boards, &mut rows),
        );
        let stock = Stock { singles: 0, dead, most_dead: full.drawn };
        let mut sums = Grid::new(sets, stock, full.drawn - 1, width);
        sums.add(full.drawn, 0, &rows);
        ByRanks { boards, rows, sums: sums.down_to(task.levels[1].drawn) }
    }

    #[inline(always)]
    fn fill_ranks(&self, unseen: &ByRank, boards: &mut [Unsuited], all: &mut [f64]) {
        let Self { task, position, .. } = *self;
        let (tables, sets, full) = (task.tables, &task.tables.sets, &task.levels[0]);
        let (known, width, rows) =
            (sets.adding_cards(0, self.board), task.width(full), &mut task.rows());
        for (at, drawn) in sets.of_size(full.drawn).enumerate() {
            let set = &sets.all[drawn];
            if !set.fits(unseen) {
                continue;
            }
            let number = if known == 0 { drawn } else { sets.adding(known, set.ranks()) };
            let player = tables.player.with_cards(sets, number, position.player);
            let (duel, band) = (Duel { tables, player, hidden: task.hidden }, task.band(player));
            let (dealer, sorts) = if task.hidden > 0 {
                let known = sets.adding_cards(number, position.dealer);
                (known as i32, duel.by_ranks(known, &without(unseen, set)))
            } else if position.dealer.is_empty() {
                (0, [1, 0, 0])
            } else {
                let dealer = tables.dealer.with_cards(sets, number, position.dealer);
                (dealer, duel.against(dealer))
            };
            boards[at] = Unsuited { player, band, dealer, sorts };
            // A board whose ranks force a flush has this row taken off again, so any will do.
            let example = || self.spread(sets.all[number].ranks());
            copy(&mut all[at * width..][..width], self.row(&boards[at], example, rows));
        }
    }

    /// What a suit changes, if the board can have enough of it.
    pub fn by_suit(&self, suit: u8, ranks: &ByRanks) -> Option<Grid<'a>> {
        let (task, sets, full) = (self.task, &self.task.tables.sets, &self.task.levels[0]);
        let (unseen, held) = (self.position.unseen(), self.board.suit(suit).count_ones());
        let short = self.least[usize::from(suit)].saturating_sub(held as usize);
        let singles = unseen.suit(suit).count_ones() as usize;
        let most_dead = full.drawn.checked_sub(short).filter(|_| singles >= short)?;
        let others = unseen - CardSet::suited(suit, unseen.suit(suit));
        let stock = Stock { singles, dead: copies(others), most_dead };
        let mut sums = Grid::new(sets, stock, full.drawn - 1, task.width(full));
        for dead in 0..=most_dead {
            task.tables.simd.vectorize(
                #[inline(always)]
                || self.fill_suit(suit, (dead, others), ranks, &mut sums),
            );
        }
        Some(sums.down_to(task.levels[1].drawn))
    }

    /// Adds the boards that draw so many `dead` cards from the `others`, and the rest from the suit.
    #[inline(always)]
    fn fill_suit(
        &self,
        suit: u8,
        (dead, others): (usize, CardSet),
        ranks: &ByRanks,
        sums: &mut Grid,
    ) {
        let Self { task, position, .. } = *self;
        let (tables, sets, full) = (task.tables, &task.tables.sets, &task.levels[0]);
        let (width, first, rows) =
            (task.width(full), sets.of_size(full.drawn).start, &mut task.rows());
        let (unseen, held, left) =
            (position.unseen().suit(suit), self.board.suit(suit), copies(others));
        let (singles, all) = (Vec::from_iter(bits_of(unseen)), copies(position.unseen()));
        let fitting =
            sets.all[sets.of_size(dead)].iter().enumerate().filter(|(_, set)| set.fits(&left));
        let fitting =
            Vec::from_iter(fitting.map(|(at, set)| (at * width, set, without(&left, set))));
        let mut block = vec![0.0; sets.of_size(dead).len() * width];
        for subset in Subsets::new(singles.len(), full.drawn - dead) {
            let drawn = bits_of(subset).fold(0u16, |ranks, at| ranks | 1 << singles[at]);
            let (number, theirs) =
                (sets.adding(0, bits_of(drawn)), position.dealer.suit(suit) | held | drawn);
            let own_flush = tables.flushes[usize::from(position.player.suit(suit) | held | drawn)];
            let (own_band, their_flush) =
                (task.band(own_flush), tables.flushes[usize::from(theirs)]);
            for (place, set, left) in &fitting {
                let at = sets.adding(number, set.ranks()) - first;
                let mut board = ranks.boards[at];
                let is_better = own_flush > board.player;
                (board.player, board.band) =
                    (board.player.max(own_flush), board.band.max(own_band));
                let duel = Duel { tables, player: board.player, hidden: task.hidden };
                if task.hidden > 0 {
                    let known = board.dealer as usize;
                    if is_better {
                        board.sorts = duel.by_ranks(known, &without(&all, &sets.all[first + at]));
                    }
                    add(&mut board.sorts, duel.by_flushes(known, left, theirs, unseen & !drawn));
                } else if !position.dealer.is_empty() {
                    board.sorts = duel.against(board.dealer.max(their_flush));
                }
                let example = || {
                    set.ranks().try_fold(
                        self.board | CardSet::suited(suit, drawn),
                        |board, rank| {
                            Some(board | ((others - board) & of_rank(rank)).singles().next()?)
                        },
                    )
                };
                let change = &mut block[*place..][..width];
                copy(change, self.row(&board, example, rows));
                combine(change, &ranks.rows[at * width..], |with, without| with - without);
            }
            sums.add(dead, subset, &block);
        }
    }

    /// The row of the full boards that are like an `example`, if there is one.
    #[inline(always)]
    fn row<'r>(
        &'r self,
        board: &Unsuited,
        example: impl FnOnce() -> Option<CardSet>,
        rows: &'r mut Rows,
    ) -> &'r [f64] {
        let task = self.task;
        if let Some(row) = task.settled(board.band, board.sorts) {
            return row;
        }
        task.price(board.player, board.band, board.sorts, rows);
        match if self.reads_cards { example() } else { Some(CardSet::EMPTY) } {
            Some(cards) => task.decide(&task.levels[0], &self.hands, cards, rows),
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

#[inline(always)]
fn without(copies: &ByRank, set: &Multiset) -> ByRank {
    let mut left = *copies;
    for rank in 0..16 {
        left[rank] -= i32::from(set.counts[rank]);
    }
    left
}

fn of_rank(rank: usize) -> CardSet {
    CardSet::from_bits(0x0001_0001_0001_0001 << rank)
}
