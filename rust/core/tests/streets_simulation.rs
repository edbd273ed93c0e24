//! Simulating games of streets, of every shape that the vector code treats in a way of its own.

use std::sync::Arc;

use housepoker_core::families::streets::exact::solve;
use housepoker_core::families::streets::simulation::Policy;
use housepoker_core::families::streets::{Deal, Edge, Ending, Game, Next, Node, least_hand};
use housepoker_core::parallel::{Progress, with_threads};
use housepoker_core::simd::Simd;
use housepoker_core::simulate::Simulator;
use housepoker_core::{Card, Category, Ranking, Strength};

const ROUNDS: u64 = 20_003;

/// On each street the player folds, bets one, or with a pair bets two. Every way to play has an
/// ending of its own, and they are numbered from `unused`.
fn game(ranking: Ranking, cards: [usize; 4], streets: &[usize], unused: usize) -> Game {
    let [player, dealer, up, board] = cards;
    let least = |category, ranks: &[u8]| least_hand(ranking, category, ranks).unwrap();
    let mut bands: Vec<_> = ranking.order().iter().map(|&category| least(category, &[])).collect();
    bands.insert(2, least(Category::Pair, &[Card::JACK]));
    let (mut nodes, mut endings) = (Vec::new(), vec![Ending::Fold(0); unused]);
    let mut waiting = vec![(0, 1)];
    while let Some(&(street, staked)) = waiting.get(nodes.len()) {
        let edges = [0, 1, 2].map(|bet| {
            let needs = if bet == 2 { bands[1] } else { Strength::default() };
            if bet > 0 && street + 1 < streets.len() {
                waiting.push((street + 1, staked + bet));
                return Edge { needs, next: Next::Node(waiting.len() - 1) };
            }
            let (all, alone) = (staked + bet, i64::from(dealer == 0));
            let nets = |band: i64| [-all, 0, all * (1 + band - 2 * alone), 1, 1, 1];
            let showdown = Ending::Showdown((0..bands.len() as i64).map(nets).collect());
            endings.push(if bet == 0 { Ending::Fold(-staked) } else { showdown });
            Edge { needs, next: Next::Ending(endings.len() - 1) }
        });
        nodes.push(Node { street, edges: edges.into() });
    }
    let (deal, streets) = (Deal { ranking, player, dealer, up, board }, streets.into());
    let qualifier = least(Category::HighCard, &[Card::QUEEN]);
    Game { deal, streets, qualifier, bands, nodes, endings, fixed: false }
}

#[track_caller]
fn assert_every_path_agrees(policy: Policy, deal: Deal) {
    let simulator = Simulator::new(policy).unwrap();
    let run = |simd| with_threads(1, || simulator.run(1, 0, ROUNDS, simd).unwrap()).unwrap();
    let expected = run(Simd::SCALAR);
    assert_eq!(expected.counts.values().sum::<u64>(), ROUNDS);
    let ending = |key: &[u32]| key[0] >> 11;
    let first = ending(expected.counts.keys().next().unwrap());
    assert!(expected.counts.keys().any(|key| ending(key) != first), "one way to play {deal:?}");
    for simd in Simd::available().skip(1) {
        assert!(run(simd) == expected, "{deal:?} on {simd:?}");
    }
}

#[test]
fn best_play_is_the_same_on_every_path() {
    for game in [
        game(Ranking::THREE_CARD, [3, 3, 0, 0], &[0], 0),
        game(Ranking::THREE_CARD, [2, 2, 1, 1], &[0, 1], 0),
        game(Ranking::FOUR_CARD, [2, 2, 1, 2], &[0, 2], 125),
        game(Ranking::STANDARD, [2, 0, 0, 3], &[0, 1, 3], 0),
        // The last street has too many public cards for a table.
        game(Ranking::STANDARD, [1, 2, 2, 3], &[0, 3], 0),
    ] {
        let solution = with_threads(1, || solve(&game, &Progress::default()).unwrap()).unwrap();
        assert_every_path_agrees(Policy::best(Arc::new(solution)).unwrap(), game.deal);
    }
}

#[test]
fn a_fixed_strategy_is_the_same_on_every_path() {
    for game in [
        game(Ranking::STANDARD, [2, 2, 0, 5], &[0, 3, 4, 5], 250),
        game(Ranking::FOUR_CARD, [5, 6, 1, 0], &[0], 0),
        game(Ranking::THREE_CARD, [7, 4, 0, 0], &[0], 0),
    ] {
        let deal = game.deal;
        assert_every_path_agrees(Policy::fixed(game).unwrap(), deal);
    }
}
