//! Dealing 64 rounds at once, without moving cards about.
//!
//! The `i`th card is drawn as a place among the cards still in the deck. The places form a Lehmer
//! code, which comparisons alone turn into cards. It is all plain loops over arrays, which the
//! compiler vectorises; so every instruction set runs the same source and deals the same cards.

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{BATCH, BLOCK_ROUNDS, Column};
use crate::simd::Simd;

/// Generators side by side: two steps give sixteen bits to each round of a batch.
const STREAMS: usize = BATCH / 8;

/// The cards of one block: eight xoshiro256++ generators (by Blackman and Vigna), whose states
/// come from ChaCha12 with the seed as its key and the block's number as its stream.
#[derive(Clone)]
pub struct Dealer([[u64; STREAMS]; 4]);

impl Dealer {
    pub fn new(seed: u64, block: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut seeder = ChaCha12Rng::from_seed(key);
        seeder.set_stream(block);
        Self([[(); STREAMS]; 4].map(|words| words.map(|()| seeder.next_u64())))
    }

    /// The next word of each generator.
    #[inline(always)]
    pub fn words(&mut self) -> [u64; STREAMS] {
        let [a, b, c, d] = &mut self.0;
        let mut words = [0; STREAMS];
        for i in 0..STREAMS {
            words[i] = a[i].wrapping_add(d[i]).rotate_left(23).wrapping_add(a[i]);
            let shifted = b[i] << 17;
            c[i] ^= a[i];
            d[i] ^= b[i];
            b[i] ^= c[i];
            a[i] ^= d[i];
            c[i] ^= shifted;
            d[i] = d[i].rotate_left(45);
        }
        words
    }

    /// Deals a card to every position in each round of a batch, from a full deck.
    #[inline(always)]
    pub fn deal(&mut self, deck_size: u8, positions: &mut [Column]) {
        for (dealt, places) in positions.iter_mut().enumerate() {
            self.draw(deck_size - dealt as u8, places);
        }
        // A place moves up by one for each earlier card that was taken at or below it.
        for later in (1..positions.len()).rev() {
            let mut cards = positions[later];
            for earlier in positions[..later].iter().rev() {
                for (card, &taken) in cards.iter_mut().zip(earlier) {
                    *card = card.wrapping_add(u8::from(*card as i8 >= taken as i8));
                }
            }
            positions[later] = cards;
        }
    }

    /// Exactly uniform numbers below `bound`, by Lemire's multiplication. If any round drew one of
    /// the few values that would bias it, all draw again, which happens about once in 40 times.
    #[inline(always)]
    fn draw(&mut self, bound: u8, numbers: &mut Column) {
        let biased_below = BIASED_BELOW[bound as usize];
        loop {
            let random: [u16; BATCH] = bytemuck::cast([self.words(), self.words()]);
            for (number, random) in numbers.iter_mut().zip(random) {
                *number = ((u32::from(random) * u32::from(bound)) >> 16) as u8;
            }
            let mut biased = false;
            for random in random {
                biased |= random.wrapping_mul(bound.into()) < biased_below;
            }
            if !biased {
                return;
            }
        }
    }
}

const BIASED_BELOW: [u16; 256] = {
    let (mut remainders, mut bound) = ([0; 256], 1);
    while bound < 256 {
        remainders[bound] = ((1 << 16) % bound) as u16;
        bound += 1;
    }
    remainders
};

/// Fills rows of `width` cards with the deals that a simulation plays, from the start of a block.
/// `width` is 1 to `deck_size`.
pub fn deal_rows(
    seed: u64,
    first_block: u64,
    deck_size: u8,
    width: usize,
    rows: &mut [u8],
    simd: Simd,
) {
    let mut positions = vec![[0; BATCH]; width];
    for (block, rows) in (first_block..).zip(rows.chunks_mut(BLOCK_ROUNDS as usize * width)) {
        let mut dealer = Dealer::new(seed, block);
        for batch in rows.chunks_mut(BATCH * width) {
            simd.vectorize(
                #[inline(always)]
                || dealer.deal(deck_size, &mut positions),
            );
            for (lane, row) in batch.chunks_mut(width).enumerate() {
                row.iter_mut().zip(&positions).for_each(|(card, column)| *card = column[lane]);
            }
        }
    }
}
