"""``housepoker way``: audit, compare, improve or print house ways."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import argument, call, option, output_option
from housepoker.terminal.output import (
    cards_text,
    console,
    facts,
    print_json,
    table,
)

if TYPE_CHECKING:
    from housepoker.families.pai_gow.contrast import Example

app = typer.Typer(help="Audit, compare, improve or print Pai Gow house ways.", no_args_is_help=True)

_WAY = "A house way's name, or the path of its file."
_GAME = option("GAME", "The preset or rule file to play under.", "pai-gow", "--game")
_EXAMPLES = option("N", "The costliest hands to show for a rule.", 1)


@app.command()
def audit(
    context: typer.Context,
    way: str | None = argument("[WAY]", f"{_WAY} Default: the game's.", None),
    game: str = _GAME,
    dealer: str | None = option("WAY", "The dealer's way. Default: the one audited."),
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    examples: int = _EXAMPLES,
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """For each rule: how often it fires, and what it costs against best play."""
    result = call(hp.audit_house_way, context, "Auditing")
    if as_json:
        print_json(result.to_dict())
        return
    grid = table(">Rule", "Name", ">Fires", ">Misplays", ">Cost, points")
    for rule in result.rules:
        misplays = f"{rule.misplayed / rule.hands:.1%}" if rule.hands else "never fires"
        cells = (rule.name, f"{rule.frequency:.4%}", misplays, f"{100 * rule.cost:.4f}")
        grid.add_row(str(rule.number), *cells)
    console().print(facts(result.summary()), "", grid)
    dearest = sorted(result.rules, key=lambda rule: -rule.cost)
    _show_examples(("Rule", "By the way", "Best"), ((r.number, r.examples) for r in dearest))


@app.command()
def compare(
    context: typer.Context,
    first: str = argument("FIRST", _WAY),
    second: str = argument("SECOND", _WAY),
    game: str = _GAME,
    ante: str | None = options.ANTE,
    banker: bool = options.BANKER,
    examples: int = _EXAMPLES,
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """Where two ways set hands differently, and the edge with each on either side."""
    result = call(hp.compare_house_ways, context, "Comparing")
    if as_json:
        print_json(result.to_dict())
        return
    console().print(facts(result.summary()))
    if not result.differences:
        return
    grid = table(">Case", result.first, result.second, ">Hands", ">Gain, points")
    for number, case in enumerate(result.differences, 1):
        figures = f"{case.frequency:.4%}", f"{100 * case.gain:+.4f}"
        grid.add_row(str(number), case.first_rule, case.second_rule, *figures)
    console().print("", grid)
    cases = enumerate((case.examples for case in result.differences), 1)
    _show_examples(("Case", result.first, result.second), cases)


@app.command()
def improve(
    context: typer.Context,
    way: str = argument("WAY", _WAY),
    changes: int = option("N", "The most rules to add.", 5),
    output: str | None = output_option("The new way's TOML file."),
    game: str = _GAME,
    ante: str | None = options.ANTE,
    threads: int | None = options.THREADS,
    as_json: bool = options.JSON,
) -> None:
    """The few new rules that gain the house most, each with its exact gain."""
    result = call(hp.improve_house_way, context, "Searching")
    if as_json:
        print_json(result.to_dict())
        return
    grid = table("With", "Play", ">Old way", ">Best play")
    for change in result.changes:
        gains = (f"{100 * gain:+.4f}" for gain in (change.gain, change.gain_against_best))
        grid.add_row(change.when, change.play, *gains)
    note = "What each change gains the house, in points, once those above it are made:"
    console().print(facts(result.summary()), f"\n{note}\n", grid)


@app.command()
def card(
    way: str = argument("WAY", _WAY),
    file: str = output_option("FILE.html.", ...),
    as_json: bool = options.JSON,
) -> None:
    """Print a way on one page for dealers, with the two-pair grid and an example for each rule."""
    hp.house_way_card(way, file)
    if as_json:
        print_json({"files": [file]})
    else:
        console().print(f"Wrote {file}.", soft_wrap=True)


def _show_examples(
    headings: tuple[str, str, str], groups: Iterable[tuple[int, Iterable["Example"]]]
) -> None:
    grid = table(f">{headings[0]}", *headings[1:], ">Gain, stakes")
    for number, examples in groups:
        for example in examples:
            settings = (
                cards_text(setting.front) + " / " + cards_text(setting.back)
                for setting in (example.first, example.second)
            )
            grid.add_row(str(number), *settings, f"{example.gain:+.4f}")
    if grid.row_count:
        console().print("", grid)


COMMANDS = {"way": app}
