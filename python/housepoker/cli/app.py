"""The list of commands. Only the one that runs is imported, so that each starts quickly."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

import housepoker

# A command's name, and where its function or its group of commands is in this package.
COMMANDS = {
    "eval": "eval:evaluate_cards",
    "advise": "advise:advise",
    "simulate": "simulate:simulate",
    "settle": "settle:settle",
    "play": "play:play",
    "rules": "rules:app",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"housepoker {housepoker.__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Evaluate, analyse, simulate and play house-banked poker. Play money only."""


def run(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that lacks the suit symbols should not cost the user the result.
            stream.reconfigure(errors="replace")
    app = typer.Typer(
        callback=_top_level,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module, attribute = COMMANDS[name].split(":")
        command = getattr(import_module(f"housepoker.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    app(arguments, prog_name="housepoker")
