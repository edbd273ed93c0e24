//! Pai Gow with more on the table: other seats, a rotating bank, or side bets.

use std::ops::Range;

use super::setter::look_up;
use super::{Classes, PaiGow};
use crate::families::pai_gow::exact::lines::{ROYAL_MATCH, class_lines, lines};
use crate::families::pai_gow::{Outcome, Score, Showdown};
use crate::simulate::steps::{Steps, hand};
use crate::simulate::{BATCH, Column, Dealer, Game, Key, Tally, batches};
use crate::{Error, Result};

const MAX_SEATS: usize = 5;

/// Who is at the table, and what the first seat bets on.
#[derive(Clone, Copy, Debug)]
pub struct Seating {
    /// The seats taken, from the first. All set their hands alike.
    pub seats: usize,
    /// The number of seats, taken or not, that even rounds offer the bank to in turn; or zero.
    pub rotation: u64,
    pub side_bets: bool,
    /// The [`lines`] in another seat's hand that earn the first seat an envy prize.
    pub envied: u32,
}

/// A deal is the first seat's seven cards, the dealer's, and then each further seat's.
///
/// A key tells the first seat's round: its [`Outcome`] against the bank, or as banker against the
/// dealer; 1 if it banked; then 16 for each seat that beat its bank and 1 for each that lost; its
/// own lines; and the envied lines of the other four seats, sorted. A banker has no side bets.
pub struct PaiGowTable {
    game: PaiGow,
    seating: Seating,
}

impl PaiGowTable {
    pub fn new(game: PaiGow, seating: Seating) -> Result<Self> {
        if !(1..=MAX_SEATS).contains(&seating.seats) {
            return Err(Error::Invalid(format!("a table has 1 to {MAX_SEATS} seats")));
        }
        Ok(Self { game, seating })
    }

    /// The seat that banks a round. Both count from zero here, so odd rounds are offered.
    #[inline(always)]
    fn banker(&self, round: u64) -> Option<usize> {
        if self.game.showdown.banker {
            return Some(0);
        }
        let offered = (round / 2).checked_rem(self.seating.rotation)? as usize;
        (round % 2 == 1 && offered < self.seating.seats).then_some(offered)
    }

    #[inline(always)]
    fn main_key(&self, round: u64, dealer: Score, seat: impl Fn(usize) -> Score) -> Key {
        let outcome = |banker, player, other| {
            let other = if dealer == Score::PUSH { dealer } else { other };
            Showdown { banker, ..self.game.showdown }.outcome(player, other)
        };
        let mut key = Key::default();
        match self.banker(round) {
            None => key[0] = outcome(false, seat(0), dealer) as u32,
            Some(0) => {
                (key[0], key[1]) = (outcome(true, seat(0), dealer) as u32, 1);
                for other in 1..self.seating.seats {
                    key[2] += match outcome(false, seat(other), seat(0)) {
                        Outcome::Win => 16,
                        Outcome::Push => 0,
                        Outcome::Loss => 1,
                    };
                }
            }
            Some(banker) => key[0] = outcome(false, seat(0), seat(banker)) as u32,
        }
        key
    }
}

impl Game for PaiGowTable {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let Seating { seats, side_bets, envied, .. } = self.seating;
        let by_class = if side_bets { class_lines() } else { &[] };
        let start = |seat| if seat == 0 { 0 } else { 7 + 7 * seat };
        let mut deal = [[0; BATCH]; 7 + 7 * MAX_SEATS];
        let mut classes = [[0; BATCH]; MAX_SEATS];
        let mut scores = [[Score::default(); BATCH]; MAX_SEATS];
        for (first, wanted) in batches(rounds) {
            dealer.deal(53, &mut deal[..7 + 7 * seats]);
            let dealers = look_up(self.game.dealer_scores(), &S::run(Classes(&deal[7..])));
            for seat in 0..seats {
                let cards = &deal[start(seat)..];
                classes[seat] = S::run(Classes(cards));
                scores[seat] = self.game.player.set::<S>(cards, &classes[seat], &dealers);
            }
            for lane in 0..wanted {
                let mut key =
                    self.main_key(first + lane as u64, dealers[lane], |seat| scores[seat][lane]);
                if side_bets && key[1] == 0 {
                    for seat in 0..seats {
                        let held = by_class[classes[seat][lane] as usize];
                        let held = with_suits(held, &deal[start(seat)..], lane);
                        key[3 + seat] = if seat == 0 { held } else { held & envied };
                    }
                    key[4..].sort_unstable();
                }
                tally.add(key, 1);
            }
        }
    }
}

/// A class does not tell whether the king and queen beside a royal flush share a suit.
#[inline(always)]
fn with_suits(class_lines: u32, positions: &[Column], lane: usize) -> u32 {
    if class_lines & ROYAL_MATCH == 0 {
        class_lines
    } else {
        lines(hand::<7>(positions, lane).into())
    }
}
