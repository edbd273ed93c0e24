"""What a game offers at one tier of limits. It is the same for every table that plays it so."""

from functools import lru_cache

from housepoker.games.family import family_of
from housepoker.rules.limits import Limits
from housepoker.rules.schema import Rules
from housepoker.table.errors import TableError

_CHIPS_CENTS = (100, 500, 2_500, 10_000, 50_000, 100_000)


class Terms:
    def __init__(self, rules: Rules, tier: int) -> None:
        self.family = family_of(rules)
        self.commands = frozenset(command.type for command in self.family.layout.commands)
        self.limits = {"ante": rules.limits[tier]}
        """The wagers that a seat may place before the deal."""
        self.limits |= {bet.name: bet.limits for bet in self.family.side_bets}
        self.progressive = self.family.progressive.name if self.family.progressive else None
        """The wager that has a meter."""
        # Without boxes to choose from, each seat has one, with the seat's own number.
        self.shared_boxes = rules.table_boxes > 1
        self.boxes = max(rules.table_boxes, rules.seats)
        self.boxes_per_seat = rules.boxes


_cached = lru_cache(maxsize=256)(Terms)


def terms_of(rules: Rules, tier: int) -> Terms:
    if type(tier) is not int or not 0 <= tier < len(rules.limits):
        raise TableError(f"{rules.name} has limit tiers 0 to {len(rules.limits) - 1}, not {tier!r}")
    return _cached(rules, tier)


def chips(limits: Limits) -> tuple[int, ...]:
    """The chips to offer for a wager, in cents."""
    least, most = limits.minimum_cents, limits.maximum_cents
    if least == most:
        return (least,)
    usual = [chip for chip in _CHIPS_CENTS if chip <= most]
    return tuple(sorted({least, *usual} if least % 100 else usual))
