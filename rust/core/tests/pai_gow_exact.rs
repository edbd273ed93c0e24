//! The exact counts against one-hand advice, and that against dealing every hand.

mod common;

use std::collections::HashSet;

use common::{classic, pai_gow_rankings, ranks};
use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::families::pai_gow::class::{class_of, classes};
use housepoker_core::families::pai_gow::exact::{
    Contrast, Counts, DEALER_HANDS, DEALS, Dealer, Example, Prices, Record, Solution,
};
use housepoker_core::families::pai_gow::{Front, HouseWay, Rule, Score, Setting, Shape, Showdown};
use housepoker_core::once::Lazy;
use housepoker_core::parallel::{Progress, with_threads};
use housepoker_core::simd::Simd;
use housepoker_core::{Card, CardSet, Error, Ranking, parse_hand};

const AWKWARD: [&str; 14] = [
    "As Ah Ad Ac Jk Kh Kd",
    "As Ks Qs Js Ts Kh Qh",
    "Jk 2h 3h 4h 5h 6h 7h",
    "As Qs 9s 7s 5s 3s 2s",
    "Jk Ad 9d 7d 3d Ac As",
    "Kh 9h 7h 4h 2h Kc Kd",
    "Kh 9h 7h 4h 2h Qc Jd",
    "Kh 9h 7h 4h 2h Qc Jc",
    "Ah Kh 9h 7h 4h 2h 9s",
    "Jk 2c 3d 4h 5s Kd Kh",
    "7c 7d 7h 7s 2c 2d 2h",
    "9c 8d 7h 5s 4c 3d 2h",
    "Qc Jc 9c 7c 4d 3d 2d",
    "Ac Kd 9h 7s 5c 3d 2h",
];

/// The awkward hands, and `count` more in a seeded order: a third each from the whole deck, from
/// one rich in a suit, and from one rich in the joker and high cards.
fn sample(count: usize) -> impl Iterator<Item = [Card; 7]> {
    let suited = |suit, letters| CardSet::suited(suit, ranks(letters));
    let decks = [
        CardSet::DECK,
        CardSet::suited(2, u16::MAX) | suited(0, "29KA") | suited(3, "59A"),
        (0..4).fold(CardSet::EMPTY, |deck, suit| deck | suited(suit, "2TJQKA")),
    ];
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let dealt = (0..count).map(move |n| {
        let mut deck: Vec<Card> = decks[n % 3].iter().chain([Card::JOKER]).collect();
        std::array::from_fn(|_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            deck.swap_remove((state >> 33) as usize % deck.len())
        })
    });
    AWKWARD.into_iter().map(|text| parse_hand(text).unwrap()).chain(dealt)
}

fn dealer(way: &HouseWay, banker: bool, push_on_high_card: Option<u8>) -> Dealer {
    Dealer::new(way.table().unwrap(), Showdown { banker, push_on_high_card })
}

/// `classic`, but for splitting every two pairs and playing one pair without a look at flushes.
fn careless(ranking: Ranking) -> HouseWay {
    let rule = |shape, front| Rule { shapes: vec![shape], fronts: vec![front], ..Rule::default() };
    let first =
        [rule(Shape::TwoPairs, Front::LowestPair), rule(Shape::OnePair, Front::Singles(0, 1))];
    HouseWay::new("careless", [&first, classic(ranking).rules()].concat(), ranking).unwrap()
}

fn prices() -> Prices {
    Prices::new(95, -100).unwrap()
}

fn sum(parts: impl IntoIterator<Item = Counts>) -> Counts {
    parts.into_iter().fold([0; 3], |total, part| std::array::from_fn(|n| total[n] + part[n]))
}

static CLASSIC: Lazy<HouseWay> = Lazy::new(|| classic(Ranking::PAI_GOW));
static CARELESS: Lazy<HouseWay> = Lazy::new(|| careless(Ranking::PAI_GOW));
static HOUSE: Lazy<Dealer> = Lazy::new(|| dealer(&CLASSIC, false, None));
static BY_CLASSIC: Lazy<Counts> = Lazy::new(|| alone(|p| HOUSE.count(&HOUSE.way, p)));
static BY_CARELESS: Lazy<Counts> = Lazy::new(|| alone(|p| HOUSE.count(&*CARELESS.table()?, p)));
static BEST: Lazy<Solution> = Lazy::new(|| alone(|p| HOUSE.solve(prices(), p)));

