//! Counting rounds by their codes, which are the digits of an index into an array.

use std::array;

use super::{BATCH, Batch, MAX_CODES};
use crate::simd::{Kernel, Lanes};

/// Codes that would make the array longer than this get no place in it.
const MAX_CELLS: usize = 1 << 17;
/// One code with this few values is counted by comparing whole registers with each.
const FEW: usize = 16;
/// An increment waits for the last of its cell, so in a short array neighbouring lanes use copies.
const COPIES: usize = 4;

pub(super) struct Counter {
    /// How many values each code has.
    sizes: Vec<usize>,
    /// What one more of each code adds to the index. The codes beyond these have no place.
    strides: Vec<u32>,
    copies: usize,
    /// Where each lane's copy starts.
    starts: [u32; BATCH],
    cells: Vec<u64>,
}

impl Counter {
    pub fn new(sizes: &[u8]) -> Self {
        let sizes: Vec<_> = sizes.iter().map(|&size| usize::from(size)).collect();
        let (mut strides, mut cells) = (Vec::new(), 1);
        for size in &sizes {
            if cells * size > MAX_CELLS {
                break;
            }
            strides.push(cells as u32);
            cells *= size;
        }
        let copies = if cells * COPIES <= MAX_CELLS { COPIES } else { 1 };
        let starts = array::from_fn(|lane| (lane % copies * cells) as u32);
        Self { sizes, strides, copies, starts, cells: vec![0; cells * copies] }
    }

    /// The codes that were counted, each with its number of rounds.
    pub fn counts(&self) -> impl Iterator<Item = ([u8; MAX_CODES], u64)> {
        let cells = self.cells.len() / self.copies;
        let counted = self.cells.iter().enumerate().filter(|&(_, &rounds)| rounds != 0);
        counted.map(move |(index, &rounds)| {
            let mut codes = [0; MAX_CODES];
            for ((code, &stride), size) in codes.iter_mut().zip(&self.strides).zip(&self.sizes) {
                *code = (index % cells / stride as usize % size) as u8;
            }
            (codes, rounds)
        })
    }

    #[inline(always)]
    fn add_each(&mut self, batch: &Batch, lanes: u64) {
        let mut indices = self.starts;
        for (codes, &stride) in batch.codes.iter().zip(&self.strides) {
            for (index, &code) in indices.iter_mut().zip(codes) {
                *index += u32::from(code) * stride;
            }
        }
        // Nearly always every lane is wanted, and a loop over them all has no branch to mispredict.
        let cells = &mut self.cells[..];
        for index in indices {
            cells[index as usize] += 1;
        }
        for lane in super::lanes_of(!lanes) {
            cells[indices[lane] as usize] -= 1;
        }
    }
}

/// Counts these lanes of a batch, and gives back those that have no place: the lanes in which a
/// code beyond the array's is not zero.
pub(super) struct Count<'a> {
    pub counter: &'a mut Counter,
    pub batch: &'a Batch,
    pub lanes: u64,
}

impl Kernel for Count<'_> {
    type Output = u64;

    fn plain(self) -> u64 {
        let Self { counter, batch, lanes } = self;
        let mut left = 0;
        for codes in &batch.codes[counter.strides.len()..counter.sizes.len()] {
            left |= codes.iter().rev().fold(0, |bits, &code| bits << 1 | u64::from(code != 0));
        }
        counter.add_each(batch, lanes & !left);
        lanes & left
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> u64 {
        let Self { counter, batch, lanes } = self;
        if let [size @ ..=FEW] = counter.sizes[..] {
            for (code, cell) in counter.cells[..size].iter_mut().enumerate() {
                let found = lanes_with::<L>(&batch.codes[0], code as u8) & lanes;
                *cell += u64::from(found.count_ones());
            }
            return 0;
        }
        let mut left = 0;
        for codes in &batch.codes[counter.strides.len()..counter.sizes.len()] {
            left |= !lanes_with::<L>(codes, 0);
        }
        counter.add_each(batch, lanes & !left);
        lanes & left
    }
}

#[inline(always)]
fn lanes_with<L: Lanes>(codes: &super::Column, code: u8) -> u64 {
    let mut found = 0;
    for lane in (0..BATCH).step_by(L::COUNT) {
        found |= L::load(&codes[lane..]).is(code).bits() << lane;
    }
    found
}
