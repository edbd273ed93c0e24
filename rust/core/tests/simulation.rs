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
use housepoker_core::patterns::{Clause, Conditions, Layout, Lines, Matcher};
use housepoker_core::simd::Simd;
use housepoker_core::simulate::{
    BATCH, BLOCK_ROUNDS, Batch, Game, Meter, Shape, SideBet, Simulator, Step, Tally, Words,
    deal_rows,
};
use housepoker_core::{Card, Ranking};

const SEED: u64 = 7;
const FIRST_BLOCK: u64 = 3;

/// Each card's rank is a code. The first card is the player's hand.
struct Ranks(usize);

impl Game for Ranks {
    fn shape(&self) -> Shape {
        Shape {
            deck_size: 52,
            cards: self.0,
            codes: vec![13; self.0],
            hands: vec![0],
            ..Shape::default()
        }
    }

    fn play(&self, batch: &mut Batch, _: Simd) {
        for lane in 0..BATCH {
            (0..self.0).for_each(|n| batch.codes[n][lane] = batch.cards[n][lane] / 4);
        }
    }

    fn key(&self, codes: &[u8]) -> Words {
        let mut key = Words::default();
        key.iter_mut().zip(codes).for_each(|(word, &code)| *word = code.into());
        key
    }
}

const KING: u32 = 1;
const ACE: u32 = 2;
const DEUCE: u32 = 4;

const ONE_CARD: Layout =
    Layout { ranking: Ranking::STANDARD, player: 1, dealer: 0, board: 0, upcards: 0 };

fn lines(card: Card) -> Lines {
    match card.rank() {
        Card::KING => KING,
        Card::ACE => ACE,
        0 => DEUCE,
        _ => 0,
    }
}

fn side_bet() -> SideBet {
    let (pool, ranking) = (ONE_CARD.pool("player").unwrap(), ONE_CARD.ranking);
    let line = |rank: u8| {
        let conditions = Conditions { rank: Some(1 << rank), ..Conditions::default() };
        vec![Clause { pool, ranking, conditions }]
    };
    let matcher = Matcher::new(ONE_CARD, [Card::KING, Card::ACE, 0].map(line).into()).unwrap();
    SideBet { matcher: Arc::new(matcher), fold_forfeits: false, envied: KING | ACE }
}

