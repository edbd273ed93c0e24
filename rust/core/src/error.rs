//! What can go wrong, in words fit to show a user.

use crate::Card;

/// The result of anything that depends on a user's input.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a user's input, or a job that was called off.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("unknown card {word:?}: {cause}")]
    UnknownCard { word: String, cause: &'static str },
    #[error("{0} is not a card's code: cards are 0 to 51 and the joker is 52")]
    UnknownCode(String),
    #[error("the card {0} appears twice")]
    RepeatedCard(Card),
    #[error("the joker (Jk) is not in a 52-card deck: only Pai Gow and its ranking have one")]
    Joker,
    #[error("expected {expected} cards, got {found}")]
    CardCount { expected: String, found: usize },
    #[error("the dealer needs {needed} unseen cards, and only {left} are left")]
    TooFewLeft { needed: usize, left: usize },
    #[error("row {row}: {cause}")]
    Row { row: usize, cause: Box<Error> },
    #[error("house way {way:?}: {problem}, for example {hand}")]
    HouseWay { way: String, problem: String, hand: String },
    #[error("{0}")]
    Invalid(String),
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    /// A wrong number of cards.
    pub fn card_count(expected: impl ToString, found: usize) -> Self {
        Self::CardCount { expected: expected.to_string(), found }
    }
}
