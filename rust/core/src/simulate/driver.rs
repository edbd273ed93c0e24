//! The loop that every simulation runs.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::counter::{Count, Counter};
use super::meter::Stretches;
use super::sides::{Held, Sides};
use super::{
    BATCH, BLOCK_ROUNDS, Batch, Dealer, Game, Key, MAX_CODES, Meter, Shape, SideBet, Tally, WORDS,
    lanes_of, lanes_where,
};
use crate::patterns::Lines;
use crate::simd::Simd;
use crate::{Error, Result};

/// A game, with its side bets and its meter.
pub struct Simulator {
    game: Arc<dyn Game>,
    shape: Shape,
    sides: Sides,
    meter: Option<Meter>,
}

impl Simulator {
    /// A game with no side bets.
    pub fn new(game: impl Game + 'static) -> Result<Self> {
        Self::with(Arc::new(game), &[], 0, None)
    }

    /// The same game with side bets, at a table with `other_seats` whose hands may earn envy.
    pub fn with_side_bets(
        &self,
        bets: &[SideBet],
        other_seats: usize,
        meter: Option<Meter>,
    ) -> Result<Self> {
        Self::with(self.game.clone(), bets, other_seats, meter)
    }

    fn with(
        game: Arc<dyn Game>,
        bets: &[SideBet],
        other_seats: usize,
        meter: Option<Meter>,
    ) -> Result<Self> {
        let shape = game.shape();
        if shape.codes.len() > MAX_CODES || shape.hands.len() > WORDS {
            return Err(Error::Invalid("too many hands to simulate".into()));
        }
        if meter.as_ref().is_some_and(|meter| meter.bet >= bets.len()) {
            return Err(Error::Invalid("a meter needs a side bet".into()));
        }
        let sides = Sides::new(&*game, &shape, bets, other_seats)?;
        Ok(Self { game, shape, sides, meter })
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Plays `rounds` rounds from the start of block `first_block`, on rayon's current pool.
    pub fn run(&self, seed: u64, first_block: u64, rounds: u64, simd: Simd) -> Result<Tally> {
        let start = first_block.checked_mul(BLOCK_ROUNDS);
        let end = start.and_then(|start| start.checked_add(rounds)).filter(|end| end >> 63 == 0);
        let end = end.ok_or_else(|| Error::Invalid("rounds are numbered below 2^63".into()))?;
        if self.meter.as_ref().is_some_and(|meter| !meter.fits(rounds)) {
            return Err(Error::Invalid("the jackpot's amounts are too large to simulate".into()));
        }
        // Each thread takes the next block, so that it needs only one array and none ends late.
        let next_block = AtomicU64::new(first_block);
        let shares = rayon::broadcast(|_| {
            let mut share = Share::new(self);
            loop {
                let block = next_block.fetch_add(1, Relaxed);
                let rounds = block * BLOCK_ROUNDS..end.min((block + 1) * BLOCK_ROUNDS);
                if rounds.is_empty() {
                    return share.finish();
                }
                share.play(Dealer::new(seed, block), rounds, simd);
            }
        });

        let (mut tally, mut blocks) = (Tally::default(), Vec::new());
        for (counts, stretches) in shares {
            for (key, rounds) in counts {
                *tally.counts.entry(key).or_default() += rounds;
            }
            blocks.extend(stretches);
        }
        if self.meter.is_some() {
            blocks.sort_unstable_by_key(|&(first_round, _)| first_round);
            let mut all = Stretches::from_round(end - rounds);
            blocks.into_iter().for_each(|(_, block)| all.extend(block));
            tally.stretches = all.finish();
        }
        Ok(tally)
    }

    /// Writes the key of a round with the game's `codes`, and the `lines` of each side code.
    fn write_key(&self, key: &mut Key, codes: &[u8], lines: impl Iterator<Item = Lines>) {
        key.clear();
        key.extend(self.game.key(&codes[..self.shape.codes.len()]));
        key.extend(lines);
        let envied = &mut key[WORDS + self.shape.hands.len() * self.sides.bets..];
        envied.chunks_mut(self.sides.other_seats.max(1)).for_each(<[_]>::sort_unstable);
    }

    /// Puts the boxes in falling order. Only to a share of the meter does their order matter.
    fn simplify(&self, key: &mut Key) {
        let ((words, lines), bets) = (key.split_at_mut(WORDS), self.sides.bets);
        for last in 1..self.shape.hands.len() {
            for hand in (1..=last).rev() {
                let (before, own) = lines[(hand - 1) * bets..][..2 * bets].split_at_mut(bets);
                if (words[hand - 1], &*before) >= (words[hand], &*own) {
                    break;
                }
                words.swap(hand - 1, hand);
                before.swap_with_slice(own);
            }
        }
    }
}

/// One thread's share of a run.
struct Share<'a> {
    simulator: &'a Simulator,
    counter: Counter,
    held: Held,
    /// The few rounds that are counted one by one: hits, and those with no place in the counter.
    counts: FxHashMap<Key, u64>,
    /// Each block's, after its first round.
    stretches: Vec<(u64, Stretches)>,
}

