//! Small numbers for the sets of lines that come often, so that an array can count them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{BATCH, Column, lanes_of, lanes_where};
use crate::patterns::Lines;

const MAX_SETS: usize = 32;
const SLOTS: usize = 256;

/// A perfect hash of the commonest sets. Rounds with any other are counted one by one.
pub(super) struct LineCodes {
    /// By code, the commonest first.
    pub sets: Vec<Lines>,
    multiplier: u32,
    /// A set in the high half, and its code in the low.
    slots: [u64; SLOTS],
}

impl LineCodes {
    /// `sample` has how often each set came in some trial rounds. It decides nothing but speed.
    pub fn new(sample: &FxHashMap<Lines, u32>) -> Self {
        let mut sets: Vec<_> = sample.keys().copied().collect();
        sets.sort_by_key(|set| (Reverse(sample[set]), *set));
        sets.truncate(MAX_SETS);
        let entry = |code: usize| u64::from(sets[code]) << 32 | code as u64;
        let mut multiplier = 1_u32;
        loop {
            multiplier = multiplier.wrapping_mul(0x9E37_79B5);
            let mut slots = [entry(0); SLOTS];
            (0..sets.len()).for_each(|code| slots[slot(sets[code], multiplier)] = entry(code));
            if (0..sets.len()).all(|code| slots[slot(sets[code], multiplier)] == entry(code)) {
                return Self { sets, multiplier, slots };
            }
        }
    }

    /// Writes each lane's code, and gives the lanes whose set has none.
    #[inline(always)]
    pub fn encode(&self, held: &[Lines; BATCH], codes: &mut Column) -> u64 {
        let (commonest, mut strange) = (self.sets[0], 0);
        *codes = [0; BATCH];
        for lane in lanes_of(lanes_where(held, |lines| lines != commonest)) {
            let entry = self.slots[slot(held[lane], self.multiplier)];
            codes[lane] = entry as u8;
            strange |= u64::from((entry >> 32) as Lines != held[lane]) << lane;
        }
        strange
    }
}

#[inline(always)]
fn slot(lines: Lines, multiplier: u32) -> usize {
    (lines.wrapping_mul(multiplier) >> 24) as usize
}
