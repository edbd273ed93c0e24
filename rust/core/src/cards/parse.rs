//! Reading cards as people type them.

use super::spellings;
use crate::{Card, CardSet, Error, Result};

/// Reads each card of `text` and hands it to `take`, stopping at the first error of either.
///
/// Any spelling that has one reading will do: `As`, `SA`, `14s`, `A♠`, `🂡` or `ace of spades`, in any
/// letter case, with white space, punctuation or nothing between cards.
#[inline]
pub fn parse_into(text: &str, mut take: impl FnMut(Card) -> Result<()>) -> Result<()> {
    let mut rest = text;
    while !rest.is_empty() {
        let card;
        (card, rest) = match usual_card(rest.as_bytes()) {
            Some((card, length)) => (card, &rest[length..]),
            None => match spellings::skip_separators(rest) {
                "" => break,
                word => spellings::card(word).ok_or_else(|| spellings::unknown(text, word))?,
            },
        };
        take(card)?;
    }
    Ok(())
}

/// The distinct cards of `text`.
pub fn parse_set(text: &str) -> Result<CardSet> {
    let mut set = CardSet::EMPTY;
    parse_into(text, |card| set.adding(card).map(|larger| set = larger))?;
    Ok(set)
}

/// Exactly `N` distinct cards, in the order written.
///
/// ```
/// let [ten, joker] = housepoker_core::parse_hand("10♦, joker")?;
/// assert_eq!(format!("{ten} {joker}"), "Td Jk");
/// # Ok::<(), housepoker_core::Error>(())
/// ```
pub fn parse_hand<const N: usize>(text: &str) -> Result<[Card; N]> {
    let (mut cards, mut set) = ([Card::JOKER; N], CardSet::EMPTY);
    parse_into(text, |card| {
        if let Some(place) = cards.get_mut(set.len()) {
            *place = card;
        }
        set.adding(card).map(|larger| set = larger)
    })?;
    if set.len() == N { Ok(cards) } else { Err(Error::card_count(N, set.len())) }
}

/// A short cut for the commonest spellings: the card that `text` starts with, and its length in
/// bytes together with the separators before it.
#[inline]
fn usual_card(text: &[u8]) -> Option<(Card, usize)> {
    let start = text.iter().position(|byte| !matches!(byte, b' ' | b','))?;
    let (rank, length) = match text[start..] {
        [b'1', b'0', ..] => (8, start + 2),
        [b'J', b'k'] | [b'J', b'k', b' ', ..] => return Some((Card::JOKER, start + 2)),
        _ => (RANK_OF[text[start] as usize]?, start + 1),
    };
    let (suit, suit_length) = match text[length..] {
        // A word, such as "ace", "three" or "2clubs", or a card that is said twice.
        [_, b'e' | b'E' | b'r' | b'R' | b'l' | b'L' | b'i' | b'I' | b'p' | b'P', ..] => {
            return None;
        }
        [0xE2, _, _, b' ', b'(', ..] => return None,
        // U+2660 to U+2667, the black and the white suits.
        [0xE2, 0x99, last @ 0xA0..=0xA7, ..] => ([3, 2, 1, 0][last as usize % 4], 3),
        [letter, ..] => (SUIT_OF[letter as usize]?, 1),
        [] => return None,
    };
    Some((Card::new(rank, suit), length + suit_length))
}

static RANK_OF: [Option<u8>; 256] = positions(&Card::RANKS);
static SUIT_OF: [Option<u8>; 256] = positions(&Card::SUITS);

const fn positions(letters: &[u8]) -> [Option<u8>; 256] {
    let (mut table, mut i) = ([None; 256], 0);
    while i < letters.len() {
        table[letters[i].to_ascii_lowercase() as usize] = Some(i as u8);
        table[letters[i].to_ascii_uppercase() as usize] = Some(i as u8);
        i += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_reads_what_the_full_grammar_reads() {
        let starts = ["", " ", ", "];
        let ranks = ["2", "9", "10", "T", "t", "J", "q", "A", "a"];
        let suits = ["c", "D", "h", "s", "k", "♠", "♡", "♦\u{FE0F}"];
        let ends = ["", " ", "Kd", "e of clubs", "ree of hearts", "lubs", "pade", "r", " (As)"];
        for start in starts.iter().flat_map(|start| ranks.map(|rank| format!("{start}{rank}"))) {
            for text in suits.iter().flat_map(|suit| ends.map(|end| format!("{start}{suit}{end}")))
            {
                if let Some((card, length)) = usual_card(text.as_bytes()) {
                    let full = spellings::card(spellings::skip_separators(&text));
                    assert_eq!(Some((card, &text[length..])), full, "{text}");
                }
            }
        }
    }
}
