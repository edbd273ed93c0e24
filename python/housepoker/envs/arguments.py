"""From an environment's arguments to its referee and its spaces."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from housepoker.analysis.scenario import Game, read_scenario
from housepoker.analysis.scoring.question import Codes
from housepoker.analysis.scoring.referee import Deals, Referee, referee_of
from housepoker.cards import DECK, parse_cards
from housepoker.checks import whole_number
from housepoker.errors import HousePokerError, InputError, InputTypeError, suggest
from housepoker.money import Amount

RENDER_MODES = ("ansi",)


def make_referee(game: Game, ante: Amount | None, banker: bool, kind: str | None) -> Referee[Any]:
    """`kind` is what an id promises, since each kind has spaces of its own."""
    # One thread: a trainer runs environments side by side, often in forked processes.
    referee = referee_of(read_scenario(game, None, ante, banker), 1)
    if kind not in (None, referee.kind):
        name = referee.scenario.rules.name
        raise InputError(f"this environment is for {kind} games, but {name} is {referee.kind}")
    return referee


def observation_space(referee: Referee[Any]) -> spaces.Dict:
    """Any one deal shows the parts of a sight, and their sizes."""
    parts: dict[str, spaces.Space[Any]] = {}
    sight = referee.sight(Deals.fresh(np.arange(referee.width, dtype=np.uint8)[None]))
    for name, (cards,) in sight.items():
        codes = referee.codes(name)
        parts[name] = (
            spaces.MultiDiscrete([codes] * len(cards)) if cards.ndim else spaces.Discrete(codes)
        )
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


def read_deals(referee: Referee[Any], rows: object, count: int) -> Codes:
    """Deals that the user has chosen, each as text or as codes."""
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InputTypeError("give a list of deals, one for each round that starts")
    deals = []
    for number, row in enumerate(rows):
        try:
            cards = parse_cards(row, count=referee.width, joker=referee.deck_size > len(DECK))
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
