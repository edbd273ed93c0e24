//! Dealing 64 rounds at once, without moving cards about.
//!
//! The `i`th card is drawn as a place among the cards still in the deck. The places form a Lehmer
//! code, which comparisons alone turn into cards. Every instruction set deals the same cards.

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{BATCH, BLOCK_ROUNDS, Column, load};
use crate::simd::{Kernel, Lanes, Simd};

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
    #[inline]
    pub fn deal(&mut self, deck_size: u8, positions: &mut [Column], simd: Simd) {
        simd.run(Deal { dealer: self, deck_size, positions });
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

struct Deal<'a> {
    dealer: &'a mut Dealer,
    deck_size: u8,
    positions: &'a mut [Column],
}

impl Kernel for Deal<'_> {
    type Output = ();

    fn plain(self) {
        let Self { dealer, deck_size, positions } = self;
        for (dealt, places) in positions.iter_mut().enumerate() {
            dealer.draw(deck_size - dealt as u8, places);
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

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        let Self { dealer, deck_size, mut positions } = self;
        draw_places::<L>(dealer, deck_size, positions);
        // Each card is a chain of steps that wait for one another, so several go side by side.
        while positions.len() >= 4 {
            positions = decode_last::<L, 4>(positions);
        }
        match positions.len() {
            3 => _ = decode_last::<L, 3>(positions),
            2 => _ = decode_last::<L, 2>(positions),
            _ => {}
        }
    }
}

/// [`Dealer::draw`] for each position.
#[inline(always)]
fn draw_places<L: Lanes>(dealer: &mut Dealer, deck_size: u8, positions: &mut [Column]) {
    // A word of every generator is a column, which takes up to four registers.
    let (columns, parts): (&mut [Column; 4], _) =
        (bytemuck::cast_mut(&mut dealer.0), BATCH / L::COUNT);
    let mut states = [[L::splat(0); 4]; 4];
    for (part, state) in states[..parts].iter_mut().enumerate() {
        *state = load(columns, part * L::COUNT);
    }
    for (dealt, places) in positions.iter_mut().enumerate() {
        let bound = deck_size - dealt as u8;
        loop {
            let (mut random, mut biased) = ([L::splat(0); 8], L::splat(0));
            for (part, state) in states[..parts].iter_mut().enumerate() {
                (random[part], random[parts + part]) = (step(state), step(state));
            }
            for part in 0..parts {
                let pairs = [random[2 * part], random[2 * part + 1]];
                L::scale_pairs(pairs, bound).store(&mut places[part * L::COUNT..]);
                biased = biased | L::products_below(pairs, bound, BIASED_BELOW[bound as usize]);
            }
            if biased.is(0).bits() == u64::MAX >> (64 - L::COUNT) {
                break;
            }
        }
    }
    for (part, state) in states[..parts].iter().enumerate() {
        for (word, column) in state.iter().zip(&mut *columns) {
            word.store(&mut column[part * L::COUNT..]);
        }
    }
}

/// [`Dealer::words`] for a register of generators.
#[inline(always)]
fn step<L: Lanes>(state: &mut [L; 4]) -> L {
    let [a, b, c, d] = *state;
    let (c, d_mixed) = (c ^ a, d ^ b);
    *state = [a ^ d_mixed, b ^ c, c ^ b.shift_longs_left(17), d_mixed.rotate_longs_left(45)];
    a.add_longs(d).rotate_longs_left(23).add_longs(a)
}

/// Turns the last `N` places into cards, and gives back the rest.
#[inline(always)]
fn decode_last<L: Lanes, const N: usize>(positions: &mut [Column]) -> &mut [Column] {
    let (earlier, last) = positions.split_at_mut(positions.len() - N);
    for lane in (0..BATCH).step_by(L::COUNT) {
        let places = load::<L, N>(last, lane);
        // One more than each card, so that "at least" is a single comparison. A mask is minus one.
        let mut cards = places;
        for (later, card) in cards.iter_mut().enumerate() {
            *card = *card + L::splat(1);
            for &taken in places[..later].iter().rev() {
                *card = *card - card.exceeds(taken);
            }
        }
        for column in earlier.iter().rev() {
            let taken = L::load(&column[lane..]);
            for card in &mut cards {
                *card = *card - card.exceeds(taken);
            }
        }
        for (card, column) in cards.into_iter().zip(&mut *last) {
            (card - L::splat(1)).store(&mut column[lane..]);
        }
    }
    earlier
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
            dealer.deal(deck_size, &mut positions, simd);
            for (lane, row) in batch.chunks_mut(width).enumerate() {
                row.iter_mut().zip(&positions).for_each(|(card, column)| *card = column[lane]);
            }
        }
    }
}
