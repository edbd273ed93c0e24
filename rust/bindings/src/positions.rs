//! Working through rows of cards of any width, each of which takes microseconds or more.

use housepoker_core::{Card, CardSet, Error, Ranking, Result};
use numpy::{Element, IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::error::OrRaise;
use crate::watch::watched;

pub type Rows<'py> = PyReadonlyArray2<'py, u8>;
pub type Answers<'py, T> = PyResult<Bound<'py, PyArray2<T>>>;

/// The number of cards in a row, which must be at least `least`.
pub fn width(rows: &Rows<'_>, least: usize) -> PyResult<usize> {
    match rows.as_array().ncols() {
        width if width >= least => Ok(width),
        width => Err(Error::card_count(format!("at least {least}"), width)).or_raise(),
    }
}

/// `N` answers for each row of distinct cards, on several threads. `room` makes what one thread's
/// rows may share.
pub fn map_positions<'py, R, T: Element + Copy + Default + Send, const N: usize>(
    rows: &Rows<'py>,
    ranking: Ranking,
    threads: usize,
    room: impl Fn() -> R + Send + Sync,
    answer: impl Fn(&mut R, &[Card]) -> Result<[T; N]> + Send + Sync,
) -> Answers<'py, T> {
    let (py, rows) = (rows.py(), rows.as_array());
    let mut answers = vec![[T::default(); N]; rows.nrows()];
    watched(py, threads.min(rows.nrows()), None, |progress| {
        let work = |(room, cards): &mut (R, Vec<Card>), (row, out): (usize, &mut [T; N])| {
            progress.check()?;
            let read = read_row(rows.row(row).into_iter().copied(), ranking, cards);
            let found = read.and_then(|()| answer(room, cards));
            *out = found.map_err(|cause| Error::Row { row, cause: cause.into() })?;
            Ok(())
        };
        let results = answers.par_iter_mut().enumerate().map_init(|| (room(), Vec::new()), work);
        results.find_first(Result::is_err).unwrap_or(Ok(()))
    })?;
    answers.into_flattened().into_pyarray(py).reshape([rows.nrows(), N])
}

fn read_row(
    codes: impl Iterator<Item = u8>,
    ranking: Ranking,
    cards: &mut Vec<Card>,
) -> Result<()> {
    cards.clear();
    for code in codes {
        cards.push(Card::from_code(code).ok_or_else(|| Error::UnknownCode(code.to_string()))?);
    }
    ranking.admit(CardSet::distinct(cards.iter().copied())?).map(drop)
}

pub fn set_of(cards: &[Card]) -> CardSet {
    cards.iter().copied().collect()
}

/// The first `N` cards.
pub fn hand_of<const N: usize>(cards: &[Card]) -> [Card; N] {
    std::array::from_fn(|place| cards[place])
}
