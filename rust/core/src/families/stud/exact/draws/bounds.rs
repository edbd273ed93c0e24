//! The most that a discard can net in a deal, before its fee, for each rank of upcard.
//!
//! A discard takes away the dealer's hands that hold one of its cards. Taking away each card's in
//! turn takes some twice; there are few of those, and they are put back at the best price. The
//! bound is then a sum over the cards discarded, each term of which depends on the new hand alone.
//! So its sum over all draws follows by inclusion and exclusion, from a table.

use rayon::prelude::*;

use super::Fees;
use super::discard::Discard;
use crate::Category::{Flush, RoyalFlush, StraightFlush};
use crate::cards::combinations::choose;
use crate::families::stud::LOWEST_QUALIFIER;
use crate::families::stud::Outcome::{self, *};
use crate::families::stud::exact::flushes::{CHOOSE, MOST_FLUSHES, STRAIGHTS};
use crate::families::stud::exact::ranks::{Class, PARTS, PATTERNS, RANKS};
use crate::families::stud::exact::sweep::Sweep;
use crate::families::stud::exact::{HOLES, HOLES_AFTER_EXCHANGE, Prices};
use crate::parallel::Progress;
use crate::simd::Simd;
use crate::{Category, Result};

pub type Bound = [f64; 13];

pub struct Bounds {
    prices: [f64; Outcome::COUNT],
    fees: Fees,
    /// By the size of a discard less one and by the rank of one of its cards: for any few ranks,
    /// that card's term summed over the hands that hold them.
    terms: Vec<Vec<Bound>>,
    /// By size: the most that one draw adds if it is a flush, and if it is a straight flush.
    flush_gains: [[f64; 2]; 6],
    /// Far more than floats can lose.
    rounding: f64,
}

impl Bounds {
    pub fn new(prices: &Prices, fees: &Fees, progress: &Progress) -> Result<Self> {
        let (sweep, prices) = (Sweep::new(true, progress)?, prices.0.map(|price| price as f64));
        let amounts = prices.into_iter().chain(fees.by_size.iter().map(|&fee| fee as f64));
        let rounding = 1e-7 * amounts.map(f64::abs).fold(0.0, f64::max);
        let (terms, flush_gains) = Default::default();
        let mut bounds = Self { prices, fees: fees.clone(), terms, flush_gains, rounding };
        bounds.flush_gains = std::array::from_fn(|size| bounds.flush_gains(size));
        let terms = |n: usize| bounds.terms(&sweep, 1 + n / 13, n as u8 % 13);
        bounds.terms = (0..13 * fees.most()).into_par_iter().map(terms).collect();
        Ok(bounds)
    }

    fn terms(&self, sweep: &Sweep, size: usize, discard: u8) -> Vec<Bound> {
        let (cards, hands) = (size as f64, choose(46 - size as u64, 4) as f64);
        let taken_twice = hands - f64::from(HOLES) + cards * choose(45, 3) as f64;
        let mut terms = vec![[0.0; 13]; PARTS + PATTERNS];
        // Cells that are never dealt hold nonsense, which inclusion and exclusion cancels.
        for (terms, pattern) in terms[PARTS..].iter_mut().zip(&RANKS.patterns) {
            let (number, class) = (pattern.class(false), &RANKS.classes[pattern.class(false)]);
            let raising = |discard, up, hands: u32| {
                let cell = sweep.cell(number, discard, up);
                let counts = [cell.unqualified, cell.beaten, cell.tied].map(f64::from);
                self.raising(class.strength.category(), hands.into(), counts)
            };
            let (best, for_flushes) = self.allowances(class);
            for (term, up) in terms.iter_mut().zip(0..) {
                let (with, without) =
                    (raising(None, up, HOLES), raising(Some(discard), up, HOLES_AFTER_EXCHANGE));
                let most = with + cards * (without - with) + taken_twice * best + for_flushes;
                *term = (most / hands).max(self.least(size)) / cards;
            }
        }
        let held = parts();
        for part in (0..PARTS).rev() {
            let missing = f64::from(5 - held[part].iter().sum::<u8>());
            for rank in 0..13 {
                let (left, more) = (4 - held[part][rank], terms[RANKS.with(part, rank as u8)]);
                for (up, term) in terms[part].iter_mut().enumerate() {
                    *term +=
                        more[up] * f64::from(left.saturating_sub((up == rank).into())) / missing;
                }
            }
        }
        terms
    }

