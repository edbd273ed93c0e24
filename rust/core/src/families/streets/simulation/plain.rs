//! A game of streets, a round at a time.

use std::ops::Range;

use super::{Places, Policy};
use crate::families::streets::Next;
use crate::simulate::{BATCH, Batch, Column};
use crate::{Card, CardSet, evaluate};

pub(super) fn play(policy: &Policy, batch: &mut Batch) {
    let (game, places, mut endings) = (&policy.game, Places::of(&policy.game.deal), [0; BATCH]);
    for (lane, ending) in endings.iter_mut().enumerate() {
        let cards = |places: &Range<usize>| set_at(&batch.cards[places.clone()], lane);
        let (hand, up, mut node) = (cards(&places.hand), cards(&places.up), 0);
        *ending = loop {
            let (edges, shown) = (&game.nodes[node].edges, game.streets[game.nodes[node].street]);
            let board = cards(&(places.board.start..places.board.start + shown));
            let choice = match &policy.best {
                Some(solution) => solution.choose(node, hand, up, board),
                None => {
                    let seen = evaluate(hand | board, game.deal.ranking);
                    edges.iter().rposition(|edge| seen >= edge.needs).unwrap_or(0)
                }
            };
            match edges[choice].next {
                Next::Node(next) => node = next,
                Next::Ending(ending) => break ending as u32,
            }
        };
        let (band, result) = game.showdown(hand, cards(&places.dealer), cards(&places.board));
        (batch.codes[0][lane], batch.codes[1][lane]) = (result as u8, band as u8);
    }
    policy.write_endings(&endings, batch);
}

/// One round's cards of these columns.
#[inline]
pub(super) fn set_at(columns: &[Column], lane: usize) -> CardSet {
    columns.iter().map(|column| Card::known(column[lane])).collect()
}
