//! The public cards, turned one at a time: first the dealer's upcards, then the board.
//!
//! A stage has one number for each position, table by table. [`Stages::back`] sums such numbers
//! over the next card, and [`Stages::forward`] hands them on to it.

use std::iter::Sum;
use std::ops::{AddAssign, Mul, Range, SubAssign};
use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::holdings::{Dealt, Holdings};
use super::size::Budget;
use super::suits::{Key, Kind, Order, Symmetry, Table, one_of};
use crate::Result;
use crate::cards::combinations::choose;
use crate::families::streets::Deal;
use crate::memory::zeros;
use crate::parallel::Progress;
use crate::simd::Simd;

/// An integer wide enough for the sums of a game.
pub trait Number:
    Copy
    + Default
    + Zeroable
    + Ord
    + Send
    + Sync
    + From<i64>
    + Into<i128>
    + AddAssign
    + SubAssign
    + Sum
    + Mul<Output = Self>
{
    const LEAST: Self;
}

impl Number for i64 {
    const LEAST: Self = Self::MIN;
}

impl Number for i128 {
    const LEAST: Self = Self::MIN;
}

/// A table, which stands for all that differ from it in nothing that matters.
pub struct Spot {
    pub table: Table,
    pub symmetry: Symmetry,
    /// The ways to turn the public cards, in order, and come to such a table.
    pub paths: i64,
    /// Its positions, one for each class of the player's unknown cards.
    pub row: Range<usize>,
    links: Range<u32>,
}

/// The turn of a card.
#[derive(Clone, Copy)]
struct Link {
    to: u32,
    view: u16,
    kind: Kind,
    /// How many cards of the kind are unseen.
    copies: u8,
}

/// How hands look once a card is turned: the symmetries before and after, and the suits' new order.
type View = (Symmetry, Symmetry, Order);

#[derive(Default)]
pub struct Stage {
    pub spots: Vec<Spot>,
    pub numbers: FxHashMap<Key, u32>,
    /// Each spot's, grouped by view.
    links: Vec<Link>,
}

impl Stage {
    pub fn positions(&self) -> usize {
        self.spots.last().map_or(0, |spot| spot.row.end)
    }

    /// Each spot with its part of `all`.
    pub fn rows<'a, T>(&'a self, mut all: &'a mut [T]) -> Vec<(&'a Spot, &'a mut [T])> {
        let mut next = |spot: &Spot| all.split_off_mut(..spot.row.len()).unwrap_or_default();
        self.spots.iter().map(|spot| (spot, next(spot))).collect()
    }

    fn links_by_view(&self, spot: &Spot) -> impl Iterator<Item = &[Link]> {
        let links = &self.links[spot.links.start as usize..spot.links.end as usize];
        links.chunk_by(|a, b| a.view == b.view)
    }

    /// The number of the spot for `table`, which is added if it is new.
    fn find(
        &mut self,
        table: Table,
        deal: &Deal,
        budget: &mut Budget,
    ) -> Result<(u32, Symmetry, Order)> {
        let arranged = table.arrange(deal);
        let (symmetry, count) = (arranged.symmetry, self.spots.len() as u32);
        let number = *self.numbers.entry(arranged.key).or_insert(count);
        if number == count {
            budget.add(&table, symmetry)?;
            let table = table.reorder(arranged.order);
            self.spots.push(Spot { table, symmetry, paths: 0, row: 0..0, links: 0..0 });
        }
        Ok((number, symmetry, arranged.order.simplest(symmetry)))
    }
}

/// The tables of every stage, before any hand is looked at.
pub struct Outline {
    stages: Vec<Stage>,
    views: Vec<View>,
}

