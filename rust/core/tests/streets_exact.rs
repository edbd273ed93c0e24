//! The solver for games of streets, against dealing every card.

use std::cmp::Ordering;

use housepoker_core::Category::*;
use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::families::streets::exact::{
    Table, advise, count_by_upcards, losing_hands, solve,
};
use housepoker_core::families::streets::{
    Deal, Edge, Ending, Game, Next, Node, RESULTS, least_hand, result,
};
use housepoker_core::parallel::Progress;
use housepoker_core::{Card, CardSet, Error, Ranking, Strength, evaluate};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

type Counts = Vec<Vec<[u64; RESULTS]>>;

/// The size of a hand, and the cards of the player, the dealer, the dealer's upcards and the board.
fn deal([size, player, dealer, up, board]: [usize; 5]) -> Deal {
    Deal { ranking: Ranking { size: size as u8, ..Ranking::STANDARD }, player, dealer, up, board }
}

/// On each street: fold, play on for one ante, or with a queen or better end the betting for three.
/// Prices are random, and lean towards good hands and wins, so that every move is sometimes best.
fn game(cards: [usize; 5], streets: &[usize]) -> Game {
    let (deal, mut random) =
        (deal(cards), Random::seed_from_u64(cards.iter().sum::<usize>() as u64));
    let least = |category, ranks: &[u8]| least_hand(deal.ranking, category, ranks).unwrap();
    let mut bands = vec![least(HighCard, &[]), least(HighCard, &[Card::KING]), least(Pair, &[5])];
    bands.extend([least(Flush, &[]), least(Straight, &[7]), least(ThreeOfAKind, &[])]);
    bands.sort_unstable();
    let mut showdown = |antes: usize| {
        let mut net = |band: usize, result: usize| {
            let lead =
                if deal.dealer == 0 { 2 * band as i64 - 3 } else { 4 * (result as i64 % 3 - 1) };
            antes as i64 * (lead + (random.next_u32() % 3) as i64 - 1)
        };
        Ending::Showdown(
            (0..bands.len()).map(|band| std::array::from_fn(|r| net(band, r))).collect(),
        )
    };
    let (mut nodes, mut endings) = (Vec::new(), Vec::new());
    for street in 0..streets.len() {
        let mut end = |ending| {
            endings.push(ending);
            Next::Ending(endings.len() - 1)
        };
        let fold = end(Ending::Fold(-3 - 3 * street as i64));
        let on = if street + 1 < streets.len() {
            Next::Node(street + 1)
        } else {
            end(showdown(street + 2))
        };
        let raise =
            Edge { needs: least(HighCard, &[Card::QUEEN]), next: end(showdown(street + 4)) };
        let [fold, on] = [fold, on].map(|next| Edge { needs: Strength::default(), next });
        nodes.push(Node { street, edges: vec![fold, on, raise] });
    }
    let qualifier =
        if deal.dealer == 0 { Strength::default() } else { least(HighCard, &[Card::ACE, 6]) };
    Game { deal, streets: streets.to_vec(), qualifier, bands, nodes, endings, fixed: false }
}

/// Visits each way to finish the deal from `next`, with the moves that `choose` makes.
fn play(
    game: &Game,
    next: Next,
    table: Table,
    choose: &dyn Fn(usize, Table) -> usize,
    visit: &mut dyn FnMut(usize, usize, usize),
) {
    let shown = table.board.len();
    let later = game.streets.iter().copied().chain([game.deal.board]).find(|&cards| cards > shown);
    match (next, later) {
        (Next::Node(node), _) if game.streets[game.nodes[node].street] == shown => {
            play(game, game.nodes[node].edges[choose(node, table)].next, table, choose, visit);
        }
        (_, Some(cards)) => for_each_hand(table.unseen(), cards - shown, |more| {
            play(game, next, Table { board: table.board | more, ..table }, choose, visit);
        }),
        (Next::Ending(ending), None) => {
            let player = evaluate(table.player | table.board, game.deal.ranking);
            for_each_hand(table.unseen(), game.deal.dealer - table.dealer.len(), |hidden| {
                let dealer = evaluate(table.dealer | hidden | table.board, game.deal.ranking);
                let compared =
                    if game.deal.dealer == 0 { Ordering::Greater } else { player.cmp(&dealer) };
                match game.endings[ending] {
                    Ending::Fold(_) => visit(ending, 0, 0),
                    _ => {
                        visit(ending, game.band(player), result(compared, dealer >= game.qualifier))
                    }
                }
            });
        }
        (Next::Node(_), None) => unreachable!(),
    }
}

/// Each move's total net and its number of deals, if it is allowed.
fn plain_values(game: &Game, node: usize, table: Table) -> Vec<Option<(i128, i128)>> {
    let value = |edge: &Edge| {
        let (mut total, mut deals) = (0, 0);
        play(
            game,
            edge.next,
            table,
            &|node, table| plain_choice(game, node, table),
            &mut |e, b, r| {
                (total, deals) =
                    (total + i128::from(game.endings[e].nets()[b * RESULTS + r]), deals + 1);
            },
        );
        (total, deals)
    };
    let hand = evaluate(table.player | table.board, game.deal.ranking);
    game.nodes[node].edges.iter().map(|edge| (hand >= edge.needs).then(|| value(edge))).collect()
}

