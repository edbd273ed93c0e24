//! The record of every front against the dealer's hands, in a row for each set of cards held.
//!
//! A dealer's hand changes the record of every front in a row. So that this costs five vectors and
//! not 24, a record is the sum of two numbers: one for a block of eight fronts, and one for the
//! front within its block.

use std::array;
use std::num::Wrapping;

use super::Record;
use crate::memory::{HUGE_PAGE, zeros};

/// Wins in the low half and losses in the high. Terms may be negative, and then borrow from the
/// half above; a finished sum never is.
pub(super) type Tally = Wrapping<u64>;

#[inline(always)]
pub(super) fn signed(count: i32) -> Tally {
    Wrapping(i64::from(count) as u64)
}

/// Adds `weight` times the wins, and perhaps the losses, of a sum that may be unfinished.
#[inline(always)]
pub(super) fn weigh(sums: &mut [i64; 2], Wrapping(tally): Tally, weight: i32, with_losses: bool) {
    sums[0] += i64::from(tally as i32) * i64::from(weight);
    if with_losses {
        sums[1] += (tally.wrapping_add(1 << 31) as i64 >> 32) * i64::from(weight);
    }
}

impl From<Tally> for Record {
    #[inline(always)]
    fn from(Wrapping(tally): Tally) -> Self {
        Self { wins: tally as u32, losses: (tally >> 32) as u32 }
    }
}

const BLOCK: usize = 8;
/// Enough for the 91 fronts, and one above them all for a dealer's hand that pushes.
const BLOCKS: usize = 12;

/// The most rows that a part has.
const MOST: usize = 12_376;

/// The records at the back that a sweep has reached.
pub(super) struct Rows<'a> {
    /// Every row's first block, then every row's second: one front's numbers lie close together.
    fine: &'a mut [[Tally; BLOCK]],
    coarse: &'a mut [[Tally; BLOCKS]],
}

/// Memory for the rows of one part after another.
pub(super) struct Room(Vec<Tally>);

impl Default for Room {
    fn default() -> Self {
        Self(zeros(MOST * BLOCKS * (BLOCK + 1) + 2 * HUGE_PAGE / size_of::<Tally>()))
    }
}

#[inline(always)]
fn block_and_lane(front: u8) -> (usize, usize) {
    let front = usize::from(front).min(BLOCKS * BLOCK - 1);
    (front / BLOCK, front % BLOCK)
}

/// A mask of the lanes above one.
#[inline(always)]
fn above<const N: usize>(lane: usize) -> [Tally; N] {
    static STEP: [[Tally; BLOCKS]; 2] = [[Wrapping(0); BLOCKS], [Wrapping(u64::MAX); BLOCKS]];
    let step = &STEP.as_flattened()[BLOCKS - 1 - lane..][..N];
    array::from_fn(|n| step[n])
}

impl<'a> Rows<'a> {
    /// Begins `count` empty rows. [`Self::enter`] every hand, and then [`Self::start`].
    #[inline(always)]
    pub fn new(Room(room): &'a mut Room, count: usize) -> Self {
        // Rows are read at random, which is quicker in huge pages and within lines of the cache.
        let first = room.as_ptr().align_offset(HUGE_PAGE);
        let room = &mut room[first..][..count * BLOCKS * (BLOCK + 1)];
        room.fill(signed(0));
        let (fine, coarse) = room.split_at_mut(count * BLOCKS * BLOCK);
        Self { fine: fine.as_chunks_mut().0, coarse: coarse.as_chunks_mut().0 }
    }

    /// Gives a function that enters hands with this front in a row.
    #[inline(always)]
    pub fn enter(&mut self, front: u8) -> impl FnMut(usize, i32) {
        let (block, lane) = block_and_lane(front);
        let fine = &mut self.fine[block * self.coarse.len()..];
        #[inline(always)]
        move |row, hands| fine[row][lane] += signed(hands) << 32
    }

    /// Below every back, a front loses to all the hands that have it or a higher one.
    #[inline(always)]
    pub fn start(&mut self) {
        let count = self.coarse.len();
        for (row, coarse) in self.coarse.iter_mut().enumerate() {
            let mut higher = signed(0);
            for block in (0..BLOCKS).rev() {
                let fine = &mut self.fine[block * count + row];
                coarse[block] = higher;
                // Few hands hold many given cards, so most blocks are empty.
                if fine.iter().fold(0, |any, losses| any | losses.0) != 0 {
                    for lane in (1..BLOCK).rev() {
                        fine[lane - 1] += fine[lane];
                    }
                    higher += fine[0];
                }
            }
        }
    }

    /// Gives a function that passes hands with this front in a row: higher fronts now beat them,
    /// and the others no longer lose to them.
    #[inline(always)]
    pub fn pass(&mut self, front: u8) -> impl FnMut(usize, i32) {
        let (block, lane) = block_and_lane(front);
        let (higher_blocks, higher) = (above::<BLOCKS>(block), above::<BLOCK>(lane));
        let coarse = &mut self.coarse[..];
        let fine = &mut self.fine[block * coarse.len()..][..coarse.len()];
        #[inline(always)]
        move |row, hands| {
            let (wins, losses) = (signed(hands), signed(hands) << 32);
            let (fine, coarse) = (&mut fine[row], &mut coarse[row]);
            *coarse = array::from_fn(|n| coarse[n] - losses + ((wins + losses) & higher_blocks[n]));
            *fine = array::from_fn(|n| fine[n] + ((wins + losses) & higher[n]));
        }
    }

    /// Gives a function that reads this front's record in a row.
    #[inline(always)]
    pub fn read(&self, front: u8) -> impl Fn(usize) -> Tally {
        let (block, lane) = block_and_lane(front);
        let coarse = &self.coarse[..];
        let fine = &self.fine[block * coarse.len()..][..coarse.len()];
        #[inline(always)]
        move |row| fine[row][lane] + coarse[row][block]
    }
}
