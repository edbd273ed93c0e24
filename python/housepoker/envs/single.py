"""One table as a Gymnasium environment."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np

from housepoker.analysis.scenario import Game
from housepoker.analysis.scoring.question import Flags
from housepoker.envs import arguments
from housepoker.envs.tables import Columns, NoRoundError, Tables
from housepoker.money import Amount

Observation: TypeAlias = dict[str, Any]
Info: TypeAlias = dict[str, Any]


class HousePokerEnv(gymnasium.Env[Observation, Any]):
    """An episode is one round of the main bet, and rewards are in antes or stakes.

    A masked action forfeits the stake; with ``on_masked="error"`` it raises, and changes nothing.
    ``regrets=False`` leaves the exact regrets out of the info, and saves solving the game.
    An id gives a `kind`, which refuses a `game` that has other actions.
    """

    # Gymnasium asks for a frame rate even of text.
    metadata = {"render_modes": list(arguments.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game,
        *,
        ante: Amount | None = None,
        banker: bool = False,
        on_masked: str = "forfeit",
        regrets: bool = True,
        render_mode: str | None = None,
        kind: str | None = None,
    ) -> None:
        referee = arguments.make_referee(game, ante, banker, kind)
        self._tables = Tables(referee, 1, on_masked, regrets)
        self.rules = referee.scenario.rules
        self.observation_space = arguments.observation_space(referee)
        self.action_space = gymnasium.spaces.Discrete(referee.actions)
        self.render_mode = arguments.read_render_mode(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal a round. ``options={"deal": cards}`` names its cards, in the order of `deal`."""
        tables, cards = self._tables, arguments.read_options(options, ["deal"]).get("deal")
        if cards is not None:
            cards = arguments.read_deals(tables.referee, [cards], 1)
        super().reset(seed=arguments.read_seed(seed))
        tables.start(tables.rows, self.np_random, cards)
        return self._observe(), _first(tables.choices(tables.rows))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        tables, rows = self._tables, self._tables.rows
        if tables.ended[0]:
            raise NoRoundError("the round is over: call reset() to deal another")
        rewards, ended, info = tables.step(rows, tables.read_actions(action, ()))
        info |= tables.choices(rows) | (tables.showdown(rows) if ended[0] else {})
        return self._observe(), float(rewards[0]), bool(ended[0]), False, _first(info)

    def action_masks(self) -> Flags:
        """Whether each action may be taken now."""
        mask: Flags = self._tables.legal[0]
        return mask

    def render(self) -> Any:
        """What the player sees, as text; `None` without a `render_mode`."""
        return self._tables.render(0) if self.render_mode else None

    def _observe(self) -> Observation:
        columns = self._tables.observations(self._tables.rows)
        return {name: column[0] for name, column in columns.items()}


def _first(columns: Columns) -> Info:
    """The only row, with Python's own numbers."""
    row = {name: column[0] for name, column in columns.items()}
    return {name: v.item() if isinstance(v, np.generic) else v for name, v in row.items()}
