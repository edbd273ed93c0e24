//! A Pai Gow setting.

use std::hash::{DefaultHasher, Hash, Hasher};

use housepoker_core::families::pai_gow::Setting;
use housepoker_core::{CardSet, Ranking};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::card::{card_text, card_tuple, format_as_text, read_hand};
use crate::error::{OrRaise, Text};
use crate::hand::HandValue;
use crate::ranking::PyRanking;
use crate::words::hand_name;

/// Seven cards set as a two-card `front` and a five-card `back`. It may be a `foul`.
///
/// Settings are equal when they hold the same cards in each hand, in any order.
#[pyclass(name = "Setting", module = "housepoker", frozen)]
pub struct PySetting {
    pub setting: Setting,
    pub ranking: Ranking,
    /// The name of the house way's rule that made this setting, if one did.
    #[pyo3(get)]
    pub rule: Option<String>,
}

impl PySetting {
    pub fn of(setting: Setting, ranking: Ranking) -> Self {
        Self { setting, ranking, rule: None }
    }

    fn identity(&self) -> (CardSet, CardSet, Ranking) {
        (self.setting.front.into(), self.setting.back.into(), self.ranking)
    }
}

#[pymethods]
impl PySetting {
    #[new]
    #[pyo3(
        signature = (front, back, ranking=PyRanking::PAI_GOW, rule=None),
        text_signature = "(front, back, ranking='pai-gow', rule=None)"
    )]
    fn new(
        front: &Bound<'_, PyAny>,
        back: &Bound<'_, PyAny>,
        ranking: PyRanking,
        rule: Option<Text>,
    ) -> PyResult<Self> {
        let ranking = ranking.of_five()?;
        let setting =
            Setting { front: read_hand(front, ranking)?, back: read_hand(back, ranking)? };
        CardSet::distinct(setting.front.into_iter().chain(setting.back)).or_raise()?;
        Ok(Self { setting, ranking, rule: rule.map(|text| text.0) })
    }

    #[getter]
    fn front<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, &self.setting.front)
    }

    #[getter]
    fn back<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, &self.setting.back)
    }

    #[getter]
    fn front_value(&self) -> HandValue {
        HandValue::of(&self.setting.front, self.ranking)
    }

    #[getter]
    fn back_value(&self) -> HandValue {
        HandValue::of(&self.setting.back, self.ranking)
    }

    /// Whether the front outranks the back.
    #[getter]
    fn foul(&self) -> bool {
        self.setting.score(self.ranking).is_foul()
    }

    fn __str__(&self) -> String {
        format!("{} / {}", card_text(&self.setting.front), card_text(&self.setting.back))
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        format_as_text(&self.__str__(), spec)
    }

    fn __repr__(&self) -> String {
        format!(
            "Setting('{}', '{}')",
            card_text(&self.setting.front),
            card_text(&self.setting.back)
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __getnewargs__(&self) -> (String, String, PyRanking, Option<String>) {
        let (front, back) = (card_text(&self.setting.front), card_text(&self.setting.back));
        (front, back, PyRanking(self.ranking), self.rule.clone())
    }
}

/// All 21 settings of seven cards, fouls included. Their fronts take the places in `FRONTS`.
#[pyfunction]
#[pyo3(signature = (cards, ranking=PyRanking::PAI_GOW), text_signature = "(cards, ranking='pai-gow')")]
pub fn settings(cards: &Bound<'_, PyAny>, ranking: PyRanking) -> PyResult<Vec<PySetting>> {
    let all = Setting::all(read_hand(cards, ranking.of_five()?)?);
    Ok(all.map(|setting| PySetting::of(setting, ranking.0)).into())
}

/// The name of the back of each of those settings, or `None` for a foul.
#[pyfunction]
pub fn back_names(cards: &Bound<'_, PyAny>, ranking: PyRanking) -> PyResult<Vec<Option<String>>> {
    let name = |each: &PySetting| (!each.foul()).then(|| hand_name(&each.back_value()));
    Ok(settings(cards, ranking)?.iter().map(name).collect())
}
