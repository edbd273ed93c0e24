//! Simulating stud.
//!
//! A deal is the first box's five cards, the dealer's five (the last is the upcard), five for each
//! further box, and then the cards that each box could buy. Each box is played by itself: an
//! earlier box's cards are counted only by `in_turn`.
//!
//! A key has a word for each box: its [`Outcome::index`], plus 16 for each card that it bought.

mod draws;
mod exchange;
pub mod in_turn;
mod plain;
mod vector;

use std::sync::Arc;

use super::exact::draws::OptimalDraws;
use super::exact::{Action, ByRules, Optimal, OptimalExchange};
use super::{Fixed, Outcome};
use crate::simd::{Kernel, Lanes, Simd};
use crate::simulate::{BATCH, Batch, Game, Hands, Shape, Simulator, Words};
use crate::{Error, Result};
use exchange::FirstActions;

const MAX_BOXES: usize = 7;
const DEALER: usize = 5;
const UPCARD: usize = 9;
/// A box's code is its outcome's index, and this much more for each card that it bought.
const BOUGHT: u8 = Outcome::COUNT as u8;

/// How every box is played.
pub enum BoxPlay {
    Fixed(Fixed),
    Optimal(Arc<Optimal>),
    Exchanging(Arc<OptimalExchange>),
    Drawing(Arc<OptimalDraws>),
    ByRules(Arc<ByRules>),
}

pub fn simulator(play: BoxPlay, boxes: usize) -> Result<Simulator> {
    Simulator::new(Stud::new(play, boxes)?)
}

/// The position of a box's first card.
fn start(number: usize) -> usize {
    if number == 0 { 0 } else { 5 + 5 * number }
}

struct Stud {
    play: BoxPlay,
    /// Empty unless a card can be bought.
    first_actions: FirstActions,
    boxes: usize,
}

impl Stud {
    fn new(play: BoxPlay, boxes: usize) -> Result<Self> {
        if !(1..=MAX_BOXES).contains(&boxes) {
            return Err(Error::Invalid(format!("a player has 1 to {MAX_BOXES} boxes")));
        }
        let first_actions = match &play {
            BoxPlay::Exchanging(solved) => FirstActions::new(solved),
            _ => FirstActions::default(),
        };
        Ok(Self { play, first_actions, boxes })
    }

    /// The most cards that a box buys.
    fn draws(&self) -> usize {
        match &self.play {
            BoxPlay::Exchanging(_) => 1,
            BoxPlay::Drawing(solved) => solved.fees().most(),
            BoxPlay::ByRules(rules) => rules.buys_cards().into(),
            _ => 0,
        }
    }

    /// The position of the first card that a box would buy.
    fn stock(&self, number: usize) -> usize {
        5 + 5 * self.boxes + number * self.draws()
    }
}

impl Game for Stud {
    fn shape(&self) -> Shape {
        Shape {
            deck_size: 52,
            cards: self.stock(self.boxes),
            codes: vec![BOUGHT * (1 + self.draws() as u8); self.boxes],
            hands: (0..self.boxes).map(start).collect(),
            dealer: DEALER,
            draws: self.stock(0)..self.stock(1),
            ..Shape::default()
        }
    }

    fn play(&self, batch: &mut Batch, simd: Simd) {
        match &self.play {
            BoxPlay::Drawing(solved) => draws::play(self, solved, batch, simd),
            BoxPlay::ByRules(_) => plain::play(self, batch),
            _ => simd.run(Play(self, batch)),
        }
    }

    fn key(&self, codes: &[u8]) -> Words {
        let mut key = Words::default();
        for (word, &code) in key.iter_mut().zip(codes) {
            *word = u32::from(code % BOUGHT + code / BOUGHT * 16);
        }
        key
    }

    fn folded(&self, batch: &Batch, hand: usize, lane: usize) -> bool {
        usize::from(batch.codes[hand][lane] % BOUGHT) == Outcome::Fold.index()
    }

    fn showdown(&self, batch: &Batch, hand: usize, [own, _]: &mut Hands) -> Option<[u64; 2]> {
        if let BoxPlay::Drawing(solved) = &self.play {
            draws::show(self, solved, batch, hand, own);
        }
        for lane in (0..BATCH).filter(|&lane| batch.codes[hand][lane] >= BOUGHT) {
            let (cards, [upcard]) = (batch.hand(start(hand), lane), batch.hand(UPCARD, lane));
            let action = match &self.play {
                BoxPlay::Exchanging(solved) => solved.action(cards, upcard),
                BoxPlay::ByRules(rules) => rules.first(cards, upcard).1,
                _ => return None,
            };
            if let Action::Exchange(place) = action {
                own[place][lane] = batch.cards[self.stock(hand)][lane];
            }
        }
        None
    }
}

struct Play<'a>(&'a Stud, &'a mut Batch);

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
