"""Gymnasium environments, in which an episode is one round. Importing this registers their ids."""

from housepoker.extras import needs_extra

with needs_extra("gym", "A Gymnasium environment"):
    import gymnasium

from housepoker.envs.single import HousePokerEnv
from housepoker.envs.vector import HousePokerVectorEnv
from housepoker.rules.registry import family_names, find_part

__all__ = ["ENV_IDS", "HousePokerEnv", "HousePokerVectorEnv"]

_DEFAULTS = {
    name: dict(arguments)
    for family in family_names()
    if (referee := find_part(family, "scoring"))
    for name, arguments in referee.environments.items()
}
ENV_IDS = tuple(sorted(_DEFAULTS))

for _id, _arguments in _DEFAULTS.items():
    if _id not in gymnasium.registry:
        gymnasium.register(
            _id,
            entry_point=f"{__name__}:HousePokerEnv",
            vector_entry_point=f"{__name__}:HousePokerVectorEnv",
            kwargs=_arguments,
        )
