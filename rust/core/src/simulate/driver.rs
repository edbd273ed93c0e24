//! The loop that every simulation runs.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::counter::{Count, Counter};
use super::meter::Stretches;
use super::side_bet::Match;
use super::{
    BATCH, BLOCK_ROUNDS, Batch, Dealer, Game, Key, MAX_CODES, MAX_HANDS, Meter, Shape, SideBet,
    Tally, lanes_of,
};
use crate::simd::Simd;
use crate::{Error, Result};

/// A game, with its side bets and its meter.
pub struct Simulator {
    game: Box<dyn Game>,
    shape: Shape,
    /// Each with the last of its codes that the meter need not see.
    side_bets: Vec<(SideBet, u8)>,
    meter: Option<Meter>,
}

impl Simulator {
    pub fn new(
        game: impl Game + 'static,
        side_bets: Vec<SideBet>,
        meter: Option<Meter>,
    ) -> Result<Self> {
        let shape = game.shape();
        if shape.cards > shape.deck_size.into() {
            let Shape { cards, deck_size, .. } = shape;
            return Err(Error::Invalid(format!("a deck of {deck_size} cannot deal {cards} cards")));
        }
        if shape.codes.len() + side_bets.len() > MAX_CODES
            || side_bets.iter().any(|bet| bet.hand >= MAX_HANDS)
        {
            return Err(Error::Invalid("too many hands and side bets to simulate".into()));
        }
        let side_bets = side_bets.into_iter().map(|bet| (bet.clone(), bet.last_plain_code()));
        Ok(Self { game: Box::new(game), shape, side_bets: side_bets.collect(), meter })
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

    fn key(&self, codes: [u8; MAX_CODES]) -> Key {
        let (own, side) = codes.split_at(self.shape.codes.len());
        let mut lines = [0; MAX_CODES];
        for ((lines, (bet, _)), &code) in lines.iter_mut().zip(&self.side_bets).zip(side) {
            *lines = bet.lines(code);
        }
        self.game.key(own, &lines[..self.side_bets.len()])
    }
}

/// One thread's share of a run.
struct Share<'a> {
    simulator: &'a Simulator,
    counter: Counter,
    /// The few rounds that are counted one by one: hits, and those with no place in the counter.
    counts: FxHashMap<Key, u64>,
    /// Each block's, after its first round.
    stretches: Vec<(u64, Stretches)>,
}

impl<'a> Share<'a> {
    fn new(simulator: &'a Simulator) -> Self {
        let mut sizes = simulator.shape.codes.clone();
        sizes.extend(simulator.side_bets.iter().map(|(bet, _)| bet.code_count()));
        let (counter, counts) = (Counter::new(&sizes), FxHashMap::default());
        Self { simulator, counter, counts, stretches: Vec::new() }
    }

    fn play(&mut self, mut dealer: Dealer, rounds: Range<u64>, simd: Simd) {
        let Simulator { game, shape, side_bets, meter } = self.simulator;
        let code_count = shape.codes.len() + side_bets.len();
        let (batch, mut stretches) = (&mut { Batch::EMPTY }, Stretches::from_round(rounds.start));
        for first_round in rounds.clone().step_by(BATCH) {
            batch.first_round = first_round;
            dealer.deal(shape.deck_size, &mut batch.cards[..shape.cards], simd);
            game.play(batch, simd);
            let mut claims = 0;
            for (place, &(ref bet, last_plain)) in (shape.codes.len()..).zip(side_bets) {
                claims |= simd.run(Match { bet, batch, place, last_plain });
            }

            let key_of = |lane| self.simulator.key(batch.codes_of(lane, code_count));
            let mut lanes = u64::MAX >> (first_round + BATCH as u64).saturating_sub(rounds.end);
            if let Some(meter) = meter {
                for lane in lanes_of(claims & lanes) {
                    let key = key_of(lane);
                    if stretches.claim(meter, first_round + lane as u64, key) {
                        *self.counts.entry(key).or_default() += 1;
                        lanes ^= 1 << lane;
                    }
                }
            }
            for lane in lanes_of(simd.run(Count { counter: &mut self.counter, batch, lanes })) {
                *self.counts.entry(game.simplify(key_of(lane))).or_default() += 1;
            }
        }
        if let Some(meter) = meter {
            stretches.gain_until(meter, rounds.end);
            self.stretches.push((rounds.start, stretches));
        }
    }

    fn finish(mut self) -> (FxHashMap<Key, u64>, Vec<(u64, Stretches)>) {
        for (codes, rounds) in self.counter.counts() {
            let key = self.simulator.game.simplify(self.simulator.key(codes));
            *self.counts.entry(key).or_default() += rounds;
        }
        (self.counts, self.stretches)
    }
}
