//! A game's tree as steps on a row of numbers, from the showdown back to the first street.
//!
//! Each number is a sum over the ways to finish the deal. A row has the net and its square for each
//! ending that an earlier street can still choose. Then, for each node of the street last decided,
//! it has the same two for best play, perhaps the two for honest play, and the deals that end in
//! each kind of ending. Any numbers after those only fill a vector, and mean nothing.

use super::grid::{VECTOR, add_times, combine, copy};
use crate::families::streets::{Ending, Game, Next, RESULTS};

#[derive(Clone, Copy)]
enum Source {
    Fold { net: f64, kind: usize },
    Showdown { at: usize, kind: usize },
    Node { at: usize },
}

pub struct Move {
    pub needs: i32,
    source: Source,
}

impl Move {
    /// The sums of the net and of its square; with `shift`, those of honest play.
    #[inline(always)]
    pub fn sums(&self, ahead: &[f64], deals: f64, shift: usize) -> [f64; 2] {
        match self.source {
            Source::Fold { net, .. } => [net * deals, net * net * deals],
            Source::Showdown { at, .. } => [ahead[at], ahead[at + 1]],
            Source::Node { at } => [ahead[at + shift], ahead[at + shift + 1]],
        }
    }
}

#[derive(Default)]
pub struct Street {
    pub nodes: Vec<(usize, Vec<Move>)>,
    /// Whether a move depends on the hand so far.
    pub has_needs: bool,
    /// The numbers that pass through, and the kinds of ending from here on and from the next street.
    carried: usize,
    kinds: usize,
    later_kinds: usize,
}

pub struct Plan {
    pub streets: Vec<Street>,
    /// The showdown's row for one of the dealer's hands, by band and result.
    prices: Vec<Vec<f64>>,
    /// The numbers that a node has before its kinds.
    pub figures: usize,
}

impl Plan {
    /// `kinds` has one for each ending, or is empty. Rows are shortest if the latest come first.
    pub fn new(game: &Game, kinds: &[usize], with_honest: bool) -> Self {
        let on = |street| game.nodes.iter().enumerate().filter(move |(_, n)| n.street == street);
        let (mut tables, mut streets) = (Vec::new(), Vec::new());
        let mut places = vec![0; game.endings.len()];
        for street in 0..game.streets.len() {
            let mut step = Street { carried: 2 * tables.len(), ..Street::default() };
            for edge in on(street).flat_map(|(_, node)| &node.edges) {
                step.has_needs |= !edge.is_open();
                let Next::Ending(ending) = edge.next else { continue };
                step.kinds = step.kinds.max(kinds.get(ending).map_or(0, |kind| kind + 1));
                if let Ending::Showdown(nets) = &game.endings[ending] {
                    places[ending] = tables.iter().position(|&t| t == nets).unwrap_or(tables.len());
                    tables.extend((places[ending] == tables.len()).then_some(nets));
                }
            }
            streets.push(step);
        }
        let (figures, mut nodes) = (if with_honest { 4 } else { 2 }, vec![0; game.nodes.len()]);
        let mut later_kinds = 0;
        for (street, step) in streets.iter_mut().enumerate().rev() {
            (step.later_kinds, step.kinds) = (later_kinds, step.kinds.max(later_kinds));
            later_kinds = step.kinds;
            for (place, (number, node)) in on(street).enumerate() {
                nodes[number] = step.carried + place * (figures + step.kinds);
                let source = |next| match next {
                    Next::Node(node) => Source::Node { at: nodes[node] },
                    Next::Ending(ending) => {
                        let kind = kinds.get(ending).copied().unwrap_or(usize::MAX);
                        match game.endings[ending] {
                            Ending::Fold(net) => Source::Fold { net: net as f64, kind },
                            Ending::Showdown(_) => {
                                Source::Showdown { at: 2 * places[ending], kind }
                            }
                        }
                    }
                };
                let moves = node.edges.iter();
                let moves =
                    moves.map(|e| Move { needs: e.needs.bits() as i32, source: source(e.next) });
                step.nodes.push((number, moves.collect()));
            }
        }
        let price = |at: usize| {
            let nets = tables.iter().map(|nets| nets[at / RESULTS][at % RESULTS] as f64);
            let mut row: Vec<_> = nets.flat_map(|net| [net, net * net]).collect();
            row.resize(padded(row.len()), 0.0);
            row
        };
        Self { streets, prices: (0..game.bands.len() * RESULTS).map(price).collect(), figures }
    }

    /// Of a row once `street` is decided; or, past the last street, of the showdown's.
    #[inline]
    pub fn width(&self, street: usize) -> usize {
        let Some(step) = self.streets.get(street) else { return self.prices[0].len() };
        padded(step.carried + step.nodes.len() * (self.figures + step.kinds))
    }

    /// The showdown's row, from the number of the dealer's hands with each result.
    #[inline(always)]
    pub fn price(&self, band: usize, results: [i64; RESULTS], row: &mut [f64]) {
        let prices = &self.prices[band * RESULTS..][..RESULTS];
        combine(row, &prices[0], |_, price| price * results[0] as f64);
        for result in 1..RESULTS {
            add_times(row, &prices[result], results[result] as f64);
        }
    }

    /// Makes a street's moves, with a `hand` so far and `deals` ways to finish. `honest` gives the
    /// move of honest play at a node.
    #[inline(always)]
    pub fn decide(
        &self,
        street: usize,
        (hand, deals): (i32, f64),
        honest: Option<impl Fn(usize) -> usize>,
        ahead: &[f64],
        row: &mut [f64],
    ) {
        let step = &self.streets[street];
        copy(row, &ahead[..step.carried.next_multiple_of(VECTOR)]);
        let mut rest = &mut row[step.carried..];
        for (node, moves) in &step.nodes {
            let (figures, kinds);
            (figures, rest) = rest.split_at_mut(self.figures);
            (kinds, rest) = rest.split_at_mut(step.kinds);
            let best = &moves[best(moves, hand, ahead, deals)];
            figures[..2].copy_from_slice(&best.sums(ahead, deals, 0));
            if let Some(honest) = &honest {
                figures[2..4].copy_from_slice(&moves[honest(*node)].sums(ahead, deals, 2));
            }
            let (later, kind) = match best.source {
                Source::Node { at } => {
                    (&ahead[at + self.figures..][..step.later_kinds], usize::MAX)
                }
                Source::Fold { kind, .. } | Source::Showdown { kind, .. } => (&[][..], kind),
            };
            for (each, sum) in kinds.iter_mut().enumerate() {
                *sum = if each == kind { deals } else { later.get(each).copied().unwrap_or(0.0) };
            }
        }
    }
}

/// The place of the best move that the `hand` may make; of equals, the last.
#[inline(always)]
pub fn best(moves: &[Move], hand: i32, ahead: &[f64], deals: f64) -> usize {
    let mut best = (f64::NEG_INFINITY, 0);
    for (place, one) in moves.iter().enumerate() {
        let [net, _] = one.sums(ahead, deals, 0);
        if (hand >= one.needs) & (net >= best.0) {
            best = (net, place);
        }
    }
    best.1
}

fn padded(width: usize) -> usize {
    width.max(1).next_multiple_of(VECTOR)
}
