//! The yardstick for simulation: a scalar loop that deals, by a partial Fisher-Yates shuffle, and
//! plays nothing. `deal_only DECK CARDS` prints deals a second on one thread, the best of 5 passes.

use std::hint::black_box;
use std::time::Instant;

const DEALS: u32 = 5_000_000;

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB)
}

fn deals_a_second(deck_size: usize, cards: usize, mut state: u64) -> f64 {
    assert!(cards <= deck_size && deck_size <= 64);
    let mut deck: [u8; 64] = std::array::from_fn(|card| card as u8);
    let (started, mut dealt) = (Instant::now(), 0);
    for _ in 0..DEALS {
        for place in 0..cards {
            let top = deck[place];
            let left = (deck_size - place) as u64;
            let drawn = place + (((split_mix(&mut state) >> 32) * left) >> 32) as usize;
            // SAFETY: a 32-bit fraction of `left` is below `left`, so drawn < deck_size <= 64.
            let card = std::mem::replace(unsafe { deck.get_unchecked_mut(drawn) }, top);
            deck[place] = card;
            dealt += u64::from(card);
        }
    }
    black_box(dealt);
    f64::from(DEALS) / started.elapsed().as_secs_f64()
}

fn main() {
    let sizes: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let (deck_size, cards) = if let [deck, cards] = sizes[..] { (deck, cards) } else { (53, 14) };
    let passes = (0..5).map(|seed| deals_a_second(deck_size, cards, black_box(seed)));
    println!("{:.0}", passes.fold(0.0, f64::max));
}
