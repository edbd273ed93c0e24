//! The value of one hand.

use housepoker_core::eval::BestCards;
use housepoker_core::{Card, Ranking, Strength};
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::card::{Cards, PyCard, card_object, card_text, card_tuple, format_as_text, rank_letter};
use crate::error::OrRaise;
use crate::ranking::PyRanking;

/// What a hand is worth. Values compare by `strength`, and the higher wins.
#[pyclass(module = "housepoker", frozen)]
pub struct HandValue {
    pub strength: Strength,
    held: [Card; 7],
    count: u8,
    ranking: Ranking,
}

impl HandValue {
    /// For two to seven distinct cards.
    #[inline]
    pub fn of(cards: &[Card], ranking: Ranking) -> Self {
        let strength = housepoker_core::evaluate(cards.iter().copied().collect(), ranking);
        let held = std::array::from_fn(|i| cards.get(i).copied().unwrap_or_default());
        Self { strength, held, count: cards.len() as u8, ranking }
    }

    fn held(&self) -> &[Card] {
        &self.held[..self.count.into()]
    }

    pub fn best(&self) -> BestCards {
        BestCards::pick(self.held(), self.strength)
    }

    pub fn joker_as(&self) -> Option<Card> {
        self.held().contains(&Card::JOKER).then(|| self.best().joker)?
    }
}

#[pymethods]
impl HandValue {
    /// One of `CATEGORIES`.
    #[getter]
    fn category(&self) -> &'static str {
        self.strength.category().name()
    }

    /// In hexadecimal, the category's index and then each card's face value, 2 to 14.
    #[getter]
    fn strength(&self) -> u32 {
        self.strength.bits()
    }

    /// The cards that make the hand, the most significant first.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, &self.best().cards)
    }

    /// The rank that each of `cards` counts as.
    #[getter]
    fn ranks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.strength.ranks().map(rank_letter).collect::<Vec<_>>())
    }

    /// The card that the joker stands for, or `None` if it is not among `cards`.
    #[getter]
    fn joker<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyCard>>> {
        self.joker_as().map(|card| card_object(py, card)).transpose()
    }

    /// The hand in words.
    #[getter]
    fn description(&self) -> String {
        self.strength.to_string()
    }

    fn __str__(&self) -> String {
        self.description()
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        format_as_text(&self.__str__(), spec)
    }

    fn __repr__(&self) -> String {
        format!("<HandValue {}: {}>", card_text(&self.best().cards), self.strength)
    }

    fn __richcmp__(&self, other: &Self, operator: CompareOp) -> bool {
        operator.matches(self.strength.cmp(&other.strength))
    }

    fn __hash__(&self) -> u64 {
        self.strength.bits().into()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (String, PyRanking))> {
        let evaluate = py.import("housepoker._core")?.getattr("evaluate")?;
        Ok((evaluate, (card_text(self.held()), PyRanking(self.ranking))))
    }
}

/// The value of two cards, or of the best hand among up to seven.
///
/// `ranking` is `"standard"`, `"pai-gow"` (which admits the joker), `"three-card"`, `"four-card"`
/// or a `Ranking`.
#[pyfunction]
#[pyo3(signature = (cards, ranking=PyRanking::STANDARD), text_signature = "(cards, ranking='standard')")]
pub fn evaluate(cards: &Bound<'_, PyAny>, ranking: PyRanking) -> PyResult<HandValue> {
    let cards = Cards::read(cards)?;
    ranking.0.admit(cards.set).or_raise()?;
    ranking.check_count(cards.as_slice().len())?;
    Ok(HandValue::of(cards.as_slice(), ranking.0))
}
