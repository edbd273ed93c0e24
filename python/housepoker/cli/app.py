"""The list of commands. Only the one that runs is imported, so that each starts quickly."""

import codecs
import io
import sys
from importlib import import_module
from typing import Any

import typer

import housepoker

# A command's name, and where its function or its group of commands is in this package.
COMMANDS = {
    "eval": "eval:evaluate_cards",
    "advise": "advise:advise",
    "simulate": "simulate:simulate",
    "analyze": "analyze:analyze",
    "sweep": "sweep:sweep",
    "design": "design:design",
    "strategy": "strategy:strategy",
    "bankroll": "bankroll:bankroll",
    "report": "report:report",
    "settle": "settle:settle",
    "play": "play:play",
    "serve": "serve:serve",
    "operator": "operator:app",
    "audit": "audit:audit",
    "verify": "verify:verify",
    "rules": "rules:app",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"housepoker {housepoker.__version__}")
        raise typer.Exit


def _top_level(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    """Evaluate, analyse, simulate and play house-banked poker. Play money only."""


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Stands in for symbols and accented letters that the terminal's encoding lacks."""
    from unicodedata import normalize

    assert isinstance(error, UnicodeEncodeError)
    plain = {
        "♣": "c",
        "♦": "d",
        "♥": "h",
        "♠": "s",
        "±": "+/-",
        "–": "-",
        "−": "-",
        "×": "x",
        "’": "'",
    }
    spelt = (
        plain.get(c) or normalize("NFD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return "".join(spelt), error.end


def _commands(wanted: str | None) -> dict[str, Any]:
    """The command wanted or, if there is none of that name, all of them."""
    found: dict[str, Any] = {}
    if wanted not in COMMANDS:
        from housepoker.rules.registry import family_names, find_part

        # Other packages' families are slow to list, so only a name that is still unknown asks.
        for installed in (False, True):
            for family in family_names(installed=installed):
                found |= find_part(family, "commands") or {}
            if wanted in found:
                return {wanted: found[wanted]}
            if not wanted or wanted.startswith("-"):
                break
    own = {}
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module, attribute = COMMANDS[name].split(":")
        own[name] = getattr(import_module(f"housepoker.cli.{module}"), attribute)
    return own | found


def run(arguments: list[str]) -> None:
    codecs.register_error("housepoker", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="housepoker")
    app = typer.Typer(
        callback=_top_level,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in _commands(arguments[0] if arguments else None).items():
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    app(arguments, prog_name="housepoker")
