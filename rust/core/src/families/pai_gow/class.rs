//! Seven-card hands that every setting treats alike.
//!
//! Suits never rank, so unless five cards share a suit (the joker counting) only a hand's ranks
//! matter: its *rank class*. A hand with a flush has a *flush class*: the ranks in that suit, the
//! ranks outside it, and the joker. The 154,143,080 hands fall into 292,253 classes. Classes are
//! numbered below [`SLOTS`], with gaps, rank classes first.

use crate::cards::combinations::choose;
use crate::cards::rank_numbers::PLACE_VALUES;
use crate::once::Lazy;
use crate::{Card, CardSet};

/// Rank classes with the joker start here, so that their number is two bytes and a flag.
const WITH_JOKER: usize = 1 << 16;
/// Flush classes start here.
pub const RANK_SLOTS: usize = WITH_JOKER + choose(18, 6) as usize;
/// One more than the highest class number.
pub const SLOTS: usize = FLUSH_STARTS[1 << 14] as usize;

/// The first class for each mask of suited ranks, in which the joker is bit 13.
static FLUSH_STARTS: [u32; (1 << 14) + 1] = {
    let (mut starts, mut suited) = ([RANK_SLOTS as u32; (1 << 14) + 1], 0);
    while suited < 1 << 14 {
        let off_suit_choices = match usize::count_ones(suited) {
            5 => 91,
            6 => 13,
            7 => 1,
            _ => 0,
        };
        starts[suited + 1] = starts[suited] + off_suit_choices;
        suited += 1;
    }
    starts
};

/// The class of seven cards.
#[inline]
pub fn class_of(cards: CardSet) -> usize {
    cards.flush_suit().map_or_else(|| rank_class_of(cards), |suit| flush_class_of(cards, suit))
}

/// The class that seven cards would have if they held no flush.
#[inline]
pub fn rank_class_of(cards: CardSet) -> usize {
    let (mut class, mut place, mut ranks) =
        (usize::from(cards.has_joker()) << 16, 0, cards.ranks());
    while ranks != 0 {
        let rank = ranks.trailing_zeros() as usize;
        for _ in 0..cards.count_of(rank as u8) {
            class += PLACE_VALUES[place][rank] as usize;
            place += 1;
        }
        ranks &= ranks - 1;
    }
    class
}

/// The class of seven cards that hold a flush in `suit`.
#[inline]
pub fn flush_class_of(cards: CardSet, suit: u8) -> usize {
    let suited = cards.suit(suit) as usize | usize::from(cards.has_joker()) << 13;
    let others = (cards - CardSet::suited(suit, u16::MAX)).ranks();
    let (start, end) = (FLUSH_STARTS[suited] as usize, FLUSH_STARTS[suited + 1] as usize);
    let (high, low) = ((others | 1).ilog2() as usize, others.trailing_zeros() as usize);
    start + std::hint::select_unpredictable(end - start == 91, high * (high + 1) / 2 + low, high)
}

/// A class, and one hand that stands for it.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub number: u32,
    /// Arranged. A flush is in clubs.
    pub cards: [Card; 7],
}

/// Every class, rank classes first.
pub fn classes() -> &'static [Class] {
    static CLASSES: Lazy<Vec<Class>> = Lazy::new(|| {
        let mut classes = Vec::with_capacity(SLOTS);
        push_rank_classes(&mut classes, [Card::JOKER; 7], 0);
        push_rank_classes(&mut classes, [Card::JOKER; 7], 1);
        push_flush_classes(&mut classes);
        classes
    });
    &CLASSES
}

/// The classes of hands without a flush.
pub fn rank_classes() -> &'static [Class] {
    &classes()[..classes().partition_point(|class| (class.number as usize) < RANK_SLOTS)]
}

/// The classes of hands with a flush.
pub fn flush_classes() -> &'static [Class] {
    &classes()[rank_classes().len()..]
}

