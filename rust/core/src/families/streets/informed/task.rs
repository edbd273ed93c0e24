//! Going back through the streets, for positions of one shape.

use std::ops::Range;

use super::dealer::{Duel, Sorts, Tables};
use super::grid::{CHOOSE, Grid, Stock, add_times, copy};
use super::plan::Plan;
use super::position::{Position, Shape};
use super::split::{Parts, Split};
use crate::cards::combinations::{Subsets, bits_of, choose};
use crate::families::streets::exact::{Solution, results};
use crate::families::streets::{Game, RESULTS};
use crate::parallel::Progress;
use crate::{CardSet, Error, Result, Strength, evaluate};

/// Of the sums that one thread holds.
const MOST_BYTES: f64 = (1 << 28) as f64;
/// For one position.
const MOST_SECONDS: f64 = 60.0;

/// How positions are valued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Quick,
    /// Dealing every card, for comparison.
    Plain,
    /// Where the board is split, by ranks alone. That is a rough guide, at a fraction of the cost.
    Flushless,
}

/// The streets that are played with so many of the board's unknown cards `drawn`.
pub struct Level {
    pub drawn: usize,
    pub streets: Range<usize>,
    /// The ways to finish the deal: the board in order, then the dealer's cards.
    pub deals: f64,
}

/// A row, and room for the next.
#[derive(Clone)]
pub struct Rows(pub Vec<f64>, Vec<f64>);

pub struct Task<'a> {
    pub game: &'a Game,
    pub tables: &'a Tables,
    pub plan: Plan,
    pub honest: Option<&'a Solution>,
    pub method: Method,
    pub hidden: usize,
    /// From the full board down to no card drawn.
    pub levels: Vec<Level>,
    /// Where these settle it, the row of a full board by band and result.
    settled: Vec<Vec<f64>>,
    by_ranks: bool,
    is_split: bool,
    /// About how long a position takes.
    pub nanoseconds: f64,
}

