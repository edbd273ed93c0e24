//! Hands that differ by more than the names of suits.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::cards::combinations::choose;
use crate::cards::rank_numbers::{NUMBERING, for_each_multiset, numbers_of};
use crate::once::Lazy;
use crate::parallel::Progress;
use crate::{Card, CardSet, Result};

/// The sets of ranks of each size.
static RANK_SETS: Lazy<[Vec<u16>; 8]> = Lazy::new(|| {
    std::array::from_fn(|size| {
        (0..1 << 13).filter(|set: &u16| set.count_ones() == size as u32).collect()
    })
});

/// The hands of one size, in classes that a bet cannot tell apart.
#[derive(Clone, Copy)]
pub(crate) struct Classes {
    pub size: usize,
    pub joker: bool,
    /// Hands with fewer than this of each suit, the joker counting, are classed by ranks alone.
    pub suited_from: usize,
    /// Whether only suits of one colour, or the two colours, may swap names.
    pub colours: bool,
}

/// Some classes: how many cards each suit has, falling, and which ranks the first has.
struct Task {
    joker: CardSet,
    sizes: [usize; 4],
    first: usize,
}

impl Classes {
    /// Roughly how many there are.
    pub fn estimate(self) -> f64 {
        let hands = choose(52 + u64::from(self.joker), self.size as u64) as f64;
        let share = if self.suited_from > self.size.div_ceil(2) { 0.1 } else { 1.0 };
        1.0 + hands * share / if self.colours { 7.5 } else { 22.0 }
    }

    /// Visits a hand of each class, with the size of the class. Each thread of rayon's current pool
    /// has a state of its own.
    pub fn visit<T: Send>(
        self,
        progress: &Progress,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, CardSet, u64) + Sync,
    ) -> Result<Vec<T>> {
        let (tasks, next, numbering) = (self.tasks(), AtomicUsize::new(0), &*NUMBERING);
        let by_ranks = self.suited_from > 1;
        progress.expect(tasks.len() as u64);
        let shares = rayon::broadcast(|_| {
            let mut state = start();
            let mut taken = vec![0; if by_ranks { numbers_of(self.size, self.joker) } else { 0 }];
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
                self.run(task, |cards, hands| {
                    if by_ranks {
                        taken[numbering.of(cards).0] += hands as u32;
                    }
                    visit(&mut state, cards, hands);
                });
                progress.advance(1)?;
            }
            Ok((state, taken))
        });
        let (mut states, taken): (Vec<T>, Vec<Vec<u32>>) =
            shares.into_iter().collect::<Result<_>>()?;
        if by_ranks {
            for_each_multiset(self.size, self.joker, &mut |cards, hands| {
                let number = numbering.of(cards).0;
                let left = hands - taken.iter().map(|taken| taken[number]).sum::<u32>();
                if left != 0 {
                    visit(&mut states[0], cards, left.into());
                }
            });
        }
        Ok(states)
    }

    /// The one hand that stands for all which differ from this by the names of suits.
    #[inline]
    pub fn canonical(self, cards: CardSet) -> CardSet {
        let order = |a: u16, b: u16| (a.max(b), a.min(b));
        let (black, red) =
            (order(cards.suit(0), cards.suit(3)), order(cards.suit(1), cards.suit(2)));
        let ((a, d), (b, c)) = (black.max(red), black.min(red));
        let (b, d) = if self.colours { (b, d) } else { order(b, d) };
        let (c, d) = if self.colours { (c, d) } else { order(c, d) };
        hand([a, b, c, d]) | (cards - cards.naturals())
    }

    fn tasks(self) -> Vec<Task> {
        let mut tasks = Vec::new();
        for jokers in 0..=self.size.min(self.joker.into()) {
            let joker = if jokers == 0 { CardSet::EMPTY } else { CardSet::of(Card::JOKER) };
            for digits in (0..8 * 8 * 8 * 8).rev() {
                let sizes = [digits >> 9, digits >> 6 & 7, digits >> 3 & 7, digits & 7];
                if sizes.is_sorted_by(|a, b| a >= b)
                    && sizes.iter().sum::<usize>() + jokers == self.size
                    && (self.suited_from <= 1 || sizes[0] + jokers >= self.suited_from)
                {
                    tasks.extend((0..RANK_SETS[sizes[0]].len()).map(|first| Task {
                        joker,
                        sizes,
                        first,
                    }));
                }
            }
        }
        tasks
    }

    #[inline(always)]
    fn run(self, &Task { joker, sizes, first }: &Task, mut visit: impl FnMut(CardSet, u64)) {
        // Of two suits as long, the second has the ranks that come no later.
        let sets = |suit: usize, before: usize| {
            let sets = &RANK_SETS[sizes[suit]][..];
            if sizes[suit] == sizes[suit - 1] { &sets[..=before] } else { sets }
        };
        let a = RANK_SETS[sizes[0]][first];
        for (second, &b) in sets(1, first).iter().enumerate() {
            for (third, &c) in sets(2, second).iter().enumerate() {
                for &d in sets(3, third) {
                    let alike =
                        usize::from(a == b) | usize::from(b == c) << 1 | usize::from(c == d) << 2;
                    let hands = [24, 12, 12, 4, 12, 6, 4, 1][alike];
                    if !self.colours {
                        visit(hand([a, b, c, d]) | joker, hands);
                        continue;
                    }
                    // Any of the other three suits may share the first one's colour.
                    let ways = [[a, c, d, b], [a, b, d, c], [a, b, c, d]];
                    let ways = ways.map(|suits| self.canonical(hand(suits)));
                    for (n, &way) in ways.iter().enumerate() {
                        if !ways[..n].contains(&way) {
                            let same = ways.iter().filter(|&&other| other == way).count() as u64;
                            visit(way | joker, hands * same / 3);
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn hand([a, b, c, d]: [u16; 4]) -> CardSet {
    CardSet::suited(0, a) | CardSet::suited(1, b) | CardSet::suited(2, c) | CardSet::suited(3, d)
}
