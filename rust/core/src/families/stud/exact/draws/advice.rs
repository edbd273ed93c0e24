//! The worth of every discard from one hand, whatever other cards are known.

use std::array;
use std::cmp::Reverse;

use super::deck::Deck;
use super::discard::{Drawn, draws, places_of};
use super::few::{FEW, Few};
use super::row::{LANES, Rivals, Row};
use super::suit::SUITS;
use super::{Fees, Move, orders};
use crate::cards::combinations::choose;
use crate::families::stud::Counts;
use crate::families::stud::exact::prices::Showdown;
use crate::families::stud::exact::ranks::{Class, RANKS};
use crate::families::stud::exact::{self, Choice, Prices};
use crate::simd::Simd;
use crate::{Card, CardSet, Result};

/// A [`Choice`] that may exchange several cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Valued {
    pub action: Move,
    pub counts: Counts,
    pub deals: u64,
    pub total: i128,
}

/// As [`exact::advise`], with every discard that has a fee and for which cards are left.
pub fn advise(
    prices: &Prices,
    fees: &Fees,
    hand: [Card; 5],
    dealer: &[Card],
    seen: CardSet,
) -> Result<Vec<Valued>> {
    let valued = |Choice { action, counts, deals, total }| Valued {
        action: action.into(),
        counts,
        deals,
        total,
    };
    let choices = exact::advise(prices, fees.by_size.first().copied(), hand, dealer, seen)?;
    let mut choices: Vec<_> = choices.into_iter().map(valued).collect();
    let unseen = CardSet::DECK - hand.into() - dealer.iter().copied().collect() - seen;
    let stock = unseen.len() + dealer.len() - 5;
    let most = fees.most().min(stock);
    if most < 2 {
        return Ok(choices);
    }
    let position = Position::new(dealer, unseen);
    for size in 2..=most {
        for places in (0..32u8).filter(|places| places.count_ones() as usize == size) {
            let kept = (0..5).filter(|place| places >> place & 1 == 0).map(|place| hand[place]);
            let counts = position.drawing(prices, kept.collect(), fees.force_raise(size));
            let deals = counts.iter().sum();
            let total = prices.total(&counts) - i128::from(fees.of(size)) * i128::from(deals);
            choices.push(Valued { action: Move::Exchange(places), counts, deals, total });
        }
    }
    // The sort is stable, which settles ties.
    choices.sort_by_key(|choice| {
        let size = if let Move::Exchange(places) = choice.action { places.count_ones() } else { 0 };
        Reverse(choice.total * i128::from(orders(stock, most, size as usize)))
    });
    Ok(choices)
}

/// What is known of the dealer's hand.
struct Position {
    unseen: CardSet,
    hidden: usize,
    upcard: Option<Card>,
    /// The dealer's hands are those that hold the upcard in each of these decks, added or taken
    /// away: by inclusion and exclusion, that leaves those with all the known cards.
    decks: Vec<(CardSet, i32)>,
    /// Those in which the dealer could have a flush.
    suits: Vec<u8>,
    few: Option<Few>,
}

impl Position {
    fn new(dealer: &[Card], unseen: CardSet) -> Self {
        let mut decks = vec![(unseen | dealer.iter().copied().collect(), 1)];
        for &card in dealer.iter().skip(1) {
            let without = decks.iter().map(|&(deck, sign)| (deck - CardSet::of(card), -sign));
            decks.extend(without.collect::<Vec<_>>());
        }
        let suits = (0..4).filter(|&suit| dealer.iter().all(|card| card.suit() == suit)).collect();
        let hidden = 5 - dealer.len();
        let few = (hidden <= FEW).then(|| Few::new(dealer.iter().copied().collect(), unseen));
        Self { unseen, hidden, upcard: dealer.first().copied(), decks, suits, few }
    }

    /// The outcomes of drawing to the `kept` cards.
    fn drawing(&self, prices: &Prices, kept: CardSet, forced: bool) -> Counts {
        let (size, mut counts) = (5 - kept.len(), Counts::default());
        let hands = choose((self.unseen.len() - size) as u64, self.hidden as u64) as u32;
        let left = array::from_fn(|rank| self.unseen.count_of(rank as u8));
        let watched =
            self.suits.iter().fold(CardSet::EMPTY, |all, &s| all | CardSet::suited(s, !0));
        let (mut ways, mut flushes) = (Vec::new(), Vec::new());
        for drawn in draws(kept.iter().map(Card::rank), size, left) {
            self.suitings(&drawn.ranks[..size], watched, &mut ways);
            flushes.clear();
            for suit in 0..4 {
                let cards = CardSet::suited(suit, drawn.mask) & self.unseen;
                if (cards | kept).suit(suit).count_ones() == 5 {
                    flushes.push((cards & watched, 1));
                    let same = ways.iter_mut().find(|way| way.0 == cards & watched);
                    same.expect("a flush is one of the ways").1 -= 1;
                }
            }
            for (flush, ways) in [(false, &ways), (true, &flushes)] {
                let class = &RANKS.classes[drawn.pattern.class(flush)];
                if !ways.is_empty() {
                    self.showdowns(&drawn, class, hands, ways, |showdown, times| {
                        showdown.record(forced || prices.raises(&showdown), times, &mut counts);
                    });
                }
            }
        }
        counts
    }

