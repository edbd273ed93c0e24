//! Exact counts and solved play for Pai Gow.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use housepoker_core::cards::rows::map_rows;
use housepoker_core::families::pai_gow::exact::{
    Contrast, Counts, Dealer, EverySetting, Example, HAND_FACTS, Prices, Solution, side_bets,
};
use housepoker_core::families::pai_gow::{HouseWay, Showdown};
use housepoker_core::once::{Lazy, OnceBox};
use housepoker_core::parallel::Progress;
use housepoker_core::patterns::count;
use housepoker_core::{Card, Ranking};
use numpy::{
    IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::array::for_rows;
use crate::card::read_hand;
use crate::error::{InputError, OrRaise};
use crate::families::pai_gow::house_way::{PyHouseWay, PyShowdown, read_front};
use crate::families::pai_gow::setting::PySetting;
use crate::patterns::PyMatcher;
use crate::watch::watched;

type Triple = (u64, u64, u64);

/// So many hands take about as long one by one as the table of every setting takes to count.
const HANDS_WITHOUT_A_TABLE: usize = 500;

/// A dealer's house way and the terms of the showdown.
#[pyclass(module = "housepoker._core", frozen)]
pub struct PaiGowDealer {
    way: Py<PyHouseWay>,
    showdown: Showdown,
    hands_asked: AtomicUsize,
    every_setting: OnceBox<EverySetting>,
}

impl PaiGowDealer {
    pub fn dealer(&self) -> housepoker_core::Result<Dealer> {
        Ok(Dealer::new(self.way.get().0.table()?, self.showdown))
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        report: Option<Py<PyAny>>,
        job: impl FnOnce(Dealer, &Progress) -> housepoker_core::Result<T> + Send,
    ) -> PyResult<T> {
        watched(py, or_all(threads), report, |progress| job(self.dealer()?, progress))
    }

    fn ranking(&self) -> Ranking {
        self.way.get().0.ranking()
    }
}

#[pymethods]
impl PaiGowDealer {
    #[new]
    fn new(way: Py<PyHouseWay>, showdown: PyShowdown) -> Self {
        let (hands_asked, every_setting) = Default::default();
        Self { way, showdown: showdown.0, hands_asked, every_setting }
    }

    /// Wins, pushes and losses over all deals for a player who sets by a house way.
    #[pyo3(signature = (player, *, threads=None, progress=None))]
    fn count(
        &self,
        py: Python<'_>,
        player: &PyHouseWay,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Triple> {
        self.run(py, threads, progress, |dealer, progress| {
            dealer.count(&*player.0.table()?, progress).map(Into::into)
        })
    }

    /// Wins, pushes and losses over all deals for a player who sees the dealer's setting first.
    #[pyo3(signature = (*, threads=None, progress=None))]
    fn count_face_up(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Triple> {
        self.run(py, threads, progress, |dealer, progress| dealer.count_face_up(progress))
            .map(Into::into)
    }

    /// Deals by the lines of a side bet that fit, or `None` if they cannot be counted. A bet on the
    /// loser needs the player's way.
    #[pyo3(signature = (matcher, player, *, threads=None, progress=None))]
    fn count_lines(
        &self,
        py: Python<'_>,
        matcher: &PyMatcher,
        player: Option<&PyHouseWay>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Option<count::Counts>> {
        self.run(py, threads, progress, |dealer, progress| {
            let table =
                side_bets::Table { dealer, player: player.map(|way| way.0.table()).transpose()? };
            count::count(&matcher.matcher, Some(&table), progress)
        })
    }

    /// Best play when a win nets `win` and a loss nets `loss`.
    #[pyo3(signature = (win, loss, *, threads=None, progress=None))]
    fn solve(
        &self,
        win: &Bound<'_, PyAny>,
        loss: &Bound<'_, PyAny>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PaiGowSolution> {
        let prices = read_prices(win, loss)?;
        self.run(win.py(), threads, progress, |dealer, progress| dealer.solve(prices, progress))
            .map(|solution| PaiGowSolution(Arc::new(solution)))
    }

    /// Each of the player's rules, in order, against best play on the hands that it decides.
    #[pyo3(signature = (player, win, loss, *, examples=3, threads=None, progress=None))]
    fn audit(
        &self,
        player: &PyHouseWay,
        win: &Bound<'_, PyAny>,
        loss: &Bound<'_, PyAny>,
        examples: usize,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<PaiGowContrast>> {
        let (prices, way) = (read_prices(win, loss)?, &player.0);
        let contrasts = self.run(win.py(), threads, progress, |dealer, progress| {
            dealer.audit(&*way.table()?, prices, examples, progress)
        })?;
        Ok(contrasts.into_iter().map(|each| PaiGowContrast::new(each, way, way)).collect())
    }

    /// The hands that two ways set differently, grouped by the two rules that decide them.
    #[pyo3(signature = (first, second, *, examples=1, threads=None, progress=None))]
    fn compare(
        &self,
        py: Python<'_>,
        first: &PyHouseWay,
        second: &PyHouseWay,
        examples: usize,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<PaiGowContrast>> {
        let (first, second) = (&first.0, &second.0);
        let contrasts = self.run(py, threads, progress, |dealer, progress| {
            dealer.compare([&*first.table()?, &*second.table()?], examples, progress)
        })?;
        Ok(contrasts.into_iter().map(|each| PaiGowContrast::new(each, first, second)).collect())
    }

    /// What the `fronts` are worth to each class of hand, for a search for rules: the classes' facts
    /// by name, the worth of the player's own settings, each front's worth, and two facts of each
    /// front. With `instead`, the opponent plays so, in place of this dealer's way.
    #[pyo3(signature = (player, fronts, prices, *, instead=None, threads=None, progress=None))]
    fn choices<'py>(
        &self,
        player: &PyHouseWay,
        fronts: Vec<String>,
        prices: [Bound<'py, PyAny>; 2],
        instead: Option<&PaiGowSolution>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, prices) = (prices[0].py(), read_prices(&prices[0], &prices[1])?);
        let fronts = fronts.iter().map(|name| read_front(name)).collect::<PyResult<Vec<_>>>()?;
        let found = self.run(py, threads, progress, |mut dealer, progress| {
            if let Some(solution) = instead {
                dealer.way = Arc::new(solution.0.as_way(&dealer.way));
            }
            dealer.choices(&*player.0.table()?, &fronts, prices, progress)
        })?;
        let (count, facts) = (found.own.len(), PyDict::new(py));
        for (place, name) in HAND_FACTS.into_iter().enumerate() {
            facts
                .set_item(name, PyArray1::from_iter(py, found.hands.iter().map(|it| it[place])))?;
        }
        let values = found.values.into_pyarray(py).reshape([count, fronts.len()])?;
        let about = found.fronts.into_flattened().into_pyarray(py);
        let about = about.reshape([count, fronts.len(), 2])?;
        (facts, found.own.into_pyarray(py), values, about).into_pyobject(py)
    }

    /// For (n, 7) hands, the (n, 21, 2) wins and losses of each setting; a foul has -1 for both.
    #[pyo3(signature = (hands, *, threads=None, progress=None))]
    fn records<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        let (py, ranking, threads) = (hands.py(), self.ranking(), or_all(threads));
        // A bad row is refused before any counting starts.
        let count = for_each_row(hands, ranking, threads, |_| 0)?.len();
        let asked = self.hands_asked.fetch_add(count, Relaxed) + count;
        if asked > HANDS_WITHOUT_A_TABLE && self.every_setting.get().is_none() {
            let job = |dealer: Dealer, progress: &Progress| dealer.every_setting(progress);
            let table = self.run(py, Some(threads), progress, job)?;
            self.every_setting.get_or_init(|| Box::new(table));
        }
        let (table, dealer) = (self.every_setting.get(), py.detach(|| self.dealer()).or_raise()?);
        let numbers = |cards| {
            let records = table.map_or_else(|| dealer.records(cards), |table| table.records(cards));
            records.map(|record| record.map_or([-1; 2], |r| [r.wins as i32, r.losses as i32]))
        };
        let out = PyArrayDyn::zeros(py, vec![count, 21, 2], false);
        for_rows(hands, &out, threads, |rows, out: &mut [i32]| {
            map_rows(rows, out.as_chunks_mut().0.as_chunks_mut().0, 0, ranking, numbers)
        })?;
        Ok(out)
    }
}

pub fn or_all(threads: Option<usize>) -> usize {
    // Asking the system takes longer than looking up a hand.
    static CORES: Lazy<usize> =
        Lazy::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    threads.unwrap_or_else(|| *CORES)
}

/// A byte for each row of an (n, 7) array of hands.
fn for_each_row<'py>(
    hands: &Bound<'py, PyAny>,
    ranking: Ranking,
    threads: usize,
    work: impl Fn([Card; 7]) -> u8 + Sync,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let count = hands.cast::<PyUntypedArray>().ok().and_then(|array| array.shape().first());
    let out = PyArrayDyn::zeros(hands.py(), vec![count.copied().unwrap_or(0)], false);
    for_rows(hands, &out, threads, |rows, out| map_rows(rows, out, 0, ranking, &work))?;
    Ok(out)
}

pub fn read_prices(win: &Bound<'_, PyAny>, loss: &Bound<'_, PyAny>) -> PyResult<Prices> {
    let net = |value: &Bound<'_, PyAny>| {
        let problem = "the net of a win or a loss must be a whole number of at most 18 digits";
        value.extract::<i64>().map_err(|_| InputError::new_err(problem))
    };
    Prices::new(net(win)?, net(loss)?).or_raise()
}

/// Best play against one dealer. Ties go to the higher front, and then the higher back.
#[pyclass(module = "housepoker._core", frozen)]
pub struct PaiGowSolution(pub Arc<Solution>);

#[pymethods]
impl PaiGowSolution {
    /// Wins, pushes and losses over all deals.
    #[getter]
    fn counts(&self) -> Triple {
        self.0.counts().into()
    }

    /// The best setting of seven cards.
    fn set(&self, cards: &Bound<'_, PyAny>) -> PyResult<PySetting> {
        let ranking = self.0.ranking();
        Ok(PySetting::of(self.0.set(read_hand(cards, ranking)?), ranking))
    }

    /// For (n, 7) hands, the number of each one's best setting among the 21.
    fn fronts<'py>(&self, hands: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        for_each_row(hands, self.0.ranking(), 1, |cards| self.0.front(cards) as u8)
    }
}

/// A group of hands under two strategies. Counts are of deals.
#[pyclass(module = "housepoker._core", frozen)]
pub struct PaiGowContrast {
    #[pyo3(get)]
    first_rule: String,
    /// `None` for best play.
    #[pyo3(get)]
    second_rule: Option<String>,
    #[pyo3(get)]
    hands: u64,
    /// How many of the hands the two set differently.
    #[pyo3(get)]
    differing: u64,
    #[pyo3(get)]
    first: Triple,
    #[pyo3(get)]
    second: Triple,
    examples: Vec<Example>,
    ranking: Ranking,
}

impl PaiGowContrast {
    fn new(contrast: Contrast, first_way: &HouseWay, second_way: &HouseWay) -> Self {
        let name = |way: &HouseWay, rule: u16| way.rules()[rule as usize].name.clone();
        let [first, second] = contrast.counts.map(Counts::into);
        Self {
            first_rule: name(first_way, contrast.first_rule),
            second_rule: contrast.second_rule.map(|rule| name(second_way, rule)),
            hands: contrast.hands,
            differing: contrast.differing,
            first,
            second,
            examples: contrast.examples,
            ranking: first_way.ranking(),
        }
    }
}

#[pymethods]
impl PaiGowContrast {
    /// Widest gap first: each strategy's setting, and its counts of the dealer's hands.
    #[getter]
    fn examples(&self) -> Vec<(PySetting, Triple, PySetting, Triple)> {
        let of = |setting, rule| PySetting { setting, ranking: self.ranking, rule };
        let examples = self.examples.iter().map(|&[first, second]| {
            (
                of(first.0, Some(self.first_rule.clone())),
                first.1.counts().into(),
                of(second.0, self.second_rule.clone()),
                second.1.counts().into(),
            )
        });
        examples.collect()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PaiGowContrast>()?;
    module.add_class::<PaiGowDealer>()?;
    module.add_class::<PaiGowSolution>()
}
