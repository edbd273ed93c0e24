//! Exact counts, solved play and advice for stud.

mod chart;
pub mod draws;
mod known;
mod known_draws;
mod values;

use std::sync::Arc;

use housepoker_core::families::stud::exact::draws::{Valued, advise};
use housepoker_core::families::stud::exact::{
    self, Optimal, OptimalExchange, Plays, Prices, Tally,
};
use housepoker_core::families::stud::{Counts, Outcome};
use housepoker_core::{Card, CardSet, Category, Ranking};
use numpy::PyArrayDyn;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::card::{Cards, PyCard, card_object, rank_letter, read_hand};
use crate::error::{InputError, OrRaise, wrong_type};
use crate::families::stud::fixed_strategy;
use crate::watch::watched;

/// Folds, raises and exchanges against each rank of upcard.
type Row = [(u32, u32, u32); 13];

/// The counts of one strategy over every deal.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudTally(pub Tally);

#[pymethods]
impl StudTally {
    #[getter]
    fn deals(&self) -> u64 {
        self.0.deals()
    }

    /// The outcomes of the deals in which no card is bought.
    #[getter]
    fn stood(&self) -> Counts {
        self.0.stood
    }

    /// The outcomes of the deals in which one is.
    #[getter]
    fn exchanged(&self) -> Counts {
        self.0.exchanged
    }

    /// The deals folded, raised and exchanged, by the category of the first five cards.
    #[getter]
    fn first_hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dealt = Category::ALL.into_iter().filter(|&category| category != Category::FiveAces);
        dealt.map(|dealt| (dealt.name(), triple(self.0.first_hands(dealt)))).into_py_dict(py)
    }

    /// The strengths that are played in several ways, or not as a neighbour is.
    #[getter]
    fn chart(&self) -> Vec<(u32, &'static str, String, Row)> {
        let rows = self.0.chart().map(|(strength, row)| {
            let ranks = strength.ranks().map(rank_letter).collect();
            (strength.bits(), strength.category().name(), ranks, row.map(triple))
        });
        rows.collect()
    }
}

fn triple<N>(plays: Plays<N>) -> (N, N, N) {
    (plays.folds, plays.raises, plays.exchanges)
}

/// Best play, for any thread to share.
#[derive(Clone)]
pub enum Solved {
    Plain(Arc<Optimal>),
    Exchange(Arc<OptimalExchange>),
}

/// Best play for some prices.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudSolution(pub Solved);

#[pymethods]
impl StudSolution {
    #[getter]
    fn tally(&self) -> StudTally {
        StudTally(match &self.0 {
            Solved::Plain(solved) => solved.tally().clone(),
            Solved::Exchange(solved) => solved.tally().clone(),
        })
    }

    #[getter]
    fn buys_cards(&self) -> bool {
        matches!(self.0, Solved::Exchange(_))
    }

    /// The best strategy that a chart can state: its net, the deals, and its rows.
    #[pyo3(signature = (*, threads=1))]
    fn chart<'py>(&self, py: Python<'py>, threads: usize) -> PyResult<Bound<'py, PyAny>> {
        chart::chart(py, &self.0, threads)
    }

    /// The expected net of each action, for `(n, 5)` hands and `n` upcards.
    ///
    /// The columns are fold, raise and, where cards can be bought, the exchange of each card, the
    /// fee included. With `discards`, the hands are the new ones and the columns are fold and
    /// raise; the fee, now paid, is left out.
    #[pyo3(signature = (hands, upcards, discards=None, *, threads=1))]
    fn values<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        upcards: &Bound<'py, PyAny>,
        discards: Option<&Bound<'py, PyAny>>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        values::values(&self.0, hands, upcards, discards, threads)
    }
}

/// One action for one hand. Its expected net is `total / deals`, the fee included.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudChoice {
    choice: Valued,
    hand: [Card; 5],
}

#[pymethods]
impl StudChoice {
    #[getter]
    fn action(&self) -> &'static str {
        draws::describe(self.choice.action).0
    }

    #[getter]
    fn discards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyCard>>> {
        let (_, places) = draws::describe(self.choice.action);
        places.into_iter().map(|place| card_object(py, self.hand[place])).collect()
    }

    #[getter]
    fn counts(&self) -> Counts {
        self.choice.counts
    }

    #[getter]
    fn deals(&self) -> u64 {
        self.choice.deals
    }

    #[getter]
    fn total(&self) -> i128 {
        self.choice.total
    }
}

