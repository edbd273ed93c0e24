"""`housepoker advise`."""

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import argument, call, option
from housepoker.terminal import output

_WIDTH_WITH_CHANCES = 76


def advise(
    context: typer.Context,
    game: str = options.GAME,
    cards: str = argument("CARDS", 'Cards in one quoted argument: "As Td Jk".'),
    up: str | None = option("CARD", "The dealer's upcard."),
    seen: str | None = option("CARDS", "Cards that the dealer cannot hold."),
    dealer: str | None = option("CARDS", "Cards that the dealer holds."),
    discarded: str | None = option("CARDS", "The cards given up in an exchange."),
    board: str | None = option("CARDS", "The shared cards that are face up."),
    moves: list[str] | None = option(
        "NAME", "An earlier move, such as check or 3x; one for each street.", None, "--move"
    ),
    banker: bool = options.BANKER,
    ante: str | None = options.ANTE,
    as_json: bool = options.JSON,
) -> None:
    """Rank every choice with a hand by its exact value."""
    advice = call(hp.advise, context, moves=moves or ())
    if as_json:
        output.print_json(advice.to_dict())
        return
    console, best = output.console(), advice.best
    chances = best.chances if console.width >= _WIDTH_WITH_CHANCES else {}
    extras = list(chances) if best.chances else ["Behind the best"]
    headings = (*(f"<{name}" for name in best.columns), *(f">{n}" for n in ("Value", *extras)))
    table = output.table(*headings, "")
    for move in advice.options:
        cells = map(output.cards_text, move.columns.values())
        figures = [f"{move.chances[name]:.2%}" for name in chances]
        if not best.chances:
            figures = [f"{best.ev - move.ev:.4f}" if best.ev != move.ev else ""]
        table.add_row(*cells, f"{move.ev:+.4f}", *figures, move.tag)
    console.print(advice.headline, style="bold")
    console.print(*advice.notes, end="\n\n", style="dim")
    console.print(table)
    if advice.remarks:
        finding, *details = advice.remarks
        console.print(f"\n{finding}")
        for detail in details:
            console.print(detail, style="dim")
