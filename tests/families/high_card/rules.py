from dataclasses import dataclass

from housepoker.rules import Rules
from housepoker.rules.model import Flag


@dataclass(frozen=True, kw_only=True, eq=False)
class HighCardRules(Rules):
    ties_push: Flag = False


RULES = HighCardRules
