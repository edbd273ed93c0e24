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
//! let pair = line(Conditions { hand: vec![Category::Pair], ..Conditions::default() });
//! let one_colour = line(Conditions { same_colour: 3, ..Conditions::default() });
//! let matcher = Matcher::new(layout, vec![pair, one_colour])?;
//! let player = &parse_hand::<3>("9h 9d 2c")?;
//! assert_eq!(matcher.held(&Deal { player, ..Deal::default() }), 0b01);
//! # Ok::<(), housepoker_core::Error>(())
//! ```

mod conditions;
mod pool;

pub use conditions::Conditions;
pub use pool::{Deal, Layout, Pool};

use crate::{CardSet, Error, Ranking, Result};
use conditions::Hand;

/// A set of a bet's lines, as bits.
pub type Lines = u32;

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
    all: Lines,
    parts: Vec<Part>,
}

/// All that a bet asks of one pool under one ranking.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Part {
    pool: Pool,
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
                let known =
                    parts.iter().position(|part| (part.pool, part.ranking) == (pool, ranking));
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

    /// The deal must have the cards that the matcher [`reads`](Self::reads).
    pub fn held(&self, deal: &Deal) -> Lines {
        let allowed =
            |part: &Part| part.pool.cards(deal).map_or(!part.lines(), |cards| part.allows(cards));
        self.parts.iter().fold(self.all, |lines, part| lines & allowed(part))
    }
}

impl Part {
    /// The lines that ask something of it.
    fn lines(&self) -> Lines {
        self.tests.iter().fold(0, |all, (_, lines)| all | lines)
    }

    /// Every line but those that these cards fail.
    fn allows(&self, cards: CardSet) -> Lines {
        let hand = Hand::new(cards, self.ranking);
        let failed = self.tests.iter().filter(|(conditions, _)| !conditions.hold(&hand));
        failed.fold(Lines::MAX, |allowed, (_, lines)| allowed & !lines)
    }
}
