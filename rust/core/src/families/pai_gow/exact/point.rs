//! A class of hands at a place in the plane of fronts and backs.

use crate::families::pai_gow::class::{Class, RANK_SLOTS};
use crate::families::pai_gow::{Score, Showdown};
use crate::memory::prefetch;
use crate::{Card, CardSet};

/// A front's place among the 91, from 1 for the lowest.
#[inline]
pub(super) fn front_place(score: Score) -> u8 {
    let (row, low) = (score.front_order() >> 4, score.front_order() & 15);
    row * (row - 1) / 2 + low + 1
}

/// The same ranks and joker, moved to the lowest suits. One hand holds the ranks of another just
/// when its stack holds the other's.
pub(super) fn stacked(cards: CardSet) -> CardSet {
    let joker = cards & CardSet::of(Card::JOKER);
    let groups = (cards - joker).groups();
    (0..4).fold(joker, |stack, suit| stack | CardSet::suited(suit, groups[suit as usize]))
}

/// Every sweep reads millions of these, so they are kept small.
#[derive(Clone, Copy)]
pub(super) struct Point<T> {
    /// The class's cards, [`stacked`]. The dealer's flushes leave out those in `suited`.
    pub ranks: CardSet,
    /// The natural ranks in the suit of its flush, if it has one.
    pub suited: u16,
    /// The back, then a byte for the front.
    place: u32,
    pub tag: T,
}

/// A class of the dealer's hands, to be counted in (the tag is 1) or out (-1) at some score.
pub(super) type Holding = Point<i8>;

impl<T> Point<T> {
    #[inline]
    pub fn new(class: &Class, front: u8, back: u32, tag: T) -> Self {
        let cards = CardSet::from(class.cards);
        let suited = if (class.number as usize) < RANK_SLOTS { 0 } else { cards.suit(0) };
        Self { ranks: stacked(cards), suited, place: back << 8 | u32::from(front), tag }
    }

    /// A player's score, at the lowest front and the lowest back that it does not beat.
    #[inline]
    pub fn query(class: &Class, score: Score, showdown: Showdown, tag: T) -> Self {
        let copy = u8::from(showdown.banker);
        Self::new(class, front_place(score) + copy, score.back().bits() + u32::from(copy), tag)
    }

    /// The order of a sweep. Within a back it goes by fronts, so that neighbours share their rows.
    #[inline(always)]
    pub fn order(&self) -> u32 {
        self.place
    }

    #[inline(always)]
    pub fn front(&self) -> u8 {
        self.place as u8
    }

    #[inline(always)]
    pub fn back(&self) -> u32 {
        self.place >> 8
    }

    #[inline(always)]
    pub fn is_flush(&self) -> bool {
        self.suited != 0
    }
}

/// Runs of points that are short enough for [`holders`]. Later ones are fetched meanwhile.
#[inline(always)]
pub(super) fn runs<T>(points: &[Point<T>]) -> impl Iterator<Item = &[Point<T>]> {
    let (mut runs, mut later) =
        (points.chunks(64), points.get(128..).unwrap_or(&[]).chunks_exact(64));
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if let Some(run) = later.next() {
                prefetch(run);
            }
            runs.next()
        },
    )
}

/// Those of a run of points that hold the ranks of a stack. They are found without a branch, being
/// as good as random.
#[inline(always)]
pub(super) fn holders<T>(
    run: &[Point<T>],
    stack: CardSet,
) -> impl Iterator<Item = &Point<T>> + Clone {
    let holds = |point: &Point<T>| u64::from((stack - point.ranks).is_empty());
    let mut chosen = run.iter().rfold(0, |chosen, point| 2 * chosen + holds(point));
    std::iter::from_fn(move || {
        let point = run.get(chosen.trailing_zeros() as usize);
        chosen &= chosen.wrapping_sub(1);
        point
    })
}

impl Holding {
    pub fn at(class: &Class, score: Score, sign: i8) -> Self {
        // Every back beats a pushing hand's and no front does, so it is neither a win nor a loss.
        let front = if score == Score::PUSH { 92 } else { front_place(score) };
        Self::new(class, front, score.back().bits(), sign)
    }
}
