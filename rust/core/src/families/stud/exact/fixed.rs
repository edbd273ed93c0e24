//! Counting a strategy that is given.

use std::array;

use super::cases::{Cases, Sorted, UP_SUIT};
use super::prices::Action;
use super::ranks::{PATTERNS, Pattern};
use super::tally::Tally;
use super::values::Showdowns;
use crate::families::stud::Strategy;
use crate::parallel::Progress;
use crate::{Card, CardSet, Result, Strength};

/// Counts the outcomes of `strategy` over all [`super::DEALS`]. It may look at any suit.
pub fn count(strategy: &impl Strategy, progress: &Progress) -> Result<Tally> {
    progress.expect(PATTERNS as u64);
    let showdowns = Showdowns::new(false, progress)?;
    let (tally, _) = Tally::over_patterns(progress, |pattern, tally, rows| {
        let strengths = [false, true].map(|f| showdowns.ranks.classes[pattern.class(f)].strength);
        let raises = raises(strategy, pattern, strengths);
        for (case, raises) in Cases::of(pattern.ranks).all.iter().zip(raises) {
            let hand = CardSet::from(case.hand(pattern.ranks));
            let (flush, dead) = (hand.flush_suit().is_some(), hand.suit(UP_SUIT));
            for up in (0..13).filter(|up| dead >> up & 1 == 0) {
                let showdown = showdowns.of_class(pattern.class(flush), None, up, dead);
                let raised = raises[usize::from(up)];
                for (action, times) in
                    [(Action::Raise, raised), (Action::Fold, case.weight - raised)]
                {
                    showdown.record(action == Action::Raise, times, &mut tally.stood);
                    rows[usize::from(flush)][usize::from(up)].record(action, times);
                }
            }
        }
    })?;
    Ok(tally)
}

/// For each case and rank of the upcard, how much of its weight is raised. `strengths` are the
/// pattern's without and with a flush.
fn raises(strategy: &impl Strategy, pattern: &Pattern, strengths: [Strength; 2]) -> Vec<[u32; 13]> {
    let (cases, close) = (Cases::of(pattern.ranks), strategy.close_calls());
    let strength_of = |hand: CardSet| strengths[usize::from(hand.flush_suit().is_some())];
    if !strengths.iter().any(|strength| close.contains(strength)) {
        let raised = |hand: [Card; 5]| u32::from(strength_of(hand.into()) >= close.end);
        return cases.all.iter().map(|c| [raised(c.hand(pattern.ranks)) * c.weight; 13]).collect();
    }
    // A strategy need not play the hands of a case alike, so it is asked about each.
    let mut raises = vec![[0; 13]; cases.all.len()];
    for suits in &cases.suits {
        let hand = array::from_fn(|place| Card::new(pattern.ranks[place], suits[place]));
        let held = CardSet::from(hand);
        let strength = strength_of(held);
        for suit in 0..4 {
            let raises = &mut raises[cases.place(Sorted::new(hand, Some(suit)))];
            for upcard in (0..13).map(|up| Card::new(up, suit)).filter(|&up| !held.contains(up)) {
                raises[usize::from(upcard.rank())] +=
                    u32::from(strategy.raises(hand, strength, upcard));
            }
        }
    }
    raises
}
