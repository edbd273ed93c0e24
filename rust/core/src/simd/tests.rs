//! Each operation of each register against the model's, on every pair of bytes.

use super::{Kernel, Lanes, Level, Simd, Table, load_rows, store_rows};

const TABLE: Table = [7, 200, 3, 128, 255, 1, 90, 17, 64, 33, 129, 250, 12, 5, 77, 16];

/// Every pair of bytes, in an order that gives neighbouring lanes unlike values.
fn pairs() -> [Vec<u8>; 2] {
    [0, 1].map(|byte| (0..=u16::MAX).map(|n| n.wrapping_mul(40_503).to_le_bytes()[byte]).collect())
}

/// Gives, for each named operation, its result in every lane.
struct Operations;

impl Kernel for Operations {
    type Output = Vec<(&'static str, Vec<u32>)>;

    fn plain(self) -> Self::Output {
        unreachable!("the plain code has no lanes")
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> Self::Output {
        let ([firsts, seconds], mut results) = (pairs(), Vec::new());
        macro_rules! each {
            ($a:ident $b:ident: $($operation:expr),*) => {$({
                let mut bytes = vec![0; firsts.len()];
                for start in (0..firsts.len()).step_by(L::COUNT) {
                    #[allow(unused_variables, reason = "some operations take one register")]
                    let ($a, $b) = (L::load(&firsts[start..]), L::load(&seconds[start..]));
                    $operation.store(&mut bytes[start..]);
                }
                results.push((stringify!($operation), bytes.into_iter().map(u32::from).collect()));
            })*};
        }
        each!(a b:
            a + b, a - b, a & b, a | b, a ^ b, a.min(b), a.max(b), a.equals(b), a.exceeds(b),
            a.exceeds(b).select(a + b, b), a.shuffle(b.keep(15)), a.look_up(&TABLE),
            L::repeat(&TABLE), a.shift_pairs_right(3), a.shift_pairs_left(5), a.shift_right(2),
            a.keep(15).join_digit(b.keep(15)), a.add_longs(b), a.shift_longs_right(19),
            a.shift_longs_left(17), a.rotate_longs_left(45),
            pairs_not_zero(L::products_below([a, b], 53, 5000))
        );

        let (mut words, mut bits) = (vec![0; firsts.len()], Vec::new());
        for start in (0..firsts.len()).step_by(L::COUNT) {
            let (a, b) = (L::load(&firsts[start..]), L::load(&seconds[start..]));
            L::store_words([a, b, a + b], &mut words[start..]);
            let found = a.exceeds(b).bits();
            assert!(found.checked_shr(L::COUNT as u32).unwrap_or(0) == 0);
            bits.extend((0..L::COUNT).map(|lane| (found >> lane & 1) as u32));
        }
        results.extend([("store_words", words), ("bits", bits)]);

        let mut scaled = vec![0; firsts.len() / 2];
        for start in (0..firsts.len()).step_by(2 * L::COUNT) {
            let pairs = [L::load(&seconds[start..]), L::load(&seconds[start + L::COUNT..])];
            L::scale_pairs(pairs, 253).store(&mut scaled[start / 2..]);
        }
        results.push(("scale_pairs", scaled.into_iter().map(u32::from).collect()));
        results
    }
}

#[inline(always)]
fn pairs_not_zero<L: Lanes>(pairs: L) -> L {
    (pairs | pairs.shift_pairs_right(8) | pairs.shift_pairs_left(8)).min(L::splat(1))
}

#[test]
fn every_register_does_what_the_model_does() {
    let expected = Simd(Level::Model).run(Operations);
    for simd in Simd::available().skip(2) {
        for ((name, found), (_, expected)) in simd.run(Operations).iter().zip(&expected) {
            assert!(found == expected, "{name} on {simd:?}");
        }
    }
}

struct Turn<const N: usize>;

impl<const N: usize> Kernel for Turn<N> {
    type Output = ();

    fn plain(self) {}

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        let rows = &pairs()[1][..L::COUNT * N];
        let columns = load_rows::<L, N>(rows);
        for (place, column) in columns.into_iter().enumerate() {
            let mut found = vec![0; L::COUNT];
            column.store(&mut found);
            assert!(found.iter().eq(rows[place..].iter().step_by(N)));
        }
        let mut back = vec![0; rows.len()];
        store_rows(columns, &mut back);
        assert_eq!(back, rows);
    }
}

#[test]
fn rows_turn_into_columns_and_back() {
    for simd in Simd::available() {
        simd.run(Turn::<5>);
        simd.run(Turn::<7>);
    }
}

#[test]
fn this_processor_has_real_lanes_if_it_is_x86_64_or_arm() {
    let expected = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
    assert_eq!(![Level::Scalar, Level::Model].contains(&Simd::best().0), expected);
}
