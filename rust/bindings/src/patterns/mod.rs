//! The matcher of side bets.

mod reading;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use housepoker_core::patterns::count::{Counts, count};
use housepoker_core::patterns::{Deal, Layout, Lines, Matcher, Pool};
use housepoker_core::simulate::count_unfolded;
use housepoker_core::{Card, CardSet, Error};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyTuple};

use crate::card::Cards;
use crate::error::{InputError, OrRaise, exception};
use crate::ranking::PyRanking;
use crate::simulate::Simulator;
use crate::watch::watched;
use reading::Scope;

/// From the cards of a deal to the lines of a side bet that they hold.
///
/// Each of `lines` is a table of conditions, spelled as in a rule file. `cards` and `ranking` are
/// for lines that name none. The other arguments say what the game deals.
#[pyclass(name = "Matcher", module = "housepoker._core", frozen)]
pub struct PyMatcher {
    pub matcher: Arc<Matcher>,
    arguments: Py<PyTuple>,
}

#[pymethods]
impl PyMatcher {
    #[new]
    #[pyo3(signature = (lines, cards=None, ranking=None, *, game_ranking, player, dealer=0, board=0, upcards=0))]
    #[expect(clippy::too_many_arguments)]
    fn new<'py>(
        py: Python<'py>,
        lines: Vec<Bound<'py, PyAny>>,
        cards: Option<Bound<'py, PyAny>>,
        ranking: Option<PyRanking>,
        game_ranking: PyRanking,
        player: u8,
        dealer: u8,
        board: u8,
        upcards: u8,
    ) -> PyResult<Self> {
        let layout = Layout { ranking: game_ranking.0, player, dealer, board, upcards };
        let pool = layout.check().and_then(|layout| layout.pool("player")).or_raise()?;
        let scope =
            Scope { layout, pool, ranking: layout.ranking }.narrowed(cards.as_ref(), ranking)?;
        let clauses = lines.iter().enumerate().map(|(number, line)| {
            let at_line =
                |error: PyErr| InputError::new_err(format!("line {number}: {}", error.value(py)));
            scope.clauses(line, false).map_err(at_line)
        });
        let matcher = Matcher::new(layout, clauses.collect::<PyResult<_>>()?).or_raise()?;
        let arguments = (lines, cards, ranking).into_pyobject(py)?.unbind();
        Ok(Self { matcher: matcher.into(), arguments })
    }

    /// Which arguments of `held` the lines look at.
    #[getter]
    fn reads<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let read = groups().into_iter().filter(|&(_, pool)| self.matcher.reads().meets(pool));
        PyFrozenSet::new(py, read.map(|(name, _)| name))
    }

    /// A bit for each line that fits. Cards come in the order dealt. `front` is the dealer's two
    /// cards as set, and `loser` is all the cards of the hand that loses, if one does.
    #[pyo3(signature = (player, dealer=None, board=None, *, front=None, loser=None))]
    fn held(
        &self,
        player: &Bound<'_, PyAny>,
        dealer: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
        front: Option<&Bound<'_, PyAny>>,
        loser: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Lines> {
        let layout = self.matcher.layout();
        let read = |group: usize, cards: Option<&Bound<'_, PyAny>>, count: Option<u8>| {
            let (name, pool) = groups()[group];
            let wanted = self.matcher.reads().meets(pool);
            let cards = cards.filter(|_| wanted).map(Cards::read).transpose()?;
            let cards = cards.as_ref().map_or(&[][..], Cards::as_slice).to_vec();
            layout.ranking.admit(cards.iter().copied().collect()).or_raise()?;
            match count.filter(|&count| wanted && cards.len() != usize::from(count)) {
                Some(count) => {
                    Err(exception(Error::card_count(format!("{count} {name}"), cards.len())))
                }
                None => Ok(cards),
            }
        };
        let player = &read(0, Some(player), Some(layout.player))?;
        let dealer = &read(1, dealer, Some(layout.dealer))?;
        let board = &read(2, board, Some(layout.board))?;
        CardSet::distinct(player.iter().chain(dealer).chain(board).copied()).or_raise()?;
        let front = read(3, front, Some(2))?.into_iter().collect();
        let loser = read(4, loser, None)?.into_iter().collect();
        Ok(self.matcher.held(&Deal { player, dealer, board, front, loser }))
    }

    /// The lines that fit a loser of this category and leading rank, or `None` if they ask more.
    fn held_by_loser(&self, category: &str, rank: u8) -> PyResult<Option<Lines>> {
        Ok(self.matcher.held_by_loser(reading::category(category)?, rank.min(Card::ACE)))
    }

    /// Deals by the lines that fit, or `None` if they cannot be counted.
    #[pyo3(signature = (*, threads, progress=None))]
    fn count(
        &self,
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Option<Counts>> {
        watched(py, threads, progress, |progress| count(&self.matcher, None, progress))
    }

    /// The same, but a deal that `game` folds holds no line. `showing` has how many cards of the
    /// board are face up at each decision.
    #[pyo3(signature = (game, showing, *, threads, progress=None))]
    fn count_unfolded(
        &self,
        py: Python<'_>,
        game: &Simulator,
        showing: Vec<u8>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Option<Counts>> {
        watched(py, threads, progress, |progress| {
            count_unfolded(game.0.game(), &self.matcher, &showing, progress)
        })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.matcher == other.matcher
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.matcher)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Py<PyTuple>, Bound<'py, PyDict>)> {
        let Layout { ranking, player, dealer, board, upcards } = self.matcher.layout();
        let options = PyDict::new(py);
        options.set_item("game_ranking", PyRanking(ranking))?;
        for (name, count) in
            [("player", player), ("dealer", dealer), ("board", board), ("upcards", upcards)]
        {
            options.set_item(name, count)?;
        }
        Ok((self.arguments.clone_ref(py), options))
    }
}

/// The arguments of `held`, each with the places that need it.
fn groups() -> [(&'static str, Pool); 5] {
    [
        ("player", Pool::PLAYER),
        ("dealer", Pool::DEALER | Pool::SET),
        ("board", Pool::BOARD),
        ("front", Pool::SET),
        ("loser", Pool::LOSER),
    ]
}
