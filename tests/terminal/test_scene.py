"""What is drawn, at every size, through random play."""

import random
import re

import pytest
from rich.cells import cell_len

from housepoker.rules import load_rules, preset_names
from housepoker.table import SeededDeck, StackedDeck, Table, stack
from housepoker.terminal.screen import art, keys
from housepoker.terminal.screen.controls import Controls, Options
from housepoker.terminal.screen.scene import draw_scene
from housepoker.terminal.session import Session
from tests.families import HIGH_CARD, TWO_STREETS

SIZES = [(80, 24), (80, 23), (80, 40), (100, 30), (120, 40), (60, 36), (200, 60)]
EVERYTHING = load_rules(
    "caribbean-poker",
    title="牌九 e\u0301",
    seats=3,
    boxes=3,
    table_boxes=5,
    exchange={"fee": 2},
    bonus={"limits": [1, 5], "paytable": {"flush": 9}},
    limits=["0.25", 5000],
)
MANY_BETS = load_rules(
    "pai-gow",
    side_bets={
        f"bet_{n}": {
            "title": f"Bet {n} " + "with a long name" * (n % 3),
            "limits": [1, 5],
            "lines": {f"line_{k}": {"suited": 3, "pays": f"{k}:11"} for k in range(1, 33)},
        }
        for n in range(12)
    },
)


def controls_for(game, deck, bots=0, **options):
    return Controls(Session(Table(game, deck=deck), 10_000_000, bots), Options(**options))


def text(controls, size=(80, 24)):
    return draw_scene(controls, *size).text()


LOOK_ALIKES = ("caribbean-stud", "pai-gow", "pai-gow-ez")
EVERYDAY = "oasis-poker", "ultimate-texas-holdem"


@pytest.mark.parametrize(
    "game",
    [
        *(
            pytest.param(
                n,
                marks=pytest.mark.exhaustive
                if n in LOOK_ALIKES
                else [pytest.mark.slow] * (n not in EVERYDAY),
            )
            for n in preset_names()
        ),
        *(pytest.param(rules, id=rules.name) for rules in (HIGH_CARD, TWO_STREETS)),
        pytest.param(load_rules("five-card-poker", seats=7), id="seven seats"),
        pytest.param(load_rules("pai-gow-banking", seats=6, foul="loses"), id="six seats"),
        pytest.param(EVERYTHING, id="everything"),
        pytest.param(MANY_BETS, id="many bets"),
    ],
)
def test_random_play_always_fits_and_accounts_for_the_money(game):
    chance, rules = random.Random(1), load_rules(game)
    controls = controls_for(rules, SeededDeck(1), rules.seats - 1)
    session = controls.session
    pressed = sorted({*keys.commands_by_key(controls.view).values()} - {"hint"})
    sizes = [size for size in SIZES if size[1] >= 24 or not controls.view.layout.board_cards]
    for step in range(75):
        size = sizes[step % len(sizes)]
        canvas = draw_scene(controls, *size)
        drawn = canvas.text()
        assert [cell_len(line) for line in drawn.split("\n")] == [size[0]] * size[1]
        assert "Quit" in drawn
        assert "…" not in drawn or game in (EVERYTHING, MANY_BETS) or size[0] < 80
        for area, _ in canvas.targets:
            assert canvas.area.holds(area.x, area.y)
            assert canvas.area.holds(area.x + area.width - 1, area.y + area.height - 1)
        clicked = [command for _, command in canvas.targets if command != "hint"]
        onward = [
            f"choice:{place}"
            for place, choice in enumerate(controls.view.choices)
            if choice.action["type"] not in ("leave", "sit_out", "add_chip", "undo", "clear_bets")
        ]
        controls.run(chance.choice(chance.choice([pressed, clicked, onward, onward])))
        for _ in range(chance.choice([2, 7]) if controls.earlier else 0):
            controls.tick()
        controls.options.tray_on_left = chance.random() < 0.5
    session.finish()
    assert session.rounds_played >= 2
    net = sum(history.net_cents("you") for history in session.table.history)
    assert session.balance_cents == 10_000_000 + net == session.cash[-1].balance_cents
    assert session.table.balance_cents(1) == session.balance_cents


def test_the_marked_spot_and_its_pay_table_are_always_in_view():
    controls = controls_for(MANY_BETS, SeededDeck(1))
    controls.run("next_spot:1")
    for number in range(12):
        controls.run("next_spot:1")
        drawn = text(controls)
        assert re.search(rf"╭[─ ]*BET {number}\b", drawn)
        assert re.search(r"Line 2 +2:11", drawn)
        assert "more: press P" in drawn


