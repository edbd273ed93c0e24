//! What counting a side bet needs of Pai Gow: the dealer's front, both hands, and the loser.

use std::sync::Arc;

use rayon::prelude::*;

use super::pairs::{MAX_GROUPS, count_pairs};
use super::records::{Records, over_classes};
use super::{DEALS, Dealer};
use crate::families::pai_gow::class::{SLOTS, class_of, classes};
use crate::families::pai_gow::{Outcome, Showdown, WayTable, arrange};
use crate::parallel::Progress;
use crate::patterns::count::{Counts, Held, SevenCards};
use crate::{Card, CardSet, Result};

/// A dealer, and the player's house way if the player keeps to one.
pub struct Table {
    pub dealer: Dealer,
    pub player: Option<Arc<WayTable>>,
}

impl SevenCards for Table {
    fn front(&self, hand: CardSet) -> CardSet {
        let mut cards = [Card::JOKER; 7];
        cards.iter_mut().zip(hand.by_suit()).for_each(|(place, card)| *place = card);
        let arranged = arrange(cards);
        self.dealer.way.fronts[class_of(hand)].map(|place| arranged[usize::from(place)]).into()
    }

    fn pairs(&self, held: [Held; 2], progress: &Progress) -> Result<Option<Counts>> {
        let [(player, own), (dealer, other)] = held.map(|held| {
            let lines: Vec<_> =
                classes().par_iter().map(|class| held(class.cards.into())).collect();
            let mut kinds = lines.clone();
            kinds.sort_unstable();
            kinds.dedup();
            let mut groups = vec![0; SLOTS];
            for (class, lines) in classes().iter().zip(lines) {
                groups[class.number as usize] = kinds.partition_point(|&kind| kind < lines) as u16;
            }
            (groups, kinds)
        });
        if own.len().max(other.len()) > MAX_GROUPS {
            return Ok(None);
        }
        let mut counts = Counts::new();
        for (row, own) in count_pairs(&player, &dealer, progress)?.into_iter().zip(own) {
            for (deals, other) in row.into_iter().zip(&other).filter(|&(deals, _)| deals != 0) {
                *counts.entry(own & other).or_default() += u128::from(deals);
            }
        }
        Ok(Some(counts))
    }

    fn losers(&self, held: Held, progress: &Progress) -> Result<Option<Counts>> {
        let Some(player) = &self.player else { return Ok(None) };
        let Dealer { way, showdown, .. } = &self.dealer;
        self.dealer.admit(player)?;
        // The dealer's losses are those of a player who banks, and meets the player's way.
        let swapped = Dealer::new(
            player.clone(),
            Showdown { banker: !showdown.banker, push_on_high_card: None },
        );
        let mut counts = Counts::new();
        progress.expect(2 * Records::steps(1));
        for (own, opponent, pushes) in
            [(player, &self.dealer, Showdown::default()), (way, &swapped, *showdown)]
        {
            let records = Records::count(opponent, progress, |class, scores| {
                let cards = class.cards.into();
                if held(cards) != 0 && !pushes.pushes(cards) {
                    scores.push(own.scores[class.number as usize]);
                }
            })?;
            let runs = over_classes(progress, |run| {
                let mut losses = Counts::new();
                for class in run {
                    for &entry in records.of(class.number as usize) {
                        let lost = records.total(class, entry)[Outcome::Loss as usize];
                        *losses.entry(held(class.cards.into())).or_default() += u128::from(lost);
                    }
                }
                losses
            })?;
            runs.into_iter()
                .flatten()
                .for_each(|(lines, deals)| *counts.entry(lines).or_default() += deals);
        }
        counts.insert(0, u128::from(DEALS) - counts.values().sum::<u128>());
        counts.retain(|_, deals| *deals != 0);
        Ok(Some(counts))
    }
}
