//! Reading cards as people type them.

use crate::{Card, CardSet, Error, Result};

/// Reads each card of `text` and hands it to `take`, stopping at the first error of either.
///
/// Any letter case, `10` for `T`, suit symbols (plain, outlined or emoji) and `Jk`, `joker`, `X`
/// or `*` are read, with white space, commas or nothing between cards.
#[inline]
pub fn parse_into(text: &str, mut take: impl FnMut(Card) -> Result<()>) -> Result<()> {
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (card, length) = first_card(rest.as_bytes()).ok_or_else(|| unknown(text, rest))?;
        take(card)?;
        rest = rest[length..].trim_start_matches(is_separator);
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
    let found = parse_set(text)?.len();
    let mut cards = Vec::new();
    parse_into(text, |card| {
        cards.push(card);
        Ok(())
    })?;
    cards.try_into().map_err(|_| Error::card_count(N, found))
}

/// Besides the visible separators: the selectors that make a suit an emoji, and the zero-width
/// marks that come along with pasted text.
#[inline]
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | '\u{FE0E}' | '\u{FE0F}')
        || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// The card that `text` starts with, and its length in bytes.
#[inline]
fn first_card(text: &[u8]) -> Option<(Card, usize)> {
    let (rank, length) = match text {
        [b'1', b'0', ..] => (8, 2),
        [b'x' | b'X' | b'*', ..] => return Some((Card::JOKER, 1)),
        [b'j' | b'J', b'k' | b'K', ..] => return Some((Card::JOKER, 2)),
        [b'j' | b'J', b'o' | b'O', ..] => {
            return text.get(..5)?.eq_ignore_ascii_case(b"joker").then_some((Card::JOKER, 5));
        }
        _ => (RANK_OF[*text.first()? as usize]?, 1),
    };
    let (suit, suit_length) = match text[length..] {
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

/// Names the word in which reading stopped, or the unread end of a long one.
#[cold]
fn unknown(text: &str, rest: &str) -> Error {
    let read = &text[..text.len() - rest.len()];
    let start = read.trim_end_matches(|c| !is_separator(c)).len();
    let word = if read.len() - start <= 3 { &text[start..] } else { rest };
    Error::UnknownCard(word.chars().take_while(|&c| !is_separator(c)).take(20).collect())
}
