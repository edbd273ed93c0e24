"""The moves of Pai Gow."""

from dataclasses import dataclass

from housepoker.cards import parse_cards
from housepoker.games.actions import Decision


@dataclass(frozen=True, slots=True)
class SetHand(Decision):
    """Put these two cards in front, and the other five behind."""

    type = "set_hand"
    typed_as = ("set", "front")
    front: tuple[str, ...] | str

    def __post_init__(self) -> None:
        object.__setattr__(self, "front", tuple(map(str, parse_cards(self.front, count=2))))

    @property
    def picked(self) -> tuple[str, ...]:
        return tuple(self.front)


@dataclass(frozen=True, slots=True)
class SetHouseWay(Decision):
    """Set the cards as the dealer would."""

    type = "house_way"
    typed_as = ("house way", "way", "house", "houseway", "hw")
