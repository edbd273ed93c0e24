//! Summing what happens to a progressive meter between the wins of a share of it.
//!
//! There it only gains, pays fixed sums and meets its floor. Such steps compose, so blocks can be
//! played anywhere without knowing the meter. The caller states the rule, and pays the shares.

use super::{Key, WORDS};
use crate::patterns::Lines;

/// Takes a meter `m` to `max(m + add, floor)`. No meter is negative, so the default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub add: i128,
    pub floor: i128,
}

impl Step {
    /// This step and then a `later` one.
    pub fn then(self, later: Self) -> Self {
        Self { add: self.add + later.add, floor: (self.floor + later.add).max(later.floor) }
    }
}

/// All that happens to the meter after one hit, up to the gain in the round of the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stretch {
    pub step: Step,
    /// The key of the round that wins a share. None of its prizes is in the step.
    pub hit: Option<Key>,
}

/// A jackpot's rule, as numbers.
#[derive(Clone, Debug)]
pub struct Meter {
    /// Added at the start of every round.
    pub gain: i128,
    /// Which of the side bets it is for.
    pub bet: usize,
    /// Lines, the one that pays most first, and what a win on each does. `None` wins a share, which
    /// makes the round a hit.
    pub steps: Vec<(Lines, Option<Step>)>,
}

impl Meter {
    /// Whether the sums over this many rounds are sure to fit.
    pub(super) fn fits(&self, rounds: u64) -> bool {
        let amounts =
            self.steps.iter().filter_map(|&(_, step)| step).flat_map(|step| [step.add, step.floor]);
        let largest = amounts.chain([self.gain]).map(i128::unsigned_abs).max().unwrap_or(0);
        let terms = u128::from(rounds) * (WORDS as u128 + 1) + 1;
        largest.checked_mul(terms).is_some_and(|sum| i128::try_from(sum).is_ok())
    }

    /// The lines that change the meter.
    pub(super) fn lines(&self) -> Lines {
        let changes = self.steps.iter().filter(|(_, step)| *step != Some(Step::default()));
        changes.fold(0, |all, (lines, _)| all | lines)
    }

    /// The prizes of a round whose boxes hold these lines, unless it is a hit.
    fn prizes(&self, boxes: impl Iterator<Item = Lines>) -> Option<Step> {
        let mut wins =
            boxes.filter_map(|held| self.steps.iter().find(|(lines, _)| held & lines != 0));
        wins.try_fold(Step::default(), |so_far, &(_, step)| Some(so_far.then(step?)))
    }
}

/// The stretches of some consecutive rounds.
pub(super) struct Stretches {
    ended: Vec<Stretch>,
    /// Since the last hit.
    open: Step,
    /// The first round whose gain is not in yet.
    next_round: u64,
}

impl Stretches {
    pub fn from_round(next_round: u64) -> Self {
        Self { ended: Vec::new(), open: Step::default(), next_round }
    }

    /// Adds the gains of the rounds before `end`.
    pub fn gain_until(&mut self, meter: &Meter, end: u64) {
        let add = meter.gain * i128::from(end - self.next_round);
        (self.open, self.next_round) = (self.open.then(Step { add, floor: 0 }), end);
    }

    /// Adds a round whose boxes hold these lines. If it is a hit, `hit` is asked for its key.
    pub fn claim(
        &mut self,
        meter: &Meter,
        round: u64,
        boxes: impl Iterator<Item = Lines>,
        hit: impl FnOnce() -> Key,
    ) {
        self.gain_until(meter, round + 1);
        match meter.prizes(boxes) {
            Some(prizes) => self.open = self.open.then(prizes),
            None => self.end(Some(hit())),
        }
    }

    /// Adds the rounds that come next.
    pub fn extend(&mut self, later: Self) {
        for Stretch { step, hit } in later.ended {
            self.open = self.open.then(step);
            self.end(hit);
        }
        (self.open, self.next_round) = (self.open.then(later.open), later.next_round);
    }

    pub fn finish(mut self) -> Vec<Stretch> {
        self.end(None);
        self.ended
    }

    fn end(&mut self, hit: Option<Key>) {
        self.ended.push(Stretch { step: std::mem::take(&mut self.open), hit });
    }
}
