//! The classes of private cards that a table with some symmetry can tell apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::suits::{Kind, Symmetry, one_of};
use crate::cards::combinations::choose;
use crate::parallel::Progress;
use crate::{CardSet, Result};

/// A class of hands, as a smaller class and one more card.
#[derive(Clone, Copy, Default)]
struct Class {
    parent: u32,
    kind: Kind,
    /// How many cards of that kind the parent has.
    held: u8,
    orbit: u8,
}

/// Every class of up to some number of cards, the smallest first. They are those of a full deck,
/// so one list serves every table of the symmetry, and on each table a few cannot be dealt.
pub struct Holdings {
    pub symmetry: Symmetry,
    classes: Vec<Class>,
    /// A hand of each class: that of its parent, and a card.
    pub examples: Vec<CardSet>,
    /// Where each size starts, and the last ends.
    starts: Vec<usize>,
    numbers: FxHashMap<CardSet, u32>,
}

/// A class on one table.
#[derive(Clone, Copy, Default)]
pub struct Dealt {
    /// Unseen cards that are of the class.
    pub cards: CardSet,
    /// How many such sets there are. If none, `cards` has no meaning.
    pub ways: u32,
    /// The same, without swapping suits.
    unswapped: u32,
}

impl Holdings {
    pub fn new(symmetry: Symmetry, most_cards: usize, progress: &Progress) -> Result<Self> {
        let mut all = Self {
            symmetry,
            classes: vec![Class { orbit: 1, ..Class::default() }],
            examples: vec![CardSet::EMPTY],
            starts: vec![0, 1],
            numbers: [(CardSet::EMPTY, 0)].into_iter().collect(),
        };
        let kinds: Vec<_> = symmetry.kinds().collect();
        for size in 0..most_cards {
            all.numbers.reserve(Self::estimate(symmetry, size + 1) as usize);
            for parent in all.of_size(size) {
                progress.check()?;
                // Every hand can be built from its lowest rank up.
                let least = all.classes[parent].kind.rank();
                kinds.iter().filter(|kind| kind.rank() >= least).for_each(|&k| all.add(parent, k));
            }
            all.starts.push(all.classes.len());
        }
        Ok(all)
    }

    fn add(&mut self, parent: usize, kind: Kind) {
        let (of_kind, held) = (self.symmetry.cards(kind), self.examples[parent]);
        let cards = held | one_of(of_kind - held);
        self.numbers.entry(self.symmetry.class(cards)).or_insert_with(|| {
            let (held, orbit) = ((of_kind & held).len() as u8, self.symmetry.orbit(cards) as u8);
            self.classes.push(Class { parent: parent as u32, kind, held, orbit });
            self.examples.push(cards);
            self.classes.len() as u32 - 1
        });
    }

    /// Roughly how many classes have `size` cards, without making them.
    pub fn estimate(symmetry: Symmetry, size: usize) -> u64 {
        let (size, live) = (size as u64, u64::from(symmetry.live));
        let unlike = (0..4).map(|suit| CardSet::suited(suit, 1 << suit));
        let swaps = symmetry.orbit(unlike.fold(CardSet::EMPTY, |all, card| all | card));
        let hands = match live {
            3.. => choose(52, size),
            _ => (0..=size)
                .map(|dead| choose(13 * live, size - dead) * choose(12 + dead, dead))
                .sum(),
        };
        hands.div_ceil(swaps.into())
    }

    /// The numbers of the classes with `size` cards.
    #[inline]
    pub fn of_size(&self, size: usize) -> Range<usize> {
        self.starts[size]..self.starts[size + 1]
    }

    /// The number of the class of `cards`.
    #[inline]
    pub fn number(&self, cards: CardSet) -> u32 {
        self.numbers[&self.symmetry.class(cards)]
    }

    /// Deals each class of up to `size` cards from those that are `unseen`.
    pub fn deal(&self, unseen: CardSet, size: usize, dealt: &mut Vec<Dealt>) {
        /// Multiplying by one of these and shifting divides exactly by 1 to 4.
        const RECIPROCALS: [u32; 4] = [1 << 16, 1 << 15, (1 << 16) / 3 + 1, 1 << 14];
        let mut left = [(CardSet::EMPTY, 0); Kind::COUNT];
        for kind in self.symmetry.kinds() {
            let cards = unseen & self.symmetry.cards(kind);
            left[kind.index()] = (cards, cards.len() as u32);
        }
        dealt.resize(self.of_size(size).end, Dealt::default());
        dealt[0] = Dealt { cards: CardSet::EMPTY, ways: 1, unswapped: 1 };
        for (number, class) in self.classes[..dealt.len()].iter().enumerate().skip(1) {
            let (parent, (cards, count)) = (dealt[class.parent as usize], left[class.kind.index()]);
            let ordered = parent.unswapped * count.saturating_sub(class.held.into());
            let unswapped = (ordered * RECIPROCALS[usize::from(class.held) % 4]) >> 16;
            let cards = parent.cards | one_of(cards - parent.cards);
            dealt[number] = Dealt { cards, ways: unswapped * u32::from(class.orbit), unswapped };
        }
    }

    /// For each kind, the classes of `size` cards whose examples hold it, once for each such card.
    /// They are numbered from the first of that size.
    pub fn holders(&self, size: usize) -> Vec<Vec<u32>> {
        let mut holders = vec![Vec::new(); Kind::COUNT];
        for (place, mut number) in (0..).zip(self.of_size(size)) {
            while number != 0 {
                holders[self.classes[number].kind.index()].push(place);
                number = self.classes[number].parent as usize;
            }
        }
        holders
    }
}
