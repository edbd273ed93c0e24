//! Evaluating rows of cards.

use super::{Ranking, evaluate, vector};
use crate::Result;
use crate::cards::rows::map_rows;
use crate::simd::{Kernel, Lanes, Simd, load_rows, sort_falling};

/// Writes the strength of each row of five or seven cards, or names the first row at fault.
///
/// ```
/// use housepoker_core::{Ranking, eval::evaluate_rows, simd::Simd};
///
/// let mut strengths = [0];
/// evaluate_rows(&[[51, 47, 43, 39, 35]], &mut strengths, Ranking::STANDARD, Simd::best())?;
/// assert_eq!(strengths, [0x9EDCBA]);
/// # Ok::<(), housepoker_core::Error>(())
/// ```
pub fn evaluate_rows<const N: usize>(
    rows: &[[u8; N]],
    out: &mut [u32],
    ranking: Ranking,
    simd: Simd,
) -> Result<()> {
    // The vector code stops short of a faulty row and of the last few; the plain code goes on.
    let done = match ranking.joker {
        _ if ranking.size < 5 => 0,
        true => simd.run(Leading::<N, true> { rows, out, ranking }),
        false => simd.run(Leading::<N, false> { rows, out, ranking }),
    };
    evaluate_rows_plainly(rows, out, done, ranking)
}

/// The same from row `first` on, one at a time, for rows of up to seven cards.
pub fn evaluate_rows_plainly<const N: usize>(
    rows: &[[u8; N]],
    out: &mut [u32],
    first: usize,
    ranking: Ranking,
) -> Result<()> {
    map_rows(rows, out, first, ranking, |cards| evaluate(cards.into(), ranking).bits())
}

/// Evaluates whole registers of sound rows from the start, and says how many rows that was.
struct Leading<'a, const N: usize, const JOKER: bool> {
    rows: &'a [[u8; N]],
    out: &'a mut [u32],
    ranking: Ranking,
}

impl<const N: usize, const JOKER: bool> Kernel for Leading<'_, N, JOKER> {
    type Output = usize;

    fn plain(self) -> usize {
        0
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> usize {
        let mut done = 0;
        for (rows, out) in self.rows.chunks_exact(L::COUNT).zip(self.out.chunks_exact_mut(L::COUNT))
        {
            let cards = sort_falling(load_rows::<L, N>(rows.as_flattened()));
            if vector::faulty(cards, self.ranking.deck_size()).bits() != 0 {
                break;
            }
            L::store_words(vector::evaluate::<L, N, JOKER>(cards, self.ranking), out);
            done += L::COUNT;
        }
        done
    }
}
