//! What the player knows of one deal.

use std::array;

use crate::cards::combinations::choose;
use crate::families::streets::Deal;
use crate::{Card, CardSet, Error, Result};

/// How many cards are known, of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Of the dealer's, upcards included.
    pub dealer: usize,
    /// The first and the last cards of the board.
    pub turned: usize,
    pub coming: usize,
    /// Out of play.
    pub gone: usize,
}

impl Shape {
    pub fn check(&self, deal: &Deal) -> Result<()> {
        if self.dealer > deal.dealer || self.turned.saturating_add(self.coming) > deal.board {
            return Err(Error::Invalid("more cards are known than are dealt".into()));
        }
        let needed = deal.dealer - self.dealer + self.to_come(deal);
        let left = self.unseen(deal);
        if left < needed || self.gone > 52 - deal.player - deal.dealer - deal.board {
            return Err(Error::TooFewLeft { needed, left });
        }
        Ok(())
    }

    pub fn unseen(&self, deal: &Deal) -> usize {
        (52 - deal.player - self.dealer - self.turned - self.coming).saturating_sub(self.gone)
    }

    /// The board's unknown cards.
    pub fn to_come(&self, deal: &Deal) -> usize {
        deal.board - self.turned - self.coming
    }

    /// About how many positions differ in more than the names of their suits.
    pub fn classes(&self, deal: &Deal) -> f64 {
        let (mut left, mut positions) = (52, 1.0);
        for cards in [deal.player, self.dealer, self.turned, self.coming, self.gone] {
            positions *= choose(left, cards as u64) as f64;
            left -= cards as u64;
        }
        positions / 20.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub player: CardSet,
    /// All that are known, and those of them that the rules show.
    pub dealer: CardSet,
    pub up: CardSet,
    pub gone: CardSet,
    /// By place; empty where the card is not known.
    pub board: [CardSet; 6],
}

impl Position {
    /// From the codes of the hand, and then of each kind of card in the order of the `shape`. Any
    /// upcards are the last of the dealer's.
    pub fn read(deal: &Deal, shape: Shape, codes: &[u8]) -> Result<Self> {
        let Shape { dealer, turned, coming, gone } = shape;
        let width = deal.player + dealer + turned + coming + gone;
        if codes.len() != width {
            return Err(Error::card_count(width, codes.len()));
        }
        let (mut position, mut all) = (Self::default(), CardSet::EMPTY);
        let board = deal.player + dealer;
        for (at, &code) in codes.iter().enumerate() {
            let card = Card::from_code(code).filter(|card| !card.is_joker());
            let card = card.ok_or_else(|| Error::UnknownCode(code.to_string()))?;
            all = all.adding(card)?;
            let group = match at.checked_sub(board) {
                None if at < deal.player => &mut position.player,
                None => &mut position.dealer,
                Some(at) if at < turned => &mut position.board[at],
                Some(at) if at < turned + coming => &mut position.board[at + shape.to_come(deal)],
                Some(_) => &mut position.gone,
            };
            *group = *group | CardSet::of(card);
            if (board - deal.up.min(dealer)..board).contains(&at) {
                position.up = position.up | CardSet::of(card);
            }
        }
        Ok(position)
    }

    /// The known cards among the board's first so many.
    #[inline]
    pub fn board(&self, shown: usize) -> CardSet {
        self.board[..shown].iter().fold(CardSet::EMPTY, |all, &card| all | card)
    }

    #[inline]
    pub fn unseen(&self) -> CardSet {
        CardSet::DECK - self.player - self.dealer - self.gone - self.board(self.board.len())
    }

    /// The same for positions that differ only in the names of their suits.
    pub fn class(&self) -> [[u16; 9]; 4] {
        let [a, b, c, d, e, f] = self.board;
        let groups = [self.player, self.dealer, self.gone, a, b, c, d, e, f];
        let mut suits = array::from_fn(|suit| groups.map(|cards| cards.suit(suit as u8)));
        suits.sort_unstable();
        suits
    }
}
