"""A list of rules as one page to print, which runs no script and loads nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from housepoker.cards import Card
from housepoker.extras import needs_extra
from housepoker.rules.sections import PayTableView


@dataclass(frozen=True)
class PlainRule:
    """One rule, in words. The first that fits decides."""

    when: str
    play: str
    name: str = ""
    example: tuple[tuple[Card, ...], ...] = ()
    """A hand that it decides, in groups."""


class RuleCard(NamedTuple):
    kind: str
    title: str
    sentences: Sequence[str]
    rules: Sequence[PlainRule]
    grid: PayTableView | None = None
    footer: str = ""

    def page(self) -> bytes:
        with needs_extra("report", "A card to print"):
            from jinja2 import Environment, PackageLoader, StrictUndefined

        environment = Environment(
            loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined
        )
        return environment.get_template("card.html").render(card=self).encode()
