//! What each front that a rule can name is worth, with the facts that a rule can ask about.

use super::records::{Records, over_classes};
use super::suits::{Suits, hand_with, suits_of};
use super::{DEALS, Dealer, Prices, Solution};
use crate::families::pai_gow::class::{Class, classes};
use crate::families::pai_gow::house_way::Splits;
use crate::families::pai_gow::rule::{Holding, highest, lowest};
use crate::families::pai_gow::{FRONTS, Front, Setting, WayTable, arrange};
use crate::parallel::Progress;
use crate::{Result, Strength};

/// A class is valued by so many of its arrangements of suits, which differ by very little.
const ARRANGEMENTS: usize = 3;

/// The facts of [`Choices::hands`]. Ranks count from 1 for a two, and 0 is none.
pub const HAND_FACTS: [&str; 9] = [
    "hand",
    "joker",
    "complete",
    "straight",
    "flush",
    "set",
    "high_pair",
    "low_pair",
    "highest_single",
];

/// By class, and within a class by front. Values are shares of the whole game's expected net.
#[derive(Default)]
pub struct Choices {
    pub hands: Vec<[u8; HAND_FACTS.len()]>,
    /// What the way's own setting is worth.
    pub own: Vec<f64>,
    /// Not a number for a front that the hand lacks, or that fouls.
    pub values: Vec<f64>,
    /// The front's place among the 91, from 0 for three-two, and whether a complete hand is left.
    pub fronts: Vec<[u8; 2]>,
}

impl Dealer {
    /// Values the `named` fronts of every class, beside the setting of the player's way.
    pub fn choices(
        &self,
        player: &WayTable,
        named: &[Front],
        prices: Prices,
        progress: &Progress,
    ) -> Result<Choices> {
        self.admit(player)?;
        progress.expect(Records::steps(1) - Records::steps(0));
        let (every, ranking) = (self.every_setting(progress)?, self.way.ranking);
        let value = |class: &Class, choices: &mut Choices| {
            let all = suits_of(class);
            let taken = all.iter().step_by(all.len().div_ceil(ARRANGEMENTS));
            let hands = |suits: &Suits| f64::from(suits.hands);
            let share = all.iter().map(hands).sum::<f64>()
                / taken.clone().map(hands).sum::<f64>()
                / DEALS as f64;
            let (hand, splits) = (Holding::of(class.cards.into()), Splits::of(class.cards));
            let fronts: Vec<_> = named.iter().map(|&front| splits.front(&hand, front)).collect();
            let own = Some(player.scores[class.number as usize].front());
            let mut values = vec![0.0; named.len() + 1];
            for suits in taken {
                let cards = arrange(hand_with(class, suits.spread));
                let (records, splits) = (every.records(cards), Splits::of(cards));
                for (value, front) in values.iter_mut().zip(fronts.iter().chain([&own])) {
                    let record = front.and_then(|it| records[splits.best_back(it, ranking).1]);
                    let net = record.map_or(f64::NAN, |record| prices.value(record) as f64);
                    *value += net * hands(suits) * share;
                }
            }
            choices.hands.push(facts(&hand));
            choices.own.extend(values.pop());
            choices.values.extend(values);
            let about = |front| [place(front), splits.keeps_complete(front).into()];
            choices.fronts.extend(fronts.iter().map(|front| front.map_or([0; 2], about)));
        };
        let runs = over_classes(progress, |run| {
            let mut choices = Choices::default();
            run.iter().for_each(|class| value(class, &mut choices));
            choices
        })?;
        Ok(runs.into_iter().fold(Choices::default(), |mut all, run| {
            all.hands.extend(run.hands);
            all.own.extend(run.own);
            all.values.extend(run.values);
            all.fronts.extend(run.fronts);
            all
        }))
    }
}

impl Solution {
    /// Best play as a table by class. Where it depends on the suits, one hand speaks for the class.
    pub fn as_way(&self, like: &WayTable) -> WayTable {
        let mut table = like.clone();
        for class in classes() {
            let (front, number) = (FRONTS[self.front(class.cards)], class.number as usize);
            let score = Setting::new(class.cards, front).score(self.ranking());
            (table.scores[number], table.fronts[number]) = (score, front);
        }
        table
    }
}

fn facts(hand: &Holding) -> [u8; HAND_FACTS.len()] {
    let rank = |ranks: u16| (u16::BITS - ranks.leading_zeros()) as u8;
    [
        hand.shape as u8,
        hand.joker.into(),
        hand.complete().into(),
        (hand.straight_tops != 0).into(),
        hand.flush.into(),
        rank(hand.set),
        rank(highest(hand.pairs)),
        rank(lowest(hand.pairs)),
        rank(hand.singles),
    ]
}

fn place(front: Strength) -> u8 {
    let (high, low) = (front.rank(0), front.rank(1));
    if high == low { 78 + high } else { high * (high - 1) / 2 + low }
}