    /// For giving up the `places` of five ranks, as if no draw made the player a flush.
    pub fn quick(&self, hand: [u8; 5], places: u8) -> Bound {
        let at = |places: u8| (0..5).filter(move |i| places >> i & 1 != 0).map(move |i| hand[i]);
        let size = places.count_ones() as usize;
        let (draws, mut bound) = (choose(46, size as u64) as f64, [self.rounding; 13]);
        for redrawn in (0..32u8).filter(|redrawn| redrawn & !places == 0) {
            let part = at(!places | redrawn).fold(0, |part, rank| RANKS.with(part, rank));
            let weight = if redrawn.count_ones() % 2 == 0 { 1.0 } else { -1.0 } / draws;
            for discard in at(places) {
                let terms = &self.terms[13 * (size - 1) + usize::from(discard)][part];
                bound.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
            }
        }
        bound
    }

    /// The same but tighter, from the discard's own counts by ranks.
    pub fn close(&self, discard: &Discard) -> Bound {
        let hands = f64::from(discard.hands);
        let (least, mut sums) = (self.least(discard.size) * hands, [0.0; 16]);
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for (drawn, rivals) in discard.draws.iter().zip(&discard.rivals) {
                    let class = &discard.classes[drawn.pattern.class(false)];
                    let (category, ways) = (class.strength.category(), discard.ways(drawn));
                    let (_, for_flushes) = self.allowances(class);
                    for (up, sum) in sums.iter_mut().enumerate() {
                        let counts = [
                            f64::from(rivals.unqualified[up]),
                            f64::from(rivals.beaten[up]),
                            f64::from(rivals.tied[up]),
                        ];
                        let most = self.raising(category, hands, counts) + for_flushes;
                        *sum += f64::from(ways[up]) * if most > least { most } else { least };
                    }
                }
            },
        );
        let deals = hands * choose(46, discard.size as u64) as f64;
        std::array::from_fn(|up| sums[up] / deals + self.rounding)
    }

    /// What flushes can add, where the ranks `kept` share a suit in which the hand `held` those.
    pub fn flushes(&self, kept: u16, held: u16) -> f64 {
        let size = 5 - kept.count_ones() as usize;
        let all = f64::from(CHOOSE[size][13 - held.count_ones() as usize]);
        let straights = STRAIGHTS.iter().filter(|&straight| straight & held == kept).count() as f64;
        let [on_flush, on_straight] = self.flush_gains[size];
        (all - straights) * on_flush + straights * on_straight
    }

    fn flush_gains(&self, size: usize) -> [f64; 2] {
        let gain = |category| {
            let ends = [DealerWins, Tie, DealerDoesNotQualify, Win(category), Fold];
            ends.map(|end| self.price(end)).into_iter().fold(f64::MIN, f64::max) - self.least(size)
        };
        let gains = [gain(Flush), gain(StraightFlush).max(gain(RoyalFlush))];
        gains.map(|gain| gain / choose(46, size as u64) as f64)
    }

    /// The best price that a raised hand can get, and the most that the dealer's flushes can add to
    /// its net by ranks.
    #[inline(always)]
    fn allowances(&self, class: &Class) -> (f64, f64) {
        let (lose, unqualified) = (self.price(DealerWins), self.price(DealerDoesNotQualify));
        let (mut worst, mut best) = (lose.min(unqualified), lose.max(unqualified));
        if class.strength >= LOWEST_QUALIFIER {
            let (tie, win) = (self.price(Tie), self.price(Win(class.strength.category())));
            (worst, best) = (worst.min(tie).min(win), best.max(tie).max(win));
        }
        (best, (best - worst) * f64::from(MOST_FLUSHES))
    }

    /// The least that any hand nets after a discard of `size` cards.
    fn least(&self, size: usize) -> f64 {
        match self.fees.force_raise(size) {
            true => self.prices.into_iter().fold(f64::MAX, f64::min),
            false => self.price(Fold),
        }
    }

    #[inline(always)]
    fn raising(
        &self,
        category: Category,
        hands: f64,
        [unqualified, beaten, tied]: [f64; 3],
    ) -> f64 {
        (hands - unqualified - beaten - tied) * self.price(DealerWins)
            + unqualified * self.price(DealerDoesNotQualify)
            + beaten * self.price(Win(category))
            + tied * self.price(Tie)
    }

    #[inline(always)]
    fn price(&self, outcome: Outcome) -> f64 {
        self.prices[outcome.index()]
    }
}

/// The cards of each rank in each part.
fn parts() -> Vec<[u8; 13]> {
    let mut held = vec![[0; 13]; PARTS + PATTERNS];
    for (part, rank) in (0..PARTS).flat_map(|part| (0..13).map(move |rank| (part, rank))) {
        let more = RANKS.with(part, rank);
        held[more] = held[part];
        held[more][usize::from(rank)] += 1;
    }
    held
}
