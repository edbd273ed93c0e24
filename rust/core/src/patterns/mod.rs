//! Side bets as data: which of a bet's lines the cards of a deal hold.
//!
//! A line is some [`Clause`]s, each of [`Conditions`] on a [`Pool`] of cards. One [`Matcher`] serves
//! the table, counting and simulation. Which line pays is for the caller to say.
//!
//! ```
//! use housepoker_core::patterns::{Clause, Conditions, Deal, Layout, Matcher};
//! use housepoker_core::{Category, Ranking, parse_hand};
//!
//! let ranking = Ranking::THREE_CARD;
//! let layout = Layout { ranking, player: 3, dealer: 3, board: 0, upcards: 0 };
//! let pool = layout.pool("player")?;
//! let line = |conditions| vec![Clause { pool, ranking, conditions }];
//! let pair = line(Conditions { hand: Category::Pair.bit(), ..Conditions::default() });
//! let one_colour = line(Conditions { same_colour: 3, ..Conditions::default() });
//! let matcher = Matcher::new(layout, vec![pair, one_colour])?;
//! let player = &parse_hand::<3>("9h 9d 2c")?;
//! assert_eq!(matcher.held(&Deal { player, ..Deal::default() }), 0b01);
//! # Ok::<(), housepoker_core::Error>(())
//! ```

mod conditions;
pub mod count;
mod packed;
mod pool;
mod table;

pub use conditions::Conditions;
pub(crate) use packed::Packed;
pub(crate) use pool::MAX_GROUP;
pub use pool::{Deal, Layout, Pool};
pub(crate) use table::Table;

use crate::{CardSet, Category, Error, Ranking, Result};
use conditions::Hand;

/// A set of a bet's lines, as bits.
pub type Lines = u32;

/// The most cards that are matched by a [`Table`], and counted as one hand.
pub(crate) const MAX_CARDS: usize = 7;
/// More cards of one suit than a hand can have.
const NO_SUITS: usize = MAX_CARDS + 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    pub pool: Pool,
    pub ranking: Ranking,
    pub conditions: Conditions,
}

/// From a deal to the lines that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matcher {
    layout: Layout,
    pub(crate) all: Lines,
    pub(crate) parts: Vec<Part>,
}

/// All that a bet asks of one pool under one ranking.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub pool: Pool,
    ranking: Ranking,
    /// Each with the lines that need it.
    tests: Vec<(Conditions, Lines)>,
}

impl Matcher {
    pub fn new(layout: Layout, lines: Vec<Vec<Clause>>) -> Result<Self> {
        if lines.len() > Lines::BITS as usize {
            return Err(Error::Invalid(format!("a side bet has at most {} lines", Lines::BITS)));
        }
        let (mut parts, mut all) = (Vec::<Part>::new(), 0);
        for (line, clauses) in lines.into_iter().enumerate() {
            all |= 1 << line;
            for Clause { pool, ranking, conditions } in clauses {
                // A table needs each line to have one test in a part.
                let known = parts.iter().position(|part| {
                    (part.pool, part.ranking) == (pool, ranking) && part.lines() >> line == 0
                });
                let part = known.unwrap_or_else(|| {
                    parts.push(Part { pool, ranking, tests: Vec::new() });
                    parts.len() - 1
                });
                let tests = &mut parts[part].tests;
                match tests.iter_mut().find(|(known, _)| *known == conditions) {
                    Some((_, lines)) => *lines |= 1 << line,
                    None => tests.push((conditions, 1 << line)),
                }
            }
        }
        Ok(Self { layout: layout.check()?, all, parts })
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Every place that some line looks at.
    pub fn reads(&self) -> Pool {
        self.parts.iter().fold(Pool::NONE, |pool, part| pool | part.pool)
    }

    /// A matcher of these lines alone.
    pub fn only(&self, wanted: Lines) -> Self {
        let mut parts = self.parts.clone();
        for part in &mut parts {
            part.tests.iter_mut().for_each(|(_, lines)| *lines &= wanted);
            part.tests.retain(|&(_, lines)| lines != 0);
        }
        parts.retain(|part| !part.tests.is_empty());
        Self { layout: self.layout, all: self.all & wanted, parts }
    }

    /// The lines that fit when the loser has this category and leading rank, if that settles them.
    pub fn held_by_loser(&self, category: Category, rank: u8) -> Option<Lines> {
        let Layout { ranking, player, dealer, board, .. } = self.layout;
        let whole = player.max(dealer) + board <= ranking.size;
        let mut held = self.all;
        for part in &self.parts {
            if (part.pool, part.ranking) != (Pool::LOSER, ranking) {
                return None;
            }
            for (conditions, lines) in &part.tests {
                if !conditions.hold_for(category, rank, whole)? {
                    held &= !lines;
                }
            }
        }
        Some(held)
    }

    /// The deal must have the cards that the matcher [`reads`](Self::reads).
    pub fn held(&self, deal: &Deal) -> Lines {
        let allowed =
            |part: &Part| part.pool.cards(deal).map_or(!part.lines(), |cards| part.allows(cards));
        self.parts.iter().fold(self.all, |lines, part| lines & allowed(part))
    }
}

impl Part {
    /// The lines that ask something of it.
    pub fn lines(&self) -> Lines {
        self.tests.iter().fold(0, |all, (_, lines)| all | lines)
    }

    /// Colour aside, suits do not matter to `size` cards with fewer than this of each.
    fn suited_from(&self, size: usize) -> usize {
        let spare = size.saturating_sub(self.ranking.size.into());
        let each =
            self.tests.iter().map(|(test, _)| match test.asks_spare_suits(self.ranking, spare) {
                true => 0,
                false => test.suited_from(self.ranking).into(),
            });
        each.min().filter(|&least| least <= size).unwrap_or(NO_SUITS)
    }

    /// Whether suits matter to it only where five cards share one, and then only those five's.
    pub fn asks_only_flushes(&self) -> bool {
        let size = self.pool.size().filter(|_| !self.pool.meets(Pool::LOSER)).unwrap_or(MAX_CARDS);
        let spare_suits = |test: &Conditions| {
            test.beside.as_ref().is_some_and(|beside| beside.asks_suits_of(self.ranking, 2))
        };
        self.suited_from(size) >= 5
            && !self.asks_colour()
            && !self.tests.iter().any(|(test, _)| spare_suits(test))
    }

    fn asks_colour(&self) -> bool {
        self.tests.iter().any(|(conditions, _)| conditions.asks_colour())
    }

    /// Every line but those that these cards fail.
    fn allows(&self, cards: CardSet) -> Lines {
        let hand = Hand::new(cards, self.ranking);
        let failed = self.tests.iter().filter(|(conditions, _)| !conditions.hold(&hand));
        failed.fold(Lines::MAX, |allowed, (_, lines)| allowed & !lines)
    }
}