/// Runs a job in a pool of its own, and checks that it did the steps that it announced.
fn alone<T: Send>(job: impl FnOnce(&Progress) -> Result<T, Error> + Send) -> T {
    let progress = Progress::default();
    let result = with_threads(3, || job(&progress)).unwrap().unwrap();
    let (done, total) = progress.steps();
    assert!(done == total && total > 0, "{done} of {total}");
    result
}

fn cards_of(Setting { front: [a, b], back: [c, d, e, f, g] }: Setting) -> [Card; 7] {
    [a, b, c, d, e, f, g]
}

/// The score with the best value, then the higher front, then the higher back.
fn best_of(
    cards: [Card; 7],
    records: [Option<Record>; 21],
    prices: Prices,
    ranking: Ranking,
) -> Score {
    let options = Setting::all(cards).into_iter().zip(records).filter_map(|(setting, record)| {
        let score = setting.score(ranking);
        Some((prices.value(record?), score.front(), score.back()))
    });
    options.max().map(|(_, front, back)| Score::new(front, back)).unwrap()
}

/// The table of every setting against advice, and the solver, which skips most, against the table.
fn check_every_setting(dealer: &Dealer, prices: Prices, advised: usize) {
    let table = alone(|progress| dealer.every_setting(progress));
    for cards in sample(advised) {
        assert_eq!(table.records(cards), dealer.records(cards), "{cards:?}");
    }
    let solution = alone(|progress| dealer.solve(prices, progress));
    for cards in classes().iter().map(|class| class.cards).chain(sample(500 * advised)) {
        let best = best_of(cards, table.records(cards), prices, dealer.way.ranking);
        assert_eq!(solution.score(cards.into()), best, "{cards:?}");
    }
}

#[test]
#[ignore = "slow"]
fn slow_every_setting_has_the_record_that_advice_gives_and_the_solver_takes_the_best() {
    let dealer = dealer(&careless(pai_gow_rankings()[3]), true, Some(Card::QUEEN));
    check_every_setting(&dealer, Prices::new(100, -100).unwrap(), 90);
}

#[test]
#[ignore = "exhaustive"]
fn the_table_and_the_solver_are_right_on_all_terms() {
    for (n, ranking) in pai_gow_rankings().into_iter().enumerate() {
        let push = [None, Some(Card::ACE), Some(7), None][n];
        let (win, loss) = [(95, -100), (1, -1), (0, -1), (3 * 10_i64.pow(15), -10_i64.pow(15))][n];
        let way = if n % 2 == 0 { classic(ranking) } else { careless(ranking) };
        check_every_setting(&dealer(&way, n == 3, push), Prices::new(win, loss).unwrap(), 600);
    }
}

#[test]
fn a_record_is_what_dealing_every_hand_gives() {
    let dealer = dealer(&CLASSIC, true, Some(Card::ACE));
    let scores = dealer.showdown.dealer_scores(&dealer.way);
    let cards = parse_hand("Qc Jc Kh 9h 7h 4h 2h").unwrap();
    let (score, mut counts) = (Setting::new(cards, [0, 1]).score(Ranking::PAI_GOW), [0; 3]);
    for_each_hand(CardSet::PAI_GOW_DECK - cards.into(), 7, |hand| {
        counts[dealer.showdown.outcome(score, scores[class_of(hand)]) as usize] += 1;
    });
    assert_eq!(dealer.records(cards)[0].unwrap().counts(), counts);
}

#[test]
fn swapping_seats_and_the_bank_swaps_wins_and_losses_with_vectors_or_without() {
    let plain = Dealer { simd: Simd::SCALAR, ..dealer(&CARELESS, true, None) };
    let [wins, pushes, losses] = alone(|progress| plain.count(&HOUSE.way, progress));
    assert_eq!(*BY_CARELESS, [losses, pushes, wins]);
    assert_eq!(wins + pushes + losses, 8_250_459_031_214_400);
}

#[test]
#[ignore = "exhaustive"]
fn a_way_against_itself_wins_as_banker_what_it_loses_as_player() {
    let [wins, pushes, losses] = *BY_CLASSIC;
    for simd in Simd::available() {
        let banking = Dealer { simd, ..dealer(&CLASSIC, true, None) };
        assert_eq!(alone(|progress| banking.count(&HOUSE.way, progress)), [losses, pushes, wins]);
    }
}

