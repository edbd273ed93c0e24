//! Single stud hands: the advice against brute force, and the solver against the advice.

use housepoker_core::cards::combinations::for_each_hand;
use housepoker_core::families::stud::exact::{
    Action, Choice, DEALS_WITH_EXCHANGE, Optimal, OptimalExchange, Prices, Tally, advise,
};
use housepoker_core::families::stud::{Counts, Outcome, Strategy};
use housepoker_core::parallel::Progress;
use housepoker_core::{Card, CardSet, Error, Ranking, Strength, evaluate, parse_hand, parse_set};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const STANDARD: Prices = Prices([-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]);
const MOST: i64 = i64::MAX;

/// Prices and fees: the usual ones, a pay table of zeros, a cap of one ante, nothing at stake, the
/// extremes, and prices that reward losing.
const GAMES: [(Prices, i64); 6] = [
    (STANDARD, 1),
    (Prices([-1, -3, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]), 0),
    (Prices([-100, -300, 0, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100]), 100),
    (Prices([0; 14]), 0),
    (
        Prices([-MOST / 3, i64::MIN, 0, MOST / 3, 5, 5, 5, MOST, MOST, 5, 5, MOST, MOST, MOST]),
        1 << 58,
    ),
    (Prices([1, 4, 900, -2, 7, -3, 0, 9, -9, 2, -40, 3, -500, 0]), 1),
];

fn strength(hand: impl Into<CardSet>) -> Strength {
    evaluate(hand.into(), Ranking::STANDARD)
}

/// A shuffled deck. Most bring a few ranks or suits to the top, so that rare hands are common.
fn shuffled(rng: &mut ChaCha8Rng) -> Vec<Card> {
    let (bias, low) = (rng.next_u32() % 6, rng.next_u32() % 10);
    let mut deck: Vec<_> = CardSet::DECK.iter().collect();
    deck.sort_by_cached_key(|card| {
        let within = |ranks| (u32::from(card.rank()) + 14 - low) % 13 < ranks;
        let favoured = match bias {
            0 => card.suit() == low as u8 % 4,
            1 => within(3),
            2 => within(6),
            3 => within(6) && card.suit() == low as u8 % 4,
            4 => card.rank() >= Card::KING && card.suit() == card.rank() % 4,
            _ => false,
        };
        rng.next_u32() >> if favoured { 5 } else { 0 }
    });
    deck
}

fn first_five(deck: &[Card]) -> [Card; 5] {
    deck[..5].try_into().unwrap()
}

/// The counts of raising `hand`, from the strength of every dealer's hand.
fn raised(hand: CardSet, dealers: impl Iterator<Item = Strength>) -> Counts {
    let (mut counts, player) = (Counts::default(), strength(hand));
    dealers.for_each(|dealer| counts[Outcome::of_raise(player, dealer).index()] += 1);
    counts
}

fn folded(raised: &Counts) -> Counts {
    let mut counts = Counts::default();
    counts[Outcome::Fold.index()] = raised.iter().sum();
    counts
}

fn brute_force(
    prices: &Prices,
    action: Action,
    hand: [Card; 5],
    dealers: &[(CardSet, Strength)],
    unseen: CardSet,
) -> Counts {
    let standing = raised(hand.into(), dealers.iter().map(|dealer| dealer.1));
    let place = match action {
        Action::Raise => return standing,
        Action::Fold => return folded(&standing),
        Action::Exchange(place) => place,
    };
    let mut sum = Counts::default();
    for drawn in unseen.iter() {
        let mut hand = hand;
        hand[place] = drawn;
        let left = dealers.iter().filter(|dealer| !dealer.0.contains(drawn));
        let raise = raised(hand.into(), left.map(|dealer| dealer.1));
        let fold = folded(&raise);
        let best = if prices.total(&raise) >= prices.total(&fold) { raise } else { fold };
        sum.iter_mut().zip(best).for_each(|(sum, count)| *sum += count);
    }
    sum
}

