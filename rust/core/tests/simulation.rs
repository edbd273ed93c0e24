//! The driver against a count of its own deals, and each family's kernel against its plain code.

mod common;

use std::collections::BTreeMap;
use std::sync::Arc;

use housepoker_core::families::pai_gow::simulation::{Seating, Setter};
use housepoker_core::families::pai_gow::{self, Showdown};
use housepoker_core::families::stud::exact::{Optimal, OptimalExchange, Prices};
use housepoker_core::families::stud::simulation::BoxPlay;
use housepoker_core::families::stud::{self, Fixed};
use housepoker_core::parallel::{Progress, with_threads};
use housepoker_core::simd::Simd;
use housepoker_core::simulate::{
    BATCH, BLOCK_ROUNDS, Batch, Game, Key, Matcher, Meter, Shape, SideBet, Simulator, Step, Tally,
    deal_rows,
};
use housepoker_core::{Card, CardSet, Ranking};

const SEED: u64 = 7;
const FIRST_BLOCK: u64 = 3;

/// Each card's rank is a code. There is a side bet on the first card.
struct Ranks(usize);

impl Game for Ranks {
    fn shape(&self) -> Shape {
        Shape { deck_size: 52, cards: self.0, codes: vec![13; self.0] }
    }

    fn play(&self, batch: &mut Batch, _: Simd) {
        for lane in 0..BATCH {
            (0..self.0).for_each(|n| batch.codes[n][lane] = batch.cards[n][lane] / 4);
            batch.classes[0][lane] = batch.codes[0][lane].into();
        }
    }

    fn key(&self, codes: &[u8], lines: &[u32]) -> Key {
        let mut key = Key::default();
        key.iter_mut().zip(codes).for_each(|(word, &code)| *word = code.into());
        key[7] = lines.iter().sum();
        key
    }
}

const KING: u32 = 1;
const ACE: u32 = 2;
const ACE_OF_SPADES: u32 = 4;

fn lines(card: Card) -> u32 {
    match (card.rank(), card.suit()) {
        (Card::KING, _) => KING,
        (Card::ACE, 3) => ACE_OF_SPADES,
        (Card::ACE, _) => ACE,
        _ => 0,
    }
}

fn side_bet(jackpot: u32) -> Vec<SideBet> {
    let by_cards = |cards: CardSet| cards.iter().map(lines).sum();
    let by_rank = (0..13).map(|rank| (rank != Card::ACE).then(|| lines(Card::new(rank, 0))));
    let matcher = Matcher::new(by_cards, [KING, ACE, ACE_OF_SPADES], by_rank).unwrap();
    vec![SideBet { matcher: Arc::new(matcher), hand: 0, cards: 0..1, jackpot }]
}

fn deals(width: usize, rounds: u64) -> Vec<Vec<Card>> {
    let mut rows = vec![0; width * rounds as usize];
    deal_rows(SEED, FIRST_BLOCK, 52, width, &mut rows, Simd::SCALAR);
    let cards = |row: &[u8]| row.iter().map(|&code| Card::from_code(code).unwrap()).collect();
    rows.chunks(width).map(cards).collect()
}

fn run(simulator: &Simulator, rounds: u64, threads: usize, simd: Simd) -> Tally {
    with_threads(threads, || simulator.run(SEED, FIRST_BLOCK, rounds, simd)).unwrap().unwrap()
}

#[test]
fn every_round_is_counted_once_however_many_codes_it_has() {
    let rounds = BLOCK_ROUNDS + 100;
    // Whole registers, an array with copies, one without, and codes beyond the array.
    for (width, has_bet) in [(1, false), (2, true), (4, true), (6, true)] {
        let mut expected = BTreeMap::new();
        for cards in deals(width, rounds) {
            let ranks: Vec<_> = cards.iter().map(|card| card.rank()).collect();
            let key = Ranks(width).key(&ranks, &[lines(cards[0]) * u32::from(has_bet)]);
            *expected.entry(key).or_default() += 1;
        }
        let bets = if has_bet { side_bet(0) } else { Vec::new() };
        let simulator = Simulator::new(Ranks(width), bets, None).unwrap();
        for simd in Simd::available() {
            let tally = run(&simulator, rounds, 2, simd);
            assert!(BTreeMap::from_iter(tally.counts) == expected, "{width} on {simd:?}");
            assert!(tally.stretches.is_empty());
        }
    }
}

