//! What a bet asks of up to seven cards, worked out ahead: by their ranks, and by each suit's.

use super::conditions::{Hand, same_colour};
use super::{Conditions, Lines, MAX_CARDS, NO_SUITS, Part};
use crate::cards::rank_numbers::{NUMBERING, Numbering, for_each_multiset, numbers_of};
use crate::{CardSet, Ranking};

/// A quick [`Part`], for one number of cards.
pub(crate) struct Table {
    part: Part,
    numbering: &'static Numbering,
    /// By rank number: the lines allowed if there is no flush, and every other demand on suits is met.
    by_ranks: Vec<Lines>,
    /// By a suit's ranks and, in bit 13, the joker: the lines whose `suited`, `suited_run` and
    /// `suited_ranks` it meets. Empty if none asks.
    by_suit: Vec<[Lines; 4]>,
    /// By the number of cards of one colour.
    by_colour: Option<[Lines; MAX_CARDS + 1]>,
    /// With this many of a suit, ranks alone do not tell what hand the cards make.
    judged_from: usize,
    /// Then these lines are judged afresh, even if the ranks failed them.
    gain_by_suits: Lines,
    /// With fewer than this of each suit, [`unsuited`](Self::unsuited) has the answer.
    pub suited_from: usize,
    /// The lines that need no number of cards of a suit.
    need_no_suit: Lines,
}

impl Table {
    pub fn new(part: &Part, size: usize, joker: bool) -> Self {
        let (ranking, numbering) = (part.ranking, &*NUMBERING);
        let spare = size.saturating_sub(ranking.size.into());
        let mut by_ranks = vec![0; numbers_of(size, joker)];
        for_each_multiset(size, joker, &mut |cards, _| {
            let hand = Hand::new(cards, ranking);
            by_ranks[numbering.of(cards).0] = !part.lines_where(|test| !test.ranks_hold(&hand));
        });

        let need_no_suit = !part.lines_where(Conditions::asks_suits);
        let suits = if need_no_suit == Lines::MAX { 0 } else { 1 << (13 + u8::from(joker)) };
        let by_suit = (0..suits).map(|index: u16| {
            let mut met = [need_no_suit; 4];
            for (test, lines) in part.tests.iter().filter(|(test, _)| test.asks_suits()) {
                let meets = test.suit_meets(index & 0x1FFF, index >> 13 != 0);
                (0..3).filter(|bit| meets >> bit & 1 != 0).for_each(|bit| met[bit] |= lines);
            }
            met
        });
        let colours = |count| !part.lines_where(|test| usize::from(test.same_colour) > count);

        let always = part.lines_where(|test| test.asks_spare_suits(ranking, spare));
        let judged_from = match part.lines_where(Conditions::asks_hand) {
            0 => NO_SUITS,
            _ if always != 0 => 0,
            _ => ranking.size.into(),
        };
        // Five cards and the joker always hold three of a suit, so their ranks were not judged alone.
        let unavoidable = joker && ranking.size == Ranking::THREE_CARD.size;
        Self {
            part: part.clone(),
            numbering,
            by_ranks,
            by_suit: by_suit.collect(),
            by_colour: part.asks_colour().then(|| std::array::from_fn(colours)),
            judged_from,
            gain_by_suits: part.lines_where(|test| unavoidable || test.gains_by_flush()),
            suited_from: part.suited_from(size),
            need_no_suit,
        }
    }

    /// Every line but those that these cards fail.
    #[inline(always)]
    pub fn allows(&self, cards: CardSet) -> Lines {
        let (number, longest) = self.numbering.of(cards);
        let mut allowed = Lines::MAX;
        if !self.by_suit.is_empty() {
            let (joker, mut met) = (usize::from(cards.has_joker()) << 13, [0; 4]);
            for suit in 0..4 {
                let more = self.by_suit[usize::from(cards.suit(suit)) | joker];
                met = [met[0] | more[0], met[1] | more[1], met[2] | more[2], met[3] | more[3]];
            }
            allowed = met[0] & met[1] & met[2];
        }
        if let Some(by_colour) = &self.by_colour {
            allowed &= by_colour[usize::from(same_colour(cards))];
        }
        match longest < self.judged_from {
            true => allowed & self.by_ranks[number],
            false => self.judge(cards, allowed & (self.by_ranks[number] | self.gain_by_suits)),
        }
    }

    /// The same from the rank number, for cards with too few of any suit to matter.
    #[inline(always)]
    pub fn unsuited(&self, number: usize) -> Lines {
        self.by_ranks[number] & self.need_no_suit
    }

    fn judge(&self, cards: CardSet, mut allowed: Lines) -> Lines {
        let hand = Hand::new(cards, self.part.ranking);
        for (test, lines) in &self.part.tests {
            if allowed & lines != 0 && !test.ranks_hold(&hand) {
                allowed &= !lines;
            }
        }
        allowed
    }
}

impl Part {
    #[inline]
    fn lines_where(&self, mut wanted: impl FnMut(&Conditions) -> bool) -> Lines {
        self.tests.iter().filter(|(test, _)| wanted(test)).fold(0, |all, (_, lines)| all | lines)
    }
}
