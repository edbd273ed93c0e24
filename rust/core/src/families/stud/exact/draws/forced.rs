//! Five new cards that must be raised.
//!
//! With no decision to make, the dealer's flushes need not be put right for each draw. Each flush
//! is put right once, against all the hands that the player can draw beside it, and so is each of
//! the player's flushes.

use super::both_suited::BothSuited;
use super::deck::{Deck, WHOLE};
use super::discard::{AT_ONCE, ByNeeds, Discard, places_of};
use super::row::{ALL_RANKS, Row, Sums, Totals};
use crate::Category;
use crate::cards::combinations::choose;
use crate::families::stud::exact::ranks::Class;
use crate::families::stud::{LOWEST_QUALIFIER, Outcome};
use crate::simd::Simd;

/// The draws that are possible beside any one hand of the dealer's.
const DRAWS: i32 = choose(42, 5) as i32;

pub struct Forced {
    hand: [u8; 5],
    by_ranks: Totals,
    dealer_flushes: ByNeeds,
    /// The player's, in the upcard's suit and in another.
    player_flushes: [ByNeeds; 2],
}

impl Forced {
    pub fn new(discard: &Discard) -> Self {
        let (mut by_ranks, mut dealer_flushes) = (Totals::default(), ByNeeds::new());
        let mut player_flushes = [ByNeeds::new(), ByNeeds::new()];
        let Discard { hand, draws, rivals, flushes, classes, .. } = discard;
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for (draws, rivals) in draws.chunks(AT_ONCE).zip(rivals.chunks(AT_ONCE)) {
                    let mut sums = Sums::default();
                    for (drawn, rivals) in draws.iter().zip(rivals) {
                        let category = classes[drawn.pattern.class(false)].strength.category();
                        discard.record(rivals, category, discard.ways(drawn), &mut sums);
                    }
                    by_ranks.add(&sums);
                }
                for (number, as_flush) in flushes {
                    let dealt = &draws[*number];
                    let (needs, mixed, flush) = (
                        places_of(*hand, dealt.mask),
                        &classes[dealt.pattern.class(false)],
                        &classes[dealt.pattern.class(true)],
                    );
                    for (by_needs, upcards) in
                        player_flushes.iter_mut().zip([!dealt.mask, ALL_RANKS])
                    {
                        let (sums, once) = (&mut by_needs.0[needs], Row::at(upcards, 1));
                        discard.record(as_flush, flush.strength.category(), once, sums);
                        discard.record(
                            &rivals[*number],
                            mixed.strength.category(),
                            Row::ZERO - once,
                            sums,
                        );
                    }
                    // The flushes that the player can draw are also those that the dealer can hold.
                    let deck = Deck::new(dealt.left);
                    let mut totals = [0; Category::FiveAces as usize];
                    for (total, category) in totals.iter_mut().zip(Category::ALL) {
                        *total = deck.total(category)[WHOLE];
                    }
                    let flush = against(&deck, &totals, flush);
                    let mixed = against(&deck, &totals, mixed);
                    let sums = &mut dealer_flushes.0[needs];
                    for outcome in 0..Outcome::COUNT {
                        sums[outcome] += Row::at(dealt.mask, flush[outcome] - mixed[outcome]);
                    }
                }
                for by_needs in player_flushes.iter_mut().chain([&mut dealer_flushes]) {
                    by_needs.sum_up();
                }
            },
        );
        Self { hand: *hand, by_ranks, dealer_flushes, player_flushes }
    }

    /// The same as [`Discard::unsuited`].
    pub fn unsuited(&self, dead: u16) -> Totals {
        let mut totals = self.by_ranks.clone();
        self.dealer_flushes.avoiding(places_of(self.hand, dead), &mut totals);
        totals
    }

    /// The correction for flushes in the upcard's suit, or in another where these ranks are `held`.
    pub fn suited(&self, dead: u16, held: Option<u16>, both: &BothSuited) -> Totals {
        let (flushes, mut totals) =
            (&self.player_flushes[usize::from(held.is_some())], Totals::default());
        flushes.avoiding(places_of(self.hand, held.unwrap_or(dead)), &mut totals);
        both.correct(dead, held, &mut totals);
        totals
    }
}

/// The outcomes of all the hands of a deck, which has these `totals` by category, against the
/// dealer's.
#[inline(always)]
fn against(deck: &Deck, totals: &[i32], dealer: &Class) -> [i32; Outcome::COUNT] {
    let mut counts = [0; Outcome::COUNT];
    if dealer.strength < LOWEST_QUALIFIER {
        counts[Outcome::DealerDoesNotQualify.index()] = DRAWS;
        return counts;
    }
    let (category, tied) = (dealer.strength.category(), deck.equal(dealer)[WHOLE]);
    let first_win = Outcome::Win(category).index();
    counts[first_win..].copy_from_slice(&totals[category as usize..]);
    counts[first_win] -= deck.lower(dealer)[WHOLE] + tied;
    counts[Outcome::Tie.index()] = tied;
    counts[Outcome::DealerWins.index()] = DRAWS - counts.iter().sum::<i32>();
    counts
}
