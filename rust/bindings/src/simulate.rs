//! Simulation. Python asks for a few blocks at a time, which is how it shows progress and stops.

use housepoker_core::parallel::with_threads;
use housepoker_core::simulate::{self, Stretch, deal_rows};
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::batch::read_simd;
use crate::error::{InputError, OrRaise};

/// Each key with its number of rounds, and the meter's stretches as `(add, floor, hit)`.
type PyTally = (Vec<(PyKey, u64)>, Vec<(i128, i128, Option<PyKey>)>);
/// A [`Key`](simulate::Key) as a tuple, which Python can hash.
type PyKey = (u32, u32, u32, u32, u32, u32, u32, u32);

/// A game and a way to play it.
#[pyclass(module = "housepoker._core", frozen)]
pub struct Simulator(pub simulate::Simulator);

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
        let play = || self.0.run(seed, first_block, rounds, simd);
        let tally = py.detach(|| with_threads(threads, play)?).or_raise()?;
        let counts = tally.counts.into_iter().map(|(key, rounds)| (key.into(), rounds));
        let stretches = tally
            .stretches
            .iter()
            .map(|&Stretch { step, hit }| (step.add, step.floor, hit.map(PyKey::from)));
        Ok((counts.collect(), stretches.collect()))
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
