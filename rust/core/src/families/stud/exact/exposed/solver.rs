//! Best play of every hand against one group of seen cards.
//!
//! Every hand is first taken to make no flush outside the marked suit. The few with four or five of
//! another suit are then played apart (`flushes`), by what their flushes gain.

use super::super::STOCK;
use super::hands::{Hand, Hands, MARKED, PARTS};
use super::row::{Net, Row};
use super::shown::Shown;
use super::sweep::{Layers, Sweep};
use crate::Category;
use crate::cards::combinations::{bits_of, choose};
use crate::families::stud::{Counts, Outcome};

/// Standing, in place of a discard's place.
pub const STAND: usize = 5;
const CATEGORIES: usize = Category::RoyalFlush as usize + 1;

/// The nets of one category against all the dealer's hands. Raising is linear in a showdown's layers.
#[derive(Clone, Copy)]
struct Pricing<T> {
    losing: T,
    layers: Layers<T>,
    folding: T,
}

impl<T: Net> Pricing<T> {
    fn all(prices: &[T; Outcome::COUNT], hands: i32) -> [Self; CATEGORIES] {
        use Outcome::*;
        let price = |outcome: Outcome| prices[outcome.index()];
        let (loss, tie) = (price(DealerWins), price(Tie));
        std::array::from_fn(|category| {
            let win = price(Win(Category::ALL[category]));
            let layers = [price(DealerDoesNotQualify) - loss, win - tie, tie - loss];
            Self { losing: loss * hands.into(), layers, folding: price(Fold) * hands.into() }
        })
    }

    #[inline(always)]
    fn raising(&self, [a, b, c]: Layers) -> T {
        let [x, y, z] = self.layers;
        self.losing + x * i32::from(a).into() + y * i32::from(b).into() + z * i32::from(c).into()
    }

    #[inline(always)]
    fn best(&self, layers: Layers) -> T {
        self.raising(layers).max(self.folding)
    }

    /// Adds some hands with this showdown: all of them, those that raise, and the layers of those.
    #[inline(always)]
    fn tally(&self, layers @ [a, b, c]: Layers, hands: i32, sums: &mut [i64; 5]) {
        let raised = i64::from(hands) * i64::from(self.raising(layers) >= self.folding);
        sums[0] += i64::from(hands);
        sums[1] += raised;
        sums[2] += raised * i64::from(a);
        sums[3] += raised * i64::from(b);
        sums[4] += raised * i64::from(c);
    }
}

/// What is known of the hands with some five kinds.
#[derive(Clone, Copy)]
pub struct Choice<T> {
    /// What an exchange must net to be better than standing.
    pub to_beat: T,
    /// The best move that draws to no flush, and its net.
    pub place: usize,
    pub net: T,
    /// How many hands make that move, and how many others stand.
    pub hands: i32,
    pub standing: i32,
}

pub struct Solver<T, const W: usize> {
    prices: [T; Outcome::COUNT],
    pub fee: Option<T>,
    pub hands: &'static Hands,
    pub choices: Vec<Choice<T>>,
    /// By the four kinds kept: the net of an exchange before its fee; how many hands make it; and a
    /// bit for each lane in which any do.
    pub nets: Vec<Row<T, W>>,
    exchanging: Vec<Row<i32, W>>,
    discards: Vec<u32>,
    /// By five ranks as bits: what their flush nets more than mixed suits, and how many draws make it.
    pub gains: Vec<Row<T, W>>,
    pub flushing: Vec<Row<i32, W>>,
    /// By four ranks as bits: the most that drawing to them in one suit can net.
    pub hopes: Vec<Row<T, W>>,
}

impl<T: Net, const W: usize> Solver<T, W> {
    pub fn new(prices: [T; Outcome::COUNT], fee: Option<T>, hands: &'static Hands) -> Self {
        let [parts, masks] = [PARTS, 1 << MARKED].map(|rows| fee.map_or(0, |_| rows));
        let (to_beat, net) = (T::zero(), T::zero());
        Self {
            prices,
            fee,
            hands,
            choices: vec![
                Choice { to_beat, place: STAND, net, hands: 0, standing: 0 };
                hands.all.len()
            ],
            nets: vec![Row::zero(); parts],
            exchanging: vec![Row::zero(); parts],
            discards: vec![0; parts],
            gains: vec![Row::zero(); masks],
            flushing: vec![Row::zero(); masks],
            hopes: vec![Row::zero(); masks],
        }
    }

