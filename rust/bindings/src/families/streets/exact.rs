//! Solving a game of streets, and advice.

use std::sync::Arc;

use housepoker_core::Strength;
use housepoker_core::families::streets::exact::{self, Solution, Table, Values};
use housepoker_core::families::streets::{Deal, Game, RESULTS};
use pyo3::prelude::*;

use crate::card::Cards;
use crate::watch::watched;

/// Each move's total net, and the number of deals.
pub type Totals = (Vec<Option<i128>>, i64);

/// How a game is played, and how its deals end.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StreetsSolution(pub Arc<Solution>);

#[pymethods]
impl StreetsSolution {
    /// The deals by ending, band and result. A fold's are all in its first place.
    #[getter]
    fn counts(&self) -> Vec<Vec<[u64; RESULTS]>> {
        self.0.counts.clone()
    }

    /// The same as the game's `advise`, but looked up where that would be slow.
    #[pyo3(signature = (node, cards, *, threads=1))]
    fn advise(
        &self,
        py: Python<'_>,
        node: usize,
        cards: [Bound<'_, PyAny>; 4],
        threads: usize,
    ) -> PyResult<Totals> {
        let known = table(cards)?;
        watched(py, threads, None, |progress| self.0.advise(node, &known, progress)).map(totals)
    }
}

pub fn solve(
    py: Python<'_>,
    game: &Game,
    threads: usize,
    report: Option<Py<PyAny>>,
) -> PyResult<StreetsSolution> {
    let solution = watched(py, threads, report, |progress| exact::solve(game, progress))?;
    Ok(StreetsSolution(Arc::new(solution)))
}

pub fn advise(
    py: Python<'_>,
    game: &Game,
    node: usize,
    cards: [Bound<'_, PyAny>; 4],
    threads: usize,
) -> PyResult<Totals> {
    let known = table(cards)?;
    watched(py, threads, None, |progress| exact::advise(game, node, &known, progress)).map(totals)
}

pub fn losing_hands(
    py: Python<'_>,
    deal: Deal,
    cuts: &[Strength],
    threads: usize,
    report: Option<Py<PyAny>>,
) -> PyResult<(u64, Vec<u64>)> {
    watched(py, threads, report, |progress| exact::losing_hands(deal, cuts, progress))
}

fn table(cards: [Bound<'_, PyAny>; 4]) -> PyResult<Table> {
    let [player, dealer, board, gone] =
        cards.map(|cards| Cards::read(&cards).map(|cards| cards.set));
    Ok(Table { player: player?, dealer: dealer?, board: board?, gone: gone? })
}

fn totals(values: Values) -> Totals {
    (values.totals, values.deals)
}
