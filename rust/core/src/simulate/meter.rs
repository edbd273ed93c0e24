//! Summing what happens to a progressive meter between the wins of a share of it.
//!
//! There it only gains, pays fixed sums and meets its floor. Such steps compose, so blocks can be
//! played anywhere without knowing the meter. The caller states the rule, and pays the shares.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Key;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The words of a key that may claim a prize, in the order in which they are paid.
    pub claims: Range<usize>,
    /// What a claim with each word does. `None` wins a share, which makes the round a hit.
    pub steps: FxHashMap<u32, Option<Step>>,
}

impl Meter {
    /// Whether the sums over this many rounds are sure to fit.
    pub(super) fn fits(&self, rounds: u64) -> bool {
        let amounts = self.steps.values().flatten().flat_map(|step| [step.add, step.floor]);
        let largest = amounts.chain([self.gain]).map(i128::unsigned_abs).max().unwrap_or(0);
        let terms = u128::from(rounds) * (self.claims.len() as u128 + 1) + 1;
        largest.checked_mul(terms).is_some_and(|sum| i128::try_from(sum).is_ok())
    }

    /// The prizes of a round, unless it is a hit.
    fn prizes(&self, key: &Key) -> Option<Step> {
        let mut steps = key[self.claims.clone()].iter().filter_map(|word| self.steps.get(word));
        steps.try_fold(Step::default(), |so_far, &step| Some(so_far.then(step?)))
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

    /// Adds a round that may win a prize, and says whether it is a hit.
    pub fn claim(&mut self, meter: &Meter, round: u64, key: Key) -> bool {
        self.gain_until(meter, round + 1);
        let prizes = meter.prizes(&key);
        match prizes {
            Some(prizes) => self.open = self.open.then(prizes),
            None => self.end(Some(key)),
        }
        prizes.is_none()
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