impl Outline {
    pub fn new(deal: &Deal, known: &Table, mut budget: Budget) -> Result<Self> {
        let mut stages = vec![Stage::default()];
        stages[0].find(*known, deal, &mut budget)?;
        stages[0].spots[0].paths = 1;
        let (mut views, mut view_numbers) = (Vec::new(), FxHashMap::default());
        let upcards = deal.up.saturating_sub(known.dealer.len());
        for turned in 0..upcards + deal.board - known.board.len() {
            let (Stage { spots, links, .. }, mut next) = (&mut stages[turned], Stage::default());
            for spot in spots {
                let first = links.len();
                for kind in spot.symmetry.kinds() {
                    let cards = spot.table.unseen() & spot.symmetry.cards(kind);
                    if cards.is_empty() {
                        continue;
                    }
                    let mut table = spot.table;
                    let place = if turned < upcards { &mut table.dealer } else { &mut table.board };
                    *place = *place | one_of(cards);
                    let (to, symmetry, order) = next.find(table, deal, &mut budget)?;
                    let view = (spot.symmetry, symmetry, order);
                    let view = *view_numbers.entry(view).or_insert_with(|| {
                        views.push(view);
                        views.len() as u16 - 1
                    });
                    next.spots[to as usize].paths += spot.paths * cards.len() as i64;
                    links.push(Link { to, view, kind, copies: cards.len() as u8 });
                }
                links[first..].sort_unstable_by_key(|link| link.view);
                spot.links = first as u32..links.len() as u32;
            }
            stages.push(next);
        }
        Ok(Self { stages, views })
    }
}

/// The stages from the first decision on, and the classes of hands at each.
pub struct Stages {
    pub deal: Deal,
    /// How many cards of the player's, and of the dealer's at the showdown, are not known.
    pub unknown: usize,
    pub hidden: usize,
    pub all: Vec<Stage>,
    pub holdings: FxHashMap<Symmetry, Holdings>,
    holders: FxHashMap<Symmetry, Vec<Vec<u32>>>,
    /// For each view, the place in the later row of each place in the earlier.
    views: Vec<Vec<u32>>,
}

