"""The options for exposed and shared cards, and what ``analyze`` prints for them."""

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.analysis.protection.result import Protection

Exposed = Annotated[
    int | None, typer.Option(metavar="N", help="The player sees N of the dealer's hidden cards.")
]
ExposedBoard = Annotated[
    int | None, typer.Option(metavar="N", help="The player sees the board's last N cards at once.")
]
Shared = Annotated[
    int | None, typer.Option(metavar="N", help="The player knows the cards of N other hands.")
]
Error = Annotated[
    str | None,
    typer.Option(metavar="RATE", help="The standard error of a sampled edge. Default: 0.05%."),
]


def show_protection(result: "Protection") -> None:
    grid = output.table("Play", ">Honest", ">With this knowledge", ">Change")
    for share in result.moves:
        change = f"{100 * (share.informed - share.honest):+.2f}"
        name = share.move[:1].upper() + share.move[1:]
        grid.add_row(name, f"{share.honest:.2%}", f"{share.informed:.2%}", change)
    output.console().print(output.facts(result.summary()), "", grid, "")
    output.console().print(*result.notes, sep="\n")
