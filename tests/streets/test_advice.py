"""Advice in games of streets, against the reference and against reasoning."""

import json
import random
from fractions import Fraction

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.cards import DECK
from housepoker.errors import CardError, InputError, InputTypeError
from housepoker.families.streets.actions import Play
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge
from housepoker.rules import load_rules, rules_from_dict
from tests.streets.games import LARGE, SMALL, random_file
from tests.streets.test_analysis import variant

ULTIMATE = "ultimate-texas-holdem"


def values(*arguments, **options):
    return {option.action: option.ev_exact for option in hp.advise(*arguments, **options).options}


def check_against_the_reference(seed, shapes, most_unknown):
    """At the first street with so few cards unknown, after random moves that play on."""
    rng, file = random.Random(seed), random_file(seed, shapes)
    rules, deck = rules_from_dict(file), rng.sample([str(card) for card in DECK], 52)
    hand, board = deck[: rules.player_cards], deck[10:]
    moves, shown = [], 0
    for _, street in rules.street_order:
        shown = street.board
        offered = reference.street_moves(file, hand, board[:shown], moves)
        going = [
            m for m in offered if reference.street_moves(file, hand, board[:shown], [*moves, m])
        ]
        if not going or rules.board_cards - shown + rules.dealer_cards <= most_unknown:
            break
        moves.append(rng.choice(going))
    if rules.board_cards - shown > most_unknown:  # The betting ends too early in this game.
        return check_against_the_reference(seed + 1000 * len(shapes), shapes, most_unknown)
    known = max(rules.dealer_up, rules.board_cards - shown + rules.dealer_cards - most_unknown)
    dealer = deck[-rules.dealer_cards :][:known] if rules.dealer_cards else []
    found = values(
        rules, hand, dealer=dealer or None, board=board[:shown], moves=moves, ante="1.01"
    )
    plain = reference.street_values(file, hand, dealer, board[:shown], moves, 101)
    assert found == {move: cents / 101 for move, cents in plain.items()}
    return None


@pytest.mark.parametrize("seed", range(22))
def test_advice_equals_the_reference(seed):
    check_against_the_reference(seed, SMALL + LARGE, 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(100, 188))
def test_advice_equals_the_reference_from_further_back(seed):
    check_against_the_reference(seed, SMALL + LARGE, 2)


def test_queen_six_four_is_the_least_hand_to_bet():
    assert hp.advise("three-card-poker", "Qs 6h 4d").best.action == "bet 1x"
    assert hp.advise("three-card-poker", "Qs 6h 3d").best.action == "fold"


def test_values_count_what_is_staked_already():
    # Of 48 cards, nine make a flush at 8 to 1, nine a high pair at 1 to 1, and thirty lose.
    each = Fraction(9 * 8 + 9 - 30, 48)
    position = {"game": "let-it-ride", "cards": "As Ks Qs", "board": "2s"}
    assert values(**position, moves=["ride"]) == {"check": 3 * each, "take_back": 2 * each}
    assert values(**position, moves=["pull"]) == {"check": 2 * each, "take_back": each}
    assert "taken to be: check" in " ".join(hp.advise(**position).notes)
    # With four spades gone, five are left among 44.
    assert values(**position, seen="3s 4s 5s 6s")["check"] == 3 * Fraction(5 * 8 + 9 - 30, 44)


def test_a_bet_that_needs_a_hand_is_offered_only_with_it():
    assert set(values("crazy-4-poker", "Ks Kh 9d 5c 2s")) == {"fold", "bet 1x"}
    assert next(iter(values("crazy-4-poker", "As Ah 9d 5c 2s"))) == "bet 3x"


def test_a_hand_that_cannot_lose_bets_the_most():
    found = values("four-card-poker", "As Ah Ad Ac 2s", up="Kd")
    assert list(found.items()) == [("bet 3x", 29), ("bet 2x", 28), ("bet 1x", 27), ("fold", -1)]


def test_a_game_too_large_to_solve_still_has_hints():
    family = family_of(variant("casino-holdem", dealer_up=2))
    known = Knowledge(("As", "Ah"), ("7d", "2c"), (), None, False, 100, ("Ad", "Kc", "9h"))
    assert next(iter(family.best(known))) == Play(2)


def test_the_table_does_not_solve_a_game_for_an_absent_player():
    family, known = (
        family_of(load_rules(ULTIMATE)),
        Knowledge(("Kd", "Qd"), (), (), None, False, 100),
    )
    assert tuple(family.stand_in(known)) == (family.basic(known),)


@pytest.mark.parametrize(
    ("game", "cards", "options", "error", "message"),
    [
        (
            ULTIMATE,
            "As Kd",
            {"board": "2c 3c"},
            InputError,
            "0 or 3 or 5 cards on the board, not 2",
        ),
        (ULTIMATE, "As Kd", {"moves": ["check"]}, InputError, "the hand has made 0"),
        (ULTIMATE, "As Kd", {"board": "2c 3c 4c", "moves": ["4x"]}, InputError, "nothing left"),
        (ULTIMATE, "As Kd", {"board": "2c 3c 4c", "moves": ["chek"]}, InputError, "check"),
        (ULTIMATE, "As Kd", {"board": "2c 3c 4c", "moves": "check"}, InputTypeError, "a list"),
        (ULTIMATE, "As Kd", {"board": "2c 3c As"}, CardError, "As appears twice"),
        (ULTIMATE, "As Kd", {"dealer": "2c 3c 4c"}, InputError, "dealer has 2 cards"),
        ("let-it-ride", "As Kd 2c", {"dealer": "3c"}, InputError, "no dealer's hand"),
        ("three-card-poker", "As Kd 2c", {"board": "3c"}, InputError, "no board"),
        ("three-card-poker", "As Kd 2c", {"moves": ["check"]}, InputError, "one street"),
        ("three-card-poker", DECK[:3], {"seen": DECK[3:50]}, CardError, "only 2 are left"),
    ],
)
def test_an_impossible_position_is_refused(game, cards, options, error, message):
    with pytest.raises(error, match=message):
        hp.advise(game, cards, **options)


def test_the_command(cli):
    arguments = ("advise", "mississippi-stud", "As Ah", "--board", "Ad", "--move", "raise 3")
    document = json.loads(cli(*arguments, "--json").out)
    assert [option["action"] for option in document["options"]] == [
        "bet 3x",
        "bet 2x",
        "bet 1x",
        "fold",
    ]
    assert document["options"][-1]["ev"] == -4
    assert "Best with three aces: bet 3×" in cli(*arguments).out
