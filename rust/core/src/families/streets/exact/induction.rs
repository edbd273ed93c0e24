//! Values from the last street back to the first, and then deals from the first to the last.
//!
//! A position's value is the sum of the player's nets over all the ways to finish the deal, so it
//! is an integer, and moves are compared exactly.

use std::array;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::showdown::{self, Showdown, results};
use super::stages::{Number, Stages};
use crate::families::streets::{Edge, Ending, Game, Next, RESULTS};
use crate::memory::zeros;
use crate::parallel::Progress;
use crate::simd::Simd;
use crate::{Result, Strength, evaluate};

/// How many positions a thread takes at a time.
const CHUNK: usize = 1 << 11;

/// The value of each position of a stage.
pub enum Worth<N> {
    Same(N),
    /// At the showdown: by grade, a constant and what each sort of dealer's hand adds to it.
    Priced(Vec<[N; 4]>),
    Each(Vec<N>),
}

/// The worth of where each move of a street leads.
pub type Ahead<N> = BTreeMap<Next, Worth<N>>;

pub struct Induction<'a> {
    game: &'a Game,
    stages: &'a Stages,
    progress: &'a Progress,
    /// The nets are divided by this, their greatest common divisor.
    unit: i64,
    /// The least hand of each grade but the first: the bands, and the qualifier.
    cuts: Vec<Strength>,
    showdowns: Vec<Showdown>,
    /// By node, the move that is made at each position.
    pub choices: Vec<Vec<u8>>,
    counts: Vec<Vec<[i64; RESULTS]>>,
}

impl<'a> Induction<'a> {
    /// Counts the showdowns, and announces the steps of that and of `passes` passes over the tree.
    pub fn new(
        game: &'a Game,
        stages: &'a Stages,
        unit: i64,
        passes: u64,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut cuts = [&game.bands[1..], &[game.qualifier]].concat();
        cuts.sort_unstable();
        let counts = vec![vec![[0; RESULTS]; game.bands.len()]; game.endings.len()];
        let (showdowns, choices) = (Vec::new(), vec![Vec::new(); game.nodes.len()]);
        let mut induction = Self { game, stages, progress, unit, cuts, showdowns, choices, counts };
        progress
            .expect(stages.all[stages.last()].spots.len() as u64 + passes * induction.pass_steps());
        induction.showdowns = showdown::count(stages, game.qualifier, &induction.cuts, progress)?;
        Ok(induction)
    }

    /// A pass over the tree counts for as much as the showdowns, in whole steps for each ending.
    fn ending_steps(&self) -> u64 {
        self.stages.all[self.stages.last()].spots.len().div_ceil(self.game.endings.len()) as u64
    }

    fn pass_steps(&self) -> u64 {
        self.ending_steps() * self.game.endings.len() as u64
    }

    fn stage_of(&self, next: Next) -> usize {
        match next {
            Next::Node(node) => {
                self.stages.showing(self.game.streets[self.game.nodes[node].street])
            }
            Next::Ending(_) => self.stages.last(),
        }
    }

    fn destinations(&self, nodes: impl Iterator<Item = usize>) -> BTreeSet<Next> {
        nodes.flat_map(|node| &self.game.nodes[node].edges).map(|edge| edge.next).collect()
    }

    /// The band of a grade, and whether its hands would qualify.
    fn graded(&self, grade: usize) -> (usize, bool) {
        let least = grade.checked_sub(1).map_or(Strength::default(), |cut| self.cuts[cut]);
        (self.game.band(least), least >= self.game.qualifier)
    }

    fn is_fold(&self, ending: usize) -> bool {
        matches!(self.game.endings[ending], Ending::Fold(_))
    }

    /// What the player's cards and the board are worth at each position, if a move depends on it.
    fn visible(&self, node: usize) -> Vec<u32> {
        if self.game.nodes[node].edges.iter().all(Edge::is_open) {
            return Vec::new();
        }
        self.stages.map(self.stage_of(Next::Node(node)), |spot, hand| {
            evaluate(hand.cards | spot.table.player | spot.table.board, self.game.deal.ranking)
                .bits()
        })
    }

