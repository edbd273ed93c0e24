//! Hands as rows of card codes, which is how arrays hold them.

use crate::{Card, CardSet, Error, Ranking, Result};

/// The cards of a row, if they are distinct cards of the ranking's deck.
#[inline]
pub fn check_row<const N: usize>(codes: &[u8; N], ranking: Ranking) -> Result<[Card; N]> {
    let mut cards = [Card::JOKER; N];
    for (card, &code) in cards.iter_mut().zip(codes) {
        *card = Card::from_code(code).ok_or_else(|| Error::UnknownCode(code.to_string()))?;
    }
    ranking.admit(CardSet::distinct(cards)?).map(|_| cards)
}

/// Fills `out[first..]` from the rows, one at a time, and names the first row at fault.
#[inline]
pub fn map_rows<const N: usize, T>(
    rows: &[[u8; N]],
    out: &mut [T],
    first: usize,
    ranking: Ranking,
    mut work: impl FnMut([Card; N]) -> T,
) -> Result<()> {
    for (row, (codes, out)) in rows.iter().zip(out).enumerate().skip(first) {
        let cards = check_row(codes, ranking);
        *out = work(cards.map_err(|cause| Error::Row { row, cause: cause.into() })?);
    }
    Ok(())
}
