//! Best play where several cards can be exchanged.

use std::sync::Arc;

use housepoker_core::families::stud::exact::draws::{Fees, Move, OptimalDraws};
use housepoker_core::families::stud::{Counts, Outcome};
use housepoker_core::{Card, CardSet, Ranking};
use pyo3::prelude::*;

use super::{read_price, read_prices};
use crate::card::{Cards, read_card, read_hand};
use crate::error::{InputError, OrRaise};
use crate::watch::watched;

/// Best play for some prices and a list of fees.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudDraws(pub Arc<OptimalDraws>);

#[pymethods]
impl StudDraws {
    /// The outcomes of every deal, by the number of cards exchanged.
    #[getter]
    fn tally(&self) -> Vec<[u128; Outcome::COUNT]> {
        self.0.tally().to_vec()
    }

    /// What is done with the first five cards, and the places of any that are given up.
    fn first_move(
        &self,
        hand: &Bound<'_, PyAny>,
        upcard: &Bound<'_, PyAny>,
    ) -> PyResult<(&'static str, Vec<usize>)> {
        let [hand @ .., upcard] = read_deal(hand, upcard)?;
        Ok(describe(self.0.first_move(hand, upcard)))
    }
}

pub fn describe(action: Move) -> (&'static str, Vec<usize>) {
    match action {
        Move::Fold => ("fold", Vec::new()),
        Move::Raise => ("raise", Vec::new()),
        Move::Exchange(places) => ("exchange", (0..5).filter(|i| places >> i & 1 != 0).collect()),
    }
}

pub fn read_fees(fees: &[Bound<'_, PyAny>], five_forces_raise: bool) -> PyResult<Fees> {
    Fees::new(fees.iter().map(read_price).collect::<PyResult<_>>()?, five_forces_raise).or_raise()
}

fn read_deal(hand: &Bound<'_, PyAny>, upcard: &Bound<'_, PyAny>) -> PyResult<[Card; 6]> {
    let ranking = Ranking::STANDARD;
    let (hand @ [a, b, c, d, e], upcard) = (read_hand(hand, ranking)?, read_card(upcard)?);
    CardSet::from(hand).adding(upcard).and_then(|cards| ranking.admit(cards)).or_raise()?;
    Ok([a, b, c, d, e, upcard])
}

/// Finds best play for the net of each outcome, and the `fees` for one card, two, and so on.
#[pyfunction]
#[pyo3(signature = (nets, fees, five_forces_raise, *, threads=1, progress=None))]
pub fn solve_stud_draws(
    py: Python<'_>,
    nets: Vec<Bound<'_, PyAny>>,
    fees: Vec<Bound<'_, PyAny>>,
    five_forces_raise: bool,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<StudDraws> {
    let (prices, fees) = (read_prices(&nets)?, read_fees(&fees, five_forces_raise)?);
    let solved = watched(py, threads, progress, |p| OptimalDraws::solve(prices, fees, p))?;
    Ok(StudDraws(solved.into()))
}

/// The outcomes of one discard as the solver counts them, to compare with advice.
#[pyfunction]
pub fn count_stud_discard(
    nets: Vec<Bound<'_, PyAny>>,
    five_forces_raise: bool,
    hand: &Bound<'_, PyAny>,
    upcard: &Bound<'_, PyAny>,
    discard: &Bound<'_, PyAny>,
) -> PyResult<Counts> {
    let (prices, cards) = (read_prices(&nets)?, read_deal(hand, upcard)?);
    let discard = Cards::read(discard)?.set;
    let places: u8 = (0..5).map(|place| u8::from(discard.contains(cards[place])) << place).sum();
    if places.count_ones() as usize != discard.len() {
        return Err(InputError::new_err("the discard must be of the hand"));
    }
    let fees = Fees::new(vec![0; 5], five_forces_raise).or_raise()?;
    OptimalDraws::count(&prices, &fees, cards, places).or_raise()
}
