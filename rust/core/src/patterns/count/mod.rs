//! Counting deals by the set of lines that they hold, so that any pay table can be priced at once.
//!
//! Only the places that a bet reads are dealt. Up to seven are counted class by class. More are cut
//! into two hands that no part reads together (`pairs`), or two that share only a board (`boards`).

mod boards;
mod classes;
mod group;
mod pairs;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub(crate) use classes::Classes;
pub use group::Front;
pub(crate) use group::{Cells, Group, Plan};

use super::{Lines, MAX_CARDS, Matcher, Pool};
use crate::Result;
use crate::cards::combinations::choose;
use crate::parallel::Progress;

/// Deals of the places that a bet reads, by the lines that fit.
pub type Counts = BTreeMap<Lines, u128>;

/// The most hands that a count may judge: some ten seconds on two cores.
pub(crate) const MAX_WORK: f64 = 2.5e9;

enum Method {
    Classes,
    Pairs([Pool; 2]),
    Boards,
}

/// Counts on rayon's current pool. `None` if the bet is beyond counting: it reads the loser, the
/// suits of a hand as it is set, or too many cards at once.
pub fn count(
    matcher: &Matcher,
    front: Option<Front>,
    progress: &Progress,
) -> Result<Option<Counts>> {
    let Some(plan) = Plan::new(matcher, front, &[]) else { return Ok(None) };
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
