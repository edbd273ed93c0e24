"""``housepoker way``: audit, compare, improve or print house ways."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli.options import Ante, Banker, Json, Threads
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.families.pai_gow.contrast import Example

app = typer.Typer(help="Audit, compare, improve or print Pai Gow house ways.", no_args_is_help=True)

_WAY = "A house way's name, or the path of its file."
_Game = Annotated[
    str, typer.Option("--game", metavar="GAME", help="The preset or rule file to play under.")
]
_Examples = Annotated[int, typer.Option(metavar="N", help="The dearest hands to show for a rule.")]


@app.command()
def audit(
    way: Annotated[
        str | None, typer.Argument(metavar="[WAY]", help=f"{_WAY} Default: the game's.")
    ] = None,
    game: _Game = "pai-gow",
    dealer: Annotated[
        str | None, typer.Option(metavar="WAY", help="The dealer's way. Default: the one audited.")
    ] = None,
    ante: Ante = None,
    banker: Banker = False,
    examples: _Examples = 1,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """For each rule: how often it fires, and what it costs against best play."""
    from housepoker.families.pai_gow.way_costs import audit_house_way

    with output.progress_bar("Auditing") as progress:
        result = audit_house_way(
            way,
            game,
            dealer=dealer,
            ante=ante,
            banker=banker,
            examples=examples,
            threads=threads,
            progress=progress,
        )
    if as_json:
        output.print_json(result.to_dict())
        return
    grid = output.table(">Rule", "Name", ">Fires", ">Misplays", ">Cost, points")
    for rule in result.rules:
        misplays = f"{rule.misplayed / rule.hands:.1%}" if rule.hands else "never fires"
        cells = (rule.name, f"{rule.frequency:.4%}", misplays, f"{100 * rule.cost:.4f}")
        grid.add_row(str(rule.number), *cells)
    output.console().print(output.facts(result.summary()), "", grid)
    dearest = sorted(result.rules, key=lambda rule: -rule.cost)
    _show_examples(("Rule", "By the way", "Best"), ((r.number, r.examples) for r in dearest))


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_WAY)],
    second: Annotated[str, typer.Argument(metavar="SECOND", help=_WAY)],
    game: _Game = "pai-gow",
    ante: Ante = None,
    banker: Banker = False,
    examples: _Examples = 1,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Where two ways set hands differently, and the edge with each on either side."""
    from housepoker.families.pai_gow.way_costs import compare_house_ways

    with output.progress_bar("Comparing") as progress:
        result = compare_house_ways(
            first,
            second,
            game,
            ante=ante,
            banker=banker,
            examples=examples,
            threads=threads,
            progress=progress,
        )
    if as_json:
        output.print_json(result.to_dict())
        return
    output.console().print(output.facts(result.summary()))
    if not result.differences:
        return
    grid = output.table(">Case", result.first, result.second, ">Hands", ">Gain, points")
    for number, case in enumerate(result.differences, 1):
        figures = f"{case.frequency:.4%}", f"{100 * case.gain:+.4f}"
        grid.add_row(str(number), case.first_rule, case.second_rule, *figures)
    output.console().print("", grid)
    cases = enumerate((case.examples for case in result.differences), 1)
    _show_examples(("Case", result.first, result.second), cases)


@app.command()
def improve(
    way: Annotated[str, typer.Argument(metavar="WAY", help=_WAY)],
    changes: Annotated[int, typer.Option(metavar="N", help="The most rules to add.")] = 5,
    file: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="The new way's TOML file.")
    ] = None,
    game: _Game = "pai-gow",
    ante: Ante = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """The few new rules that gain the house most, each with its exact gain."""
    from housepoker.families.pai_gow.improvement import improve_house_way

    with output.progress_bar("Searching") as progress:
        result = improve_house_way(
            way, changes, file, game, ante=ante, threads=threads, progress=progress
        )
    if as_json:
        output.print_json(result.to_dict())
        return
    grid = output.table("With", "Play", ">Old way", ">Best play")
    for change in result.changes:
        gains = (f"{100 * gain:+.4f}" for gain in (change.gain, change.gain_against_best))
        grid.add_row(change.when, change.play, *gains)
    note = "What each change gains the house, in points, once those above it are made:"
    output.console().print(output.facts(result.summary()), f"\n{note}\n", grid)


@app.command()
def card(
    way: Annotated[str, typer.Argument(metavar="WAY", help=_WAY)],
    file: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="FILE.html.")],
    as_json: Json = False,
) -> None:
    """Print a way on one page for dealers, with the two-pair grid and an example for each rule."""
    from housepoker.families.pai_gow.ways.card import house_way_card

    house_way_card(way, file)
    if as_json:
        output.print_json({"files": [file]})
    else:
        output.console().print(f"Wrote {file}.", soft_wrap=True)


def _show_examples(
    headings: tuple[str, str, str], groups: Iterable[tuple[int, Iterable[Example]]]
) -> None:
    grid = output.table(f">{headings[0]}", *headings[1:], ">Gain, stakes")
    for number, examples in groups:
        for example in examples:
            settings = (
                output.cards_text(setting.front) + " / " + output.cards_text(setting.back)
                for setting in (example.first, example.second)
            )
            grid.add_row(str(number), *settings, f"{example.gain:+.4f}")
    if grid.row_count:
        output.console().print("", grid)


COMMANDS = {"way": app}
