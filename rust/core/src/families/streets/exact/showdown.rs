//! The dealer's hands against each of the player's, once the board is complete.
//!
//! The hands of a table are swept from the weakest up, keeping for each few cards the number of the
//! dealer's hands so far that hold them. Those that hold none of the player's cards then follow by
//! inclusion and exclusion over the subsets of the player's cards.

use std::cmp::Ordering::{Equal, Greater, Less};

use bytemuck::Zeroable;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::holdings::{Dealt, Holdings};
use super::stages::{Spot, Stages};
use crate::cards::combinations::choose;
use crate::families::streets::{RESULTS, result};
use crate::memory::{prefetch, zeros};
use crate::parallel::Progress;
use crate::simd::Simd;
use crate::{CardSet, Ranking, Result, Strength, evaluate};

/// A position's final hand, and how many of the dealer's hands are of each sort against it.
/// All are zero where the position cannot be dealt.
#[derive(Clone, Copy)]
pub struct Showdown {
    pub beaten: u32,
    pub tied: u32,
    pub unqualified: u32,
    /// How many of the cuts the player's hand reaches.
    pub grade: u32,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Showdown {}

/// The number of each result, from the dealer's hands in all, beaten, tied and unqualified.
#[inline]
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
    let counter = Counter { stages, qualifier, cuts, progress };
    let mut subsets = FxHashMap::default();
    if stages.unknown > 0 && stages.hidden > 0 {
        for Spot { symmetry, .. } in &last.spots {
            let new = || Subsets::new(&stages.holdings[symmetry], [stages.unknown, stages.hidden]);
            subsets.entry(*symmetry).or_insert_with(new);
        }
    }
    let (mut all, simd) = (zeros(last.positions()), Simd::best());
    last.rows(&mut all).into_par_iter().try_for_each_init(Room::default, |room, (spot, row)| {
        row.fill(Showdown::zeroed());
        match subsets.get(&spot.symmetry) {
            Some(subsets) => simd.vectorize(
                #[inline(always)]
                || counter.sweep(spot, subsets, room, row),
            )?,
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
            let mut numbers = zeros(hands.len() * places.len());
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

    fn of_size(&self, size: usize) -> Lists<'_> {
        let (count, numbers) = &self.lists[size];
        Lists { count: *count, numbers }
    }
}

/// The subsets of the classes of one size.
#[derive(Clone, Copy)]
struct Lists<'a> {
    count: usize,
    numbers: &'a [u32],
}

impl<'a> Lists<'a> {
    #[inline(always)]
    fn of(self, place: usize) -> &'a [u32] {
        &self.numbers[place * self.count..][..self.count]
    }

    /// Whether they are too many to stay in the cache.
    #[inline(always)]
    fn is_large(self) -> bool {
        self.numbers.len() > 1 << 16
    }
}

/// How many hands ahead a sweep asks for memory.
const AHEAD: usize = 8;

/// A multiple of the number of hands in any class that both sides could hold.
const SCALE: u32 = 12u32.pow(6);

/// One class of subsets in a sweep.
#[derive(Clone, Copy)]
struct Part {
    /// The dealer's hands so far, each once for every subset of it that is in the class.
    hands: u32,
    /// [`SCALE`] over the size of the class, with the sign of its term.
    share: i32,
}

/// A strength, and below it the place of a class that has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    #[inline(always)]
    fn strength(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Sorts the hands that can be dealt by their strength `with` some more cards.
#[inline(always)]
fn rank(ranked: &mut Vec<Ranked>, hands: &[Dealt], with: CardSet, ranking: Ranking) {
    ranked.clear();
    for (place, hand) in (0..).zip(hands).filter(|(_, hand)| hand.ways > 0) {
        ranked.push(Ranked(u64::from(evaluate(hand.cards | with, ranking).bits()) << 32 | place));
    }
    ranked.sort_unstable();
}

/// The dealer's hands of one table, up to some strength.
struct Sweep<'a> {
    parts: &'a mut [Part],
    player: Lists<'a>,
    dealer: Lists<'a>,
    dealt: &'a [Dealt],
    /// The dealer's hands that are still to come.
    rest: &'a [Ranked],
}