def test_the_result_waits_for_the_dealers_last_card():
    deck = StackedDeck(stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c"))
    controls = controls_for("caribbean-stud", deck)
    for command in ("add_chip", "deal", "raise"):
        controls.run(command)
    seen = []
    while controls.earlier:
        drawn = text(controls, (120, 40))
        assert not re.search(r"WIN|queens|100,015|\+1", drawn)
        seen.append(sum(card in drawn for card in ("A♣", "Q♦", "Q♥", "9♠", "2♣")))
        controls.tick()
    assert seen == [1, 2, 3, 4, 5]
    assert "YOU WIN 15.00" in text(controls)


def test_a_side_bet_that_pays_shows_its_table():
    deck = StackedDeck(stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c"))
    controls = controls_for("caribbean-stud", deck, turbo=True)
    for command in ("add_chip", "spot:0", "deal"):
        controls.run(command)
    assert "RAISE PAYS" in text(controls)
    controls.run("raise")
    assert "RAISE PAYS" not in text(controls)
    assert re.search("Full house +100", text(controls))


def shown(controls, size=(120, 40)):
    return " ".join(text(controls, size).split())


def played(game, cards, commands):
    controls = controls_for(game, StackedDeck(cards), turbo=True)
    for command in ("add_chip", "deal", *commands.split()):
        controls.run(command)
    return controls


def test_the_line_of_an_ante_bonus_is_lit():
    controls = played("three-card-poker", stack("9s 8d 7c", dealer="Jh 6s 3d"), "play")
    canvas = draw_scene(controls, 120, 40)
    parts = (part for y in range(40) for part in canvas.segments(y))
    assert "Straight" in [part.text for part in parts if part.style.bgcolor.name == art.GOLD]


def test_a_long_line_of_any_bet_is_shortened():
    lines = {"five_card_flush_with_ace": {"suited": 5, "ranks": "A", "pays": 100}}
    rules = load_rules("caribbean-stud", side_bets={"own": {"limits": [1, 5], "lines": lines}})
    controls = controls_for(rules, SeededDeck(1))
    controls.spot = next(spot for spot in controls.spots if spot.wager.wager == "own")
    assert "5-card flush, ace 100:1" in shown(controls, (80, 24))


def test_the_board_is_turned_over_street_by_street():
    cards = stack("Ah As", dealer="9c 9d", draws="2c 5d Kd 7s 3h")
    for commands, seen in [
        ("", "A♥ A♠"),
        ("check", "A♥ A♠ 2♣ 5♦ K♦"),
        ("check number:1", "A♥ A♠ 2♣ 5♦ K♦ 7♠ 3♥ 9♣ 9♦"),
    ]:
        drawn = shown(played(TWO_STREETS, cards, commands))
        assert set(re.findall(r"\w[♠♥♦♣]", drawn)) == set(seen.split())


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_showdown_says_which_hand_won_and_why(size):
    cards = stack("As Ad 9c 7d 5s 4h 2c", dealer="Ks Kh Qc Jd 8s 6h 3d")
    drawn = shown(played("pai-gow", cards, "house_way"), size)
    assert "DEALER · BACK LOST FRONT WON" in drawn
    assert "YOU · BACK WON FRONT LOST" in drawn
    cards = stack("Ah Kd 9s 4c 3d", dealer="Ac Kh 8h 7s 2c")
    assert "the nine decides" in shown(played("caribbean-stud", cards, "raise"), size)


def test_the_cards_that_make_no_hand_are_greyed_at_the_showdown():
    cards = stack("Kh Kd 9s 4c 3d", dealer="Ac Qd Qh 8s 2c")
    for commands, bright in [("", "K♥ K♦ 9♠ 4♣ 3♦ 2♣"), ("raise", "K♥ K♦ Q♦ Q♥")]:
        canvas = draw_scene(played("caribbean-stud", cards, commands), 120, 40)
        parts = (part for y in range(40) for part in canvas.segments(y))
        lit = " ".join(part.text for part in parts if part.style.bgcolor.name == art.WHITE)
        assert set(re.findall(r"\w[♠♥♦♣]", lit)) == set(bright.split())


@pytest.mark.parametrize("size", [(50, 40), (80, 15), (1, 1), (0, 0)])
def test_a_window_that_is_too_small_says_so(size):
    drawn = text(controls_for("pai-gow", SeededDeck(1)), size)
    assert ("needs 80 × 24" in drawn) == (size[0] > 1)


@pytest.mark.parametrize("game", preset_names())
def test_a_move_pressed_once_too_often_deals_no_round(game):
    view = controls_for(game, SeededDeck(1)).view
    between_rounds = keys.commands_by_key(view)
    meant = {between_rounds[name] for key in keys.move_keys(view) for name in key.names}
    assert meant
    assert not meant & {"deal", "rebet_and_deal", "double_and_deal"}
