"""``housepoker settle``: a ruling on one hand."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from housepoker.cli.options import Ante, Banker, Game, Json
from housepoker.terminal import output

if TYPE_CHECKING:
    from housepoker.table import Ruling


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


def settle(
    game: Game,
    player: Annotated[str, _option("CARDS", "The player's cards, as dealt.")],
    dealer: Annotated[str, _option("CARDS", "The dealer's cards, in a game that has them.")] = "",
    ante: Ante = None,
    fold: Annotated[bool, typer.Option("--fold", help="Fold instead of raising.")] = False,
    discard: Annotated[str | None, _option("CARDS", "The cards given up, with --draw.")] = None,
    draw: Annotated[str | None, _option("CARDS", "The cards bought in their place.")] = None,
    front: Annotated[
        str | None, _option("CARDS", help="The two cards in front. Default: the house way.")
    ] = None,
    banker: Banker = False,
    side_bet: Annotated[
        list[str] | None,
        _option("NAME[=STAKE]", "A side bet; once for each. A stake alone is on the game's first."),
    ] = None,
    meter: Annotated[
        str | None, _option("AMOUNT", "The jackpot meter at the showdown. Default: the seed.")
    ] = None,
    bonus: Annotated[str | None, _option("AMOUNT", "The bonus bet.")] = None,
    fortune: Annotated[str | None, _option("AMOUNT", help="The Fortune bet.")] = None,
    insurance: Annotated[str | None, _option("AMOUNT", "The insurance bet.")] = None,
    board: Annotated[str, _option("CARDS", "The shared cards, in a game that has them.")] = "",
    move: Annotated[
        list[str] | None, _option("NAME", "A decision, such as fold; once for each, in order.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rule on a hand: what each wager wins or loses, and why."""
    from housepoker import load_rules, table
    from housepoker.games.family import family_of

    first, named = _side_bets(side_bet or [])
    rules = load_rules(game)
    ruling = table.settle(
        rules,
        player=player,
        dealer=dealer,
        ante=ante,
        fold=fold,
        discard=discard,
        draw=draw,
        front=front,
        banker=banker,
        side_bet=first,
        side_bets=named,
        meter=meter,
        bonus=bonus,
        fortune=fortune,
        insurance=insurance,
        board=board,
        moves=move or (),
    )
    if as_json:
        output.print_json(ruling.to_json())
    else:
        _show(ruling, {bet.name: bet.title for bet in family_of(rules).side_bets})


def _side_bets(given: list[str]) -> tuple[str | None, list[tuple[str, str | None]]]:
    """The stake that came without a name, and the names with their stakes."""
    first, named = None, []
    for text in given:
        name, equals, stake = text.partition("=")
        if equals or not re.fullmatch(r"[\W\d_]*([0-9][eE][-+]?[0-9]+)?", name):
            named.append((name, stake if equals else None))
        else:
            first = text
    return first, named


def _show(ruling: Ruling, titles: dict[str, str]) -> None:
    from rich.text import Text

    from housepoker.money import display_amount

    def net(cents: int, style: str = "") -> Text:
        colour = "green" if cents > 0 else "red" if cents < 0 else "default"
        return Text(display_amount(cents, sign=True), f"{style} {colour}")

    console = output.console()
    hands = output.table("Hand", "Cards", "Holds")
    hands.columns[0].no_wrap = hands.columns[1].no_wrap = True
    for hand in ruling.hands:
        hands.add_row(hand.label.capitalize(), output.cards_text(hand.cards), hand.name)
    console.print(hands)
    console.print()
    wagers = output.table("Wager", ">Stake", ">Net", "Why")
    for result in ruling.wagers:
        stake = display_amount(result.stake_cents) if result.stake_cents else ""
        wagers.add_row(
            Text(titles.get(result.wager) or result.wager.replace("_", " ").capitalize()),
            stake,
            net(result.net_cents),
            result.reason,
        )
    wagers.add_row(Text("Total", "bold"), "", net(ruling.net_cents, "bold"), "")
    console.print(wagers)
