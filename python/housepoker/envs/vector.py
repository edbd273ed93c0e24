"""Many tables as one Gymnasium vector environment, stepped in NumPy batches."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from housepoker.analysis.scenario import Game
from housepoker.analysis.scoring.question import Flags, Floats, Indices
from housepoker.checks import whole_number
from housepoker.envs import arguments
from housepoker.envs.single import HousePokerEnv, Info
from housepoker.envs.tables import Columns, NoRoundError, Tables
from housepoker.errors import InputError
from housepoker.money import Amount

MAX_ENVS = 2**20


class HousePokerVectorEnv(VectorEnv[Columns, Any, Any]):
    """`num_envs` of `HousePokerEnv`, under any of Gymnasium's three autoreset modes."""

    metadata = HousePokerEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: Game,
        num_envs: int = 1,
        *,
        ante: Amount | None = None,
        banker: bool = False,
        on_masked: str = "forfeit",
        regrets: bool = True,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        kind: str | None = None,
    ) -> None:
        referee = arguments.make_referee(game, ante, banker, kind)
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_ENVS)
        self._tables = Tables(referee, self.num_envs, on_masked, regrets)
        self.rules = referee.scenario.rules
        self.single_observation_space = arguments.observation_space(referee)
        self.single_action_space = Discrete(referee.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = arguments.read_render_mode(render_mode)
        if not isinstance(autoreset_mode, AutoresetMode):
            modes = [mode.value for mode in AutoresetMode]
            autoreset_mode = arguments.one_of(autoreset_mode, "autoreset_mode", modes)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Columns, Info]:
        """Deal at every table, or at those in the option ``reset_mask``.

        The option ``deal`` names the cards: a row for each round that starts.
        """
        tables, given = self._tables, arguments.read_options(options, ["deal", "reset_mask"])
        rows, cards = tables.rows, given.get("deal")
        if "reset_mask" in given:
            mask = np.asarray(given["reset_mask"])
            if mask.shape != rows.shape or mask.dtype != np.bool_:
                raise InputError(f"reset_mask must be booleans of shape {rows.shape}")
            if not mask.all():
                tables.require_round()
            rows = rows[mask]
        if cards is not None:
            cards = arguments.read_deals(tables.referee, cards, len(rows))
        super().reset(seed=arguments.read_seed(seed))
        tables.start(rows, self.np_random, cards)
        return self._present({})

    def step(self, actions: Any) -> tuple[Columns, Floats, Flags, Flags, Info]:
        tables, over = self._tables, self._tables.ended
        if self.autoreset_mode is AutoresetMode.DISABLED and over.any():
            raise NoRoundError(
                f"the round in environment {over.argmax()} is over: "
                'call reset(options={"reset_mask": terminated})'
            )
        rows = tables.rows[~over]
        moves = tables.step(rows, tables.read_actions(actions, over.shape)[rows])
        rewards, terminated = np.zeros(self.num_envs), tables.ended & ~over
        rewards[rows], ended = moves.rewards, rows[moves.ended]
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            going = {name: column[~moves.ended] for name, column in moves.info.items()}
            info = self._spread(going, rows[~moves.ended])
            if len(ended):
                last = {name: column[moves.ended] for name, column in moves.info.items()}
                info |= self._finals(last, ended)
            tables.start(ended, self.np_random)
        else:
            info = self._spread(moves.info, rows) | self._spread(tables.showdown(ended), ended)
            tables.start(tables.rows[over], self.np_random)
        observations, info = self._present(info)
        return observations, rewards, terminated, np.zeros_like(terminated), info

    def action_masks(self) -> Flags:
        """For each table, whether each action may be taken now."""
        return self._tables.legal

    def render(self) -> tuple[Any, ...] | None:
        """What each player sees, as text; `None` without a `render_mode`."""
        return tuple(map(self._tables.render, range(self.num_envs))) if self.render_mode else None

    def _present(self, info: Info) -> tuple[Columns, Info]:
        tables, rows = self._tables, self._tables.rows
        return tables.observations(rows), info | self._spread(tables.choices(rows), rows)

    def _finals(self, info: Columns, rows: Indices) -> Info:
        """The last observation and info of rounds that are dealt again in the same step."""
        seen = self._tables.observations(rows)
        each = [dict(zip(seen, row, strict=True)) for row in zip(*seen.values(), strict=True)]
        finals = self._spread({"final_obs": np.array(each, object)}, rows)
        info = info | self._tables.choices(rows) | self._tables.showdown(rows)
        had = finals["_final_obs"].copy()
        return finals | {"final_info": self._spread(info, rows), "_final_info": had}

    def _spread(self, columns: Columns, rows: Indices) -> Info:
        """Gymnasium's vector info: a row for every table, and ``_key`` marks those that count."""
        present = np.zeros(self.num_envs, np.bool_)
        present[rows] = True
        info: Info = {}
        for name, column in columns.items():
            if len(rows) == self.num_envs:
                info[name] = column
            else:
                blank = None if column.dtype == object else 0
                info[name] = np.full((self.num_envs, *column.shape[1:]), blank, column.dtype)
                info[name][rows] = column
            info[f"_{name}"] = present.copy()
        return info
