//! The totals over every stud deal, against Michael Shackleford's published figures.

use std::ops::Range;

use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::families::stud::exact::{
    DEALS, DEALS_WITH_EXCHANGE, Draw, Optimal, OptimalExchange, Plays, Prices, Tally, count,
};
use housepoker_core::families::stud::{Fixed, LOWEST_QUALIFIER, Outcome, Strategy};
use housepoker_core::parallel::{Progress, with_threads};
use housepoker_core::{Card, CardSet, Category, Error, Ranking, Strength, evaluate};

const STANDARD: Prices = Prices([-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
const HANDS: [u64; 10] = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4];
const DEALS_A_HAND: u64 = 47 * 163_185;
const LOWEST_PAIR: Strength = Strength::new(Category::Pair, 0x22543);

fn optimal(prices: Prices) -> Optimal {
    Optimal::solve(prices, &Progress::default()).unwrap()
}

fn exchange(prices: Prices, fee: i64) -> OptimalExchange {
    OptimalExchange::solve(prices, fee, &Progress::default()).unwrap()
}

fn counted(strategy: &impl Strategy) -> Tally {
    count(strategy, &Progress::default()).unwrap()
}

#[test]
fn best_play_gives_the_published_table() {
    let solved = optimal(STANDARD);
    let [fold, loss, tie, unqualified, high_card, pair, wins @ ..] = solved.tally().stood;
    assert_eq!(
        [fold, loss, tie, unqualified, high_card + pair],
        [9_523_005_974_460, 2_726_592_727_512, 321_623_100, 4_532_514_033_720, 2_343_248_003_808]
    );
    assert_eq!(wins[..4], [488_012_139_360, 234_242_908_320, 43_805_516_100, 21_856_990_280]);
    assert_eq!(wins[4..], [16_624_475_280, 2_832_435_800, 156_929_720, 16_759_740]);
    assert_eq!(STANDARD.total(&solved.tally().stood), -1_041_372_912_372);
    assert_eq!((solved.tally().deals(), DEALS), (19_933_230_517_200, 19_933_230_517_200));
}

#[test]
fn basic_loses_the_published_amount() {
    assert_eq!(STANDARD.total(&counted(&Fixed::Basic).stood), -1_041_417_758_724);
}

#[test]
fn always_raising_follows_the_hand_counts() {
    let tally = counted(&Fixed::AlwaysRaise);
    // 164 sets of five ranks hold an ace and a king and no straight, each in 1,020 mixed suits.
    let unqualified = HANDS[0] - 164 * 1_020;
    assert_eq!(tally.stood[Outcome::DealerDoesNotQualify.index()], unqualified * 5 * 1_533_939);
    for (category, hands) in Category::ALL.into_iter().zip(HANDS) {
        let raises = hands * DEALS_A_HAND;
        assert_eq!(tally.first_hands(category), Plays { folds: 0, raises, exchanges: 0 });
    }
    assert_eq!(tally.chart().count(), 0);
}

#[test]
fn a_threshold_folds_the_hands_below_it_and_charts_its_two_sides() {
    for strategy in [Fixed::AceKingJack83, Fixed::PairOrBetter] {
        let (lowest_raise, mut folded) = (strategy.close_calls().start, 0);
        for_each_hand(CardSet::DECK, 5, |hand| {
            folded += u64::from(evaluate(hand, Ranking::STANDARD) < lowest_raise);
        });
        let tally = counted(&strategy);
        assert_eq!(tally.stood[Outcome::Fold.index()], folded * DEALS_A_HAND);
        assert_eq!(tally.first_hands(Category::HighCard).folds, folded * DEALS_A_HAND);
    }
    let chart: Vec<_> = counted(&Fixed::PairOrBetter).chart().map(|row| row.0).collect();
    assert_eq!(chart, [Strength::new(Category::HighCard, 0xEDCB9), LOWEST_PAIR]);
}

#[test]
fn a_strategy_may_favour_a_suit() {
    struct AgainstSpades;
    impl Strategy for AgainstSpades {
        fn close_calls(&self) -> Range<Strength> {
            Strength::default()..Strength::new(Category::FiveAces, 0)
        }
        fn raises_close_call(&self, _: [Card; 5], _: Strength, upcard: Card) -> bool {
            upcard.suit() == 3
        }
    }
    let mut quarter = counted(&Fixed::AlwaysRaise).stood.map(|deals| deals / 4);
    quarter[Outcome::Fold.index()] = DEALS / 4 * 3;
    assert_eq!(counted(&AgainstSpades).stood, quarter);
}

#[test]
fn the_solved_strategy_plays_what_was_counted_and_only_ace_king_is_close() {
    let solved = optimal(STANDARD);
    assert_eq!(&counted(&solved), solved.tally());
    let close = solved.close_calls();
    assert!(LOWEST_QUALIFIER <= close.start && close.start < close.end && close.end < LOWEST_PAIR);
}

#[test]
#[ignore = "slow"]
fn slow_the_scale_of_the_prices_changes_nothing() {
    let scale = i64::MAX / 201;
    let huge = Prices(STANDARD.0.map(|net| net * scale));
    assert_eq!(optimal(huge).tally(), optimal(STANDARD).tally());
    assert_eq!(exchange(huge, scale).tally(), exchange(STANDARD, 1).tally());
}

#[test]
fn the_bought_card_gives_the_published_edge() {
    let solved = exchange(STANDARD, 1);
    let tally = solved.tally();
    let fees: u64 = tally.exchanged.iter().sum();
    let net = STANDARD.total(&tally.stood) + STANDARD.total(&tally.exchanged) - i128::from(fees);
    assert_eq!(tally.deals(), DEALS_WITH_EXCHANGE);
    assert_eq!(format!("{:.3}", -100.0 * net as f64 / tally.deals() as f64), "1.037");

    let first = Category::ALL.map(|category| tally.first_hands(category));
    assert_eq!(first.iter().map(|plays| plays.exchanges).sum::<u64>(), fees);
    for (plays, hands) in first.iter().zip(HANDS) {
        assert_eq!(plays.folds + plays.raises + plays.exchanges, hands * DEALS_A_HAND * 42);
    }
    let chart = solved.chart();
    let suited_draws = chart
        .iter()
        .filter(|(kind, _)| kind.category <= Category::Straight && kind.draw >= Some(Draw::Flush));
    let cases = suited_draws.flat_map(|(_, row)| row).map(|cell| cell.plays);
    let cases = cases.map(|plays| plays.folds + plays.raises + plays.exchanges);
    assert_eq!(cases.sum::<u32>(), 4 * 715 * 39 * 47);
}

#[test]
fn a_card_too_dear_to_buy_leaves_the_plain_game() {
    let solved = exchange(STANDARD, 1_000);
    assert_eq!(solved.tally().stood, optimal(STANDARD).tally().stood.map(|deals| deals * 42));
    assert_eq!(solved.tally().exchanged, [0; Outcome::COUNT]);
}

#[test]
fn threads_change_nothing_and_progress_ends_at_its_total() {
    let [one, three] = [1, 3].map(|threads| {
        let progress = Progress::default();
        let solved = with_threads(threads, || Optimal::solve(STANDARD, &progress));
        let (done, total) = progress.steps();
        assert!(done == total && total > 0);
        solved.unwrap().unwrap()
    });
    assert_eq!(one.tally(), three.tally());
}

#[test]
fn a_cancel_stops_every_job() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(count(&Fixed::Basic, &progress).err(), Some(Error::Cancelled));
    assert_eq!(Optimal::solve(STANDARD, &progress).err(), Some(Error::Cancelled));
    assert_eq!(OptimalExchange::solve(STANDARD, 1, &progress).err(), Some(Error::Cancelled));
}

#[test]
fn a_cancel_in_mid_count_leaves_the_rest_undone() {
    struct Cancels<'a>(&'a Progress);
    impl Strategy for Cancels<'_> {
        fn close_calls(&self) -> Range<Strength> {
            LOWEST_QUALIFIER..LOWEST_PAIR
        }
        fn raises_close_call(&self, _: [Card; 5], _: Strength, _: Card) -> bool {
            self.0.cancel();
            true
        }
    }
    let progress = Progress::default();
    assert_eq!(count(&Cancels(&progress), &progress).err(), Some(Error::Cancelled));
    assert!(progress.steps().0 < progress.steps().1);
}
