//! Ruling out the settings that cannot be best, before any is counted exactly.
//!
//! Most of a hand's settings are undominated, yet few are close. One setting gains on another from
//! each dealer's hand whose front lies between their fronts, and gives way on each whose back lies
//! between their backs. Those two numbers can be bounded cheaply: with card removal by ranks, in
//! bands of fronts and of backs, and allowing for every flush that could enter or leave a band.

use rayon::prelude::*;

use super::candidates::Staircases;
use super::multisets::{Multisets, dealer_ways, player_ways};
use super::point::front_place;
use super::{Dealer, Prices};
use crate::families::pai_gow::Score;
use crate::families::pai_gow::class::{
    Class, arranged_rank_class, census, classes, flush_classes, rank_classes,
};
use crate::memory::zeros;
use crate::parallel::Progress;
use crate::{CardSet, Result};

const BANDS: usize = 96;
const FRONT: usize = 0;
const BACK: usize = 1;
const STEPS: usize = 1024;

/// The terms for six and seven shared cards would fill most of the table. They add to the bands
/// no more than this in all: seven sets of six, each with any other card.
const LEFT_OUT: i32 = 7 * 47;

/// A number for each band of fronts, and for each band of backs.
type Bands = [[i32; BANDS]; 2];

/// The scores that may be best for some hand of each class.
pub(super) struct Shortlist(Vec<(u32, Score)>);

impl Shortlist {
    /// The steps that [`Self::new`] takes, for its caller to announce.
    pub const STEPS: u64 = STEPS as u64;

    pub fn new(dealer: &Dealer, prices: Prices, progress: &Progress) -> Result<Self> {
        let (bounds, staircases) =
            rayon::join(|| Bounds::new(dealer), || Staircases::new(dealer.way.ranking));
        let mut by_ranks: Vec<_> =
            classes().iter().map(|class| (arranged_rank_class(class.cards), class)).collect();
        by_ranks.par_sort_unstable_by_key(|&(ranks, _)| ranks);
        let runs = (0..STEPS).into_par_iter().with_max_len(8).map(|step| {
            progress.advance(1)?;
            let run = &by_ranks[by_ranks.len() * step / STEPS..by_ranks.len() * (step + 1) / STEPS];
            Ok(dealer.simd.vectorize(
                #[inline(always)]
                || bounds.shortlist(dealer, &staircases, prices, run),
            ))
        });
        let mut kept = runs.collect::<Result<Vec<_>>>()?.concat();
        kept.par_sort_by_key(|&(class, _)| class);
        Ok(Self(kept))
    }

    /// A class's scores, with falling fronts.
    pub fn of(&self, class: &Class) -> impl Iterator<Item = Score> {
        let rest = &self.0[self.0.partition_point(|&(number, _)| number < class.number)..];
        rest.iter().take_while(|&&(number, _)| number == class.number).map(|&(_, score)| score)
    }
}

struct Bounds {
    /// Where each band of backs starts, and the last ends. Each front has a band of its own.
    edges: [u32; BANDS + 1],
    scores: Vec<Score>,
    /// By the dealer's ranks alone: a term of the inclusion and exclusion for each multiset of up to
    /// five.
    terms: Vec<Bands>,
    /// The flushes in the whole deck that belong in a band which their ranks miss, and the reverse.
    entering: Bands,
    leaving: Bands,
}

fn keys(score: Score) -> [u32; 2] {
    [front_place(score).into(), score.back().bits()]
}

impl Bounds {
    fn new(dealer: &Dealer) -> Self {
        let (scores, hands) =
            (dealer.showdown.dealer_scores(&dealer.way), census(CardSet::PAI_GOW_DECK));
        let mut bounds = Self {
            edges: equal_bands(&scores, &hands),
            scores,
            terms: Vec::new(),
            entering: [[0; BANDS]; 2],
            leaving: [[0; BANDS]; 2],
        };
        (bounds.terms, [bounds.entering, bounds.leaving]) =
            rayon::join(|| bounds.terms(), || bounds.moved_flushes(&hands));
        bounds
    }

    fn terms(&self) -> Vec<Bands> {
        let mut terms: Vec<Bands> = zeros(Multisets::<14>::up_to(5));
        let mut multisets = Multisets::<14>::new();
        for class in rank_classes() {
            if let Some([front, back]) = self.bands(class.number as usize) {
                let rows = multisets.within(class.cards.into(), 1, dealer_ways);
                for &(row, ways) in rows {
                    if let Some(term) = terms.get_mut(row as usize) {
                        term[FRONT][front] += ways;
                        term[BACK][back] += ways;
                    }
                }
            }
        }
        terms
    }

