//! Every position of a shape, once for all the ways to name its suits.

use super::position::{Position, Shape};
use crate::CardSet;
use crate::cards::combinations::for_each_few;
use crate::families::streets::Deal;

/// The player's hands, in groups that have the same ranks.
pub fn hands(deal: &Deal) -> Vec<Vec<CardSet>> {
    let mut hands = Vec::new();
    each_class(CardSet::DECK, deal.player, &renamings(), |hand, _| hands.push(hand));
    hands.sort_by_key(|hand| hand.groups());
    hands.chunk_by(|a, b| a.groups() == b.groups()).map(<[_]>::to_vec).collect()
}

/// The positions with these hands and none of the board turned, each with the number that it
/// stands for. Those with the same [`ranks`] are together.
pub fn positions(deal: &Deal, shape: Shape, hands: &[CardSet]) -> Vec<(Position, u32)> {
    let mut found = Vec::new();
    for &player in hands {
        let (rest, same) = (CardSet::DECK - player, keeping(player, &renamings()));
        each_class(rest, shape.dealer, &same, |dealer, same| {
            each_class(rest - dealer, shape.coming, same, |coming, same| {
                let mut position = Position { player, dealer, ..Position::default() };
                let places = position.board[..deal.board].iter_mut().rev();
                places.zip(coming.singles()).for_each(|(place, card)| *place = card);
                each_class(rest - dealer - coming, shape.gone, same, |gone, same| {
                    found.push((Position { gone, ..position }, 24 / same.len() as u32));
                });
            });
        });
    }
    found.sort_by_cached_key(|(position, _)| ranks(position));
    found
}

/// The ranks of all but the player's cards.
pub fn ranks(position: &Position) -> [[u16; 5]; 3] {
    [position.dealer, position.board(position.board.len()), position.gone].map(CardSet::groups)
}

type Renaming = [u8; 4];

fn renamings() -> Vec<Renaming> {
    let all = (0..=255u8).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
    all.filter(|suits| (0..4).all(|suit| suits.contains(&suit))).collect()
}

fn rename(cards: CardSet, suits: &Renaming) -> u64 {
    suits.iter().fold(0, |bits, &suit| bits << 16 | u64::from(cards.suit(3 - suit)))
}

fn keeping(cards: CardSet, renamings: &[Renaming]) -> Vec<Renaming> {
    renamings.iter().filter(|suits| rename(cards, suits) == cards.bits()).copied().collect()
}

/// Visits the least of each set's `renamings`, with those of them that leave it as it is.
fn each_class(
    deck: CardSet,
    size: usize,
    renamings: &[Renaming],
    mut visit: impl FnMut(CardSet, &[Renaming]),
) {
    for_each_few(deck, size, &mut |cards| {
        if renamings.iter().all(|suits| rename(cards, suits) >= cards.bits()) {
            visit(cards, &keeping(cards, renamings));
        }
    });
}
