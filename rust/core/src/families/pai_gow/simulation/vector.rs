//! Pai Gow, a register of rounds at a time.
//!
//! Hands are sorted into classes in lanes of bytes. Their scores, which are words, come from a
//! table and are compared in plain loops that the compiler vectorises.

use super::{DEALER, PaiGow, Setter, face_up, start};
use crate::families::pai_gow::exact::Solution;
use crate::families::pai_gow::vector::Arranged;
use crate::families::pai_gow::{Outcome, Score, Showdown};
use crate::simd::Lanes;
use crate::simulate::{BATCH, Batch, Column, MAX_HANDS, lanes_of, load};

type Scores = [Score; BATCH];

/// Which of the batch's classes are the dealer's.
pub(super) const DEALER_HAND: usize = MAX_HANDS - 1;

#[inline(always)]
pub(super) fn play<L: Lanes>(game: &PaiGow, batch: &mut Batch) {
    for seat in 0..=game.classed {
        let (hand, start) =
            if seat < game.classed { (seat, start(seat)) } else { (DEALER_HAND, DEALER) };
        for lane in (0..BATCH).step_by(L::COUNT) {
            let arranged = Arranged::<L>::new(load(&batch.cards[start..], lane));
            arranged.classify(&mut batch.classes[hand][lane..]);
        }
    }
    let dealers = look_up(game.dealer_scores(), &batch.classes[DEALER_HAND]);
    if let Setter::FaceUp(way) = &game.player {
        batch.codes[0] = face_up::outcomes::<L>(&batch.cards, &dealers, way.ranking);
        return;
    }
    let own = set::<L>(&game.player, batch, 0);
    let Some(bankers) = game.bankers(batch) else {
        batch.codes[0] = outcomes(game.showdown.banker, &own, &dealers);
        return;
    };

    let pushes = lanes_equal(&dealers, Score::PUSH);
    let (mut outcome, banked) = (outcomes(false, &own, &dealers), outcomes(true, &own, &dealers));
    let mut bank = [1; BATCH];
    for seat in 1..game.seats {
        let other = set::<L>(&game.player, batch, seat);
        let (against_it, against_us) =
            (outcomes(false, &own, &other), outcomes(false, &other, &own));
        for lane in (0..BATCH).step_by(L::COUNT) {
            let (banks, theirs) =
                (L::load(&bankers[lane..]).is(seat as u8), L::load(&against_us[lane..]));
            let ours = banks.select(L::load(&against_it[lane..]), L::load(&outcome[lane..]));
            ours.store(&mut outcome[lane..]);
            let (won, lost) = (theirs.is(Outcome::Win as u8), theirs.is(Outcome::Loss as u8));
            (L::load(&bank[lane..]) + won.keep(game.seats as u8) + lost.keep(1))
                .store(&mut bank[lane..]);
        }
    }
    for lane in (0..BATCH).step_by(L::COUNT) {
        let (we_bank, pushes) = (L::load(&bankers[lane..]).is(0), L::load(&pushes[lane..]));
        let outcome = we_bank.select(L::load(&banked[lane..]), L::load(&outcome[lane..]));
        pushes.select(L::splat(Outcome::Push as u8), outcome).store(&mut batch.codes[0][lane..]);
        (we_bank & pushes.select(L::splat(1), L::load(&bank[lane..])))
            .store(&mut batch.codes[1][lane..]);
    }
}

/// The scores of a seat's hands, whose classes are in the batch.
#[inline(always)]
fn set<L: Lanes>(player: &Setter, batch: &Batch, seat: usize) -> Scores {
    let mut scores = look_up(player.class_scores(), &batch.classes[seat]);
    if let Setter::Optimal(solution) = player {
        let (unsettled, mut by_suits) = (lanes_equal(&scores, Solution::BY_SUITS), 0);
        for lane in (0..BATCH).step_by(L::COUNT) {
            by_suits |= L::load(&unsettled[lane..]).bits() << lane;
        }
        for lane in lanes_of(by_suits) {
            scores[lane] = solution.score(batch.hand::<7>(start(seat), lane).into());
        }
    }
    scores
}

#[inline(always)]
fn look_up(scores: &[Score], classes: &[u32; BATCH]) -> Scores {
    let mut found = [Score::default(); BATCH];
    for (score, &class) in found.iter_mut().zip(classes) {
        *score = scores[class as usize];
    }
    found
}

/// A mask of the lanes that hold `wanted`.
#[inline(always)]
fn lanes_equal(scores: &Scores, wanted: Score) -> Column {
    let mut mask = [0; BATCH];
    for (byte, &score) in mask.iter_mut().zip(scores) {
        *byte = if score == wanted { u8::MAX } else { 0 };
    }
    mask
}

/// The [`Outcome`] for each of `players`, who win copies if they are the `banker`.
#[inline(always)]
fn outcomes(banker: bool, players: &Scores, others: &Scores) -> Column {
    let (showdown, mut outcomes) = (Showdown { banker, ..Showdown::default() }, [0; BATCH]);
    for lane in 0..BATCH {
        outcomes[lane] =
            Outcome::Loss as u8 - showdown.hands_won(players[lane], others[lane]) as u8;
    }
    outcomes
}
