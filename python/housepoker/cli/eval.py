"""`housepoker eval`."""

from typing import Annotated

import typer

from housepoker.cards import parse_cards
from housepoker.cli.options import Json
from housepoker.hands import Ranking, evaluate
from housepoker.terminal.output import SUIT_COLOURS, print_json


def evaluate_cards(
    words: Annotated[
        list[str], typer.Argument(metavar="CARDS", help='The cards, quoted or not: "As Td Jk".')
    ],
    ranking: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="standard, pai-gow (with the joker), three-card or four-card."
        ),
    ] = "standard",
    wheel: Annotated[
        str | None, typer.Option(metavar="PLACE", help="A-2-3-4-5 ranks lowest, or second.")
    ] = None,
    joker_in_flush: Annotated[
        str | None, typer.Option(metavar="RANK", help="highest (that the flush lacks), or ace.")
    ] = None,
    json: Json = False,
) -> None:
    """Name the best hand in up to seven cards."""
    cards = " ".join(words)
    value = evaluate(cards, Ranking(ranking, wheel=wheel, joker_in_flush=joker_in_flush))
    if json:
        print_json(
            {
                "category": value.category,
                "strength": value.strength,
                "description": value.description,
                "cards": [str(card) for card in value.cards],
                "joker": None if value.joker is None else str(value.joker),
            }
        )
        return
    # Plain styles here, since importing rich would double this command's time.
    typer.secho(value.description.capitalize(), bold=True)
    unused = [card for card in parse_cards(cards) if card not in value.cards]
    joker = [] if value.joker is None else [value.joker]
    for label, shown in (("Cards", value.cards), ("Joker as", joker), ("Unused", unused)):
        if shown:
            styled = (typer.style(c.symbol, SUIT_COLOURS[c.suit], bold=True) for c in shown)
            typer.echo(f"{typer.style(f'{label:<8}', dim=True)}  {' '.join(styled)}")
    typer.echo(f"{typer.style('Strength', dim=True)}  {value.strength}")
