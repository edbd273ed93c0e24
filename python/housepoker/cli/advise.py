"""`housepoker advise`."""

from typing import TYPE_CHECKING, Annotated

import typer

from housepoker.cli import output
from housepoker.cli.options import Ante, Banker, CardsArgument, Game, Json

if TYPE_CHECKING:
    from housepoker.analysis.advice import Advice, PaiGowOption, StudOption

_WIDTH_WITH_SHARES = 76


def advise(
    game: Game,
    cards: CardsArgument,
    up: Annotated[
        str | None, typer.Option(metavar="CARD", help="Stud: the dealer's upcard.")
    ] = None,
    seen: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Cards that the dealer cannot hold.")
    ] = None,
    dealer: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="Cards that the dealer holds; in Pai Gow, all seven."),
    ] = None,
    discarded: Annotated[
        str | None, typer.Option(metavar="CARD", help="The card given up in an exchange.")
    ] = None,
    banker: Banker = False,
    ante: Ante = None,
    json: Json = False,
) -> None:
    """Rank every choice with a hand by its exact value."""
    from housepoker.analysis import advice as advisor
    from housepoker.rules import load_rules

    rules = load_rules(game)
    advice = advisor.advise(
        rules, cards, up=up, seen=seen, dealer=dealer, discarded=discarded, banker=banker, ante=ante
    )
    if json:
        output.print_json(advice.to_dict())
    elif isinstance(advice.best, advisor.PaiGowOption):
        _print_settings(advice, blind=not dealer and getattr(rules, "dealer_face_up", False))
    else:
        _print_moves(advice, blind=up is None and not dealer)


def _print_settings(advice: "Advice[PaiGowOption]", *, blind: bool) -> None:
    best = advice.best
    hands = best.wins + best.pushes + best.losses
    console = output.console()
    shares = (">Win", ">Push", ">Loss") if console.width >= _WIDTH_WITH_SHARES else ()
    table = output.table("<Front", "<Back", ">Value", *shares, "")
    for option in advice.options:
        counts = (option.wins, option.pushes, option.losses) if shares else ()
        table.add_row(
            output.cards_text(option.front),
            output.cards_text(option.back),
            f"{option.ev:+.4f}",
            *(f"{count / hands:.2%}" for count in counts),
            "house way" if option.house_way else "",
        )
    console.print(f"Best: {best.front_name} in front, {best.back_name} behind", style="bold")
    against = f"{hands:,} dealer hands" if hands > 1 else "the dealer's hand"
    unseen = " The dealer's face-up cards were not given (--dealer)." if blind else ""
    console.print(f"Values are per unit staked, against {against}.{unseen}\n", style="dim")
    console.print(table)
    cost = f"gives up {advice.house_way_cost:.4%} of the stake"
    console.print(f"\nThe house way {cost if advice.house_way_cost else 'gives up nothing'}.")
    console.print(f"Its rule: {advice.house_way_rule}", style="dim")


def _print_moves(advice: "Advice[StudOption]", *, blind: bool) -> None:
    from rich.text import Text

    from housepoker.hands import evaluate

    table = output.table("<Move", ">Value", ">Behind the best")
    moves = []
    for option in advice.options:
        discard = output.cards_text([] if option.discard is None else [option.discard])
        moves.append(Text.assemble(option.action, " " if discard else "", discard))
        behind = advice.best.ev - option.ev
        table.add_row(moves[-1], f"{option.ev:+.4f}", f"{behind:.4f}" if behind else "")
    console = output.console()
    console.print(
        Text.assemble("Best with ", str(evaluate(advice.cards)), ": ", moves[0]), style="bold"
    )
    upcard = " No upcard was given (--up), so every one is averaged over." if blind else ""
    console.print(f"Values are in antes, for the main bet.{upcard}\n", style="dim")
    console.print(table)
