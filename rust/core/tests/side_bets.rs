//! Counts and tables of side bets against the plain matcher, asked about every deal.

mod common;

use std::sync::Arc;

use common::bets::random;
use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::parallel::{Progress, with_threads};
use housepoker_core::patterns::count::{Counts, count};
use housepoker_core::patterns::{Deal, Layout, Matcher};
use housepoker_core::simd::Simd;
use housepoker_core::simulate::{Batch, Game, Shape, SideBet, Simulator, Words, count_unfolded};
use housepoker_core::{Card, CardSet, Ranking};

fn layout(joker: bool, [player, dealer, board]: [u8; 3]) -> Layout {
    Layout {
        ranking: Ranking { joker, ..Ranking::STANDARD },
        player,
        dealer,
        board,
        upcards: dealer.min(1),
    }
}

/// Deals `groups` of cards in turn, each in no order, and counts the lines that the deal keeps.
fn every_deal(matcher: &Matcher, groups: &[usize], keeps: impl Fn(&[Card]) -> bool) -> Counts {
    fn deal(
        deck: CardSet,
        groups: &[usize],
        cards: &mut Vec<Card>,
        visit: &mut dyn FnMut(&[Card]),
    ) {
        let [size, later @ ..] = groups else { return visit(cards) };
        for_each_hand(deck, *size, |hand| {
            cards.extend(hand.by_suit());
            deal(deck - hand, later, cards, visit);
            cards.truncate(cards.len() - size);
        });
    }
    let (layout, mut counts) = (matcher.layout(), Counts::new());
    deal(layout.deck(), groups, &mut Vec::new(), &mut |cards| {
        let (player, rest) = cards.split_at(layout.player.into());
        let (dealer, board) = rest.split_at(layout.dealer.into());
        let held = matcher.held(&Deal { player, dealer, board, ..Deal::default() });
        *counts.entry(if keeps(cards) { held } else { 0 }).or_default() += 1;
    });
    counts
}

/// Only the places that a bet reads are counted, so the two may differ by a factor.
#[track_caller]
fn assert_same_chances(counted: Counts, dealt: Counts, what: impl std::fmt::Debug) {
    let scaled = |counts: &Counts, by: &Counts| -> Counts {
        counts.iter().map(|(&lines, deals)| (lines, deals * by.values().sum::<u128>())).collect()
    };
    assert!(dealt.len() > 1, "{what:?} tests nothing");
    assert_eq!(scaled(&counted, &dealt), scaled(&dealt, &counted), "{what:?}");
}

fn assert_counts(layout: Layout, sources: &[&[&str]], groups: &[usize], lines: usize, seeds: u64) {
    for seed in 0..seeds {
        let matcher = random(layout, sources, lines, seed);
        let counted = with_threads(2, || count(&matcher, None, &Progress::default()));
        let counted = counted.unwrap().unwrap().expect("few cards can be counted");
        assert_same_chances(counted, every_deal(&matcher, groups, |_| true), (sources, seed));
    }
}

#[test]
fn counts_of_a_few_cards_equal_dealing_them() {
    for joker in [false, true] {
        assert_counts(layout(joker, [3, 0, 0]), &[&["player"]], &[3], 8, 12);
        assert_counts(layout(joker, [4, 0, 0]), &[&["player"]], &[4], 5, 3);
        assert_counts(layout(joker, [3, 0, 0]), &[&["player"], &["player:1"]], &[1, 2], 8, 3);
        assert_counts(layout(joker, [4, 0, 0]), &[&["player"], &["player:3"]], &[3, 1], 4, 1);
    }
    assert_counts(layout(true, [2, 2, 0]), &[&["player"], &["dealer"]], &[2, 2], 8, 1);
    let shared = [&["player", "board"][..], &["dealer", "board"], &["board"]];
    assert_counts(layout(true, [1, 1, 1]), &shared, &[1, 1, 1], 9, 3);
}

