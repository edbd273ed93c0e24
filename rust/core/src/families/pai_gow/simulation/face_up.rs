//! Best play against a dealer who has set face up: the legal setting that takes the most hands.

use crate::eval::vector::{at_least, evaluate};
use crate::families::pai_gow::{FRONTS, Outcome, Score, Setting, Showdown};
use crate::simd::{Lanes, sort_falling};
use crate::simulate::{BATCH, Column, load};
use crate::{Card, Category, Ranking};

/// The score of a best setting, starting from that of any legal one.
pub(super) fn best_against(
    dealer: Score,
    cards: [Card; 7],
    mut best: Score,
    ranking: Ranking,
) -> Score {
    let won = |score| Showdown::default().hands_won(score, dealer);
    if dealer == Score::PUSH || won(best) == 2 {
        return best;
    }
    let to_beat = dealer.front();
    for setting in Setting::all(cards) {
        // The front is cheap, and bounds what the setting can take.
        if 1 + u32::from(setting.front_strength() > to_beat) > won(best) {
            let score = setting.score(ranking);
            if won(score) > won(best) && !score.is_foul() {
                best = score;
            }
        }
    }
    best
}

/// By setting: the places of the back's cards.
const BACKS: [[usize; 5]; 21] = {
    let (mut backs, mut n) = ([[0; 5]; 21], 0);
    while n < 21 * 5 {
        let ([first, second], i) = (FRONTS[n / 5], n % 5);
        backs[n / 5][i] = i + (i >= first as usize) as usize + (i + 1 >= second as usize) as usize;
        n += 1;
    }
    backs
};

/// The best [`Outcome`] of the hands in the first seven columns. Every lane tries all 21 settings.
#[inline(always)]
pub(super) fn outcomes<L: Lanes>(
    cards: &[Column],
    dealers: &[Score; BATCH],
    ranking: Ranking,
) -> Column {
    // The three bytes of the dealer's back, and the order of the front.
    let (mut to_beat, mut outcomes) = ([[0; BATCH]; 4], [0; BATCH]);
    for (lane, dealer) in dealers.iter().enumerate() {
        let [_, high, middle, low] = dealer.back().bits().to_be_bytes();
        [to_beat[0][lane], to_beat[1][lane], to_beat[2][lane]] = [high, middle, low];
        to_beat[3][lane] = dealer.front_order();
    }
    for lane in (0..BATCH).step_by(L::COUNT) {
        let sorted = sort_falling(load::<L, 7>(cards, lane));
        let [high, middle, low, their_front] = load::<L, 4>(&to_beat, lane);
        let mut least_lost = L::splat(2);
        for (front, back) in FRONTS.iter().zip(&BACKS) {
            let back = [
                sorted[back[0]],
                sorted[back[1]],
                sorted[back[2]],
                sorted[back[3]],
                sorted[back[4]],
            ];
            let back = evaluate::<L, 5, true>(back, ranking);
            let first = sorted[usize::from(front[0])].shift_right(2).min(L::splat(Card::ACE));
            let second = sorted[usize::from(front[1])].shift_right(2);
            let pair = first.equals(second);
            // As in `Score::front_order`, and as the first two bytes of a strength.
            let order = pair.select(L::splat(Score::PAIRS), first).join_digit(second);
            let strength = [
                pair.keep((Category::Pair as u8) << 4) + first + L::splat(2),
                (second + L::splat(2)).join_digit(L::splat(0)),
            ];
            let lost = at_least([their_front], [order]).keep(1)
                + at_least([high, middle, low], back).keep(1);
            let legal = at_least([back[0], back[1]], strength);
            least_lost = legal.select(least_lost.min(lost), least_lost);
        }
        // An outcome's number is the hands lost. Only a dealer who pushes has no back.
        high.is(0).select(L::splat(Outcome::Push as u8), least_lost).store(&mut outcomes[lane..]);
    }
    outcomes
}
