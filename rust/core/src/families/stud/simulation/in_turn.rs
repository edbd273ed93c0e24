//! Boxes that are played in turn, each at its best with the cards of those before it seen.
//!
//! The deals, the keys and the first box are those of best play by itself. Later boxes are valued as
//! they come.

use super::{BOUGHT, BoxPlay, DEALER, Stud, UPCARD, start};
use crate::families::stud::exact::Prices;
use crate::families::stud::exact::known::{EXCHANGE, Player};
use crate::simd::Simd;
use crate::simulate::{BATCH, Batch, Game, Hands, Shape, Simulator, Words};
use crate::{CardSet, Error, Result};

/// `first` is best play at these prices. With a `fee`, each box can buy one card.
pub fn simulator(
    first: BoxPlay,
    prices: Prices,
    fee: Option<i64>,
    boxes: usize,
) -> Result<Simulator> {
    let alone = Stud::new(first, boxes)?;
    if alone.draws() != usize::from(fee.is_some()) {
        return Err(Error::Invalid("the first box must buy cards as the others do".into()));
    }
    Simulator::new(InTurn { alone, prices, fee })
}

/// The batch's classes hold each later box's first move.
struct InTurn {
    alone: Stud,
    prices: Prices,
    fee: Option<i64>,
}

impl Game for InTurn {
    fn shape(&self) -> Shape {
        self.alone.shape()
    }

    fn play(&self, batch: &mut Batch, simd: Simd) {
        self.alone.play(batch, simd);
        let mut player = Player::new(self.prices, self.fee);
        for lane in 0..BATCH {
            let (dealer, upcard) = (batch.hand::<5>(DEALER, lane), batch.hand::<1>(UPCARD, lane));
            let mut seen = CardSet::EMPTY;
            for number in 0..self.alone.boxes {
                let hand = batch.hand(start(number), lane);
                let [next] = batch.hand(self.alone.stock(number), lane);
                if number > 0 {
                    player.take(hand, upcard.into(), seen);
                    let (made, outcome) = player.play(dealer.into(), next);
                    let bought = BOUGHT * u8::from(made >= EXCHANGE);
                    batch.codes[number][lane] = outcome.index() as u8 + bought;
                    batch.classes[number][lane] = made as u32;
                }
                let bought = batch.codes[number][lane] >= BOUGHT;
                seen = seen | hand.into() | if bought { CardSet::of(next) } else { CardSet::EMPTY };
            }
        }
    }

    fn key(&self, codes: &[u8]) -> Words {
        self.alone.key(codes)
    }

    fn folded(&self, batch: &Batch, hand: usize, lane: usize) -> bool {
        self.alone.folded(batch, hand, lane)
    }

    fn showdown(&self, batch: &Batch, hand: usize, hands: &mut Hands) -> Option<[u64; 2]> {
        if hand == 0 {
            return self.alone.showdown(batch, hand, hands);
        }
        for (lane, &made) in batch.classes[hand].iter().enumerate() {
            if let Some(place) = (made as usize).checked_sub(EXCHANGE) {
                hands[0][place][lane] = batch.cards[self.alone.stock(hand)][lane];
            }
        }
        None
    }
}
