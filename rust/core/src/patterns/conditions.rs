//! What a line may ask of some cards.

use std::cell::OnceCell;

use crate::cards::combinations::any_hand;
use crate::eval::{evaluate_pool, runs_of};
use crate::{Card, CardSet, Category, Ranking, Strength, evaluate};

const SUITED: u16 =
    Category::Flush.bit() | Category::StraightFlush.bit() | Category::RoyalFlush.bit();

/// Conditions that must all hold. Each asks nothing at its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    /// The best hand is of one of these categories, as [`Category::bit`]s.
    pub hand: u16,
    /// Some of the cards, as many as make a hand, make exactly one of these.
    pub holds: u16,
    /// Or else, three ranks are each held twice.
    pub holds_three_pairs: bool,
    /// As bits, the ranks that may lead the hand that `hand` or `holds` finds.
    pub rank: Option<u16>,
    /// One of these lists of ranks is held. The joker is an ace.
    pub ranks: Vec<Vec<u8>>,
    /// One of these sets of ranks, as bits, is held in one suit. The joker is any suit's ace.
    pub suited_ranks: Vec<u16>,
    pub suited: u8,
    pub suited_run: u8,
    pub same_colour: u8,
    /// `true`: the cards include it. `false`: the conditions hold without it.
    pub joker: Option<bool>,
    /// For the cards left beside those that make `holds`.
    pub beside: Option<Box<Conditions>>,
}

/// Some cards, whose best hand is found once for all the conditions that ask.
pub(super) struct Hand {
    cards: CardSet,
    ranking: Ranking,
    best: OnceCell<Strength>,
    natural_best: OnceCell<Strength>,
}

impl Hand {
    pub fn new(cards: CardSet, ranking: Ranking) -> Self {
        Self { cards, ranking, best: OnceCell::new(), natural_best: OnceCell::new() }
    }

    /// `cards` are all of them, or all but the joker.
    #[inline]
    fn best(&self, cards: CardSet) -> Strength {
        let cell = if cards == self.cards { &self.best } else { &self.natural_best };
        *cell.get_or_init(|| evaluate_pool(cards, self.ranking))
    }
}

impl Conditions {
    pub(super) fn hold(&self, hand: &Hand) -> bool {
        let cards = hand.cards;
        self.ranks_hold(hand)
            && (0..4)
                .fold(0, |met, suit| met | self.suit_meets(cards.suit(suit), cards.has_joker()))
                == 0b111
            && self.same_colour <= same_colour(cards)
    }

    /// Whether it asks what hand some cards make.
    pub(super) fn asks_hand(&self) -> bool {
        self.hand | self.holds != 0 || (self.rank.is_some() && !self.holds_three_pairs)
    }

    /// Whether a flush can make it hold where the same ranks alone would not.
    pub(super) fn gains_by_flush(&self) -> bool {
        let categories = self.hand | self.holds;
        self.asks_hand() && (categories == 0 || categories & SUITED != 0 || self.beside.is_some())
    }

    /// Whether a flush can make it fail where the same ranks alone would not.
    pub(super) fn loses_by_flush(&self, joker: bool) -> bool {
        use Category::*;
        // Cards with a natural pair are never of one suit.
        let pair = if joker && self.joker != Some(false) { Pair.bit() } else { 0 };
        let unpaired = HighCard.bit() | Straight.bit() | pair;
        self.asks_hand() && (self.hand != 0 || self.holds == 0 || self.holds & unpaired != 0)
    }

    /// If the hand that it asks for lies in one suit, whatever else `size` cards hold: what that
    /// suit's cards, with the joker, must meet.
    pub(super) fn of_one_suit(&self, ranking: Ranking, size: usize, joker: bool) -> Option<Self> {
        let flush_is_best = size == ranking.size.into() || (ranking.size == 5 && !joker);
        let only_suited = |categories: u16| categories != 0 && categories & !SUITED == 0;
        let in_a_suit = match self.hand {
            0 => only_suited(self.holds),
            hand => only_suited(hand) && self.holds == 0 && flush_is_best,
        };
        let Self { hand, holds, rank, joker, .. } = *self;
        (in_a_suit && !self.holds_three_pairs && self.ranks.is_empty()).then(|| Self {
            hand,
            holds,
            rank,
            joker,
            ..Self::default()
        })
    }

    /// Whether suits can matter to the `spare` cards beside a hand, even without a flush.
    pub(super) fn asks_spare_suits(&self, ranking: Ranking, spare: usize) -> bool {
        let matter = |beside: &Self| beside.asks_suits_of(ranking, spare);
        self.holds & !SUITED != 0 && self.beside.as_deref().is_some_and(matter)
    }

    /// Whether suits or colours can matter to this many cards.
    pub(super) fn asks_suits_of(&self, ranking: Ranking, cards: usize) -> bool {
        self.asks_colour() || usize::from(self.suited_from(ranking)) <= cards
    }

    pub(super) fn asks_suits(&self) -> bool {
        self.suited | self.suited_run != 0 || !self.suited_ranks.is_empty()
    }

    pub(super) fn asks_colour(&self) -> bool {
        self.same_colour != 0 || self.beside.as_deref().is_some_and(Self::asks_colour)
    }

    /// Colour aside, suits do not matter to cards with fewer than this of each, the joker counting.
    pub(super) fn suited_from(&self, ranking: Ranking) -> u8 {
        let named = self.suited_ranks.iter().map(|ranks| ranks.count_ones() as u8);
        let counts = [self.suited, self.suited_run, ranking.size * u8::from(self.asks_hand())];
        named.chain(counts).filter(|&count| count != 0).min().unwrap_or(u8::MAX)
    }

    /// The cards that may make the line.
    fn usable(&self, cards: CardSet) -> CardSet {
        if self.joker == Some(false) { cards.naturals() } else { cards }
    }

