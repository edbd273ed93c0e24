//! Wins, pushes and losses over all deals, where there is nothing to choose.

use super::candidates::push_undominated;
use super::records::{Entry, Records, over_classes};
use super::suits::{Suits, suits_of};
use super::{Counts, Dealer, Record, add, sum};
use crate::families::pai_gow::{Score, WayTable};
use crate::parallel::Progress;
use crate::{Card, Ranking, Result};

impl Dealer {
    /// The outcomes of all deals for a player who sets by a house way.
    pub fn count(&self, player: &WayTable, progress: &Progress) -> Result<Counts> {
        self.admit(player)?;
        progress.expect(Records::steps(1));
        let records = Records::count(self, progress, |class, chosen| {
            chosen.push(player.scores[class.number as usize]);
        })?;
        total(&records, progress, |entries, record| record(entries[0]))
    }

    /// The outcomes of all deals for a player who sees the dealer's setting first, and so wins if
    /// any setting wins, and otherwise pushes if any does.
    pub fn count_face_up(&self, progress: &Progress) -> Result<Counts> {
        // Each class has many corners here, so taking a share at a time saves much memory.
        const SHARES: u32 = 4;
        progress.expect(u64::from(SHARES) * Records::steps(1));
        let shares = (0..SHARES).map(|share| {
            let records = Records::count(self, progress, |class, chosen| {
                if class.number % SHARES == share {
                    push_staircase(class.cards, self.way.ranking, chosen);
                }
            })?;
            total(&records, progress, |entries, record| face_up_record(entries, record))
        });
        shares.collect::<Result<Vec<_>>>().map(sum)
    }
}

/// The undominated settings make a staircase. Adds its steps and, if there are several, the overlap
/// of each two neighbours, and then the best front together with the best back.
fn push_staircase(cards: [Card; 7], ranking: Ranking, chosen: &mut Vec<Score>) {
    let first = chosen.len();
    push_undominated(cards, ranking, chosen);
    let last = chosen.len() - 1;
    for step in first..last {
        chosen.push(Score::new(chosen[step + 1].front(), chosen[step].back()));
    }
    if first < last {
        chosen.push(Score::new(chosen[first].front(), chosen[last].back()));
    }
}

/// The hands under a staircase are those under each step, less those under each overlap.
fn face_up_record<T: Copy>(staircase: &[T], record: impl Fn(T) -> Record) -> Record {
    match staircase {
        [rest @ .., best] if !rest.is_empty() => {
            let (steps, overlaps) = rest.split_at(rest.len().div_ceil(2));
            let wins = |corners: &[T]| corners.iter().map(|&at| record(at).wins).sum::<u32>();
            Record { wins: wins(steps) - wins(overlaps), losses: record(*best).losses }
        }
        _ => record(staircase[0]),
    }
}

/// Sums what `play` makes of each hand that was counted, given its class's entries and a way to their records.
fn total(
    records: &Records,
    progress: &Progress,
    play: impl Fn(&[Entry], &dyn Fn(Entry) -> Record) -> Record + Sync,
) -> Result<Counts> {
    let runs = over_classes(progress, |run| {
        let mut total = [0; 3];
        for class in run.iter().filter(|class| !records.of(class.number as usize).is_empty()) {
            let number = class.number as usize;
            for &Suits { spread, hands } in suits_of(class) {
                let played = play(records.of(number), &|e| records.record(number, e, spread));
                add(&mut total, played.counts(), hands);
            }
        }
        total
    })?;
    Ok(sum(runs))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::pai_gow::Showdown;
    use crate::families::pai_gow::class::classes;
    use crate::families::pai_gow::exact::candidates::scores;

    #[test]
    fn the_staircase_equals_trying_every_setting_against_each_dealer() {
        let legal = |cards| scores(cards, Ranking::PAI_GOW).into_iter().filter(|s| !s.is_foul());
        let hands = || classes().iter().step_by(1009).map(|class| class.cards);
        let dealers: Vec<_> = hands().flat_map(legal).chain([Score::PUSH]).collect();
        for (n, cards) in hands().enumerate() {
            let showdown = Showdown { banker: n % 2 == 0, ..Showdown::default() };
            let best_of = |options: &[Score]| {
                let mut record = Record::default();
                for &dealer in &dealers {
                    let won = options.iter().map(|&score| showdown.hands_won(score, dealer)).max();
                    record.wins += u32::from(won == Some(2));
                    record.losses += u32::from(won == Some(0));
                }
                record
            };
            let mut staircase = Vec::new();
            push_staircase(cards, Ranking::PAI_GOW, &mut staircase);
            let expected = best_of(&legal(cards).collect::<Vec<_>>());
            assert_eq!(face_up_record(&staircase, |at| best_of(&[at])), expected, "{cards:?}");
        }
    }
}
