//! Simulation. Python asks for a few blocks at a time, which is how it shows progress and stops.

use std::sync::Arc;

use housepoker_core::Category;
use housepoker_core::pai_gow::exact::lines;
use housepoker_core::parallel::with_threads;
use housepoker_core::simulate::{
    BoxPlay, Key, PaiGow, PaiGowTable, Seating, Setter, Simulate, Stud, StudTable, deal_rows,
};
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::batch::read_simd;
use crate::error::{InputError, OrRaise, choose};
use crate::house_way::{PyHouseWay, PyShowdown};
use crate::pai_gow_exact::PaiGowSolution;
use crate::stud::fixed_strategy;
use crate::stud_exact::{Solved, StudSolution};

/// Each key with its number of rounds, and each jackpot hit's round with its key.
type PyTally = (Vec<(Key, u64)>, Vec<(u64, Key)>);

/// A game and a way to play it.
#[pyclass(module = "housepoker._core", frozen)]
pub struct Simulator(Box<dyn Simulate>);

#[pymethods]
impl Simulator {
    /// Stud by a fixed strategy's name, or by a solution. `jackpot` names the hands that are hits.
    #[staticmethod]
    fn stud(
        strategy: &Bound<'_, PyAny>,
        boxes: usize,
        side_bets: bool,
        jackpot: Vec<String>,
    ) -> PyResult<Self> {
        let alone = boxes == 1 && !side_bets;
        let play = match strategy.cast::<StudSolution>().map(|solved| solved.get().0.clone()) {
            Ok(Solved::Plain(solved)) if alone => return Ok(Self(Box::new(Stud(solved)))),
            Ok(Solved::Plain(solved)) => BoxPlay::Standing(solved),
            Ok(Solved::Exchange(solved)) => BoxPlay::Exchanging(solved),
            Err(_) => match Arc::new(fixed_strategy(strategy.extract()?)?) {
                fixed if alone => return Ok(Self(Box::new(Stud(fixed)))),
                fixed => BoxPlay::Standing(fixed),
            },
        };
        let categories = Category::ALL.map(|category| (category.name(), category));
        let jackpot = jackpot.iter().map(|name| choose("hand", name, &categories));
        let jackpot = jackpot.collect::<PyResult<Vec<_>>>()?;
        Ok(Self(Box::new(StudTable::new(play, boxes, side_bets, &jackpot).or_raise()?)))
    }

    /// Pai Gow by a house way, by a solution or, given `None`, by best play against a face-up
    /// dealer. `seating` has the fields of the core's `Seating`, with the envied lines by name.
    #[staticmethod]
    fn pai_gow(
        py: Python<'_>,
        player: Option<&Bound<'_, PyAny>>,
        dealer: &PyHouseWay,
        showdown: PyShowdown,
        seating: (usize, u64, bool, Vec<String>),
    ) -> PyResult<Self> {
        let dealer = dealer.table(py)?;
        let setter = match player.map(|player| (player, player.cast::<PyHouseWay>())) {
            None => Setter::FaceUp(dealer.clone()),
            Some((_, Ok(way))) => Setter::Way(way.get().table(py)?),
            Some((solved, _)) => Setter::Optimal(solved.cast::<PaiGowSolution>()?.get().0.clone()),
        };
        let game = PaiGow::new(setter, &dealer, showdown.0);
        let (seats, rotation, side_bets, envied) = seating;
        if (seats, rotation, side_bets) == (1, 0, false) {
            return Ok(Self(Box::new(game)));
        }
        let is_envied = |&(_, name): &(usize, &&str)| envied.iter().any(|line| line == name);
        let envied = lines::NAMES.iter().enumerate().filter(is_envied).map(|(n, _)| 1 << n).sum();
        let table = PaiGowTable::new(game, Seating { seats, rotation, side_bets, envied });
        Ok(Self(Box::new(table.or_raise()?)))
    }

    /// Plays `rounds` rounds from the start of a block.
    fn run(
        &self,
        py: Python<'_>,
        seed: u64,
        first_block: u64,
        rounds: u64,
        threads: usize,
        simd: Option<&str>,
    ) -> PyResult<PyTally> {
        let simd = read_simd(simd)?;
        let play = || self.0.simulate(seed, first_block, rounds, simd);
        let tally = py.detach(|| with_threads(threads, play)).or_raise()?;
        let hits = tally.hits.iter().map(|hit| (hit.round, hit.key)).collect();
        Ok((tally.counts.into_iter().collect(), hits))
    }
}

/// Fills each row of `out` with the first cards of a round, from the start of a block.
#[pyfunction]
pub fn deal_into(
    py: Python<'_>,
    mut out: PyReadwriteArray2<'_, u8>,
    joker: bool,
    seed: u64,
    first_block: u64,
    simd: Option<&str>,
) -> PyResult<()> {
    let (deck_size, width, simd) = (52 + u8::from(joker), out.shape()[1], read_simd(simd)?);
    if !(1..=deck_size.into()).contains(&width) {
        return Err(InputError::new_err(format!("a deal has 1 to {deck_size} cards, not {width}")));
    }
    let rows = out.as_slice_mut()?;
    py.detach(|| deal_rows(seed, first_block, deck_size, width, rows, simd));
    Ok(())
}