fn plain_choice(game: &Game, node: usize, table: Table) -> usize {
    let values = plain_values(game, node, table).into_iter().enumerate();
    let allowed = values
        .filter_map(|(edge, value)| Some((if game.fixed { 0 } else { value?.0 }, edge, value?)));
    allowed.max().unwrap().1
}

fn plain_counts(game: &Game) -> Counts {
    let mut counts = vec![vec![[0; RESULTS]; game.bands.len()]; game.endings.len()];
    for_each_hand(CardSet::DECK, game.deal.player, |player| {
        for_each_hand(CardSet::DECK - player, game.deal.up, |dealer| {
            let table = Table { player, dealer, ..Table::default() };
            let choose = |node, table| plain_choice(game, node, table);
            play(game, Next::Node(0), table, &choose, &mut |e, b, r| counts[e][b][r] += 1);
        });
    });
    counts
}

/// So many cards for the player, the dealer and the board, and out of play. Every other table is
/// dealt from two suits first, for the sake of flushes.
fn random_table(random: &mut Random, sizes: [usize; 4]) -> Table {
    let (mut cards, by_suit): (Vec<_>, _) = (CardSet::DECK.iter().collect(), random.next_u32() % 2);
    let mut take = |count, by_suit: u32| {
        cards.sort_by_cached_key(|card| (u32::from(card.suit() / 2) * by_suit, random.next_u32()));
        cards.drain(..count).collect()
    };
    let [player, dealer, board] = [0, 1, 2].map(|group| take(sizes[group], by_suit));
    Table { player, dealer, board, gone: take(sizes[3], 0) }
}

fn assert_plain_values(game: &Game, node: usize, table: Table) {
    let fast = advise(game, node, &table, &Progress::default()).unwrap();
    let plain = plain_values(game, node, table);
    assert_eq!(fast.totals.len(), plain.len());
    for (total, plain) in fast.totals.iter().zip(plain) {
        let scaled = total.zip(plain).map(|(total, (_, deals))| total * deals);
        assert_eq!(total.is_some(), plain.is_some(), "{table:?}");
        assert_eq!(scaled, plain.map(|(total, _)| total * i128::from(fast.deals)), "{table:?}");
    }
}

fn assert_plain_counts(game: &Game) {
    let counts = solve(game, &Progress::default()).unwrap().counts;
    assert_eq!(counts, plain_counts(game), "{:?}", game.deal);
    let made = counts.iter().filter(|ending| ending.as_flattened().iter().any(|&count| count > 0));
    assert!(made.count() > 1, "{:?} has one ending", game.deal);
}

#[test]
fn counts_equal_dealing_every_card() {
    assert_plain_counts(&game([3, 2, 2, 0, 0], &[0]));
    assert_plain_counts(&game([3, 1, 1, 1, 1], &[0, 1]));
    assert_plain_counts(&game([3, 1, 0, 0, 2], &[0, 1]));
    assert_plain_counts(&Game { fixed: true, ..game([3, 2, 0, 0, 1], &[0, 1]) });
}

#[test]
#[ignore = "deals hundreds of millions of hands"]
fn larger_counts_equal_dealing_every_card() {
    assert_plain_counts(&game([3, 3, 1, 1, 0], &[0]));
    assert_plain_counts(&game([3, 1, 0, 0, 3], &[0, 2]));
    assert_plain_counts(&game([3, 2, 1, 0, 1], &[0, 0, 1]));
    assert_plain_counts(&game([3, 1, 2, 1, 1], &[0, 1]));
    assert_plain_counts(&game([3, 2, 2, 0, 1], &[1]));
}

/// Hold'em, with and without an upcard; Four Card Poker; and boards on which several suits live.
const SHAPES: [([usize; 5], &[usize]); 6] = [
    ([5, 2, 2, 0, 5], &[0, 3, 5]),
    ([5, 2, 2, 1, 5], &[3, 4]),
    ([4, 5, 6, 1, 0], &[0]),
    ([3, 2, 3, 0, 2], &[0, 1, 2]),
    ([4, 3, 2, 1, 2], &[0, 2]),
    ([5, 3, 0, 0, 4], &[1, 3]),
];

#[test]
fn advice_equals_dealing_every_card_that_is_left() {
    let random = &mut Random::seed_from_u64(1);
    for (cards, streets) in SHAPES {
        let game = game(cards, streets);
        for (node, &board) in streets.iter().enumerate() {
            for known in (0..=game.deal.dealer).chain([game.deal.up; 3]) {
                let left = if game.deal.board - board > 2 { 12 } else { 20 };
                let gone = 52 - game.deal.player - known - board - left;
                assert_plain_values(
                    &game,
                    node,
                    random_table(random, [game.deal.player, known, board, gone]),
                );
            }
        }
    }
}

