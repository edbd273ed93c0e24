//! Best play of one hand with any cards known, in a few microseconds. At most one card is bought.
//!
//! Nothing here checks its cards: they must be distinct cards of the 52, and leave enough unseen for
//! the dealer and for a draw.

mod dealer;

use super::prices::{Prices, Showdown};
use super::ranks::RANKS;
use super::values::{kept, kept_suit};
use crate::families::stud::{Counts, Outcome};
use crate::simd::Simd;
use crate::{Card, CardSet, Ranking, evaluate};
use dealer::DealerHands;

/// What is done with the first five cards: [`FOLD`], [`RAISE`], or [`EXCHANGE`] plus a place.
pub type Move = usize;
pub const FOLD: Move = 0;
pub const RAISE: Move = 1;
pub const EXCHANGE: Move = 2;

/// A player with a hand. One value serves many hands in turn, to keep its memory.
pub struct Player {
    prices: Prices,
    fee: Option<i64>,
    hand: [Card; 5],
    unseen: CardSet,
    dealer: DealerHands,
    simd: Simd,
}

impl Player {
    /// Without a `fee`, no card can be bought.
    pub fn new(prices: Prices, fee: Option<i64>) -> Self {
        let (hand, unseen, dealer) = Default::default();
        Self { prices, fee, hand, unseen, dealer, simd: Simd::best() }
    }

    /// How many moves there are.
    pub fn moves(&self) -> usize {
        EXCHANGE + self.fee.map_or(0, |_| 5)
    }

    /// Takes up a hand. The dealer holds the `known` cards, and nobody gets those `seen`.
    pub fn take(&mut self, hand: [Card; 5], known: CardSet, seen: CardSet) {
        (self.hand, self.unseen) = (hand, CardSet::DECK - hand.into() - known - seen);
        self.simd.vectorize(
            #[inline(always)]
            || self.dealer.deal(known, self.unseen),
        );
    }

    /// The best move. An even choice is raised, and a card is bought only if that is worth more.
    pub fn best(&self) -> Move {
        let standing = self.standing();
        let (raising, folding) = (self.prices.raising(&standing), self.prices.folding(&standing));
        let mut best = if raising >= folding { RAISE } else { FOLD };
        let Some(fee) = self.fee else { return best };
        // A dealer's hand leaves as many cards to draw, whichever it is.
        let mut most = None;
        for place in 0..5 {
            let (mut net, mut deals) = (0, 0);
            self.for_each_draw(
                place,
                #[inline(always)]
                |class, drawn, cards| {
                    let showdown = self.dealer.against(class, Some(drawn));
                    let better = self.prices.raising(&showdown).max(self.prices.folding(&showdown));
                    net += better * i128::from(cards);
                    deals += showdown.hands * cards;
                },
            );
            let to_beat = most.get_or_insert_with(|| {
                raising.max(folding) * i128::from(deals / standing.hands)
                    + i128::from(fee) * i128::from(deals)
            });
            if net > *to_beat {
                (*to_beat, best) = (net, EXCHANGE + place);
            }
        }
        best
    }

    /// The outcomes of a move, over the dealer's hands and any draw. What follows a draw is decided
    /// by `decider`: this player, or one with the same hand and dealer's cards who has seen fewer.
    pub fn outcomes(&self, made: Move, decider: &Self) -> Counts {
        let mut counts = Counts::default();
        match made.checked_sub(EXCHANGE) {
            None => self.standing().record(made == RAISE, 1, &mut counts),
            Some(place) => self.for_each_draw(
                place,
                #[inline(always)]
                |class, drawn, cards| {
                    let showdown = self.dealer.against(class, Some(drawn));
                    let believed = if std::ptr::eq(self, decider) {
                        showdown
                    } else {
                        decider.dealer.against(class, Some(drawn))
                    };
                    let raised = self.prices.raises(&believed);
                    showdown.record(raised, cards, &mut counts);
                },
            ),
        }
        counts
    }

    /// The mean of a `power` of the net of a move with these `outcomes`, any fee included.
    pub fn mean(&self, made: Move, outcomes: &Counts, power: i32) -> f64 {
        let fee = self.fee.filter(|_| made >= EXCHANGE).unwrap_or(0) as f64;
        let term = |(&deals, net): (&u64, i64)| deals as f64 * (net as f64 - fee).powi(power);
        let total: f64 = outcomes.iter().zip(self.prices.0).map(term).sum();
        total / outcomes.iter().sum::<u64>() as f64
    }

    /// Makes the best move against the dealer's whole hand. `next` is the card that can be bought.
    pub fn play(&self, dealer: CardSet, next: Card) -> (Move, Outcome) {
        let (made, mut hand) = (self.best(), self.hand);
        let raised = made.checked_sub(EXCHANGE).map_or(made == RAISE, |place| {
            hand[place] = next;
            self.prices.raises(&self.dealer.against(RANKS.class_of(hand), Some(next)))
        });
        let [own, dealer] = [hand.into(), dealer].map(|cards| evaluate(cards, Ranking::STANDARD));
        (made, if raised { Outcome::of_raise(own, dealer) } else { Outcome::Fold })
    }

    fn standing(&self) -> Showdown {
        self.dealer.against(RANKS.class_of(self.hand), None)
    }

    /// Visits the draws that play alike: the new hand's class, one such card, and how many there are.
    #[inline(always)]
    fn for_each_draw(&self, place: usize, visit: impl FnMut(usize, Card, u32)) {
        self.simd.vectorize(
            #[inline(always)]
            || self.visit_draws(place, visit),
        );
    }

    #[inline(always)]
    fn visit_draws(&self, place: usize, mut visit: impl FnMut(usize, Card, u32)) {
        let (ranks, own_suit) = (&*RANKS, kept_suit(self.hand, place));
        let part = ranks.number(kept(self.hand, place));
        let special = self.dealer.flush_suits() | own_suit.map_or(0, |suit| 1 << suit);
        for rank in 0..13 {
            let pattern = ranks.pattern(ranks.with(part, rank));
            let live = |suit| u8::from(self.unseen.contains(Card::new(rank, suit))) << suit;
            let mut suits = live(0) | live(1) | live(2) | live(3);
            while suits != 0 {
                let suit = suits.trailing_zeros() as u8;
                let alike = if special >> suit & 1 == 0 { suits & !special } else { 1 << suit };
                let class = pattern.class(own_suit == Some(suit));
                visit(class, Card::new(rank, suit), alike.count_ones());
                suits ^= alike;
            }
        }
    }
}
