//! Stud with more cards known than the rules show.

use std::array;

use housepoker_core::families::stud::exact::known::{EXCHANGE, Player};
use housepoker_core::families::stud::exact::{Prices, count_exposed};
use housepoker_core::families::stud::simulation::in_turn;
use housepoker_core::families::stud::{Counts, Outcome};
use housepoker_core::{Card, CardSet, Error, Ranking, Result};
use numpy::Element;
use pyo3::prelude::*;

use super::super::simulation::box_play;
use super::{StudSolution, read_price, read_prices};
use crate::error::OrRaise;
use crate::positions::{Answers, Rows, hand_of, map_positions, set_of, width};
use crate::simulate::Simulator;
use crate::watch::watched;

/// Best play for the net of each outcome. With a `fee`, one card can be bought.
///
/// A row of `cards` is a hand, `known` cards of the dealer's, and cards that are seen. A row of
/// `deals` is a hand; the dealer's five, the known ones last; cards that are seen; `earlier` boxes,
/// which are played first; and, given a fee, the card that each box would buy, the hand's own last.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudPlayer {
    prices: Prices,
    fee: Option<i64>,
}

#[pymethods]
impl StudPlayer {
    #[new]
    fn new(nets: Vec<Bound<'_, PyAny>>, fee: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Ok(Self { prices: read_prices(&nets)?, fee: fee.map(read_price).transpose()? })
    }

    /// The outcomes, without and with a bought card, of all deals in which the dealer's known cards
    /// have one of these lists of ranks.
    fn count(
        &self,
        py: Python<'_>,
        ranks: Vec<Vec<u8>>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<[Counts; 2]> {
        watched(py, threads, progress, |watch| count_exposed(&self.prices, self.fee, &ranks, watch))
    }

    /// The expected net of folding, raising and exchanging each card, or NaN where none is sold.
    fn values<'py>(&self, cards: Rows<'py>, known: usize, threads: usize) -> Answers<'py, f64> {
        let needed = hidden(known)?;
        let left = 52usize.saturating_sub(width(&cards, 5 + known)?);
        if left < needed {
            return Err(Error::TooFewLeft { needed, left }).or_raise();
        }
        if left == needed && self.fee.is_some() {
            let problem = "so many cards are seen that none is left to buy";
            return Err(Error::Invalid(problem.into())).or_raise();
        }
        let values = |player: &mut Player, cards: &[Card]| -> Result<[f64; EXCHANGE + 5]> {
            let (known, seen) = cards[5..].split_at(known);
            player.take(hand_of(cards), set_of(known), set_of(seen));
            let value = |made| player.mean(made, &player.outcomes(made, player), 1);
            Ok(array::from_fn(|made| if made < player.moves() { value(made) } else { f64::NAN }))
        };
        map_positions(&cards, Ranking::STANDARD, threads, || self.player(), values)
    }

    /// For each deal's position: the mean of the net and of its square; 1 if a card is bought; the
    /// chance of folding. Then the same of a player who takes no notice of the seen cards.
    fn sample<'py>(
        &self,
        deals: Rows<'py>,
        known: usize,
        earlier: usize,
        threads: usize,
    ) -> Answers<'py, f64> {
        self.map(&deals, known, earlier, threads, |[player, blind], cards| {
            blind.take(hand_of(cards), set_of(&cards[10 - known..10]), CardSet::EMPTY);
            let figures = |decider: &Player| {
                let made = decider.best();
                let counts = player.outcomes(made, decider);
                let folds =
                    counts[Outcome::Fold.index()] as f64 / counts.iter().sum::<u64>() as f64;
                let [net, square] = [1, 2].map(|power| player.mean(made, &counts, power));
                [net, square, f64::from(made >= EXCHANGE), folds]
            };
            let ([a, b, c, d], [e, f, g, h]) = (figures(player), figures(blind));
            [a, b, c, d, e, f, g, h]
        })
    }

    /// The outcome of each deal, after the others if a card was bought.
    fn play<'py>(
        &self,
        deals: Rows<'py>,
        known: usize,
        earlier: usize,
        threads: usize,
    ) -> Answers<'py, u8> {
        self.map(&deals, known, earlier, threads, |[player, _], cards| {
            let (made, outcome) = player.play(set_of(&cards[5..10]), cards[cards.len() - 1]);
            [(outcome.index() + Outcome::COUNT * usize::from(made >= EXCHANGE)) as u8]
        })
    }

    /// Plays boxes in turn, each with the cards of those before it seen. `solved` is for the
    /// same prices.
    fn simulator(&self, solved: &StudSolution, boxes: usize) -> PyResult<Simulator> {
        in_turn::simulator(box_play(solved), self.prices, self.fee, boxes).map(Simulator).or_raise()
    }
}

impl StudPlayer {
    fn player(&self) -> Player {
        Player::new(self.prices, self.fee)
    }

    /// Gives `answer` a player who has taken up the deal's hand, and another to spare.
    fn map<'py, T: Element + Copy + Default + Send, const N: usize>(
        &self,
        deals: &Rows<'py>,
        known: usize,
        earlier: usize,
        threads: usize,
        answer: impl Fn(&mut [Player; 2], &[Card]) -> [T; N] + Send + Sync,
    ) -> Answers<'py, T> {
        let (hidden, earlier) = (hidden(known)?, earlier.min(52));
        let draws = self.fee.map_or(0, |_| 1 + earlier);
        let stock = width(deals, 10 + 5 * earlier + draws)? - draws;
        let players = || [self.player(), self.player()];
        map_positions(deals, Ranking::STANDARD, threads, players, |players, cards| {
            let (shared, boxes) = cards[10..stock].split_at(stock - 10 - 5 * earlier);
            let (known, mut seen) = (set_of(&cards[5 + hidden..10]), set_of(shared));
            for (number, hand) in boxes.chunks(5).enumerate() {
                seen = seen | set_of(hand);
                if draws > 0 {
                    players[0].take(hand_of(hand), known, seen);
                    if players[0].best() >= EXCHANGE {
                        seen = seen | CardSet::of(cards[stock + number]);
                    }
                }
            }
            players[0].take(hand_of(cards), known, seen);
            Ok(answer(players, cards))
        })
    }
}

pub fn hidden(known: usize) -> PyResult<usize> {
    5usize
        .checked_sub(known)
        .ok_or(Error::card_count("at most 5 of the dealer's", known))
        .or_raise()
}
