//! Simulating stud.

use std::collections::HashMap;

use housepoker_core::families::stud::simulation::{BoxPlay, simulator};
use housepoker_core::simulate::Step;
use pyo3::prelude::*;

use super::exact::{Solved, StudSolution};
use super::fixed_strategy;
use crate::error::OrRaise;
use crate::simulate::Simulator;

/// The gain in each round, and for each box's word its `(add, floor)`, or `None` for a share.
type PyMeter = (i128, HashMap<u32, Option<(i128, i128)>>);

/// Stud by a fixed strategy's name, or by a solution.
#[pyfunction]
pub fn stud_simulator(
    strategy: &Bound<'_, PyAny>,
    boxes: usize,
    side_bets: bool,
    meter: Option<PyMeter>,
) -> PyResult<Simulator> {
    let play = match strategy.cast::<StudSolution>().map(|solved| solved.get().0.clone()) {
        Ok(Solved::Plain(solved)) => BoxPlay::Optimal(solved),
        Ok(Solved::Exchange(solved)) => BoxPlay::Exchanging(solved),
        Err(_) => BoxPlay::Fixed(fixed_strategy(strategy.extract()?)?),
    };
    let step =
        |(word, step): (u32, Option<_>)| (word, step.map(|(add, floor)| Step { add, floor }));
    let meter = meter.map(|(gain, steps)| (gain, steps.into_iter().map(step).collect()));
    simulator(play, boxes, side_bets, meter).map(Simulator).or_raise()
}
