//! The best five of seven cards.
#![expect(clippy::needless_range_loop, reason = "neighbouring cards are compared by index")]

use super::{BROADWAY, Strengths, WHEEL_SECOND, or_straight};
use crate::Card;
use crate::eval::{Category, JokerInFlush, Ranking, Wheel};
use crate::simd::{Lanes, Table, sort_falling};

const N: usize = 7;

/// The suit in which a lane may hold a flush, and whether it does.
pub(crate) struct Flush<L> {
    pub suit: L,
    /// A mask for each card: whether it is of that suit, or the joker.
    pub suited: [L; N],
    pub held: L,
}

impl<L: Lanes> Flush<L> {
    #[inline(always)]
    pub fn of<const JOKER: bool>(cards: [L; N]) -> Self {
        // A flush has four natural cards or more, and leaves at most three others. So each bit of
        // its suit is set just when four cards have that bit. One digit counts each bit.
        const SUIT_BITS: Table = [0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17];
        let (mut suited, mut votes) = (cards, L::splat(0));
        for i in 0..N {
            suited[i] = cards[i].look_up(&SUIT_BITS);
            votes = votes + suited[i];
        }
        let (elected, mut count) = (votes.shift_pairs_right(2).keep(17), L::splat(0));
        for i in 0..N {
            suited[i] = suited[i].equals(elected);
            if JOKER {
                suited[i] = suited[i] | cards[i].is(Card::JOKER.code());
            }
            count = count - suited[i];
        }
        let suit = (elected | elected.shift_pairs_right(3)).keep(3);
        Self { suit, suited, held: count.above(4) }
    }
}

#[inline(always)]
pub(super) fn evaluate<L: Lanes, const JOKER: bool>(
    sorted: [L; N],
    ranking: Ranking,
) -> Strengths<L> {
    let flush = Flush::of::<JOKER>(sorted);
    let joker = sorted[0].is(Card::JOKER.code());

    // Face values, in which the joker is 15. Beside a flush, only its own cards count for a
    // straight: a plain one would lose to the flush anyway.
    let (mut faces, mut playing) = (sorted, sorted);
    for i in 0..N {
        faces[i] = sorted[i].shift_right(2) + L::splat(2);
        playing[i] = flush.held.select(flush.suited[i] & faces[i], faces[i]);
    }
    let straight = best_straight::<L, JOKER>(playing, joker, ranking.wheel);
    if JOKER {
        faces[0] = faces[0].min(L::splat(14));
        playing[0] = joker.select(joker_in_flush(playing, ranking.joker_in_flush), playing[0]);
    }

    let (mut keys, grouped) = groups(faces);
    let category = grouped.max(flush.held.keep(Category::Flush as u8));
    let plays_flush = category.is(Category::Flush as u8);
    for i in 0..N {
        keys[i] = plays_flush.select(playing[i], keys[i]);
    }
    let mut best = sort_falling(keys);
    for i in 0..N {
        best[i] = best[i].keep(15);
    }
    // A lone card can outrank a spare pair as the kicker.
    best[4] = category.is(Category::FullHouse as u8).select(best[4], best[4].max(best[N - 1]));

    let plain =
        [category.join_digit(best[0]), best[1].join_digit(best[2]), best[3].join_digit(best[4])];
    // The joker can make a straight in a hand where, as an ace, it makes a full house or better.
    let runs =
        straight.above(0) & (flush.held | L::splat(Category::Straight as u8).exceeds(category));
    or_straight(plain, runs, straight, flush.held)
}

