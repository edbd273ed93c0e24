"""Loading house ways, and compiling them for the core."""

from functools import cache, lru_cache
from pathlib import Path

from housepoker import _core
from housepoker.errors import InputTypeError, RulesError
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.rules.files import Reference, Shelf, Source, Table, named, tidy


class _HouseWays(Shelf):
    def holds(self, table: Table) -> bool:
        return "rule" in table or "rules" in table

    def read(self, source: Source) -> HouseWayFile:
        return read_way(source)


HOUSE_WAYS = _HouseWays("house way", Path(__file__).parent)
_by_name: dict[tuple[object, object], _core.HouseWay] = {}


def house_way_names() -> tuple[str, ...]:
    """The names of the shipped house ways."""
    return HOUSE_WAYS.names()


def load_house_way(way: Reference | HouseWayFile) -> HouseWayFile:
    """A shipped house way by its name, or a house-way file by its path."""
    if isinstance(way, HouseWayFile):
        return way
    return _shipped(name) if (name := HOUSE_WAYS.shipped(way)) else read_way(HOUSE_WAYS.find(way))


@cache
def _shipped(name: str) -> HouseWayFile:
    return read_way(HOUSE_WAYS.find(name))


def read_way(source: Source) -> HouseWayFile:
    """A file's rule replaces the inherited rule of the same name; its new rules go first."""
    way = None
    for file, table in HOUSE_WAYS.chain(source):
        if not way and not HOUSE_WAYS.holds(table):
            raise RulesError(
                f"{file.label}: this is not a house way, whose rules each start with [[rule]]"
            )
        inherits: Table = {"rule": way.rules} if way else {}
        child = HouseWayFile.from_file(inherits | named(table, file), file.label)
        if way:
            own = {rule.name.casefold(): rule for rule in child.rules}
            inherited = [own.pop(rule.name.casefold(), rule) for rule in way.rules]
            rules = [*own.values(), *inherited]
            child = HouseWayFile.from_file(child.as_table() | {"rule": rules}, file.label)
        way = child
    assert way
    return way


def linked_way(value: object, label: str, file: Source | None) -> object:
    """A rule file's ``house_way``: a name, a path from that file, or a table of its own."""
    if isinstance(value, HouseWayFile):
        return value
    if isinstance(value, dict):
        if "extends" in value:
            raise RulesError(
                f"{label}: house_way.extends: only a house-way file can extend another"
            )
        name = value.get("name", "custom")
        return {"name": name, "title": name} | tidy(value, label)
    try:
        source = HOUSE_WAYS.find(value, file)
        return load_house_way(source.label) if source.shipped else read_way(source)
    except (RulesError, InputTypeError) as error:
        raise RulesError(f"{label}: house_way: {error}") from None


def compile_house_way(
    way: Reference | HouseWayFile, ranking: str | _core.Ranking = "pai-gow"
) -> _core.HouseWay:
    """A house way that sets hands. One that is not shipped is first proved to set them all."""
    try:
        return _by_name[way, ranking]
    except (KeyError, TypeError):
        pass
    chosen = ranking if isinstance(ranking, _core.Ranking) else _core.Ranking(ranking)
    if chosen.name != "pai-gow":
        raise RulesError(f"a house way needs the pai-gow ranking, not {chosen.name!r}")
    loaded = load_house_way(way)
    try:
        compiled = _compile(loaded, chosen.wheel, chosen.joker_in_flush)
    except RulesError as error:
        if loaded is way:
            raise
        raise RulesError(f"{way}: {error}") from None
    if isinstance(way, str) and way in house_way_names():
        _by_name[way, ranking] = compiled
    return compiled


def _build(way: HouseWayFile, ranking: str | _core.Ranking) -> _core.HouseWay:
    return _core.HouseWay(way.name, way.for_core(), ranking)


def prove_house_way(way: HouseWayFile, ranking: str | _core.Ranking = "pai-gow") -> list[int]:
    """How many hands each rule decides. A hand that no rule sets, or that fouls, is an error."""
    return _prove(_build(way, ranking))


def _prove(way: _core.HouseWay) -> list[int]:
    try:
        return way.prove()
    except RulesError as error:
        fix = "narrow the rule's conditions, or name another front"
        if ": no rule fits" in str(error):
            fix = 'add a rule for such hands, or inherit one with extends = "classic"'
        raise RulesError(f"{error}; {fix}") from None


@lru_cache(maxsize=32)
def _compile(way: HouseWayFile, wheel: str, joker_in_flush: str) -> _core.HouseWay:
    compiled = _build(way, _core.Ranking("pai-gow", wheel=wheel, joker_in_flush=joker_in_flush))
    # The test suite proves the shipped ways, under every ranking.
    if way.name not in house_way_names() or way != _shipped(way.name):
        _prove(compiled)
    return compiled