    /// Adds the outcomes of all the group's deals: where no card is bought, and where one is.
    #[inline(always)]
    pub fn count(&mut self, shown: &Shown, counts: &mut [Counts; 2]) {
        let (hands, live) = (self.hands, self.hands.dealt(shown));
        if let Some(fee) = self.fee {
            self.value(shown, &live, fee);
        }
        for &(number, ways) in &live {
            let (number, hand) = (number as usize, &hands.all[number as usize]);
            self.choices[number].hands = if hand.flush { 0 } else { ways * shown.sets };
            if self.fee.is_some() {
                (self.choices[number].net, self.choices[number].place) = self.best(number, STAND);
            }
        }
        self.play_flushes(shown);
        if self.fee.is_some() {
            for &(number, _) in &live {
                let Choice { place, hands, .. } = self.choices[number as usize];
                if place != STAND {
                    self.choose(number as usize, place, hands);
                    self.choices[number as usize].hands = 0;
                }
            }
        }
        self.tally(shown, &live, counts);
    }

    /// Finds `to_beat`, `nets` and `gains`, and clears what the choices will add to.
    #[inline(always)]
    fn value(&mut self, shown: &Shown, live: &[(u32, i32)], fee: T) {
        let (mut sweep, [dealt, drawn]) = (Sweep::<W>::new(shown), dealer_hands(shown));
        let (standing, drawing) =
            (Pricing::all(&self.prices, dealt), Pricing::all(&self.prices, drawn));
        for &part in &self.hands.parts {
            let part = usize::from(part);
            self.nets[part] = Row::zero();
            if std::mem::take(&mut self.discards[part]) != 0 {
                self.exchanging[part] = Row::zero();
            }
        }
        for &(number, _) in live {
            let (number, hand) = (number as usize, &self.hands.all[number as usize]);
            let (subsets, category) = (&self.hands.subsets[number], hand.category as usize);
            let layers = sweep.meet(hand, subsets);
            self.choices[number].to_beat =
                (standing[category].best(layers) + fee * dealt.into()) * (STOCK as i32).into();

            let ([a, b, c], pricing) =
                (sweep.with_discards(hand, subsets, layers), drawing[category]);
            let nets = Row::<T, W>::of(
                #[inline(always)]
                |n| pricing.best([a[n], b[n], c[n]]),
            );
            let mask = usize::from(hand.mask);
            if hand.flush {
                // Mixed suits are the weaker, so they have left their own net here.
                let mixed = std::mem::replace(&mut self.gains[mask], nets);
                self.gains[mask].add(&mixed, -1);
                continue;
            }
            if mask != 0 {
                (self.gains[mask], self.flushing[mask]) = (nets, Row::zero());
            }
            for place in 0..5 {
                let (part, kind, cards) = origin(shown, hand, place);
                self.nets[part].add_draws(&nets, cards, kind);
            }
        }
    }

    /// The best net of a hand that draws to no flush, and the place to exchange, other than `barred`.
    #[inline(always)]
    pub fn best(&self, number: usize, barred: usize) -> (T, usize) {
        let (hand, mut best) = (&self.hands.all[number], (self.choices[number].to_beat, STAND));
        for place in 0..5 {
            let net =
                self.nets[usize::from(hand.kept[place])].0[usize::from(hand.kinds[place]) % W];
            let better = (net > best.0) & (place != barred);
            best = std::hint::select_unpredictable(better, (net, place), best);
        }
        best
    }

    /// Makes some hands stand, or exchange the card at a place.
    #[inline(always)]
    pub fn choose(&mut self, number: usize, place: usize, hands: i32) {
        if place == STAND {
            self.choices[number].standing += hands;
        } else {
            let hand = &self.hands.all[number];
            let (part, kind) = (usize::from(hand.kept[place]), hand.kinds[place]);
            self.exchanging[part].0[usize::from(kind)] += hands;
            self.discards[part] |= 1 << kind;
        }
    }

