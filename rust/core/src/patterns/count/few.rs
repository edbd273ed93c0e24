//! A quick way through every few cards of a hand, for a bet on its first cards and on all of them.

use crate::cards::combinations::{choose, for_each_few};
use crate::patterns::Lines;
use crate::{Card, CardSet};

/// Each kind's count, at most 35, has this many bits of one word.
const BITS: u8 = 6;

/// What each set of up to four cards allows.
pub(super) struct Few {
    size: usize,
    kinds: Vec<Lines>,
    /// By the set's number: where its kind's count is in the word.
    shifts: Vec<u8>,
    /// What a card adds to that number as the first, second, third or fourth.
    values: [[usize; 64]; 4],
}

impl Few {
    /// `None` if the cards are too many, or allow too many different sets of lines.
    pub fn new(deck: CardSet, size: usize, allows: impl Fn(CardSet) -> Lines) -> Option<Self> {
        if size > 4 {
            return None;
        }
        let values =
            [1, 2, 3, 4].map(|nth| std::array::from_fn(|place| choose(place as u64, nth) as usize));
        let mut few = Self {
            size,
            kinds: Vec::new(),
            shifts: vec![0; choose(64, size as u64) as usize],
            values,
        };
        let most = usize::from(64 / BITS);
        for_each_few(deck, size, &mut |cards| {
            let lines = allows(cards);
            if few.kinds.len() <= most && !few.kinds.contains(&lines) {
                few.kinds.push(lines);
            }
            let number: usize =
                cards.by_suit().zip(&values).map(|(card, values)| values[place(card)]).sum();
            few.shifts[number] =
                few.kinds.iter().position(|&kind| kind == lines).unwrap_or(0) as u8 * BITS;
        });
        (few.kinds.len() <= most).then_some(few)
    }

    /// Visits what some few of up to seven cards allow, and how many sets of them do.
    #[inline]
    pub fn each(&self, cards: CardSet, mut visit: impl FnMut(Lines, u64)) {
        let (mut places, mut count) = ([0; 7], 0);
        for (slot, card) in places.iter_mut().zip(cards.by_suit()) {
            (*slot, count) = (place(card), count + 1);
        }
        // Each level chooses a card below the one that the level before it chose.
        let value = |nth: usize, card: usize| self.values[nth][places[card] % 64];
        let one = |below, number: usize| -> u64 {
            (0..below).map(|n| 1 << self.shifts[number + places[n]]).sum()
        };
        let two = |below, number| -> u64 { (1..below).map(|n| one(n, number + value(1, n))).sum() };
        let three =
            |below, number| -> u64 { (2..below).map(|n| two(n, number + value(2, n))).sum() };
        let mut counts = match self.size {
            1 => one(count, 0),
            2 => two(count, 0),
            3 => three(count, 0),
            _ => (3..count).map(|n| three(n, value(3, n))).sum(),
        };
        for &lines in &self.kinds {
            if counts % (1 << BITS) != 0 {
                visit(lines, counts % (1 << BITS));
            }
            counts >>= BITS;
        }
    }
}

/// It rises in the order of [`CardSet::by_suit`].
#[inline(always)]
fn place(card: Card) -> usize {
    usize::from(card.suit() * 16 + card.rank())
}
