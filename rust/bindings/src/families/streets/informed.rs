//! Playing a game of streets with more cards known than its rules show.

use housepoker_core::Result;
use housepoker_core::families::streets::informed::{Method, Position, Shape, Valuer};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use super::StreetsGame;
use super::exact::StreetsSolution;
use crate::error::{InputError, OrRaise, choose};
use crate::watch::watched;

/// How many are known of the dealer's cards, of the board's first and last, and of those gone.
type Known = [u8; 4];

fn shape(known: Known) -> Shape {
    let [dealer, turned, coming, gone] = known.map(usize::from);
    Shape { dealer, turned, coming, gone }
}

/// A row of `cards` is the hand, and then the known cards in their order.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StreetsValuer(Valuer);

#[pymethods]
impl StreetsValuer {
    /// `kinds` groups the endings.
    #[new]
    #[pyo3(signature = (game, kinds, method="quick"))]
    fn new(game: &StreetsGame, kinds: Vec<usize>, method: &str) -> PyResult<Self> {
        let methods =
            [("quick", Method::Quick), ("plain", Method::Plain), ("flushless", Method::Flushless)];
        let method = choose("method", method, &methods)?;
        Valuer::new(game.0.clone(), kinds, method).map(Self).or_raise()
    }

    /// About how long one thread takes over a position.
    #[pyo3(signature = (known, honest=None))]
    fn seconds(&self, known: Known, honest: Option<&StreetsSolution>) -> PyResult<f64> {
        self.0.seconds(shape(known), honest.map(|honest| &*honest.0)).or_raise()
    }

    /// The same for all positions, or `None` if they cannot be counted exactly.
    fn seconds_to_count(&self, known: Known) -> Option<f64> {
        self.0.seconds_to_count(shape(known))
    }

    /// The total net, the deals, and the means of the net's square and of each kind of ending.
    fn count(
        &self,
        py: Python<'_>,
        known: Known,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(i128, i128, Vec<f64>)> {
        let totals =
            watched(py, threads, progress, |progress| self.0.count(shape(known), progress))?;
        Ok((totals.net, totals.deals, totals.means))
    }

    /// The mean net of each move of a node, or NaN if the hand may not make it.
    fn advise<'py>(
        &self,
        node: usize,
        known: Known,
        cards: PyReadonlyArray2<'py, u8>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, positions) = (cards.py(), self.positions(known, &cards).or_raise()?);
        let values = watched(py, threads, None, |progress| {
            self.0.advise(node, shape(known), &positions, progress)
        })?;
        table(py, self.0.game.nodes[node].edges.len(), values)
    }

    /// The mean net and square of best play, and of any `honest` play; then each kind's share.
    fn sample<'py>(
        &self,
        known: Known,
        cards: PyReadonlyArray2<'py, u8>,
        honest: Option<&StreetsSolution>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, positions) = (cards.py(), self.positions(known, &cards).or_raise()?);
        let (width, means) = watched(py, threads, None, |progress| {
            self.0.sample(shape(known), honest.map(|honest| &*honest.0), &positions, progress)
        })?;
        table(py, width, means)
    }

    /// Plays whole deals, and gives the place of each among all endings, bands and results.
    fn play<'py>(
        &self,
        known: Known,
        deals: PyReadonlyArray2<'py, u8>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArray1<isize>>> {
        let (py, codes) = (deals.py(), Vec::from_iter(deals.as_array().iter().copied()));
        let ends =
            watched(py, threads, None, |progress| self.0.play(shape(known), &codes, progress))?;
        Ok(Vec::from_iter(ends.into_iter().map(|end| end as isize)).into_pyarray(py))
    }
}

impl StreetsValuer {
    fn positions(&self, known: Known, cards: &PyReadonlyArray2<'_, u8>) -> Result<Vec<Position>> {
        let (deal, cards) = (&self.0.game.deal, cards.as_array());
        shape(known).check(deal)?;
        let read = |codes: &[u8]| Position::read(deal, shape(known), codes);
        let rows = cards.rows().into_iter();
        rows.map(|row| row.as_slice().map_or_else(|| read(&row.to_vec()), read)).collect()
    }
}

fn table(py: Python<'_>, width: usize, all: Vec<f64>) -> PyResult<Bound<'_, PyArray2<f64>>> {
    let table = Array2::from_shape_vec((all.len() / width, width), all);
    table.map(|table| table.into_pyarray(py)).map_err(|e| InputError::new_err(e.to_string()))
}
