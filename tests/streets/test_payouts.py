"""What a table pays in a game of streets."""

import random
import tomllib
from decimal import Decimal

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.errors import HousePokerError
from housepoker.rules import describe, load_rules, rules_from_dict
from housepoker.rules.loading import PRESETS
from housepoker.table import (
    Bet,
    Check,
    Deal,
    Leave,
    Play,
    RoundHistory,
    SeededDeck,
    StackedDeck,
    Table,
    action_from_json,
    stack,
)
from tests.streets import NAMES
from tests.streets.games import random_file

FILES = {name: tomllib.loads(PRESETS.find(name).path.read_text("utf-8")) for name in NAMES}
FILES |= {f"random-{seed}": random_file(seed) for seed in range(33)}


@pytest.mark.parametrize("name", FILES)
def test_a_table_offers_and_pays_what_the_reference_does(name):
    file, rng = FILES[name], random.Random(name)
    rules = load_rules(name) if name in NAMES else rules_from_dict(file)
    assert rules_from_dict(rules.to_dict()) == rules
    assert describe(rules)
    table = Table(rules, deck=SeededDeck(1))
    table.sit(1, "ann", balance_cents=10**9)
    for _ in range(25):
        before, ante, moves = table.balance_cents(1), rng.randrange(100, 400), []
        table.apply(1, Bet(cents=ante))
        table.apply(1, Deal())
        while (view := table.view(1)).hand:
            shown = [card for card in view.round.board.cards if card] if view.round.board else []
            offered = {
                f"bet {action['antes']}x" if "antes" in action else action["type"]: action
                for action in (choice.action for choice in view.choices[:-1])
            }
            assert {*offered} == {*reference.street_moves(file, view.hand.dealt, shown, moves)}
            moves.append(rng.choice([*offered, *(move for move in offered if move != "fold")]))
            table.apply(1, action_from_json(offered[moves[-1]]))
        played = table.history[-1].round
        cards = played.hands[0].dealt, played.dealer, played.board
        assert reference.street_moves(file, cards[0], played.board, moves) == []
        assert table.balance_cents(1) - before == reference.settle_streets(
            file, *cards, moves, ante
        )
    assert RoundHistory.from_json(table.history[-1].to_json()) == table.history[-1]


# Player | dealer | board | moves | what each wager makes, at an ante of 10.
RULINGS = {
    "three-card-poker": [
        "As 2d 3c | 4s 5d 6c | | play | ante -10, play -10, ante_bonus 10",
        "2s 4d 9c | Js 5d 6c | | play | ante 10, play 0",
        "2s 4s 9s | Qs Qd Qc | | fold | ante -10",
    ],
    "let-it-ride": [
        "Ts Td 3c | | 7h 8h | pull ride | ante 10, bet_2 10",
        "9s 9d 3c | | 7h 8h | pull pull | ante -10",
    ],
    "mississippi-stud": [
        "6s 6d | | 2c 9h Kd | 3x 1x fold | ante -10, 3rd_street -30, 4th_street -10",
        "6s 6d | | 2c 9h Kd | 3x 1x 2x | ante 0, 3rd_street 0, 4th_street 0, 5th_street 0",
    ],
    "casino-holdem": [
        "Qh 3h | 3s 3d | Ah Kh 7h 4c 2s | call | ante 20, call 0",
        "Qh 3h | 4s 9d | Ah Kh 7h 4c 2s | call | ante 20, call 20",
    ],
    "ultimate-texas-holdem": [
        "Qh 3h | 4s 9d | Ah Kh 7h 4c 2s | raise4 | ante 10, blind 15, play 40",
        "9s 8d | Qs Jd | Ah Kh 7h 4c 2s | check bet | ante 0, blind -10, play -20",
        "9s 8d | Qs Jd | Ah Kh 7h 4c 2s | check check fold | ante -10, blind -10",
    ],
    "four-card-poker": ["As Ad Kc Qd 2c | Ah Ac Kd Qh 3s 7s | | 2x | ante 10, play 20"],
    "crazy-4-poker": [
        "2s 5s 9s Js 3d | 7c 7d 7h Kd 2c | | 1x | ante -10, super_bonus 15, play -10",
        "As Ad Ac Ah 3d | Qc 9d 7h 4d 2c | | 3x | ante 0, super_bonus 2000, play 30",
    ],
}