impl<'a> Task<'a> {
    /// Decides the streets from `first` on.
    pub fn new(
        (game, tables): (&'a Game, &'a Tables),
        shape: Shape,
        first: usize,
        (kinds, honest): (&[usize], Option<&'a Solution>),
        method: Method,
    ) -> Result<Self> {
        let (deal, plain) = (&game.deal, method == Method::Plain);
        shape.check(deal)?;
        let (unseen, to_come) = (shape.unseen(deal), shape.to_come(deal));
        let hidden = deal.dealer - shape.dealer;
        let drawn = |shown: usize| shown.saturating_sub(shape.turned).min(to_come);
        let from = |cards| first + game.streets[first..].partition_point(|&s| drawn(s) < cards);
        let level = |drawn: usize| {
            let boards: f64 = (drawn..to_come).map(|gone| (unseen - gone) as f64).product();
            let hands = choose((unseen - to_come) as u64, hidden as u64) as f64;
            Level { drawn, streets: from(drawn)..from(drawn + 1), deals: boards * hands }
        };
        let is_needed = |l: &Level| !l.streets.is_empty() || l.drawn == 0 || l.drawn == to_come;
        let levels: Vec<_> = (0..=to_come).rev().map(level).filter(is_needed).collect();
        let plan = Plan::new(game, kinds, honest.is_some());
        let (dealer, by_ranks) = tables.cost(unseen - to_come, hidden);
        let mut task = Self {
            game,
            tables,
            plan,
            honest,
            method,
            hidden,
            levels,
            settled: Vec::new(),
            by_ranks: by_ranks && !plain,
            is_split: false,
            nanoseconds: 0.0,
        };
        if hidden == 0 && !plain && !task.reads_cards(&task.levels[0]) {
            task.settled = (0..game.bands.len() * RESULTS).map(|at| task.settle(at)).collect();
        }

        let row = |level: &Level| {
            let moves = level.streets.clone().flat_map(|street| &task.plan.streets[street].nodes);
            let moves: usize = moves.map(|(_, moves)| moves.len()).sum();
            let asks = usize::from(honest.is_some()) * level.streets.len();
            (15 + 4 * moves + 300 * asks + 2 * task.width(level)) as f64
        };
        let sets = |level: &Level| f64::from(CHOOSE[level.drawn][unseen]);
        let full = &task.levels[0];
        let board =
            if task.settled.is_empty() { dealer + row(full) } else { task.width(full) as f64 };
        let dense = sets(full) * (board + 25.0);
        let split = Split::classes(&task, unseen).filter(|_| !plain).map(|n| n * (board + 5.0));
        let earlier: f64 = task.levels[1..].iter().map(|level| sets(level) * row(level)).sum();
        let is_split = split.is_some_and(|split| split < dense);
        let earlier = if is_split && task.is_summed() { earlier / 4.0 } else { earlier };
        let held = task.levels[usize::from(is_split)..].iter().filter(|level| level.drawn > 0);
        let held = held.map(|l| f64::from(CHOOSE[l.drawn - 1][unseen]) * task.width(l) as f64);
        let rows = held.chain([2e4 * task.width(full) as f64]).fold(0.0, f64::max);
        task.nanoseconds = 300.0 + earlier + split.map_or(dense, |split| split.min(dense));
        task.is_split = is_split;
        if 16.0 * rows > MOST_BYTES || task.nanoseconds > 1e9 * MOST_SECONDS {
            return Err(Error::Invalid(
                "the game is too large to value with those cards known".into(),
            ));
        }
        Ok(task)
    }

    /// Of the rows that a level gives.
    pub fn width(&self, level: &Level) -> usize {
        self.plan.width(level.streets.start)
    }

    /// Whether a level's moves depend on more than the sums that lie ahead.
    #[inline]
    pub fn reads_cards(&self, level: &Level) -> bool {
        level.streets.clone().any(|at| self.honest.is_some() || self.plan.streets[at].has_needs)
    }

    /// Whether the level before the full board needs only its total, which the sums ahead settle.
    pub fn is_summed(&self) -> bool {
        self.levels.len() == 3 && !self.reads_cards(&self.levels[1])
    }

    pub fn rows(&self) -> Rows {
        let widths = (0..=self.game.streets.len()).map(|street| self.plan.width(street));
        let row = vec![0.0; widths.max().unwrap_or(0)];
        Rows(row.clone(), row)
    }

    /// The ways to finish the deal from a position.
    pub fn deals(&self) -> f64 {
        self.levels.last().map_or(1.0, |level| level.deals)
    }

    /// The position's row. Positions with the same ranks may share `parts`, unless play is honest.
    pub fn value(
        &self,
        position: &Position,
        parts: &mut Parts<'a>,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let (unseen, rows) = (position.unseen(), &mut self.rows());
        let known = position.board(self.game.deal.board);
        if let [level] = &self.levels[..] {
            return Ok(self.showdown(position, known, unseen, rows)[..self.width(level)].to_vec());
        }
        let cards: Vec<_> = unseen.singles().collect();
        let set = |subset: u64| bits_of(subset).fold(CardSet::EMPTY, |all, at| all | cards[at]);
        let mut later: Option<Grid> = None;
        for (at, level) in self.levels.iter().enumerate().skip(self.is_split.into()) {
            let (width, next) = (self.width(level), self.levels.get(at + 1).map_or(0, |l| l.drawn));
            let stock = Stock { singles: cards.len(), ..Stock::default() };
            let sets = &self.tables.sets;
            let mut grid = (next > 0).then(|| Grid::new(sets, stock, level.drawn - 1, width));
            let mut total = vec![0.0; width];
            let mut add = |subset: u64, row: &[f64]| match &mut grid {
                Some(grid) => grid.add(0, subset, &row[..width]),
                None => add_times(&mut total, row, 1.0),
            };
            let subsets = Subsets::new(cards.len(), level.drawn);
            if let Some(later) = &later {
                for (number, subset) in subsets.enumerate() {
                    copy(&mut rows.0, later.row(0, number, 0));
                    add(subset, self.decide(level, position, set(subset), rows));
                }
            } else if self.is_split && self.is_summed() {
                Split::new(self, position, parts).total(rows, &mut total);
            } else if self.is_split {
                Split::new(self, position, parts).visit(rows, |subset, drawn, rows| {
                    add(subset, self.decide(level, position, drawn, rows));
                });
            } else {
                for subset in subsets {
                    let drawn = set(subset);
                    add(subset, self.showdown(position, known | drawn, unseen - drawn, rows));
                    progress.check()?;
                }
            }
            if level.drawn == 0 {
                return Ok(total);
            }
            later = Some(grid.map(|grid| grid.down_to(next)).unwrap_or_else(|| {
                let orders = (1..=level.drawn).product::<usize>() as f64;
                total.iter_mut().for_each(|sum| *sum *= orders);
                let mut whole = Grid::new(sets, stock, 0, width);
                whole.add(0, 1, &total);
                whole
            }));
        }
        unreachable!("the last level has no card drawn")
    }

    /// The row of a full `board`.
    #[inline]
    fn showdown<'r>(
        &'r self,
        position: &Position,
        board: CardSet,
        unseen: CardSet,
        rows: &'r mut Rows,
    ) -> &'r [f64] {
        let player = evaluate(position.player | board, self.game.deal.ranking).bits() as i32;
        let duel = Duel { tables: self.tables, player, hidden: self.hidden };
        let sorts = match (self.game.deal.dealer, self.by_ranks) {
            (0, _) => [1, 0, 0],
            (_, true) => duel.quickly(position.dealer | board, unseen),
            (_, false) => duel.plainly(position.dealer | board, unseen),
        };
        let band = self.band(player);
        if let Some(row) = self.settled(band, sorts) {
            return row;
        }
        self.price(player, band, sorts, rows);
        self.decide(&self.levels[0], position, board - position.board(self.game.deal.board), rows)
    }

    #[inline(always)]
    pub fn band(&self, player: i32) -> usize {
        self.game.band(Strength(player as u32))
    }

    #[inline(always)]
    pub fn price(
        &self,
        player: i32,
        band: usize,
        [beaten, tied, unqualified]: Sorts,
        rows: &mut Rows,
    ) {
        let qualifies =
            Strength(player as u32) >= self.game.qualifier || self.game.deal.dealer == 0;
        let counts = [self.levels[0].deals as i64, beaten, tied, unqualified];
        self.plan.price(band, results(counts, qualifies), &mut rows.0);
    }

    /// The row of a full board, if the dealer has one hand and the cards say no more than that.
    #[inline(always)]
    pub fn settled(&self, band: usize, [beaten, tied, unqualified]: Sorts) -> Option<&[f64]> {
        let result = (2 * beaten + tied + 3 * unqualified) as usize;
        self.settled.get(band * RESULTS + result).map(|row| &row[..])
    }

    fn settle(&self, at: usize) -> Vec<f64> {
        let (mut rows, mut results) = (self.rows(), [0; RESULTS]);
        results[at % RESULTS] = 1;
        self.plan.price(at / RESULTS, results, &mut rows.0);
        self.decide(&self.levels[0], &Position::default(), CardSet::EMPTY, &mut rows).to_vec()
    }

    /// Takes the first of the `rows` back through a level's streets.
    #[inline(always)]
    pub fn decide<'r>(
        &self,
        level: &Level,
        position: &Position,
        drawn: CardSet,
        rows: &'r mut Rows,
    ) -> &'r [f64] {
        for street in level.streets.clone().rev() {
            let board = || position.board(self.game.streets[street]) | drawn;
            let hand = match self.plan.streets[street].has_needs {
                true => evaluate(position.player | board(), self.game.deal.ranking).bits() as i32,
                false => 0,
            };
            let honest = self.honest.map(|solution| {
                let at = solution.row(position.up, board()).position(position.player);
                move |node| solution.choices(node)[at].into()
            });
            self.plan.decide(street, (hand, level.deals), honest, &rows.0, &mut rows.1);
            std::mem::swap(&mut rows.0, &mut rows.1);
        }
        &rows.0
    }
}
