"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A preset's name, or the path of a rule file.")
]
CardsArgument = Annotated[
    str, typer.Argument(metavar="CARDS", help='Cards in one quoted argument: "As Td Jk".')
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Banker = Annotated[bool, typer.Option("--banker", help="Pai Gow: bank, and so win the copies.")]
Ante = Annotated[
    str | None,
    typer.Option(metavar="AMOUNT", help="The ante or main stake. Default: the table minimum."),
]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Default: every core.")]
Strategy = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Pai Gow: house-way (the default), optimal, or a house way's name or file. Stud: "
        "optimal (the default), basic, ace-king-jack-8-3, pair-or-better, always-raise or "
        "optimal-in-turn, which counts the cards of earlier boxes. "
        "Other games: optimal (the default) or basic. Or a file that `strategy` wrote.",
    ),
]
