//! Writes the simulator's raw random words to standard output, block after block as a Pai Gow
//! simulation uses them, for a test battery:
//!
//! ```sh
//! cargo run --release --example random_stream | dieharder -g 200 -a
//! ```

use std::io::{Write, stdout};

use housepoker_core::simulate::{BATCH, BLOCK_ROUNDS, Dealer};

/// Two steps draw one of a round's fourteen cards for a whole batch.
const STEPS_A_BLOCK: usize = BLOCK_ROUNDS as usize / BATCH * 14 * 2;

fn main() {
    let mut out = stdout().lock();
    for block in 0.. {
        let mut dealer = Dealer::new(1, block);
        let words: Vec<_> = (0..STEPS_A_BLOCK).map(|_| dealer.words()).collect();
        if out.write_all(bytemuck::cast_slice(&words)).is_err() {
            break;
        }
    }
}
