//! Simulating stud.
//!
//! A deal is the first box's five cards, the dealer's five (the last is the upcard), five for each
//! further box, and then the card that each box would buy. Each box is played by itself: an
//! earlier box's cards are not counted.
//!
//! A key has a word for each box: its [`Outcome::index`], plus 16 if it bought a card, plus, if
//! there are side bets, 32 times the category that it was dealt.

mod exchange;
mod plain;
mod vector;

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::exact::{Optimal, OptimalExchange};
use super::{Fixed, Outcome};
use crate::simd::{Kernel, Lanes, Simd};
use crate::simulate::{Batch, Game, Key, Matcher, Meter, Shape, SideBet, Simulator, Step};
use crate::{Category, Error, Ranking, Result, evaluate};
use exchange::FirstActions;

const MAX_BOXES: usize = 5;
const DEALER: usize = 5;
const UPCARD: usize = 9;
/// A box's code is its outcome's index, and this much more if it bought a card.
const BOUGHT: u8 = Outcome::COUNT as u8;

/// How every box is played.
pub enum BoxPlay {
    Fixed(Fixed),
    Optimal(Arc<Optimal>),
    Exchanging(Arc<OptimalExchange>),
}

/// A meter's gain in each round and the step for each box's word, as in [`Meter`].
pub type MeterRule = (i128, FxHashMap<u32, Option<Step>>);

pub fn simulator(
    play: BoxPlay,
    boxes: usize,
    side_bets: bool,
    meter: Option<MeterRule>,
) -> Result<Simulator> {
    if !(1..=MAX_BOXES).contains(&boxes) {
        return Err(Error::Invalid(format!("a player has 1 to {MAX_BOXES} boxes")));
    }
    if meter.is_some() && !side_bets {
        return Err(Error::Invalid("a meter needs a side bet".into()));
    }
    let meter = meter.map(|(gain, steps)| Meter { gain, claims: 0..boxes, steps });
    let words = meter.iter().flat_map(|meter| meter.steps.keys());
    let jackpot = words.fold(0, |lines, word| lines | 1_u32.unbounded_shl(word >> 5));

    // A hand's class is its category, and so is its one line.
    let lines = Category::ALL.map(|category| 1 << category as u32);
    let by_cards = |cards| 1 << evaluate(cards, Ranking::STANDARD).category() as u32;
    let matcher = Arc::new(Matcher::new(by_cards, lines, lines.map(Some))?);
    let bets = (0..if side_bets { boxes } else { 0 }).map(|hand| SideBet {
        matcher: matcher.clone(),
        hand,
        cards: start(hand)..start(hand) + 5,
        jackpot,
    });
    let first_actions = match &play {
        BoxPlay::Exchanging(solved) => FirstActions::new(solved),
        _ => FirstActions::default(),
    };
    Simulator::new(Stud { play, first_actions, boxes, side_bets }, bets.collect(), meter)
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
    side_bets: bool,
}

impl Stud {
    /// The position of the card that a box would buy.
    fn stock(&self, number: usize) -> usize {
        5 + 5 * self.boxes + number
    }
}

impl Game for Stud {
    fn shape(&self) -> Shape {
        let buys = matches!(self.play, BoxPlay::Exchanging(_));
        let (bought, codes) = if buys { (self.boxes, 2 * BOUGHT) } else { (0, BOUGHT) };
        Shape { deck_size: 52, cards: self.stock(bought), codes: vec![codes; self.boxes] }
    }

    fn play(&self, batch: &mut Batch, simd: Simd) {
        simd.run(Play(self, batch));
    }

    fn key(&self, codes: &[u8], lines: &[u32]) -> Key {
        let mut key = Key::default();
        for (word, &code) in key.iter_mut().zip(codes) {
            *word = u32::from(if code < BOUGHT { code } else { code - BOUGHT + 16 });
        }
        for (word, line) in key.iter_mut().zip(lines) {
            *word |= line.trailing_zeros() << 5;
        }
        key
    }

    fn simplify(&self, mut key: Key) -> Key {
        key[..self.boxes].sort_unstable_by_key(|&word| Reverse(word));
        key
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
