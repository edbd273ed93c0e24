//! The dealer's hands against each of the player's, once the board is complete.
//!
//! The hands of a table are swept from the weakest up, keeping for each few cards the number of the
//! dealer's hands so far that hold them. Those that hold none of the player's cards then follow by
//! inclusion and exclusion over the subsets of the player's cards.

use std::cmp::Ordering::{Equal, Greater, Less};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::holdings::{Dealt, Holdings};
use super::stages::{Spot, Stages};
use crate::cards::combinations::choose;
use crate::families::streets::{RESULTS, result};
use crate::parallel::Progress;
use crate::{CardSet, Result, Strength, evaluate};

/// A position's final hand, and how many of the dealer's hands are of each sort against it.
/// All are zero where the position cannot be dealt.
#[derive(Clone, Copy, Default)]
pub struct Showdown {
    pub beaten: u32,
    pub tied: u32,
    pub unqualified: u32,
    /// How many of the cuts the player's hand reaches.
    pub grade: u32,
}

/// The number of each result, from the dealer's hands in all, beaten, tied and unqualified.
pub fn results(
    [all, beaten, tied, unqualified]: [i64; 4],
    player_qualifies: bool,
) -> [i64; RESULTS] {
    let mut results = [0; RESULTS];
    results[result(Greater, player_qualifies)] = beaten;
    results[result(Equal, player_qualifies)] = tied;
    results[result(Less, true)] = all - beaten - tied;
    if player_qualifies {
        results[result(Greater, true)] -= unqualified;
        results[result(Greater, false)] = unqualified;
    } else {
        results[result(Less, false)] = unqualified - beaten - tied;
        results[result(Less, true)] = all - unqualified;
    }
    results
}

/// The showdown of every position of the last stage. Each table is a step of progress.
pub fn count(
    stages: &Stages,
    qualifier: Strength,
    cuts: &[Strength],
    progress: &Progress,
) -> Result<Vec<Showdown>> {
    let last = &stages.all[stages.last()];
    let counter = Counter { stages, qualifier, cuts };
    let mut subsets = FxHashMap::default();
    if stages.unknown > 0 && stages.hidden > 0 {
        for Spot { symmetry, .. } in &last.spots {
            let new = || Subsets::new(&stages.holdings[symmetry], [stages.unknown, stages.hidden]);
            subsets.entry(*symmetry).or_insert_with(new);
        }
    }
    let mut all = vec![Showdown::default(); last.positions()];
    last.rows(&mut all).into_par_iter().try_for_each_init(Room::default, |room, (spot, row)| {
        match subsets.get(&spot.symmetry) {
            Some(subsets) => counter.sweep(spot, subsets, room, row),
            None => counter.visit(spot, &mut room.dealt, row),
        }
        progress.advance(1)
    })?;
    Ok(all)
}

/// For each class of the player's cards and of the dealer's, the classes of its subsets.
struct Subsets {
    /// By the size of the class: how many subsets each has, and their numbers.
    lists: [(usize, Vec<u32>); 8],
}

impl Subsets {
    fn new(holdings: &Holdings, sizes: [usize; 2]) -> Self {
        let shared = sizes[0].min(sizes[1]) as u32;
        let list = |size: usize| {
            let places: Vec<_> = (0..1usize << size).filter(|p| p.count_ones() <= shared).collect();
            let hands = &holdings.examples[holdings.of_size(size)];
            let mut numbers = vec![0; hands.len() * places.len()];
            numbers.par_chunks_mut(places.len()).zip(hands).for_each(|(numbers, hand)| {
                let mut subsets = [CardSet::EMPTY; 128];
                for (place, card) in hand.singles().enumerate() {
                    (0..1 << place).for_each(|i| subsets[1 << place | i] = subsets[i] | card);
                }
                numbers
                    .iter_mut()
                    .zip(&places)
                    .for_each(|(n, &i)| *n = holdings.number(subsets[i]));
            });
            (places.len(), numbers)
        };
        let needed = |size| if sizes.contains(&size) { list(size) } else { (0, Vec::new()) };
        Self { lists: std::array::from_fn(needed) }
    }

    /// `place` counts from the first class of `size` cards.
    #[inline]
    fn of(&self, size: usize, place: usize) -> &[u32] {
        let (count, numbers) = &self.lists[size];
        &numbers[place * count..][..*count]
    }
}

/// A multiple of the number of hands in any class that both sides could hold.
const SCALE: u32 = 12u32.pow(6);

/// One class of subsets in a sweep.
#[derive(Clone, Copy)]
struct Part {
    /// The dealer's hands so far, each once for every subset of it that is in the class.
    hands: i64,
    /// [`SCALE`] over the size of the class, with the sign of its term.
    share: i64,
}

/// What a thread reuses from table to table.
#[derive(Default)]
struct Room {
    dealt: Vec<Dealt>,
    parts: Vec<Part>,
    /// Each is a strength, and below it the place of a class that has it.
    players: Vec<u64>,
    dealers: Vec<u64>,
}

struct Counter<'a> {
    stages: &'a Stages,
    qualifier: Strength,
    cuts: &'a [Strength],
}

