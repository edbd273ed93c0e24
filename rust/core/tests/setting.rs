//! Classes, house-way tables, batches and advice, each against setting hands one at a time.

mod common;

use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::cards::rows::check_row;
use housepoker_core::families::pai_gow::class::{SLOTS, census, class_of, classes};
use housepoker_core::families::pai_gow::{
    Front, HouseWay, Outcome, Rule, Score, Setting, Showdown, advise, arrange, set_rows,
};
use housepoker_core::simd::Simd;
use housepoker_core::{Card, CardSet, Error, Ranking, parse_hand, parse_set};

const RANKING: Ranking = Ranking::PAI_GOW;

fn cards_of(hand: CardSet) -> [Card; 7] {
    hand.iter().collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn each_class_has_one_number_and_an_arranged_hand() {
    // Multisets of ranks without and with the joker; then 5, 6 and 7 of 14 suited cards.
    assert_eq!(classes().len(), 49_205 + 18_395 + 2_002 * 91 + 3_003 * 13 + 3_432);
    let mut taken = vec![false; SLOTS];
    for class in classes() {
        assert_eq!(class_of(CardSet::distinct(class.cards).unwrap()), class.number as usize);
        assert_eq!(arrange(class.cards), class.cards);
        assert!(!std::mem::replace(&mut taken[class.number as usize], true));
    }
}

#[test]
fn the_census_equals_a_count_of_hands() {
    for gone in
        ["As Ks Qs 9h 9d 9c 9s 2c 3d 4h 5s 6c 7d 8h", "Jk Ah Ad Ac As Kh Qh Jh Th 2s 2d 5c 6c"]
    {
        let deck = CardSet::PAI_GOW_DECK - parse_set(gone).unwrap();
        let mut hands = vec![0; SLOTS];
        for_each_hand(deck, 7, |hand| hands[class_of(hand)] += 1);
        assert!(census(deck) == hands, "without {gone}");
    }
}

#[test]
fn batches_set_every_class_as_the_rules_do() {
    let rows = common::every_class_in_every_suit();
    for ranking in [RANKING, common::pai_gow_rankings()[3]] {
        let way = common::classic(ranking);
        let by_rules = rows.iter().map(|row| way.set(check_row(row, ranking).unwrap()).unwrap().0);
        let by_rules: Vec<Setting> = by_rules.collect();
        for simd in Simd::available() {
            let mut set = vec![[0; 7]; rows.len()];
            set_rows(&rows, &mut set, &way.table().unwrap(), simd).unwrap();
            for (row, expected) in set.iter().zip(&by_rules) {
                assert_eq!(Setting::new(check_row(row, ranking).unwrap(), [0, 1]), *expected);
            }
        }
    }
}

#[test]
fn batches_refuse_every_faulty_code_beside_a_flush_and_a_joker() {
    let table = common::classic(RANKING).table().unwrap();
    for (suit, code) in (0..4).flat_map(|suit| (0..=255).map(move |code| (suit, code))) {
        let mut rows = vec![[52, suit, suit + 4, suit + 8, suit + 20, suit + 40, 33]; 128];
        rows[70][6] = code;
        let expected = check_row(&rows[70], RANKING).map(drop);
        let expected = expected.map_err(|cause| Error::Row { row: 70, cause: cause.into() });
        for simd in Simd::available() {
            assert_eq!(set_rows(&rows, &mut [[0; 7]; 128], &table, simd), expected);
        }
    }
}

#[test]
fn a_way_that_misses_or_fouls_shows_a_hand() {
    let classic = common::classic(RANKING).rules().to_vec();
    let first = |front| Rule { name: "odd".into(), fronts: vec![front], ..Rule::default() };
    for (rules, problem) in [
        (classic[..classic.len() - 1].to_vec(), "no rule fits"),
        (vec![first(Front::Singles(0, 1))], "names a front that some of its hands lack"),
        ([&[Rule { high_pair: 1, ..first(Front::HighestPair) }], &classic[..]].concat(), "fouls"),
    ] {
        let way = HouseWay::new("broken", rules, RANKING).unwrap();
        let error = way.table().unwrap_err();
        let Error::HouseWay { hand, .. } = &error else { panic!("{error}") };
        assert!(error.to_string().contains(problem), "{error}");
        assert_eq!(way.set(parse_hand(hand).unwrap()).unwrap_err(), error);
    }
}

/// The rules' own words, apart from the packed comparison that the library uses.
fn outcome(player: Score, dealer: Score, banker: bool) -> Outcome {
    let wins = |own, other| own > other || (banker && own == other);
    match (wins(player.front(), dealer.front()), wins(player.back(), dealer.back())) {
        (true, true) => Outcome::Win,
        (false, false) => Outcome::Loss,
        _ => Outcome::Push,
    }
}

fn assert_advice_is_brute_force(hand: &str, seen: &str, showdown: Showdown) {
    let (way, hand) = (common::classic(RANKING), parse_hand(hand).unwrap());
    let unseen = CardSet::PAI_GOW_DECK - hand.into() - parse_set(seen).unwrap();
    let advice = advise(hand, CardSet::EMPTY, unseen, &way.table().unwrap(), showdown).unwrap();
    let scores: Vec<_> = advice.iter().map(|each| each.setting.score(RANKING)).collect();
    let mut counts = vec![[0; 3]; advice.len()];
    for_each_hand(unseen, 7, |cards| {
        let dealer = way.set(cards_of(cards)).unwrap().0.score(RANKING);
        let pushes = showdown.pushes(cards);
        for (counts, &score) in counts.iter_mut().zip(&scores) {
            let found =
                if pushes { Outcome::Push } else { outcome(score, dealer, showdown.banker) };
            counts[found as usize] += 1;
        }
    });
    assert_eq!(advice.iter().map(|each| each.counts).collect::<Vec<_>>(), counts);
}

#[test]
fn advice_equals_setting_each_dealer_hand() {
    let seen = "2h 3h 3c 4s 5c 5d 6d 6s 7c 7d 8d 8c 9c Tc Td Jd Jc Js Kd Kc Ac Ad";
    let banker = Showdown { banker: true, push_on_high_card: None };
    let ez = Showdown { banker: false, push_on_high_card: Some(Card::QUEEN) };
    assert_advice_is_brute_force("9s 9h 4d 4c Ks 7h 2d", seen, Showdown::default());
    assert_advice_is_brute_force("As Jk Qs Qh Qd 7s 2s", seen, banker);
    assert_advice_is_brute_force("Ah Kh 9h 7h 4h Qc 2c", seen, ez);
}

#[test]
#[ignore = "exhaustive"]
fn advice_equals_setting_all_53_524_680_dealer_hands() {
    assert_advice_is_brute_force("9s 9h 4d 4c Ks 7h 2d", "", Showdown::default());
}
