//! Cards to and from Python.

use housepoker_core::once::OnceBox;
use housepoker_core::{Card, CardSet, Error, Ranking, parse_hand, parse_into};
use pyo3::exceptions::PyOverflowError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString, PyTuple, PyType};

use crate::error::{CardError, InputTypeError, OrRaise, exception, wrong_type};

/// A playing card, from its text (`"As"`, `"10♦"`, `"joker"`), its code (0 to 52), or another
/// library's object that prints as one.
///
/// `str(card)` is its text and `int(card)` its code. Cards sort by their codes.
#[pyclass(name = "Card", module = "housepoker", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyCard(Card);

#[pymethods]
impl PyCard {
    #[new]
    fn new(card: &Bound<'_, PyAny>) -> PyResult<Self> {
        read_card(card).map(Self)
    }

    /// `rank * 4 + suit`, as in arrays; the joker is 52.
    #[getter]
    fn code(&self) -> u8 {
        self.0.code()
    }

    /// One of `23456789TJQKA`, or `None` for the joker.
    #[getter]
    fn rank(&self) -> Option<char> {
        (!self.is_joker()).then(|| rank_letter(self.0.rank()))
    }

    /// One of `cdhs`, or `None` for the joker.
    #[getter]
    fn suit(&self) -> Option<char> {
        (!self.is_joker()).then(|| Card::SUITS[self.0.suit() as usize].into())
    }

    #[getter]
    fn is_joker(&self) -> bool {
        self.0.is_joker()
    }

    /// The card for display: `A♠`, `10♦`, `Jk`.
    #[getter]
    fn symbol(&self) -> String {
        let suit = ['♣', '♦', '♥', '♠'][self.0.suit() as usize];
        match self.rank() {
            None => self.0.to_string(),
            Some('T') => format!("10{suit}"),
            Some(rank) => format!("{rank}{suit}"),
        }
    }

    /// The card in words: `ace of spades`.
    #[getter]
    fn name(&self) -> String {
        card_name(self.0)
    }

    fn __index__(&self) -> u8 {
        self.0.code()
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        text_object(py, self.0)
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        format_as_text(&self.0.to_string(), spec)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u8,)) {
        (py.get_type::<Self>(), (self.0.code(),))
    }
}

/// Lets a format string pad and align a value as it does text.
pub fn format_as_text<'py>(text: &str, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    PyString::new(spec.py(), text).call_method1("__format__", (spec,))
}

pub fn rank_letter(rank: u8) -> char {
    Card::RANKS[rank as usize].into()
}

/// The one shared object for a card.
pub fn card_object(py: Python<'_>, card: Card) -> PyResult<Bound<'_, PyCard>> {
    static OBJECTS: [OnceBox<Py<PyCard>>; 53] = [const { OnceBox::new() }; 53];
    let object = OBJECTS[card.code() as usize]
        .get_or_try_init(|| Py::new(py, PyCard(card)).map(Box::new))?;
    Ok(object.bind(py).clone())
}

pub fn card_tuple<'py>(py: Python<'py>, cards: &[Card]) -> PyResult<Bound<'py, PyTuple>> {
    let objects = cards.iter().map(|&card| card_object(py, card));
    PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)
}

/// The one shared text of a card.
fn text_object(py: Python<'_>, card: Card) -> Bound<'_, PyString> {
    static TEXTS: [OnceBox<Py<PyString>>; 53] = [const { OnceBox::new() }; 53];
    let make = || Box::new(PyString::intern(py, &card.to_string()).unbind());
    TEXTS[card.code() as usize].get_or_init(make).bind(py).clone()
}

pub fn text_tuple<'py>(py: Python<'py>, cards: &[Card]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cards.iter().map(|&card| text_object(py, card)))
}

pub fn card_name(card: Card) -> String {
    let suit = ["clubs", "diamonds", "hearts", "spades"][card.suit() as usize];
    let rank = Card::RANK_NAMES.get(card.rank() as usize);
    rank.map_or("joker".to_owned(), |rank| format!("{rank} of {suit}"))
}

pub fn card_text(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

/// One card, from a `Card`, its text, its code or another library's object.
pub fn read_card(value: &Bound<'_, PyAny>) -> PyResult<Card> {
    if let Ok(card) = value.cast::<PyCard>() {
        return Ok(card.get().0);
    }
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_string_lossy();
        return match parse_hand(&text) {
            Err(Error::CardCount { found, .. }) => {
                let text: String = text.chars().take(20).collect();
                return Err(CardError::new_err(format!(
                    "expected one card, got {found}: {text:?}"
                )));
            }
            parsed => parsed.map(|[card]| card),
        }
        .or_raise();
    }
    // An object's text comes before its number, which may follow another order than ours.
    let number = value.extract::<i64>();
    if !(number.is_ok() && is_built_in(value))
        && let Some(card) = named_card(value)?
    {
        return Ok(card);
    }
    let unknown = |code| exception(Error::UnknownCode(code));
    match number {
        Ok(code) if !value.is_instance_of::<PyBool>() => {
            let card = code.try_into().ok().and_then(Card::from_code);
            card.or_else(|| packed_card(code)).ok_or_else(|| unknown(code.to_string()))
        }
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(unknown("so large a number".to_owned()))
        }
        _ => Err(no_card(value)?),
    }
}