#[test]
fn stretches_take_a_meter_where_its_rounds_take_it() {
    let (rounds, gain) = (3 * BLOCK_ROUNDS + 9, 10);
    let (king, ace) = (Step { add: -70, floor: 0 }, Step { add: -90, floor: 100 });
    let steps = [(KING, Some(king)), (ACE, Some(ace)), (ACE_OF_SPADES, None)];
    let meter = Meter { gain, claims: 7..8, steps: steps.into_iter().collect() };
    let simulator = Simulator::new(Ranks(1), side_bet(u32::MAX), Some(meter)).unwrap();

    // A hit takes half.
    let (mut meter, mut expected) = (5000, Vec::new());
    for cards in deals(1, rounds) {
        meter += gain;
        match lines(cards[0]) {
            KING => meter = 0.max(meter - 70),
            ACE => meter = 100.max(meter - 90),
            ACE_OF_SPADES => {
                expected.push((meter, Some([12, 0, 0, 0, 0, 0, 0, ACE_OF_SPADES])));
                meter /= 2;
            }
            _ => {}
        }
    }
    expected.push((meter, None));

    for (threads, simd) in Simd::available().enumerate() {
        let (tally, mut meter) = (run(&simulator, rounds, threads + 1, simd), 5000);
        let found = tally.stretches.iter().map(|stretch| {
            let reached = stretch.step.floor.max(meter + stretch.step.add);
            meter = reached / 2;
            (reached, stretch.hit)
        });
        assert!(found.eq(expected.iter().copied()), "{simd:?}");
        assert_eq!(tally.counts.values().sum::<u64>(), rounds);
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let refusal = |result: Result<_, housepoker_core::Error>| {
        result.map(|_: Tally| ()).unwrap_err().to_string()
    };
    let meter = Meter { gain: i128::MAX / 100, claims: 7..8, steps: Default::default() };
    let simulator = Simulator::new(Ranks(1), side_bet(0), Some(meter)).unwrap();
    assert!(refusal(simulator.run(1, 0, 1000, Simd::SCALAR)).contains("too large"));
    assert!(refusal(simulator.run(1, u64::MAX, 1, Simd::SCALAR)).contains("numbered below"));
    assert!(Simulator::new(Ranks(53), Vec::new(), None).is_err());
    assert!(Simulator::new(Ranks(16), side_bet(0), None).is_err());
    assert!(Matcher::new(|_| 0, 0..200, []).is_err());
}

#[track_caller]
fn assert_every_path_agrees(simulator: &Simulator, rounds: u64, job: impl std::fmt::Debug) {
    let expected = run(simulator, rounds, 1, Simd::SCALAR);
    assert_eq!(expected.counts.values().sum::<u64>(), rounds);
    for simd in Simd::available().skip(1) {
        assert!(run(simulator, rounds, 1, simd) == expected, "{job:?} on {simd:?}");
    }
}

fn stud_agrees(rounds: u64) {
    let usual = Prices([-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
    // These make close calls of hands far from ace-king.
    let mean = Prices([-1, -9, 0, 0, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
    let progress = Progress::default();
    let optimal = [usual, mean].map(|prices| Arc::new(Optimal::solve(prices, &progress).unwrap()));
    let exchange = Arc::new(OptimalExchange::solve(usual, 1, &progress).unwrap());
    // A straight or better wins a share, and three of a kind a sum.
    let steps = (3 << 5..10 << 5)
        .map(|word| (word, (word < 4 << 5).then_some(Step { add: -90, floor: 50 })));
    for (boxes, side_bets, jackpot) in [(1, false, false), (2, true, false), (5, true, true)] {
        let fixed = Fixed::NAMES.map(|(_, fixed)| BoxPlay::Fixed(fixed));
        let solved = optimal.clone().map(BoxPlay::Optimal);
        let plays = fixed.into_iter().chain(solved).chain([BoxPlay::Exchanging(exchange.clone())]);
        for (number, play) in plays.enumerate() {
            let meter = jackpot.then(|| (7, steps.clone().collect()));
            let simulator = stud::simulation::simulator(play, boxes, side_bets, meter).unwrap();
            assert_every_path_agrees(&simulator, rounds / boxes as u64, (number, boxes));
        }
    }
}

fn pai_gow_agrees(rounds: u64) {
    let way = common::classic(Ranking::PAI_GOW).table().unwrap();
    let pushing = Showdown { banker: false, push_on_high_card: Some(Card::ACE) };
    let banking = Showdown { banker: true, ..pushing };
    let full = Seating { seats: 5, rotation: 0, side_bets: true, envied: 0x7FF };
    let rotating = |seats, rotation| Seating { seats, rotation, ..full };
    let dealer = pai_gow::exact::Dealer::new(way.clone(), Showdown::default());
    let prices = pai_gow::exact::Prices::new(19, -20).unwrap();
    let best = Arc::new(dealer.solve(prices, &Progress::default()).unwrap());
    for (showdown, seating) in [
        (Showdown::default(), Seating::ALONE),
        (banking, Seating::ALONE),
        (pushing, full),
        (pushing, rotating(3, 5)),
        (Showdown::default(), rotating(5, 5)),
        (banking, Seating { seats: 4, ..Seating::ALONE }),
    ] {
        for setter in [Setter::Way(way.clone()), Setter::Optimal(best.clone())] {
            let simulator =
                pai_gow::simulation::simulator(setter, &way, showdown, seating).unwrap();
            assert_every_path_agrees(
                &simulator,
                rounds / seating.seats as u64,
                (showdown, seating),
            );
        }
    }
    for (ranking, showdown, seating) in [
        (Ranking::PAI_GOW, pushing, rotating(2, 0)),
        (common::pai_gow_rankings()[3], Showdown::default(), Seating::ALONE),
    ] {
        let way = common::classic(ranking).table().unwrap();
        let setter = Setter::FaceUp(way.clone());
        let simulator = pai_gow::simulation::simulator(setter, &way, showdown, seating).unwrap();
        assert_every_path_agrees(&simulator, rounds / 2, (ranking, "face up"));
    }
}

#[test]
fn stud_is_the_same_on_every_path() {
    stud_agrees(100_003);
}

#[test]
fn pai_gow_is_the_same_on_every_path() {
    pai_gow_agrees(100_003);
}

#[test]
#[ignore = "long enough for the rarest lines"]
fn long_runs_are_the_same_on_every_path() {
    stud_agrees(5_000_003);
    pai_gow_agrees(10_000_003);
}
