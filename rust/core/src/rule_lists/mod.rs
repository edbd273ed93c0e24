//! A strategy as lists of plain rules, one list for each street. The first rule that fits decides.
//!
//! A rule asks for a range of each of some [`Fact`]s about what the player can see. A family plays
//! by the lists, and makes the [`Survey`] in which rules are looked for.

mod facts;
mod survey;

pub use facts::{Fact, Open, Sight};
pub use survey::Survey;

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Rule {
    /// Each fact with its lowest and its highest value.
    pub conditions: Vec<(Fact, u32, u32)>,
    /// The move's place among those of its street.
    pub play: usize,
}

#[derive(Clone, Debug)]
pub struct RuleList {
    pub rules: Vec<Rule>,
    /// The move when no rule fits. Any hand may make it.
    pub otherwise: usize,
}

impl RuleList {
    /// The place of the rule that decides, and the move. A rule whose move the hand may not make is
    /// passed over.
    #[inline]
    pub fn choose(&self, sight: &Sight, allows: impl Fn(usize) -> bool) -> (Option<usize>, usize) {
        let holds = |&(fact, low, high): &(Fact, u32, u32)| (low..=high).contains(&sight.of(fact));
        let fits = |rule: &Rule| rule.conditions.iter().all(holds) && allows(rule.play);
        let place = self.rules.iter().position(fits);
        (place, place.map_or(self.otherwise, |place| self.rules[place].play))
    }

    /// For a street with so many `moves`, of which some are open to any hand.
    pub fn check(&self, moves: usize, is_open: impl Fn(usize) -> bool) -> Result<()> {
        let mut plays = self.rules.iter().map(|rule| rule.play).chain([self.otherwise]);
        if plays.all(|play| play < moves) && is_open(self.otherwise) {
            return Ok(());
        }
        Err(Error::Invalid("a rule makes a move that its street does not offer".into()))
    }
}