#[test]
#[ignore = "slow"]
fn slow_the_solution_is_the_best_that_advice_finds() {
    let by_suits = sample(100_000)
        .filter(|&cards| BEST.class_scores()[class_of(cards.into())] == Solution::BY_SUITS);
    let by_suits: Vec<_> = by_suits.take(60).collect();
    assert_eq!(by_suits.len(), 60);
    for cards in sample(45).chain(by_suits) {
        let best = best_of(cards, HOUSE.records(cards), prices(), Ranking::PAI_GOW);
        assert_eq!(BEST.score(cards.into()), best, "{cards:?}");
        assert_eq!(BEST.set(cards).score(Ranking::PAI_GOW), best);
        assert_eq!(Setting::all(cards)[BEST.front(cards)].score(Ranking::PAI_GOW), best);
    }
}

fn check_examples(contrast: &Contrast, way: &HouseWay, prices: Prices) {
    let mut classes = HashSet::new();
    for example in &contrast.examples {
        let cards = cards_of(example[0].0);
        assert!(classes.insert(class_of(cards.into())));
        assert_eq!(way.table().unwrap().rules[class_of(cards.into())], contrast.first_rule);
        let played = way.set(cards).unwrap().0;
        assert_eq!(played.score(way.ranking()), example[0].0.score(way.ranking()));
        for &(setting, record) in example {
            assert_eq!(HOUSE.records(cards_of(setting))[0], Some(record));
        }
    }
    let gap = |[a, b]: &Example| (prices.value(a.1) - prices.value(b.1)).abs();
    assert!(contrast.examples.iter().map(gap).is_sorted_by(|a, b| a >= b));
    assert_eq!(contrast.examples.is_empty(), contrast.differing == 0);
}

#[test]
#[ignore = "slow"]
fn slow_an_audit_divides_the_totals_among_the_rules() {
    let table = CARELESS.table().unwrap();
    let audit = alone(|progress| HOUSE.audit(&table, prices(), 2, progress));
    let hands: Vec<_> = audit.iter().map(|rule| rule.hands).collect();
    assert_eq!(hands, table.hands_by_rule());
    assert_eq!(sum(audit.iter().map(|rule| rule.counts[0])), *BY_CARELESS);
    assert_eq!(sum(audit.iter().map(|rule| rule.counts[1])), BEST.counts());
    for rule in &audit {
        assert_eq!(rule.counts[1].iter().sum::<u64>(), rule.hands * DEALER_HANDS);
        check_examples(rule, &CARELESS, prices());
    }
    assert_eq!(audit[0].examples.len(), 2);
}

#[test]
#[ignore = "slow"]
fn slow_a_comparison_accounts_for_the_whole_difference() {
    let table = CARELESS.table().unwrap();
    let groups = alone(|progress| HOUSE.compare([&table, &HOUSE.way], 1, progress));
    let [first, second] = [0, 1].map(|n| sum(groups.iter().map(|group| group.counts[n])));
    assert_eq!(sum([*BY_CARELESS, second]), sum([*BY_CLASSIC, first]));
    for group in &groups {
        assert!(group.first_rule < 2 && group.hands == group.differing);
        check_examples(group, &CARELESS, Prices::new(1, -1).unwrap());
    }
}

#[test]
#[ignore = "exhaustive"]
fn seeing_the_dealers_hand_beats_best_play_without() {
    let ([wins, pushes, losses], blind) = (alone(|p| HOUSE.count_face_up(p)), BEST.counts());
    assert!(wins > blind[0] && losses < blind[2]);
    assert_eq!(wins + pushes + losses, DEALS);
}

#[test]
fn a_job_stops_when_called_off_in_mid_count() {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let job = scope.spawn(|| with_threads(2, || HOUSE.count(&HOUSE.way, &progress)));
        while progress.steps().0 < 700 && !job.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        progress.cancel();
        assert_eq!(job.join().unwrap(), Ok(Err(Error::Cancelled)));
    });
    let (done, total) = progress.steps();
    assert!(done < total, "{done} of {total}");
}

#[test]
fn senseless_questions_are_refused() {
    let progress = Progress::default();
    let other = classic(pai_gow_rankings()[2]).table().unwrap();
    assert!(HOUSE.count(&other, &progress).unwrap_err().to_string().contains("rank hands"));
    assert!(HOUSE.audit(&HOUSE.way, prices(), 101, &progress).is_err());
    assert!(Prices::new(-1, -100).is_err() && Prices::new(95, 1).is_err());
}

#[test]
fn the_largest_prices_do_not_overflow() {
    let record = Record { wins: 50_000_000, losses: 1 };
    let value = Prices::new(i64::MAX, i64::MIN).unwrap().value(record);
    assert_eq!(value, 49_999_999 * (1 << 63) - 50_000_000);
}
