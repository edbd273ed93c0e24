//! A solution's chart, as plain values.

use housepoker_core::families::stud::exact::{Chart, DEALS_WITH_EXCHANGE, Draw};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{Solved, triple};
use crate::card::rank_letter;
use crate::watch::watched;

pub fn chart<'py>(py: Python<'py>, solved: &Solved, threads: usize) -> PyResult<Bound<'py, PyAny>> {
    match solved {
        Solved::Plain(solved) => {
            plain(py, watched(py, threads, None, |_| Ok(solved.chart()))?, |key| key.bits())
        }
        Solved::Exchange(solved) => {
            plain(py, watched(py, threads, None, |_| Ok(solved.chart()))?, |kind| {
                let [third, pair] = [kind.ace_king, kind.pair].map(|rank| rank.map(rank_letter));
                (kind.category.name(), third, pair, kind.draw.map(Draw::name), kind.matches_upcard)
            })
        }
    }
}

fn plain<'py, K, T: IntoPyObject<'py>>(
    py: Python<'py>,
    chart: Chart<K>,
    name: impl Fn(K) -> T,
) -> PyResult<Bound<'py, PyAny>> {
    let net: i128 = chart.values().flatten().map(|cell| cell.best().1).sum();
    let rows = chart
        .into_iter()
        .map(|(key, cells)| (name(key), cells.map(|cell| (cell.best().0, triple(cell.plays)))));
    (net, DEALS_WITH_EXCHANGE, rows.collect::<Vec<_>>()).into_bound_py_any(py)
}