impl Counter<'_> {
    fn grade(&self, strength: u32) -> u32 {
        self.cuts.partition_point(|cut| cut.bits() <= strength) as u32
    }

    fn sweep(&self, spot: &Spot, subsets: &Subsets, room: &mut Room, row: &mut [Showdown]) {
        let Stages { deal, unknown, hidden, .. } = *self.stages;
        let (table, holdings) = (spot.table, &self.stages.holdings[&spot.symmetry]);
        let Room { dealt, parts, players, dealers } = room;
        holdings.deal(table.unseen(), unknown.max(hidden), dealt);
        parts.clear();
        for size in 0..=unknown.min(hidden) {
            let sign = if size % 2 == 0 { 1 } else { -1 };
            let share = |part: &Dealt| sign * i64::from(SCALE / part.ways.max(1));
            parts.extend(
                dealt[holdings.of_size(size)].iter().map(|p| Part { hands: 0, share: share(p) }),
            );
        }
        let rank = |ranked: &mut Vec<u64>, size, with: CardSet| {
            let hands = (0..).zip(&dealt[holdings.of_size(size)]).filter(|(_, hand)| hand.ways > 0);
            let strength = |hand: &Dealt| evaluate(hand.cards | with, deal.ranking).bits();
            ranked.clear();
            ranked.extend(hands.map(|(place, hand)| u64::from(strength(hand)) << 32 | place));
            ranked.sort_unstable();
        };
        rank(players, unknown, table.player | table.board);
        let dealers = if (unknown, table.player) == (hidden, table.dealer) {
            &*players
        } else {
            rank(dealers, hidden, table.dealer | table.board);
            &*dealers
        };

        let (strength, place) = (|hand: u64| (hand >> 32) as u32, |hand: u64| hand as u32 as usize);
        let (dealt, mut rest) = (&dealt[holdings.of_size(hidden)], &dealers[..]);
        let mut add_below = |parts: &mut [Part], bound: u32| {
            while let [hand, later @ ..] = rest
                && strength(*hand) < bound
            {
                let ways = i64::from(dealt[place(*hand)].ways);
                subsets
                    .of(hidden, place(*hand))
                    .iter()
                    .for_each(|&p| parts[p as usize].hands += ways);
                rest = later;
            }
        };
        let avoiding = |parts: &[Part], hand: u64| {
            let parts = subsets.of(unknown, place(hand)).iter().map(|&part| parts[part as usize]);
            (parts.map(|part| part.hands * part.share).sum::<i64>() as u64 / u64::from(SCALE))
                as u32
        };
        let mut qualifier = Some(self.qualifier.bits()).filter(|&least| least > 0);
        let groups = players.chunk_by(|&a, &b| strength(a) == strength(b));
        // An empty group comes last, in case no hand of the player's reaches the qualifier.
        for equals in groups.chain([&[][..]]) {
            let own = equals.first().map_or(u32::MAX, |&hand| strength(hand));
            if let Some(least) = qualifier.take_if(|least| *least <= own) {
                add_below(parts, least);
                players
                    .iter()
                    .for_each(|&hand| row[place(hand)].unqualified = avoiding(parts, hand));
            }
            if equals.is_empty() {
                break;
            }
            add_below(parts, own);
            equals.iter().for_each(|&hand| row[place(hand)].beaten = avoiding(parts, hand));
            add_below(parts, own + 1);
            let grade = self.grade(own);
            for &hand in equals {
                let showdown = &mut row[place(hand)];
                (showdown.tied, showdown.grade) = (avoiding(parts, hand) - showdown.beaten, grade);
            }
        }
    }

    /// Where one side's cards are all known, the other's hands are simply visited.
    fn visit(&self, spot: &Spot, dealt: &mut Vec<Dealt>, row: &mut [Showdown]) {
        let Stages { deal, unknown, hidden, .. } = *self.stages;
        let (table, holdings) = (spot.table, &self.stages.holdings[&spot.symmetry]);
        let strength = |cards| evaluate(cards | table.board, deal.ranking);
        let tally = |showdown: &mut Showdown, player, dealer, ways: u32| {
            showdown.beaten += ways * u32::from(dealer < player);
            showdown.tied += ways * u32::from(dealer == player);
            showdown.unqualified += ways * u32::from(dealer < self.qualifier);
        };
        if hidden > 0 {
            let (player, showdown) = (strength(table.player), &mut row[0]);
            let kinds =
                spot.symmetry.kinds().map(|kind| spot.symmetry.cards(kind) & table.unseen());
            let kinds: Vec<_> =
                kinds.filter(|cards| !cards.is_empty()).map(|c| (c, c.len() as u64)).collect();
            for_each_class(&kinds, hidden, table.dealer, 1, &mut |dealer, ways| {
                tally(showdown, player, strength(dealer), ways);
            });
            showdown.grade = self.grade(player.bits());
            return;
        }
        let dealer = (deal.dealer > 0).then(|| strength(table.dealer));
        holdings.deal(table.unseen(), unknown, dealt);
        let hands = row.iter_mut().zip(&dealt[holdings.of_size(unknown)]);
        for (showdown, hand) in hands.filter(|(_, hand)| hand.ways > 0) {
            let player = strength(hand.cards | table.player);
            showdown.grade = self.grade(player.bits());
            match dealer {
                Some(dealer) => tally(showdown, player, dealer, 1),
                None => showdown.beaten = 1,
            }
        }
    }
}

/// Visits each way to add `missing` cards to `held`, from kinds given as their cards and number.
fn for_each_class(
    kinds: &[(CardSet, u64)],
    missing: usize,
    held: CardSet,
    ways: u32,
    visit: &mut impl FnMut(CardSet, u32),
) {
    for (place, &(cards, count)) in kinds.iter().enumerate() {
        let mut held = held;
        for (taken, card) in (1..=missing).zip(cards.singles()) {
            held = held | card;
            let ways = ways * if taken == 1 { count } else { choose(count, taken as u64) } as u32;
            if taken == missing {
                visit(held, ways);
            } else {
                for_each_class(&kinds[place + 1..], missing - taken, held, ways, visit);
            }
        }
    }
}
