//! A register of bytes, one for each hand, and the steps that every kernel shares.
//!
//! Loops here and in kernels have constant bounds and unroll. They avoid closures, which would be
//! compiled without the caller's instruction set.
//!
//! A new operation goes into every register, the model and the tests of this module.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// Sixteen bytes for [`Lanes::look_up`].
pub(crate) type Table = [u8; 16];

/// Bytes side by side. Sums wrap. A *mask* is 255 in the lanes where it holds and 0 elsewhere.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// The number of lanes: 16, 32 or 64.
    const COUNT: usize;

    fn splat(byte: u8) -> Self;
    /// `table` in every group of sixteen lanes.
    fn repeat(table: &Table) -> Self;
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// Each group of sixteen lanes comes from `stride` bytes after the one before.
    fn load_groups(bytes: &[u8], stride: usize) -> Self;
    fn store_groups(self, bytes: &mut [u8], stride: usize);
    /// Stores `high << 16 | middle << 8 | low` for each lane.
    fn store_words(bytes: [Self; 3], words: &mut [u32]);

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares as signed bytes.
    fn exceeds(self, other: Self) -> Self;
    /// `yes` where this mask holds, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// A bit for each lane of this mask.
    fn bits(self) -> u64;
    /// Within each group of sixteen lanes, the lanes that `places` (0 to 15) name.
    fn shuffle(self, places: Self) -> Self;
    /// Shifts pairs of lanes, so bits spill from one into the other.
    fn shift_pairs_right(self, bits: i32) -> Self;
    fn shift_pairs_left(self, bits: i32) -> Self;

    // For the dealer's generators. A *long* is eight lanes and a pair two, the lowest byte first.
    fn add_longs(self, other: Self) -> Self;
    fn shift_longs_right(self, bits: i32) -> Self;
    fn shift_longs_left(self, bits: i32) -> Self;
    /// `pair * bound >> 16` for each pair of the two registers, in order.
    fn scale_pairs(pairs: [Self; 2], bound: u8) -> Self;
    /// Not zero in each pair where either register's `pair * bound`, wrapped, is below `limit`.
    fn products_below(pairs: [Self; 2], bound: u8, limit: u16) -> Self;

    #[inline(always)]
    fn is(self, byte: u8) -> Self {
        self.equals(Self::splat(byte))
    }

    #[inline(always)]
    fn above(self, byte: u8) -> Self {
        self.exceeds(Self::splat(byte))
    }

    #[inline(always)]
    fn keep(self, bits: u8) -> Self {
        self & Self::splat(bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        self.shift_pairs_right(bits).keep(255 >> bits)
    }

    #[inline(always)]
    fn rotate_longs_left(self, bits: i32) -> Self {
        self.shift_longs_left(bits) | self.shift_longs_right(64 - bits)
    }

    /// This lane's digit (0 to 15) above another's.
    #[inline(always)]
    fn join_digit(self, low: Self) -> Self {
        self.shift_pairs_left(4) | low
    }

    /// The entry of `table` at each lane's low four bits, or zero for a lane of 128 and up.
    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        Self::repeat(table).shuffle(self)
    }
}

/// How sixteen rows of `N` bytes, held in `N` groups of sixteen, turn into columns. `N` is odd, so
/// a column's bytes all lie at different places: blending the groups and one shuffle gathers it.
struct Rows<const N: usize>;

impl<const N: usize> Rows<N> {
    /// By column: where each row's byte is, and which row's byte is at each place.
    const PLACES: [[Table; 2]; N] = {
        let (mut tables, mut byte) = ([[[0; 16]; 2]; N], 0);
        while byte < 16 * N {
            tables[byte % N][0][byte / N] = (byte % 16) as u8;
            tables[byte % N][1][byte % 16] = (byte / N) as u8;
            byte += 1;
        }
        tables
    };

    /// Every `N`th place, from each start.
    const COMBS: [Table; N] = {
        let (mut masks, mut place) = ([[0; 16]; N], 0);
        while place < 16 {
            masks[place % N][place] = 255;
            place += 1;
        }
        masks
    };

    /// The places of a group that belong to a column.
    #[inline(always)]
    fn owned<L: Lanes>(group: usize, column: usize) -> L {
        L::repeat(&Self::COMBS[(column + 16 * (N - group)) % N])
    }
}

/// Reads `L::COUNT` rows of `N` bytes as columns.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "indices pick constants")]
pub(crate) fn load_rows<L: Lanes, const N: usize>(rows: &[u8]) -> [L; N] {
    let rows = &rows[..L::COUNT * N];
    let mut groups = [L::splat(0); N];
    for group in 0..N {
        groups[group] = L::load_groups(&rows[16 * group..], 16 * N);
    }
    let mut columns = [groups[0]; N];
    for column in 0..N {
        for group in 1..N {
            let owned: L = Rows::<N>::owned(group, column);
            columns[column] = owned.select(groups[group], columns[column]);
        }
        columns[column] = columns[column].shuffle(L::repeat(&Rows::<N>::PLACES[column][0]));
    }
    columns
}

/// Writes columns as `L::COUNT` rows of `N` bytes.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "indices pick constants")]
pub(crate) fn store_rows<L: Lanes, const N: usize>(mut columns: [L; N], rows: &mut [u8]) {
    let rows = &mut rows[..L::COUNT * N];
    for column in 0..N {
        columns[column] = columns[column].shuffle(L::repeat(&Rows::<N>::PLACES[column][1]));
    }
    for group in 0..N {
        let mut bytes = columns[0];
        for column in 1..N {
            bytes = Rows::<N>::owned::<L>(group, column).select(columns[column], bytes);
        }
        bytes.store_groups(&mut rows[16 * group..], 16 * N);
    }
}

/// Sorts up to five values, or seven, in each lane, the highest first, by the shortest known networks.
#[inline(always)]
pub(crate) fn sort_falling<L: Lanes, const N: usize>(mut values: [L; N]) -> [L; N] {
    macro_rules! order {
        ($($a:literal $b:literal),*) => {{
            let v = &mut values[..];
            $((v[$a], v[$b]) = (v[$a].max(v[$b]), v[$a].min(v[$b]));)*
        }};
    }
    const { assert!(N <= 5 || N == 7) };
    if N == 2 {
        order!(0 1);
    } else if N == 3 {
        order!(0 2, 0 1, 1 2);
    } else if N == 4 {
        order!(0 2, 1 3, 0 1, 2 3, 1 2);
    } else if N == 5 {
        order!(0 3, 1 4, 0 2, 1 3, 0 1, 2 4, 1 2, 3 4, 2 3);
    } else if N == 7 {
        order!(0 6, 2 3, 4 5, 0 2, 1 4, 3 6, 0 1, 2 5, 3 4, 1 2, 4 6, 2 3, 4 5, 1 2, 3 4, 5 6);
    }
    values
}

/// Implements methods of a register type, each by one expression of intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($argument)*) $(-> $output)? {
            // SAFETY: the register type is private to its module, which uses it only in `run`,
            // and `run` requires the instructions. Every pointer comes from a slice that was just
            // cut to the length accessed, and no access needs alignment.
            unsafe { $body }
        }
    )*};
}

/// Implements operators of a register type, each by one intrinsic.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($register:ident: $($operator:ident $name:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $register {
            type Output = Self;
            intrinsics! { fn $name(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use {intrinsics, operators};
