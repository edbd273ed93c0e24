//! Best play over every deal, when two to five of the dealer's cards are seen.
//!
//! The seen cards are taken by their ranks (`shown`), and the player's by kinds (`hands`): a kind is
//! a rank and, while the dealer can still have a flush, whether the card is in that suit. For each
//! such group, one pass over the hands values every exchange, a second chooses, and a third counts
//! what the choices lead to (`solver`). At most one card is bought.

mod flushes;
mod hands;
mod row;
mod shown;
mod solver;
mod sweep;

use num_integer::Integer;
use rayon::prelude::*;

use super::STOCK;
use super::prices::Prices;
use crate::cards::combinations::choose;
use crate::families::stud::{Counts, Outcome};
use crate::parallel::Progress;
use crate::simd::Simd;
use crate::{Card, Error, Result};
use hands::HANDS;
use row::Net;
use shown::Shown;
use solver::Solver;

/// The outcomes of the deals in which no card is bought, and of those in which one is. A deal is the
/// seen cards, the player's, the dealer's others and, given a `fee`, the next card.
///
/// `seen` lists the ranks that the seen cards may have, each lowest first.
pub fn count_exposed(
    prices: &Prices,
    fee: Option<i64>,
    seen: &[Vec<u8>],
    progress: &Progress,
) -> Result<[Counts; 2]> {
    let fits = |ranks: &Vec<u8>| {
        (2..=5).contains(&ranks.len()) && ranks.is_sorted() && ranks[ranks.len() - 1] <= Card::ACE
    };
    if !seen.iter().all(fits) {
        return Err(Error::Invalid(
            "the seen ranks are two to five of 0 to 12, lowest first".into(),
        ));
    }
    let hidden = seen.iter().map(|ranks| 5 - ranks.len() as u64).max().unwrap_or(0);
    progress.expect(seen.len() as u64);
    let _ = rayon::join(|| &*HANDS[0], || &*HANDS[usize::from(hidden > 0)]);
    // No sum passes a few times the greatest price, for each dealer's hand and draw.
    let room = 4 * choose(u64::from(STOCK) + hidden, hidden) as i64 * i64::from(STOCK);
    if let Some((prices, fee)) = in_least_terms::<i32>(prices, fee, room) {
        return count(prices, fee, seen, progress);
    }
    let too_large = || Error::Invalid("the stake is too large to count with cards exposed".into());
    let (prices, fee) = in_least_terms::<i64>(prices, fee, room).ok_or_else(too_large)?;
    count(prices, fee, seen, progress)
}

/// The prices and the fee in their greatest common unit, if `room` times each fits.
fn in_least_terms<T: Net>(
    prices: &Prices,
    fee: Option<i64>,
    room: i64,
) -> Option<([T; Outcome::COUNT], Option<T>)> {
    let all = || prices.0.into_iter().chain(fee);
    let unit = all().fold(0, |unit: u64, net| unit.gcd(&net.unsigned_abs())).max(1);
    let reduced = |net: i64| (i128::from(net) / i128::from(unit)) as i64;
    let fits = |net| reduced(net).checked_mul(room).is_some_and(|most| T::try_from(most).is_ok());
    let narrow = |net| T::try_from(reduced(net)).unwrap_or(T::zero());
    all().all(fits).then(|| (prices.0.map(narrow), fee.map(narrow)))
}

fn count<T: Net>(
    prices: [T; Outcome::COUNT],
    fee: Option<T>,
    seen: &[Vec<u8>],
    progress: &Progress,
) -> Result<[Counts; 2]> {
    // A share keeps its tables for all its groups.
    let share = |seen: &[Vec<u8>]| {
        let (mut plain, mut marked) = (None, None);
        let mut counts = [Counts::default(); 2];
        for ranks in seen {
            for shown in Shown::groups(ranks) {
                Simd::best().vectorize(
                    #[inline(always)]
                    || {
                        if shown.is_marked() {
                            let new = || Solver::<T, 32>::new(prices, fee, &HANDS[1]);
                            marked.get_or_insert_with(new).count(&shown, &mut counts);
                        } else {
                            let new = || Solver::<T, 16>::new(prices, fee, &HANDS[0]);
                            plain.get_or_insert_with(new).count(&shown, &mut counts);
                        }
                    },
                );
            }
            progress.advance(1)?;
        }
        Ok(counts)
    };
    let size = seen.len().div_ceil(8 * rayon::current_num_threads()).max(1);
    seen.par_chunks(size).map(share).try_reduce(Default::default, |mut sums, counts| {
        let terms = sums.as_flattened_mut().iter_mut().zip(counts.as_flattened());
        terms.for_each(|(sum, count)| *sum += count);
        Ok(sums)
    })
}
