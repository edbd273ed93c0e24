"""What ``rules check`` adds for Pai Gow: the proof that the house way sets every hand."""

from typing import Any

from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.ways.loading import prove_house_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules.sections import PayTableView, Section, section


def check(document: PaiGowRules | HouseWayFile) -> tuple[dict[str, Any], list[Section]]:
    """The findings as JSON, and in words."""
    if isinstance(document, HouseWayFile):
        way, counts = document, prove_house_way(document)
    else:
        way, counts = document.house_way, prove_house_way(document.house_way, document.ranking)
    decided = {rule.name: count for rule, count in zip(way.rules, counts, strict=True)}
    hands, never = sum(counts), [name for name, count in decided.items() if not count]
    rows = tuple(
        (str(number), name, f"{count:,}", f"{count / hands:.4%}")
        for number, (name, count) in enumerate(decided.items(), 1)
    )
    proof = section(
        f"The house way {way.name!r} sets all {hands:,} hands without a foul.",
        PayTableView("", ("Rule", "Name", "Hands", "Share"), rows),
    )
    idle = section(
        "These rules never fire: they fit no hand, or earlier rules take them all.",
        "; ".join(never),
    )
    rules = [{"name": name, "hands": count} for name, count in decided.items()]
    findings = {"name": way.name, "hands": hands, "rules": rules, "never_fire": never}
    return {way.kind: findings}, [proof, idle] if never else [proof]


CHECK = check
