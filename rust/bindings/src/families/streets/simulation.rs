//! Simulating a game of streets, and refereeing arrays of its rounds.

use std::sync::Arc;

use housepoker_core::families::streets::exact::Valuation;
use housepoker_core::families::streets::simulation::{Places, Policy};
use housepoker_core::families::streets::{Game, RESULTS};
use housepoker_core::{Card, CardSet, Error, Result, Strength, evaluate, simulate};
use numpy::ndarray::{Array2, ArrayView1};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use super::StreetsGame;
use super::exact::StreetsSolution;
use crate::error::OrRaise;
use crate::simulate::Simulator;
use crate::watch::watched;

/// A game by its fixed strategy, or by a solution.
#[pyfunction]
pub fn streets_simulator(py: Python<'_>, strategy: &Bound<'_, PyAny>) -> PyResult<Simulator> {
    let policy = match strategy.cast::<StreetsSolution>().map(|solved| solved.get().0.clone()) {
        Ok(solution) => py.detach(|| Policy::best(solution)),
        Err(_) => Policy::fixed(strategy.cast::<StreetsGame>()?.get().0.clone()),
    };
    policy.and_then(simulate::Simulator::new).map(Simulator).or_raise()
}

/// The value of every move at every position.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StreetsValuation(pub Valuation);

#[pymethods]
impl StreetsValuation {
    #[new]
    fn new(py: Python<'_>, solution: &StreetsSolution, threads: usize) -> PyResult<Self> {
        let solution = Arc::clone(&solution.0);
        watched(py, threads, None, |progress| Valuation::new(solution, progress)).map(Self)
    }

    /// The same as [`streets_moves`], with each move's mean net in place of zero.
    fn moves<'py>(
        &self,
        nodes: PyReadonlyArray1<'py, isize>,
        seen: PyReadonlyArray2<'py, u8>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        moves(&self.0.solution.game, Some(&self.0), nodes, seen)
    }
}

/// For each row, zero for the moves of its node that it may make, and NaN in the other columns.
/// A row that is `seen` has the hand, the upcards, and at least the board of its street.
#[pyfunction]
pub fn streets_moves<'py>(
    game: &StreetsGame,
    nodes: PyReadonlyArray1<'py, isize>,
    seen: PyReadonlyArray2<'py, u8>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    moves(&game.0, None, nodes, seen)
}

fn moves<'py>(
    game: &Game,
    valuation: Option<&Valuation>,
    nodes: PyReadonlyArray1<'py, isize>,
    seen: PyReadonlyArray2<'py, u8>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, nodes, seen) = (seen.py(), nodes.as_array(), seen.as_array());
    let most = game.nodes.iter().map(|node| node.edges.len()).max().unwrap_or(0);
    let mut found = Array2::from_elem((seen.nrows(), most), f64::NAN);
    let mut rows = nodes.iter().zip(seen.rows()).zip(found.rows_mut());
    let filled = py.detach(|| {
        rows.try_for_each(|((&node, codes), mut found)| {
            let node = game.nodes.get(node as usize);
            let node = node.ok_or_else(|| Error::Invalid("there is no such decision".into()))?;
            let shown = game.streets[node.street];
            let [hand, up, board] = groups(codes, [game.deal.player, game.deal.up, shown])?;
            let valued = valuation.map(|all| (all, all.solution.row(up, board).position(hand)));
            for (edge, found) in node.edges.iter().zip(&mut found) {
                let is_open = edge.needs == Strength::default();
                if is_open || evaluate(hand | board, game.deal.ranking) >= edge.needs {
                    *found = valued.map_or(0.0, |(all, at)| all.mean(shown, at, edge.next));
                }
            }
            Ok(())
        })
    });
    filled.or_raise().map(|()| found.into_pyarray(py))
}

/// For each deal, its band times the number of results, plus its result.
#[pyfunction]
pub fn streets_showdowns<'py>(
    game: &StreetsGame,
    deals: PyReadonlyArray2<'py, u8>,
) -> PyResult<Bound<'py, PyArray1<isize>>> {
    let (py, game, deals) = (deals.py(), &game.0, deals.as_array());
    let Places { hand, dealer, board, .. } = Places::of(&game.deal);
    let showdown = |codes| {
        let [hand, dealer, board] = groups(codes, [hand.len(), dealer.len(), board.len()])?;
        let (band, result) = game.showdown(hand, dealer, board);
        Ok((band * RESULTS + result) as isize)
    };
    let found = py.detach(|| deals.rows().into_iter().map(showdown).collect::<Result<Vec<_>>>());
    found.or_raise().map(|found| found.into_pyarray(py))
}

/// The first cards of a row, in groups of these sizes.
fn groups(codes: ArrayView1<'_, u8>, sizes: [usize; 3]) -> Result<[CardSet; 3]> {
    let (mut groups, mut all, mut rest) = ([CardSet::EMPTY; 3], CardSet::EMPTY, codes.iter());
    for (group, size) in groups.iter_mut().zip(sizes) {
        for _ in 0..size {
            let code = *rest
                .next()
                .ok_or_else(|| Error::card_count(sizes.iter().sum::<usize>(), codes.len()))?;
            let card = Card::from_code(code).filter(|card| !card.is_joker());
            let card = card.ok_or_else(|| Error::UnknownCode(code.to_string()))?;
            (all, *group) = (all.adding(card)?, *group | CardSet::of(card));
        }
    }
    Ok(groups)
}
