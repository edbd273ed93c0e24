//! Playing by lists of plain rules, and the survey in which they are looked for.
//!
//! Rules buy at most one card. The first list plays the cards as dealt; the second, which a game has
//! only if it sells cards, plays them after an exchange.

use std::array;
use std::cmp::Reverse;

use rayon::prelude::*;

use super::cases::{Cases, UP_SUIT};
use super::prices::{Action, Prices, Showdown};
use super::ranks::{Class, PATTERNS, Pattern, RANKS};
use super::solve::fees;
use super::tally::Tally;
use super::values::{Showdowns, kept, kept_suit};
use super::{HOLES, STOCK};
use crate::cards::combinations::choose;
use crate::parallel::Progress;
use crate::rule_lists::{Fact, Open, RuleList, Survey};
use crate::{Card, CardSet, Error, Ranking, Result};

/// A list's moves are a fold, a raise, and then an exchange for each of these ways to pick a card.
const DISCARDS: [Discard; 4] =
    [Discard::ToFlush, Discard::ToStraight, Discard::Lowest, Discard::Match];
const RAISE: usize = 1;
const MOVES: usize = 2 + DISCARDS.len();

#[derive(Clone, Copy)]
enum Discard {
    /// Keep four of a suit.
    ToFlush,
    /// Keep four to a straight.
    ToStraight,
    /// The lowest unpaired card.
    Lowest,
    /// The unpaired card of the upcard's rank.
    Match,
}

impl Discard {
    /// Of several cards that would do, it is the one that leaves the best draw, and then the lowest.
    fn place(self, hand: [Card; 5], upcard: Card, open: &Open) -> Option<usize> {
        let held = CardSet::from(hand);
        let ways = |place| open.straight_draw(CardSet::from(kept(hand, place)).ranks()).ways;
        let merit = |place: usize| {
            let (rank, suited) = (hand[place].rank(), kept_suit(hand, place).is_some());
            let draw = match self {
                Self::ToFlush => suited.then(|| ways(place)),
                Self::ToStraight => Some(2 * ways(place) + u32::from(suited)).filter(|&n| n > 1),
                Self::Lowest => (held.count_of(rank) == 1).then_some(0),
                Self::Match => (held.count_of(rank) == 1 && rank == upcard.rank()).then_some(0),
            };
            draw.map(|draw| (draw, Reverse(rank), place))
        };
        (0..5).filter_map(merit).max().map(|(.., place)| place)
    }
}

pub struct ByRules {
    first: RuleList,
    after_exchange: Option<RuleList>,
}

impl ByRules {
    pub fn new(lists: Vec<RuleList>) -> Result<Self> {
        let mut lists = lists.into_iter();
        let (Some(first), after_exchange, None) = (lists.next(), lists.next(), lists.next()) else {
            return Err(Error::Invalid("stud is played by one list of rules, or two".into()));
        };
        first.check(if after_exchange.is_some() { MOVES } else { 2 }, |play| play <= RAISE)?;
        after_exchange.iter().try_for_each(|list| list.check(2, |_| true))?;
        Ok(Self { first, after_exchange })
    }

    pub fn buys_cards(&self) -> bool {
        self.after_exchange.is_some()
    }

    fn open(upcard: Card, may_buy: bool) -> Open {
        let open = Open::new(Ranking::STANDARD, CardSet::of(upcard), CardSet::EMPTY, 4, 0);
        if may_buy { open.swapping() } else { open }
    }

    /// The place of the rule that decides the cards as dealt, and what it does.
    pub fn first(&self, hand: [Card; 5], upcard: Card) -> (Option<usize>, Action) {
        let open = Self::open(upcard, self.buys_cards());
        let action = |play: usize| match play.checked_sub(2) {
            None => Some(if play == RAISE { Action::Raise } else { Action::Fold }),
            Some(way) => DISCARDS[way].place(hand, upcard, &open).map(Action::Exchange),
        };
        let sight = open.sight(hand.into(), CardSet::EMPTY, 1);
        let (rule, play) = self.first.choose(&sight, |play| action(play).is_some());
        (rule, action(play).unwrap_or(Action::Fold))
    }

    /// The same for the new hand, and whether it is raised.
    pub fn after(&self, hand: CardSet, discards: CardSet, upcard: Card) -> (Option<usize>, bool) {
        let Some(list) = &self.after_exchange else { return (None, false) };
        let (rule, play) =
            list.choose(&Self::open(upcard, false).sight(hand, discards, 1), |_| true);
        (rule, play == RAISE)
    }

