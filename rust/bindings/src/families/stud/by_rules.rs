//! Stud, played by lists of plain rules.

use std::sync::Arc;

use housepoker_core::families::stud::exact::{Action, ByRules};
use housepoker_core::families::stud::simulation::{BoxPlay, simulator};
use housepoker_core::{CardSet, Ranking};
use pyo3::prelude::*;

use super::exact::{StudTally, read_price, read_prices};
use crate::card::{Cards, read_card, read_hand};
use crate::error::OrRaise;
use crate::rule_lists::{Lists, Rows, read_facts, read_lists, rows};
use crate::simulate::Simulator;
use crate::watch::watched;

#[pyclass(module = "housepoker._core", frozen)]
pub struct StudByRules(Arc<ByRules>);

#[pymethods]
impl StudByRules {
    /// A second list plays the hand after an exchange.
    #[new]
    fn new(lists: Lists) -> PyResult<Self> {
        ByRules::new(read_lists(lists)?).map(|rules| Self(rules.into())).or_raise()
    }

    /// The place in its list of the rule that decides a hand, whether it raises, and any discard.
    fn follow(
        &self,
        hand: &Bound<'_, PyAny>,
        upcard: &Bound<'_, PyAny>,
        discards: &Bound<'_, PyAny>,
    ) -> PyResult<(Option<usize>, bool, Option<String>)> {
        let (hand, upcard) = (read_hand(hand, Ranking::STANDARD)?, read_card(upcard)?);
        let discards = Cards::read(discards)?.set;
        let all = CardSet::distinct(hand.into_iter().chain(discards.iter()).chain([upcard]));
        all.and_then(|cards| Ranking::STANDARD.admit(cards)).or_raise()?;
        if !discards.is_empty() {
            let (rule, raises) = self.0.after(hand.into(), discards, upcard);
            return Ok((rule, raises, None));
        }
        Ok(match self.0.first(hand, upcard) {
            (rule, Action::Exchange(place)) => (rule, false, Some(hand[place].to_string())),
            (rule, action) => (rule, action == Action::Raise, None),
        })
    }

    #[pyo3(signature = (*, threads=1, progress=None))]
    fn count(
        &self,
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<StudTally> {
        watched(py, threads, progress, |progress| self.0.count(progress)).map(StudTally)
    }

    fn simulator(&self, boxes: usize) -> PyResult<Simulator> {
        simulator(BoxPlay::ByRules(self.0.clone()), boxes).map(Simulator).or_raise()
    }

    /// Of the positions that the rules come to if they are `followed`, or else best play.
    fn survey<'py>(
        &self,
        nets: Vec<Bound<'py, PyAny>>,
        fee: &Bound<'py, PyAny>,
        facts: Vec<Vec<String>>,
        followed: bool,
        threads: usize,
    ) -> PyResult<Vec<Rows<'py>>> {
        let (py, prices, fee, facts) =
            (fee.py(), read_prices(&nets)?, read_price(fee)?, read_facts(&facts)?);
        watched(py, threads, None, |progress| {
            self.0.survey(&prices, fee, &facts, followed, progress)
        })
        .map(|surveys| rows(py, surveys))
    }
}
