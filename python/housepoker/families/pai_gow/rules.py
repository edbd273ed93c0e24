"""The keys of a Pai Gow game's rule file."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias, get_args

from housepoker._core import HouseWay, Ranking
from housepoker.families.pai_gow.side_bets import Fortune, Insurance
from housepoker.families.pai_gow.ways.loading import HOUSE_WAYS, compile_house_way, linked_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules import fields, values
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import CentsOrNone, choice
from housepoker.rules.files import Source, Table
from housepoker.rules.model import Flag, Key, added
from housepoker.rules.schema import Rules
from housepoker.rules.side_bets import Bet

Foul: TypeAlias = Literal["set-again", "loses", "house-way"]


def _read_commission(value: object) -> Fraction:
    if (rate := Fraction(0) if values.is_off(value) else values.read_rate(value)) < 1:
        return rate
    raise ValueError('would take the whole win; for one percent write "1%" or 0.01')


def _read_high_card(value: object) -> str:
    rank = values.RANKS[values.read_rank(value)]
    if rank in "9TJQKA":
        return rank
    raise ValueError(f"seven cards that make nothing are at least nine high, never {rank} high")


@dataclass(frozen=True, kw_only=True, eq=False)
class PaiGowRules(Rules):
    """Pai Gow Poker. With no commission step, the commission is rounded down to the cent."""

    shelves = (HOUSE_WAYS,)

    family: Annotated[Literal["pai-gow"], choice("pai-gow")] = "pai-gow"
    commission: Annotated[Fraction, Key(_read_commission, values.write_rate)] = Fraction(1, 20)
    commission_step_cents: CentsOrNone = None
    commission_rounding: Annotated[Literal["up", "down"], added(choice("up", "down"))] = "up"
    banker_commission: Annotated[Literal["net", "each_win"], choice("net", "each_win")] = "net"
    wheel: Annotated[Literal["second", "lowest"], choice("second", "lowest")] = "second"
    joker_in_flush: Annotated[Literal["highest", "ace"], choice("highest", "ace")] = "highest"
    foul: Annotated[Foul, added(choice(*get_args(Foul)))] = "set-again"
    player_banking: Flag = False
    dealer_face_up: Flag = False
    push_on_dealer_high: Annotated[str | None, Key(values.optional(_read_high_card))] = None
    fortune: Annotated[Fortune | None, fields.section(Fortune)] = None
    insurance: Annotated[Insurance | None, fields.section(Insurance)] = None
    house_way: Annotated[HouseWayFile, Key(HouseWayFile.from_table)]

    def __post_init__(self) -> None:
        if self.player_banking and self.dealer_face_up:
            raise BadKeyError(
                "player_banking", "cannot go with dealer_face_up; set one of the two to false"
            )

    @property
    def most_hands(self) -> int:
        return (53 - 7) // 7

    @cached_property
    def ranking(self) -> Ranking:
        """The order of hands in this game."""
        return Ranking("pai-gow", wheel=self.wheel, joker_in_flush=self.joker_in_flush)

    @cached_property
    def way(self) -> HouseWay:
        """The dealer's house way, compiled for this game's ranking."""
        return compile_house_way(self.house_way, self.ranking)

    def own_side_bets(self) -> dict[str, Bet]:
        bets = {"fortune": self.fortune, "insurance": self.insurance}
        return {name: bet.as_bet() for name, bet in bets.items() if bet}

    @classmethod
    def linked(cls, changes: Table, parent: Self | None, label: str, file: Source | None) -> Table:
        if "house_way" in changes:
            return {"house_way": linked_way(changes["house_way"], label, file)}
        return {"house_way": parent.house_way} if parent else {}


RULES = PaiGowRules
