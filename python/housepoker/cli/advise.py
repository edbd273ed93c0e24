"""`housepoker advise`."""

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli.options import Ante, Banker, CardsArgument, Game, Json
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.analysis.advice import Advice, Option

_WIDTH_WITH_CHANCES = 76


def advise(
    game: Game,
    cards: CardsArgument,
    up: Annotated[str | None, typer.Option(metavar="CARD", help="The dealer's upcard.")] = None,
    seen: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Cards that the dealer cannot hold.")
    ] = None,
    dealer: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="Cards that the dealer holds."),
    ] = None,
    discarded: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The cards given up in an exchange.")
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The shared cards that are face up.")
    ] = None,
    move: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="An earlier move, such as check or 3x; one for each street."
        ),
    ] = None,
    banker: Banker = False,
    ante: Ante = None,
    json: Json = False,
) -> None:
    """Rank every choice with a hand by its exact value."""
    from housepoker.analysis.advice import advise as rank

    advice = rank(
        game,
        cards,
        up=up,
        seen=seen,
        dealer=dealer,
        discarded=discarded,
        board=board,
        moves=move or (),
        banker=banker,
        ante=ante,
    )
    if json:
        output.print_json(advice.to_dict())
    else:
        _show(advice)


def _show(advice: "Advice[Option]") -> None:
    console, best = output.console(), advice.best
    chances = best.chances if console.width >= _WIDTH_WITH_CHANCES else {}
    extras = list(chances) if best.chances else ["Behind the best"]
    headings = (*(f"<{name}" for name in best.columns), *(f">{n}" for n in ("Value", *extras)))
    table = output.table(*headings, "")
    for option in advice.options:
        move = map(output.cards_text, option.columns.values())
        figures = [f"{option.chances[name]:.2%}" for name in chances]
        if not best.chances:
            figures = [f"{best.ev - option.ev:.4f}" if best.ev != option.ev else ""]
        table.add_row(*move, f"{option.ev:+.4f}", *figures, option.tag)
    console.print(advice.headline, style="bold")
    console.print(*advice.notes, end="\n\n", style="dim")
    console.print(table)
    if advice.remarks:
        finding, *details = advice.remarks
        console.print(f"\n{finding}")
        for detail in details:
            console.print(detail, style="dim")
