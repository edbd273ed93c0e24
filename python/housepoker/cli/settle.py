"""``housepoker settle``: a ruling on one hand."""

import re

import typer

import housepoker as hp
from housepoker.cli import options
from housepoker.cli.options import call, flag, named_stakes, option
from housepoker.terminal import output


def settle(
    context: typer.Context,
    game: str = options.GAME,
    player: str = option("CARDS", "The player's cards, as dealt.", ...),
    dealer: str = option("CARDS", "The dealer's cards, in a game that has them.", ""),
    ante: str | None = options.ANTE,
    fold: bool = flag("--fold", "Fold instead of raising."),
    discard: str | None = option("CARDS", "The cards given up, with --draw."),
    draw: str | None = option("CARDS", "The cards bought in their place."),
    front: str | None = option("CARDS", "The two cards in front. Default: the house way."),
    banker: bool = options.BANKER,
    side_bet: list[str] | None = option(
        "NAME[=STAKE]", "A side bet; once for each. A stake alone is on the game's first."
    ),
    meter: str | None = option("AMOUNT", "The jackpot meter at the showdown. Default: the seed."),
    bonus: str | None = option("AMOUNT", "The bonus bet."),
    fortune: str | None = option("AMOUNT", "The Fortune bet."),
    insurance: str | None = option("AMOUNT", "The insurance bet."),
    board: str = option("CARDS", "The shared cards, in a game that has them.", ""),
    moves: list[str] | None = option(
        "NAME", "A decision, such as fold; once for each, in order.", None, "--move"
    ),
    as_json: bool = options.JSON,
) -> None:
    """Rule on a hand: what each wager wins or loses, and why."""
    from housepoker.games.family import family_of

    bets, rules = side_bet or [], hp.load_rules(game)
    first = next(filter(_is_stake, reversed(bets)), None)
    named = named_stakes([bet for bet in bets if not _is_stake(bet)])
    ruling = call(
        hp.settle, context, game=rules, side_bet=first, side_bets=named, moves=moves or ()
    )
    if as_json:
        output.print_json(ruling.to_json())
    else:
        _show(ruling, {bet.name: bet.title for bet in family_of(rules).side_bets})


def _is_stake(text: str) -> bool:
    """Whether it is an amount, even a wrong one, with no bet's name."""
    return "=" not in text and bool(re.fullmatch(r"[\W\d_]*([0-9][eE][-+]?[0-9]+)?", text))


def _show(ruling: "hp.Ruling", titles: dict[str, str]) -> None:
    from rich.text import Text

    from housepoker.money import display_amount
    from housepoker.rules.sections import line_name

    def net(cents: int, style: str = "") -> Text:
        colour = "green" if cents > 0 else "red" if cents < 0 else "default"
        return Text(display_amount(cents, sign=True), f"{style} {colour}")

    hands = output.table("<Hand", "<Cards", "Holds")
    for hand in ruling.hands:
        hands.add_row(hand.label.capitalize(), output.cards_text(hand.cards), hand.name)
    wagers = output.table("Wager", ">Stake", ">Net", "Why")
    for result in ruling.wagers:
        stake = display_amount(result.stake_cents) if result.stake_cents else ""
        title = titles.get(result.wager) or line_name(result.wager)
        wagers.add_row(title, stake, net(result.net_cents), result.reason)
    wagers.add_row(Text("Total", "bold"), "", net(ruling.net_cents, "bold"), "")
    output.console().print(hands, "", wagers)