#[test]
fn advice_equals_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..216 {
        let deck = shuffled(&mut rng);
        let ((prices, fee), known) = (GAMES[round % 6], round / 6 % 6);
        // With few of the dealer's cards known, only the first rounds can afford a full deck.
        let fewest = if round < 12 { 12 * (1 - known) } else { [22, 15, 0, 0, 0, 0][known] };
        let extra = if round < 12 { 0 } else { rng.next_u32() as usize % (42 - fewest) };
        let (hand, dealer) = (first_five(&deck), &deck[5..5 + known]);
        let seen: CardSet = deck.iter().rev().take(fewest + extra).copied().collect();
        let shown: CardSet = dealer.iter().copied().collect();
        let unseen = CardSet::DECK - hand.into() - shown - seen;
        let mut dealers = Vec::new();
        for_each_hand(unseen, 5 - known, |hidden| dealers.push((hidden, strength(hidden | shown))));

        let choices = advise(&prices, Some(fee), hand, dealer, seen).unwrap();
        assert_eq!(choices.len(), 7);
        for Choice { action, counts, deals, total } in &choices {
            let expected = brute_force(&prices, *action, hand, &dealers, unseen);
            assert_eq!(*counts, expected, "{action:?} {hand:?} against {dealer:?}, seen {seen}");
            assert_eq!(*deals, expected.iter().sum::<u64>());
            let fee = if matches!(action, Action::Exchange(_)) { fee } else { 0 };
            assert_eq!(*total, prices.total(&expected) - i128::from(fee) * i128::from(*deals));
        }
        let falls = |a: &Choice, b: &Choice| a.total * b.deals as i128 >= b.total * a.deals as i128;
        assert!(choices.is_sorted_by(falls));
    }
}

fn column(action: Action) -> usize {
    match action {
        Action::Fold => 0,
        Action::Raise => 1,
        Action::Exchange(place) => 2 + place,
    }
}

fn assert_values(values: &[f64], choices: &[Choice], deal: &[Card]) {
    assert_eq!(values.len(), choices.len());
    for choice in choices {
        let expected = choice.total as f64 / choice.deals as f64;
        assert_eq!(values[column(choice.action)], expected, "{deal:?}");
    }
}

