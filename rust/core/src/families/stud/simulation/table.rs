//! Stud with more on the table: several boxes, a bought card, or side bets.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use crate::families::stud::exact::{Action, OptimalExchange};
use crate::families::stud::{Outcome, Strategy};
use crate::simulate::steps::{Steps, hand};
use crate::simulate::{BATCH, Dealer, Game, Hit, Key, Tally, batches};
use crate::{Card, Category, Error, Ranking, Result, Strength, evaluate};

const MAX_BOXES: usize = 5;

/// How a box is played. Each is played by itself: an earlier box's cards are not counted.
pub enum BoxPlay {
    Standing(Arc<dyn Strategy + Send>),
    Exchanging(Arc<OptimalExchange>),
}

/// A deal is the first box's five cards, the dealer's five, five for each further box, and then
/// the card that each box would buy.
///
/// A key has a number for each box: its [`Outcome::index`], plus 16 if it bought a card, plus, if
/// there are side bets, 32 times the category that it was dealt.
pub struct StudTable {
    play: BoxPlay,
    boxes: usize,
    side_bets: bool,
    /// The categories that make a round a [`Hit`], as bits.
    jackpot_hands: u32,
}

impl StudTable {
    pub fn new(play: BoxPlay, boxes: usize, side_bets: bool, jackpot: &[Category]) -> Result<Self> {
        if !(1..=MAX_BOXES).contains(&boxes) {
            return Err(Error::Invalid(format!("a player has 1 to {MAX_BOXES} boxes")));
        }
        let jackpot_hands = jackpot.iter().fold(0, |bits, &category| bits | 1 << category as u32);
        Ok(Self { play, boxes, side_bets, jackpot_hands })
    }

    /// The strength that is raised, if any, and whether a card was bought.
    #[inline(always)]
    fn decide(
        &self,
        mut hand: [Card; 5],
        strength: Strength,
        upcard: Card,
        bought: Card,
    ) -> (Option<Strength>, bool) {
        let solved = match &self.play {
            BoxPlay::Standing(strategy) => {
                return (strategy.raises(hand, strength, upcard).then_some(strength), false);
            }
            BoxPlay::Exchanging(solved) => solved,
        };
        match solved.action(hand, upcard) {
            Action::Fold => (None, false),
            Action::Raise => (Some(strength), false),
            Action::Exchange(place) => {
                let discard = std::mem::replace(&mut hand[place], bought);
                let strength = evaluate(hand.into(), Ranking::STANDARD);
                let raises = solved.raises_after_exchange(hand, strength, discard, upcard);
                (raises.then_some(strength), true)
            }
        }
    }
}

impl Game for StudTable {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let stock = 5 + 5 * self.boxes;
        let buys = matches!(self.play, BoxPlay::Exchanging(_));
        let mut deal = [[0; BATCH]; 5 + 6 * MAX_BOXES];
        for (first, wanted) in batches(rounds) {
            dealer.deal(52, &mut deal[..stock + self.boxes * usize::from(buys)]);
            let dealers = S::strengths(&deal[5..]);
            let (mut keys, mut hits) = ([Key::default(); BATCH], 0_u64);
            for number in 0..self.boxes {
                let cards = &deal[if number == 0 { 0 } else { 5 + 5 * number }..];
                let strengths = S::strengths(cards);
                for lane in 0..wanted {
                    let ([upcard], [bought]) =
                        (hand(&deal[9..], lane), hand(&deal[stock + number..], lane));
                    let (raised, exchanged) =
                        self.decide(hand(cards, lane), strengths[lane], upcard, bought);
                    let outcome = raised.map_or(Outcome::Fold.index() as u32, |strength| {
                        Outcome::index_of_raise(strength, dealers[lane])
                    });
                    let dealt = strengths[lane].category() as u32 * u32::from(self.side_bets);
                    keys[lane][number] = outcome | u32::from(exchanged) << 4 | dealt << 5;
                    hits |= u64::from(self.jackpot_hands >> dealt & 1) << lane;
                }
            }
            for (lane, mut key) in keys.into_iter().enumerate().take(wanted) {
                // The order of boxes matters to the jackpot alone, and sorted keys are fewer.
                if hits >> lane & 1 != 0 {
                    tally.hits.push(Hit { round: first + lane as u64, key });
                } else if self.boxes > 2 {
                    key[..self.boxes].sort_unstable_by_key(|&number| Reverse(number));
                }
                tally.add(key, 1);
            }
        }
    }
}
