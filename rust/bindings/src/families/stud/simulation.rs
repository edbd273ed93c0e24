//! Simulating stud.

use housepoker_core::families::stud::simulation::{BoxPlay, simulator};
use pyo3::prelude::*;

use super::exact::draws::StudDraws;
use super::exact::{Solved, StudSolution};
use super::fixed_strategy;
use crate::error::OrRaise;
use crate::simulate::Simulator;

/// Stud by a fixed strategy's name, or by a solution.
#[pyfunction]
pub fn stud_simulator(strategy: &Bound<'_, PyAny>, boxes: usize) -> PyResult<Simulator> {
    if let Ok(solved) = strategy.cast::<StudDraws>() {
        return simulator(BoxPlay::Drawing(solved.get().0.clone()), boxes)
            .map(Simulator)
            .or_raise();
    }
    let play = match strategy.cast::<StudSolution>() {
        Ok(solved) => box_play(solved.get()),
        Err(_) => BoxPlay::Fixed(fixed_strategy(strategy.extract()?)?),
    };
    simulator(play, boxes).map(Simulator).or_raise()
}

pub fn box_play(solution: &StudSolution) -> BoxPlay {
    match solution.0.clone() {
        Solved::Plain(solved) => BoxPlay::Optimal(solved),
        Solved::Exchange(solved) => BoxPlay::Exchanging(solved),
    }
}