    /// Those that enter each band, and those that leave it.
    fn moved_flushes(&self, hands: &[u32]) -> [Bands; 2] {
        let [mut entering, mut leaving] = [[[0; BANDS]; 2]; 2];
        for class in flush_classes() {
            let number = class.number as usize;
            let (truly, by_ranks) =
                (self.bands(number), self.bands(arranged_rank_class(class.cards)));
            for axis in [FRONT, BACK] {
                let [to, from] = [truly, by_ranks].map(|bands| bands.map(|bands| bands[axis]));
                if to != from {
                    let moved = hands[number] as i32;
                    to.into_iter().for_each(|band| entering[axis][band] += moved);
                    from.into_iter().for_each(|band| leaving[axis][band] += moved);
                }
            }
        }
        [entering, leaving]
    }

    /// The bands of a dealer's class. One that pushes the round has none.
    fn bands(&self, class: usize) -> Option<[usize; 2]> {
        let score = Some(self.scores[class]).filter(|&score| score != Score::PUSH)?;
        let [front, back] = keys(score);
        Some([front as usize, self.edges_around(back).0])
    }

    /// The nearest edges at or below `key`, and at or above it.
    #[inline(always)]
    fn edges_around(&self, key: u32) -> (usize, usize) {
        let below = self.edges.partition_point(|&edge| edge <= key) - 1;
        (below, below + usize::from(self.edges[below] != key))
    }

    /// The least and the most hands in the bands below each edge, once the player holds `class`.
    #[inline(always)]
    fn running_totals(&self, class: &Class) -> [[(i32, i32); BANDS + 1]; 2] {
        let (mut multisets, mut hands) = (Multisets::<14>::new(), [[0_i32; BANDS]; 2]);
        let rows = multisets.within(class.cards.into(), 1, player_ways);
        for &(row, ways) in rows {
            let Some(terms) = self.terms.get(row as usize) else { continue };
            for (hands, &term) in hands.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
                *hands = hands.wrapping_add(term.wrapping_mul(ways));
            }
        }
        let mut totals = [[(0, 0); BANDS + 1]; 2];
        for (axis, totals) in totals.iter_mut().enumerate() {
            for (band, &hands) in hands[axis].iter().enumerate() {
                let least = totals[band].0 + (hands - self.leaving[axis][band]).max(0);
                totals[band + 1] = (least, totals[band].1 + hands + self.entering[axis][band]);
            }
        }
        totals
    }

    /// `run` holds classes beside their rank classes, by which it is sorted.
    #[inline(always)]
    fn shortlist(
        &self,
        dealer: &Dealer,
        staircases: &Staircases,
        prices: Prices,
        run: &[(usize, &Class)],
    ) -> Vec<(u32, Score)> {
        let (mut kept, mut scores, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let (copy, (small, large)) = (u32::from(dealer.showdown.banker), prices.gains());
        for alike in run.chunk_by(|a, b| a.0 == b.0) {
            let totals = self.running_totals(alike[0].1);
            for (_, class) in alike {
                staircases.of(class, &mut scores);
                edges.clear();
                for &score in &scores {
                    let [front, back] = keys(score);
                    let front = (front + copy) as usize;
                    edges.push([(front, front), self.edges_around(back + copy)]);
                }
                // Whether one setting's lead on an axis is sure to outweigh its lag on the other.
                let outweighs = |axis: usize, one: usize, other: usize| {
                    let (lead, lag) = (&totals[axis], &totals[1 - axis]);
                    let (one, other) = (edges[one], edges[other]);
                    let least = lead[one[axis].0].0 - lead[other[axis].1].0;
                    let most = lag[other[1 - axis].1].1 - lag[one[1 - axis].0].1 + LEFT_OUT;
                    small * i128::from(least) > large * i128::from(most)
                };
                for (n, &score) in scores.iter().enumerate() {
                    if !(0..n).any(|one| outweighs(FRONT, one, n))
                        && !(n + 1..scores.len()).any(|one| outweighs(BACK, one, n))
                    {
                        kept.push((class.number, score));
                    }
                }
            }
        }
        kept
    }
}

/// Edges between backs that put about as many of the dealer's hands in each band.
fn equal_bands(scores: &[Score], hands: &[u32]) -> [u32; BANDS + 1] {
    let mut backs: Vec<_> = scores.iter().zip(hands).map(|(s, &n)| (s.back().bits(), n)).collect();
    backs.par_sort_unstable();
    let share = hands.iter().sum::<u32>() / BANDS as u32 + 1;
    let (mut edges, mut band, mut below) = ([u32::MAX; BANDS + 1], 0, 0);
    edges[0] = 0;
    for (back, hands) in backs {
        if below >= (band + 1) * share && back > edges[band as usize] {
            band += 1;
            edges[band as usize] = back;
        }
        below += hands;
    }
    edges
}