    /// Values the moves of some nodes of one street, and so decides all the nodes that follow.
    /// `keep` is shown the same for each street.
    pub fn look_ahead<N: Number>(
        &mut self,
        nodes: &[usize],
        keep: &mut impl FnMut(&Self, usize, &Ahead<N>),
    ) -> Result<Ahead<N>> {
        let (stage, nexts) =
            (self.stage_of(Next::Node(nodes[0])), self.destinations(nodes.iter().copied()));
        let node = |next: &Next| if let Next::Node(node) = *next { Some(node) } else { None };
        let later: Vec<_> = nexts.iter().filter_map(node).collect();
        let beyond = if later.is_empty() { Ahead::new() } else { self.look_ahead(&later, keep)? };
        let mut ahead = Ahead::new();
        for next in nexts {
            let mut worth = match next {
                Next::Node(node) => Worth::Each(self.decide(node, &beyond)),
                Next::Ending(ending) => self.settle(ending, stage),
            };
            if !matches!(worth, Worth::Same(_)) {
                for stage in (stage..self.stage_of(next)).rev() {
                    let later = match worth {
                        Worth::Each(values) => values,
                        _ => self.values(&worth, stage + 1),
                    };
                    worth = Worth::Each(self.stages.back(stage, &later, self.progress)?);
                }
            }
            ahead.insert(next, worth);
            self.progress.advance(if node(&next).is_none() { self.ending_steps() } else { 0 })?;
        }
        keep(self, stage, &ahead);
        Ok(ahead)
    }

    /// An ending's worth: at `stage` if it is a fold, and otherwise at the showdown.
    fn settle<N: Number>(&self, ending: usize, stage: usize) -> Worth<N> {
        let nets = match &self.game.endings[ending] {
            Ending::Fold(net) => {
                return Worth::Same(
                    N::from(net / self.unit) * N::from(self.stages.completions(stage)),
                );
            }
            Ending::Showdown(nets) => nets,
        };
        let dealer_hands = self.stages.completions(self.stages.last());
        let prices = |grade| {
            let (band, qualifies) = self.graded(grade);
            // Results are linear in the four counts, so each count has a price of its own.
            [[dealer_hands, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]].map(|counts| {
                let terms = results(counts, qualifies).into_iter().zip(nets[band]);
                terms.map(|(count, net)| N::from(count) * N::from(net / self.unit)).sum()
            })
        };
        Worth::Priced((0..=self.cuts.len()).map(prices).collect())
    }

    /// The values of the positions from `first` on.
    fn fill<N: Number>(&self, worth: &Worth<N>, first: usize, values: &mut [N]) {
        match worth {
            Worth::Same(value) => values.fill(*value),
            Worth::Each(all) => values.copy_from_slice(&all[first..][..values.len()]),
            Worth::Priced(prices) => {
                for (value, showdown) in values.iter_mut().zip(&self.showdowns[first..]) {
                    let [base, beaten, tied, unqualified] = prices[showdown.grade as usize];
                    let times = |count: u32, price| N::from(count.into()) * price;
                    *value = base;
                    *value += times(showdown.beaten, beaten);
                    *value += times(showdown.tied, tied);
                    *value += times(showdown.unqualified, unqualified);
                }
            }
        }
    }

    pub fn values<N: Number>(&self, worth: &Worth<N>, stage: usize) -> Vec<N> {
        let mut values = zeros(self.stages.all[stage].positions());
        let chunks = values.par_chunks_mut(CHUNK).enumerate();
        chunks.for_each(|(chunk, values)| self.fill(worth, chunk * CHUNK, values));
        values
    }

