//! A game of streets, a batch at a time. Each step is a short loop over all the rounds, which is
//! either vector code or one look-up.

use std::cmp::Ordering;

use super::numbers::{self, Numbers};
use super::plain::set_at;
use super::plans::{Plans, Rows, gather};
use super::{ENDED, Places, Policy, START};
use crate::Strength;
use crate::eval::vector::{Strengths, at_least, narrow};
use crate::families::streets::{Game, result};
use crate::simd::{Lanes, Simd};
use crate::simulate::{BATCH, Batch, Column, StrengthColumns, load, strengths};

#[inline(always)]
pub(super) fn play<L: Lanes>(policy: &Policy, batch: &mut Batch, simd: Simd) {
    let (game, Places { hand, dealer, up, board }) = (&policy.game, Places::of(&policy.game.deal));
    let (hand, dealer) = (&batch.cards[hand], &batch.cards[dealer]);
    let (up, board, ranking) = (&batch.cards[up], &batch.cards[board], game.deal.ranking);

    // The number of the hand and the upcards, for the streets on which the hand leads.
    let (swaps, mut own) = (numbers::swaps::<L>(hand), [0; BATCH]);
    if let Some(street) =
        policy.streets.iter().find(|street| matches!(street.plans, Plans::Cards(_)))
    {
        numbers::add::<L>(hand, &swaps, street.counts[1], &mut own);
        numbers::add::<L>(up, &swaps, 1, &mut own);
    }
    let mut states = [START; BATCH];
    for (street, &shown) in policy.streets.iter().zip(&game.streets) {
        let (board, boards, mut found) = (&board[..shown], street.counts[2], [0; BATCH]);
        match &street.plans {
            Plans::Strength(needs) if needs.is_empty() => {}
            Plans::Strength(needs) => {
                let (columns, mut seen) = (strengths(hand, board, ranking, simd), [0; BATCH]);
                for lane in (0..BATCH).step_by(L::COUNT) {
                    L::store_words(load(&columns, lane), &mut seen[lane..]);
                }
                for &least in needs {
                    for (plan, &seen) in found.iter_mut().zip(&seen) {
                        *plan += u32::from(seen >= least);
                    }
                }
            }
            Plans::Cards(plans) => {
                for (number, own) in found.iter_mut().zip(&own) {
                    *number = own * boards;
                }
                numbers::add::<L>(board, &swaps, 1, &mut found);
                spare_ended(&mut found, &states);
                plans.look_up(&mut found);
            }
            Plans::Rows(plans, rows) => {
                find_positions::<L>(rows, [hand, up, board], boards, &states, &mut found);
                plans.look_up(&mut found);
            }
            Plans::Asking(plans, solution) => {
                for lane in (0..BATCH).filter(|&lane| states[lane] < ENDED) {
                    let row = solution.row(set_at(up, lane), set_at(board, lane));
                    found[lane] = row.position(set_at(hand, lane)) as u32;
                }
                plans.look_up(&mut found);
            }
        }
        for (place, state) in found.iter_mut().zip(&states) {
            *place = place.wrapping_add(*state);
        }
        spare_ended(&mut found, &states);
        gather(&street.next, &mut found);
        for (state, next) in states.iter_mut().zip(&found) {
            *state = next | state.cast_signed().min(0).cast_unsigned();
        }
    }

    let players = strengths(hand, board, ranking, simd);
    let dealers = (!dealer.is_empty()).then(|| strengths(dealer, board, ranking, simd));
    [batch.codes[0], batch.codes[1]] = showdown::<L>(game, &players, dealers.as_ref());
    for state in &mut states {
        *state ^= ENDED;
    }
    policy.write_endings(&states, batch);
}

/// Points the rounds that have ended at a table's first entry, so that they wait for no memory.
/// An `if` would become a masked store, which is slow on AMD's processors.
#[inline(always)]
fn spare_ended(places: &mut Numbers, states: &Numbers) {
    for (place, &state) in places.iter_mut().zip(states) {
        *place = (*place | state & ENDED).cast_signed().max(0).cast_unsigned();
    }
}

/// `positions` start as zeros.
#[inline(always)]
fn find_positions<L: Lanes>(
    rows: &Rows,
    [hand, up, board]: [&[Column]; 3],
    boards: u32,
    states: &Numbers,
    positions: &mut Numbers,
) {
    let (swaps, mut found) =
        (numbers::swaps::<L>(if up.is_empty() { board } else { up }), [0; BATCH]);
    numbers::add::<L>(up, &swaps, boards, &mut found);
    numbers::add::<L>(board, &swaps, 1, &mut found);
    spare_ended(&mut found, states);
    gather(&rows.rows, &mut found);
    numbers::add::<L>(hand, &swaps, 1, positions);
    for (place, &row) in positions.iter_mut().zip(&found) {
        *place += rows.first(row);
    }
    spare_ended(positions, states);
    gather(&rows.distances, positions);
    for (position, &row) in positions.iter_mut().zip(&found) {
        *position += rows.start(row);
    }
}

/// Each round's result and band.
#[inline(always)]
fn showdown<L: Lanes>(
    game: &Game,
    players: &StrengthColumns,
    dealers: Option<&StrengthColumns>,
) -> [Column; 2] {
    const UNQUALIFIED: u8 = result(Ordering::Less, false) as u8;
    let (mut results, mut bands) = ([result(Ordering::Greater, true) as u8; BATCH], [0; BATCH]);
    for lane in (0..BATCH).step_by(L::COUNT) {
        // A mask is minus one.
        let (player, mut band) = (load::<L, 3>(players, lane), L::splat(0));
        for &least in &game.bands[1..] {
            band = band - at_least(player, splat(least));
        }
        band.store(&mut bands[lane..]);
        if let Some(dealers) = dealers {
            let dealer = load(dealers, lane);
            let compared = L::splat(1) - at_least(player, dealer) + at_least(dealer, player);
            let unqualified = at_least(dealer, splat(game.qualifier)).is(0);
            (compared + unqualified.keep(UNQUALIFIED)).store(&mut results[lane..]);
        }
    }
    [results, bands]
}

#[inline(always)]
fn splat<L: Lanes>(strength: Strength) -> Strengths<L> {
    let [_, high, middle, low] = narrow(strength).to_be_bytes();
    [L::splat(high), L::splat(middle), L::splat(low)]
}