/// Whether the value's type is compiled in, as Python's and NumPy's integers are.
fn is_built_in(value: &Bound<'_, PyAny>) -> bool {
    // SAFETY: the value keeps its type alive, and this thread is attached to the interpreter.
    unsafe { ffi::PyType_GetFlags(value.get_type_ptr()) & ffi::Py_TPFLAGS_HEAPTYPE == 0 }
}

/// The card that an object prints as or, as a member of an enumeration, is named for.
fn named_card(value: &Bound<'_, PyAny>) -> PyResult<Option<Card>> {
    // A list of one card prints as that card in brackets.
    if value.try_iter().is_ok() && !value.hasattr("rank")? {
        return Ok(None);
    }
    let read = |text: Bound<'_, PyString>| parse_hand(&text.to_string_lossy()).ok();
    let card = match read(value.str()?) {
        None => value.getattr_opt("name")?.and_then(|name| read(name.cast_into().ok()?)),
        card => card,
    };
    Ok(card.map(|[card]| card))
}

/// A card as Cactus Kev's evaluator and treys pack it: a bit for its rank, a bit for its suit, its
/// rank and a prime. No other numbering comes near these.
fn packed_card(number: i64) -> Option<Card> {
    const PRIMES: [i64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    let rank = number >> 8 & 15;
    let unsuited = 1 << (16 + rank) | rank << 8 | PRIMES.get(rank as usize)?;
    let suit = (0..4).find(|suit| number == unsuited | 0x8000 >> suit)?;
    Some(Card::new(rank as u8, suit))
}

#[cold]
fn no_card(value: &Bound<'_, PyAny>) -> PyResult<PyErr> {
    let class = value.get_type();
    if class.module()? == "builtins" {
        return Ok(wrong_type("a card, such as 'As'", value));
    }
    let text: String = value.str()?.to_string_lossy().chars().take(40).collect();
    let class = class.fully_qualified_name()?;
    Ok(InputTypeError::new_err(format!(
        "expected a card, such as 'As', not a {class} that prints as {text:?}"
    )))
}

/// Iterating over a data frame gives the labels of its columns, which may look like codes.
fn refuse_table(value: &Bound<'_, PyAny>) -> PyResult<()> {
    if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>() {
        return Ok(());
    }
    static NDIM: OnceBox<Py<PyString>> = OnceBox::new();
    let name = NDIM.get_or_init(|| Box::new(PyString::intern(value.py(), "ndim").unbind()));
    match value.getattr_opt(name)? {
        Some(ndim) if ndim.extract::<u8>().is_ok_and(|ndim| ndim > 1) => {
            Err(InputTypeError::new_err(
                "expected one hand, not a table of them: take one row, or use to_array()",
            ))
        }
        _ => Ok(()),
    }
}

/// Distinct cards, in the order given.
pub struct Cards {
    cards: [Card; 53],
    count: usize,
    pub set: CardSet,
}

impl Cards {
    /// Reads text, or any iterable of cards, texts or codes.
    #[inline]
    pub fn read(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut cards = Self { cards: [Card::JOKER; 53], count: 0, set: CardSet::EMPTY };
        if let Ok(text) = value.cast::<PyString>() {
            parse_into(&text.to_string_lossy(), |card| cards.push(card)).or_raise()?;
        } else {
            refuse_table(value)?;
            let items = value.try_iter();
            for item in items.map_err(|_| wrong_type("cards, such as 'As Kd'", value))? {
                cards.push(read_card(&item?)?).or_raise()?;
            }
        }
        Ok(cards)
    }

    #[inline]
    fn push(&mut self, card: Card) -> Result<(), Error> {
        // Distinct cards cannot overrun the array.
        self.set = self.set.adding(card)?;
        self.cards[self.count] = card;
        self.count += 1;
        Ok(())
    }

    pub fn as_slice(&self) -> &[Card] {
        &self.cards[..self.count]
    }
}

/// Exactly `N` distinct cards of the ranking's deck.
pub fn read_hand<const N: usize>(
    value: &Bound<'_, PyAny>,
    ranking: Ranking,
) -> PyResult<[Card; N]> {
    let cards = Cards::read(value)?;
    ranking.admit(cards.set).or_raise()?;
    cards.as_slice().try_into().map_err(|_| exception(Error::card_count(N, cards.count)))
}

/// Reads distinct cards from text, or from an iterable of cards, texts or codes.
///
/// `count` demands that many, and `joker=False` refuses the joker.
#[pyfunction]
#[pyo3(signature = (cards, *, count=None, joker=true))]
pub fn parse_cards<'py>(
    cards: &Bound<'py, PyAny>,
    count: Option<&Bound<'py, PyAny>>,
    joker: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let read = Cards::read(cards)?;
    Ranking { joker, ..Ranking::STANDARD }.admit(read.set).or_raise()?;
    let number = |count: &Bound<'py, PyAny>| {
        count.extract::<i64>().map_err(|_| wrong_type("a small whole number as count", count))
    };
    match count.map(number).transpose()? {
        Some(count) if count != read.count as i64 => {
            Err(exception(Error::card_count(count, read.count)))
        }
        _ => card_tuple(cards.py(), read.as_slice()),
    }
}
