//! A register of hands at a time: sorting and comparing, with no branches and no memory look-ups.

mod five;
mod seven;
pub(crate) mod short;

pub(crate) use seven::Flush;
pub(crate) use short::narrow;

use super::{Category, Ranking};
use crate::simd::{Lanes, Table};

/// A [`Strength`](super::Strength) in each lane, as three bytes from the highest.
pub(crate) type Strengths<L> = [L; 3];

/// A mask of the lanes whose cards, sorted, repeat one or go beyond the deck.
#[inline(always)]
pub(crate) fn faulty<L: Lanes, const N: usize>(sorted: [L; N], deck_size: u8) -> L {
    let mut faulty = sorted[0].equals(sorted[0].max(L::splat(deck_size)));
    for i in 1..N {
        faulty = faulty | sorted[i - 1].equals(sorted[i]);
    }
    faulty
}

/// A mask of the lanes in which `a` is at least `b`. Both are unsigned, the highest byte first.
#[inline(always)]
pub(crate) fn at_least<L: Lanes, const N: usize>(a: [L; N], b: [L; N]) -> L {
    let mut holds = a[N - 1].max(b[N - 1]).equals(a[N - 1]);
    for i in (0..N - 1).rev() {
        holds = a[i].equals(b[i]).select(holds, a[i].max(b[i]).equals(a[i]));
    }
    holds
}

/// The strengths of hands whose cards fall from high to low, so that a joker comes first.
#[inline(always)]
pub(crate) fn evaluate<L: Lanes, const N: usize, const JOKER: bool>(
    sorted: [L; N],
    ranking: Ranking,
) -> Strengths<L> {
    match sorted[..] {
        [a, b, c, d, e] => five::evaluate::<L, JOKER>([a, b, c, d, e], ranking),
        [a, b, c, d, e, f, g] => seven::evaluate::<L, JOKER>([a, b, c, d, e, f, g], ranking),
        _ => unreachable!("only five or seven cards are sorted"),
    }
}

/// Straights are numbered 1 (A-2-3-4-5, lowest) to 9 (king high), then these two.
const WHEEL_SECOND: u8 = 10;
const BROADWAY: u8 = 11;

/// The faces of each straight, as the three bytes of a strength.
const RUNS: [Table; 3] = {
    let (mut bytes, mut number) = ([[0; 16]; 3], 1);
    while number <= BROADWAY {
        let faces = match number {
            WHEEL_SECOND => 0xE5432,
            BROADWAY => 0xEDCBA,
            _ => 0x43210 + number as u32 * 0x11111,
        };
        let ([_, high, middle, low], i) = (faces.to_be_bytes(), number as usize);
        (bytes[0][i], bytes[1][i], bytes[2][i]) = (high, middle, low);
        number += 1;
    }
    bytes
};

/// The numbered `straight` where the mask `runs` holds, and `plain` elsewhere.
#[inline(always)]
fn or_straight<L: Lanes>(plain: Strengths<L>, runs: L, straight: L, suited: L) -> Strengths<L> {
    let suited_run = L::splat(Category::StraightFlush as u8) - straight.is(BROADWAY);
    let run = suited.select(suited_run, L::splat(Category::Straight as u8));
    [
        runs.select(run.join_digit(straight.look_up(&RUNS[0])), plain[0]),
        runs.select(straight.look_up(&RUNS[1]), plain[1]),
        runs.select(straight.look_up(&RUNS[2]), plain[2]),
    ]
}
