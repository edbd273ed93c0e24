//! The dealer against a plain restatement of its method. The statistical tests are in Python.

use housepoker_core::simd::Simd;
use housepoker_core::simulate::{BATCH, BLOCK_ROUNDS, deal_rows};
use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// One block, from the published generators and a deck that cards are taken out of.
fn plain_block(seed: u64, block: u64, deck_size: u8, width: usize) -> Vec<u8> {
    let mut seeder = ChaCha12Rng::from_seed(bytemuck::cast([seed.to_le(), 0, 0, 0]));
    seeder.set_stream(block);
    let words: Vec<u64> = (0..32).map(|_| seeder.next_u64()).collect();
    let state = |stream: usize| [0, 8, 16, 24].map(|word| words[word + stream].to_le());
    let mut streams: Vec<_> =
        (0..8).map(|n| Xoshiro256PlusPlus::from_seed(bytemuck::cast(state(n)))).collect();

    let mut cards = Vec::new();
    for _ in 0..BLOCK_ROUNDS as usize / BATCH {
        let mut decks = vec![(0..deck_size).collect::<Vec<_>>(); BATCH];
        let mut rounds = vec![Vec::new(); BATCH];
        while rounds[0].len() < width {
            let bound = decks[0].len() as u64;
            let words = (0..16).map(|n| streams[n % 8].next_u64());
            let products: Vec<u64> = words
                .flat_map(|word| [0, 16, 32, 48].map(|at| (word >> at & 0xFFFF) * bound))
                .collect();
            if products.iter().all(|product| product % 65_536 >= 65_536 % bound) {
                for lane in 0..BATCH {
                    rounds[lane].push(decks[lane].remove((products[lane] / 65_536) as usize));
                }
            }
        }
        cards.extend(rounds.concat());
    }
    cards
}

#[test]
fn every_path_deals_what_the_plain_method_deals() {
    for (seed, block, deck_size, width) in
        [(1, 0, 53, 14), (u64::MAX, 1 << 33, 52, 10), (7, 5, 53, 53)]
    {
        let expected = [block, block + 1].map(|n| plain_block(seed, n, deck_size, width)).concat();
        for simd in Simd::available() {
            let mut rows = vec![0; expected.len() - 3 * width];
            deal_rows(seed, block, deck_size, width, &mut rows, simd);
            assert!(rows == expected[..rows.len()], "seed {seed} on {simd:?}");
        }
    }
}

#[test]
fn the_accepted_values_favour_no_place() {
    for bound in 1..=53_u32 {
        let mut values = vec![0; bound as usize];
        let accepted = (0..65_536).map(|x| x * bound).filter(|p| p % 65_536 >= 65_536 % bound);
        accepted.for_each(|product| values[(product >> 16) as usize] += 1);
        assert!(values.iter().all(|&count| count == 65_536 / bound));
    }
}
