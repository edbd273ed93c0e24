"""`advise_many`: the value of every move in many positions at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housepoker.analysis.advice import read_moves
from housepoker.analysis.protection.protector import Positions, protector_of
from housepoker.analysis.protection.run import best_play
from housepoker.analysis.result import Result
from housepoker.analysis.scenario import Game, read_scenario
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.arrays import as_hands
from housepoker.cards import Card
from housepoker.errors import CardError, HousePokerError, InputError
from housepoker.games.layout import Layout
from housepoker.money import Amount


@dataclass(frozen=True, repr=False, eq=False)
class MoveValues(Result):
    game: str
    moves: tuple[str, ...]
    values: Floats
    """By position and move: the expected net in antes, or NaN if the move is not legal."""

    @property
    def best(self) -> NDArray[np.intp]:
        """For each position, the place among the `moves` of one that is best."""
        places: NDArray[np.intp] = np.nanargmax(self.values, axis=1)
        return places

    @property
    def ev(self) -> Floats:
        """The value of that move."""
        values: Floats = np.nanmax(self.values, axis=1)
        return values

    def __repr__(self) -> str:
        return f"<MoveValues of {self.game}: {len(self.values):,} positions>"

    def to_dict(self) -> dict[str, Any]:
        values = [list(row.values()) for row in self.rows()]
        return {"game": self.game, "moves": list(self.moves), "values": values}

    def rows(self) -> list[dict[str, Any]]:
        cells = np.where(np.isnan(self.values), np.array(None), self.values).tolist()
        return [dict(zip(self.moves, row, strict=True)) for row in cells]


def advise_many(
    game: Game,
    cards: ArrayLike,
    *,
    up: ArrayLike | None = None,
    dealer: ArrayLike | None = None,
    seen: ArrayLike | None = None,
    board: ArrayLike | None = None,
    coming: ArrayLike | None = None,
    moves: Iterable[str] = (),
    banker: bool = False,
    ante: Amount | None = None,
    threads: int | None = None,
) -> MoveValues:
    """What `advise` gives, for arrays of card codes with a position to a row, on every core.

    The dealer holds `up` and the cards `dealer`, and cannot hold those `seen`. `coming` are the
    board's last cards, known before they are turned. The earlier `moves` are those of every row.
    """
    scenario = best_play(read_scenario(game, None, ante, banker))
    layout, name = scenario.family.layout, scenario.rules.name
    hands = as_hands(cards, layout.hand_cards)
    given = {"dealer": dealer, "up": up, "board": board, "coming": coming, "seen": seen}
    groups = {key: _group(key, value, len(hands)) for key, value in given.items()}
    sizes = {key: group.shape[1] for key, group in groups.items()}
    at_dealer, on_board = sizes["dealer"] + sizes["up"], sizes["board"] + sizes["coming"]
    earlier = read_moves(scenario, moves, dealer=at_dealer > 0, board=on_board > 0)
    _check_sizes(name, layout, sizes)
    hand, held, upcard, shown, later, dead = _codes({"cards": hands} | groups, layout.deck_size)
    positions = Positions(hand, np.hstack([held, upcard]), shown, later, dead, earlier)
    return MoveValues(name, *protector_of(scenario, threads).value(positions))


def _group(key: str, cards: ArrayLike | None, rows: int) -> NDArray[Any]:
    if cards is None:
        return np.zeros((rows, 0), np.uint8)
    try:
        table = np.asanyarray(cards)
    except ValueError:
        raise CardError(f"every row of {key} must have the same length") from None
    if table.ndim not in (1, 2):
        raise CardError(f"{key}: expected an array with a row for each position")
    # One card for each position may come as a flat array.
    table = table[:, None] if table.ndim == 1 else table
    try:
        group = as_hands(table, table.shape[1]) if table.size else table.astype(np.uint8)
    except HousePokerError as error:
        raise type(error)(f"{key}: {error}") from None
    if len(group) != rows:
        raise CardError(f"{key} must have as many rows as cards, {rows:,}, not {len(group):,}")
    return group


def _check_sizes(name: str, layout: Layout, sizes: dict[str, int]) -> None:
    held, shown = sizes["dealer"] + sizes["up"], sizes["board"]
    if sizes["up"] and (sizes["up"], layout.dealer_shows) != (1, 1):
        faults = {0: "has no upcard", 1: "has one upcard"}
        fault = faults.get(layout.dealer_shows, f"has {layout.dealer_shows} cards face up")
        raise InputError(f"{name} {fault}; give the cards that the dealer holds as dealer")
    if held > layout.dealer_cards:
        raise CardError(f"the dealer has {layout.dealer_cards} cards, not {held}")
    if shown not in layout.streets:
        counts = " or ".join(map(str, layout.streets))
        raise CardError(f"in {name} a move is made with {counts} cards on the board, not {shown}")
    if sizes["coming"] > (left := layout.board_cards - shown):
        raise CardError(f"{left} cards of the board are still coming, not {sizes['coming']}")
    dealt = layout.hand_cards + layout.dealer_cards + layout.board_cards + layout.draws
    if sizes["seen"] > (spare := layout.deck_size - dealt):
        raise CardError(f"{sizes['seen']} cards are seen, and the deck has only {spare} to spare")


def _codes(groups: dict[str, NDArray[Any]], deck_size: int) -> list[Codes]:
    """The groups as bytes, once every card is known to be of the deck, and in a row only once."""
    taken = np.zeros(len(groups["cards"]), np.uint64)
    for key, group in groups.items():
        for column in group.T:
            if (strange := (column < 0) | (column >= deck_size)).any():
                row = int(strange.argmax())
                raise CardError(f"row {row} of {key}: no card here has the code {column[row]}")
            bits = np.uint64(1) << column.astype(np.uint64)
            if (twice := taken & bits != 0).any():
                row = int(twice.argmax())
                raise CardError(f"row {row} of {key}: {Card(int(column[row]))} is given twice")
            taken |= bits
    return [np.ascontiguousarray(group, np.uint8) for group in groups.values()]
