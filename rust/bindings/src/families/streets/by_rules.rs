//! A game of streets, played by lists of plain rules.

use std::sync::Arc;

use housepoker_core::families::streets::exact::ByRules;
use pyo3::prelude::*;

use super::StreetsGame;
use super::exact::{StreetsSolution, table};
use super::simulation::StreetsValuation;
use crate::error::OrRaise;
use crate::rule_lists::{Lists, Rows, read_facts, read_lists, rows};
use crate::watch::watched;

#[pyclass(module = "housepoker._core", frozen)]
pub struct StreetsByRules(ByRules);

#[pymethods]
impl StreetsByRules {
    /// `staked` has the antes on the table at each node.
    #[new]
    fn new(game: &StreetsGame, staked: Vec<u32>, lists: Lists) -> PyResult<Self> {
        ByRules::new(game.0.clone(), staked, read_lists(lists)?).map(Self).or_raise()
    }

    /// The place in its list of the rule that decides a hand, and the place of its move.
    fn follow(
        &self,
        node: usize,
        cards: [Bound<'_, PyAny>; 4],
    ) -> PyResult<(Option<usize>, usize)> {
        self.0.follow(node, &table(cards)?).or_raise()
    }

    #[pyo3(signature = (*, threads=1, progress=None))]
    fn solve(
        &self,
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<StreetsSolution> {
        let solution = watched(py, threads, progress, |progress| self.0.solve(progress))?;
        Ok(StreetsSolution(Arc::new(solution)))
    }

    /// Of the positions that the rules come to if they are `followed`, or else best play.
    fn survey<'py>(
        &self,
        py: Python<'py>,
        valuation: &StreetsValuation,
        facts: Vec<Vec<String>>,
        followed: bool,
        threads: usize,
    ) -> PyResult<Vec<Rows<'py>>> {
        let facts = read_facts(&facts)?;
        watched(py, threads, None, |progress| {
            self.0.survey(&valuation.0, &facts, followed, progress)
        })
        .map(|surveys| rows(py, surveys))
    }
}
