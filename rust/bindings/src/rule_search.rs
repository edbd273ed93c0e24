//! The search for a plain rule.

use housepoker_core::parallel::with_threads;
use housepoker_core::rule_search::{Ranges, Rows};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::error::{InputError, OrRaise};

/// For (n, facts) bytes and n gains: a range for each fact, and the gain less the conditions' cost.
#[pyfunction]
pub fn best_rule(
    facts: PyReadonlyArray2<'_, u8>,
    gains: PyReadonlyArray1<'_, f64>,
    costs: Vec<[f64; 3]>,
    start: Option<Ranges>,
    threads: usize,
) -> PyResult<(Vec<(u8, u8)>, f64)> {
    let (py, width) = (facts.py(), facts.shape()[1]);
    let rows = Rows { facts: facts.as_slice()?, width, gains: gains.as_slice()?, costs: &costs };
    let fits = facts.shape()[0] == gains.len() && start.as_ref().is_none_or(|r| r.len() == width);
    if !(fits
        && costs.len() == width
        && (1..256).contains(&width)
        && rows.gains.iter().all(|gain| gain.is_finite()))
    {
        return Err(InputError::new_err(
            "each row needs 1 to 255 facts with their costs, and a finite gain",
        ));
    }
    let (ranges, gain) =
        py.detach(|| with_threads(threads, || rows.best_rule(start))).or_raise()?;
    Ok((ranges.into_iter().map(Into::into).collect(), gain))
}
