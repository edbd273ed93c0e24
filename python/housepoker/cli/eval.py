"""`housepoker eval`."""

import typer

from housepoker.cards import parse_cards
from housepoker.cli.options import JSON, argument, option
from housepoker.hands import Ranking, evaluate
from housepoker.terminal.output import SUIT_COLOURS, print_json


def evaluate_cards(
    words: list[str] = argument("CARDS", 'The cards, quoted or not: "As Td Jk".'),
    ranking: str = option(
        "NAME", "standard, pai-gow (with the joker), three-card or four-card.", "standard"
    ),
    wheel: str | None = option("PLACE", "A-2-3-4-5 ranks lowest, or second."),
    joker_in_flush: str | None = option("RANK", "highest (that the flush lacks), or ace."),
    as_json: bool = JSON,
) -> None:
    """Name the best hand in up to seven cards."""
    cards = " ".join(words)
    value = evaluate(cards, Ranking(ranking, wheel=wheel, joker_in_flush=joker_in_flush))
    if as_json:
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
