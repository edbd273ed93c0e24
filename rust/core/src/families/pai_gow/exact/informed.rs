//! Best play of one hand, with some of the dealer's cards known and other cards seen.
//!
//! Nothing here checks its cards: they must be distinct, and leave the dealer enough.

use super::candidates::{keep_undominated, scores};
use super::{Counts, Dealer, Prices, Record};
use crate::families::pai_gow::class::class_of;
use crate::families::pai_gow::{Opponents, Outcome, Score, Showdown};
use crate::{Card, CardSet, Ranking};

/// A player against one dealer. `room` is memory that any number of calls may use in turn.
pub struct Informed {
    scores: Vec<Score>,
    showdown: Showdown,
    ranking: Ranking,
    prices: Prices,
}

/// What a player knows.
#[derive(Clone, Copy)]
pub struct Position {
    pub hand: [Card; 7],
    /// Cards that the dealer holds.
    pub known: CardSet,
    /// Cards that the dealer cannot hold.
    pub seen: CardSet,
}

impl Informed {
    pub fn new(Dealer { way, showdown, .. }: Dealer, prices: Prices) -> Self {
        Self { scores: showdown.dealer_scores(&way), showdown, ranking: way.ranking, prices }
    }

    /// The counts of each setting, in the order of the fronts. A foul has none.
    pub fn counts(&self, position: Position, room: &mut Opponents) -> [Option<Counts>; 21] {
        self.deal(position, room);
        let counts = |score: Score| (!score.is_foul()).then(|| room.counts(score, self.showdown));
        scores(position.hand, self.ranking).map(counts)
    }

    /// The counts of the best setting, and of the `usual` one, which is the best of any equals.
    pub fn compare(&self, position: Position, usual: Score, room: &mut Opponents) -> [Counts; 2] {
        self.deal(position, room);
        let others = self.candidates(position).into_iter().filter(|&score| score != usual);
        let usual = (usual, room.counts(usual, self.showdown));
        [self.best(usual, others, room).1, usual.1]
    }

    /// How the best setting fares against the dealer's whole hand.
    pub fn play(&self, position: Position, dealer: CardSet, room: &mut Opponents) -> Outcome {
        let outcome = |score| self.showdown.outcome(score, self.scores[class_of(dealer)]);
        let candidates = self.candidates(position);
        let (first, others) = (candidates[0], candidates[1..].iter().copied());
        // Mostly the round ends alike whichever is chosen, and then none need be valued.
        if others.clone().all(|score| outcome(score) == outcome(first)) {
            return outcome(first);
        }
        self.deal(position, room);
        outcome(self.best((first, room.counts(first, self.showdown)), others, room).0)
    }

    fn deal(&self, Position { hand, known, seen }: Position, room: &mut Opponents) {
        room.deal(known, CardSet::PAI_GOW_DECK - hand.into() - known - seen, &self.scores);
    }

    fn candidates(&self, position: Position) -> Vec<Score> {
        let mut candidates = scores(position.hand, self.ranking).to_vec();
        keep_undominated(&mut candidates);
        candidates
    }

    fn best(
        &self,
        first: (Score, Counts),
        others: impl Iterator<Item = Score>,
        room: &Opponents,
    ) -> (Score, Counts) {
        let value = |[wins, _, losses]: Counts| {
            self.prices.value(Record { wins: wins as u32, losses: losses as u32 })
        };
        let others = others.map(|score| (score, room.counts(score, self.showdown)));
        others.fold(first, |best, next| if value(next.1) > value(best.1) { next } else { best })
    }
}
