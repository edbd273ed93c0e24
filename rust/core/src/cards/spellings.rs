//! Every way to write a card that has one reading, and what is wrong with the others.

use crate::{Card, Error};

/// What was read, and the text after it.
type Read<'a, T> = Option<(T, &'a str)>;

/// The card that `text` starts with.
pub(super) fn card(text: &str) -> Read<'_, Card> {
    // In this order, since "ace" starts with "Ac" and "joker" with "J".
    in_words(text).or_else(|| joker(text)).or_else(|| short(text)).or_else(|| picture(text))
}

/// Skips what stands between cards.
pub(super) fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        match after(text, "card(").or_else(|| after_colour(text)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

fn is_separator(c: char) -> bool {
    is_gap(c) || ",;/|()[]{}<>'\"‘’“”–".contains(c)
}

/// What may stand inside a card too. The last are the selectors that make a suit an emoji, and the
/// zero-width marks that come along with pasted text.
fn is_gap(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '-' | '_' | '\u{FE0E}' | '\u{FE0F}')
        || matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// The text after a terminal's code for a colour.
fn after_colour(text: &str) -> Option<&str> {
    let code = text.strip_prefix("\u{1B}[")?;
    code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')
}

fn skip_gaps(text: &str) -> &str {
    let text = text.trim_start_matches(is_gap);
    after_colour(text).unwrap_or(text).trim_start_matches(is_gap)
}

/// The text after `word`, in any letter case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The place in `words` of the one that `text` starts with.
fn one_of<'a>(text: &'a str, words: &[&str]) -> Read<'a, u8> {
    (0..).zip(words).find_map(|(place, word)| Some((place, after(text, word)?)))
}

fn letter<'a>(text: &'a str, letters: &[u8]) -> Read<'a, u8> {
    let first = text.as_bytes().first()?;
    let place = letters.iter().position(|letter| letter.eq_ignore_ascii_case(first))?;
    Some((place as u8, &text[1..]))
}

fn number(text: &str) -> Read<'_, u8> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// `T`, `10`, `07` or `14`.
fn short_rank(text: &str) -> Read<'_, u8> {
    match number(text) {
        Some((face @ 2..=14, rest)) => Some((face - 2, rest)),
        Some(_) => None,
        None => letter(text, &Card::RANKS[8..]).map(|(above_ten, rest)| (8 + above_ten, rest)),
    }
}

fn any_rank(text: &str) -> Read<'_, u8> {
    let word = one_of(text, &Card::RANK_NAMES).or_else(|| one_of(text, &["deuce", "trey"]));
    word.or_else(|| short_rank(text))
}

fn suit_symbol(text: &str) -> Read<'_, u8> {
    let symbols = ["♣", "♦", "♥", "♠", "♧", "♢", "♡", "♤"];
    let symbol = one_of(text, &symbols).map(|(place, rest)| (place % 4, rest));
    symbol.or_else(|| Some((2, text.strip_prefix('❤')?)))
}

fn suit_word(text: &str) -> Read<'_, u8> {
    let words = ["clubs", "diamonds", "hearts", "spades", "club", "diamond", "heart", "spade"];
    one_of(text, &words).map(|(place, rest)| (place % 4, rest))
}

/// `As` or `SA`.
fn short(text: &str) -> Read<'_, Card> {
    let (rank, suit, rest) = if let Some((suit, rest)) = letter(text, &Card::SUITS) {
        short_rank(rest).map(|(rank, rest)| (rank, suit, rest))?
    } else {
        let (rank, rest) = short_rank(text)?;
        letter(rest, &Card::SUITS).map(|(suit, rest)| (rank, suit, rest))?
    };
    Some((Card::new(rank, suit), rest))
}

/// `A♠`, `♠ A`, `ace of spades` or `SPADE_ACE`.
fn in_words(text: &str) -> Read<'_, Card> {
    let suit = |text| suit_symbol(text).or_else(|| suit_word(text));
    let (rank, suit, rest) = if let Some((suit, rest)) = suit(text) {
        any_rank(skip_gaps(rest)).map(|(rank, rest)| (rank, suit, rest))?
    } else {
        let (rank, rest) = any_rank(text)?;
        let rest = skip_gaps(rest);
        suit(after(rest, "of").map_or(rest, skip_gaps)).map(|(suit, rest)| (rank, suit, rest))?
    };
    // PokerKit says it twice: "ACE OF SPADES (As)".
    let card = Card::new(rank, suit);
    Some((card, after(rest, &format!(" ({card})")).unwrap_or(rest)))
}

fn joker(text: &str) -> Read<'_, Card> {
    let coloured = one_of(text, &["red", "black"]).map(|(_, rest)| skip_gaps(rest));
    let whole_word = |rest: &&str| !rest.starts_with(char::is_alphanumeric);
    let rest = after(coloured.unwrap_or(text), "joker")
        .or_else(|| one_of(text, &["jkr", "jk", "*", "🃏", "🃟", "🂿"]).map(|(_, rest)| rest))
        .or_else(|| one_of(text, &["jo", "bj", "rj"]).map(|(_, rest)| rest).filter(whole_word))
        // Two stand for a card that nobody has seen.
        .or_else(|| after(text, "x").filter(|rest| after(rest, "x").is_none()))?;
    Some((Card::JOKER, rest))
}

/// Unicode's playing cards, which have a row for each suit and a knight after the jack.
fn picture(text: &str) -> Read<'_, Card> {
    let mut chars = text.chars();
    let place = u32::from(chars.next()?).checked_sub(0x1F0A0).filter(|&place| place < 64)? as u8;
    let rank = match place % 16 {
        1 => Card::ACE,
        face @ 2..=11 => face - 2,
        face @ 13..=14 => face - 3,
        _ => return None,
    };
    Some((Card::new(rank, 3 - place / 16), chars.as_str()))
}

/// Names the word of `text` in which reading stopped at `rest`, or the unread end of a long one.
#[cold]
pub(super) fn unknown(text: &str, rest: &str) -> Error {
    let read = &text[..text.len() - rest.len()];
    let start = read.trim_end_matches(|c| !is_separator(c)).len();
    let from = if read[start..].chars().count() <= 3 { &text[start..] } else { rest };
    let word: String = from.chars().take_while(|&c| !is_separator(c)).take(20).collect();
    Error::UnknownCard { cause: cause(&word), word }
}

fn cause(word: &str) -> &'static str {
    let suit = |text| letter(text, &Card::SUITS).or_else(|| suit_symbol(text));
    let ranks = word.trim_start_matches(|c: char| "23456789TJQKAtjqka".contains(c));
    let face = suit(word).map_or_else(
        || number(word).filter(|(_, rest)| suit(rest).is_some()),
        |(_, rest)| number(rest),
    );
    if word.contains(['?', '🂠']) || word.eq_ignore_ascii_case("xx") {
        "it stands for a card that is face down, and every card must be known"
    } else if matches!(face, Some((0 | 1, _))) {
        "programs differ on what a rank of 0 or 1 is, so write A for an ace and T for a ten"
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        "it has no suit (c, d, h, s), and a card's code must be given as a number, not as text"
    } else if any_rank(word).is_some_and(|(_, rest)| ["", "x", "X"].contains(&rest)) {
        "it has no suit: add c, d, h or s"
    } else if word.len() - ranks.len() > 1 && ["", "s", "o"].contains(&ranks.trim_end_matches('+'))
    {
        "it stands for many hands: give each card its own suit, as in As Ks"
    } else {
        "write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s), or Jk"
    }
}