fn ranks_with(
    width: usize,
    bets: usize,
    other_seats: usize,
    meter: Option<Meter>,
) -> Result<Simulator, housepoker_core::Error> {
    Simulator::new(Ranks(width))?.with_side_bets(&vec![side_bet(); bets], other_seats, meter)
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
    // Whole registers, an array with copies, one without, codes beyond the array, and too many codes.
    for (width, bets, others) in [(1, 0, 0), (2, 1, 0), (4, 1, 0), (6, 1, 0), (2, 1, 3), (8, 3, 4)]
    {
        let mut expected = BTreeMap::new();
        for cards in deals(width + others, rounds) {
            let ranks: Vec<_> = cards[..width].iter().map(|card| card.rank()).collect();
            let mut envied: Vec<_> =
                cards[width..].iter().map(|&card| lines(card) & !DEUCE).collect();
            envied.sort_unstable();
            let key =
                [Ranks(width).key(&ranks).into(), vec![lines(cards[0]); bets], envied.repeat(bets)];
            *expected.entry(key.concat()).or_default() += 1;
        }
        let simulator = ranks_with(width, bets, others, None).unwrap();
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
    let steps = vec![(KING, Some(king)), (ACE, Some(ace)), (DEUCE, None)];
    let simulator = ranks_with(1, 1, 0, Some(Meter { gain, bet: 0, steps })).unwrap();

    // A hit takes half.
    let (mut meter, mut expected) = (5000, Vec::new());
    for cards in deals(1, rounds) {
        meter += gain;
        match lines(cards[0]) {
            KING => meter = 0.max(meter - 70),
            ACE => meter = 100.max(meter - 90),
            DEUCE => {
                expected.push((meter, Some(vec![0, 0, 0, 0, 0, 0, 0, 0, DEUCE])));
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
            (reached, stretch.hit.clone())
        });
        assert!(found.eq(expected.iter().cloned()), "{simd:?}");
        assert_eq!(tally.counts.values().sum::<u64>(), rounds);
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let refusal = |result: Result<_, housepoker_core::Error>| {
        result.map(|_: Tally| ()).unwrap_err().to_string()
    };
    let meter = Meter { gain: i128::MAX / 100, bet: 0, steps: Vec::new() };
    let simulator = ranks_with(1, 1, 0, Some(meter)).unwrap();
    assert!(refusal(simulator.run(1, 0, 1000, Simd::SCALAR)).contains("too large"));
    assert!(refusal(simulator.run(1, u64::MAX, 1, Simd::SCALAR)).contains("numbered below"));
    assert!(Simulator::new(Ranks(17)).is_err());
    assert!(ranks_with(8, 1, 45, None).is_err());
}

#[track_caller]
fn assert_every_path_agrees(simulator: &Simulator, rounds: u64, job: impl std::fmt::Debug) {
    let expected = run(simulator, rounds, 1, Simd::SCALAR);
    assert_eq!(expected.counts.values().sum::<u64>(), rounds);
    for simd in Simd::available().skip(1) {
        assert!(run(simulator, rounds, 1, simd) == expected, "{job:?} on {simd:?}");
    }
}

fn random_bets(layout: Layout, sources: &[&[&str]], count: u64, seed: u64) -> Vec<SideBet> {
    let bet = |n: u64| {
        let matcher = Arc::new(common::bets::random(layout, sources, 6, 10 * seed + n));
        SideBet { matcher, fold_forfeits: (seed + n).is_multiple_of(2), envied: 0b1010 }
    };
    (0..count).map(bet).collect()
}

fn stud_agrees(rounds: u64) {
    let usual = Prices([-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
    // These make close calls of hands far from ace-king.
    let mean = Prices([-1, -9, 0, 0, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
    let progress = Progress::default();
    let optimal = [usual, mean].map(|prices| Arc::new(Optimal::solve(prices, &progress).unwrap()));
    let exchange = Arc::new(OptimalExchange::solve(usual, 1, &progress).unwrap());
    let layout = Layout { ranking: Ranking::STANDARD, player: 5, dealer: 5, board: 0, upcards: 1 };
    let sources = [&["player"][..], &["dealer"], &["player:3"], &["player", "upcard"], &["loser"]];
    let steps = vec![(1, None), (2, Some(Step { add: -90, floor: 50 }))];
    for (boxes, bets, others) in [(1, 0, 0), (2, 1, 2), (5, 2, 0)] {
        let fixed = Fixed::NAMES.map(|(_, fixed)| BoxPlay::Fixed(fixed));
        let solved = optimal.clone().map(BoxPlay::Optimal);
        let plays = fixed.into_iter().chain(solved).chain([BoxPlay::Exchanging(exchange.clone())]);
        for (number, play) in plays.enumerate() {
            let meter = (bets == 2).then(|| Meter { gain: 7, bet: 1, steps: steps.clone() });
            let bets = random_bets(layout, &sources, bets, number as u64);
            let game = stud::simulation::simulator(play, boxes).unwrap();
            let simulator = game.with_side_bets(&bets, others, meter).unwrap();
            assert_every_path_agrees(&simulator, rounds / boxes as u64, (number, boxes));
        }
    }
}

fn pai_gow_agrees(rounds: u64) {
    let way = common::classic(Ranking::PAI_GOW).table().unwrap();
    let pushing = Showdown { banker: false, push_on_high_card: Some(Card::ACE) };
    let banking = Showdown { banker: true, ..pushing };
    let full = Seating { seats: 6, rotation: 0 };
    let layout = Layout { ranking: Ranking::PAI_GOW, player: 7, dealer: 7, board: 0, upcards: 0 };
    let sources = [&["player"][..], &["dealer:front"], &["dealer:back"], &["loser"]];
    let rotating = |seats, rotation| Seating { seats, rotation };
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
            let game = pai_gow::simulation::simulator(setter, way.clone(), showdown, seating);
            let bets = random_bets(
                layout,
                &sources,
                (seating.seats % 3 == 0).into(),
                seating.seats as u64,
            );
            let simulator = game.unwrap().with_side_bets(&bets, seating.seats - 1, None).unwrap();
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
        let simulator = pai_gow::simulation::simulator(setter, way, showdown, seating).unwrap();
        assert_every_path_agrees(&simulator, rounds / 2, (ranking, "face up"));
    }
}

#[test]
fn stud_is_the_same_on_every_path() {
    stud_agrees(20_003);
}

#[test]
fn pai_gow_is_the_same_on_every_path() {
    pai_gow_agrees(20_003);
}

#[test]
#[ignore = "slow"]
fn slow_runs_are_the_same_on_every_path() {
    stud_agrees(100_003);
    pai_gow_agrees(100_003);
}

#[test]
#[ignore = "long enough for the rarest lines"]
fn long_runs_are_the_same_on_every_path() {
    stud_agrees(5_000_003);
    pai_gow_agrees(10_000_003);
}
