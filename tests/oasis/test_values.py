"""The value of each discard: advice against dealing every hand, and the solver against advice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, perm
from random import Random

import pytest

import housepoker as hp
from housepoker import _core, reference
from housepoker.analysis.scenario import read_scenario
from housepoker.families.stud.payouts import STUD_OUTCOMES
from tests.marks import slow

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
NETS = [-1, -3, 0, 1, 3, 3, 5, 7, 9, 11, 15, 41, 101, 201]
DEALS = comb(52, 5) * 47 * comb(46, 4)
# Each has some discard that can reach a rare hand, or make the dealer's flush matter.
POSITIONS = [
    ("Jh 9c 7d 4s 2c", "2d"),
    ("As Ks Qs Js 2d", "9s"),
    ("Ah Kh 7h 4h 2h", "3h"),
    ("Ad Kc 5d 4d 3d", "Ac"),
    ("7c 7d 7h 8h 9h", "7s"),
    ("2c 2d 2h 2s Ac", "Kc"),
    ("5c 5d 6c 6d 8c", "Qh"),
]


def with_fees(fees, **keys):
    return hp.load_rules("oasis-poker", exchange={"fees": fees}, **keys)


def by_dealing(hand, discard, dealer, unseen):
    """The value of a discard with an ante of one, from the reference alone."""
    kept = [card for card in hand if card not in discard]
    terms = {"exchanged": len(discard), "fees": reference.OASIS_FEES}
    values = []
    for drawn in combinations(unseen, len(discard)):
        rest = [card for card in unseen if card not in drawn]
        dealers = [[*dealer, *hole] for hole in combinations(rest, 5 - len(dealer))]
        nets = [reference.settle_stud([*kept, *drawn], each, 1, **terms) for each in dealers]
        raising = Fraction(sum(nets), len(nets))
        folding = reference.settle_stud([*kept, *drawn], dealers[0], 1, raised=False, **terms)
        values.append(raising if len(discard) == 5 else max(raising, folding))
    return sum(values) / Fraction(len(values))


@pytest.mark.parametrize(
    ("hand", "dealer", "unseen"),
    [
        slow("As Ks Qs 9h 9d", "8s", "Js Ts 9s 7s 6s 5s Ah Kh 9c"),
        ("Ah Kd 5h 4h 4c", "Ad 3d", "2d 4d 5d 2h 3h Ks Qd Kh"),
        ("Qh Jh 9c 3c 3d", "Ac Kc 8h 7h", "Ah Kh Th 9h 3h 2s 3s"),
        pytest.param(
            "Ah Kh 8d 3c 2c", "", "Qh Jh Th 9h 7h 6h As Kd 8c 8s 2d", marks=pytest.mark.exhaustive
        ),
    ],
)
def test_advice_equals_dealing_every_hand(hand, dealer, unseen):
    hand, dealer, unseen = hand.split(), dealer.split(), unseen.split()
    seen = [card for card in DECK if card not in hand + dealer + unseen]
    options = hp.advise("oasis-poker", hand, dealer=dealer, seen=seen).options
    values = [option.ev_exact for option in options]
    assert len(options) == 33
    assert values == sorted(values, reverse=True)
    for option in options:
        if discard := [*map(str, option.picked)]:
            assert option.ev_exact == by_dealing(hand, discard, dealer, unseen), discard


@pytest.mark.parametrize(("dealer", "size"), [("", 2), ("9s", 2), ("9s 3s 4h", 3)])
def test_advice_equals_advising_after_each_draw(dealer, size):
    """On a full deck. The decision after a draw is valued by other code."""
    hand, dealer = ["As", "Ks", "Qs", "7d", "7c"], dealer.split()
    kept, discard, total = hand[:-size], hand[-size:], Counter()
    for drawn in combinations([card for card in DECK if card not in hand + dealer], size):
        best = _core.advise_stud(NETS, [*kept, *drawn], dealer, discard)[0]
        total.update(dict(enumerate(best.counts)))
    choices = _core.advise_stud(NETS, hand, dealer, None, [0] * size)
    (choice,) = (each for each in choices if [*map(str, each.discards)] == discard)
    assert choice.counts == [total[place] for place in range(len(STUD_OUTCOMES))]


def test_exchanging_all_five_is_sometimes_best():
    advice = hp.advise("oasis-poker", "Jh 9c 7d 4s 2c", up="2d")
    first, second = advice.rows()[:2]
    assert (first["action"], first["discard"]) == ("exchange", "Jh 9c 7d 4s 2c")
    assert first["ev"] == pytest.approx(-0.884, abs=0.0005)
    assert (second["action"], second["ev"]) == ("fold", -1)


def test_advice_after_an_exchange():
    hand, five = "Qh 8c 6d 5s 3c", "Jh 9c 7d 4s 2c"
    forced = hp.advise("oasis-poker", hand, up="Ad", discarded=five)
    assert [option.action for option in forced.options] == ["raise"]
    free = hp.load_rules("oasis-poker", exchange={"five_forces_raise": False})
    chosen = hp.advise(free, hand, up="Ad", discarded=five)
    assert [option.action for option in chosen.options] == ["fold", "raise"]
    standing = hp.advise("caribbean-stud", hand, up="Ad", seen=five)
    assert forced.best.ev_exact == chosen.options[1].ev_exact == standing.options[1].ev_exact
    with pytest.raises(hp.InputError, match="at most one card, not 2"):
        hp.advise("five-card-poker", hand, discarded="Jh 9c")


def test_only_discards_for_which_cards_are_left_are_offered():
    hand = DECK[:5]
    options = hp.advise("oasis-poker", hand, up=DECK[5], seen=DECK[12:]).options
    assert Counter(len(option.picked) for option in options) == {0: 2, 1: 5, 2: 10}


@pytest.mark.parametrize(("hand", "upcard"), POSITIONS)
@pytest.mark.parametrize("forced", [False, True])
def test_the_solver_counts_each_discard_as_advice_does(hand, upcard, forced):
    for choice in _core.advise_stud(NETS, hand, upcard, None, [0] * 5, forced):
        if len(choice.discards) == 5 or (choice.discards and not forced):
            counts = _core.count_stud_discard(NETS, forced, hand, upcard, choice.discards)
            assert counts == choice.counts, choice.discards


def test_a_choice_too_close_for_floats_is_made_exactly():
    """Folding is priced at a hair above, and then exactly at, what raising one new hand nets."""
    hand, upcard = "Qh 9c 6d 5s 3c", "3d"
    raising = _core.advise_stud(NETS, "Qh 9c 6d 7s 2c", upcard, "5s 3c")
    (total, deals) = next((c.total, c.deals) for c in raising if c.action == "raise")
    counts = []
    for hair in (1, 0):
        nets = [total * 1000 + hair, *(net * deals * 1000 for net in NETS[1:])]
        choices = _core.advise_stud(nets, hand, upcard, None, [0, 0])
        (choice,) = (each for each in choices if hp.format_cards(each.discards) == "5s 3c")
        assert _core.count_stud_discard(nets, False, hand, upcard, "5s 3c") == choice.counts
        counts.append(choice.counts)
    assert counts[0][0] > counts[1][0]


@cache
def solved(fees):
    scenario = read_scenario(with_fees(fees), ante=10)
    return scenario, scenario.solve_draws()


def assert_plays_best(scenario, solution, positions):
    """The bounds have ruled out no best move. Gives the sizes of the discards that were played."""
    sizes = set()
    for *hand, upcard in positions:
        action, places = solution.first_move(hand, upcard)
        options = hp.advise(scenario.rules, hand, up=upcard, ante=10).options
        played = action, {hand[place] for place in places}
        (own,) = (o for o in options if (o.action, {*map(str, o.picked)}) == played)
        assert own.ev_exact == options[0].ev_exact, (hand, upcard)
        sizes.add(len(places))
    return sizes


def positions(count):
    """Some are from a short deck or from two suits, where discards are closer calls."""
    random = Random(count)
    decks = [DECK, DECK[:32], DECK[-24:], [card for card in DECK if card[1] in "hs"]]
    named = [[*hand.split(), upcard] for hand, upcard in POSITIONS]
    return named + [random.sample(decks[n % 4], 6) for n in range(count)]


@pytest.mark.slow
def test_the_preset_plays_as_advice_does():
    assert assert_plays_best(*solved("1-2-3-2-1"), positions(40)) == {0, 1, 5}


def test_a_second_card_that_is_never_bought_leaves_the_one_card_game():
    """The two are counted by different solvers."""
    one, two = hp.analyze(with_fees([1])), hp.analyze(with_fees([1, 2]))
    assert two.house_edge_exact == one.house_edge_exact
    assert two.combinations == DEALS * perm(42, 2)
    bought = {name: count for name, count in two.outcomes.items() if count}
    assert bought == {name: 41 * count for name, count in one.outcomes.items() if count}
    assert f"{two.house_edge:.2%}" == "1.04%"  # Michael Shackleford's figure.


@pytest.mark.slow
def test_the_preset_gains_only_by_five_new_cards():
    result = hp.analyze("oasis-poker")
    assert result.combinations == DEALS * perm(42, 5)
    assert 0 < result.house_edge < hp.analyze("five-card-poker").house_edge
    assert result.outcomes["fold_after_exchange_of_5"] == 0
    assert result.outcomes["win_royal_flush_after_exchange_of_5"] > 0
    assert result.chart is None


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("fees", "sizes"),
    [
        ("1-1.5", {0, 1, 2}),
        ("1-2-3-4-5", {0, 1}),
        ("1-2-3-2-1", {0, 1, 5}),
        ("0.5-0.5-0.5-0.5-0.25", {0, 1, 2, 3, 4, 5}),
    ],
)
def test_other_fees_against_advice_and_simulation(fees, sizes):
    scenario, solution = solved(fees)
    more = [["Ks", "Qs", "Js", "4d", "2c", "4h"], ["9c", "9d", "9h", "4d", "2c", "Ah"]]
    assert assert_plays_best(scenario, solution, positions(400) + more) == sizes
    rounds = 30_000_000
    exact, played = hp.analyze(scenario.rules), hp.simulate(scenario.rules, rounds, seed=2)
    for outcome, count in exact.outcomes.items():
        expected = rounds * count / exact.combinations
        assert abs(played.outcomes[outcome] - expected) <= 4.5 * expected**0.5 + 1, outcome
