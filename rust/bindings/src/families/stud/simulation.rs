//! Simulating stud.

use std::sync::Arc;

use housepoker_core::Category;
use housepoker_core::families::stud::simulation::{BoxPlay, Stud, StudTable};
use pyo3::prelude::*;

use super::exact::{Solved, StudSolution};
use super::fixed_strategy;
use crate::error::{OrRaise, choose};
use crate::simulate::Simulator;

/// Stud by a fixed strategy's name, or by a solution. `jackpot` names the hands that are hits.
#[pyfunction]
pub fn stud_simulator(
    strategy: &Bound<'_, PyAny>,
    boxes: usize,
    side_bets: bool,
    jackpot: Vec<String>,
) -> PyResult<Simulator> {
    let alone = boxes == 1 && !side_bets;
    let play = match strategy.cast::<StudSolution>().map(|solved| solved.get().0.clone()) {
        Ok(Solved::Plain(solved)) if alone => return Ok(Simulator(Box::new(Stud(solved)))),
        Ok(Solved::Plain(solved)) => BoxPlay::Standing(solved),
        Ok(Solved::Exchange(solved)) => BoxPlay::Exchanging(solved),
        Err(_) => match Arc::new(fixed_strategy(strategy.extract()?)?) {
            fixed if alone => return Ok(Simulator(Box::new(Stud(fixed)))),
            fixed => BoxPlay::Standing(fixed),
        },
    };
    let categories = Category::ALL.map(|category| (category.name(), category));
    let jackpot = jackpot.iter().map(|name| choose("hand", name, &categories));
    let jackpot = jackpot.collect::<PyResult<Vec<_>>>()?;
    Ok(Simulator(Box::new(StudTable::new(play, boxes, side_bets, &jackpot).or_raise()?)))
}
