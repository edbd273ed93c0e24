//! What tests and benchmarks share.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod bets;

use housepoker_core::families::pai_gow::class::classes;
use housepoker_core::families::pai_gow::{Front, Front::*, HouseWay, Rule, Shape, Shape::*};
use housepoker_core::{Card, JokerInFlush, Ranking, Wheel};
use proptest::test_runner::{Config, RngSeed};

/// The Pai Gow ranking under each combination of options.
pub fn pai_gow_rankings() -> [Ranking; 4] {
    let ace = Ranking { joker_in_flush: JokerInFlush::Ace, ..Ranking::PAI_GOW };
    let lowest = |ranking| Ranking { wheel: Wheel::Lowest, ..ranking };
    [Ranking::PAI_GOW, ace, lowest(Ranking::PAI_GOW), lowest(ace)]
}

/// The `classic` house way. The package reads its own from a file, which this crate cannot.
pub fn classic(ranking: Ranking) -> HouseWay {
    let rule = |shapes: &[Shape], front: Front| Rule {
        name: format!("{shapes:?}: {front:?}"),
        shapes: shapes.to_vec(),
        fronts: vec![front],
        ..Rule::default()
    };
    let rules = vec![
        Rule { high_pair: ranks("K"), ..rule(&[FiveAces], HighestPair) },
        rule(&[FiveAces, ThreeOfAKindTwice], TwoOfTheSet),
        rule(&[FourAndThree], TwoOfTheLowerSet),
        rule(&[FourAndPair, FullHouse, ThreePairs], HighestPair),
        Rule { set: ranks("JQK"), any_single: ranks("A"), ..rule(&[FourOfAKind], Singles(0, 1)) },
        Rule { set: ranks("789T"), any_single: ranks("KA"), ..rule(&[FourOfAKind], Singles(0, 1)) },
        Rule { set: ranks("23456"), ..rule(&[FourOfAKind], Singles(0, 1)) },
        rule(&[FourOfAKind], TwoOfTheSet),
        Rule { complete: Some(true), ..rule(&[], BestLeavingCompleteHand) },
        Rule { set: ranks("A"), ..rule(&[ThreeOfAKind], OneOfTheSetAndHighestSingle) },
        Rule { high_pair: ranks("A"), ..rule(&[TwoPairs], LowestPair) },
        Rule { high_pair: ranks("QK"), low_pair: ranks("789TJQ"), ..rule(&[TwoPairs], LowestPair) },
        Rule { any_single: ranks("KA"), ..rule(&[TwoPairs], Singles(0, 1)) },
        rule(&[TwoPairs], LowestPair),
        rule(&[ThreeOfAKind, OnePair], Singles(0, 1)),
        rule(&[NoPair], Singles(1, 2)),
    ];
    HouseWay::new("classic", rules, ranking).unwrap()
}

/// Rank letters as bits.
pub fn ranks(letters: &str) -> u16 {
    (0..13).filter(|&rank| letters.as_bytes().contains(&Card::RANKS[rank])).map(|r| 1 << r).sum()
}

/// A hand of each class, with its suits turned each way and its cards in varying orders.
pub fn every_class_in_every_suit() -> Vec<[u8; 7]> {
    let turned = |card: Card, turn| match card.is_joker() {
        true => card.code(),
        false => Card::new(card.rank(), (card.suit() + turn) % 4).code(),
    };
    let hands = classes().iter().flat_map(|class| (0..4).map(move |turn| (class, turn)));
    let rows = hands.enumerate().map(|(n, (class, turn))| {
        std::array::from_fn(|i| turned(class.cards[(n + i * (1 + n % 6)) % 7], turn))
    });
    rows.collect()
}

/// Property tests draw the same cases on every run.
pub fn seeded() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
