//! All the side bets of a round: on each of the first seat's boxes, and for envy on other seats.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::line_codes::LineCodes;
use super::side_bet::{Judge, Played};
use super::{BATCH, Batch, Column, Dealer, Game, Shape, SideBet, lanes_where};
use crate::patterns::{Layout, Lines};
use crate::simd::Simd;
use crate::{Error, Result};

/// The batches that are played to learn which sets of lines are common.
const TRIAL_BATCHES: usize = 128;

pub(super) struct Sides {
    pub bets: usize,
    pub other_seats: usize,
    /// How many cards a round deals, other seats' included.
    pub cards: usize,
    /// In the order of a key.
    slots: Vec<(Arc<Judge>, Holder)>,
    /// For each slot.
    pub codes: Vec<LineCodes>,
}

/// Whose hand a bet is judged on.
#[derive(Clone, Copy)]
enum Holder {
    Box(usize),
    /// The positions of another seat's first card, and of the first that it would draw.
    Seat {
        start: usize,
        size: usize,
        draws: usize,
    },
}

/// A batch's lines, by slot.
pub(super) struct Held {
    pub lines: Vec<[Lines; BATCH]>,
    /// Where another seat's hand is played, in the first box's place.
    replay: Box<Batch>,
}

impl Sides {
    pub fn new(
        game: &dyn Game,
        shape: &Shape,
        bets: &[SideBet],
        other_seats: usize,
    ) -> Result<Self> {
        let (mut cards, mut seats) = (shape.cards, Vec::new());
        if let Some(bet) = bets.iter().find(|bet| bet.envied != 0) {
            let size = usize::from(bet.matcher.layout().player);
            // Other seats draw only where a bet depends on it, which spares the deck.
            let draw = bets.iter().any(|bet| bet.envied != 0 && bet.needs_play());
            for seat in 0..other_seats.min(shape.deck_size.into()) {
                let start = shape.other_seats.get(seat).copied().unwrap_or(cards);
                let draws = cards.max(start + size);
                cards = draws + if draw { shape.draws.len() } else { 0 };
                seats.push(Holder::Seat { start, size, draws });
            }
        }
        if cards > shape.deck_size.into() {
            let deck_size = shape.deck_size;
            return Err(Error::Invalid(format!("a deck of {deck_size} cannot deal {cards} cards")));
        }
        if !bets.iter().all(|bet| shape.deals(bet.matcher.layout())) {
            return Err(Error::Invalid(
                "a side bet is on cards that this game does not deal".into(),
            ));
        }

        let classes = if bets.is_empty() { Vec::new() } else { game.classes() };
        let judge = |bet, wanted, classes| Arc::new(Judge::new(game, bet, wanted, classes));
        let own: Vec<_> = bets.iter().map(|bet| judge(bet, Lines::MAX, &classes)).collect();
        let mut slots = Vec::new();
        for hand in 0..shape.hands.len() {
            slots.extend(own.iter().map(|judge| (judge.clone(), Holder::Box(hand))));
        }
        for bet in bets.iter().filter(|bet| bet.envied != 0 && !seats.is_empty()) {
            let judge = judge(bet, bet.envied, &[]);
            slots.extend(seats.iter().map(|&seat| (judge.clone(), seat)));
        }
        let mut sides =
            Self { bets: bets.len(), other_seats: seats.len(), cards, slots, codes: Vec::new() };
        sides.codes = sides.trial(game, shape).iter().map(LineCodes::new).collect();
        Ok(sides)
    }

    /// How often each slot held each set of lines in a few rounds.
    fn trial(&self, game: &dyn Game, shape: &Shape) -> Vec<FxHashMap<Lines, u32>> {
        let (mut dealer, simd) = (Dealer::new(0, 0), Simd::best());
        let (batch, mut held) = (&mut { Batch::EMPTY }, self.start());
        let mut samples = vec![FxHashMap::default(); self.slots.len()];
        for _ in 0..if self.slots.is_empty() { 0 } else { TRIAL_BATCHES } {
            dealer.deal(shape.deck_size, &mut batch.cards[..self.cards], simd);
            game.play(batch, simd);
            self.judge(game, shape, batch, &mut held, simd);
            for (sample, lines) in samples.iter_mut().zip(&held.lines) {
                lines.iter().for_each(|&lines| *sample.entry(lines).or_default() += 1);
            }
        }
        samples
    }

    pub fn start(&self) -> Held {
        Held { lines: vec![[0; BATCH]; self.slots.len()], replay: Box::new(Batch::EMPTY) }
    }

    /// Finds the lines of a batch that has been played.
    #[inline]
    pub fn judge(
        &self,
        game: &dyn Game,
        shape: &Shape,
        batch: &Batch,
        held: &mut Held,
        simd: Simd,
    ) {
        let Held { lines, replay } = held;
        for ((judge, holder), lines) in self.slots.iter().zip(lines) {
            let (batch, hand, start) = match *holder {
                Holder::Box(hand) => (batch, hand, shape.hands[hand]),
                Holder::Seat { start, .. } if !judge.bet.needs_play() => (batch, 0, start),
                Holder::Seat { start, size, draws } => {
                    (replay.cards, replay.first_round) = (batch.cards, batch.first_round);
                    let own = (shape.hands[0]..).take(size).chain(shape.draws.clone());
                    let theirs = (start..start + size).chain(draws..);
                    own.zip(theirs).for_each(|(own, theirs)| replay.cards.swap(own, theirs));
                    game.play(replay, simd);
                    (&**replay, 0, shape.hands[0])
                }
            };
            judge.judge(Played { game, shape, batch, hand, start, simd }, lines);
        }
    }

    /// Writes the codes that there is room for, and gives the lanes whose lines they do not tell.
    #[inline]
    pub fn encode(&self, held: &Held, columns: &mut [Column], simd: Simd) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut uncoded = 0;
                for (slot, (codes, lines)) in self.codes.iter().zip(&held.lines).enumerate() {
                    uncoded |= match columns.get_mut(slot) {
                        Some(column) => codes.encode(lines, column),
                        None => lanes_where(lines, |lines| lines != codes.sets[0]),
                    };
                }
                uncoded
            },
        )
    }
}

impl Shape {
    fn deals(&self, layout: Layout) -> bool {
        let hands = self.hands.iter().map(|&start| (start, layout.player));
        let mut groups = hands.chain([(self.dealer, layout.dealer), (self.board, layout.board)]);
        layout.ranking.deck_size() == self.deck_size
            && groups.all(|(start, size)| start + usize::from(size) <= self.cards)
    }
}