impl<'a> Share<'a> {
    fn new(simulator: &'a Simulator) -> Self {
        let mut sizes = simulator.shape.codes.clone();
        sizes.extend(simulator.sides.codes.iter().map(|codes| codes.sets.len() as u8));
        sizes.truncate(MAX_CODES);
        let (counter, counts) = (Counter::new(&sizes), FxHashMap::default());
        Self { simulator, counter, held: simulator.sides.start(), counts, stretches: Vec::new() }
    }

    fn play(&mut self, mut dealer: Dealer, rounds: Range<u64>, simd: Simd) {
        let simulator @ Simulator { game, shape, sides, meter } = self.simulator;
        let (batch, mut stretches) = (&mut { Batch::EMPTY }, Stretches::from_round(rounds.start));
        let (key, own_codes) = (&mut Key::new(), shape.codes.len());
        let prizes = meter.as_ref().map_or(0, Meter::lines);
        for first_round in rounds.clone().step_by(BATCH) {
            batch.first_round = first_round;
            dealer.deal(shape.deck_size, &mut batch.cards[..sides.cards], simd);
            game.play(batch, simd);
            sides.judge(&**game, shape, batch, &mut self.held, simd);
            let uncoded = sides.encode(&self.held, &mut batch.codes[own_codes..], simd);

            let held = &self.held.lines;
            let write_key = |key: &mut Key, lane: usize| {
                let lines = held.iter().map(|lines| lines[lane]);
                simulator.write_key(key, &batch.codes_of(lane, own_codes), lines);
            };
            let mut lanes = u64::MAX >> (first_round + BATCH as u64).saturating_sub(rounds.end);
            if let Some(meter) = meter {
                let boxes = held[meter.bet..].iter().step_by(sides.bets).take(shape.hands.len());
                let winners =
                    boxes.clone().filter(|held| held.iter().fold(0, |a, b| a | b) & prizes != 0);
                let claims = winners.fold(0, |claims, held| {
                    claims | lanes_where(held, |lines| lines & prizes != 0)
                });
                for lane in lanes_of(claims & lanes) {
                    let hit = || {
                        write_key(key, lane);
                        add(&mut self.counts, key, 1);
                        lanes ^= 1 << lane;
                        key.clone()
                    };
                    stretches.claim(
                        meter,
                        first_round + lane as u64,
                        boxes.clone().map(|held| held[lane]),
                        hit,
                    );
                }
            }
            let count = Count { counter: &mut self.counter, batch, lanes: lanes & !uncoded };
            for lane in lanes_of(simd.run(count) | (lanes & uncoded)) {
                write_key(key, lane);
                simulator.simplify(key);
                add(&mut self.counts, key, 1);
            }
        }
        if let Some(meter) = meter {
            stretches.gain_until(meter, rounds.end);
            self.stretches.push((rounds.start, stretches));
        }
    }

    fn finish(mut self) -> (FxHashMap<Key, u64>, Vec<(u64, Stretches)>) {
        let (simulator, key) = (self.simulator, &mut Key::new());
        for (codes, rounds) in self.counter.counts() {
            let side_codes =
                codes[simulator.shape.codes.len()..].iter().chain(std::iter::repeat(&0));
            let lines = simulator
                .sides
                .codes
                .iter()
                .zip(side_codes)
                .map(|(all, &code)| all.sets[usize::from(code)]);
            simulator.write_key(key, &codes, lines);
            simulator.simplify(key);
            add(&mut self.counts, key, rounds);
        }
        (self.counts, self.stretches)
    }
}

fn add(counts: &mut FxHashMap<Key, u64>, key: &Key, rounds: u64) {
    match counts.get_mut(key) {
        Some(count) => *count += rounds,
        None => _ = counts.insert(key.clone(), rounds),
    }
}
