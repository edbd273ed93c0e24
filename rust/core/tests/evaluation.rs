//! Hand counts as published by Michael Shackleford and Brian Alspach, and the vector code against
//! the plain code.

mod common;

use std::collections::HashSet;

use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::eval::{BestCards, evaluate_rows, evaluate_rows_plainly};
use housepoker_core::families::pai_gow::class::classes;
use housepoker_core::simd::Simd;
use housepoker_core::simulate::deal_rows;
use housepoker_core::{Card, CardSet, Error, Ranking, evaluate, parse_set};
use proptest::prelude::*;

fn counts(deck: CardSet, size: usize, ranking: Ranking) -> [u64; 11] {
    let mut counts = [0; 11];
    for_each_hand(deck, size, |hand| counts[evaluate(hand, ranking).category() as usize] += 1);
    counts
}

#[test]
fn five_of_52() {
    let published = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4, 0];
    assert_eq!(counts(CardSet::DECK, 5, Ranking::STANDARD), published);
    let mut strengths = HashSet::new();
    for_each_hand(CardSet::DECK, 5, |hand| _ = strengths.insert(evaluate(hand, Ranking::STANDARD)));
    assert_eq!(strengths.len(), 7_462);
}

#[test]
fn five_of_53() {
    let derived = [1_418_964, 1_215_024, 138_600, 63_360, 20_532, 7_804, 4_368, 828, 180, 24, 1];
    for ranking in common::pai_gow_rankings() {
        assert_eq!(counts(CardSet::PAI_GOW_DECK, 5, ranking), derived);
    }
}

#[test]
#[ignore = "slow"]
fn slow_all_154_143_080_hands_of_seven() {
    let published = [
        24_780_420, 64_221_960, 35_553_816, 7_470_676, 11_236_028, 6_172_088, 4_188_528, 307_472,
        184_832, 26_132, 1_128,
    ];
    assert_eq!(counts(CardSet::PAI_GOW_DECK, 7, Ranking::PAI_GOW), published);
}

fn check_the_best_five(rankings: &[Ranking]) {
    for &ranking in rankings {
        for class in classes() {
            for cards in [&class.cards[..], &class.cards[..6], &class.cards[1..]] {
                let (hand, mut best) = (cards.iter().copied().collect(), Default::default());
                for_each_hand(hand, 5, |five| best = evaluate(five, ranking).max(best));
                assert_eq!(evaluate(hand, ranking), best, "{hand}");
                let picked = CardSet::distinct(BestCards::pick(cards, best).cards).unwrap();
                assert!((picked - hand).is_empty() && evaluate(picked, ranking) == best, "{hand}");
            }
        }
    }
}

#[test]
fn six_and_seven_cards_are_their_best_five() {
    check_the_best_five(&common::pai_gow_rankings()[..1]);
}

#[test]
#[ignore = "slow"]
fn slow_six_and_seven_cards_are_their_best_five_under_each_option() {
    check_the_best_five(&common::pai_gow_rankings()[1..]);
}

fn assert_every_path_is_plain<const N: usize>(rows: &[[u8; N]], ranking: Ranking) {
    let (mut plain, mut fast) = (vec![0; rows.len()], vec![0; rows.len()]);
    evaluate_rows_plainly(rows, &mut plain, 0, ranking).unwrap();
    for simd in Simd::available().skip(1) {
        evaluate_rows(rows, &mut fast, ranking, simd).unwrap();
        let wrong = (0..rows.len()).find(|&row| fast[row] != plain[row]).map(|row| rows[row]);
        assert_eq!(wrong, None, "{simd:?} {ranking:?}");
    }
}

fn row<const N: usize>(hand: CardSet, turn: usize) -> [u8; N] {
    let mut cards = hand.iter().map(Card::code);
    let mut row = std::array::from_fn(|_| cards.next().unwrap());
    row.rotate_left(turn % N);
    row
}

#[test]
fn vectors_agree_on_every_hand_of_five() {
    let mut rows = Vec::new();
    for_each_hand(CardSet::PAI_GOW_DECK, 5, |hand| rows.push(row::<5>(hand, rows.len())));
    common::pai_gow_rankings().into_iter().for_each(|r| assert_every_path_is_plain(&rows, r));
    rows.retain(|row| !row.contains(&52));
    assert_every_path_is_plain(&rows, Ranking::STANDARD);
}

#[test]
fn vectors_agree_on_every_class_of_seven_in_every_suit() {
    let mut rows = common::every_class_in_every_suit();
    common::pai_gow_rankings().into_iter().for_each(|r| assert_every_path_is_plain(&rows, r));
    rows.retain(|row| !row.contains(&52));
    assert_every_path_is_plain(&rows, Ranking::STANDARD);
}

#[test]
#[ignore = "exhaustive"]
fn vectors_agree_on_every_hand_of_seven() {
    let mut rows = Vec::new();
    for_each_hand(CardSet::PAI_GOW_DECK, 7, |hand| {
        rows.push(row::<7>(hand, rows.len()));
        if rows.len() == 1 << 20 {
            assert_every_path_is_plain(&std::mem::take(&mut rows), Ranking::PAI_GOW);
        }
    });
    assert_every_path_is_plain(&rows, Ranking::PAI_GOW);
}

#[test]
fn every_path_names_the_first_faulty_row() {
    let mut rows = vec![[0; 7]; 150];
    deal_rows(1, 0, 52, 7, rows.as_flattened_mut(), Simd::best());
    for (simd, code) in Simd::available().flat_map(|simd| (0..=255).map(move |code| (simd, code))) {
        let (mut rows, row) = (rows.clone(), usize::from(code) % 140);
        let (spoiled, other) = (row % 7, (row + 1 + row / 7 % 6) % 7);
        rows[row][spoiled] = if code < 52 { rows[row][other] } else { code };
        rows[149] = [0; 7];
        let expected = evaluate_rows_plainly(&rows, &mut [0; 150], 0, Ranking::STANDARD);
        assert!(matches!(expected, Err(Error::Row { row: found, .. }) if found == row));
        assert_eq!(evaluate_rows(&rows, &mut [0; 150], Ranking::STANDARD, simd), expected);
    }
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn any_text_is_read_or_refused(text in "[ ,/(0-9AaKkJjOoXxcdhsef*♠♥🂡\u{FE0F}é]{0,12}|\\PC{0,8}") {
        match parse_set(&text) {
            Ok(cards) => prop_assert_eq!(parse_set(&cards.to_string()), Ok(cards)),
            Err(Error::UnknownCard { word, .. }) => prop_assert!(!word.is_empty() && text.contains(&word)),
            Err(error) => prop_assert!(matches!(error, Error::RepeatedCard(_))),
        }
    }
}
