"""What is drawn, at every size, through random play."""

import random
import re

import pytest
from rich.cells import cell_len

from housepoker.rules import load_rules, preset_names
from housepoker.table import SeededDeck, StackedDeck, Table, stack
from housepoker.terminal.screen import keys
from housepoker.terminal.screen.controls import Controls, Options
from housepoker.terminal.screen.scene import draw_scene
from housepoker.terminal.session import Session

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


def controls_for(game, deck, bots=0, **options):
    return Controls(Session(Table(game, deck=deck), 10_000_000, bots), Options(**options))


def text(controls, size=(80, 24)):
    return draw_scene(controls, *size).text()


@pytest.mark.parametrize("game", [*preset_names(), pytest.param(EVERYTHING, id="everything")])
def test_random_play_always_fits_and_accounts_for_the_money(game):
    chance, rules = random.Random(1), load_rules(game)
    controls = controls_for(rules, SeededDeck(1), rules.seats - 1)
    session = controls.session
    pressed = sorted({*keys.commands_by_key(rules).values()} - {"hint"})
    for step in range(150):
        size = SIZES[step % len(SIZES)]
        canvas = draw_scene(controls, *size)
        drawn = canvas.text()
        assert [cell_len(line) for line in drawn.split("\n")] == [size[0]] * size[1]
        assert "Quit" in drawn
        assert "…" not in drawn or game is EVERYTHING or size[0] < 80
        for area, _ in canvas.targets:
            assert canvas.area.holds(area.x, area.y)
            assert canvas.area.holds(area.x + area.width - 1, area.y + area.height - 1)
        clicked = [command for _, command in canvas.targets if command != "hint"]
        controls.run(chance.choice(chance.choice([pressed, clicked, ["confirm", "add_chip"]])))
        for _ in range(chance.choice([2, 7]) if controls.earlier else 0):
            controls.tick()
        controls.options.tray_on_left = chance.random() < 0.5
    session.finish()
    assert session.rounds_played >= 2
    net = sum(history.net_cents("you") for history in session.table.history)
    assert session.balance_cents == 10_000_000 + net == session.cash[-1].balance_cents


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
    for command in ("spot:0", "spot:1", "deal"):
        controls.run(command)
    assert "RAISE PAYS" in text(controls)
    controls.run("raise")
    assert "PROGRESSIVE PAYS" in text(controls)


@pytest.mark.parametrize("size", [(50, 40), (80, 15), (1, 1), (0, 0)])
def test_a_window_that_is_too_small_says_so(size):
    drawn = text(controls_for("pai-gow", SeededDeck(1)), size)
    assert ("needs 80 × 24" in drawn) == (size[0] > 1)