    /// Whether one suit's cards meet `suited`, `suited_run` and `suited_ranks`: a bit for each.
    pub(super) fn suit_meets(&self, ranks: u16, joker: bool) -> u8 {
        let joker = joker && self.joker != Some(false);
        let with_ace = ranks | u16::from(joker) << Card::ACE;
        let enough = ranks.count_ones() + u32::from(joker) >= self.suited.into();
        let run = self.suited_run == 0 || runs_of(ranks, joker, self.suited_run.into()) != 0;
        let named = self.suited_ranks.is_empty()
            || self.suited_ranks.iter().any(|&wanted| wanted & !with_ace == 0);
        u8::from(enough) | u8::from(run) << 1 | u8::from(named) << 2
    }

    /// The conditions for which suits matter only in a flush, or beside one hand.
    #[inline]
    pub(super) fn ranks_hold(&self, hand: &Hand) -> bool {
        let cards = self.usable(hand.cards);
        let joker_fits = match self.joker {
            Some(true) => cards.has_joker(),
            // A joker is the top card of a high-card hand, so that is never made without it.
            Some(false) if cards != hand.cards => {
                (self.hand == 0 || hand.best(hand.cards).category() != Category::HighCard)
                    && !self.asks_only_joker()
            }
            _ => true,
        };
        let best_fits = |cards: CardSet| {
            let best = hand.best(cards);
            (self.hand == 0 || self.hand & best.category().bit() != 0) && self.leads(best.rank(0))
        };
        let asks_holds = self.holds != 0 || self.holds_three_pairs;
        let asks_best = self.hand != 0 || (self.rank.is_some() && !asks_holds);
        joker_fits
            && (!asks_best || (!cards.is_empty() && best_fits(hand.cards) && best_fits(cards)))
            && (!asks_holds || self.has_three_pairs(cards) || self.has_category(hand, cards))
            && (self.ranks.is_empty() || self.ranks.iter().any(|ranks| has_ranks(cards, ranks)))
    }

    fn asks_only_joker(&self) -> bool {
        let asks_ranks = self.asks_hand() || self.holds_three_pairs || !self.ranks.is_empty();
        !(asks_ranks || self.asks_suits() || self.asks_colour())
    }

    /// Whether it holds of a best hand of this category and leading rank, if it asks no more. The
    /// hand is `whole` if there are no other cards.
    pub(super) fn hold_for(&self, category: Category, rank: u8, whole: bool) -> Option<bool> {
        let holds = if whole { self.holds } else { 0 };
        let fits = |wanted: u16| wanted == 0 || wanted & category.bit() != 0;
        (*self == Self { hand: self.hand, holds, rank: self.rank, ..Self::default() })
            .then(|| fits(self.hand) && fits(holds) && self.leads(rank))
    }

    fn leads(&self, rank: u8) -> bool {
        self.rank.is_none_or(|ranks| ranks >> rank & 1 != 0)
    }

    fn has_three_pairs(&self, cards: CardSet) -> bool {
        let pairs = cards.groups()[1];
        self.holds_three_pairs && pairs.count_ones() >= 3 && self.leads(pairs.ilog2() as u8)
    }

    #[inline]
    fn has_category(&self, hand: &Hand, cards: CardSet) -> bool {
        let (best, ranking) = (hand.best(cards), hand.ranking);
        let fits =
            |made: Strength| self.holds & made.category().bit() != 0 && self.leads(made.rank(0));
        if cards.is_empty() || self.holds & within_reach(cards, best.category(), ranking) == 0 {
            return false;
        }
        // In every ranking, a best hand up to a full house rules out a straight flush.
        let any_run_will_do = self.holds & Category::Straight.bit() != 0
            && self.rank.is_none()
            && self.beside.is_none()
            && best.category() <= Category::FullHouse;
        if any_run_will_do && runs_of(cards.ranks(), cards.has_joker(), ranking.size.into()) != 0 {
            return true;
        }
        let rest_fits = |part: CardSet| {
            self.beside.as_ref().is_none_or(|beside| beside.hold(&Hand::new(cards - part, ranking)))
        };
        (self.beside.is_none() && fits(best))
            || any_hand(cards, cards.len().min(ranking.size.into()), |part| {
                fits(evaluate(part, ranking)) && rest_fits(part)
            })
    }
}

/// The categories that some of the cards might make: none is better than their `best`.
#[inline]
fn within_reach(cards: CardSet, best: Category, ranking: Ranking) -> u16 {
    use Category::*;
    let [_, two, three, ..] = cards.groups();
    let lacking = match (two, three) {
        (0, _) => Pair.bit() | TwoPair.bit() | ThreeOfAKind.bit(),
        (_, 0) => ThreeOfAKind.bit(),
        _ => 0,
    };
    if ranking.size == 5 {
        return !lacking & (2 * best.bit() - 1);
    }
    let no_run = runs_of(cards.ranks(), cards.has_joker(), ranking.size.into()) == 0;
    let above = ranking.order().iter().rev().take_while(|&&category| category != best);
    !above.fold(lacking | if no_run { Straight.bit() } else { 0 }, |all, above| all | above.bit())
}

fn has_ranks(cards: CardSet, wanted: &[u8]) -> bool {
    wanted.iter().all(|&rank| {
        let held = cards.count_of(rank) + u8::from(rank == Card::ACE && cards.has_joker());
        wanted.iter().filter(|&&other| other == rank).count() <= held.into()
    })
}

/// The number of red cards or of black, whichever is more.
#[inline]
pub(super) fn same_colour(cards: CardSet) -> u8 {
    let count = |suit| cards.suit(suit).count_ones() as u8;
    (count(0) + count(3)).max(count(1) + count(2))
}
