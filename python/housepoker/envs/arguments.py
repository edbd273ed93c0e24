"""From an environment's arguments to its referee and its spaces."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from housepoker.analysis.scenario import Game, read_scenario
from housepoker.analysis.scoring.pai_gow import PaiGowReferee
from housepoker.analysis.scoring.referee import NO_DISCARD, Codes, Referee
from housepoker.analysis.scoring.stud import StudReferee
from housepoker.cards import parse_cards
from housepoker.checks import whole_number
from housepoker.errors import HousePokerError, InputError, InputTypeError, suggest
from housepoker.money import Amount
from housepoker.rules import PaiGowRules

RENDER_MODES = ("ansi",)


def make_referee(game: Game, ante: Amount | None, banker: bool, kind: str | None) -> Referee:
    """`kind` is what an id promises, since each kind has spaces of its own."""
    play = read_scenario(game, None, ante, banker)
    pai_gow = isinstance(play.rules, PaiGowRules)
    found = (
        "pai-gow"
        if pai_gow
        else "stud"
        if getattr(play, "fee_cents", None) is None
        else "stud-with-exchange"
    )
    if kind not in (None, found):
        raise InputError(f"this environment is for {kind} games, but {play.rules.name} is {found}")
    # One thread: a trainer runs environments side by side, often in forked processes.
    return PaiGowReferee(play, 1) if pai_gow else StudReferee(play, 1)


def observation_space(referee: Referee) -> spaces.Dict:
    def hand() -> spaces.MultiDiscrete:
        return spaces.MultiDiscrete([referee.deck_size] * referee.hand_size)

    parts: dict[str, spaces.Space[Any]] = {"hand": hand()}
    if isinstance(referee, StudReferee):
        parts["upcard"] = spaces.Discrete(referee.deck_size)
    if getattr(referee.play, "fee_cents", None) is not None:
        parts["discard"] = spaces.Discrete(NO_DISCARD + 1)
    if isinstance(referee, PaiGowReferee) and referee.rules.dealer_face_up:
        parts["dealer"] = hand()
    return spaces.Dict(parts)


def one_of(value: object, what: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        text = str(value)[:40]
        raise InputError(f"unknown {what} {text!r}: {suggest(text, choices)}")
    return value


def read_options(options: object, known: Collection[str]) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise InputTypeError(f"options must be a dictionary, not {type(options).__name__}")
    for key in options:
        one_of(key, "option", known)
    return options


def read_deals(referee: Referee, rows: object, count: int) -> Codes:
    """Deals that the user has chosen, each as text or as codes."""
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InputTypeError("give a list of deals, one for each round that starts")
    deals = []
    for number, row in enumerate(rows):
        try:
            cards = parse_cards(row, count=referee.width, joker=isinstance(referee, PaiGowReferee))
        except HousePokerError as error:
            raise type(error)(f"{f'deal {number}' if count > 1 else 'the deal'}: {error}") from None
        deals.append([card.code for card in cards])
    if len(deals) != count:
        raise InputError(
            f"expected {count} deals, one for each round that starts, not {len(deals)}"
        )
    return np.array(deals, np.uint8).reshape(count, referee.width)


def read_render_mode(mode: object) -> str | None:
    return None if mode is None else one_of(mode, "render_mode", RENDER_MODES)


def read_seed(seed: object) -> int | None:
    """One seed, even for many tables: they share a generator."""
    return None if seed is None else whole_number(seed, "the seed", 0, 2**128 - 1)
