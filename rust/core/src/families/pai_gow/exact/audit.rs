//! What a house way's rules cost against best play, and where two ways part.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::candidates::setting_with;
use super::records::{Entry, Records, over_classes};
use super::shortlist::Shortlist;
use super::suits::{Spread, Suits, hand_with, suits_of};
use super::{Counts, Dealer, Prices, Record, add};
use crate::families::pai_gow::class::Class;
use crate::families::pai_gow::{Score, Setting, WayTable};
use crate::parallel::Progress;
use crate::{Error, Result};

/// A group of hands under two strategies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contrast {
    /// The number of the first strategy's rule that decides these hands.
    pub first_rule: u16,
    /// The second strategy's, unless that is best play.
    pub second_rule: Option<u16>,
    pub hands: u64,
    /// How many of them the two set differently.
    pub differing: u64,
    /// The outcomes of these hands' deals under each strategy.
    pub counts: [Counts; 2],
    /// The hands with the widest gaps, widest first, each of another class.
    pub examples: Vec<Example>,
}

impl Contrast {
    pub const MAX_EXAMPLES: usize = 100;
}

/// One hand's setting under each of two strategies, and each setting's record.
pub type Example = [(Setting, Record); 2];

type Plays = [(Score, Record); 2];
type Rules = (u16, Option<u16>);

struct Gap {
    width: i128,
    class: Class,
    spread: Spread,
    plays: Plays,
}

#[derive(Default)]
struct Group {
    hands: u64,
    differing: u64,
    counts: [Counts; 2],
    gaps: Vec<Gap>,
}

impl Group {
    fn keep_widest(&mut self, count: usize) {
        self.gaps.sort_by_key(|gap| Reverse(gap.width));
        self.gaps.truncate(count);
        self.gaps.shrink_to_fit();
    }
}

impl Dealer {
    /// The player's way against best play, for each of its rules in order.
    pub fn audit(
        &self,
        player: &WayTable,
        prices: Prices,
        examples: usize,
        progress: &Progress,
    ) -> Result<Vec<Contrast>> {
        self.admit(player)?;
        check_examples(examples)?;
        progress.expect(Shortlist::STEPS + Records::steps(1));
        let shortlist = Shortlist::new(self, prices, progress)?;
        let records = Records::count(self, progress, move |class, chosen| {
            let (first, own) = (chosen.len(), player.scores[class.number as usize]);
            chosen.extend(shortlist.of(class));
            // Being no better than one of those, and last, it is never taken for the best.
            if !chosen[first..].contains(&own) {
                chosen.push(own);
            }
        })?;
        let plays = |class: usize, spread| {
            let (entries, own) = (records.of(class), player.scores[class]);
            let record = |entry: Entry| records.record(class, entry, spread);
            let played = entries.iter().find(|entry| entry.score == own)?;
            Some([(own, record(*played)), prices.best(entries, record)])
        };
        let rules = |class: usize| (player.rules[class], None);
        let mut found =
            self.contrast(prices, examples, progress, rules, plays)?.into_iter().peekable();
        let every_rule = (0..player.hands_by_rule().len() as u16).map(|first_rule| {
            let fired = found.next_if(|contrast| contrast.first_rule == first_rule);
            fired.unwrap_or(Contrast { first_rule, ..Contrast::default() })
        });
        Ok(every_rule.collect())
    }

    /// The hands that two ways set differently, grouped by the two rules that decide them.
    /// Examples are those where wins less losses differ most.
    pub fn compare(
        &self,
        ways: [&WayTable; 2],
        examples: usize,
        progress: &Progress,
    ) -> Result<Vec<Contrast>> {
        ways.iter().try_for_each(|way| self.admit(way))?;
        check_examples(examples)?;
        progress.expect(Records::steps(1));
        let records = Records::count(self, progress, |class, chosen| {
            let scores = ways.map(|way| way.scores[class.number as usize]);
            if scores[0] != scores[1] {
                chosen.extend(scores);
            }
        })?;
        let plays = |class: usize, spread| {
            let entries: [Entry; 2] = records.of(class).try_into().ok()?;
            Some(entries.map(|entry| (entry.score, records.record(class, entry, spread))))
        };
        let rules = |class: usize| (ways[0].rules[class], Some(ways[1].rules[class]));
        self.contrast(Prices::new(1, -1)?, examples, progress, rules, plays)
    }

    /// Groups the hands for which `plays` has an answer by their `rules`.
    fn contrast(
        &self,
        prices: Prices,
        examples: usize,
        progress: &Progress,
        rules: impl Fn(usize) -> Rules + Sync,
        plays: impl Fn(usize, Spread) -> Option<Plays> + Sync,
    ) -> Result<Vec<Contrast>> {
        let runs = over_classes(progress, |run| {
            let mut groups = BTreeMap::<Rules, Group>::new();
            for &class in run {
                let number = class.number as usize;
                let (group, mut widest) = (groups.entry(rules(number)).or_default(), None::<Gap>);
                for &Suits { spread, hands } in suits_of(&class) {
                    let Some(plays @ [first, second]) = plays(number, spread) else { break };
                    group.hands += u64::from(hands);
                    group.differing += u64::from(hands) * u64::from(first.0 != second.0);
                    add(&mut group.counts[0], first.1.counts(), hands);
                    add(&mut group.counts[1], second.1.counts(), hands);
                    let width = (prices.value(first.1) - prices.value(second.1)).abs();
                    if first.0 != second.0 && widest.as_ref().is_none_or(|gap| gap.width < width) {
                        widest = Some(Gap { width, class, spread, plays });
                    }
                }
                group.gaps.extend(widest);
            }
            groups.values_mut().for_each(|group| group.keep_widest(examples));
            groups
        })?;

        let mut groups = BTreeMap::<Rules, Group>::new();
        for (rules, part) in runs.into_iter().flatten().filter(|(_, part)| part.hands != 0) {
            let group = groups.entry(rules).or_default();
            group.hands += part.hands;
            group.differing += part.differing;
            add(&mut group.counts[0], part.counts[0], 1);
            add(&mut group.counts[1], part.counts[1], 1);
            group.gaps.extend(part.gaps);
            group.keep_widest(examples);
        }
        let example = |gap: Gap| {
            let cards = hand_with(&gap.class, gap.spread);
            gap.plays.map(|(score, record)| (setting_with(cards, score, self.way.ranking), record))
        };
        let contrasts = groups.into_iter().map(|((first_rule, second_rule), group)| {
            let Group { hands, differing, counts, gaps } = group;
            let examples = gaps.into_iter().map(example).collect();
            Contrast { first_rule, second_rule, hands, differing, counts, examples }
        });
        Ok(contrasts.collect())
    }
}

fn check_examples(examples: usize) -> Result<()> {
    let most = Contrast::MAX_EXAMPLES;
    if examples <= most {
        return Ok(());
    }
    Err(Error::Invalid(format!("at most {most} examples can be kept, not {examples}")))
}
