//! The worth of each action for one hand, whatever other cards are known.

use std::array;
use std::cmp::Reverse;

use super::cases::Sorted;
use super::prices::{Action, Prices, Showdown};
use super::ranks::RANKS;
use crate::cards::combinations::choose;
use crate::families::stud::{Counts, LOWEST_QUALIFIER};
use crate::{Card, CardSet, Error, Ranking, Result, Strength, evaluate};

/// One action, and what comes of it with best play afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub action: Action,
    /// Over the dealer's possible hands, and for an exchange over the possible draws too.
    pub counts: Counts,
    /// The sum of the counts.
    pub deals: u64,
    /// The net over all those deals, less the fee in each.
    pub total: i128,
}

/// Values folding, raising and, given a `fee`, exchanging each card. The best comes first, and of
/// equals the one that the solver plays.
///
/// `dealer` has the dealer's known cards, the upcard first. With none, the player is taken to make
/// every decision without seeing one. `seen` cards can reach neither the dealer nor the player;
/// after an exchange, pass the discard among them and no fee.
///
/// ```
/// use housepoker_core::families::stud::exact::{Action, Prices, advise};
/// use housepoker_core::{CardSet, parse_hand};
///
/// let prices = Prices([-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
/// let [a, b, c, d, e, upcard] = parse_hand("As Ks Qs Js 2d 7h")?;
/// let choices = advise(&prices, Some(1), [a, b, c, d, e], &[upcard], CardSet::EMPTY)?;
/// assert_eq!(choices[0].action, Action::Exchange(4));
/// # Ok::<(), housepoker_core::Error>(())
/// ```
pub fn advise(
    prices: &Prices,
    fee: Option<i64>,
    hand: [Card; 5],
    dealer: &[Card],
    seen: CardSet,
) -> Result<Vec<Choice>> {
    if dealer.len() > 5 {
        return Err(Error::card_count("at most 5 of the dealer's", dealer.len()));
    }
    let known =
        CardSet::distinct(hand.into_iter().chain(dealer.iter().copied()).chain(seen.iter()))?;
    Ranking::STANDARD.admit(known)?;
    let unseen = CardSet::DECK - known;
    let (hidden, left) = (5 - dealer.len(), unseen.len());
    if left < hidden {
        return Err(Error::TooFewLeft { needed: hidden, left });
    }
    if left == hidden && fee.is_some() {
        return Err(Error::Invalid("so many cards are seen that none is left to buy".into()));
    }
    let choice = |action, counts: Counts, fee: i64| {
        let deals = counts.iter().sum();
        let total = prices.total(&counts) - i128::from(fee) * i128::from(deals);
        Choice { action, counts, deals, total }
    };

    let mut dealer_hands = DealerHands::new(dealer.iter().copied().collect());
    dealer_hands.deal_from(unseen);
    let showdown = dealer_hands.against(hand.into());
    let mut choices = Vec::with_capacity(7);
    for action in [Action::Raise, Action::Fold] {
        let mut counts = Counts::default();
        showdown.record(action == Action::Raise, 1, &mut counts);
        choices.push(choice(action, counts, 0));
    }
    if let Some(fee) = fee {
        let counts = exchanges(prices, hand, &mut dealer_hands, unseen);
        for place in Sorted::new(hand, dealer.first().map(|upcard| upcard.suit())).places() {
            choices.push(choice(Action::Exchange(place), counts[place], fee));
        }
    }
    // An exchange's deals are a multiple of the others'. The sort is stable, which settles ties.
    let common = choices.iter().fold(1, |most, choice| choice.deals.max(most));
    choices.sort_by_key(|choice| Reverse(choice.total * i128::from(common / choice.deals)));
    Ok(choices)
}

/// The outcomes of exchanging each card and playing on at best.
fn exchanges(
    prices: &Prices,
    hand: [Card; 5],
    dealer_hands: &mut DealerHands,
    unseen: CardSet,
) -> [Counts; 5] {
    let mut counts = [Counts::default(); 5];
    for drawn in unseen.iter().map(CardSet::of) {
        // The discard is dead, so the dealer has the same cards to come from whichever it is.
        dealer_hands.deal_from(unseen - drawn);
        for (discard, counts) in hand.into_iter().zip(&mut counts) {
            let showdown =
                dealer_hands.against((CardSet::from(hand) - CardSet::of(discard)) | drawn);
            showdown.record(prices.raises(&showdown), 1, counts);
        }
    }
    counts
}

/// A strength that the dealer's known cards allow.
struct Candidate {
    strength: Strength,
    /// `5 * rank + count` for the hidden cards of each rank that it needs; a count of 0 pads it.
    needs: [u8; 5],
    /// The ranks needed, as bits, if the hand could be a flush.
    flush_needs: Option<u16>,
}

/// How many hands of each strength the dealer can hold.
struct DealerHands {
    known: CardSet,
    /// Weakest first.
    candidates: Vec<Candidate>,
    /// The hands of all candidates before each one, and then of all.
    before: Vec<u32>,
}

impl DealerHands {
    fn new(known: CardSet) -> Self {
        let known_ranks: Vec<_> = known.iter().map(Card::rank).collect();
        let possible = RANKS.classes.iter().filter(|class| known.ranks() & !class.mask == 0);
        let candidates = possible.filter_map(|class| {
            let mut counts = [0u8; 13];
            class.ranks.iter().for_each(|&rank| counts[usize::from(rank)] += 1);
            for &rank in &known_ranks {
                counts[usize::from(rank)] = counts[usize::from(rank)].checked_sub(1)?;
            }
            let needs = class.ranks.map(|r| 5 * r + std::mem::take(&mut counts[usize::from(r)]));
            let flush_needs = (class.mask.count_ones() == 5).then(|| class.mask & !known.ranks());
            Some(Candidate { strength: class.strength, needs, flush_needs })
        });
        Self { known, candidates: candidates.collect(), before: Vec::new() }
    }

    fn deal_from(&mut self, unseen: CardSet) {
        let ways: [u32; 65] =
            array::from_fn(|i| choose(unseen.count_of(i as u8 / 5).into(), i as u64 % 5) as u32);
        let suits =
            (0..4).filter(|&suit| self.known.suit(suit).count_ones() == self.known.len() as u32);
        let pools: Vec<_> = suits.map(|suit| unseen.suit(suit)).collect();
        let mut sum = 0;
        self.before.clear();
        self.before.push(0);
        self.before.extend(self.candidates.iter().map(|candidate| {
            let flushes = candidate
                .flush_needs
                .map_or(0, |needs| pools.iter().filter(|&pool| needs & !pool == 0).count() as u32);
            sum += if candidate.strength.category().is_suited() {
                flushes
            } else {
                candidate.needs.iter().map(|&need| ways[usize::from(need)]).product::<u32>()
                    - flushes
            };
            sum
        }));
    }

    fn against(&self, hand: CardSet) -> Showdown {
        let strength = evaluate(hand, Ranking::STANDARD);
        let below = |bound: Strength| {
            let bound = bound.max(LOWEST_QUALIFIER);
            self.before[self.candidates.partition_point(|candidate| candidate.strength < bound)]
        };
        let (unqualified, lower) = (below(LOWEST_QUALIFIER), below(strength));
        Showdown {
            category: strength.category(),
            hands: self.before[self.candidates.len()],
            unqualified,
            beaten: lower - unqualified,
            tied: below(Strength(strength.bits() + 1)) - lower,
        }
    }
}
