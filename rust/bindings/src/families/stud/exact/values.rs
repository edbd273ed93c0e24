//! The value of each stud action, for arrays of hands.

use housepoker_core::cards::rows::check_row;
use housepoker_core::{Card, Error, Ranking, Result};
use numpy::{PyArrayDescrMethods, PyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use super::Solved;
use crate::array::for_rows;
use crate::error::{CardError, InputError, InputTypeError};

type Values<'py> = PyResult<Bound<'py, PyArrayDyn<f64>>>;

pub fn values<'py>(
    solved: &Solved,
    hands: &Bound<'py, PyAny>,
    upcards: &Bound<'py, PyAny>,
    discards: Option<&Bound<'py, PyAny>>,
    threads: usize,
) -> Values<'py> {
    let deals = side_by_side(hands, upcards, discards)?;
    match (solved, discards) {
        (Solved::Plain(solved), None) => {
            fill(&deals, threads, |[hand @ .., upcard]: [Card; 6]| solved.values(hand, upcard))
        }
        (Solved::Exchange(solved), None) => {
            fill(&deals, threads, |[hand @ .., upcard]: [Card; 6]| solved.values(hand, upcard))
        }
        (Solved::Exchange(solved), Some(_)) => {
            fill(&deals, threads, |[hand @ .., upcard, discard]: [Card; 7]| {
                solved.values_after_exchange(hand, discard, upcard)
            })
        }
        (Solved::Plain(_), Some(_)) => {
            Err(InputError::new_err("this game sells no card, so there can be no discards"))
        }
    }
}

fn fill<'py, const N: usize, const ACTIONS: usize>(
    deals: &Bound<'py, PyAny>,
    threads: usize,
    value: impl Fn([Card; N]) -> Result<[f64; ACTIONS]> + Sync,
) -> Values<'py> {
    let values = PyArrayDyn::zeros(deals.py(), vec![deals.len()?, ACTIONS], false);
    for_rows(deals, &values, threads, |rows, values| {
        for (row, (codes, values)) in rows.iter().zip(values.as_chunks_mut().0).enumerate() {
            let found = check_row(codes, Ranking::STANDARD).and_then(&value);
            *values = found.map_err(|cause| Error::Row { row, cause: cause.into() })?;
        }
        Ok(())
    })?;
    Ok(values)
}

/// One array with a row for each hand, its upcard and its discard if there is one.
fn side_by_side<'py>(
    hands: &Bound<'py, PyAny>,
    upcards: &Bound<'py, PyAny>,
    discards: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = hands.py();
    let hands = integers(hands, "hands")?;
    let &[count, 5] = hands.shape() else { return Err(misshapen(&hands, "hands", "(n, 5)")) };
    let mut columns = vec![hands];
    for (cards, what) in [(upcards, "upcards")].into_iter().chain(discards.zip(Some("discards"))) {
        let cards = integers(cards, what)?;
        if cards.shape() != [count] {
            return Err(misshapen(&cards, what, &format!("({count},), one for each hand")));
        }
        columns.push(cards.call_method1("reshape", (count, 1))?.cast_into()?);
    }
    // NumPy's own choice for unsigned and signed 64-bit integers together would be floats.
    let bytes = columns.iter().all(|cards| cards.dtype().char() == b'B');
    let options = [("dtype", if bytes { "uint8" } else { "int64" }), ("casting", "unsafe")];
    py.import("numpy")?.call_method("hstack", (columns,), Some(&options.into_py_dict(py)?))
}

fn integers<'py>(cards: &Bound<'py, PyAny>, what: &str) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = cards.py();
    if py.import("numpy.ma")?.call_method1("is_masked", (cards,))?.is_truthy()? {
        return Err(CardError::new_err(format!("some {what} are masked; drop those rows first")));
    }
    let array = py.import("numpy")?.call_method1("asarray", (cards,));
    let array: Bound<PyUntypedArray> = array
        .map_err(|error| CardError::new_err(format!("the {what} are not an array: {error}")))?
        .cast_into()?;
    match array.dtype() {
        dtype if b"iu".contains(&dtype.kind()) => Ok(array),
        dtype => Err(InputTypeError::new_err(format!("{what} must be integers, not {dtype}"))),
    }
}

fn misshapen(array: &Bound<'_, PyUntypedArray>, what: &str, expected: &str) -> PyErr {
    array.getattr("shape").map_or_else(
        |error| error,
        |found| CardError::new_err(format!("expected {what} of shape {expected}, not {found}")),
    )
}
