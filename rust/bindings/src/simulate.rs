//! Simulation. Python asks for a few blocks at a time, which is how it shows progress and stops.

use housepoker_core::parallel::with_threads;
use housepoker_core::simulate::{Key, Simulate, deal_rows};
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::batch::read_simd;
use crate::error::{InputError, OrRaise};

/// Each key with its number of rounds, and each jackpot hit's round with its key.
type PyTally = (Vec<(Key, u64)>, Vec<(u64, Key)>);

/// A game and a way to play it.
#[pyclass(module = "housepoker._core", frozen)]
pub struct Simulator(pub Box<dyn Simulate>);

#[pymethods]
impl Simulator {
    /// Plays `rounds` rounds from the start of a block.
    fn run(
        &self,
        py: Python<'_>,
        seed: u64,
        first_block: u64,
        rounds: u64,
        threads: usize,
        simd: Option<&str>,
    ) -> PyResult<PyTally> {
        let simd = read_simd(simd)?;
        let play = || self.0.simulate(seed, first_block, rounds, simd);
        let tally = py.detach(|| with_threads(threads, play)).or_raise()?;
        let hits = tally.hits.iter().map(|hit| (hit.round, hit.key)).collect();
        Ok((tally.counts.into_iter().collect(), hits))
    }
}

/// Fills each row of `out` with the first cards of a round, from the start of a block.
#[pyfunction]
pub fn deal_into(
    py: Python<'_>,
    mut out: PyReadwriteArray2<'_, u8>,
    joker: bool,
    seed: u64,
    first_block: u64,
    simd: Option<&str>,
) -> PyResult<()> {
    let (deck_size, width, simd) = (52 + u8::from(joker), out.shape()[1], read_simd(simd)?);
    if !(1..=deck_size.into()).contains(&width) {
        return Err(InputError::new_err(format!("a deal has 1 to {deck_size} cards, not {width}")));
    }
    let rows = out.as_slice_mut()?;
    py.detach(|| deal_rows(seed, first_block, deck_size, width, rows, simd));
    Ok(())
}
