//! Simulation. Python asks for a few blocks at a time, which is how it shows progress and stops.

use housepoker_core::parallel::with_threads;
use housepoker_core::patterns::Lines;
use housepoker_core::simulate::{self, Meter, SideBet, Step, Stretch, deal_rows};
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::batch::read_simd;
use crate::error::{InputError, OrRaise};
use crate::patterns::PyMatcher;

/// Each key with its number of rounds, and the meter's stretches as `(add, floor, hit)`.
type PyTally<'py> = (Vec<(PyKey<'py>, u64)>, Vec<(i128, i128, Option<PyKey<'py>>)>);
/// A [`Key`](simulate::Key) as a tuple, which Python can hash.
type PyKey<'py> = Bound<'py, PyTuple>;
/// The gain in each round, the bet's number, and lines with their `(add, floor)` or, for a share, `None`.
type PyMeter = (i128, usize, Vec<(Lines, Option<(i128, i128)>)>);

/// A game and a way to play it.
#[pyclass(module = "housepoker._core", frozen)]
pub struct Simulator(pub simulate::Simulator);

#[pymethods]
impl Simulator {
    /// The same with side bets: each a matcher, whether a fold forfeits it, and its envied lines.
    fn with_side_bets(
        &self,
        py: Python<'_>,
        bets: Vec<(PyRef<'_, PyMatcher>, bool, Lines)>,
        other_seats: usize,
        meter: Option<PyMeter>,
    ) -> PyResult<Self> {
        let bets = bets.into_iter().map(|(matcher, fold_forfeits, envied)| SideBet {
            matcher: matcher.matcher.clone(),
            fold_forfeits,
            envied,
        });
        let step = |(lines, step): (Lines, Option<_>)| {
            (lines, step.map(|(add, floor)| Step { add, floor }))
        };
        let meter = meter.map(|(gain, bet, steps)| Meter {
            gain,
            bet,
            steps: steps.into_iter().map(step).collect(),
        });
        let bets: Vec<_> = bets.collect();
        py.detach(|| self.0.with_side_bets(&bets, other_seats, meter)).map(Self).or_raise()
    }

    /// Plays `rounds` rounds from the start of a block.
    fn run<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        first_block: u64,
        rounds: u64,
        threads: usize,
        simd: Option<&str>,
    ) -> PyResult<PyTally<'py>> {
        let simd = read_simd(simd)?;
        let play = || self.0.run(seed, first_block, rounds, simd);
        let tally = py.detach(|| with_threads(threads, play)?).or_raise()?;
        let counts =
            tally.counts.into_iter().map(|(key, rounds)| Ok((PyTuple::new(py, key)?, rounds)));
        let stretches = tally.stretches.into_iter().map(|Stretch { step, hit }| {
            Ok((step.add, step.floor, hit.map(|key| PyTuple::new(py, key)).transpose()?))
        });
        Ok((counts.collect::<PyResult<_>>()?, stretches.collect::<PyResult<_>>()?))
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
