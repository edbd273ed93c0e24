"""Gymnasium environments, in which an episode is one round. Importing this registers their ids."""

from housepoker.extras import needs_extra

with needs_extra("gym", "A Gymnasium environment"):
    import gymnasium

from housepoker.envs.single import HousePokerEnv
from housepoker.envs.vector import HousePokerVectorEnv

__all__ = ["ENV_IDS", "HousePokerEnv", "HousePokerVectorEnv"]

_DEFAULTS = {
    "CaribbeanStud-v0": {"kind": "stud", "game": "caribbean-stud"},
    "FiveCardPoker-v0": {"kind": "stud-with-exchange", "game": "five-card-poker"},
    "PaiGow-v0": {"kind": "pai-gow", "game": "pai-gow"},
}
ENV_IDS = tuple(_DEFAULTS)

for _id, _arguments in _DEFAULTS.items():
    if _id not in gymnasium.registry:
        gymnasium.register(
            _id,
            entry_point=f"{__name__}:HousePokerEnv",
            vector_entry_point=f"{__name__}:HousePokerVectorEnv",
            kwargs=_arguments,
        )
