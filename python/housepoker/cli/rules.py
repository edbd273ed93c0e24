"""`housepoker rules`: list the games, show their rules, and check a user's file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from housepoker.cli.options import Json
from housepoker.cli.output import console, print_json, table
from housepoker.errors import InputError, RulesError

if TYPE_CHECKING:
    from housepoker.rules import HouseWayFile, Rules, Section

app = typer.Typer(help="List, show and check games and house ways.", no_args_is_help=True)

_PAGE_WIDTH = 100


@app.command("list")
def list_(json: Json = False) -> None:
    """List the presets and the house ways."""
    from housepoker.rules import house_way_names, load_house_way, load_rules, preset_names

    games = [load_rules(name) for name in preset_names()]
    ways = [load_house_way(name) for name in house_way_names()]
    if json:
        print_json({"games": [*map(_summary, games)], "house_ways": [*map(_summary, ways)]})
        return
    game_table = table("Game", "Family", "Description")
    for game in games:
        game_table.add_row(game.name, game.family, game.description)
    way_table = table("House way", "Description")
    for way in ways:
        way_table.add_row(way.name, way.description)
    console().print(game_table, "", way_table)


@app.command()
def show(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help="A preset, a house way, or the path of either's file."),
    ],
    toml: Annotated[bool, typer.Option("--toml", help="Print a file that stands alone.")] = False,
    json: Json = False,
) -> None:
    """Show the rules of a game, or a house way, in plain words."""
    from housepoker.rules import describe
    from housepoker.rules.loading import load_any

    if toml and json:
        raise InputError("choose one of --toml and --json")
    rules = load_any(game)
    if toml:
        # TOML is UTF-8, whatever the terminal's or the pipe's encoding.
        typer.echo(rules.to_toml().encode(), nl=False)
    elif json:
        sections = [section.to_dict() for section in describe(rules)]
        details = {"fingerprint": rules.fingerprint, "rules": rules.to_dict(), "sections": sections}
        print_json(_summary(rules) | details)
    else:
        _print_sections(rules, describe(rules))


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A rule file or a house-way file.")],
    json: Json = False,
) -> None:
    """Check a file, prove that its house way sets every hand, and list rules that never fire."""
    from housepoker.rules import HouseWayFile, PaiGowRules
    from housepoker.rules.loading import load_any
    from housepoker.rules.way_loading import prove_house_way

    rules = load_any(file)
    proof = None
    try:
        if isinstance(rules, PaiGowRules):
            proof = _proof(rules.house_way, prove_house_way(rules.house_way, rules.ranking))
        elif isinstance(rules, HouseWayFile):
            proof = _proof(rules, prove_house_way(rules))
    except RulesError as error:
        raise RulesError(f"{file}: {error}") from None
    summary = _summary(rules)
    if json:
        print_json({"ok": True, **summary, "fingerprint": rules.fingerprint, "house_way": proof})
        return
    kind = f"{summary['family']} game" if "family" in summary else "house way"
    console().print(f"OK: {rules.name!r} is a valid {kind}.", style="bold green")
    if proof:
        _print_proof(proof)


def _summary(rules: Rules | HouseWayFile) -> dict[str, Any]:
    from housepoker.rules import HouseWayFile

    summary = {"name": rules.name, "title": rules.title, "description": rules.description}
    if isinstance(rules, HouseWayFile):
        return {"kind": "house_way", **summary}
    return {"kind": "game", **summary, "family": rules.family}


def _proof(way: HouseWayFile, counts: list[int]) -> dict[str, Any]:
    rules = [{"name": rule.name, "hands": n} for rule, n in zip(way.rules, counts, strict=True)]
    never = [rule["name"] for rule in rules if not rule["hands"]]
    return {"name": way.name, "hands": sum(counts), "rules": rules, "never_fire": never}


def _print_proof(proof: dict[str, Any]) -> None:
    out, hands = console(), proof["hands"]
    out.print(f"The house way {proof['name']!r} sets all {hands:,} hands without a foul.\n")
    grid = table(">Rule", "Name", ">Hands", ">Share")
    for number, rule in enumerate(proof["rules"], 1):
        row = (str(number), rule["name"], f"{rule['hands']:,}", f"{rule['hands'] / hands:.4%}")
        grid.add_row(*row, style=None if rule["hands"] else "yellow")
    out.print(grid)
    if proof["never_fire"]:
        out.print("\nThese rules never fire: they fit no hand, or earlier rules take them all.")
        for name in proof["never_fire"]:
            out.print(f"  {name}", style="yellow")


def _print_sections(rules: Rules | HouseWayFile, sections: tuple[Section, ...]) -> None:
    from housepoker.rules import HouseWayFile

    out = console()
    out.width = min(out.width, _PAGE_WIDTH)
    is_game = not isinstance(rules, HouseWayFile)
    if is_game:
        out.print(rules.title, style="bold underline")
        if rules.description:
            out.print(rules.description)
    for section in sections:
        if is_game:
            out.print()
        out.print(section.title, style="bold")
        out.print(" ".join(section.sentences))
        for view in section.tables:
            first, *rest = view.headings
            # A two-column table is a pay table, whose prizes line up on the right.
            grid = table(view.title or first, *(f">{h}" if len(rest) == 1 else h for h in rest))
            for row in view.rows:
                grid.add_row(*row)
            out.print("", grid)
