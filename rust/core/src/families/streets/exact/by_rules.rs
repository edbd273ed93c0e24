//! Playing by lists of plain rules, and the survey in which they are looked for.

use std::collections::BTreeMap;
use std::slice;

use rayon::prelude::*;

use super::induction::Induction;
use super::size::Budget;
use super::stages::{Spot, Stages};
use super::{Solution, Table, Valuation};
use crate::families::streets::{Game, Next};
use crate::memory::zeros;
use crate::parallel::Progress;
use crate::rule_lists::{Fact, Open, RuleList, Sight, Survey};
use crate::{CardSet, Error, Result};

/// A game and the rules that it is played by.
pub struct ByRules {
    game: Game,
    /// The antes on the table at each node.
    staked: Vec<u32>,
    lists: Vec<RuleList>,
}

impl ByRules {
    /// A rule's move is the place of an edge, at any node of its street.
    pub fn new(game: Game, staked: Vec<u32>, lists: Vec<RuleList>) -> Result<Self> {
        game.check()?;
        if staked.len() != game.nodes.len() || lists.len() != game.streets.len() {
            return Err(Error::Invalid("each node needs a stake, and each street a list".into()));
        }
        for node in &game.nodes {
            lists[node.street].check(node.edges.len(), |edge| node.edges[edge].is_open())?;
        }
        Ok(Self { game, staked, lists })
    }

    fn open(&self, table: &Table) -> Open {
        let deal = self.game.deal;
        let (hidden, to_come) = (deal.dealer - table.dealer.len(), deal.board - table.board.len());
        Open::new(deal.ranking, table.dealer, table.board, hidden, to_come)
    }

    fn sight<'a>(&self, node: usize, open: &'a Open, hand: CardSet) -> Sight<'a> {
        open.sight(hand, CardSet::EMPTY, self.staked[node])
    }

    fn choose(&self, node: usize, sight: &Sight) -> (Option<usize>, usize) {
        let node = &self.game.nodes[node];
        self.lists[node.street].choose(sight, |edge| sight.strength >= node.edges[edge].needs)
    }

    /// The place of the rule that decides one hand, and of its move.
    pub fn follow(&self, node: usize, known: &Table) -> Result<(Option<usize>, usize)> {
        super::solution::check_known(&self.game, node, known)?;
        Ok(self.choose(node, &self.sight(node, &self.open(known), known.player)))
    }

    fn stage(&self, stages: &Stages, node: usize) -> usize {
        stages.showing(self.game.streets[self.game.nodes[node].street])
    }

    /// The move of each node at each position.
    fn choices(&self, stages: &Stages, progress: &Progress) -> Result<Vec<Vec<u8>>> {
        let of_node = |node| {
            let stage = &stages.all[self.stage(stages, node)];
            let mut all = zeros(stage.positions());
            stage.rows(&mut all).into_par_iter().try_for_each(|(spot, row)| {
                let open = self.open(&spot.table);
                for (place, hand) in hands(stages, spot) {
                    row[place] = self.choose(node, &self.sight(node, &open, hand)).1 as u8;
                }
                progress.check()
            })?;
            Ok(all)
        };
        (0..self.game.nodes.len()).map(of_node).collect()
    }

    /// The moves at every position, and the count of every deal.
    pub fn solve(&self, progress: &Progress) -> Result<Solution> {
        let (game, known) = (&self.game, Table::default());
        let stages =
            Stages::new(game.deal, &known, game.streets[0], Budget::of_game(game, 8), progress)?;
        let mut induction = Induction::new(game, &stages, 1, 1, progress)?;
        induction.choices = self.choices(&stages, progress)?;
        let (counts, choices) = (induction.count_chosen()?, induction.choices);
        progress.finish();
        Ok(Solution::new(game, counts, stages, choices, BTreeMap::new()))
    }

    /// For each street, these `facts` of the positions that play comes to: by the rules if they are
    /// `followed`, and otherwise by best play.
    pub fn survey<'a>(
        &self,
        valuation: &Valuation,
        facts: &'a [Vec<Fact>],
        followed: bool,
        progress: &Progress,
    ) -> Result<Vec<Survey<'a>>> {
        let (game, best) = (&self.game, &*valuation.solution);
        if *game != best.game || facts.len() != game.streets.len() {
            return Err(Error::Invalid("the values or the facts are another game's".into()));
        }
        let stages = &best.stages;
        let own = followed.then(|| self.choices(stages, progress)).transpose()?;
        let choices = |node: usize| own.as_ref().map_or(best.choices(node), |own| &own[node]);

        let first = stages.map(0, |spot, hand| spot.paths * i64::from(hand.ways));
        let all_first = first.iter().sum::<i64>() as f64 * stages.completions(0) as f64;
        let (mut reached, mut surveys) = (BTreeMap::from([(0, first)]), Vec::new());
        for (&shown, facts) in game.streets.iter().zip(facts) {
            let stage = stages.showing(shown);
            let each = stages.completions(stage) as f64 / all_first;
            let add = |spots: &[Spot], surveys: &mut [Survey]| {
                let mut values = Vec::new();
                for spot in spots {
                    let open = self.open(&spot.table);
                    for (place, hand) in hands(stages, spot) {
                        let position = spot.row.start + place;
                        for (&node, deals) in reached.iter().filter(|(_, all)| all[position] > 0) {
                            let sight = self.sight(node, &open, hand);
                            values.clear();
                            values.extend(game.nodes[node].edges.iter().map(|edge| {
                                let mean = valuation.mean(shown, position, edge.next);
                                if sight.strength >= edge.needs { mean } else { f64::NAN }
                            }));
                            surveys[0].add(&sight, deals[position] as f64 * each, &values);
                        }
                    }
                    progress.check()?;
                }
                Ok(())
            };
            surveys.extend(Survey::over(&stages.all[stage].spots, slice::from_ref(facts), &add)?);

            let mut later = BTreeMap::new();
            for (node, deals) in reached {
                for (choice, edge) in (0..).zip(&game.nodes[node].edges) {
                    let Next::Node(next) = edge.next else { continue };
                    let sums = later.entry(next).or_insert_with(|| vec![0; deals.len()]);
                    for ((sum, count), &made) in sums.iter_mut().zip(&deals).zip(choices(node)) {
                        *sum += count * i64::from(made == choice);
                    }
                }
            }
            for (&node, deals) in &mut later {
                for stage in stage..self.stage(stages, node) {
                    *deals = stages.forward(stage, deals, progress)?;
                }
            }
            reached = later;
        }
        Ok(surveys)
    }
}

/// A hand for each position of a table that can be dealt, after its place in the row.
fn hands(stages: &Stages, spot: &Spot) -> impl Iterator<Item = (usize, CardSet)> {
    let (holdings, mut dealt) = (&stages.holdings[&spot.symmetry], Vec::new());
    holdings.deal(spot.table.unseen(), stages.unknown, &mut dealt);
    let hands = dealt.into_iter().skip(holdings.of_size(stages.unknown).start).enumerate();
    hands.filter(|(_, hand)| hand.ways > 0).map(|(place, hand)| (place, hand.cards))
}
