//! Simulating Pai Gow.
//!
//! A deal is the first seat's seven cards, the dealer's, and then each further seat's.
//!
//! A key tells the first seat's round: its [`Outcome`](super::Outcome) against the bank, or as
//! banker against the dealer; 1 if it banked; then 16 for each seat that beat its bank and 1 for
//! each that lost. A seat that is alone, with no bank to take turns at, has only the outcome.

mod face_up;
mod plain;
mod vector;

use std::sync::Arc;

use super::batch::set_rows;
use super::class::classes;
use super::exact::Solution;
use super::{Outcome, Score, Showdown, WayTable};
use crate::simd::{Kernel, Lanes, Simd};
use crate::simulate::{BATCH, Batch, Game, Hands, Shape, Simulator, Words, lanes_where};
use crate::{Card, Error, Result};

const MAX_SEATS: usize = 6;
const DEALER: usize = 7;
/// In place of the number of the seat that banks.
const HOUSE: u8 = u8::MAX;

/// How every seat sets its hand.
pub enum Setter {
    Way(Arc<WayTable>),
    Optimal(Arc<Solution>),
    /// The best setting against a dealer who has set face up, by this way.
    FaceUp(Arc<WayTable>),
}

impl Setter {
    /// The score of each class, as far as the class decides it.
    fn class_scores(&self) -> &[Score] {
        match self {
            Self::Way(way) | Self::FaceUp(way) => &way.scores,
            Self::Optimal(solution) => solution.class_scores(),
        }
    }
}

/// Who is at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    /// The seats taken, from the first.
    pub seats: usize,
    /// The number of seats, taken or not, that even rounds offer the bank to in turn; or zero.
    pub rotation: u8,
}

impl Seating {
    pub const ALONE: Self = Self { seats: 1, rotation: 0 };
}

pub fn simulator(
    player: Setter,
    way: Arc<WayTable>,
    showdown: Showdown,
    seating: Seating,
) -> Result<Simulator> {
    let Seating { seats, rotation } = seating;
    if !(1..=MAX_SEATS).contains(&seats) {
        return Err(Error::Invalid(format!("a table has 1 to {MAX_SEATS} seats")));
    }
    if matches!(player, Setter::FaceUp(_)) && (showdown.banker || rotation != 0) {
        return Err(Error::Invalid("no player banks against a face-up dealer".into()));
    }
    let cycle = 2 * usize::from(rotation);
    let banker = |round: usize| match round.checked_rem(cycle) {
        _ if showdown.banker => 0,
        Some(turn) if turn % 2 == 1 && turn / 2 < seats => turn as u8 / 2,
        _ => HOUSE,
    };
    let banks = seating != Seating::ALONE && (showdown.banker || rotation != 0);
    let bankers = banks.then(|| (0..cycle.max(1) + BATCH).map(banker).collect());
    let dealer = Some(showdown.dealer_scores(&way)).filter(|own| own != player.class_scores());
    let classed = if banks { seats } else { 1 };
    Simulator::new(PaiGow { player, way, dealer, showdown, seats, classed, bankers })
}

/// The position of a seat's first card.
fn start(seat: usize) -> usize {
    if seat == 0 { 0 } else { 7 + 7 * seat }
}

/// A round's first code is its outcome. Where seats bank there is a second: 0 if the first seat
/// does not, and else 1, plus the seats that lost to it, plus `seats` times those that beat it.
struct PaiGow {
    player: Setter,
    way: Arc<WayTable>,
    /// `None` when the player's table serves both, which halves what the cache must hold.
    dealer: Option<Vec<Score>>,
    showdown: Showdown,
    seats: usize,
    /// The seats whose hands matter.
    classed: usize,
    /// Who banks each round, over one cycle and a batch more.
    bankers: Option<Vec<u8>>,
}

impl PaiGow {
    fn dealer_scores(&self) -> &[Score] {
        self.dealer.as_deref().unwrap_or(self.player.class_scores())
    }

    /// Who banks each round of a batch.
    #[inline(always)]
    fn bankers(&self, batch: &Batch) -> Option<&[u8]> {
        let bankers = self.bankers.as_ref()?;
        let cycle = (bankers.len() - BATCH) as u64;
        Some(&bankers[(batch.first_round % cycle) as usize..][..BATCH])
    }
}

impl Game for PaiGow {
    fn shape(&self) -> Shape {
        let mut codes = vec![3];
        codes.extend(self.bankers.is_some().then_some(1 + (self.seats * self.seats) as u8));
        Shape {
            deck_size: 53,
            cards: 7 + 7 * self.seats,
            codes,
            hands: vec![0],
            dealer: DEALER,
            classed: vec![(0, 0), (DEALER, vector::DEALER_HAND)],
            other_seats: (1..self.seats).map(start).collect(),
            ..Shape::default()
        }
    }

    fn play(&self, batch: &mut Batch, simd: Simd) {
        simd.run(Play(self, batch));
    }

    fn key(&self, codes: &[u8]) -> Words {
        let mut key = Words::default();
        key[0] = codes[0].into();
        if let [_, bank @ 1..=u8::MAX] = *codes {
            let (others, seats) = (u32::from(bank) - 1, self.seats as u32);
            (key[1], key[2]) = (1, others / seats * 16 + others % seats);
        }
        key
    }

    fn showdown(&self, batch: &Batch, _: usize, [_, opponent]: &mut Hands) -> Option<[u64; 2]> {
        for (lane, &banker) in self.bankers(batch).unwrap_or_default().iter().enumerate() {
            if banker != HOUSE && banker != 0 {
                let cards = &batch.cards[start(banker.into())..][..7];
                opponent.iter_mut().zip(cards).for_each(|(column, card)| column[lane] = card[lane]);
            }
        }
        Some(
            [Outcome::Loss, Outcome::Win]
                .map(|end| lanes_where(&batch.codes[0], |code| code == end as u8)),
        )
    }

    fn classes(&self) -> Vec<(u32, [Card; 7])> {
        classes().iter().map(|class| (class.number, class.cards)).collect()
    }

    fn set_dealer(&self, dealt: &[[u8; 7]], set: &mut [[u8; 7]], simd: Simd) {
        set_rows(dealt, set, &self.way, simd).expect("the hands were dealt from one deck");
    }
}

struct Play<'a>(&'a PaiGow, &'a mut Batch);

impl Kernel for Play<'_> {
    type Output = ();

    fn plain(self) {
        plain::play(self.0, self.1);
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        vector::play::<L>(self.0, self.1);
    }
}
