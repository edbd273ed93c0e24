//! Looking a whole batch of hands up in a side bet's table.

use super::{BATCH, Column, lanes_of, load};
use crate::cards::rank_numbers::rank_numbers;
use crate::patterns::{Lines, MAX_CARDS, Packed, Table};
use crate::simd::{Lanes, sort_falling};
use crate::{Card, CardSet};

/// Up to seven cards. Jokers, which sort first and add nothing to a rank number, fill the rest.
pub(super) type Cards = [Column; MAX_CARDS];
pub(super) const NO_CARDS: Cards = [[Card::JOKER.code(); BATCH]; MAX_CARDS];

/// If more lanes than this need their sets of cards, it is quicker to make every lane's.
const FEW_LANES: u32 = 12;

/// What vector code can tell of each lane's cards.
struct Outline {
    numbers: [u32; BATCH],
    /// The most cards of one suit, the joker counting.
    longest: Column,
    same_colour: Column,
    /// The lanes in which the longest suit is long enough to matter.
    suited: u64,
}

/// In some `lanes`, takes out the lines that the first `size` cards fail.
#[inline(always)]
pub(super) fn narrow<L: Lanes>(
    table: &Table,
    cards: &Cards,
    size: usize,
    lanes: u64,
    held: &mut [Lines; BATCH],
) {
    let outline = &mut Outline {
        numbers: [0; BATCH],
        longest: [0; BATCH],
        same_colour: [0; BATCH],
        suited: 0,
    };
    match size {
        ..=5 => outline.fill::<L, 5>(cards, size, table.suited_from),
        _ => outline.fill::<L, 7>(cards, size, table.suited_from),
    }
    let mut allowed = table.unsuited(&outline.numbers);
    let suited = outline.suited & lanes;
    if suited != 0 {
        let sets = sets::<L>(&cards[..size], suited);
        for lane in lanes_of(suited) {
            let (number, longest) = (outline.numbers[lane] as usize, outline.longest[lane].into());
            allowed[lane] = table.allows_numbered(sets[lane], number, longest);
        }
    }
    if let Some(by_colour) = &table.by_colour {
        for (allowed, &count) in allowed.iter_mut().zip(&outline.same_colour) {
            *allowed &= by_colour[usize::from(count) % by_colour.len()];
        }
    }
    for lane in lanes_of(!lanes) {
        allowed[lane] = Lines::MAX;
    }
    for (held, allowed) in held.iter_mut().zip(&allowed) {
        *held &= allowed;
    }
}

/// A table's answer for each of a game's classes, which spares sorting the cards again.
pub(super) struct ByClass(Packed);

impl ByClass {
    /// In place of an answer. Where it is a true one, asking the cards only costs time.
    const ASK_THE_CARDS: Lines = 0;

    /// `hands` has each class's number, and the cards that the table reads in one hand of it.
    pub fn new(table: &Table, hands: impl Iterator<Item = (u32, CardSet)>) -> Self {
        let mut allowed = Vec::new();
        for (class, cards) in hands {
            allowed.resize(allowed.len().max(class as usize + 1), Self::ASK_THE_CARDS);
            allowed[class as usize] = table.allows_class(cards).unwrap_or(Self::ASK_THE_CARDS);
        }
        Self(Packed::new(allowed))
    }

    /// Like [`narrow`], but it does nothing and says so if some class does not tell.
    #[inline(always)]
    pub fn narrow(&self, classes: &[u32; BATCH], held: &mut [Lines; BATCH]) -> bool {
        let allowed = self.0.gather(classes);
        let tells = allowed.iter().fold(true, |all, &lines| all & (lines != Self::ASK_THE_CARDS));
        if tells {
            held.iter_mut().zip(&allowed).for_each(|(held, allowed)| *held &= allowed);
        }
        tells
    }
}

/// The set of cards in each of `lanes`, and perhaps in others.
#[inline(always)]
fn sets<L: Lanes>(cards: &[Column], lanes: u64) -> [CardSet; BATCH] {
    let (mut sets, mut bits) = ([CardSet::EMPTY; BATCH], [[0; BATCH]; MAX_CARDS]);
    for (column, bits) in cards.iter().zip(&mut bits) {
        for lane in (0..BATCH).step_by(L::COUNT) {
            let card = L::load(&column[lane..]);
            card.keep(3).join_digit(card.shift_right(2)).store(&mut bits[lane..]);
        }
    }
    let bits = &bits[..cards.len()];
    if lanes.count_ones() > FEW_LANES {
        for bits in bits {
            for (set, &bit) in sets.iter_mut().zip(bits) {
                *set = *set | CardSet::at(bit);
            }
        }
    } else {
        for lane in lanes_of(lanes) {
            sets[lane] =
                bits.iter().fold(CardSet::EMPTY, |set, bits| set | CardSet::at(bits[lane]));
        }
    }
    sets
}

impl Outline {
    #[inline(always)]
    fn fill<L: Lanes, const N: usize>(&mut self, cards: &Cards, size: usize, suited_from: usize) {
        // Each digit counts a suit, and a joker passes for a club.
        const BLACK: [u8; 16] = [1, 0, 0, 16, 1, 0, 0, 16, 1, 0, 0, 16, 1, 0, 0, 16];
        const RED: [u8; 16] = [0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0];
        for lane in (0..BATCH).step_by(L::COUNT) {
            let sorted = sort_falling(load::<L, N>(cards, lane));
            let (mut black, mut red, mut jokers) = (L::splat(0), L::splat(0), L::splat(0));
            for card in sorted {
                (black, red) = (black + card.look_up(&BLACK), red + card.look_up(&RED));
                jokers = jokers - card.is(Card::JOKER.code());
            }
            let (black, joker) = (black - jokers, jokers - L::splat((N - size) as u8));
            let (clubs, spades) = (black.keep(15), black.shift_right(4));
            let (diamonds, hearts) = (red.keep(15), red.shift_right(4));
            let longest = clubs.max(spades).max(diamonds.max(hearts)) + joker;
            longest.store(&mut self.longest[lane..]);
            (clubs + spades).max(diamonds + hearts).store(&mut self.same_colour[lane..]);
            self.suited |= (longest + L::splat(1)).above(suited_from as u8).bits() << lane;
            let [high, low] = rank_numbers(sorted);
            L::store_words([joker, high, low], &mut self.numbers[lane..]);
        }
    }
}