impl Stages {
    /// Starts where `board` cards are seen.
    pub fn new(
        deal: Deal,
        known: &Table,
        board: usize,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Self> {
        let Outline { stages: mut all, views } = Outline::new(&deal, known, budget)?;
        all.drain(..all.len() - 1 - (deal.board - board));
        let unknown = deal.player - known.player.len();
        let hidden = deal.dealer - deal.up.max(known.dealer.len());

        let mut sizes = FxHashMap::default();
        for stage in &all {
            // Only a sweep, on the last stage, needs classes of the dealer's cards.
            let is_swept = stage.links.is_empty() && unknown > 0;
            let size = if is_swept { unknown.max(hidden) } else { unknown };
            sizes.extend(stage.spots.iter().map(|spot| (spot.symmetry, size)));
        }
        let holdings = |(suits, size)| Ok((suits, Holdings::new(suits, size, progress)?));
        let holdings: FxHashMap<_, _> =
            sizes.into_par_iter().map(holdings).collect::<Result<_>>()?;
        let (mut holders, mut used) = (FxHashMap::default(), vec![false; views.len()]);
        for Stage { spots, links, .. } in &mut all {
            let mut end = 0;
            for spot in spots {
                let holdings = &holdings[&spot.symmetry];
                spot.row = end..end + holdings.of_size(unknown).len();
                end = spot.row.end;
                if !links.is_empty() {
                    holders.entry(spot.symmetry).or_insert_with(|| holdings.holders(unknown));
                }
            }
            links.iter().for_each(|link| used[usize::from(link.view)] = true);
        }
        let places = |(before, after, order): View| -> Vec<u32> {
            let (before, after) = (&holdings[&before], &holdings[&after]);
            let first = after.of_size(unknown).start as u32;
            let hands = before.examples[before.of_size(unknown)].iter();
            hands.map(|&hand| after.number(order.apply(hand)) - first).collect()
        };
        let views = views.into_par_iter().zip(used);
        let views =
            views.map(|(view, used)| if used { places(view) } else { Vec::new() }).collect();
        Ok(Self { deal, unknown, hidden, all, holdings, holders, views })
    }

    pub fn last(&self) -> usize {
        self.all.len() - 1
    }

    /// The stage at which `board` cards are seen.
    pub fn showing(&self, board: usize) -> usize {
        self.last() - (self.deal.board - board)
    }

    /// The ways to finish the deal from a position: the board in order, then the dealer's cards.
    pub fn completions(&self, stage: usize) -> i64 {
        let unseen = (self.all[stage].spots[0].table.unseen().len() - self.unknown) as u64;
        let left = unseen - (self.last() - stage) as u64;
        ((left + 1..=unseen).product::<u64>() * choose(left, self.hidden as u64)) as i64
    }

    /// Something for each position of a stage, from its spot and the player's unknown cards.
    /// Positions that cannot be dealt get zero.
    pub fn map<T: Zeroable + Send>(
        &self,
        stage: usize,
        make: impl Fn(&Spot, &Dealt) -> T + Sync,
    ) -> Vec<T> {
        let mut all = zeros(self.all[stage].positions());
        self.all[stage].rows(&mut all).into_par_iter().for_each_init(
            Vec::new,
            |dealt, (spot, row)| {
                let holdings = &self.holdings[&spot.symmetry];
                holdings.deal(spot.table.unseen(), self.unknown, dealt);
                for (place, hand) in row.iter_mut().zip(&dealt[holdings.of_size(self.unknown)]) {
                    if hand.ways > 0 {
                        *place = make(spot, hand);
                    }
                }
            },
        );
        all
    }

    /// For each position of `stage`, the sum of `later` over the cards that can be turned next.
    pub fn back<N: Number>(
        &self,
        stage: usize,
        later: &[N],
        progress: &Progress,
    ) -> Result<Vec<N>> {
        let (here, next) = (&self.all[stage], &self.all[stage + 1]);
        let (mut all, simd) = (zeros(here.positions()), Simd::best());
        here.rows(&mut all).into_par_iter().try_for_each_init(Vec::new, |sums, (spot, row)| {
            let holders = &self.holders[&spot.symmetry];
            // Writing first spares a fault for reading, and another for the copy.
            row.fill(N::default());
            for links in here.links_by_view(spot) {
                let view = &self.views[usize::from(links[0].view)];
                sums.clear();
                for link in links {
                    let later = &later[next.spots[link.to as usize].row.clone()];
                    sums.resize(later.len(), N::default());
                    add_times(sums, later, link.copies, simd);
                    // A card that the player holds cannot be turned.
                    for &hand in &holders[link.kind.index()] {
                        row[hand as usize] -= later[view[hand as usize] as usize];
                    }
                }
                row.iter_mut().zip(view).for_each(|(sum, &place)| *sum += sums[place as usize]);
            }
            progress.check()
        })?;
        Ok(all)
    }

    /// For each position after `stage`, the sum of `earlier` over the ways to come to it.
    pub fn forward(&self, stage: usize, earlier: &[i64], progress: &Progress) -> Result<Vec<i64>> {
        let (here, next) = (&self.all[stage], &self.all[stage + 1]);
        let (mut all, simd) = (zeros(next.positions()), Simd::best());
        all.par_chunks_mut(1 << 18).for_each(|part| part.fill(0));
        let rows: Vec<_> =
            next.rows(&mut all).into_iter().map(|(_, row)| Mutex::new(row)).collect();
        here.spots.par_iter().try_for_each_init(Vec::new, |sums, spot| {
            let (row, holders) = (&earlier[spot.row.clone()], &self.holders[&spot.symmetry]);
            if row.iter().all(|&count| count == 0) {
                return Ok(());
            }
            for links in here.links_by_view(spot) {
                let view = &self.views[usize::from(links[0].view)];
                sums.clear();
                sums.resize(next.spots[links[0].to as usize].row.len(), 0);
                row.iter().zip(view).for_each(|(count, &place)| sums[place as usize] += count);
                for link in links {
                    let later = rows[link.to as usize].lock();
                    let mut later = later.unwrap_or_else(PoisonError::into_inner);
                    add_times(&mut later, sums, link.copies, simd);
                    for &hand in &holders[link.kind.index()] {
                        later[view[hand as usize] as usize] -= row[hand as usize];
                    }
                }
            }
            progress.check()
        })?;
        drop(rows);
        Ok(all)
    }
}

/// Constant factors become shifts and additions, which every processor does in vectors.
#[inline]
fn add_times<N: Number>(sums: &mut [N], terms: &[N], times: u8, simd: Simd) {
    simd.vectorize(
        #[inline(always)]
        || {
            let pairs = sums.iter_mut().zip(terms);
            match times {
                1 => pairs.for_each(|(sum, &term)| *sum += term),
                2 => pairs.for_each(|(sum, &term)| *sum += term * N::from(2)),
                3 => pairs.for_each(|(sum, &term)| *sum += term * N::from(3)),
                _ => pairs.for_each(|(sum, &term)| *sum += term * N::from(4)),
            }
        },
    );
}
