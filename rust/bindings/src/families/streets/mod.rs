//! The streets family: a game as plain data.

mod by_rules;
mod exact;
mod informed;
mod simulation;

use housepoker_core::families::streets::exact::count_by_upcards;
use housepoker_core::families::streets::{
    Deal, Edge, Ending, Game, Next, Node, RESULTS, least_hand,
};
use housepoker_core::{Category, Strength};
use pyo3::prelude::*;

use crate::error::{InputError, OrRaise, choose};
use crate::ranking::PyRanking;
use crate::watch::watched;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(exact::count_lower_hands, module)?)?;
    module.add_class::<by_rules::StreetsByRules>()?;
    module.add_class::<StreetsGame>()?;
    module.add_class::<informed::StreetsValuer>()?;
    module.add_class::<simulation::StreetsValuation>()?;
    module.add_function(wrap_pyfunction!(simulation::streets_simulator, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::streets_moves, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::streets_showdowns, module)?)?;
    module.add_class::<exact::StreetsSolution>()
}

/// A category, and the leading ranks of its least hand.
type Level = (String, Vec<u8>);
/// What the visible cards must reach, and the node or else the ending that follows.
type Move = (Option<Level>, Option<usize>, Option<usize>);

#[derive(FromPyObject)]
enum Nets {
    Fold(i64),
    Showdown(Vec<[i64; RESULTS]>),
}

/// A game's cards, its tree of moves, and what each ending nets.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StreetsGame(pub Game);

#[pymethods]
impl StreetsGame {
    /// `cards` are the numbers for the player, the dealer, the dealer's upcards and the board.
    #[new]
    #[pyo3(signature = (ranking, cards, streets, qualifier, bands, nodes, nets, fixed=false))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        ranking: PyRanking,
        cards: [usize; 4],
        streets: Vec<usize>,
        qualifier: Option<Level>,
        bands: Vec<Level>,
        nodes: Vec<(usize, Vec<Move>)>,
        nets: Vec<Nets>,
        fixed: bool,
    ) -> PyResult<Self> {
        let [player, dealer, up, board] = cards;
        let deal = Deal { ranking: ranking.0, player, dealer, up, board };
        let least =
            |level: Option<Level>| level.map_or(Ok(Strength::default()), |l| strength(&deal, l));
        let edge = |(needs, node, ending): Move| {
            let next = node.map(Next::Node).or(ending.map(Next::Ending));
            let next = next.ok_or_else(|| InputError::new_err("a move leads nowhere"))?;
            Ok(Edge { needs: least(needs)?, next })
        };
        let node = |(street, moves): (usize, Vec<Move>)| {
            Ok(Node { street, edges: moves.into_iter().map(edge).collect::<PyResult<_>>()? })
        };
        let ending = |nets| match nets {
            Nets::Fold(net) => Ending::Fold(net),
            Nets::Showdown(nets) => Ending::Showdown(nets),
        };
        let game = Game {
            deal,
            streets,
            qualifier: least(qualifier)?,
            bands: bands
                .into_iter()
                .map(|level| strength(&deal, level))
                .collect::<PyResult<_>>()?,
            nodes: nodes.into_iter().map(node).collect::<PyResult<_>>()?,
            endings: nets.into_iter().map(ending).collect(),
            fixed,
        };
        game.check().or_raise().map(|()| Self(game))
    }

    /// Finds the best play, unless the strategy is fixed, and counts every deal.
    #[pyo3(signature = (*, threads=1, progress=None))]
    fn solve(
        &self,
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<exact::StreetsSolution> {
        exact::solve(py, &self.0, threads, progress)
    }

    /// The counts of a solution, for one set of upcards at a time, in a fraction of the memory.
    #[pyo3(signature = (*, threads=1, progress=None))]
    fn count_by_upcards(
        &self,
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<Vec<[u64; RESULTS]>>> {
        watched(py, threads, progress, |progress| count_by_upcards(&self.0, progress))
    }

    /// The total net of each move of a node, or `None` if it is not allowed, and over how many deals.
    /// `cards` are the player's, the dealer's that are known, the board, and those out of play.
    #[pyo3(signature = (node, cards, *, threads=1))]
    fn advise(
        &self,
        py: Python<'_>,
        node: usize,
        cards: [Bound<'_, PyAny>; 4],
        threads: usize,
    ) -> PyResult<exact::Totals> {
        exact::advise(py, &self.0, node, cards, threads)
    }
}

fn strength(deal: &Deal, (category, ranks): Level) -> PyResult<Strength> {
    let category = choose("category", &category, &Category::ALL.map(|each| (each.name(), each)))?;
    least_hand(deal.ranking, category, &ranks).or_raise()
}
