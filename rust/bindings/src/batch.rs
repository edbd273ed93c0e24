//! The batch forms. Each fills an array that `housepoker.arrays` has made.

use housepoker_core::eval::{evaluate_rows, evaluate_rows_plainly};
use housepoker_core::simd::Simd;
use numpy::{PyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::array::for_rows;
use crate::error::{Text, choose};
use crate::ranking::PyRanking;

/// The named instruction set, or else the best that this processor has.
pub fn read_simd(name: Option<&str>) -> PyResult<Simd> {
    let Some(name) = name else { return Ok(Simd::best()) };
    let available: Vec<_> = Simd::available().map(|simd| (simd.name(), simd)).collect();
    choose("instruction set (on this processor)", name, &available)
}

#[pyfunction]
pub fn evaluate_into(
    cards: &Bound<'_, PyUntypedArray>,
    out: &Bound<'_, PyArrayDyn<u32>>,
    ranking: PyRanking,
    threads: usize,
    simd: Option<Text>,
) -> PyResult<()> {
    let width = cards.shape().last().copied().unwrap_or(0);
    ranking.check_count(width)?;
    let (ranking, simd) = (ranking.0, read_simd(simd.as_deref())?);
    macro_rules! with_width {
        ($width:literal, $evaluate:ident($($options:expr),*)) => {
            for_rows::<$width, _>(cards, out, threads, |rows, out| $evaluate(rows, out, $($options),*))
        };
    }
    match width {
        2 => with_width!(2, evaluate_rows_plainly(0, ranking)),
        3 => with_width!(3, evaluate_rows_plainly(0, ranking)),
        4 => with_width!(4, evaluate_rows_plainly(0, ranking)),
        5 => with_width!(5, evaluate_rows(ranking, simd)),
        6 => with_width!(6, evaluate_rows_plainly(0, ranking)),
        _ => with_width!(7, evaluate_rows(ranking, simd)),
    }
}
