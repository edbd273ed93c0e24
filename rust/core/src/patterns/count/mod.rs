//! Counting deals by the set of lines that they hold, so that any pay table can be priced at once.
//!
//! Only the places that a bet reads are dealt. Up to seven are counted class by class. More are cut
//! into two hands that no part reads together (`pairs`), or two that share only a board (`boards`).

mod boards;
mod classes;
mod few;
mod group;
mod pairs;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub(crate) use classes::Classes;
pub(crate) use group::{Cells, Group, Plan};

use super::{Lines, MAX_CARDS, Matcher, Pool, Table};
use crate::cards::combinations::choose;
use crate::parallel::Progress;
use crate::{CardSet, Result};

/// Deals of the places that a bet reads, by the lines that fit.
pub type Counts = BTreeMap<Lines, u128>;

/// The most hands that a count may judge: some ten seconds on two cores.
pub(crate) const MAX_WORK: f64 = 2.5e9;

/// From seven cards to the lines that they allow. Suits matter to it only in a flush of five.
pub type Held<'a> = &'a (dyn Fn(CardSet) -> Lines + Sync);

/// What a game of two seven-card hands adds to counting. A count is `None` if it has no way to it.
pub trait SevenCards: Sync {
    /// The two cards that the dealer sets in front.
    fn front(&self, hand: CardSet) -> CardSet;

    /// Deals by the lines that both the player's hand and the dealer's allow.
    fn pairs(&self, held: [Held; 2], progress: &Progress) -> Result<Option<Counts>>;

    /// Deals by the lines that the losing hand allows; none, if there is no such hand.
    fn losers(&self, held: Held, progress: &Progress) -> Result<Option<Counts>>;
}

enum Method {
    Classes,
    Pairs([Pool; 2]),
    Boards,
}

/// Counts on rayon's current pool. `None` if the bet is beyond counting: it reads too many cards at
/// once, or a hand that only play decides and the `game` cannot tell enough about.
pub fn count(
    matcher: &Matcher,
    game: Option<&dyn SevenCards>,
    progress: &Progress,
) -> Result<Option<Counts>> {
    if let Some(game) = game
        && let Some(counts) = count_by_game(matcher, game, progress)?
    {
        return Ok(Some(counts));
    }
    let Some(plan) = Plan::new(matcher, game, &[]) else { return Ok(None) };
    let quickest = methods(&plan).into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    match quickest.filter(|&(work, _)| work <= MAX_WORK).map(|(_, method)| method) {
        None => Ok(None),
        Some(Method::Classes) => {
            let group = plan.group(plan.read(), Pool::NONE, 0);
            count_group(&plan, &group, plan.read(), progress).map(Some)
        }
        Some(Method::Pairs(places)) => pairs::count(&plan, places, progress),
        Some(Method::Boards) => boards::count(&plan, progress),
    }
}

/// For a bet on the loser, or on both whole hands, that looks at suits only in a flush.
fn count_by_game(
    matcher: &Matcher,
    game: &dyn SevenCards,
    progress: &Progress,
) -> Result<Option<Counts>> {
    if !matcher.parts.iter().all(|part| part.asks_only_flushes()) {
        return Ok(None);
    }
    if matcher.reads() == Pool::LOSER {
        let tables: Vec<_> = matcher
            .parts
            .iter()
            .map(|part| Table::new(part, MAX_CARDS, matcher.layout.ranking.joker))
            .collect();
        let asked = matcher.parts.iter().fold(0, |lines, part| lines | part.lines());
        let counts = game.losers(
            &|cards| tables.iter().fold(asked, |lines, table| lines & table.allows(cards)),
            progress,
        )?;
        // A line that asks nothing fits every deal.
        return Ok(counts.map(|counts| {
            counts
                .into_iter()
                .map(|(lines, deals)| (lines | (matcher.all ^ asked), deals))
                .collect()
        }));
    }
    let hands = [Pool::PLAYER, Pool::DEALER].map(|hand| hand.part(0, MAX_CARDS as u8));
    let Some(plan) = Plan::new(matcher, Some(game), &[])
        .filter(|plan| plan.cells == hands || plan.cells == [hands[1], hands[0]])
    else {
        return Ok(None);
    };
    let groups = hands.map(|hand| plan.group(hand, Pool::NONE, 0));
    let [player, dealer] = groups.each_ref().map(|group| {
        move |cards| {
            let mut held = 0;
            group.each(cards, &mut Cells::default(), matcher.all, &mut |_, lines, _| held = lines);
            held
        }
    });
    game.pairs([&player, &dealer], progress)
}

/// Each method that can count the bet, after the number of hands that it would judge.
fn methods(plan: &Plan) -> Vec<(f64, Method)> {
    let (read, mut methods) = (plan.read(), Vec::new());
    let parts: Vec<_> = plan.matcher.parts.iter().map(|part| plan.places(part)).collect();
    let separates = |a: Pool, b: Pool| parts.iter().all(|part| !(part.meets(a) && part.meets(b)));
    let every_class = |places: Pool| {
        let classes = Classes { size: places.dealt(), suited_from: 0, ..plan.classes(read) };
        classes.estimate() * plan.ways(places) as f64
    };
    if read.dealt() <= MAX_CARDS {
        methods.push((plan.classes(read).estimate() * plan.ways(read) as f64, Method::Classes));
    }
    for chosen in 1..1_u32 << plan.cells.len().saturating_sub(1) {
        let cells = plan.cells.iter().enumerate().filter(|(n, _)| chosen >> n & 1 != 0);
        let first = cells.fold(Pool::NONE, |all, (_, &cell)| all | cell);
        let places = [first, read - first];
        if separates(places[0], places[1]) && places.iter().all(|side| side.dealt() <= MAX_CARDS) {
            let work = places.map(|side| every_class(side) * (side.dealt() + 2) as f64);
            methods.push((work[0] + work[1], Method::Pairs(places)));
        }
    }
    let (board, hands) = (read & Pool::BOARD, [read & Pool::PLAYER, read & Pool::DEALER]);
    if separates(hands[0], hands[1])
        && hands.iter().all(|hand| (1..=2).contains(&hand.dealt()))
        && board.dealt() <= MAX_CARDS
    {
        let each = hands.map(|hand| choose(48, hand.dealt() as u64) * plan.ways(hand));
        methods.push((every_class(board) * (each[0] + each[1]) as f64, Method::Boards));
    }
    methods
}

fn count_group(plan: &Plan, group: &Group, places: Pool, progress: &Progress) -> Result<Counts> {
    let start = || (FxHashMap::<Lines, u64>::default(), Cells::default());
    let shares = plan.classes(places).visit(progress, start, |(counts, cells), cards, hands| {
        let mut add =
            |_: &mut Cells, lines, ways| *counts.entry(lines).or_default() += hands * ways;
        group.each(cards, cells, plan.matcher.all, &mut add);
    })?;
    let mut counts = Counts::new();
    for (lines, deals) in shares.into_iter().flat_map(|(counts, _)| counts) {
        *counts.entry(lines).or_default() += u128::from(deals);
    }
    Ok(counts)
}
