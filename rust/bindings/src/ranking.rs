//! Rankings to and from Python.

use housepoker_core::{Category, Error, JokerInFlush, Ranking, Wheel};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::error::{InputError, Text, choose, exception, name_of, wrong_type};

const RANKINGS: [(&str, Ranking); 4] = [
    ("standard", Ranking::STANDARD),
    ("pai-gow", Ranking::PAI_GOW),
    ("three-card", Ranking::THREE_CARD),
    ("four-card", Ranking::FOUR_CARD),
];
const WHEELS: [(&str, Wheel); 2] = [("lowest", Wheel::Lowest), ("second", Wheel::Second)];
const JOKERS: [(&str, JokerInFlush); 2] =
    [("highest", JokerInFlush::Highest), ("ace", JokerInFlush::Ace)];

/// An order of hands, with its options: `"standard"`, `"pai-gow"`, `"three-card"` or `"four-card"`.
///
/// `wheel` places A-2-3-4-5 `"lowest"` or `"second"` among straights. `joker_in_flush` makes the
/// joker the `"highest"` rank that a flush lacks, or always an `"ace"`.
#[pyclass(name = "Ranking", module = "housepoker", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyRanking(pub Ranking);

impl PyRanking {
    pub const STANDARD: Self = Self(Ranking::STANDARD);
    pub const PAI_GOW: Self = Self(Ranking::PAI_GOW);

    /// Refuses a number of cards that is neither two nor enough for a hand, or is above seven.
    pub fn check_count(self, found: usize) -> PyResult<()> {
        if found == 2 || (self.0.size.into()..=7).contains(&found) {
            return Ok(());
        }
        let expected = if self.0.size == 5 {
            "2, 5, 6 or 7"
        } else if self.0.size == 4 {
            "2, or 4 to 7"
        } else {
            "2 to 7"
        };
        Err(exception(Error::card_count(expected, found)))
    }

    /// For games that set a hand of five cards.
    pub fn of_five(self) -> PyResult<Ranking> {
        if self.0.size == 5 {
            return Ok(self.0);
        }
        Err(InputError::new_err(format!("the {} ranking has no hand of five cards", self.name())))
    }
}

/// An argument may be a `Ranking` or its name.
impl FromPyObject<'_, '_> for PyRanking {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(name) = value.cast::<PyString>() {
            return choose("ranking", &name.to_string_lossy(), &RANKINGS).map(Self);
        }
        let ranking = value.cast::<Self>();
        Ok(*ranking.map_err(|_| wrong_type("a Ranking or its name", &value))?.get())
    }
}

#[pymethods]
impl PyRanking {
    #[new]
    #[pyo3(
        signature = (name=Self::STANDARD, *, wheel=None, joker_in_flush=None),
        text_signature = "(name='standard', *, wheel=None, joker_in_flush=None)"
    )]
    fn new(name: Self, wheel: Option<Text>, joker_in_flush: Option<Text>) -> PyResult<Self> {
        let mut ranking = name.0;
        if let Some(wheel) = wheel {
            ranking.wheel = choose("wheel", &wheel, &WHEELS)?;
        }
        if let Some(rule) = joker_in_flush {
            ranking.joker_in_flush = choose("joker_in_flush", &rule, &JOKERS)?;
        }
        Ok(Self(ranking))
    }

    #[getter]
    fn name(&self) -> &'static str {
        let Ranking { joker, size, .. } = self.0;
        name_of((joker, size), &RANKINGS.map(|(name, named)| (name, (named.joker, named.size))))
    }

    /// How many cards make a hand.
    #[getter]
    fn size(&self) -> u8 {
        self.0.size
    }

    /// The categories that a hand can have, low to high.
    #[getter]
    fn categories<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let possible = |category: &&Category| self.0.joker || **category != Category::FiveAces;
        let order = self.0.order().iter().filter(possible);
        PyTuple::new(py, order.map(|category| category.name()).collect::<Vec<_>>())
    }

    #[getter]
    fn wheel(&self) -> &'static str {
        name_of(self.0.wheel, &WHEELS)
    }

    #[getter]
    fn joker_in_flush(&self) -> &'static str {
        name_of(self.0.joker_in_flush, &JOKERS)
    }

    fn __repr__(&self) -> String {
        let (name, wheel, joker) = (self.name(), self.wheel(), self.joker_in_flush());
        format!("Ranking('{name}', wheel='{wheel}', joker_in_flush='{joker}')")
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((&'static str,), Bound<'py, PyDict>)> {
        let options = [("wheel", self.wheel()), ("joker_in_flush", self.joker_in_flush())];
        Ok(((self.name(),), options.into_py_dict(py)?))
    }
}