    /// Chooses a node's move at each position, and gives its value.
    fn decide<N: Number>(&mut self, node: usize, ahead: &Ahead<N>) -> Vec<N> {
        let (edges, visible) = (&self.game.nodes[node].edges, self.visible(node));
        let positions = self.stages.all[self.stage_of(Next::Node(node))].positions();
        let (mut values, mut choices) = (zeros(positions), zeros(positions));
        let (fixed, simd) = (self.game.fixed, Simd::best());
        let chunks = values.par_chunks_mut(CHUNK).zip(choices.par_chunks_mut(CHUNK)).enumerate();
        chunks.for_each(|(chunk, (values, choices))| {
            let (first, others) = (chunk * CHUNK, &mut [N::default(); CHUNK][..values.len()]);
            values.fill(N::LEAST);
            for (choice, edge) in (0..).zip(edges) {
                self.fill(&ahead[&edge.next], first, others);
                if !edge.is_open() {
                    let barred = others.iter_mut().zip(&visible[first..]);
                    barred
                        .filter(|(_, hand)| **hand < edge.needs.bits())
                        .for_each(|(other, _)| *other = N::LEAST);
                }
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for ((value, chosen), &other) in
                            values.iter_mut().zip(&mut *choices).zip(&*others)
                        {
                            let taken = (other > N::LEAST) & (fixed | (other >= *value));
                            (*value, *chosen) =
                                if taken { (other, choice) } else { (*value, *chosen) };
                        }
                    },
                );
            }
        });
        self.choices[node] = choices;
        values
    }

    /// Decides the first node, and counts every deal by ending, band and result, with the public
    /// cards in every order.
    pub fn count<N: Number>(&mut self, ahead: Ahead<N>) -> Result<Vec<Vec<[i64; RESULTS]>>> {
        self.decide(0, &ahead);
        drop(ahead);
        self.count_chosen()
    }

    /// The same, once every node has its `choices`.
    pub fn count_chosen(&mut self) -> Result<Vec<Vec<[i64; RESULTS]>>> {
        let deals = self.stages.map(0, |spot, hand| spot.paths * i64::from(hand.ways));
        self.follow(vec![(0, deals)])?;
        Ok(std::mem::take(&mut self.counts))
    }

    /// Sends the deals that have come to some nodes of one street along the moves that are chosen.
    fn follow(&mut self, reached: Vec<(usize, Vec<i64>)>) -> Result<()> {
        let Some(&(first, _)) = reached.first() else { return Ok(()) };
        let (stage, last) = (self.stage_of(Next::Node(first)), self.stages.last());
        let mut later = Vec::new();
        for next in self.destinations(reached.iter().map(|&(node, _)| node)) {
            let taking = |first: usize, deals: &mut [i64]| {
                deals.fill(0);
                for (node, all) in &reached {
                    let mut leads = [0; 256];
                    let edges = self.game.nodes[*node].edges.iter();
                    leads
                        .iter_mut()
                        .zip(edges)
                        .for_each(|(all, edge)| *all = -i64::from(edge.next == next));
                    let moves = all[first..].iter().zip(&self.choices[*node][first..]);
                    for (sum, (count, &choice)) in deals.iter_mut().zip(moves) {
                        *sum += count & leads[usize::from(choice)];
                    }
                }
            };
            if let Next::Ending(ending) = next
                && (stage == last || self.is_fold(ending))
            {
                let counts = self.tally(ending, stage, taking);
                self.record(ending, counts)?;
                continue;
            }
            let mut deals = zeros(self.stages.all[stage].positions());
            deals.par_chunks_mut(CHUNK).enumerate().for_each(|(i, deals)| taking(i * CHUNK, deals));
            if deals.iter().all(|&count| count == 0) {
                continue;
            }
            for stage in stage..self.stage_of(next) {
                deals = self.stages.forward(stage, &deals, self.progress)?;
            }
            match next {
                // The last stage is the largest by far, so only one node's deals are held there.
                Next::Node(node) if self.stage_of(next) == last => {
                    self.follow(vec![(node, deals)])?
                }
                Next::Node(node) => later.push((node, deals)),
                Next::Ending(ending) => {
                    let copy = |first, part: &mut [i64]| {
                        part.copy_from_slice(&deals[first..][..part.len()])
                    };
                    let counts = self.tally(ending, last, copy);
                    self.record(ending, counts)?;
                }
            }
        }
        drop(reached);
        self.follow(later)
    }

    /// By grade, the deals in all, and with the dealer beaten, tied and unqualified. `deals` writes
    /// those of the positions from a first. Those of a fold are all put in the first place.
    fn tally(
        &self,
        ending: usize,
        stage: usize,
        deals: impl Fn(usize, &mut [i64]) + Sync,
    ) -> Vec<[i64; 4]> {
        let (positions, is_fold) = (self.stages.all[stage].positions(), self.is_fold(ending));
        let none = || vec![[0; 4]; self.cuts.len() + 1];
        let add_chunk = |mut sums: Vec<[i64; 4]>, first: usize| {
            let counts = &mut [0; CHUNK][..CHUNK.min(positions - first)];
            deals(first, counts);
            if is_fold {
                sums[0][0] += counts.iter().sum::<i64>();
                return sums;
            }
            let positions = counts.iter().zip(&self.showdowns[first..]);
            for (&count, showdown) in positions.filter(|(count, _)| **count != 0) {
                let terms = [1, showdown.beaten, showdown.tied, showdown.unqualified];
                let sums = sums[showdown.grade as usize].iter_mut().zip(terms);
                sums.for_each(|(sum, term)| *sum += count * i64::from(term));
            }
            sums
        };
        let add = |a: Vec<[i64; 4]>, b: Vec<[i64; 4]>| {
            a.iter().zip(b).map(|(a, b)| array::from_fn(|i| a[i] + b[i])).collect()
        };
        let firsts = (0..positions).into_par_iter().step_by(CHUNK);
        let mut sums = firsts.fold(none, add_chunk).reduce(none, add);
        sums.iter_mut().for_each(|sums| sums[0] *= self.stages.completions(stage));
        sums
    }

    fn record(&mut self, ending: usize, by_grade: Vec<[i64; 4]>) -> Result<()> {
        for (grade, sums) in by_grade.into_iter().enumerate() {
            let (band, qualifies) = self.graded(grade);
            let counts = self.counts[ending][band].iter_mut().zip(results(sums, qualifies));
            counts.for_each(|(count, more)| *count += more);
        }
        self.progress.advance(self.ending_steps())
    }
}
