//! Finding the best first move for every hand and upcard, and counting what it leads to.

use std::array;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::both_suited::BothSuited;
use super::bounds::{Bound, Bounds};
use super::deck::Deck;
use super::discard::{ByNeeds, Discard, places_of};
use super::forced::Forced;
use super::row::{ALL_RANKS, Totals};
use super::suit::SUITS;
use super::suitings::{Renamed, Suiting, Suitings};
use super::{Fees, Move, orders};
use crate::cards::combinations::choose;
use crate::families::stud::exact::ranks::{PARTS, PATTERNS, Pattern, RANKS};
use crate::families::stud::exact::{HOLES, Prices, STOCK};
use crate::families::stud::{Counts, Outcome};
use crate::parallel::Progress;
use crate::simd::Simd;
use crate::{Card, CardSet, Ranking, Result};

/// A move in a byte: the places discarded as bits, so 0 for a fold, or this.
const RAISE: u8 = 32;

/// Best play where several cards can be exchanged. Of moves that are worth the same, it takes the
/// one with the fewest cards.
pub struct OptimalDraws {
    prices: Prices,
    fees: Fees,
    /// By pattern, suiting and rank of upcard.
    plan: Vec<Vec<[u8; 13]>>,
    tally: Vec<[u128; Outcome::COUNT]>,
}

impl OptimalDraws {
    pub fn solve(prices: Prices, fees: Fees, progress: &Progress) -> Result<Self> {
        progress.expect(PATTERNS as u64);
        let (bounds, _) = (Bounds::new(&prices, &fees, progress)?, &*SUITS);
        let both = BothSuited::new();
        let solve = |pattern: &Pattern| {
            let mut hands = Hands::new(&prices, &fees, &both, pattern.ranks);
            let plan = hands.solve(&bounds);
            progress.advance(1).map(|()| (plan, hands.counts()))
        };
        let solved: Vec<_> =
            RANKS.patterns.par_iter().with_max_len(1).map(solve).collect::<Result<_>>()?;
        let mut tally = vec![[0; Outcome::COUNT]; 1 + fees.most()];
        for (size, sums) in tally.iter_mut().enumerate() {
            let orders = u128::from(orders(STOCK as usize, fees.most(), size));
            for (outcome, sum) in sums.iter_mut().enumerate() {
                *sum = solved.iter().map(|(_, n)| u128::from(n[size][outcome]) * orders).sum();
            }
        }
        Ok(Self { prices, fees, plan: solved.into_iter().map(|(plan, _)| plan).collect(), tally })
    }

    pub fn fees(&self) -> &Fees {
        &self.fees
    }

    /// The outcomes by the number of cards exchanged. A deal includes the next cards of the deck in
    /// order, as many as could be bought.
    pub fn tally(&self) -> &[[u128; Outcome::COUNT]] {
        &self.tally
    }

    /// What to do with the first five cards. This and [`Self::raises`] trust the cards to be dealt.
    pub fn first_move(&self, hand: [Card; 5], upcard: Card) -> Move {
        let [first] = self.first_moves([(hand, upcard)]);
        first
    }

    /// The same for many hands and upcards. Each step is taken for all before the next, so that the
    /// waits for memory overlap.
    pub fn first_moves<const N: usize>(&self, deals: [([Card; 5], Card); N]) -> [Move; N] {
        let ranks = &*RANKS;
        let found = deals.map(|(hand, upcard)| {
            let renamed = Renamed::new(hand, upcard.suit());
            let suiting = Suitings::of(renamed.ranks).place(renamed.suits);
            (
                &self.plan[ranks.number(hand) - PARTS][suiting][usize::from(upcard.rank())],
                renamed.places,
            )
        });
        found.map(|(&code, places)| (code, places)).map(|(code, places)| match code {
            0 => Move::Fold,
            RAISE => Move::Raise,
            sorted => Move::Exchange((0..5).map(|i| (sorted >> i & 1) << places[i]).sum()),
        })
    }

    /// Whether to raise the new `hand`.
    pub fn raises(&self, hand: [Card; 5], discards: CardSet, upcard: Card, simd: Simd) -> bool {
        if self.fees.force_raise(discards.len()) {
            return true;
        }
        let (deck, class) =
            (CardSet::DECK - hand.into() - discards, &RANKS.classes[RANKS.class_of(hand)]);
        let left = array::from_fn(|rank| deck.count_of(rank as u8));
        let rivals = simd.vectorize(
            #[inline(always)]
            || SUITS.correct(&Deck::new(left).rivals(class), class, deck.suit(upcard.suit())),
        );
        let hands = choose(deck.len() as u64 - 1, 4) as u32;
        self.prices.raises(&rivals.showdown(upcard.rank().into(), class.strength.category(), hands))
    }

