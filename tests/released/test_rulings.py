"""`settle` keeps its rulings, and its refusals."""

import random

import pytest

import housepoker as hp
from tests.released.samples import assert_kept, load
from tests.released.test_rules import PRESETS

STUD_HANDS = [
    "As Ks Qs Js Ts",
    "9h 8h 7h 6h 5h",
    "7c 7d 7h 7s 2c",
    "3c 3d 3h Jd Jh",
    "Ad 2d 4d 8d Td",
]
PAI_GOW_HANDS = [
    *("9h 8h 7h 6h 5h 4h 3h", "9h 8h Jk 6h 5h 4h 3h", "As Ks Qs Js Ts Kd Qd"),
    *("As Ad Ah Ac Jk 2c 7d", "9c 8d 7h 5s 4c 3d 2h", "As Ad Kc Kd 9s 9h 2c"),
]
PUSHING_DEALERS = ["Qs Jh 9c 7d 5s 4h 2d", "Ah Jh 9c 7d 6s 4h 2d"]


def draw_question(game, draw):
    """Arguments for `settle`; a few of them are refused."""
    stud = not game.startswith("pai-gow")
    size, deck = (5, hp.DECK) if stud else (7, hp.PAI_GOW_DECK)
    deck = draw.sample([*map(str, deck)], len(deck))
    player, dealer = deck[:size], None
    if draw.random() < 0.3:
        player = draw.choice(STUD_HANDS if stud else PAI_GOW_HANDS).split()
    if not stud and draw.random() < 0.2:
        dealer = draw.choice(PUSHING_DEALERS).split()
    deck = [card for card in deck if card not in player]
    question = {"player": player, "dealer": dealer or deck[:size]}
    question["ante"] = draw.choice([None, 10, "7.33", 500])
    exchange = game == "five-card-poker"
    options = [
        (0.4, {"side_bet": 1}),
        (0.15 if stud else 0.01, {"fold": True}),
        (0.4 if exchange else 0.01, {"discard": player[1], "draw": deck[-1]}),
        (0.3 if exchange else 0.01, {"bonus": 3}),
        (0.3 if stud and not exchange else 0.01, {"meter": "123456.78"}),
        (0.01 if stud else 0.3, {"front": player[-2:]}),
        (0.01 if stud else 0.2, {"banker": True}),
        (0.01 if stud else 0.1, {"fortune": 5}),
        (0.01 if stud else 0.3, {"insurance": 2}),
    ]
    for chance, option in options:
        question |= option if draw.random() < chance else {}
    return question


def rule(game, question):
    try:
        return hp.settle(game, **question).to_json()
    except hp.HousePokerError as error:
        return {"refused": {"error": type(error).__name__, "text": str(error)}}


def record():
    draw = random.Random(1)
    asked = {game: [draw_question(game, draw) for _ in range(80)] for game in PRESETS}
    return {game: [[one, rule(game, one)] for one in asked[game]] for game in PRESETS}


@pytest.mark.parametrize("game", PRESETS)
def test_rulings_are_kept(game):
    released = load("rulings")[game]
    now = [[question, rule(game, question)] for question, _ in released]
    assert_kept(released, now, f"rulings/{game}")