pub fn read_price(price: &Bound<'_, PyAny>) -> PyResult<i64> {
    price.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(price.py()) {
            InputError::new_err(format!("a price is too large: the most is {}", i64::MAX))
        } else {
            wrong_type("a whole number as a price", price)
        }
    })
}

pub fn read_prices(nets: &[Bound<'_, PyAny>]) -> PyResult<Prices> {
    let prices = nets.iter().map(read_price).collect::<PyResult<Vec<_>>>()?;
    prices.try_into().map(Prices).map_err(|_| {
        InputError::new_err(format!("expected {} prices, got {}", Outcome::COUNT, nets.len()))
    })
}

/// Counts the outcomes of a fixed strategy over every deal.
#[pyfunction]
#[pyo3(signature = (strategy, *, threads=1, progress=None))]
fn count_stud(
    py: Python<'_>,
    strategy: &str,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<StudTally> {
    let strategy = fixed_strategy(strategy)?;
    watched(py, threads, progress, |progress| exact::count(&strategy, progress)).map(StudTally)
}

/// Finds best play for the net of each outcome. Without a `fee`, no card can be bought.
#[pyfunction]
#[pyo3(signature = (nets, fee=None, *, threads=1, progress=None))]
fn solve_stud(
    py: Python<'_>,
    nets: Vec<Bound<'_, PyAny>>,
    fee: Option<&Bound<'_, PyAny>>,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<StudSolution> {
    let (prices, fee) = (read_prices(&nets)?, fee.map(read_price).transpose()?);
    watched(py, threads, progress, |progress| {
        Ok(StudSolution(match fee {
            None => Solved::Plain(Optimal::solve(prices, progress)?.into()),
            Some(fee) => Solved::Exchange(OptimalExchange::solve(prices, fee, progress)?.into()),
        }))
    })
}

/// Values each action for one hand, best first.
///
/// `dealer` has the dealer's known cards, the upcard first; with none, every decision is taken to
/// be made without seeing one. `fees` are for one card, two, and so on. After an exchange, pass
/// the discards in `seen` and no `fees`.
#[pyfunction]
#[pyo3(signature = (nets, hand, dealer=None, seen=None, fees=Vec::new(), five_forces_raise=false))]
fn advise_stud(
    py: Python<'_>,
    nets: Vec<Bound<'_, PyAny>>,
    hand: &Bound<'_, PyAny>,
    dealer: Option<&Bound<'_, PyAny>>,
    seen: Option<&Bound<'_, PyAny>>,
    fees: Vec<Bound<'_, PyAny>>,
    five_forces_raise: bool,
) -> PyResult<Vec<StudChoice>> {
    let (prices, fees) = (read_prices(&nets)?, draws::read_fees(&fees, five_forces_raise)?);
    let hand = read_hand(hand, Ranking::STANDARD)?;
    let dealer = dealer.map(Cards::read).transpose()?;
    let dealer = dealer.as_ref().map_or(&[][..], Cards::as_slice);
    let seen = seen.map(Cards::read).transpose()?.map_or(CardSet::EMPTY, |cards| cards.set);
    let choices = py.detach(|| advise(&prices, &fees, hand, dealer, seen)).or_raise()?;
    Ok(choices.into_iter().map(|choice| StudChoice { choice, hand }).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<StudChoice>()?;
    module.add_class::<known::StudPlayer>()?;
    module.add_class::<known_draws::StudDrawer>()?;
    module.add_class::<draws::StudDraws>()?;
    module.add_function(wrap_pyfunction!(draws::count_stud_discard, module)?)?;
    module.add_function(wrap_pyfunction!(draws::solve_stud_draws, module)?)?;
    module.add_class::<StudSolution>()?;
    module.add_class::<StudTally>()?;
    module.add_function(wrap_pyfunction!(advise_stud, module)?)?;
    module.add_function(wrap_pyfunction!(count_stud, module)?)?;
    module.add_function(wrap_pyfunction!(solve_stud, module)?)
}
