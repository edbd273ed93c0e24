"""`housepoker rules`: list the games, show their rules, and check a user's file."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

import housepoker as hp
from housepoker.cli.options import JSON, argument, flag
from housepoker.errors import InputError
from housepoker.terminal.output import console, print_json, sections_text, table

if TYPE_CHECKING:
    from housepoker.rules import Section
    from housepoker.rules.model import Document

app = typer.Typer(help="List, show and check games and house ways.", no_args_is_help=True)

_PAGE_WIDTH = 100


@app.command("list")
def list_(as_json: bool = JSON) -> None:
    """List the presets and the house ways."""
    from housepoker.rules.loading import load_rules, other_shelves, preset_names

    games: list[Document] = [load_rules(name) for name in preset_names()]
    others = {
        shelf.noun: [shelf.read(shelf.find(name)) for name in shelf.names()]
        for shelf in other_shelves()
    }
    if as_json:
        shelves = (games, *others.values())
        print_json({f"{files[0].kind}s": [file.summary() for file in files] for files in shelves})
        return
    rows = [(game.name, game.family, game.description) for game in games]
    console().print(table("Game", "Family", "Description", rows=rows))
    for noun, files in others.items():
        named = [(file.name, file.description) for file in files]
        console().print("", table(noun.capitalize(), "Description", rows=named))


@app.command()
def show(
    game: str = argument("GAME", "A preset, a house way, or the path of either's file."),
    toml: bool = flag("--toml", "Print a file that stands alone."),
    as_json: bool = JSON,
) -> None:
    """Show the rules of a game, or a house way, in plain words."""
    from housepoker.rules import describe
    from housepoker.rules.loading import load_any
    from housepoker.rules.sections import section

    if toml and as_json:
        raise InputError("choose one of --toml and --json")
    rules = load_any(game)
    if toml:
        # TOML is UTF-8, whatever the terminal's or the pipe's encoding.
        typer.echo(rules.to_toml().encode(), nl=False)
    elif as_json:
        sections = [section.to_dict() for section in describe(rules)]
        details = {"fingerprint": rules.fingerprint, "rules": rules.to_dict(), "sections": sections}
        print_json(rules.summary() | details)
    else:
        heading = [section(rules.title, rules.description)] if rules.kind == "game" else []
        _print_sections([*heading, *describe(rules)])


@app.command()
def check(
    file: str = argument("FILE", "A rule file or a house-way file."),
    as_json: bool = JSON,
) -> None:
    """Check a file, prove its house way, and warn of rules and lines that never come into play."""
    result = hp.check_rules(file)
    if as_json:
        print_json(result.to_dict())
        return
    rules = result.rules
    kind = f"{rules.family} game" if rules.kind == "game" else rules.kind.replace("_", " ")
    console().print(f"OK: {rules.name!r} is a valid {kind}.", style="bold green")
    _print_sections(result.sections)
    for warning in result.warnings:
        console().print(f"Warning: {warning}", style="yellow", soft_wrap=True)


def _print_sections(sections: Iterable[Section]) -> None:
    out = console()
    out.width = min(out.width, _PAGE_WIDTH)
    out.print(sections_text(sections))
