//! The settings of a hand that are worth counting.

use std::cmp::Reverse;

use crate::families::pai_gow::{FRONTS, Score, Setting};
use crate::{Card, Ranking};

/// The score of each of the 21 settings, fouls included, in the order of [`FRONTS`].
#[inline]
pub(super) fn scores(cards: [Card; 7], ranking: Ranking) -> [Score; 21] {
    FRONTS.map(|front| Setting::new(cards, front).score(ranking))
}

/// Adds the legal scores that no other equals or betters in both hands: fronts fall, backs rise.
pub(super) fn push_undominated(cards: [Card; 7], ranking: Ranking, chosen: &mut Vec<Score>) {
    let mut scores = scores(cards, ranking);
    scores.sort_unstable_by_key(|score| Reverse((score.front_order(), score.back())));
    let mut best_back = None;
    for score in scores {
        if Some(score.back()) > best_back && !score.is_foul() {
            best_back = Some(score.back());
            chosen.push(score);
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
