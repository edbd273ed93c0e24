//! Solving a game of streets, and advice.

use std::collections::HashMap;
use std::sync::Arc;

use housepoker_core::families::streets::exact::{self, Solution, Table, Values};
use housepoker_core::families::streets::{Deal, Game, RESULTS, least_hand};
use pyo3::prelude::*;

use crate::card::Cards;
use crate::ranking::PyRanking;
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

/// A category and a leading rank, or `None` for a tie.
type LowerHand = Option<(&'static str, u8)>;

/// Deals by the lower of the player's hand and the dealer's, each with the board.
#[pyfunction]
#[pyo3(signature = (ranking, player, dealer, board, *, threads=1, progress=None))]
pub fn count_lower_hands(
    py: Python<'_>,
    ranking: PyRanking,
    player: usize,
    dealer: usize,
    board: usize,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<HashMap<LowerHand, u64>> {
    let deal = Deal { ranking: ranking.0, player, dealer, up: 0, board };
    let hands = || {
        deal.ranking.order().iter().flat_map(|&category| (0..13).map(move |rank| (category, rank)))
    };
    let (deals, lost) = watched(py, threads, progress, |progress| {
        let cuts =
            hands().skip(1).map(|(category, rank)| least_hand(deal.ranking, category, &[rank]));
        exact::losing_hands(deal, &cuts.collect::<Result<Vec<_>, _>>()?, progress)
    })?;
    let ties = (None, deals - lost.iter().sum::<u64>());
    let named = hands().map(|(category, rank)| Some((category.name(), rank)));
    Ok(named.zip(lost).chain([ties]).filter(|&(_, deals)| deals != 0).collect())
}

pub fn table(cards: [Bound<'_, PyAny>; 4]) -> PyResult<Table> {
    let [player, dealer, board, gone] =
        cards.map(|cards| Cards::read(&cards).map(|cards| cards.set));
    Ok(Table { player: player?, dealer: dealer?, board: board?, gone: gone? })
}

fn totals(values: Values) -> Totals {
    (values.totals, values.deals)
}
