//! Comparing a player's setting with the dealer's.

use super::class::rank_classes;
use super::{Score, WayTable};
use crate::{CardSet, Category, Ranking, evaluate};

/// How a round ends for the player. As a number, it indexes an array of counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Push,
    Loss,
}

/// The terms on which a player meets the dealer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Showdown {
    /// Whether the player banks, and so wins copies.
    pub banker: bool,
    /// The round is a push if the dealer's seven cards make exactly this high card and no better.
    pub push_on_high_card: Option<u8>,
}

impl Showdown {
    /// How many of the two hands the player takes. A dealer's [`Score::PUSH`] makes it one.
    #[inline(always)]
    pub fn hands_won(self, player: Score, dealer: Score) -> u32 {
        // Signed, since that is the comparison which every vector unit has.
        let copy = i32::from(self.banker);
        let front = i32::from(player.front_order()) + copy > i32::from(dealer.front_order());
        let back = player.back().bits() as i32 + copy > dealer.back().bits() as i32;
        u32::from(front & (dealer != Score::PUSH)) + u32::from(back)
    }

    #[inline]
    pub fn outcome(self, player: Score, dealer: Score) -> Outcome {
        [Outcome::Loss, Outcome::Push, Outcome::Win][self.hands_won(player, dealer) as usize]
    }

    /// Whether the dealer's seven cards push the round.
    pub fn pushes(self, dealer: CardSet) -> bool {
        self.push_on_high_card.is_some_and(|rank| {
            let best = evaluate(dealer, Ranking::PAI_GOW);
            best.category() == Category::HighCard && best.rank(0) == rank
        })
    }

    /// The dealer's score for each class, with [`Score::PUSH`] where the round is a push.
    pub fn dealer_scores(self, way: &WayTable) -> Vec<Score> {
        let mut scores = way.scores.clone();
        for class in rank_classes() {
            if self.pushes(class.cards.into()) {
                scores[class.number as usize] = Score::PUSH;
            }
        }
        scores
    }
}
