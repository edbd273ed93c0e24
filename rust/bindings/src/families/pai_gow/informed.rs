//! Pai Gow with more cards known than the rules show.

use std::array;

use housepoker_core::families::pai_gow::Opponents;
use housepoker_core::families::pai_gow::exact::{Informed, Position};
use housepoker_core::{Card, Error, Ranking};
use numpy::Element;
use pyo3::prelude::*;

use super::exact::{PaiGowDealer, PaiGowSolution, read_prices};
use crate::error::OrRaise;
use crate::positions::{Answers, Rows, hand_of, map_positions, set_of, width};

/// Best play against a dealer, when a win nets `win` and a loss nets `loss`.
///
/// A row of `cards` is a hand, `known` cards of the dealer's, and cards that are seen. A row of
/// `deals` has all seven of the dealer's, the known ones last.
#[pyclass(module = "housepoker._core", frozen)]
pub struct PaiGowPlayer(Informed);

#[pymethods]
impl PaiGowPlayer {
    #[new]
    fn new(
        dealer: &PaiGowDealer,
        win: &Bound<'_, PyAny>,
        loss: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let prices = read_prices(win, loss)?;
        win.py().detach(|| Ok(Self(Informed::new(dealer.dealer()?, prices)))).or_raise()
    }

    /// The wins, pushes and losses of each of the 21 settings; a foul has zeros.
    fn counts<'py>(&self, cards: Rows<'py>, known: usize, threads: usize) -> Answers<'py, i32> {
        map(&cards, known, known, threads, |room, position, _| -> [i32; 63] {
            let counts = self.0.counts(position, room);
            array::from_fn(|n| counts[n / 3].map_or(0, |counts| counts[n % 3] as i32))
        })
    }

    /// The wins, pushes and losses of the best setting, and then of the `honest` one.
    fn sample<'py>(
        &self,
        deals: Rows<'py>,
        known: usize,
        honest: &PaiGowSolution,
        threads: usize,
    ) -> Answers<'py, i32> {
        map(&deals, known, 7, threads, |room, position, _| -> [i32; 6] {
            let counts = self.0.compare(position, honest.0.score(position.hand.into()), room);
            array::from_fn(|n| counts[n / 3][n % 3] as i32)
        })
    }

    /// The outcome of each deal.
    fn play<'py>(&self, deals: Rows<'py>, known: usize, threads: usize) -> Answers<'py, u8> {
        map(&deals, known, 7, threads, |room, position, dealer| {
            [self.0.play(position, set_of(dealer), room) as u8]
        })
    }
}

/// Each row has `given` cards of the dealer's, of which the last are `known`.
fn map<'py, T: Element + Copy + Default + Send, const N: usize>(
    rows: &Rows<'py>,
    known: usize,
    given: usize,
    threads: usize,
    answer: impl Fn(&mut Opponents, Position, &[Card]) -> [T; N] + Send + Sync,
) -> Answers<'py, T> {
    if known > 7 {
        return Err(Error::card_count("at most 7 of the dealer's", known)).or_raise();
    }
    let (needed, left) = (7 - given, 53usize.saturating_sub(width(rows, 7 + given)?));
    if left < needed {
        return Err(Error::TooFewLeft { needed, left }).or_raise();
    }
    map_positions(rows, Ranking::PAI_GOW, threads, Opponents::default, |room, cards| {
        let (dealer, seen) = cards[7..].split_at(given);
        let (known, seen) = (set_of(&dealer[given - known..]), set_of(seen));
        Ok(answer(room, Position { hand: hand_of(cards), known, seen }, dealer))
    })
}
