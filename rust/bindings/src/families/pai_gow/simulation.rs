//! Simulating Pai Gow.

use housepoker_core::families::pai_gow::simulation::{Seating, Setter, simulator};
use pyo3::prelude::*;

use super::exact::PaiGowSolution;
use super::house_way::{PyHouseWay, PyShowdown};
use crate::error::OrRaise;
use crate::simulate::Simulator;

/// Pai Gow by a house way, by a solution or, given `None`, by best play against a face-up
/// dealer. `seating` has the fields of the core's `Seating`.
#[pyfunction]
pub fn pai_gow_simulator(
    py: Python<'_>,
    player: Option<&Bound<'_, PyAny>>,
    dealer: &PyHouseWay,
    showdown: PyShowdown,
    seating: (usize, u8),
) -> PyResult<Simulator> {
    let dealer = dealer.table(py)?;
    let setter = match player.map(|player| (player, player.cast::<PyHouseWay>())) {
        None => Setter::FaceUp(dealer.clone()),
        Some((_, Ok(way))) => Setter::Way(way.get().table(py)?),
        Some((solved, _)) => Setter::Optimal(solved.cast::<PaiGowSolution>()?.get().0.clone()),
    };
    let seating = Seating { seats: seating.0, rotation: seating.1 };
    py.detach(|| simulator(setter, dealer, showdown.0, seating)).map(Simulator).or_raise()
}
