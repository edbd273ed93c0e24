"""The rules of a progressive meter, from which a side bet's prizes may come."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from housepoker.rules import fields
from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import CentsOrNone, CentsOrZero
from housepoker.rules.model import Flag, Model


@dataclass(frozen=True, kw_only=True, eq=False)
class MeterRules(Model):
    """What feeds a meter, and what bounds it. Its amounts are in its own currency."""

    contribution: Annotated[Fraction, fields.RATE]
    seed_cents: CentsOrZero
    currency: Annotated[str | None, fields.CURRENCY] = None
    prizes_from_meter: Flag = True
    top_up: Flag = True
    reserve: Annotated[Fraction, fields.RATE] = Fraction(0)
    """The part of each stake that is kept back, to restart the meter once it is won."""
    cap_cents: CentsOrNone = None
    must_hit_by_cents: CentsOrNone = None

    def __post_init__(self) -> None:
        if self.contribution + self.reserve > 1:
            raise BadKeyError("reserve", "with the contribution, this is more than the whole bet")
        if self.cap_cents and self.must_hit_by_cents:
            raise BadKeyError("cap", "a meter that must hit by an amount stops there; drop the cap")
        if self.ceiling_cents and self.ceiling_cents <= self.seed_cents:
            key = "cap" if self.cap_cents else "must_hit_by"
            raise BadKeyError(key, "must be above the seed; raise it, or lower the seed")
        if self.must_hit_by_cents and not self.contribution:
            raise BadKeyError("must_hit_by", "the meter never gets there without a contribution")

    @property
    def ceiling_cents(self) -> int | None:
        """The most that the meter shows. What would take it higher goes to the reserve."""
        return self.cap_cents or self.must_hit_by_cents

    @property
    def has_reserve(self) -> bool:
        return bool(self.reserve or self.ceiling_cents)
