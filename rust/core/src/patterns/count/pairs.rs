//! Two hands from one deck, class against class.
//!
//! Call a hand's set of lines its kind, and let `N(S)` count by kind the hands that hold the cards
//! `S`. The pairs of hands that share no card are the sum over every `S` of `±N₁(S) N₂(S)`. `N` is
//! found directly for an `S` that lacks one card or none, and for a smaller `S` by adding up those
//! of one card more. Each `S` stands for all that differ from it by the names of suits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::{Cells, Classes, Counts, Group, Plan, count_group};
use crate::parallel::Progress;
use crate::patterns::{Lines, Pool};
use crate::{CardSet, Result};

/// The most numbers that the tables of one size of `S` may hold.
const MAX_CELLS: f64 = (1 << 25) as f64;

struct Side<'a> {
    group: Group<'a>,
    size: usize,
    kinds: Vec<Lines>,
    numbers: FxHashMap<Lines, usize>,
}

/// For each class of one size, by kind: the sum over its sets of the `N` of each with a card more.
struct Level {
    rows: FxHashMap<CardSet, usize>,
    sums: [Vec<AtomicU64>; 2],
}

/// One `N`, of which few numbers are not zero.
struct Profile {
    hands: Vec<u64>,
    kinds: Vec<usize>,
}

impl Profile {
    #[inline(always)]
    fn add(&mut self, kind: usize, hands: u64) {
        if self.hands[kind] == 0 {
            self.kinds.push(kind);
        }
        self.hands[kind] += hands;
    }
}

/// `None` if the hands are of too many kinds.
pub(super) fn count(plan: &Plan, places: [Pool; 2], progress: &Progress) -> Result<Option<Counts>> {
    let side = |places: Pool| -> Result<Side> {
        let group = plan.group(places, Pool::NONE, 0);
        let kinds: Vec<_> = count_group(plan, &group, places, progress)?.into_keys().collect();
        Ok(Side {
            group,
            size: places.dealt(),
            numbers: kinds.iter().copied().zip(0..).collect(),
            kinds,
        })
    };
    let sides = [side(places[0])?, side(places[1])?];
    let of_size = |size| Classes { size, suited_from: 0, ..plan.classes(plan.read()) };
    let (widths, sizes) = (sides.each_ref().map(|side| side.kinds.len()), places.map(Pool::dealt));
    let stored = |n: usize| of_size(sizes[n].saturating_sub(2)).estimate() * widths[n] as f64;
    if stored(0) + stored(1) + (widths[0] * widths[1] * 8) as f64 > MAX_CELLS {
        return Ok(None);
    }

    let (smaller, larger) = (sizes[0].min(sizes[1]), sizes[0].max(sizes[1]));
    let (deck, all) = (plan.matcher.layout.deck(), plan.matcher.all);
    let mut pairs = vec![0_i128; widths[0] * widths[1]];
    let mut level = Level { rows: FxHashMap::default(), sums: Default::default() };
    for size in (0..=smaller.max(larger - 1)).rev() {
        let classes = of_size(size);
        let feeds = [0, 1].map(|n| (1..sizes[n]).contains(&size));
        let below = Level::new(
            of_size(size.saturating_sub(1)),
            [0, 1].map(|n| widths[n] * usize::from(feeds[n])),
            progress,
        )?;
        let start = || {
            let profiles = widths.map(|width| Profile { hands: vec![0; width], kinds: Vec::new() });
            (vec![0_i128; pairs.len()], profiles, Cells::default())
        };
        let shares = classes.visit(progress, start, |(terms, profiles, cells), cards, sets| {
            for (n, (side, profile)) in sides.iter().zip(&mut *profiles).enumerate() {
                profile.kinds.drain(..).for_each(|kind| profile.hands[kind] = 0);
                let mut add = |_: &mut Cells, lines, ways| profile.add(side.numbers[&lines], ways);
                match side.size.checked_sub(size) {
                    None => {}
                    Some(0) => side.group.each(cards, cells, all, &mut add),
                    Some(1) => (deck - cards)
                        .singles()
                        .for_each(|card| side.group.each(cards | card, cells, all, &mut add)),
                    Some(lacking) => {
                        let sums = level.row(n, level.rows[&classes.canonical(cards)], widths[n]);
                        for (kind, sum) in sums.iter().map(|sum| sum.load(Relaxed)).enumerate() {
                            if sum != 0 {
                                profile.add(kind, sum / (sets * lacking as u64));
                            }
                        }
                    }
                }
            }
            let [first, second] = &*profiles;
            for &a in &first.kinds {
                for &b in &second.kinds {
                    terms[a * widths[1] + b] +=
                        i128::from(sets * first.hands[a]) * i128::from(second.hands[b]);
                }
            }
            for card in cards.singles().filter(|_| feeds != [false; 2]) {
                let row = below.rows[&classes.canonical(cards - card)];
                for (n, profile) in profiles.iter().enumerate().filter(|&(n, _)| feeds[n]) {
                    let sums = below.row(n, row, widths[n]);
                    for &kind in &profile.kinds {
                        sums[kind].fetch_add(sets * profile.hands[kind], Relaxed);
                    }
                }
            }
        })?;
        for (terms, ..) in shares {
            pairs.iter_mut().zip(terms).for_each(|(sum, term)| *sum += [term, -term][size % 2]);
        }
        level = below;
    }

    let mut counts = Counts::new();
    for (cell, &deals) in pairs.iter().enumerate().filter(|&(_, &deals)| deals != 0) {
        let lines = sides[0].kinds[cell / widths[1]] & sides[1].kinds[cell % widths[1]];
        *counts.entry(lines).or_default() += deals as u128;
    }
    Ok(Some(counts))
}

impl Level {
    fn new(classes: Classes, widths: [usize; 2], progress: &Progress) -> Result<Self> {
        let mut rows = FxHashMap::default();
        if widths != [0; 2] {
            let note = |found: &mut Vec<_>, cards, _| found.push(classes.canonical(cards));
            rows.extend(classes.visit(progress, Vec::new, note)?.into_iter().flatten().zip(0..));
        }
        let sums = widths.map(|width| (0..width * rows.len()).map(|_| AtomicU64::new(0)).collect());
        Ok(Self { rows, sums })
    }

    #[inline]
    fn row(&self, side: usize, row: usize, width: usize) -> &[AtomicU64] {
        &self.sums[side][row * width..][..width]
    }
}
