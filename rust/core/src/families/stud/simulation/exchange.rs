//! A register of boxes that may buy a card.

use super::vector::{StrengthColumns, decide, raised, strength_at, strengths};
use super::{BOUGHT, Stud, UPCARD, start};
use crate::Card;
use crate::cards::combinations::choose;
use crate::cards::rank_numbers::{PLACE_VALUES, rank_numbers};
use crate::families::stud::exact::{Action, OptimalExchange};
use crate::simd::{Lanes, Table, sort_falling};
use crate::simulate::{BATCH, Batch, Column, lanes_of, load};

// An action in a byte. An exchange adds the discard's rank, or its place, to `EXCHANGE`.
const FOLD: u8 = 0;
const RAISE: u8 = 1;
const EXCHANGE: u8 = 2;
const SUITS_DECIDE: u8 = u8::MAX;

/// What a hand with no four of a suit does, by the number of its ranks and the upcard's rank.
#[derive(Default)]
pub(super) struct FirstActions(Vec<[u8; 16]>);

impl FirstActions {
    pub fn new(solved: &OptimalExchange) -> Self {
        let mut rows = vec![[SUITS_DECIDE; 16]; choose(17, 5) as usize];
        for (ranks, actions) in solved.actions_by_ranks() {
            let values = ranks.iter().zip(&PLACE_VALUES);
            let number: u16 = values.map(|(&rank, values)| values[usize::from(rank)]).sum();
            for (code, action) in rows[usize::from(number)].iter_mut().zip(actions) {
                *code = action.map_or(SUITS_DECIDE, |action| encode(action, ranks));
            }
        }
        Self(rows)
    }
}

#[inline(always)]
fn encode(action: Action, discards: [u8; 5]) -> u8 {
    match action {
        Action::Fold => FOLD,
        Action::Raise => RAISE,
        Action::Exchange(place) => EXCHANGE + discards[place],
    }
}

#[inline(always)]
pub(super) fn play<L: Lanes>(
    stud: &Stud,
    solved: &OptimalExchange,
    batch: &mut Batch,
    number: usize,
    dealers: &StrengthColumns,
) {
    let actions = first_actions::<L>(&stud.first_actions, solved, batch, start(number));
    let (mut held, mut discards) = ([[0; BATCH]; 5], [0; BATCH]);
    for lane in (0..BATCH).step_by(L::COUNT) {
        let (action, mut discard) = (L::load(&actions[lane..]), L::splat(0));
        let bought = L::load(&batch.cards[stud.stock(number)][lane..]);
        let cards = load::<L, 5>(&batch.cards[start(number)..], lane);
        for (place, card) in cards.into_iter().enumerate() {
            let leaves = action.is(EXCHANGE + place as u8);
            discard = discard | (leaves & card);
            leaves.select(bought, card).store(&mut held[place][lane..]);
        }
        discard.store(&mut discards[lane..]);
    }

    let players = strengths::<L>(&held);
    let (close, mut close_calls) = (solved.close_calls_after_exchange(), 0);
    for lane in (0..BATCH).step_by(L::COUNT) {
        let (action, player) = (L::load(&actions[lane..]), load::<L, 3>(&players, lane));
        let (bought, (plays, is_close)) = (action.above(RAISE), decide(player, &close));
        let outcome = bought.select(plays, action.is(RAISE)) & raised(player, load(dealers, lane));
        (outcome + bought.keep(BOUGHT)).store(&mut batch.codes[number][lane..]);
        close_calls |= (bought & is_close).bits() << lane;
    }
    for lane in lanes_of(close_calls) {
        let mut hand = [Card::default(); 5];
        for (card, column) in hand.iter_mut().zip(&held) {
            *card = Card::known(column[lane]);
        }
        let (discard, [upcard]) = (Card::known(discards[lane]), batch.hand(UPCARD, lane));
        let raises =
            solved.raises_after_exchange(hand, strength_at(&players, lane), discard, upcard);
        let code = &mut batch.codes[number][lane];
        *code = std::hint::select_unpredictable(raises, *code, BOUGHT);
    }
}

/// What the hands from position `start` do. An exchange names the discard's place.
#[inline(always)]
fn first_actions<L: Lanes>(
    table: &FirstActions,
    solved: &OptimalExchange,
    batch: &Batch,
    start: usize,
) -> Column {
    let (mut indices, mut actions) = ([0; BATCH], [0; BATCH]);
    for lane in (0..BATCH).step_by(L::COUNT) {
        let [high, low] = rank_numbers(sort_falling(load::<L, 5>(&batch.cards[start..], lane)));
        let upcard = L::load(&batch.cards[UPCARD][lane..]).shift_right(2);
        L::store_words([high, low, upcard.join_digit(L::splat(0))], &mut indices[lane..]);
    }
    let table = table.0.as_flattened();
    for (action, index) in actions.iter_mut().zip(indices) {
        *action = table[index as usize >> 4];
    }

    let mut by_suits = 0;
    for lane in (0..BATCH).step_by(L::COUNT) {
        let (cards, by_rank) =
            (load::<L, 5>(&batch.cards[start..], lane), L::load(&actions[lane..]));
        let mut action = by_rank.min(L::splat(EXCHANGE));
        for (place, card) in cards.into_iter().enumerate().skip(1) {
            let leaves = (card.shift_right(2) + L::splat(EXCHANGE)).equals(by_rank);
            action = action + leaves.keep(place as u8);
        }
        action.store(&mut actions[lane..]);
        by_suits |= (by_rank.is(SUITS_DECIDE) | four_of_a_suit(cards)).bits() << lane;
    }
    for lane in lanes_of(by_suits) {
        let [upcard] = batch.hand(UPCARD, lane);
        actions[lane] = encode(solved.action(batch.hand(start, lane), upcard), [0, 1, 2, 3, 4]);
    }
    actions
}

/// A mask of the hands with four or five cards of one suit.
#[inline(always)]
fn four_of_a_suit<L: Lanes>(cards: [L; 5]) -> L {
    // A digit counts each suit.
    const FIRST: Table = [1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0];
    const SECOND: Table = [0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16];
    let (mut first, mut second) = (L::splat(0), L::splat(0));
    for card in cards {
        (first, second) = (first + card.look_up(&FIRST), second + card.look_up(&SECOND));
    }
    (first | second).keep(0x44).above(0)
}