fn check_the_solver(games: &[(Prices, i64)]) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for &(prices, fee) in games {
        let plain = Optimal::solve(prices, &Progress::default()).unwrap();
        let buying = OptimalExchange::solve(prices, fee, &Progress::default()).unwrap();
        for _ in 0..300 {
            let deck = shuffled(&mut rng);
            let (hand, upcard, discard, deal) = (first_five(&deck), deck[5], deck[6], &deck[..7]);
            let advice = |fee, seen| advise(&prices, fee, hand, &[upcard], seen).unwrap();

            let choices = advice(None, CardSet::EMPTY);
            assert_values(&plain.values(hand, upcard).unwrap(), &choices, deal);
            let raises = plain.raises(hand, strength(hand), upcard);
            assert_eq!(raises, choices[0].action == Action::Raise, "{deal:?}");

            let choices = advice(Some(fee), CardSet::EMPTY);
            assert_values(&buying.values(hand, upcard).unwrap(), &choices, deal);
            assert_eq!(buying.action(hand, upcard), choices[0].action, "{deal:?}");

            let choices = advice(None, CardSet::of(discard));
            let values = buying.values_after_exchange(hand, discard, upcard).unwrap();
            assert_values(&values, &choices, deal);
            let raises = buying.raises_after_exchange(hand, strength(hand), discard, upcard);
            assert_eq!(raises, choices[0].action == Action::Raise, "{deal:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_the_advice() {
    check_the_solver(&GAMES[..1]);
}

#[test]
#[ignore = "slow"]
fn slow_the_solver_agrees_with_the_advice_at_any_prices() {
    check_the_solver(&GAMES[1..]);
}

/// The value of the solver's action, which must be the best of all seven.
fn best_value(solved: &OptimalExchange, hand: [Card; 5], upcard: Card) -> f64 {
    let values = solved.values(hand, upcard).unwrap();
    let played = values[column(solved.action(hand, upcard))];
    assert!(values.iter().all(|&value| value <= played), "{hand:?} against {upcard}");
    played
}

#[test]
#[ignore = "slow"]
fn slow_the_bounds_never_hide_a_better_action() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let solved = OptimalExchange::solve(STANDARD, 0, &Progress::default()).unwrap();
    for _ in 0..100_000 {
        let deck = shuffled(&mut rng);
        let (hand, upcard, discard) = (first_five(&deck), deck[5], deck[6]);
        best_value(&solved, hand, upcard);
        let [fold, raise] = solved.values_after_exchange(hand, discard, upcard).unwrap();
        let raises = solved.raises_after_exchange(hand, strength(hand), discard, upcard);
        assert_eq!(raises, raise >= fold, "{:?}", &deck[..7]);
    }
}

#[test]
#[ignore = "exhaustive"]
fn the_best_values_of_all_hands_add_up_to_the_tally() {
    let solved = OptimalExchange::solve(STANDARD, 1, &Progress::default()).unwrap();
    let deals_each = (DEALS_WITH_EXCHANGE / (2_598_960 * 47)) as f64;
    let mut net = 0;
    // Each suit of upcard gives the same sum.
    for upcard in CardSet::suited(2, u16::MAX).iter() {
        for_each_hand(CardSet::DECK - CardSet::of(upcard), 5, |hand| {
            // One order of the other three suits stands for them all.
            let others = [0, 1, 3].map(|suit| hand.suit(suit));
            if others.is_sorted() {
                let orders = [6, 3, 1][others.windows(2).filter(|two| two[0] == two[1]).count()];
                let hand = first_five(&hand.iter().collect::<Vec<_>>());
                net +=
                    4 * orders * (best_value(&solved, hand, upcard) * deals_each).round() as i128;
            }
        });
    }
    let Tally { stood, exchanged, .. } = solved.tally();
    let fees = i128::from(exchanged.iter().sum::<u64>());
    assert_eq!(net, STANDARD.total(stood) + STANDARD.total(exchanged) - fees);
}

#[test]
fn impossible_cards_are_refused() {
    let hand = parse_hand("As Kd 9h 5c 2c").unwrap();
    let cards = |text| parse_set(text).unwrap();
    let refusal = |fee, dealer, seen| {
        let dealer: Vec<_> = cards(dealer).iter().collect();
        advise(&STANDARD, fee, hand, &dealer, seen).err()
    };
    assert_eq!(refusal(None, "As", CardSet::EMPTY), Some(Error::RepeatedCard(hand[0])));
    assert_eq!(refusal(None, "3c", cards("Kd")), Some(Error::RepeatedCard(hand[1])));
    assert_eq!(refusal(None, "Jk", CardSet::EMPTY), Some(Error::Joker));
    assert_eq!(refusal(None, "3c", cards("Jk")), Some(Error::Joker));
    let six = refusal(None, "3c 3d 3h 3s 4c 4d", CardSet::EMPTY);
    assert!(matches!(six, Some(Error::CardCount { found: 6, .. })));

    let all_but = |text| CardSet::DECK - hand.into() - cards(text);
    let too_few = refusal(None, "3c", all_but("3c 3d 3h 3s"));
    assert_eq!(too_few, Some(Error::TooFewLeft { needed: 4, left: 3 }));
    assert_eq!(refusal(None, "3c", all_but("3c 3d 3h 3s 4c")), None);
    assert!(matches!(refusal(Some(1), "3c", all_but("3c 3d 3h 3s 4c")), Some(Error::Invalid(_))));

    let solved = Optimal::solve(STANDARD, &Progress::default()).unwrap();
    assert_eq!(solved.values(hand, hand[2]), Err(Error::RepeatedCard(hand[2])));
    assert_eq!(solved.values(hand, Card::JOKER), Err(Error::Joker));
}
