//! Finding the lines of a side bet that each round holds.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::{BATCH, Batch, lanes_of};
use crate::simd::{Kernel, Lanes};
use crate::{Card, CardSet, Error, Result};

/// In place of a code, for a class whose hands differ in their lines.
const ASK_THE_CARDS: u8 = u8::MAX;
/// Codes are compared as signed bytes.
const MAX_SETS: usize = 127;

/// From a hand to the lines that it holds, as bits.
///
/// Few sets of lines can occur, so each has a code. A game's kernel has sorted its hands into
/// classes already, and nearly every class settles the code.
pub struct Matcher {
    /// By code, rising from the empty set.
    sets: Vec<u32>,
    by_class: Vec<u8>,
    by_cards: Box<dyn Fn(CardSet) -> u32 + Send + Sync>,
}

impl Matcher {
    /// `by_cards` is the rule, and gives only the `possible` sets of lines. `by_class` has its
    /// answer for each class whose hands agree.
    pub fn new(
        by_cards: impl Fn(CardSet) -> u32 + Send + Sync + 'static,
        possible: impl IntoIterator<Item = u32>,
        by_class: impl IntoIterator<Item = Option<u32>>,
    ) -> Result<Self> {
        let mut sets = BTreeSet::from([0]);
        sets.extend(possible);
        if sets.len() > MAX_SETS {
            let problem = format!("a side bet's lines may combine in at most {MAX_SETS} ways");
            return Err(Error::Invalid(problem));
        }
        let sets = Vec::from_iter(sets);
        let code = |lines: Option<u32>| lines.map_or(ASK_THE_CARDS, |lines| code_of(&sets, lines));
        let by_class = by_class.into_iter().map(code).collect();
        Ok(Self { sets, by_class, by_cards: Box::new(by_cards) })
    }
}

fn code_of(sets: &[u32], lines: u32) -> u8 {
    sets.binary_search(&lines).expect("every possible set of lines was given") as u8
}

/// A side bet on one hand of the deal.
#[derive(Clone)]
pub struct SideBet {
    pub matcher: Arc<Matcher>,
    /// Which of the batch's classes are this hand's.
    pub hand: usize,
    /// Its positions in the deal.
    pub cards: Range<usize>,
    /// The lines that may win a prize from the [`Meter`](super::Meter).
    pub jackpot: u32,
}

impl SideBet {
    pub(super) fn code_count(&self) -> u8 {
        self.matcher.sets.len() as u8
    }

    pub(super) fn lines(&self, code: u8) -> u32 {
        self.matcher.sets[usize::from(code)]
    }

    /// The highest code up to which none holds a jackpot line.
    pub(super) fn last_plain_code(&self) -> u8 {
        self.matcher.sets.iter().take_while(|&lines| lines & self.jackpot == 0).count() as u8 - 1
    }

    fn code_by_cards(&self, batch: &Batch, lane: usize) -> u8 {
        let cards = batch.cards[self.cards.clone()].iter().map(|column| Card::known(column[lane]));
        code_of(&self.matcher.sets, (self.matcher.by_cards)(cards.collect()))
    }
}

/// Writes a side bet's code at `place`, and gives the lanes in which it is above `last_plain`.
pub(super) struct Match<'a> {
    pub bet: &'a SideBet,
    pub batch: &'a mut Batch,
    pub place: usize,
    pub last_plain: u8,
}

impl Kernel for Match<'_> {
    type Output = u64;

    fn plain(self) -> u64 {
        let Self { bet, batch, place, last_plain } = self;
        (0..BATCH).fold(0, |above, lane| {
            let code = bet.code_by_cards(batch, lane);
            batch.codes[place][lane] = code;
            above | u64::from(code > last_plain) << lane
        })
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> u64 {
        let Self { bet, batch, place, last_plain } = self;
        let (by_class, codes) = (&bet.matcher.by_class[..], &mut batch.codes[place]);
        for (code, &class) in codes.iter_mut().zip(&batch.classes[bet.hand]) {
            *code = by_class[class as usize];
        }
        let (mut unsettled, mut above) = (0, 0);
        for lane in (0..BATCH).step_by(L::COUNT) {
            let codes = L::load(&codes[lane..]);
            unsettled |= codes.is(ASK_THE_CARDS).bits() << lane;
            above |= codes.above(last_plain).bits() << lane;
        }
        for lane in lanes_of(unsettled) {
            let code = bet.code_by_cards(batch, lane);
            batch.codes[place][lane] = code;
            above |= u64::from(code > last_plain) << lane;
        }
        above
    }
}
