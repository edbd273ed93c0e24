//! Setting a hand by an ordered list of rules.

use std::sync::Arc;

use super::rule::Holding;
use super::{FRONTS, Front, Rule, Score, Setting, Shape, WayTable, arrange};
use crate::eval::is_complete;
use crate::once::OnceBox;
use crate::{Card, CardSet, Error, Ranking, Result, Strength, evaluate};

/// A house way under a ranking. The first rule that fits a hand names its front, and of the
/// settings with that front the one with the best back is played.
#[derive(Debug)]
pub struct HouseWay {
    name: String,
    rules: Vec<Rule>,
    /// The numbers of the rules that cover each shape.
    by_shape: [Vec<u16>; 11],
    ranking: Ranking,
    table: OnceBox<Result<Arc<WayTable>>>,
}

/// How a house way sets one arranged hand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Decision {
    pub front: [u8; 2],
    pub score: Score,
    pub rule: u16,
}

impl HouseWay {
    pub const MAX_RULES: usize = 1000;

    pub fn new(name: &str, rules: Vec<Rule>, ranking: Ranking) -> Result<Self> {
        if rules.len() > Self::MAX_RULES {
            let most = Self::MAX_RULES;
            return Err(Error::Invalid(format!("a house way has at most {most} rules")));
        }
        let by_shape = Shape::NAMES.map(|(_, shape)| {
            (0..).zip(&rules).filter(|(_, rule)| rule.covers(shape)).map(|(n, _)| n).collect()
        });
        Ok(Self { name: name.to_owned(), rules, by_shape, ranking, table: OnceBox::new() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn ranking(&self) -> Ranking {
        self.ranking
    }

    /// The setting of seven distinct cards, and the rule that decided it.
    pub fn set(&self, cards: [Card; 7]) -> Result<(Setting, &Rule)> {
        let cards = arrange(cards);
        let decision = self.decide(cards)?;
        Ok((Setting::new(cards, decision.front), &self.rules[decision.rule as usize]))
    }

    /// The decision for every class of hand, made on first use. That it exists proves that the
    /// way sets every hand without a foul.
    pub fn table(&self) -> Result<Arc<WayTable>> {
        self.table.get_or_init(|| Box::new(WayTable::compile(self).map(Arc::new))).clone()
    }

    pub(super) fn decide(&self, cards: [Card; 7]) -> Result<Decision> {
        let held = CardSet::from(cards);
        let fail = |problem: String| Error::HouseWay {
            way: self.name.clone(),
            problem,
            hand: held.to_string(),
        };
        let hand = Holding::of(held);
        let (number, rule) = self.by_shape[hand.shape as usize]
            .iter()
            .map(|&number| (number, &self.rules[number as usize]))
            .find(|(_, rule)| rule.fits(&hand))
            .ok_or_else(|| fail("no rule fits some hands".to_owned()))?;

        let ranks = cards.map(Card::plain_rank);
        let fronts = FRONTS.map(|[a, b]| Strength::of_two(ranks[a as usize], ranks[b as usize]));
        let singly = cards.map(CardSet::of);
        let back = |n: usize| held - singly[FRONTS[n][0] as usize] - singly[FRONTS[n][1] as usize];
        let front = (rule.fronts.iter())
            .filter_map(|&front| match front {
                Front::BestLeavingCompleteHand => (0..21).fold(None, |best, n| {
                    let better = Some(fronts[n]) > best && is_complete(back(n));
                    if better { Some(fronts[n]) } else { best }
                }),
                named => hand.named_front(named),
            })
            .max()
            .ok_or_else(|| {
                fail(format!("rule {:?} names a front that some of its hands lack", rule.name))
            })?;

        let mut best = (Strength::default(), 0);
        for n in (0..21).filter(|&n| fronts[n] == front) {
            let strength = evaluate(back(n), self.ranking);
            if strength > best.0 {
                best = (strength, n);
            }
        }
        if front > best.0 {
            return Err(fail(format!("rule {:?} fouls, with {front} in front", rule.name)));
        }
        Ok(Decision { front: FRONTS[best.1], score: Score::new(front, best.0), rule: number })
    }
}