/// Each face with the number of its mates in the high digit, and the category that they make.
#[inline(always)]
fn groups<L: Lanes>(faces: [L; N]) -> ([L; N], L) {
    // By twice the mates in the largest group, plus one if there is a second group.
    const CATEGORIES: Table = {
        use Category::*;
        let by_index = [HighCard, HighCard, Pair, TwoPair, ThreeOfAKind, FullHouse, FourOfAKind];
        let (mut table, mut i) = ([FiveAces as u8; 16], 0);
        while i < 8 {
            table[i] = by_index[if i < 7 { i } else { 6 }] as u8;
            i += 1;
        }
        table
    };
    let (mut keys, mut same, mut links) = (faces, faces, L::splat(0));
    for i in 1..N {
        same[i] = faces[i - 1].equals(faces[i]);
        keys[i] = same[i].select(keys[i - 1] + L::splat(16), faces[i]);
        links = links - same[i];
    }
    let mut largest = keys[N - 1];
    for i in (1..N).rev() {
        keys[i - 1] = same[i].select(keys[i], keys[i - 1]);
        largest = largest.max(keys[i - 1]);
    }
    let mates = largest.shift_right(4);
    (keys, (mates + mates - links.exceeds(mates)).look_up(&CATEGORIES))
}

#[inline(always)]
fn joker_in_flush<L: Lanes>(suited_faces: [L; N], rule: JokerInFlush) -> L {
    let mut face = L::splat(14);
    if rule == JokerInFlush::Highest {
        for i in 1..N {
            face = face + suited_faces[i].equals(face);
        }
    }
    face
}

/// The number of the best straight, or zero.
///
/// The faces 1 to 14 become the bits of four digits. Five in a row always span two neighbouring
/// digits, so two look-ups find the four straights that each such pair can hold.
#[inline(always)]
fn best_straight<L: Lanes, const JOKER: bool>(faces: [L; N], joker: L, wheel: Wheel) -> L {
    const LOW_BITS: Table = [0, 0, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1, 0];
    const HIGH_BITS: Table = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 0];
    const NUMBERS: [Table; 4] = [
        highest_of([WHEEL_SECOND, 2, 3, 4]),
        highest_of([1, 2, 3, 4]),
        highest_of([5, 6, 7, 8]),
        highest_of([9, BROADWAY, 0, 0]),
    ];
    let (mut low, mut high) = (L::splat(0), L::splat(0));
    for i in 0..N {
        low = low | faces[i].look_up(&LOW_BITS);
        high = high | faces[i].look_up(&HIGH_BITS);
    }
    let digits = [low.keep(15), low.shift_right(4), high.keep(15), high.shift_right(4)];
    let numbers = [&NUMBERS[usize::from(wheel == Wheel::Lowest)], &NUMBERS[2], &NUMBERS[3]];
    let mut best = L::splat(0);
    for i in 0..3 {
        let (starts, ends) = (digits[i], digits[i + 1]);
        let mut runs = starts.look_up(&const { spans(true, 0) });
        let whole_ends = ends.look_up(&const { spans(false, 0) });
        runs = if JOKER {
            let gap_first = starts.look_up(&const { spans(true, 1) }) & whole_ends;
            let gap_last = runs & ends.look_up(&const { spans(false, 1) });
            joker.select(gap_first | gap_last, runs & whole_ends)
        } else {
            runs & whole_ends
        };
        best = best.max(runs.look_up(numbers[i]));
    }
    best
}

/// For each digit, a bit for each of four straights whose start (or end) it holds, but for `gaps`.
const fn spans(start: bool, gaps: u32) -> Table {
    let (mut table, mut n) = ([0; 16], 0);
    while n < 64 {
        let (digit, straight) = (n / 4, n % 4);
        let needed = (31_usize << straight >> if start { 0 } else { 4 }) & 15;
        table[digit] |= (((needed & !digit).count_ones() <= gaps) as u8) << straight;
        n += 1;
    }
    table
}

/// For each set of four bits, the highest of their `numbers`.
const fn highest_of(numbers: [u8; 4]) -> Table {
    let (mut table, mut n) = ([0; 16], 0);
    while n < 64 {
        let (bits, bit) = (n / 4, n % 4);
        if bits >> bit & 1 != 0 && numbers[bit] > table[bits] {
            table[bits] = numbers[bit];
        }
        n += 1;
    }
    table
}
