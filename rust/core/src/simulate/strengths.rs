//! The strength of a hand of any size in each round of a batch.

use super::{BATCH, Column};
use crate::cards::combinations::Subsets;
use crate::eval::vector::{Strengths, at_least, evaluate, narrow, short};
use crate::simd::{Kernel, Lanes, Simd, sort_falling};
use crate::{Card, Ranking, Wheel};

/// The three bytes of each round's [`narrow`] strength, from the highest.
pub(crate) type StrengthColumns = [Column; 3];

/// The best hand among `own` and `shared`, which are up to seven cards together.
pub(crate) fn strengths(
    own: &[Column],
    shared: &[Column],
    ranking: Ranking,
    simd: Simd,
) -> StrengthColumns {
    let is_whole = own.len() + shared.len() >= ranking.size.into();
    let has_kernel = is_whole && !ranking.joker && ranking.wheel == Wheel::Lowest;
    if has_kernel { simd } else { Simd::SCALAR }.run(Best { own, shared, ranking })
}

struct Best<'a> {
    own: &'a [Column],
    shared: &'a [Column],
    ranking: Ranking,
}

impl Kernel for Best<'_> {
    type Output = StrengthColumns;

    fn plain(self) -> StrengthColumns {
        let mut columns = [[0; BATCH]; 3];
        for lane in 0..BATCH {
            let cards = self.own.iter().chain(self.shared).map(|column| Card::known(column[lane]));
            let [_, high, middle, low] =
                narrow(crate::evaluate(cards.collect(), self.ranking)).to_be_bytes();
            [columns[0][lane], columns[1][lane], columns[2][lane]] = [high, middle, low];
        }
        columns
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> StrengthColumns {
        let Self { own, shared, ranking } = self;
        let (count, mut columns) = (own.len() + shared.len(), [[0; BATCH]; 3]);
        for lane in (0..BATCH).step_by(L::COUNT) {
            // The zeros that stand for no card sort last.
            let mut cards = [L::splat(0); 7];
            for (card, column) in cards.iter_mut().zip(own.iter().chain(shared)) {
                *card = L::load(&column[lane..]);
            }
            let sorted = sort_falling(cards);
            let best = match (ranking.size, count) {
                (3, _) => best_of::<L, 3>(&sorted, count),
                (4, _) => best_of::<L, 4>(&sorted, count),
                (_, 7) => evaluate::<L, 7, false>(sorted, Ranking::STANDARD),
                _ => best_of::<L, 5>(&sorted, count),
            };
            for (byte, column) in best.into_iter().zip(&mut columns) {
                byte.store(&mut column[lane..]);
            }
        }
        columns
    }
}

/// Tries every `N` of the first `count` cards, which are in order as they are picked.
#[inline(always)]
fn best_of<L: Lanes, const N: usize>(sorted: &[L; 7], count: usize) -> Strengths<L> {
    let mut best = [L::splat(0); 3];
    for picked in Subsets::new(count, N) {
        let (mut hand, mut rest) = ([sorted[0]; N], picked);
        for card in &mut hand {
            *card = sorted[rest.trailing_zeros() as usize];
            rest &= rest - 1;
        }
        let found = match N {
            5 => evaluate::<L, N, false>(hand, Ranking::STANDARD),
            _ => short::evaluate::<L, N>(hand),
        };
        let better = at_least(found, best);
        for (best, found) in best.iter_mut().zip(found) {
            *best = better.select(found, *best);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::Dealer;

    #[test]
    fn every_path_ranks_any_number_of_cards_alike() {
        let (mut dealer, mut cards) = (Dealer::new(1, 0), [[0; BATCH]; 7]);
        for batch in 0..1500 {
            // Few ranks, from every part of the deck in turn, make the rare hands common.
            let (deck, lowest) = ([52, 12, 20, 28][batch % 4], (batch % 13) as u8 * 4);
            dealer.deal(deck, &mut cards, Simd::best());
            cards.as_flattened_mut().iter_mut().for_each(|card| *card = (*card + lowest) % 52);
            for ranking in [Ranking::THREE_CARD, Ranking::FOUR_CARD, Ranking::STANDARD] {
                for count in 3..=7 {
                    let (own, shared) = cards[..count].split_at(2);
                    let expected = strengths(own, shared, ranking, Simd::SCALAR);
                    for simd in Simd::available().skip(1) {
                        let found = strengths(own, shared, ranking, simd);
                        assert!(found == expected, "{} of {count} on {simd:?}", ranking.size);
                    }
                }
            }
        }
    }
}