#[test]
#[ignore = "deals some hundred million hands"]
fn counts_of_more_cards_equal_dealing_them() {
    assert_counts(layout(true, [5, 0, 0]), &[&["player"]], &[5], 4, 6);
    assert_counts(layout(true, [6, 0, 0]), &[&["player"]], &[6], 3, 2);
    assert_counts(layout(true, [5, 0, 0]), &[&["player"], &["player:4"]], &[4, 1], 8, 2);
    assert_counts(layout(true, [5, 0, 0]), &[&["player"], &["player:2"]], &[2, 3], 4, 1);
    assert_counts(layout(true, [7, 0, 0]), &[&["player"]], &[7], 3, 1);
    assert_counts(layout(true, [3, 2, 0]), &[&["player"], &["dealer"]], &[3, 2], 8, 2);
    let shared = [&["player", "board"][..], &["dealer", "board"]];
    assert_counts(layout(false, [2, 2, 1]), &shared, &[2, 2, 1], 6, 1);
}

/// Deals the player's cards, the dealer's and the board. The player folds unless the first card
/// is at least as high as the upcard, or of its suit.
struct Table(Layout);

fn stays(first: Card, upcard: Card) -> bool {
    first.rank() >= upcard.rank() || first.suit() == upcard.suit()
}

impl Game for Table {
    fn shape(&self) -> Shape {
        let [player, dealer, board] = [self.0.player, self.0.dealer, self.0.board].map(usize::from);
        Shape {
            deck_size: self.0.ranking.deck_size(),
            cards: player + dealer + board,
            codes: vec![1],
            hands: vec![0],
            dealer: player,
            board: player + dealer,
            ..Shape::default()
        }
    }

    fn play(&self, _: &mut Batch, _: Simd) {}

    fn key(&self, _: &[u8]) -> Words {
        Words::default()
    }

    fn folded(&self, batch: &Batch, _: usize, lane: usize) -> bool {
        let [[first], [upcard]] =
            [0, self.0.player + self.0.dealer - 1].map(|at| batch.hand(at.into(), lane));
        !stays(first, upcard)
    }
}

#[test]
fn a_deal_that_is_folded_holds_no_line() {
    let layout = layout(false, [1, 2, 0]);
    for (seed, sources) in (0..).zip([&["player"][..], &["player", "upcard"], &["dealer"]]) {
        let matcher = random(layout, &[sources], 32, seed + 1);
        let counted = with_threads(2, || {
            count_unfolded(&Table(layout), &matcher, &[0], &Progress::default())
        });
        let dealt = every_deal(&matcher, &[1, 1, 1], |cards| stays(cards[0], cards[2]));
        assert_same_chances(counted.unwrap().unwrap().unwrap(), dealt, sources);
    }
}

fn assert_every_path_agrees(seeds: u64, rounds: u64) {
    let pooled = [&["player", "board"][..], &["player", "flop"], &["dealer"], &["loser"]];
    let tables: [(Layout, &[&[&str]]); 4] = [
        (layout(true, [7, 6, 0]), &[&["player"], &["player"], &["dealer"], &["player:4"]]),
        (layout(false, [7, 5, 0]), &[&["player"], &["dealer"], &["upcard"], &["loser"]]),
        (layout(false, [2, 2, 5]), &pooled),
        (layout(true, [5, 5, 0]), &[&["player"], &["player", "dealer"]]),
    ];
    for (seed, (layout, sources)) in (0..seeds).zip(tables.iter().cycle()) {
        let matcher = Arc::new(random(*layout, sources, 4 + 8 * (seed as usize % 3), seed));
        let bet = SideBet { matcher, fold_forfeits: seed % 5 == 0, envied: 0 };
        let simulator =
            Simulator::new(Table(*layout)).unwrap().with_side_bets(&[bet], 0, None).unwrap();
        let run = |simd| with_threads(1, || simulator.run(seed, 0, rounds, simd)).unwrap().unwrap();
        let expected = run(Simd::SCALAR);
        for simd in Simd::available().skip(1) {
            assert!(run(simd) == expected, "bet {seed} on {simd:?}");
        }
    }
}

#[test]
fn random_bets_are_the_same_on_every_path() {
    assert_every_path_agrees(8, 10_000);
}

#[test]
#[ignore = "many more bets"]
fn many_random_bets_are_the_same_on_every_path() {
    assert_every_path_agrees(120, 50_000);
}