    /// Counts the showdowns of the hands that stand and of those that are drawn.
    #[inline(always)]
    fn tally(&mut self, shown: &Shown, live: &[(u32, i32)], counts: &mut [Counts; 2]) {
        let (mut sweep, [dealt, drawn]) = (Sweep::<W>::new(shown), dealer_hands(shown));
        let (standing, drawing) =
            (Pricing::all(&self.prices, dealt), Pricing::all(&self.prices, drawn));
        let [mut stood, mut exchanged] = [[[0; 5]; CATEGORIES]; 2];
        for &(number, _) in live {
            let (number, hand) = (number as usize, &self.hands.all[number as usize]);
            let (subsets, category) = (&self.hands.subsets[number], hand.category as usize);
            let (layers, choice) = (sweep.meet(hand, subsets), &mut self.choices[number]);
            let hands = choice.hands + std::mem::take(&mut choice.standing);
            standing[category].tally(layers, hands, &mut stood[category]);
            if self.fee.is_none() {
                continue;
            }

            let (mut discards, mut hands) = (0, Row::<i32, W>::zero());
            for place in 0..5 {
                discards |= self.discards[usize::from(hand.kept[place])];
            }
            if discards == 0 {
                continue;
            }
            if hand.mask != 0 {
                hands.add(&self.flushing[usize::from(hand.mask)], if hand.flush { 1 } else { -1 });
            }
            for place in 0..if hand.flush { 0 } else { 5 } {
                let (part, kind, cards) = origin(shown, hand, place);
                if self.discards[part] != 0 && cards > 0 {
                    hands.add_draws(&self.exchanging[part], cards, kind);
                }
            }
            if shown.hidden() == 0 {
                // No discard can change the dealer's hand.
                drawing[category].tally(layers, hands.0.iter().sum(), &mut exchanged[category]);
                continue;
            }
            let [a, b, c] = sweep.with_discards(hand, subsets, layers);
            let mut sums = exchanged[category];
            for n in bits_of(discards) {
                let n = n % W;
                drawing[category].tally([a[n], b[n], c[n]], hands.0[n], &mut sums);
            }
            exchanged[category] = sums;
        }
        let draws = self.fee.map_or(1, |_| STOCK.into());
        for (number, &category) in Category::ALL[..CATEGORIES].iter().enumerate() {
            record(stood[number].map(|sum| sum * draws), dealt, category, &mut counts[0]);
            record(exchanged[number], drawn, category, &mut counts[1]);
        }
    }
}

/// How a hand's card at some place is drawn: the other four kinds, its own, and how many such cards
/// they leave. Of equal kinds only the last has any, so that each comes once.
#[inline(always)]
fn origin(shown: &Shown, hand: &Hand, place: usize) -> (usize, usize, i32) {
    let kind = usize::from(hand.kinds[place]);
    let is_last = place == 4 || hand.repeats[(place + 1) % 5] == 0;
    let cards = i32::from(shown.supply[kind] - hand.repeats[place]);
    (hand.kept[place].into(), kind, cards * i32::from(is_last))
}

/// The ways to deal the hidden cards: beside five of the player's, and beside six.
pub fn dealer_hands(shown: &Shown) -> [i32; 2] {
    let hidden = shown.hidden() as u64;
    [STOCK, STOCK - 1].map(|stock| choose(u64::from(stock) + hidden, hidden) as i32)
}

fn record(sums: [i64; 5], dealer_hands: i32, category: Category, counts: &mut Counts) {
    let ([all, raised, unqualified, lower, not_higher], each) = (sums, i64::from(dealer_hands));
    for (outcome, deals) in [
        (Outcome::Fold, (all - raised) * each),
        (Outcome::DealerDoesNotQualify, unqualified),
        (Outcome::Win(category), lower),
        (Outcome::Tie, not_higher - lower),
        (Outcome::DealerWins, raised * each - unqualified - not_higher),
    ] {
        counts[outcome.index()] += deals as u64;
    }
}
