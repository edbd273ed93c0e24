//! What tests and benchmarks share.
#![allow(dead_code, reason = "each test file uses a part")]

use housepoker_core::pai_gow::{Front, Front::*, HouseWay, Rule, Shape, Shape::*};
use housepoker_core::{Card, JokerInFlush, Ranking, Wheel};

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
        Rule { set: ranks("JQK"), any_single: ranks("A"), ..rule(&[FourOfAKind], TwoHighestSingles) },
        Rule { set: ranks("789T"), any_single: ranks("KA"), ..rule(&[FourOfAKind], TwoHighestSingles) },
        Rule { set: ranks("23456"), ..rule(&[FourOfAKind], TwoHighestSingles) },
        rule(&[FourOfAKind], TwoOfTheSet),
        Rule { complete: Some(true), ..rule(&[], BestLeavingCompleteHand) },
        Rule { set: ranks("A"), ..rule(&[ThreeOfAKind], OneOfTheSetAndHighestSingle) },
        Rule { high_pair: ranks("A"), ..rule(&[TwoPairs], LowestPair) },
        Rule { high_pair: ranks("QK"), low_pair: ranks("789TJQ"), ..rule(&[TwoPairs], LowestPair) },
        Rule { any_single: ranks("KA"), ..rule(&[TwoPairs], TwoHighestSingles) },
        rule(&[TwoPairs], LowestPair),
        rule(&[ThreeOfAKind, OnePair], TwoHighestSingles),
        rule(&[NoPair], SecondAndThirdSingles),
    ];
    HouseWay::new("classic", rules, ranking).unwrap()
}

/// Rank letters as bits.
pub fn ranks(letters: &str) -> u16 {
    (0..13).filter(|&rank| letters.as_bytes().contains(&Card::RANKS[rank])).map(|r| 1 << r).sum()
}