/// Advice visits the dealer's hands, where a solution sweeps them.
fn assert_solution_follows_advice(game: &Game) {
    let (random, progress) = (&mut Random::seed_from_u64(2), &Progress::default());
    let solution = solve(game, progress).unwrap();
    for (node, &board) in game.streets.iter().enumerate() {
        for _ in 0..if board == 0 { 2 } else { 20 } {
            let table = random_table(random, [game.deal.player, game.deal.up, board, 0]);
            let values = advise(game, node, &table, progress).unwrap();
            assert_eq!(solution.advise(node, &table, progress).unwrap(), values, "{table:?}");
            let best = values.totals.iter().zip(0..).max().unwrap().1;
            assert_eq!(
                solution.choose(node, table.player, table.dealer, table.board),
                best,
                "{table:?}"
            );
        }
    }
}

#[test]
fn solutions_follow_advice() {
    assert_solution_follows_advice(&game([3, 2, 3, 0, 2], &[0, 1, 2]));
    assert_solution_follows_advice(&game([4, 3, 2, 1, 1], &[0, 1]));
    assert_solution_follows_advice(&game([4, 2, 2, 0, 3], &[0, 2, 3]));
}

#[test]
#[ignore = "solves games of millions of positions"]
fn large_solutions_follow_advice() {
    for (cards, streets) in [SHAPES[0], SHAPES[2], SHAPES[4], ([5, 3, 3, 0, 3], &[0, 3])] {
        assert_solution_follows_advice(&game(cards, streets));
    }
}

#[test]
fn counting_by_upcards_changes_nothing() {
    for (cards, streets) in
        [([3, 3, 3, 2, 0], &[0][..]), ([4, 2, 2, 1, 2], &[0, 2]), ([5, 2, 2, 2, 1], &[1])]
    {
        let (game, progress) = (game(cards, streets), &Progress::default());
        assert_eq!(count_by_upcards(&game, progress), Ok(solve(&game, progress).unwrap().counts));
    }
}

#[test]
fn nets_too_great_for_64_bits_are_played_alike() {
    let small = game([3, 2, 2, 0, 2], &[0, 1, 2]);
    let magnified = |net: i64| net * (1 << 50) + 1;
    let endings = small.endings.iter().map(|ending| match ending {
        Ending::Fold(net) => Ending::Fold(magnified(*net)),
        Ending::Showdown(nets) => Ending::Showdown(nets.iter().map(|n| n.map(magnified)).collect()),
    });
    let great = Game { endings: endings.collect(), ..small.clone() };
    let [small, great] =
        [small, great].map(|game| solve(&game, &Progress::default()).unwrap().counts);
    assert_eq!(small, great);
}

#[test]
fn losing_hands_equal_dealing_every_card() {
    let deal = deal([3, 2, 1, 1, 1]);
    let cuts = [Pair, Flush].map(|category| least_hand(deal.ranking, category, &[4]).unwrap());
    let cuts = [least_hand(deal.ranking, HighCard, &[Card::JACK]).unwrap(), cuts[0], cuts[1]];
    let (mut deals, mut lost) = (0, vec![0; 4]);
    for_each_hand(CardSet::DECK, 1, |board| {
        for_each_hand(CardSet::DECK - board, 2, |player| {
            for_each_hand(CardSet::DECK - board - player, 1, |dealer| {
                let [a, b] = [player, dealer].map(|hand| evaluate(hand | board, deal.ranking));
                deals += 1;
                lost[cuts.partition_point(|&cut| cut <= a.min(b))] += u64::from(a != b);
            });
        });
    });
    assert_eq!(losing_hands(deal, &cuts, &Progress::default()), Ok((deals, lost)));
}

#[test]
fn progress_reaches_its_total_and_a_job_can_be_called_off() {
    let (game, progress) = (game([3, 2, 2, 0, 1], &[0, 1]), Progress::default());
    solve(&game, &progress).unwrap();
    let (done, total) = progress.steps();
    assert!(done == total && total > 0);
    progress.cancel();
    assert_eq!(solve(&game, &progress).err(), Some(Error::Cancelled));
}

#[test]
fn a_faulty_game_is_refused() {
    let good = game([3, 2, 2, 0, 1], &[0, 1]);
    type Fault = fn(&mut Game);
    let faults: [(&str, Fault); 5] = [
        ("at most 7", |game| game.deal.player = 7),
        ("each street", |game| game.streets = vec![1, 0]),
        ("leads nowhere", |game| game.nodes[1].edges[0].next = Next::Node(0)),
        ("any hand may make", |game| drop(game.nodes[0].edges.drain(..2))),
        ("a price for each band", |game| game.bands.truncate(2)),
    ];
    for (cause, spoil) in faults {
        let mut game = good.clone();
        spoil(&mut game);
        let error = solve(&game, &Progress::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
