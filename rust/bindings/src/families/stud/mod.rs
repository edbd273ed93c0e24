//! The stud family, and its fixed strategies.

mod by_rules;
mod exact;
mod simulation;

use housepoker_core::families::stud::{Fixed, Strategy};
use housepoker_core::{CardSet, Ranking, evaluate};
use pyo3::prelude::*;

use crate::card::{read_card, read_hand};
use crate::error::{OrRaise, choose};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<by_rules::StudByRules>()?;
    module.add_function(wrap_pyfunction!(stud_raises, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::stud_simulator, module)?)?;
    exact::register(module)
}

pub fn fixed_strategy(name: &str) -> PyResult<Fixed> {
    choose("strategy", name, &Fixed::NAMES)
}

/// Whether a fixed strategy raises five cards against the upcard.
#[pyfunction]
pub fn stud_raises(
    strategy: &str,
    hand: &Bound<'_, PyAny>,
    upcard: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    let ranking = Ranking::STANDARD;
    let (hand, upcard) = (read_hand(hand, ranking)?, read_card(upcard)?);
    CardSet::from(hand).adding(upcard).and_then(|cards| ranking.admit(cards)).or_raise()?;
    Ok(fixed_strategy(strategy)?.raises(hand, evaluate(hand.into(), ranking), upcard))
}