impl Sweep<'_> {
    #[inline(always)]
    fn add_below(&mut self, strength: u32) {
        while let [hand, rest @ ..] = self.rest
            && hand.strength() < strength
        {
            if let Some(later) = rest.get(AHEAD).filter(|_| self.dealer.is_large()) {
                prefetch(self.dealer.of(later.place()));
                prefetch(&self.dealt[later.place()..][..1]);
            }
            let ways = self.dealt[hand.place()].ways;
            for &part in self.dealer.of(hand.place()) {
                self.parts[part as usize].hands += ways;
            }
            self.rest = rest;
        }
    }

    /// How many of them share no card with a hand of the player's.
    #[inline(always)]
    fn avoiding(&self, place: usize) -> u32 {
        let mut sum = 0;
        for &part in self.player.of(place) {
            let Part { hands, share } = self.parts[part as usize];
            sum += i64::from(hands) * i64::from(share);
        }
        (sum as u64 / u64::from(SCALE)) as u32
    }
}

/// What a thread reuses from table to table.
#[derive(Default)]
struct Room {
    dealt: Vec<Dealt>,
    parts: Vec<Part>,
    players: Vec<Ranked>,
    dealers: Vec<Ranked>,
}

struct Counter<'a> {
    stages: &'a Stages,
    qualifier: Strength,
    cuts: &'a [Strength],
    progress: &'a Progress,
}

impl Counter<'_> {
    fn grade(&self, strength: u32) -> u32 {
        self.cuts.partition_point(|cut| cut.bits() <= strength) as u32
    }

    #[inline(always)]
    fn sweep(
        &self,
        spot: &Spot,
        subsets: &Subsets,
        room: &mut Room,
        row: &mut [Showdown],
    ) -> Result<()> {
        let Stages { deal, unknown, hidden, .. } = *self.stages;
        let (table, holdings) = (spot.table, &self.stages.holdings[&spot.symmetry]);
        let Room { dealt, parts, players, dealers } = room;
        holdings.deal(table.unseen(), unknown.max(hidden), dealt);
        parts.clear();
        for size in 0..=unknown.min(hidden) {
            let sign = if size % 2 == 0 { 1 } else { -1 };
            let share = |part: &Dealt| sign * (SCALE / part.ways.max(1)) as i32;
            parts.extend(
                dealt[holdings.of_size(size)].iter().map(|p| Part { hands: 0, share: share(p) }),
            );
        }
        let [own, others] = [unknown, hidden].map(|size| &dealt[holdings.of_size(size)]);
        rank(players, own, table.player | table.board, deal.ranking);
        let is_mirrored = (unknown, table.player) == (hidden, table.dealer);
        if !is_mirrored {
            rank(dealers, others, table.dealer | table.board, deal.ranking);
        }
        let rest = if is_mirrored { &*players } else { &*dealers };
        let (player, dealer) = (subsets.of_size(unknown), subsets.of_size(hidden));
        let mut sweep = Sweep { parts, player, dealer, dealt: others, rest };

        let mut qualifier = Some(self.qualifier.bits()).filter(|&least| least > 0);
        let (mut next, mut grade) = (0, 0);
        loop {
            self.progress.check()?;
            // Even if no hand of the player's reaches the qualifier, this does in the end.
            let strength = players.get(next).map_or(u32::MAX, |hand| hand.strength());
            if let Some(least) = qualifier.take_if(|least| *least <= strength) {
                sweep.add_below(least);
                for (place, showdown) in
                    row.iter_mut().enumerate().filter(|&(place, _)| own[place].ways > 0)
                {
                    showdown.unqualified = sweep.avoiding(place);
                }
            }
            if next == players.len() {
                return Ok(());
            }
            sweep.add_below(strength);
            let first = next;
            while let Some(hand) = players.get(next).filter(|hand| hand.strength() == strength) {
                if let Some(later) = players.get(next + AHEAD).filter(|_| player.is_large()) {
                    prefetch(player.of(later.place()));
                    prefetch(&row[later.place()..][..1]);
                }
                row[hand.place()].beaten = sweep.avoiding(hand.place());
                next += 1;
            }
            sweep.add_below(strength + 1);
            while self.cuts.get(grade).is_some_and(|cut| cut.bits() <= strength) {
                grade += 1;
            }
            for hand in &players[first..next] {
                let showdown = &mut row[hand.place()];
                showdown.tied = sweep.avoiding(hand.place()) - showdown.beaten;
                showdown.grade = grade as u32;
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
