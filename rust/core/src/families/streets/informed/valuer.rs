//! Valuing, playing and counting many positions, on all threads.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::census;
use super::dealer::Tables;
use super::grid::add_times;
use super::plan::{Move, best};
use super::position::{Position, Shape};
use super::split::Parts;
use super::task::{Method, Task};
use crate::families::streets::exact::Solution;
use crate::families::streets::{Ending, Game, Next, RESULTS};
use crate::parallel::Progress;
use crate::{Card, CardSet, Error, Result, evaluate};

/// First moves are remembered if there are no more positions than this.
const MOST_REMEMBERED: f64 = 300_000.0;

/// Best play over every deal. Nets are in the game's units.
pub struct Totals {
    /// The sum of the nets, over so many `deals`.
    pub net: i128,
    pub deals: i128,
    /// The mean of the net's square, and then the share of each kind of ending.
    pub means: Vec<f64>,
}

/// A game, ready to be played with more cards known than its rules show.
pub struct Valuer {
    pub game: Game,
    tables: Tables,
    /// Each ending's kind, by which results are grouped.
    kinds: Vec<usize>,
    method: Method,
    first_moves: Mutex<FxHashMap<[[u16; 9]; 4], usize>>,
}

impl Valuer {
    pub fn new(game: Game, kinds: Vec<usize>, method: Method) -> Result<Self> {
        game.check()?;
        if kinds.len() != game.endings.len() || kinds.iter().any(|&kind| kind >= kinds.len()) {
            return Err(Error::Invalid("each ending needs a kind".into()));
        }
        Ok(Self { tables: Tables::new(&game), game, kinds, method, first_moves: Mutex::default() })
    }

