//! What a dealer says of hands. A view of a table says it of dozens at once.

use housepoker_core::{Card, Category};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::card::{card_name, text_tuple};
use crate::hand::HandValue;

/// The hand's description, with what the joker stood for.
#[pyfunction]
pub fn hand_name(value: &HandValue) -> String {
    let strength = value.strength;
    let Some(joker) = value.joker_as() else { return strength.to_string() };
    if strength.category().is_suited() {
        return format!("{strength} (the joker as the {})", card_name(joker));
    }
    let rank = Card::RANK_NAMES[joker.rank() as usize];
    let article = if rank.starts_with(['a', 'e']) { "an" } else { "a" };
    format!("{strength} (the joker as {article} {rank})")
}

/// The cards that make a hand what it is called, without its kickers.
#[pyfunction]
#[pyo3(signature = (value, high_cards=2))]
pub fn making_cards<'py>(
    py: Python<'py>,
    value: &HandValue,
    high_cards: usize,
) -> PyResult<Bound<'py, PyTuple>> {
    let count = match value.strength.category() {
        Category::HighCard => high_cards,
        Category::Pair => 2,
        Category::ThreeOfAKind => 3,
        Category::TwoPair | Category::FourOfAKind => 4,
        _ => 5,
    };
    let cards = value.best().cards;
    text_tuple(py, &cards[..count.min(cards.len())])
}

/// Where the ranks first differ, unless the categories or two runs decide by themselves.
fn deciding_place(one: &HandValue, other: &HandValue) -> Option<usize> {
    let category = one.strength.category();
    let is_run = matches!(category, Category::Straight | Category::StraightFlush);
    if is_run || category != other.strength.category() {
        return None;
    }
    one.strength.ranks().zip(other.strength.ranks()).position(|(mine, theirs)| mine != theirs)
}

/// The card of each hand that decides between two of one kind, or none.
#[pyfunction]
pub fn deciding_cards<'py>(
    py: Python<'py>,
    one: &HandValue,
    other: &HandValue,
) -> PyResult<Bound<'py, PyTuple>> {
    match deciding_place(one, other) {
        Some(place) => text_tuple(py, &[one, other].map(|hand| hand.best().cards[place])),
        None => Ok(PyTuple::empty(py)),
    }
}

/// The names of the ranks that those cards count as.
#[pyfunction]
pub fn deciding_ranks(one: &HandValue, other: &HandValue) -> Option<[&'static str; 2]> {
    let place = deciding_place(one, other)?;
    Some([one, other].map(|hand| Card::RANK_NAMES[hand.strength.rank(place) as usize]))
}
