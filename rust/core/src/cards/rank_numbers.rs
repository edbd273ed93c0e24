//! A number for each multiset of up to seven ranks, by the combinatorial number system.

use super::combinations::choose;
use crate::simd::{Lanes, Table};

/// What a rank adds to the number at each place from the lowest card up. The joker adds nothing.
pub(crate) const PLACE_VALUES: [[u16; 16]; 7] = {
    let (mut values, mut n) = ([[0; 16]; 7], 0);
    while n < 7 * 13 {
        let (place, rank) = (n / 13, n % 13);
        values[place][rank] = choose((rank + place) as u64, place as u64 + 1) as u16;
        n += 1;
    }
    values
};

/// The low and the high bytes of [`PLACE_VALUES`].
const PLACE_BYTES: [[Table; 2]; 7] = {
    let (mut bytes, mut n) = ([[[0; 16]; 2]; 7], 0);
    while n < 7 * 16 {
        let (place, rank) = (n / 16, n % 16);
        [bytes[place][0][rank], bytes[place][1][rank]] = PLACE_VALUES[place][rank].to_le_bytes();
        n += 1;
    }
    bytes
};

/// The high and the low byte of the number of each lane's cards, which fall from high to low.
#[inline(always)]
pub(crate) fn rank_numbers<L: Lanes, const N: usize>(sorted: [L; N]) -> [L; 2] {
    // The two lowest places come to less than a byte.
    let mut low = sorted[N - 1].shift_right(2);
    low = low + sorted[N - 2].shift_right(2).look_up(&PLACE_BYTES[1][0]);
    // Each further place without a carry takes one off.
    let mut high = L::splat(N as u8 - 2);
    for place in 2..N {
        let rank = sorted[N - 1 - place].shift_right(2);
        let sum = low + rank.look_up(&PLACE_BYTES[place][0]);
        let no_carry = sum.max(low).equals(sum);
        (low, high) = (sum, high + rank.look_up(&PLACE_BYTES[place][1]) + no_carry);
    }
    [high, low]
}
