//! Which cards make a hand, and what the joker stood for.

use super::Strength;
use crate::{Card, CardSet};

/// The cards that count, the most significant first.
///
/// ```
/// use housepoker_core::{Ranking, eval::BestCards, evaluate, parse_hand};
///
/// let cards = parse_hand::<7>("2c 3h Jk 9h 7h Ah 2d")?;
/// let best = BestCards::pick(&cards, evaluate(cards.into(), Ranking::PAI_GOW));
/// assert_eq!(format!("{:?} {:?}", best.cards, best.joker), "[Ah, Jk, 9h, 7h, 3h] Some(Kh)");
/// # Ok::<(), housepoker_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestCards {
    pub cards: Vec<Card>,
    /// The card that the joker stands for, if it is one of `cards`. Outside a flush its suit is
    /// any that is free; as a fifth ace it is the ace of spades.
    pub joker: Option<Card>,
}

impl BestCards {
    /// Picks from `cards`, whose strength is given. Natural cards go before the joker.
    pub fn pick(cards: &[Card], strength: Strength) -> Self {
        let held: CardSet = cards.iter().copied().collect();
        let wanted = strength.ranks().fold(0u16, |ranks, rank| ranks | 1 << rank);
        let fullest = (0..4).max_by_key(|&suit| (held.suit(suit) & wanted).count_ones());
        let suit = fullest.filter(|_| strength.category().is_suited());
        let mut best = Self { cards: Vec::with_capacity(5), joker: None };
        for rank in strength.ranks() {
            let natural = cards.iter().copied().find(|card| {
                card.rank() == rank
                    && suit.is_none_or(|suit| card.suit() == suit)
                    && !best.cards.contains(card)
            });
            if natural.is_none() {
                let free = (0..4).rev().find(|&suit| !held.contains(Card::new(rank, suit)));
                best.joker = Some(Card::new(rank, suit.or(free).unwrap_or(3)));
            }
            best.cards.push(natural.unwrap_or(Card::JOKER));
        }
        best
    }
}
