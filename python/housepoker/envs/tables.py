"""The rounds in play behind an environment, one to a row. A single environment has one row."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from housepoker.analysis.scoring.question import Codes, Flags, Floats, Indices
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.envs.arguments import one_of
from housepoker.errors import HousePokerError, InputError, InputTypeError
from housepoker.money import display_amount

Columns: TypeAlias = dict[str, NDArray[Any]]


class NoRoundError(HousePokerError, ResetNeeded):
    """An environment was used before `reset`, or stepped after its round had ended."""


class Moves(NamedTuple):
    """What came of a step, for the rows that took it."""

    rewards: Floats
    ended: Flags
    info: Columns


class Tables:
    def __init__(self, referee: Referee[Any], count: int, on_masked: str, regrets: bool) -> None:
        self.referee, self.rows = referee, np.arange(count)
        self._strict = one_of(on_masked, "on_masked", ("forfeit", "error")) == "error"
        self._started = False
        self._deals = Deals.fresh(np.zeros((count, referee.width), np.uint8))
        self._outcomes = np.full(count, UNFINISHED)
        self._last_actions = np.zeros(count, np.intp)
        self._legal = np.ones((count, referee.actions), np.bool_)
        self._regrets = np.zeros((count, referee.actions)) if regrets else None
        self._names = np.array(list(referee.nets_cents), object)
        if max(map(abs, referee.nets_cents.values())) >= 2**63:
            raise InputError("the ante is too large: a round's net in cents must fit in 64 bits")
        self._nets_cents = np.array(list(referee.nets_cents.values()), np.int64)

    def require_round(self) -> None:
        if not self._started:
            raise NoRoundError("no round has been dealt: call reset() first")

    @property
    def ended(self) -> Flags:
        self.require_round()
        ended: Flags = self._outcomes != UNFINISHED
        return ended

    @property
    def legal(self) -> Flags:
        self.require_round()
        return self._legal.copy()

    def start(self, rows: Indices, random: np.random.Generator, cards: Codes | None = None) -> None:
        """Begin new rounds, with these `cards` or with fresh ones."""
        if not len(rows):
            return
        if cards is None:
            seed = int(random.integers(2**64, dtype=np.uint64))
            cards = deal_rows(self.referee.deck_size, self.referee.width, len(rows), seed)
        self._outcomes[rows], self._started = UNFINISHED, True
        self._present(rows, Deals.fresh(cards))

    def read_actions(self, actions: object, shape: tuple[int, ...]) -> Indices:
        """An action for every row, from an array of this shape."""
        last = self.referee.actions - 1
        try:
            array = np.asarray(actions)
        except ValueError:
            raise InputError(f"actions must have shape {shape}") from None
        if array.dtype.kind not in "biu":
            raise InputTypeError(f"an action is an integer from 0 to {last}, not {array.dtype}")
        if array.shape != shape:
            wanted = f"actions of shape {shape}" if shape else "one action"
            raise InputError(f"expected {wanted}, not shape {array.shape}")
        array = array.reshape(-1)
        # The action of a round that is over is ignored, whatever it is.
        if (wrong := ((array < 0) | (array > last)) & ~self.ended).any():
            row = int(wrong.argmax())
            raise InputError(f"{self._where(row)}: {array[row]} is not an action from 0 to {last}")
        return array.astype(np.intp)

    def step(self, rows: Indices, actions: Indices) -> Moves:
        """Take an action in each of these rounds. An error leaves them all as they were."""
        referee, masked = self.referee, ~self._legal[rows, actions]
        if self._strict and masked.any():
            first = int(masked.argmax())
            hand = self._deals.cards[rows[first], : referee.hand_size]
            raise referee.refusal(hand, int(actions[first]), self._where(int(rows[first])))
        info: Columns = {"masked": masked}
        if self._regrets is not None:
            info["regret"] = self._regrets[rows, actions]

        deals = self._deals.take(rows)
        paid_cents = referee.fees_cents(deals)
        outcomes = referee.advance(deals, actions)
        ended = outcomes != UNFINISHED
        # A fee is the reward of the step that pays it, so the showdown leaves it out.
        cents = np.where(ended, self._nets_cents[outcomes], -referee.fees_cents(deals)) + paid_cents
        self._outcomes[rows], self._last_actions[rows] = outcomes, actions
        self._legal[rows[ended]] = True
        if self._regrets is not None:
            self._regrets[rows[ended]] = 0
        if not ended.all():
            self._present(rows[~ended], deals.take(~ended))
        return Moves(cents / referee.scenario.ante_cents, ended, info)

    def observations(self, rows: Indices) -> Columns:
        sight = self.referee.sight(self._deals.take(rows))
        return {name: codes.astype(np.int64) for name, codes in sight.items()}

    def choices(self, rows: Indices) -> Columns:
        """The info about the decision that comes next."""
        info: Columns = {"action_mask": self._legal[rows].astype(np.int8)}
        if self._regrets is not None:
            info["action_regrets"] = self._regrets[rows]
        return info

    def showdown(self, rows: Indices) -> Columns:
        """The info about rounds that have ended."""
        outcomes = self._outcomes[rows]
        assert (outcomes != UNFINISHED).all()
        return {
            "outcome": self._names[outcomes],
            "net_cents": self._nets_cents[outcomes],
            "dealer": self.referee.dealer_hands(self._deals.take(rows)).astype(np.int64),
        }

    def render(self, row: int) -> str:
        lines = [f"Player: {self._describe(row)}"]
        if self.ended[row]:
            referee, shown = self.referee, self.showdown(np.array([row]))
            hand, dealer = self._deals.cards[row, : referee.hand_size], shown["dealer"][0]
            played = referee.name_action(hand, int(self._last_actions[row]))
            net = display_amount(int(shown["net_cents"][0]), sign=True)
            lines += [
                f"Played: {played}",
                f"Dealer: {referee.dealer_text(dealer)}",
                f"Result: {shown['outcome'][0].replace('_', ' ')}, {net}",
            ]
        return "\n".join(lines) + "\n"

    def _present(self, rows: Indices, deals: Deals) -> None:
        """Put a decision before the player."""
        # Highest card first, so that an action means much the same from one hand to the next.
        hands = deals.cards[:, : self.referee.hand_size]
        hands[:] = np.sort(hands)[:, ::-1]
        self._deals.put(rows, deals)
        sight = self.referee.sight(deals)
        self._legal[rows] = self.referee.legal(sight)
        if self._regrets is not None:
            self._regrets[rows] = self.referee.regrets(sight)

    def _describe(self, row: int) -> str:
        self.require_round()
        return self.referee.describe(self.referee.sight(self._deals.take(np.array([row]))), 0)

    def _where(self, row: int) -> str:
        seen = self._describe(row)
        return f"environment {row} ({seen})" if len(self.rows) > 1 else seen
