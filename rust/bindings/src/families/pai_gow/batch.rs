//! Setting arrays of hands. Each function fills an array that Python has made.

use housepoker_core::families::pai_gow::{foul_rows, score_rows, set_rows};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use super::house_way::PyHouseWay;
use crate::array::for_rows;
use crate::batch::read_simd;
use crate::error::Text;
use crate::ranking::PyRanking;

#[pyfunction]
pub fn house_way_into(
    cards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyArrayDyn<u8>>,
    way: &PyHouseWay,
    threads: usize,
    simd: Option<Text>,
) -> PyResult<()> {
    let (table, simd) = (way.table(cards.py())?, read_simd(simd.as_deref())?);
    for_rows(cards, out, threads, |rows, out| set_rows(rows, out.as_chunks_mut().0, &table, simd))
}

#[pyfunction]
pub fn settings_into(
    cards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyArrayDyn<u32>>,
    ranking: PyRanking,
    threads: usize,
) -> PyResult<()> {
    let ranking = ranking.of_five()?;
    for_rows(cards, out, threads, |rows, out| {
        score_rows(rows, out.as_chunks_mut().0.as_chunks_mut().0, ranking)
    })
}

#[pyfunction]
pub fn fouls_into(
    cards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyArrayDyn<bool>>,
    ranking: PyRanking,
    threads: usize,
) -> PyResult<()> {
    let ranking = ranking.of_five()?;
    for_rows(cards, out, threads, |rows, out| foul_rows(rows, out, ranking))
}