    /// The outcomes of exchanging some `places` of a hand as the solver counts them, over every draw
    /// and dealer's hand: a check on it, since advice counts another way.
    pub fn count(prices: &Prices, fees: &Fees, cards: [Card; 6], places: u8) -> Result<Counts> {
        Ranking::STANDARD.admit(CardSet::distinct(cards)?)?;
        let [hand @ .., upcard] = cards;
        let renamed = Renamed::new(hand, upcard.suit());
        let sorted = (0..5).map(|i| (places >> renamed.places[i] & 1) << i).sum();
        let (both, mut counts) = (BothSuited::new(), Counts::default());
        let mut hands = Hands::new(prices, fees, &both, renamed.ranks);
        for part in hands.parts_of(sorted, &Suits::new(renamed.ranks, renamed.suits)) {
            hands.parts[part].totals.count(upcard.rank().into(), 1, &mut counts);
        }
        Ok(counts)
    }
}

/// What a hand has in each suit.
struct Suits {
    ranks: [u16; 4],
    places: [u8; 4],
}

impl Suits {
    fn new(ranks: [u8; 5], suits: [u8; 5]) -> Self {
        let mut held = Self { ranks: [0; 4], places: [0; 4] };
        for (place, suit) in suits.map(usize::from).into_iter().enumerate() {
            held.ranks[suit] |= 1 << ranks[place];
            held.places[suit] |= 1 << place;
        }
        held
    }

    /// The suits in which a discard leaves the chance of a flush.
    fn flushing(&self, discarded: u8) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&suit| self.places[suit] | discarded == 31)
    }
}

/// One of the sums that make up a discard's outcomes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Unsuited,
    UpSuit,
    /// In which the hand has these ranks.
    OtherSuit(u16),
}

struct Part {
    size: usize,
    totals: Box<Totals>,
    /// Over [`Hands::deals`].
    nets: [i128; 13],
    /// How many hands play into it, against each rank of upcard.
    hands: [u32; 13],
}

/// All the hands of five ranks. They share most of their counting, which is done when first needed.
struct Hands<'a> {
    prices: &'a Prices,
    fees: &'a Fees,
    both: &'a BothSuited,
    ranks: [u8; 5],
    /// These and the keys below name a discard by [`Self::first_alike`].
    discards: [Option<Discard<'a>>; 32],
    forced: Option<Forced>,
    /// The keys have the ranks that are dead in the upcard's suit.
    other_suits: FxHashMap<(u8, u16), ByNeeds>,
    numbers: FxHashMap<(u8, u16, Kind), usize>,
    parts: Vec<Part>,
}

impl<'a> Hands<'a> {
    fn new(prices: &'a Prices, fees: &'a Fees, both: &'a BothSuited, ranks: [u8; 5]) -> Self {
        let (discards, other_suits, numbers, parts) = Default::default();
        Self { prices, fees, both, ranks, discards, forced: None, other_suits, numbers, parts }
    }

    /// The deals that follow one hand and upcard.
    fn deals(&self) -> u64 {
        u64::from(HOLES) * orders(STOCK as usize, self.fees.most(), 0)
    }

    fn solve(&mut self, bounds: &Bounds) -> Vec<[u8; 13]> {
        let (ranks, fees) = (self.ranks, self.fees);
        let allowed = (1..32u8).filter(|places| places.count_ones() as usize <= fees.most());
        let mut offers: Vec<_> =
            allowed.map(|places| Offer::new(ranks, places, fees, bounds)).collect();
        // The more promising come first, so that what they net rules the others out.
        offers.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        let suitings = Suitings::of(ranks).all.iter();
        suitings.map(|suiting| self.play(suiting, &mut offers, bounds)).collect()
    }

    fn play(&mut self, suiting: &Suiting, offers: &mut [Offer], bounds: &Bounds) -> [u8; 13] {
        let (held, deals) = (Suits::new(self.ranks, suiting.suits), self.deals());
        let live = ALL_RANKS & !held.ranks[0];
        let upcards = || (0..13).filter(|up| live >> up & 1 != 0);
        let mut moves = [0u8; 13];
        let mut nets = self.nets(0, &held);
        let means = |nets: [i128; 13]| -> Bound {
            let mean = |up: usize| nets[up] as f64 / deals as f64;
            array::from_fn(|up| if live >> up & 1 != 0 { mean(up) } else { f64::INFINITY })
        };
        let mut to_beat = means(nets);
        for offer in offers {
            let places = offer.places;
            let flushes = held.flushing(places).map(|s| bounds.flushes(offer.kept, held.ranks[s]));
            let extra = flushes.sum::<f64>() - offer.fee as f64;
            let may_be_best =
                |bound: &Bound| bound.iter().zip(to_beat).any(|(b, n)| b + extra >= n);
            if !may_be_best(&offer.quick)
                || !may_be_best(
                    offer.close.get_or_insert_with(|| bounds.close(self.discard(places))),
                )
            {
                continue;
            }
            let (own, fee) = (self.nets(places, &held), i128::from(offer.fee) * i128::from(deals));
            for up in upcards() {
                let fewer = (places.count_ones(), places) < (moves[up].count_ones(), moves[up]);
                if own[up] - fee + i128::from(fewer) > nets[up] {
                    (nets[up], moves[up]) = (own[up] - fee, places);
                }
            }
            to_beat = means(nets);
        }
        let mut chosen = (0, self.parts_of(0, &held));
        for up in upcards() {
            if chosen.0 != moves[up] {
                chosen = (moves[up], self.parts_of(moves[up], &held));
            }
            let mut folds = 0;
            for &part in &chosen.1 {
                self.parts[part].hands[up] += suiting.weight;
                folds += self.parts[part].totals.0[Outcome::Fold.index()][up];
            }
            if moves[up] == 0 && folds == 0 {
                moves[up] = RAISE;
            }
        }
        moves
    }

