//! Pai Gow, a round at a time.

use std::array;

use super::{DEALER, HOUSE, MAX_SEATS, PaiGow, Setter, face_up, start};
use crate::families::pai_gow::class::class_of;
use crate::families::pai_gow::exact::Solution;
use crate::families::pai_gow::{Outcome, Score, Showdown};
use crate::simulate::{BATCH, Batch};

pub(super) fn play(game: &PaiGow, batch: &mut Batch) {
    let bankers = game.bankers(batch);
    let dealers = look_up(game.dealer_scores(), batch, DEALER);
    let mut seats = [[Score::default(); BATCH]; MAX_SEATS];
    for (seat, scores) in seats[..bankers.map_or(1, |_| game.seats)].iter_mut().enumerate() {
        *scores = look_up(game.player.class_scores(), batch, start(seat));
        for (lane, score) in scores.iter_mut().enumerate() {
            let cards = || batch.hand::<7>(start(seat), lane);
            *score = match &game.player {
                Setter::Way(_) => continue,
                Setter::Optimal(solution) if *score == Solution::BY_SUITS => {
                    solution.score(cards().into())
                }
                Setter::Optimal(_) => continue,
                Setter::FaceUp(way) => {
                    face_up::best_against(dealers[lane], cards(), *score, way.ranking)
                }
            };
        }
    }

    for (lane, dealer) in dealers.into_iter().enumerate() {
        let seat = |number: usize| seats[number][lane];
        let outcome = |banker, player, other| {
            let other = if dealer == Score::PUSH { dealer } else { other };
            Showdown { banker, ..game.showdown }.outcome(player, other)
        };
        let (own, bank) = match bankers.map_or(HOUSE, |bankers| bankers[lane]) {
            HOUSE => (game.showdown.outcome(seat(0), dealer), 0),
            0 => {
                let others =
                    (1..game.seats).map(|other| match outcome(false, seat(other), seat(0)) {
                        Outcome::Win => game.seats as u8,
                        Outcome::Push => 0,
                        Outcome::Loss => 1,
                    });
                (outcome(true, seat(0), dealer), 1 + others.sum::<u8>())
            }
            banker => (outcome(false, seat(0), seat(banker.into())), 0),
        };
        batch.codes[0][lane] = own as u8;
        if bankers.is_some() {
            batch.codes[1][lane] = bank;
        }
    }
}

/// The scores of the hands from position `start`. With the classes found first, the look-ups wait
/// for memory together.
fn look_up(scores: &[Score], batch: &Batch, start: usize) -> [Score; BATCH] {
    let classes: [_; BATCH] = array::from_fn(|lane| class_of(batch.hand::<7>(start, lane).into()));
    classes.map(|class| scores[class])
}
