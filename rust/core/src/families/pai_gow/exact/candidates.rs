//! The settings of a hand that are worth counting.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::families::pai_gow::class::{Class, RANK_SLOTS, arranged_rank_class, rank_classes};
use crate::families::pai_gow::{FRONTS, Score, Setting};
use crate::{Card, CardSet, Ranking, Strength, evaluate};

/// The score of one setting. `held` has the same seven cards.
#[inline]
fn score(cards: &[Card; 7], held: CardSet, front: [u8; 2], ranking: Ranking) -> Score {
    let (first, second) = (cards[usize::from(front[0])], cards[usize::from(front[1])]);
    let (a, b) = (first.plain_rank(), second.plain_rank());
    let back = held - CardSet::of(first) - CardSet::of(second);
    Score::new(Strength::of_two(a.max(b), a.min(b)), evaluate(back, ranking))
}

/// The score of each of the 21 settings, fouls included, in the order of [`FRONTS`].
#[inline]
pub(super) fn scores(cards: [Card; 7], ranking: Ranking) -> [Score; 21] {
    let (held, mut scores) = (cards.into(), [Score::default(); 21]);
    for (found, &front) in scores.iter_mut().zip(&FRONTS) {
        *found = score(&cards, held, front, ranking);
    }
    scores
}

/// Keeps the legal scores that no other equals or betters in both hands: fronts fall, backs rise.
pub(super) fn keep_undominated(scores: &mut Vec<Score>) {
    scores.sort_unstable_by_key(|score| {
        Reverse(u32::from(score.front_order()) << 24 | score.back().bits())
    });
    let mut best_back = Strength::default();
    scores.retain(|score| {
        let kept = score.back() > best_back && !score.is_foul();
        best_back = if kept { score.back() } else { best_back };
        kept
    });
}

/// The undominated scores of every class, which make a staircase in the plane of fronts and backs.
pub(super) struct Staircases {
    by_ranks: Vec<Vec<Score>>,
    ranking: Ranking,
}

impl Staircases {
    pub fn new(ranking: Ranking) -> Self {
        let steps = |class: &Class| {
            let mut steps = scores(class.cards, ranking).to_vec();
            keep_undominated(&mut steps);
            steps
        };
        let found: Vec<_> = rank_classes().par_iter().map(steps).collect();
        let mut by_ranks = vec![Vec::new(); RANK_SLOTS];
        for (class, steps) in rank_classes().iter().zip(found) {
            by_ranks[class.number as usize] = steps;
        }
        Self { by_ranks, ranking }
    }

    /// Puts a class's scores in `steps`, with falling fronts and rising backs.
    pub fn of(&self, class: &Class, steps: &mut Vec<Score>) {
        steps.clone_from(&self.by_ranks[arranged_rank_class(class.cards)]);
        if class.number as usize >= RANK_SLOTS {
            // Only the settings that leave a flush behind differ from those of the ranks.
            let (cards, held) = (&class.cards, CardSet::from(class.cards));
            let suited = |place: u8| usize::from(cards[usize::from(place)].suit() == 0);
            let spare = (0..7).map(suited).sum::<usize>() - 5;
            for &front in FRONTS.iter().filter(|&&[a, b]| suited(a) + suited(b) <= spare) {
                steps.push(score(cards, held, front, self.ranking));
            }
            keep_undominated(steps);
        }
    }
}

/// The first setting of `cards` that has `score`, as a number in [`FRONTS`].
pub(super) fn front_with(cards: [Card; 7], score: Score, ranking: Ranking) -> usize {
    let (front, ranks) = (score.front(), cards.map(Card::plain_rank));
    let fits = |&places: &[u8; 2]| {
        let [a, b] = places.map(|place| ranks[place as usize]);
        (a.max(b), a.min(b)) == (front.rank(0), front.rank(1))
            && Setting::new(cards, places).score(ranking) == score
    };
    FRONTS.iter().position(fits).expect("the score is that of a setting of this class")
}

pub(super) fn setting_with(cards: [Card; 7], score: Score, ranking: Ranking) -> Setting {
    Setting::new(cards, FRONTS[front_with(cards, score, ranking)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::pai_gow::class::classes;

    #[test]
    fn a_staircase_has_the_legal_scores_that_none_betters() {
        let (staircases, mut steps) = (Staircases::new(Ranking::PAI_GOW), Vec::new());
        for class in classes().iter().step_by(7) {
            let all = Setting::all(class.cards).map(|setting| setting.score(Ranking::PAI_GOW));
            let legal = || all.into_iter().filter(|score| !score.is_foul());
            let betters =
                |a: Score, b: Score| a != b && a.front() >= b.front() && a.back() >= b.back();
            let mut expected: Vec<_> =
                legal().filter(|&b| !legal().any(|a| betters(a, b))).collect();
            expected.sort_by_key(|score| score.back());
            expected.dedup();
            staircases.of(class, &mut steps);
            assert_eq!(steps, expected, "{:?}", class.cards);
        }
    }
}