    /// The outcomes of the hands that have been played, by the size of their discard.
    fn counts(&self) -> [Counts; 6] {
        let mut counts = [Counts::default(); 6];
        for part in &self.parts {
            for (up, &hands) in part.hands.iter().enumerate().filter(|&(_, &hands)| hands > 0) {
                part.totals.count(up, hands, &mut counts[part.size]);
            }
        }
        counts
    }

    /// Of a discard, before its fee.
    fn nets(&mut self, places: u8, held: &Suits) -> [i128; 13] {
        let parts = self.parts_of(places, held);
        array::from_fn(|up| parts.iter().map(|&part| self.parts[part].nets[up]).sum())
    }

    fn parts_of(&mut self, places: u8, held: &Suits) -> Vec<usize> {
        let flushes = held.flushing(places).map(|suit| match suit {
            0 => Kind::UpSuit,
            _ => Kind::OtherSuit(held.ranks[suit]),
        });
        let (places, dead) = (self.first_alike(places), held.ranks[0]);
        [Kind::Unsuited]
            .into_iter()
            .chain(flushes)
            .map(|kind| self.part(places, dead, kind))
            .collect()
    }

    fn part(&mut self, places: u8, dead: u16, kind: Kind) -> usize {
        if let Some(&number) = self.numbers.get(&(places, dead, kind)) {
            return number;
        }
        self.discard(places);
        let discard = self.discards[usize::from(places)].as_ref().expect("it was just made");
        let totals = match kind {
            _ if discard.forced => {
                let forced = self.forced.get_or_insert_with(|| Forced::new(discard));
                match kind {
                    Kind::Unsuited => forced.unsuited(dead),
                    Kind::UpSuit => forced.suited(dead, None, self.both),
                    Kind::OtherSuit(held) => forced.suited(dead, Some(held), self.both),
                }
            }
            Kind::Unsuited => discard.unsuited(dead),
            Kind::UpSuit => discard.in_up_suit(dead),
            Kind::OtherSuit(held) => {
                let (entry, mut totals) =
                    (self.other_suits.entry((places, dead)), Totals::default());
                let by_needs = entry.or_insert_with(|| discard.in_other_suit(dead));
                by_needs.avoiding(places_of(self.ranks, held), &mut totals);
                totals
            }
        };
        let orders = i128::from(orders(STOCK as usize, self.fees.most(), discard.size));
        let nets = array::from_fn(|up| totals.net(self.prices, up) * orders);
        self.numbers.insert((places, dead, kind), self.parts.len());
        self.parts.push(Part { size: discard.size, totals: totals.into(), nets, hands: [0; 13] });
        self.parts.len() - 1
    }

    fn discard(&mut self, places: u8) -> &Discard<'a> {
        let (places, forced) =
            (self.first_alike(places), self.fees.force_raise(places.count_ones() as usize));
        self.discards[usize::from(places)]
            .get_or_insert_with(|| Discard::new(self.prices, self.ranks, places, forced))
    }

    /// The first places that have the same ranks.
    fn first_alike(&self, places: u8) -> u8 {
        (0..5).filter(|place| places >> place & 1 != 0).fold(0, |first, place| {
            let is_free = |&i: &usize| self.ranks[i] == self.ranks[place] && first >> i & 1 == 0;
            first | 1 << (0..5).find(is_free).unwrap_or(place)
        })
    }
}

/// A discard that the rules allow, and its bounds for any suits.
struct Offer {
    places: u8,
    fee: i64,
    /// The ranks that stay.
    kept: u16,
    quick: Bound,
    close: Option<Bound>,
}

impl Offer {
    fn new(ranks: [u8; 5], places: u8, fees: &Fees, bounds: &Bounds) -> Self {
        let kept = (0..5).filter(|i| places >> i & 1 == 0).fold(0, |kept, i| kept | 1 << ranks[i]);
        let (fee, quick) = (fees.of(places.count_ones() as usize), bounds.quick(ranks, places));
        // With a forced raise, a closer bound would cost as much as the count.
        let close = fees.force_raise(places.count_ones() as usize).then_some(quick);
        Self { places, fee, kept, quick, close }
    }

    fn promise(&self) -> f64 {
        self.quick.iter().sum::<f64>() / 13.0 - self.fee as f64
    }
}