fn push_rank_classes(classes: &mut Vec<Class>, mut cards: [Card; 7], place: usize) {
    if place == 7 {
        // Suits in rotation repeat no card and make no flush.
        let cards = super::arrange(cards);
        return classes.push(Class { number: rank_class_of(cards.into()) as u32, cards });
    }
    let highest = if place == 0 { Card::ACE } else { cards[place - 1].plain_rank() };
    for rank in 0..=highest {
        if place < 4 || cards[place - 4].rank() != rank {
            cards[place] = Card::new(rank, place as u8 % 4);
            push_rank_classes(classes, cards, place + 1);
        }
    }
}

fn push_flush_classes(classes: &mut Vec<Class>) {
    for suited in (0..1_usize << 14).filter(|suited| (5..=7).contains(&suited.count_ones())) {
        let mut clubs = [Card::default(); 7];
        let ranks = (0..14).rev().filter(|rank| suited >> rank & 1 != 0);
        clubs.iter_mut().zip(ranks).for_each(|(card, rank)| *card = Card::known(rank * 4));
        let mut number = FLUSH_STARTS[suited];
        let mut push = |cards| {
            classes.push(Class { number, cards });
            number += 1;
        };
        match suited.count_ones() {
            7 => push(clubs),
            6 => (0..13).for_each(|rank| push(inserted(clubs, 6, Card::new(rank, 1)))),
            _ => (0..13).for_each(|high| {
                let six = inserted(clubs, 5, Card::new(high, 2));
                (0..=high).for_each(|low| push(inserted(six, 6, Card::new(low, 1))));
            }),
        }
    }
}

/// The first `held` cards, which fall from high to low, and `card` in its place among them.
fn inserted(mut cards: [Card; 7], mut held: usize, card: Card) -> [Card; 7] {
    while held > 0 && cards[held - 1] < card {
        cards[held] = cards[held - 1];
        held -= 1;
    }
    cards[held] = card;
    cards
}

/// How many hands of each class can be dealt from `deck`, by class number.
///
/// ```
/// use housepoker_core::{CardSet, families::pai_gow::class::census};
///
/// assert_eq!(census(CardSet::PAI_GOW_DECK).iter().sum::<u32>(), 154_143_080);
/// ```
pub fn census(deck: CardSet) -> Vec<u32> {
    let mut left = [u32::from(deck.has_joker()); 14];
    (0..13).for_each(|rank| left[rank as usize] = deck.count_of(rank).into());
    let mut hands = vec![0; SLOTS];
    for &Class { number, cards } in classes() {
        if (number as usize) < RANK_SLOTS {
            hands[number as usize] = draws(cards.iter().map(|card| card.rank()), |rank| left[rank]);
            continue;
        }
        let held = CardSet::from(cards);
        if held.has_joker() && !deck.has_joker() {
            continue;
        }
        let mut flushes = 0;
        for suited in (0..4).map(|suit| deck.suit(suit)).filter(|left| held.suit(0) & !left == 0) {
            let others = cards.iter().filter(|card| card.suit() != 0).map(|card| card.rank());
            flushes += draws(others, |rank| left[rank] - u32::from(suited >> rank & 1));
        }
        hands[number as usize] = flushes;
        // The count by ranks took these in, and they have a class of their own.
        hands[arranged_rank_class(cards)] -= flushes;
    }
    hands
}

/// [`rank_class_of`] for cards that are in order already.
#[inline]
pub fn arranged_rank_class(cards: [Card; 7]) -> usize {
    let values = cards.iter().rev().zip(&PLACE_VALUES);
    let number: usize = values.map(|(card, values)| values[card.rank() as usize] as usize).sum();
    number + usize::from(cards[0].is_joker()) * WITH_JOKER
}

/// The ways to draw `ranks`, in which equal ones are neighbours, from `left(rank)` cards of each.
#[inline]
fn draws(ranks: impl Iterator<Item = u8>, left: impl Fn(usize) -> u32) -> u32 {
    let (mut ordered, mut orders, mut previous, mut repeats) = (1, 1, u8::MAX, 0);
    for rank in ranks {
        repeats = if rank == previous { repeats + 1 } else { 0 };
        ordered *= left(rank as usize).saturating_sub(repeats);
        orders *= repeats + 1;
        previous = rank;
    }
    ordered / orders
}