    fn task<'a>(
        &'a self,
        shape: Shape,
        first: usize,
        more: (&[usize], Option<&'a Solution>),
    ) -> Result<Task<'a>> {
        Task::new((&self.game, &self.tables), shape, first, more, self.method)
    }

    fn kind_count(&self) -> usize {
        self.kinds.iter().max().map_or(0, |kind| kind + 1)
    }

    /// For the moves of a street.
    fn advisor(&self, shape: Shape, street: usize) -> Result<Task<'_>> {
        if shape.turned != self.game.streets[street].min(self.game.deal.board - shape.coming) {
            return Err(Error::card_count(self.game.streets[street], shape.turned));
        }
        self.task(shape, street + 1, (&[], None))
    }

    /// About the seconds that one thread takes over a position of [`sample`](Self::sample).
    pub fn seconds(&self, shape: Shape, honest: Option<&Solution>) -> Result<f64> {
        Ok(self.task(shape, 0, (&self.kinds, honest))?.nanoseconds / 1e9)
    }

    /// The same for [`count`](Self::count), if that can be exact.
    pub fn seconds_to_count(&self, shape: Shape) -> Option<f64> {
        let task = self.task(shape, 0, (&self.kinds, None)).ok()?;
        let most = self.game.endings.iter().flat_map(Ending::nets).map(|net| net.unsigned_abs());
        // Sums of nets are whole numbers, which floats hold exactly up to here.
        let is_exact = most.max()? as f64 * task.deals() < (1u64 << 52) as f64;
        let needs_order = shape.coming > 1 && task.plan.streets.iter().any(|step| step.has_needs);
        let seconds = task.nanoseconds * shape.classes(&self.game.deal) / 1e9;
        (is_exact && !needs_order && shape.turned == 0).then_some(seconds)
    }

    /// For each position, the mean net of each move of a node, or NaN if the hand may not make it.
    pub fn advise(
        &self,
        node: usize,
        shape: Shape,
        positions: &[Position],
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let street = self.game.nodes.get(node).map(|node| node.street);
        let street = street.ok_or_else(|| Error::Invalid("there is no such decision".into()))?;
        shape.check(&self.game.deal)?;
        let task = self.advisor(shape, street)?;
        let moves = moves(&task, node);
        fill(positions, moves.len(), progress, |position, values| {
            let (ahead, hand) = look(&task, street, position, progress)?;
            for (value, one) in values.iter_mut().zip(moves) {
                let [net, _] = one.sums(&ahead, task.deals(), 0);
                *value = if hand >= one.needs { net / task.deals() } else { f64::NAN };
            }
            Ok(())
        })
    }

    /// For each position before the first move: the means of the net and of its square, the same
    /// for `honest` play if that is given, and the share of each kind of ending.
    pub fn sample(
        &self,
        shape: Shape,
        honest: Option<&Solution>,
        positions: &[Position],
        progress: &Progress,
    ) -> Result<(usize, Vec<f64>)> {
        if honest.is_some_and(|honest| honest.game != self.game || shape.dealer < self.game.deal.up)
        {
            return Err(Error::Invalid(
                "honest play must be of this game, with its upcards".into(),
            ));
        }
        let task = self.task(shape, 0, (&self.kinds, honest))?;
        let width = task.plan.figures + self.kind_count();
        let means = fill(positions, width, progress, |position, means| {
            let row = task.value(position, &mut Parts::default(), progress)?;
            means.iter_mut().zip(row).for_each(|(mean, sum)| *mean = sum / task.deals());
            Ok(())
        });
        Ok((width, means?))
    }

    /// Values every position of a shape.
    pub fn count(&self, shape: Shape, progress: &Progress) -> Result<Totals> {
        if self.seconds_to_count(shape).is_none_or(|seconds| seconds > 3600.0) {
            return Err(Error::Invalid("the game cannot be counted with those cards known".into()));
        }
        let (task, deal) = (self.task(shape, 0, (&self.kinds, None))?, &self.game.deal);
        let (hands, width) = (census::hands(deal), task.plan.width(0));
        progress.expect(hands.len() as u64);
        let count = |hands: &Vec<CardSet>| {
            let (mut net, mut positions, mut sums) = (0, 0, vec![0.0; width]);
            let all = census::positions(deal, shape, hands);
            for alike in all.chunk_by(|a, b| census::ranks(&a.0) == census::ranks(&b.0)) {
                let parts = &mut Parts::default();
                for &(ref position, ways) in alike {
                    let row = task.value(position, parts, progress)?;
                    net += row[0] as i128 * i128::from(ways);
                    positions += i128::from(ways);
                    add_times(&mut sums, &row, ways.into());
                }
                progress.check()?;
            }
            progress.advance(1).map(|()| (net, positions, sums))
        };
        let parts: Vec<_> = hands.par_iter().with_max_len(1).map(count).collect::<Result<_>>()?;
        let deals = parts.iter().map(|part| part.1).sum::<i128>() * task.deals() as i128;
        let mean = |at: usize| {
            parts.iter().map(|part| part.2.get(at).unwrap_or(&0.0)).sum::<f64>() / deals as f64
        };
        let means = (1..task.plan.figures + self.kind_count()).map(mean).collect();
        Ok(Totals { net: parts.iter().map(|part| part.0).sum(), deals, means })
    }

    /// Plays whole deals, of which the player knows a `shape` at first. Each has the hand, all the
    /// dealer's cards, the board and the cards that are gone. Gives its ending, band and result as
    /// one number.
    pub fn play(&self, shape: Shape, deals: &[u8], progress: &Progress) -> Result<Vec<usize>> {
        let (game, deal) = (&self.game, &self.game.deal);
        shape.check(deal)?;
        let on = |&shown: &usize| Shape { turned: shown.min(deal.board - shape.coming), ..shape };
        let shapes: Vec<_> = game.streets.iter().map(on).collect();
        let tasks = shapes.iter().enumerate().map(|(street, &shape)| self.advisor(shape, street));
        let tasks: Vec<_> = tasks.collect::<Result<_>>()?;
        let whole = Shape { dealer: deal.dealer, turned: deal.board, coming: 0, gone: shape.gone };
        let remembers = tasks[0].nanoseconds > 1e4 && shapes[0].classes(deal) < MOST_REMEMBERED;
        let memory = || self.first_moves.lock().unwrap_or_else(PoisonError::into_inner);

        let play = |codes: &[u8]| {
            let all = Position::read(deal, whole, codes)?;
            let shown = codes[deal.player..][deal.dealer - shape.dealer..deal.dealer].iter();
            let (dealer, mut node) = (shown.map(|&code| Card::known(code)).collect(), 0);
            let ending = loop {
                let street = game.nodes[node].street;
                let (task, mut position) = (&tasks[street], Position { dealer, ..all });
                position.board[shapes[street].turned..deal.board - shape.coming]
                    .fill(CardSet::EMPTY);
                let class = (remembers && node == 0).then(|| position.class());
                let choice = match class.and_then(|class| memory().get(&class).copied()) {
                    Some(choice) => choice,
                    None => {
                        let (ahead, hand) = look(task, street, &position, progress)?;
                        let choice = best(moves(task, node), hand, &ahead, task.deals());
                        class.inspect(|&class| _ = memory().insert(class, choice));
                        choice
                    }
                };
                match game.nodes[node].edges[choice].next {
                    Next::Node(next) => node = next,
                    Next::Ending(ending) => break ending,
                }
            };
            let (band, result) = game.showdown(all.player, all.dealer, all.board(deal.board));
            progress.check().map(|()| (ending * game.bands.len() + band) * RESULTS + result)
        };
        deals.par_chunks(deal.player + deal.dealer + deal.board + shape.gone).map(play).collect()
    }
}

fn moves<'t>(task: &'t Task, node: usize) -> &'t [Move] {
    let nodes = &task.plan.streets[task.game.nodes[node].street].nodes;
    &nodes[nodes.partition_point(|&(number, _)| number < node)].1
}

/// The row that a street's moves choose from, and what the hand so far is worth.
fn look(
    task: &Task,
    street: usize,
    position: &Position,
    progress: &Progress,
) -> Result<(Vec<f64>, i32)> {
    let hand = position.player | position.board(task.game.streets[street]);
    let ahead = task.value(position, &mut Parts::default(), progress)?;
    Ok((ahead, evaluate(hand, task.game.deal.ranking).bits() as i32))
}

/// A row of `width` numbers for each position.
fn fill(
    positions: &[Position],
    width: usize,
    progress: &Progress,
    write: impl Fn(&Position, &mut [f64]) -> Result<()> + Sync,
) -> Result<Vec<f64>> {
    let mut all = vec![0.0; positions.len() * width];
    let rows = positions.par_iter().zip(all.par_chunks_mut(width));
    rows.try_for_each(|(position, row)| progress.check().and_then(|()| write(position, row)))?;
    Ok(all)
}
