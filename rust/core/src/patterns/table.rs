//! What a bet asks of up to seven cards, worked out ahead: by their ranks, and by each suit's.

use super::conditions::{Hand, same_colour};
use super::{Conditions, Lines, MAX_CARDS, Packed, Part};
use crate::cards::rank_numbers::{NUMBERING, Numbering, for_each_multiset, numbers_of};
use crate::{Card, CardSet};

/// By a suit's ranks and, in bit 13, the joker.
type BySuit = Box<[Lines; SUITS]>;
const SUITS: usize = 1 << 14;

/// A quick [`Part`], for one number of cards.
pub(crate) struct Table {
    part: Part,
    numbering: &'static Numbering,
    /// By rank number: the lines that the ranks allow, if the suits are as each line would like.
    by_ranks: Packed,
    /// The lines whose `suited`, `suited_run`, `suited_ranks` and hand of one suit a suit meets.
    /// Different suits may meet a line's demands, so each of them is in a table of its own.
    by_suit: Vec<BySuit>,
    /// By the number of cards of one colour.
    pub by_colour: Option<[Lines; MAX_CARDS + 1]>,
    /// The lines that the tables do not settle: without a flush, and with one.
    unsettled: [Lines; 2],
    /// Of those, the ones that may fit even if their ranks alone do not.
    gain_by_suits: Lines,
    /// With fewer than this of each suit, [`unsuited`](Self::unsuited) has the answer.
    pub suited_from: usize,
    /// The lines that need no number of cards of a suit.
    need_no_suit: Lines,
    /// The lines that ask about the suits of the cards beside a hand.
    ask_spare_suits: Lines,
}

impl Table {
    pub fn new(part: &Part, size: usize, joker: bool) -> Self {
        let (ranking, numbering) = (part.ranking, &*NUMBERING);
        let (flush, spare) = (usize::from(ranking.size), size.saturating_sub(ranking.size.into()));
        let of_one_suit = |test: &Conditions| test.of_one_suit(ranking, size, joker);
        let in_a_suit = part.lines_where(|test| of_one_suit(test).is_some());
        let always = part.lines_where(|test| test.asks_spare_suits(ranking, spare));
        let gain_by_suits = always | (part.lines_where(Conditions::gains_by_flush) & !in_a_suit);
        let beside = part.lines_where(|test| test.beside.is_some());
        let lose_by_flush = part.lines_where(|test| test.loses_by_flush(joker)) & !in_a_suit;

        let mut by_ranks = vec![0; numbers_of(size, joker)];
        for_each_multiset(size, joker, &mut |cards, _| {
            // Five cards and the joker always hold three of a suit, so ranks alone tell less.
            let (number, longest) = numbering.of(cards);
            let untold = in_a_suit | if longest < flush { 0 } else { lose_by_flush };
            by_ranks[number] = untold | part.judge(cards, !untold);
        });

        let need_no_suit = !(in_a_suit | part.lines_where(Conditions::asks_suits));
        let mut by_suit: Vec<BySuit> = Vec::new();
        for (test, lines) in part.tests.iter().filter(|(_, lines)| lines & need_no_suit == 0) {
            let hand = of_one_suit(test);
            let mut fails = [const { Vec::new() }; 4];
            for index in (0_u16..1 << (13 + u8::from(joker)))
                .filter(|index| index.count_ones() as usize <= size)
            {
                let (joker, count) = (index >> 13 != 0, index.count_ones() as usize);
                let wild = if joker { CardSet::of(Card::JOKER) } else { CardSet::EMPTY };
                let cards = CardSet::suited(0, index) | wild;
                let makes = |hand: &Conditions| {
                    count >= flush && hand.ranks_hold(&Hand::new(cards, ranking))
                };
                let meets = test.suit_meets(cards.suit(0), joker)
                    | u8::from(hand.as_ref().is_none_or(makes)) << 3;
                (0..4).filter(|bit| meets >> bit & 1 == 0).for_each(|bit| fails[bit].push(index));
            }
            for (demand, fails) in fails.iter().filter(|fails| !fails.is_empty()).enumerate() {
                if demand == by_suit.len() {
                    by_suit.push(Box::new([Lines::MAX; SUITS]));
                }
                fails.iter().for_each(|&index| by_suit[demand][usize::from(index)] &= !lines);
            }
        }
        let colours = |count| !part.lines_where(|test| usize::from(test.same_colour) > count);
        Self {
            part: part.clone(),
            numbering,
            by_ranks: Packed::new(by_ranks),
            by_suit,
            by_colour: part.asks_colour().then(|| std::array::from_fn(colours)),
            unsettled: [always, gain_by_suits | lose_by_flush | beside],
            gain_by_suits,
            suited_from: part.suited_from(size),
            need_no_suit,
            ask_spare_suits: part.lines_where(|test| {
                test.beside.as_ref().is_some_and(|beside| beside.asks_suits_of(ranking, spare))
            }),
        }
    }

