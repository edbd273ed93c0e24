"""Checking a file for what loading it cannot see: rules and lines that never come into play."""

from dataclasses import dataclass
from typing import Any

from housepoker.errors import RulesError
from housepoker.games.family import family_of
from housepoker.rules.files import Reference
from housepoker.rules.loading import load_any, other_shelves
from housepoker.rules.model import Document
from housepoker.rules.registry import find_part
from housepoker.rules.schema import Rules
from housepoker.rules.sections import Section, listed


@dataclass(frozen=True)
class RulesCheck:
    """What was found in a file that is valid."""

    rules: Document
    warnings: tuple[str, ...]
    """One for each line of a side bet that can never fit, or never pay; and for a bet unchecked."""
    sections: tuple[Section, ...]
    """The family's own findings, in words."""
    findings: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        about = {"ok": True, **self.rules.summary(), "fingerprint": self.rules.fingerprint}
        return about | self.findings | {"warnings": list(self.warnings)}


def check_rules(file: Reference | Document) -> RulesCheck:
    """Check a game or a house way. A fault raises `RulesError`."""
    rules = file if isinstance(file, Document) else load_any(file)
    check_more = find_part(rules.family, "check")
    try:
        if isinstance(rules, Rules):
            family_of(rules)  # It checks the layout, which loading does only for side bets.
        found, sections = check_more(rules) if check_more else ({}, [])
    except RulesError as error:
        raise RulesError(f"{rules.name if rules is file else file}: {error}") from None
    findings = dict.fromkeys(shelf.noun.replace(" ", "_") for shelf in other_shelves()) | found
    bets: dict[str, object] = {}
    warnings = []
    for bet, dead in _dead_lines(rules) if isinstance(rules, Rules) else ():
        if dead is None:
            bets[bet] = None
            warnings.append(f"The side bet {bet!r} cannot be counted, so its lines are unchecked.")
            continue
        bets[bet] = {
            "never_fit": [line for line, hiding in dead.items() if not hiding],
            "never_pay": {line: list(hiding) for line, hiding in dead.items() if hiding},
        }
        warnings += [_warning(bet, line, hiding) for line, hiding in dead.items()]
    return RulesCheck(rules, tuple(warnings), tuple(sections), findings | {"side_bets": bets})


def _dead_lines(rules: Rules) -> list[tuple[str, dict[str, tuple[str, ...]] | None]]:
    from housepoker.analysis.exact.line_counts import dead_lines

    return [(bet, dead_lines(rules, bet)) for bet in rules.all_side_bets]


def _warning(bet: str, line: str, hiding: tuple[str, ...]) -> str:
    subject = f"The line {line!r} of the side bet {bet!r}"
    if not hiding:
        return f"{subject} can never fit: no deal meets all its conditions."
    return f"{subject} can never pay: whenever it fits, {listed(map(repr, hiding))} counts instead."
