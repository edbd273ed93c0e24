//! Setting a hand by an ordered list of rules.

use std::sync::Arc;

use super::rule::Holding;
use super::{FRONTS, Front, Rule, Score, Setting, Shape, WayTable, arrange};
use crate::cards::combinations::bits_of;
use crate::eval::is_complete;
use crate::once::OnceBox;
use crate::parallel::with_threads;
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
        if (0..).zip(&rules).any(|(n, rule)| rule.play_as.is_some_and(|later| later <= n)) {
            return Err(Error::Invalid("a rule can defer only to a later one".into()));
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

    /// The same, for a caller that is in no job's pool: on first use it takes up to `threads`.
    pub fn table_on(&self, threads: usize) -> Result<Arc<WayTable>> {
        match self.table.get() {
            Some(table) => table.clone(),
            None => with_threads(threads, || self.table())?,
        }
    }

    pub(super) fn decide(&self, cards: [Card; 7]) -> Result<Decision> {
        let held = CardSet::from(cards);
        let fail = |problem: String| Error::HouseWay {
            way: self.name.clone(),
            problem,
            hand: held.to_string(),
        };
        let hand = Holding::of(held);
        let splits = Splits::of(cards);
        let (mut from, mut decided_by) = (0, None);
        for &number in &self.by_shape[hand.shape as usize] {
            let rule = &self.rules[number as usize];
            if number < from || !rule.fits(&hand) {
                continue;
            }
            if let Some(later) = rule.play_as {
                (from, decided_by) = (later, decided_by.or(Some(number)));
                continue;
            }
            let front = rule.fronts.iter().filter_map(|&front| splits.front(&hand, front)).max();
            if rule.asks_of_the_front() && !front.is_some_and(|front| splits.suits(rule, front)) {
                continue;
            }
            let front = front.ok_or_else(|| {
                fail(format!("rule {:?} names a front that some of its hands lack", rule.name))
            })?;
            let (back, n) = splits.best_back(front, self.ranking);
            if front > back {
                return Err(fail(format!("rule {:?} fouls, with {front} in front", rule.name)));
            }
            let rule = decided_by.unwrap_or(number);
            return Ok(Decision { front: FRONTS[n], score: Score::new(front, back), rule });
        }
        Err(fail("no rule fits some hands".to_owned()))
    }
}

/// The 21 ways to split seven cards, numbered as in [`FRONTS`].
pub(super) struct Splits {
    held: CardSet,
    singly: [CardSet; 7],
    fronts: [Strength; 21],
}

impl Splits {
    #[inline]
    pub fn of(cards: [Card; 7]) -> Self {
        let ranks = cards.map(Card::plain_rank);
        // A loop is unrolled, where `map` would stay a call that reads the places from memory.
        let mut fronts = [Strength::default(); 21];
        for (front, [a, b]) in fronts.iter_mut().zip(FRONTS) {
            *front = Strength::of_two(ranks[a as usize], ranks[b as usize]);
        }
        Self { held: cards.into(), singly: cards.map(CardSet::of), fronts }
    }

    #[inline]
    fn back(&self, n: usize) -> CardSet {
        self.held - self.singly[FRONTS[n][0] as usize] - self.singly[FRONTS[n][1] as usize]
    }

    /// The strength of the front that is named, if the hand can make it.
    #[inline]
    pub fn front(&self, hand: &Holding, front: Front) -> Option<Strength> {
        match front {
            Front::BestLeavingCompleteHand => (0..21).fold(None, |best, n| {
                let better = Some(self.fronts[n]) > best && is_complete(self.back(n));
                if better { Some(self.fronts[n]) } else { best }
            }),
            named => hand.named_front(named),
        }
    }

    pub fn keeps_complete(&self, front: Strength) -> bool {
        (0..21).any(|n| self.fronts[n] == front && is_complete(self.back(n)))
    }

    /// Whether a front meets the rule's conditions on it.
    fn suits(&self, rule: &Rule, front: Strength) -> bool {
        rule.front_at_least.is_none_or(|least| front >= least)
            && rule.front_at_most.is_none_or(|most| front <= most)
            && rule.keeps_complete.is_none_or(|wanted| wanted == self.keeps_complete(front))
    }

    /// The best back that goes with a front, and the number of that split.
    #[inline]
    pub fn best_back(&self, front: Strength, ranking: Ranking) -> (Strength, usize) {
        let mut best = (Strength::default(), 0);
        // As bits first: a branch for each split would be mispredicted.
        let splits = (0..21).fold(0u32, |bits, n| bits | u32::from(self.fronts[n] == front) << n);
        for n in bits_of(splits) {
            let strength = evaluate(self.back(n), ranking);
            if strength > best.0 {
                best = (strength, n);
            }
        }
        best
    }
}
