"""Pages of text that both kinds of table show: rounds, cash, pay tables and rules.

Everything is `Text`, never a string, so that no name from a rule file is read as markup.
"""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from housepoker.cards import Card
from housepoker.money import display_amount
from housepoker.rules import Rules, describe
from housepoker.table import HandView, RoundView, View
from housepoker.table.views import CardsView
from housepoker.terminal import printing
from housepoker.terminal.history_files import CashEntry
from housepoker.terminal.wording import (
    comparisons,
    limits,
    own_hands,
    own_net_cents,
    short,
    symbols,
    wager_label,
)

GAP = Text()
HEADING = "bold yellow"


def net_text(cents: int) -> Text:
    colour = "green" if cents > 0 else "red" if cents < 0 else "dim"
    return Text(display_amount(cents, sign=True), colour)


def grid(headings: Iterable[str], rows: Iterable[Iterable[str | Text]]) -> Table:
    table = printing.table(*headings)
    for column in table.columns:
        column.header = Text(str(column.header))
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def hands_report(round_: RoundView) -> Table:
    """The cards that the player may see. Other seats appear once the round is over."""
    several = len(own_hands(round_)) > 1
    rows = [("Dealer", _held(round_.dealer))] if round_.dealer.cards else []
    if round_.board:
        rows.append(("Board", _faces(round_.board.cards)))
    for hand in round_.hands:
        if hand.yours or round_.status != "in_play":
            name = hand.player_name if not hand.yours else f"Box {hand.box}" if several else "You"
            line = _held(hand.held)
            if not hand.yours:
                line = Text.assemble(line, "  ", net_text(hand.net_cents or 0))
            rows.append((f"{name} (bank)" if hand.seat == round_.banker else name, line))
    return printing.facts(rows)


def _faces(cards: Iterable[str | None]) -> Text:
    hidden = Text("??", "dim")
    return Text(" ").join(printing.cards_text([Card(card)]) if card else hidden for card in cards)


def _held(held: CardsView) -> Text:
    names = " | ".join(group.name for group in held.groups if group.name)
    cards = Text(" | ").join(_faces(group.cards) for group in held.groups)
    return Text.assemble(cards, f"  {names}" if names else "")


def results_report(view: View, round_: RoundView) -> RenderableType:
    """Which hand beat which, and what each wager made."""
    hands = own_hands(round_)

    def rows(hand: HandView) -> Iterator[tuple[str | Text, ...]]:
        for result in hand.results:
            label = wager_label(view, result.wager)
            label = f"{label}, box {hand.box}" if len(hands) > 1 else label
            stake = display_amount(result.stake_cents) if result.stake_cents else ""
            yield label, stake, net_text(result.net_cents), result.reason

    table = grid(("Wager", ">Stake", ">Net", "Why"), (row for hand in hands for row in rows(hand)))
    table.columns[0].no_wrap = True
    return Group(*map(Text, comparisons(round_, repeat=False)), table)


def game_history(view: View, rounds: Iterable[RoundView]) -> RenderableType:
    """Each round's cards, choices and result."""
    parts: list[RenderableType] = []
    for round_ in rounds:
        title = Text.assemble(
            (f"Round {round_.number}  ", HEADING),
            net_text(own_net_cents(round_)),
            f"  {_choices(round_)}",
        )
        parts += [title, hands_report(round_), results_report(view, round_), GAP]
    return Group(*parts[:-1]) if parts else Text("No round has been played yet.")


def _choices(round_: RoundView) -> str:
    boxes = {hand.box for hand in own_hands(round_)}
    moves = []
    for move in round_.moves:
        if move.box in boxes:
            words = (move.decision, symbols(move.cards), f"on box {move.box}" * (len(boxes) > 1))
            moves.append(" ".join(filter(None, words)))
    return ", ".join(moves)


def cash_history(entries: Sequence[CashEntry], opening_cents: int) -> RenderableType:
    """Every change of the balance."""
    if not entries:
        return Text(f"The balance is still {display_amount(opening_cents)}.")
    rows = (
        (str(round_), reason.capitalize(), wager, net_text(cents), display_amount(balance))
        for round_, reason, wager, cents, balance in entries
    )
    return grid((">Round", "What", "Wager", ">Change", ">Balance"), rows)


def pay_tables(view: View) -> RenderableType:
    parts: list[RenderableType] = [Text(limits(view))]
    if view.max_payout_cents:
        parts.append(Text(f"Maximum payout: {short(view.max_payout_cents)}."))
    if view.meter:
        parts.append(Text(f"Jackpot: {display_amount(view.meter.cents)} {view.meter.currency}."))
    for wager in view.wagers:
        if rows := [(line.label, line.pays) for line in wager.paytable]:
            parts += [GAP, grid((wager.title or wager.label, ">Prize"), rows)]
    return Group(*parts)


def rules_page(rules: Rules) -> RenderableType:
    parts: list[RenderableType] = [Text(rules.title, HEADING)]
    if rules.description:
        parts.append(Text(rules.description))
    for section in describe(rules):
        parts += [GAP, Text(section.title, HEADING), Text(" ".join(section.sentences))]
        for title, (first, *rest), rows in section.tables:
            mark = ">" if len(rest) == 1 else ""
            parts += [GAP, grid((title or first, *(mark + heading for heading in rest)), rows)]
    return Group(*parts)