    /// The outcomes of every deal.
    pub fn count(&self, progress: &Progress) -> Result<Tally> {
        progress.expect(PATTERNS as u64);
        let showdowns = Showdowns::new(self.buys_cards(), progress)?;
        // No suit matters after an exchange. By class and rank of discard: the upcards that raise.
        let raises = |class: &Class| -> [u16; 13] {
            let bit = |discard, up| {
                let discards = CardSet::of(Card::new(discard, 0));
                u16::from(self.after(example(class), discards, Card::new(up, 0)).1) << up
            };
            array::from_fn(|discard| (0..13).map(|up| bit(discard as u8, up)).sum())
        };
        let classes = RANKS.classes.par_iter().filter(|_| self.buys_cards());
        let raises: Vec<_> = classes.map(raises).collect();
        let draws = if self.buys_cards() { STOCK } else { 1 };
        let (tally, _) = Tally::over_patterns(progress, |pattern, tally, rows| {
            for (hand, upcard, weight) in positions(pattern) {
                let (up, (_, action)) = (upcard.rank(), self.first(hand, upcard));
                if let Action::Exchange(place) = action {
                    let discard = hand[place].rank();
                    showdowns.for_each_draw(hand, place, upcard, |class, dead, cards| {
                        let raised = raises[class][usize::from(discard)] >> up & 1 != 0;
                        let showdown = showdowns.of_class(class, Some(discard), up, dead);
                        showdown.record(raised, cards * weight, &mut tally.exchanged);
                    });
                } else {
                    let showdown = showdowns.of_hand(hand, None, upcard);
                    showdown.record(action == Action::Raise, draws * weight, &mut tally.stood);
                }
                let flush = CardSet::from(hand).flush_suit().is_some();
                rows[usize::from(flush)][usize::from(up)].record(action, weight);
            }
        })?;
        Ok(tally)
    }

    /// For each list, these `facts` of the positions that play comes to: by the rules if they are
    /// `followed`, and otherwise by the best of the moves that a rule can make.
    pub fn survey<'a>(
        &self,
        prices: &Prices,
        fee: i64,
        facts: &'a [Vec<Fact>],
        followed: bool,
        progress: &Progress,
    ) -> Result<Vec<Survey<'a>>> {
        let buys = self.buys_cards();
        if facts.len() != 1 + usize::from(buys) {
            return Err(Error::Invalid("each list of rules needs its facts".into()));
        }
        progress.expect(PATTERNS as u64);
        let showdowns = Showdowns::new(buys, progress)?;
        let standing = |showdown: Showdown| {
            let totals = [prices.folding(&showdown), prices.raising(&showdown)];
            totals.map(|total| total as f64 / f64::from(showdown.hands))
        };
        let add_position = |(hand, upcard, weight): ([Card; 5], Card, u32), all: &mut [Survey]| {
            let (open, chance) = (Self::open(upcard, buys), f64::from(weight) / POSITIONS);
            let (mut values, mut by_place) = ([f64::NAN; MOVES], [None; 5]);
            values[..2].copy_from_slice(&standing(showdowns.of_hand(hand, None, upcard)));
            let mut best = (values[0].max(values[RAISE]), Action::Fold);
            for (value, way) in values[2..].iter_mut().zip(DISCARDS).filter(|_| buys) {
                let Some(place) = way.place(hand, upcard, &open) else { continue };
                *value = *by_place[place].get_or_insert_with(|| {
                    let total = showdowns.exchanging(prices, hand, place, upcard) - fees(fee);
                    total as f64 / f64::from(HOLES * STOCK)
                });
                best = if *value > best.0 { (*value, Action::Exchange(place)) } else { best };
            }
            let sight = open.sight(hand.into(), CardSet::EMPTY, 1);
            all[0].add(&sight, chance, &values[..if buys { MOVES } else { 2 }]);

            let action = if followed { self.first(hand, upcard).1 } else { best.1 };
            let Action::Exchange(place) = action else { return };
            let (open, discard) = (Self::open(upcard, false), hand[place]);
            showdowns.for_each_draw(hand, place, upcard, |class, dead, cards| {
                let sight = open.sight(example(&RANKS.classes[class]), CardSet::of(discard), 1);
                let showdown = showdowns.of_class(class, Some(discard.rank()), upcard.rank(), dead);
                all[1].add(&sight, chance * f64::from(cards) / 46.0, &standing(showdown));
            });
        };
        Survey::over(&RANKS.patterns, facts, &|patterns: &[Pattern], surveys: &mut [Survey]| {
            patterns.iter().try_for_each(|pattern| {
                positions(pattern).for_each(|position| add_position(position, surveys));
                progress.advance(1)
            })
        })
    }
}

/// The ways to deal a hand and an upcard.
const POSITIONS: f64 = (choose(52, 5) * 47) as f64;

/// A hand and an upcard for each case of a pattern, and how many such pairs it stands for.
fn positions(pattern: &Pattern) -> impl Iterator<Item = ([Card; 5], Card, u32)> {
    let (ranks, cases) = (pattern.ranks, &Cases::of(pattern.ranks).all);
    let upcards = (0..13).map(|rank| Card::new(rank, UP_SUIT));
    let all = upcards.flat_map(move |up| cases.iter().map(move |c| (c.hand(ranks), up, c.weight)));
    all.filter(|(hand, upcard, _)| !hand.contains(upcard))
}

/// A hand of the class.
fn example(class: &Class) -> CardSet {
    let suits = if class.strength.category().is_suited() { 1 } else { 4 };
    (0..5).map(|place| Card::new(class.ranks[place], place as u8 % suits)).collect()
}