    /// Every line but those that these cards fail.
    #[inline(always)]
    pub fn allows(&self, cards: CardSet) -> Lines {
        let (number, longest) = self.numbering.of(cards);
        let by_colour = self
            .by_colour
            .as_ref()
            .map_or(Lines::MAX, |lines| lines[usize::from(same_colour(cards))]);
        self.allows_numbered(cards, number, longest) & by_colour
    }

    /// The same but for colour, given their rank number and the length of their longest suit.
    #[inline(always)]
    pub fn allows_numbered(&self, cards: CardSet, number: usize, longest: usize) -> Lines {
        let (allowed, unsettled) = self.look_up(cards, number, longest);
        match allowed & unsettled {
            0 => allowed,
            open => (allowed ^ open) | self.part.judge(cards, open),
        }
    }

    /// The lines that the tables allow, and those for which that settles nothing.
    #[inline(always)]
    fn look_up(&self, cards: CardSet, number: usize, longest: usize) -> (Lines, Lines) {
        let unsettled = self.unsettled[usize::from(longest >= self.part.ranking.size.into())];
        let mut allowed = self.by_ranks.get(number) | (unsettled & self.gain_by_suits);
        let joker = usize::from(cards.has_joker()) << 13;
        for table in &self.by_suit {
            let met = |suit| table[(usize::from(cards.suit(suit)) | joker) % SUITS];
            allowed &= met(0) | met(1) | met(2) | met(3);
        }
        (allowed, unsettled)
    }

    /// The same for all hands that differ from this only in suits outside a flush of five, if they
    /// are sure to agree.
    pub fn allows_class(&self, cards: CardSet) -> Option<Lines> {
        let (number, longest) = self.numbering.of(cards);
        let (open, _) = self.look_up(cards, number, longest);
        (open & self.ask_spare_suits == 0).then(|| self.allows_numbered(cards, number, longest))
    }

    /// What rank numbers allow, of cards with too few of any suit to matter.
    #[inline(always)]
    pub fn unsuited<const N: usize>(&self, numbers: &[u32; N]) -> [Lines; N] {
        let mut allowed = self.by_ranks.gather(numbers);
        allowed.iter_mut().for_each(|lines| *lines &= self.need_no_suit);
        allowed
    }
}

impl Part {
    /// Those of the `open` lines whose demands on ranks and hands the cards meet.
    fn judge(&self, cards: CardSet, mut open: Lines) -> Lines {
        let hand = Hand::new(cards, self.ranking);
        for (test, lines) in &self.tests {
            if open & lines != 0 && !test.ranks_hold(&hand) {
                open &= !lines;
            }
        }
        open
    }

    #[inline]
    fn lines_where(&self, mut wanted: impl FnMut(&Conditions) -> bool) -> Lines {
        self.tests.iter().filter(|(test, _)| wanted(test)).fold(0, |all, (_, lines)| all | lines)
    }
}
