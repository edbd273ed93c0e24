//! Whether to raise.

use std::ops::Range;

use super::LOWEST_QUALIFIER;
use crate::{Card, Category, Strength};

/// A rule for raising or folding five cards in sight of the dealer's upcard.
pub trait Strategy: Sync {
    /// Hands below this range fold and hands above it raise, whatever the upcard.
    fn close_calls(&self) -> Range<Strength>;

    /// Whether to raise a hand whose strength is in [`Self::close_calls`].
    fn raises_close_call(&self, hand: [Card; 5], strength: Strength, upcard: Card) -> bool;

    #[inline]
    fn raises(&self, hand: [Card; 5], strength: Strength, upcard: Card) -> bool {
        let close = self.close_calls();
        strength >= close.end
            || (strength >= close.start && self.raises_close_call(hand, strength, upcard))
    }
}

/// The strategies that a player can learn by heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixed {
    /// Raise a pair or better, fold below ace-king, and raise ace-king by three rules of Michael
    /// Shackleford's.
    Basic,
    AceKingJack83,
    PairOrBetter,
    AlwaysRaise,
}

impl Fixed {
    pub const NAMES: [(&str, Self); 4] = [
        ("basic", Self::Basic),
        ("ace-king-jack-8-3", Self::AceKingJack83),
        ("pair-or-better", Self::PairOrBetter),
        ("always-raise", Self::AlwaysRaise),
    ];
}

impl Strategy for Fixed {
    #[inline]
    fn close_calls(&self) -> Range<Strength> {
        let pair = Strength::new(Category::Pair, 0);
        let from = |lowest_raise| lowest_raise..lowest_raise;
        match self {
            Self::Basic => LOWEST_QUALIFIER..pair,
            Self::AceKingJack83 => from(Strength::new(Category::HighCard, 0xEDB83)),
            Self::PairOrBetter => from(pair),
            Self::AlwaysRaise => from(Strength::default()),
        }
    }

    /// Only `Basic` has close calls: its ace-king hands.
    #[inline]
    fn raises_close_call(&self, _: [Card; 5], strength: Strength, upcard: Card) -> bool {
        let (third, fourth, fifth) = (strength.rank(2), strength.rank(3), strength.rank(4));
        let up = upcard.rank();
        // No short cuts: on random deals they would be mispredicted branches.
        let matches = (up == third) | (up == fourth) | (up == fifth);
        let ace_or_king = (up >= Card::KING) & (third >= Card::JACK);
        let queen = (third == Card::QUEEN) & (fourth > up);
        matches | ace_or_king | queen
    }
}
