"""The cards that a seed deals."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.analysis.simulation.job import read_job
from housepoker.analysis.simulation.tally import MAX_ROUNDS
from housepoker.cards import DECK
from housepoker.checks import check_simd, whole_number
from housepoker.errors import InputError
from housepoker.games.family import family_of
from housepoker.rules import load_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_DEALT_ROUNDS = 10**8
"""The most rounds that `deal` returns at once."""


def deal(
    game: Game,
    rounds: int | float | str,
    seed: int | None = None,
    *,
    strategy: StrategyName = None,
    boxes: int = 1,
    seats: int | None = None,
    cards: int | None = None,
    first_block: int = 0,
    simd: str | None = None,
) -> NDArray[np.uint8]:
    """The rounds that `simulate` plays with this seed, `strategy`, `boxes` and `seats`, as rows.

    A row is the player's cards, the dealer's with any upcard last, any board, each further box's or
    seat's, and then the card that each box would buy, if the strategy buys. `cards` asks instead
    for any number of cards a round. `first_block` skips that many blocks of `BLOCK_ROUNDS` rounds.
    """
    check_simd(simd)
    rules = load_rules(game)
    deck_size = family_of(rules).layout.deck_size
    if cards is None:
        cards = read_job(read_scenario(rules, strategy), boxes, seats).cards
    elif (strategy, boxes, seats) != (None, 1, None):
        raise InputError("strategy, boxes and seats decide the cards a round; give those, or cards")
    width = whole_number(cards, "cards", 1, deck_size)
    count = whole_number(rounds, "rounds", 1, MAX_DEALT_ROUNDS)
    block = whole_number(first_block, "first_block", 0, MAX_ROUNDS // _core.BLOCK_ROUNDS)
    return deal_rows(deck_size, width, count, read_seed(seed), block, simd)


def deal_rows(
    deck_size: int, cards: int, rounds: int, seed: int, block: int = 0, simd: str | None = None
) -> NDArray[np.uint8]:
    import numpy as np

    deals = np.empty((rounds, cards), np.uint8)
    _core.deal_into(deals, deck_size > len(DECK), seed, block, simd)
    return deals


def read_seed(seed: object) -> int:
    """The seed given, or a fresh one of 48 bits, which every JSON reader holds exactly."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return whole_number(seed, "the seed", 0, 2**64 - 1)
