//! Boxes that are played in turn, each at its best with the cards of those before it seen.
//!
//! The deals and the keys are those of any other strategy. Every hand is valued as it comes.

use super::{BOUGHT, DEALER, MAX_BOXES, UPCARD, key, shape, start};
use crate::families::stud::Outcome;
use crate::families::stud::exact::Prices;
use crate::families::stud::exact::known::{EXCHANGE, Player};
use crate::simd::Simd;
use crate::simulate::{BATCH, Batch, Game, Hands, Shape, Simulator, Words};
use crate::{CardSet, Error, Result};

/// With a `fee`, each box can buy one card.
pub fn simulator(prices: Prices, fee: Option<i64>, boxes: usize) -> Result<Simulator> {
    if !(1..=MAX_BOXES).contains(&boxes) {
        return Err(Error::Invalid(format!("a player has 1 to {MAX_BOXES} boxes")));
    }
    Simulator::new(InTurn { prices, fee, boxes })
}

/// The batch's classes hold each box's first move.
struct InTurn {
    prices: Prices,
    fee: Option<i64>,
    boxes: usize,
}

impl InTurn {
    /// The position of the card that a box would buy.
    fn stock(&self, number: usize) -> usize {
        5 + 5 * self.boxes + number
    }
}

impl Game for InTurn {
    fn shape(&self) -> Shape {
        shape(self.boxes, self.fee.is_some().into())
    }

    fn play(&self, batch: &mut Batch, _: Simd) {
        let mut player = Player::new(self.prices, self.fee);
        for lane in 0..BATCH {
            let (dealer, upcard) = (batch.hand::<5>(DEALER, lane), batch.hand::<1>(UPCARD, lane));
            let mut seen = CardSet::EMPTY;
            for number in 0..self.boxes {
                let (hand, [next]) =
                    (batch.hand(start(number), lane), batch.hand(self.stock(number), lane));
                player.take(hand, upcard.into(), seen);
                let (made, outcome) = player.play(dealer.into(), next);
                let bought = made >= EXCHANGE;
                seen = seen | hand.into() | if bought { CardSet::of(next) } else { CardSet::EMPTY };
                batch.codes[number][lane] = outcome.index() as u8 + BOUGHT * u8::from(bought);
                batch.classes[number][lane] = made as u32;
            }
        }
    }

    fn key(&self, codes: &[u8]) -> Words {
        key(codes)
    }

    fn folded(&self, batch: &Batch, hand: usize, lane: usize) -> bool {
        usize::from(batch.codes[hand][lane] % BOUGHT) == Outcome::Fold.index()
    }

    fn showdown(&self, batch: &Batch, hand: usize, [own, _]: &mut Hands) -> Option<[u64; 2]> {
        for (lane, &made) in batch.classes[hand].iter().enumerate() {
            if let Some(place) = (made as usize).checked_sub(EXCHANGE) {
                own[place][lane] = batch.cards[self.stock(hand)][lane];
            }
        }
        None
    }
}