    /// Lists the ways to draw these ranks, by which of the `watched` cards they take.
    fn suitings(&self, ranks: &[u8], watched: CardSet, ways: &mut Vec<(CardSet, u32)>) {
        ways.clear();
        ways.push((CardSet::EMPTY, 1));
        for group in ranks.chunk_by(u8::eq) {
            let cards = (0..4).map(|suit| Card::new(group[0], suit)).collect::<CardSet>();
            let (cards, earlier) = (cards & self.unseen, ways.len());
            let (own, others) = ((cards & watched).bits(), (cards - watched).len() as u64);
            let subsets = std::iter::successors(Some(own), |&s| (s != 0).then(|| (s - 1) & own));
            for taken in subsets.map(CardSet::from_bits).filter(|t| t.len() <= group.len()) {
                let times = choose(others, (group.len() - taken.len()) as u64) as u32;
                for way in 0..if times > 0 { earlier } else { 0 } {
                    ways.push((ways[way].0 | taken, ways[way].1 * times));
                }
            }
            ways.drain(..earlier);
        }
    }

    /// Visits the showdown of a class after each of the `ways` to draw it.
    fn showdowns(
        &self,
        drawn: &Drawn,
        class: &Class,
        hands: u32,
        ways: &[(CardSet, u32)],
        mut visit: impl FnMut(Showdown, u32),
    ) {
        let (suits, category) = (&*SUITS, class.strength.category());
        if let Some(few) = &self.few {
            let by_ranks = few.by_ranks(class.strength, &drawn.left);
            for &(taken, times) in ways.iter().filter(|&&(_, times)| times > 0) {
                let sums = few.correct(by_ranks, class.strength, taken);
                let [unqualified, beaten, tied] = sums.map(|sum| sum as u32);
                visit(Showdown { category, hands, unqualified, beaten, tied }, times);
            }
            return;
        }
        Simd::best().vectorize(
            #[inline(always)]
            || {
                let mut by_ranks = [0; 3];
                for &(deck, sign) in &self.decks {
                    let (mut left, mut cards) = (drawn.left, [0; LANES]);
                    for card in (deck - self.unseen).by_suit() {
                        left[usize::from(card.rank())] += 1;
                    }
                    cards.iter_mut().zip(left).for_each(|(cards, left)| *cards = left.into());
                    self.add(&Deck::new(left).rivals(class), Row::of(cards), sign, &mut by_ranks);
                }
                // Many ways take the same cards from any one suit.
                let mut changes = [[None::<[i32; 3]>; 32]; 4];
                for &(taken, times) in ways {
                    let mut sums = by_ranks;
                    for (&suit, changes) in self.suits.iter().zip(&mut changes) {
                        let known = &mut changes[places_of(drawn.ranks, taken.suit(suit))];
                        let mut change = known.unwrap_or([0; 3]);
                        for &(deck, sign) in if known.is_none() { &self.decks[..] } else { &[] } {
                            let pool = (deck - taken).suit(suit);
                            let rivals = suits.correct(&Rivals::default(), class, pool);
                            self.add(&rivals, Row::all(1), sign, &mut change);
                        }
                        *known = Some(change);
                        sums = [sums[0] + change[0], sums[1] + change[1], sums[2] + change[2]];
                    }
                    if times > 0 {
                        let [unqualified, beaten, tied] = sums.map(|sum| sum as u32);
                        visit(Showdown { category, hands, unqualified, beaten, tied }, times);
                    }
                }
            },
        );
    }

    /// With no upcard, each hand is found once for each of its five among the `cards` of all ranks.
    #[inline(always)]
    fn add(&self, rivals: &Rivals, cards: Row, sign: i32, sums: &mut [i32; 3]) {
        for (sum, row) in sums.iter_mut().zip([rivals.unqualified, rivals.beaten, rivals.tied]) {
            *sum += match self.upcard {
                Some(upcard) => sign * row[usize::from(upcard.rank())],
                None => (row * cards).into_iter().fold(0, i32::wrapping_add) / 5,
            };
        }
    }
}
