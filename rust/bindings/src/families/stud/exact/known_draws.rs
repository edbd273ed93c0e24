//! Stud with more cards known than the rules show, where several can be exchanged.

use housepoker_core::families::stud::Outcome;
use housepoker_core::families::stud::exact::Prices;
use housepoker_core::families::stud::exact::draws::{Fees, Move, Valued, advise};
use housepoker_core::families::stud::exact::known::Player;
use housepoker_core::{Card, CardSet, Ranking, Result, evaluate};
use numpy::Element;
use pyo3::prelude::*;

use super::draws::read_fees;
use super::known::hidden;
use super::read_prices;
use crate::positions::{Answers, Rows, hand_of, map_positions, set_of, width};

/// As `StudPlayer`, with `fees` for one card, two, and so on. A position takes milliseconds. A deal
/// has no earlier boxes, and ends with a card for each fee.
#[pyclass(module = "housepoker._core", frozen)]
pub struct StudDrawer {
    prices: Prices,
    fees: Fees,
}

#[pymethods]
impl StudDrawer {
    #[new]
    fn new(
        nets: Vec<Bound<'_, PyAny>>,
        fees: Vec<Bound<'_, PyAny>>,
        five_forces_raise: bool,
    ) -> PyResult<Self> {
        Ok(Self { prices: read_prices(&nets)?, fees: read_fees(&fees, five_forces_raise)? })
    }

    /// The expected net of folding, of raising, and of each exchange by its places as bits, from 1.
    fn values<'py>(&self, cards: Rows<'py>, known: usize, threads: usize) -> Answers<'py, f64> {
        width(&cards, 10 - hidden(known)?)?;
        map_positions(&cards, Ranking::STANDARD, threads, <()>::default, |_, cards| {
            let (mut values, (dealer, seen)) = ([f64::NAN; 33], cards[5..].split_at(known));
            for move_ in advise(&self.prices, &self.fees, hand_of(cards), dealer, set_of(seen))? {
                let column = 1 + places(&move_) - u8::from(move_.action == Move::Fold);
                values[usize::from(column)] = move_.total as f64 / move_.deals as f64;
            }
            Ok(values)
        })
    }

    /// For each deal's position: how many cards best play buys, and the counts of its outcomes.
    fn sample<'py>(&self, deals: Rows<'py>, known: usize, threads: usize) -> Answers<'py, u64> {
        self.map(&deals, known, threads, |best, _, _, _| {
            let mut row = [places(best).count_ones().into(); 1 + Outcome::COUNT];
            row[1..].copy_from_slice(&best.counts);
            row
        })
    }

    /// The outcome of each deal, after all those with fewer cards bought.
    fn play<'py>(&self, deals: Rows<'py>, known: usize, threads: usize) -> Answers<'py, u8> {
        self.map(&deals, known, threads, |best, cards, known, mut seen| {
            let (mut hand, dealer, size) =
                (hand_of(cards), set_of(&cards[5..10]), places(best).count_ones() as usize);
            let discards = (0..5).filter(|place| places(best) >> place & 1 != 0);
            for (place, &drawn) in discards.zip(&cards[cards.len() - self.fees.most()..]) {
                seen = seen | CardSet::of(std::mem::replace(&mut hand[place], drawn));
            }
            let outcome = if self.fees.force_raise(size) {
                let strength = |cards| evaluate(cards, Ranking::STANDARD);
                Outcome::of_raise(strength(hand.into()), strength(dealer))
            } else {
                let mut player = Player::new(self.prices, None);
                player.take(hand, known, seen);
                player.play(dealer, Card::default()).1
            };
            [(outcome.index() + Outcome::COUNT * size) as u8]
        })
    }
}

impl StudDrawer {
    /// Gives `answer` the best move, the deal, the dealer's known cards and the cards that are seen.
    fn map<'py, T: Element + Copy + Default + Send, const N: usize>(
        &self,
        deals: &Rows<'py>,
        known: usize,
        threads: usize,
        answer: impl Fn(&Valued, &[Card], CardSet, CardSet) -> [T; N] + Send + Sync,
    ) -> Answers<'py, T> {
        let (hidden, draws) = (hidden(known)?, self.fees.most());
        let stock = width(deals, 10 + draws)? - draws;
        map_positions(deals, Ranking::STANDARD, threads, <()>::default, |_, cards| -> Result<_> {
            let (dealer, seen) = (&cards[5 + hidden..10], set_of(&cards[10..stock]));
            let moves = advise(&self.prices, &self.fees, hand_of(cards), dealer, seen)?;
            Ok(answer(&moves[0], cards, set_of(dealer), seen))
        })
    }
}

fn places(move_: &Valued) -> u8 {
    if let Move::Exchange(places) = move_.action { places } else { 0 }
}
