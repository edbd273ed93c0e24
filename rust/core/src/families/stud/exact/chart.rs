//! The best strategy that a chart can state, with one action for each row and rank of upcard, and
//! what it is worth.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use rayon::prelude::*;

use super::STOCK;
use super::cases::{Cases, UP_SUIT};
use super::kind::chart_discard;
use super::ranks::Pattern;
use super::solve::{Solution, fees};
use super::tally::{Plays, add};
use crate::{Card, CardSet, Strength};

/// The hands of one row, against one rank of upcard.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChartCell {
    /// What best play does with them.
    pub plays: Plays,
    /// What they net over [`super::DEALS_WITH_EXCHANGE`] if all fold, all raise or all exchange.
    nets: [i128; 3],
}

impl AddAssign for ChartCell {
    fn add_assign(&mut self, other: Self) {
        self.plays += other.plays;
        add(&mut self.nets, &other.nets);
    }
}

impl ChartCell {
    /// The best of `fold`, `raise` and `exchange` for the cell as a whole, and its net.
    pub fn best(&self) -> (&'static str, i128) {
        let [fold, raise, exchange] = self.nets;
        let standing = if raise >= fold { ("raise", raise) } else { ("fold", fold) };
        if exchange > standing.1 { ("exchange", exchange) } else { standing }
    }
}

/// The rows, weakest first.
pub type Chart<K> = BTreeMap<K, [ChartCell; 13]>;

/// `row` says where a hand of a strength stands against an upcard.
pub fn chart<K: Ord + Send>(
    solution: &Solution,
    fee: Option<i64>,
    row: impl Fn([Card; 5], Strength, Card) -> K + Sync,
) -> Chart<K> {
    let Solution { prices, showdowns, plan, .. } = solution;
    let add_pattern = |mut chart: Chart<K>, pattern: &Pattern| {
        for case in &Cases::of(pattern.ranks).all {
            let hand = case.hand(pattern.ranks);
            let held = CardSet::from(hand);
            let strength = showdowns.ranks.classes[showdowns.ranks.class_of(hand)].strength;
            let discard = fee.map(|fee| (chart_discard(hand, strength), fees(fee)));
            for up in (0..13).filter(|up| held.suit(UP_SUIT) >> up & 1 == 0) {
                let upcard = Card::new(up, UP_SUIT);
                let showdown = showdowns.of_hand(hand, None, upcard);
                let [fold, raise] = [prices.folding(&showdown), prices.raising(&showdown)]
                    .map(|net| net * i128::from(STOCK));
                let exchange = discard.map_or(fold, |(place, fees)| {
                    showdowns.exchanging(prices, hand, place, upcard) - fees
                });
                let cell = &mut chart.entry(row(hand, strength, upcard)).or_default()[up as usize];
                cell.plays.record(plan.action(hand, upcard), case.weight);
                add(&mut cell.nets, &[fold, raise, exchange].map(|n| n * i128::from(case.weight)));
            }
        }
        chart
    };
    let parts = showdowns.ranks.patterns.par_iter().fold(Chart::new, add_pattern);
    parts.reduce(Chart::new, |mut whole, part| {
        for (key, cells) in part {
            add(whole.entry(key).or_default(), &cells);
        }
        whole
    })
}