@pytest.mark.parametrize(("game", "case"), [(g, case) for g in RULINGS for case in RULINGS[g]])
def test_rulings_by_the_published_rules(game, case):
    player, dealer, board, moves, nets = map(str.strip, case.split("|"))
    ruling = hp.settle(
        game, player=player, dealer=dealer, board=board, moves=moves.split(), ante=10
    )
    assert ", ".join(f"{r.wager} {r.net_cents // 100}" for r in ruling.wagers) == nets


def test_the_cap_is_on_the_wagers_together():
    rules = load_rules("let-it-ride", max_payout=25_000)
    ruling = hp.settle(rules, player="As Ks Qs", board="Js Ts", ante=10)
    assert ruling.net == Decimal(25_000)
    assert "capped at 25,000" in ruling.explanation


def test_a_bet_that_needs_a_hand_says_so():
    deck = StackedDeck(stack("Ks Kd 2c 5h 9d", dealer="As Ad 3c 6h Td"))
    table = Table("crazy-4-poker", deck=deck)
    table.sit(1, "ann", balance_cents=10_000)
    with pytest.raises(HousePokerError, match="goes on by itself, with the ante"):
        table.apply(1, Bet.of(5, "super_bonus"))
    table.apply(1, Bet.of(5))
    assert table.balance_cents(1) == 9_000
    table.apply(1, Deal())
    with pytest.raises(HousePokerError, match="3x needs a pair of aces or better"):
        table.apply(1, action_from_json({"type": "play", "antes": 3}))


def test_a_ruling_checks_its_way_to_the_only_fold():
    cards = {"player": "7c 2d", "dealer": "As Td", "board": "9h 9s 9c 3s Ks"}
    ruling = hp.settle("ultimate-texas-holdem", **cards, ante=5, fold=True, side_bet=1)
    assert ruling.net == -5 - 5 + 3


def test_a_view_says_what_follows_when_the_dealer_does_not_qualify():
    deck = StackedDeck(stack("2s 5h 9s Tc 3d", dealer="Qs Jh 8d 7s 3c"))
    table = Table("crazy-4-poker", deck=deck)
    table.sit(1, "ann", balance_cents=10_000)
    for action in Bet.of(5), Deal(), Play(1):
        table.apply(1, action)
    shown = table.view(1).round
    assert shown.unqualified
    assert shown.dealer.groups[0].made_with == ("Qs", "Jh")
    (comparison,) = shown.hands[0].comparisons
    assert comparison.reason.endswith("Ante pushes, Super Bonus pushes and Play pays 1 to 1.")


def test_a_line_below_the_least_winning_hand_is_refused():
    with pytest.raises(HousePokerError, match="pair_of_sixes: is below the least hand that wins"):
        load_rules("mississippi-stud", paytable={"pair_of_sixes": "push"})


def test_every_pay_table_is_printed():
    table = Table(load_rules("casino-holdem", ante_bonus={"four_of_a_kind": 5}))
    rows = [(row.label, row.pays) for row in table.view(None).wagers[0].paytable]
    assert (rows[0], rows[-1]) == (
        ("Royal flush", "100 to 1"),
        ("Ante bonus: four of a kind", "5 to 1"),
    )


def test_advice_takes_every_upcard():
    rules = load_rules("three-card-poker", dealer_up=2)
    by_up, held = (hp.advise(rules, "Qh 6d 4c", **{key: "2s 9d"}) for key in ("up", "dealer"))
    assert by_up.rows() == held.rows()


@pytest.mark.parametrize("second_leaves", [False, True])
def test_a_seat_that_has_left_is_played_on_later_streets(second_leaves):
    table = Table("let-it-ride", deck=SeededDeck(1))
    for seat in 1, 2:
        table.sit(seat, f"player {seat}", balance_cents=10_000)
        table.apply(seat, Bet.of(5))
    for seat in 1, 2:
        table.apply(seat, Deal())
    table.apply(1, Leave())
    for action in [Leave()] if second_leaves else [Check(), Check()]:
        assert table.waiting.seats == (2,)
        table.apply(2, action)
    assert table.history[-1].seen_by(None).status == "settled"
    assert list(table.players) == [2] * (not second_leaves)
