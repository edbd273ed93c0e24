//! The side bets' lines against Michael Shackleford's published counts.

use housepoker_core::families::pai_gow::exact::lines::{NAMES, count, lines};
use housepoker_core::parse_set;

#[test]
fn the_first_line_held_gives_the_published_counts() {
    // The names are in the order of the published Fortune table's prizes.
    let published = [
        32, 72, 196, 1_128, 26_020, 184_644, 307_472, 4_188_528, 6_172_088, 7_672_500, 11_034_204,
        31_080, 248_640, 963_480, 2_719_500, 6_386_940, 14_430_780,
    ];
    let (counts, mut hands) = (count(), [0; 17]);
    for (held, count) in counts.iter().filter(|&(&held, _)| held != 0) {
        hands[held.trailing_zeros() as usize] += count;
    }
    assert_eq!(hands, published);
    assert_eq!(counts.values().sum::<u64>(), 154_143_080);
}

#[test]
fn a_hand_holds_every_line_that_some_five_cards_make() {
    let cases: [(&str, &[&str]); 8] = [
        ("As Ks Qs Js Ts Kh Qh", &["royal_match", "royal_flush", "straight"]),
        ("As Ks Qs Js Ts Kh Qd", &["royal_flush", "straight"]),
        ("Ad Jk Qd Jd Td Kc Qc", &["royal_match", "royal_flush", "straight"]),
        ("Ah 2h 3h 4h 5h 6h 7h", &["seven_card_straight_flush", "straight_flush", "flush"]),
        ("Qh Kh Ah 2h 3h 4h 5h", &["straight_flush", "flush"]),
        ("5c 5d 5h 6s 7c 8d 9h", &["three_of_a_kind", "straight"]),
        ("Jk Qd 9c 7h 6s 3c 2d", &["ace_high"]),
        ("Ks Kd 9c 7h 6s 3c 2d", &[]),
    ];
    for (hand, expected) in cases {
        let held = lines(parse_set(hand).unwrap());
        let names: Vec<_> = (0..17).filter(|n| held >> n & 1 != 0).map(|n| NAMES[n]).collect();
        assert_eq!(names, expected, "{hand}");
    }
}
