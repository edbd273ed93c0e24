//! Five new cards that are a flush, against a dealer's flush.
//!
//! Each side's flushes are first put right as if the other had none. What is then still wrong
//! depends only on the ranks that the first hand held in the two suits, so many hands share it.

use rustc_hash::FxHashMap;

use super::row::{ALL_RANKS, Rivals, Row, Totals};
use super::suit::SUITS;
use crate::Category::{self, *};
use crate::cards::combinations::Subsets;
use crate::families::stud::Outcome;
use crate::families::stud::exact::ranks::{Class, RANKS};
use crate::once::OnceBox;
use crate::simd::Simd;

/// What five different ranks can be.
const CATEGORIES: [Category; 5] = [HighCard, Straight, Flush, StraightFlush, RoyalFlush];

/// The change in the wins of each of [`CATEGORIES`], and then in ties. Losses make up the rest.
type Change = [Row; 6];

/// By the ranks that the hand held in the upcard's suit. Each is counted when first needed.
pub struct BothSuited(Vec<OnceBox<Changes>>);

struct Changes {
    in_up_suit: Change,
    /// By the ranks held in that suit.
    in_other_suit: FxHashMap<u16, Change>,
}

impl BothSuited {
    pub fn new() -> Self {
        Self((0..=ALL_RANKS).map(|_| OnceBox::new()).collect())
    }

    /// For the player's flushes in the upcard's suit, or in another where these ranks were `held`.
    pub fn correct(&self, dead: u16, held: Option<u16>, totals: &mut Totals) {
        let changes = self.0[usize::from(dead)].get_or_init(|| Box::new(Changes::new(dead)));
        let change = held.map_or(&changes.in_up_suit, |held| &changes.in_other_suit[&held]);
        let outcomes = CATEGORIES.map(Outcome::Win).into_iter().chain([Outcome::Tie]);
        for (outcome, row) in outcomes.zip(change) {
            for (up, &count) in row.iter().enumerate() {
                totals.0[outcome.index()][up] += i64::from(count);
                totals.0[Outcome::DealerWins.index()][up] -= i64::from(count);
            }
        }
    }
}

impl Changes {
    fn new(dead: u16) -> Self {
        let (suits, pool) = (&*SUITS, ALL_RANKS & !dead);
        let classes =
            RANKS.patterns.iter().map(|p| [false, true].map(|f| &RANKS.classes[p.class(f)]));
        let draws: Vec<_> =
            classes.filter(|[_, flush]| flush.strength.category().is_suited()).collect();
        let sizes = 0..=5 - dead.count_ones() as usize;
        let holdings: Vec<_> = sizes.flat_map(|size| Subsets::new(13, size)).collect();
        let mut in_up_suit = Change::default();
        let mut sums = vec![Change::default(); holdings.len()];
        let place = |class: &Class| {
            CATEGORIES.iter().position(|&each| each == class.strength.category()).unwrap_or(0)
        };
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for &[mixed, flush] in &draws {
                    let (places, none) = ([place(mixed), place(flush)], Rivals::default());
                    let (before, after) =
                        (suits.correct(&none, mixed, pool), suits.correct(&none, flush, pool));
                    for (&held, sum) in holdings.iter().zip(&mut sums) {
                        if held as u16 & flush.mask == 0 {
                            add(sum, places, &before, &after);
                        }
                    }
                    if dead & flush.mask == 0 {
                        let pool = pool & !flush.mask;
                        let (before, after) =
                            (suits.correct(&none, mixed, pool), suits.correct(&none, flush, pool));
                        add(&mut in_up_suit, places, &before, &after);
                    }
                }
            },
        );
        let holdings = holdings.into_iter().map(|held| held as u16);
        Self { in_up_suit, in_other_suit: holdings.zip(sums).collect() }
    }
}

#[inline(always)]
fn add(sum: &mut Change, [mixed, flush]: [usize; 2], before: &Rivals, after: &Rivals) {
    sum[mixed] = sum[mixed] - before.beaten;
    sum[flush] += after.beaten;
    sum[5] += after.tied - before.tied;
}
