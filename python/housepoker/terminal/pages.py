"""Pages of text that both kinds of table show: rounds, cash, pay tables and rules.

Everything is `Text`, never a string, so that no name from a rule file is read as markup.
"""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from housepoker.cards import Card
from housepoker.money import display_amount
from housepoker.rules import Rules, describe
from housepoker.rules.sections import amount, section
from housepoker.table import RoundView, View
from housepoker.table.views import CardsView
from housepoker.terminal import wording
from housepoker.terminal.history_files import CashEntry
from housepoker.terminal.output import HEADING, cards_text, facts, sections_text, table
from housepoker.terminal.wording import own_hands, own_net_cents

GAP = Text()


def net_text(cents: int) -> Text:
    colour = "green" if cents > 0 else "red" if cents < 0 else "dim"
    return Text(display_amount(cents, sign=True), colour)


def hands_report(round_: RoundView) -> Table:
    """The cards that the player may see. Other seats appear once the round is over."""
    several = len(own_hands(round_)) > 1
    shared = (("Dealer", round_.dealer), ("Board", round_.board))
    rows = [(name, _held(held)) for name, held in shared if held and held.cards]
    for hand in round_.hands:
        name = hand.player_name if not hand.yours else f"Box {hand.box}" if several else "You"
        name += " (bank)" * (hand.seat == round_.banker)
        if hand.yours:
            rows.append((name, _held(hand.held)))
        elif hand.net_cents is not None:
            rows.append((name, _held(hand.held) + "  " + net_text(hand.net_cents)))
    return facts(rows)


def _held(held: CardsView) -> Text:
    faces = (cards_text(Card(c) if c else "??" for c in group.cards) for group in held.groups)
    names = " | ".join(group.name for group in held.groups if group.name)
    return Text(" | ").join(faces) + f"  {names}".rstrip()


def results_report(view: View, round_: RoundView) -> RenderableType:
    """Which hand beat which, and what each wager made."""
    results = wording.results(view, round_)
    rows = (
        (
            label,
            display_amount(r.stake_cents) * bool(r.stake_cents),
            net_text(r.net_cents),
            r.reason,
        )
        for label, r in results
    )
    reasons = wording.comparisons(round_, but=[result.reason for _, result in results])
    return Group(*map(Text, reasons), table("<Wager", ">Stake", ">Net", "Why", rows=rows))


def game_history(view: View, rounds: Iterable[RoundView]) -> RenderableType:
    """Each round's cards, choices and result."""
    parts: list[RenderableType] = []
    for round_ in rounds:
        boxes = {hand.box for hand in own_hands(round_)}
        moves = ", ".join(
            f"{move.decision} {wording.symbols(move.cards)}".rstrip()
            + f" on box {move.box}" * (len(boxes) > 1)
            for move in round_.moves
            if move.box in boxes
        )
        net = net_text(own_net_cents(round_))
        title = Text.assemble((f"Round {round_.number}  ", HEADING), net, f"  {moves}")
        parts += [title, hands_report(round_), results_report(view, round_), GAP]
    return Group(*parts[:-1]) if parts else Text("No round has been played yet.")


def cash_history(entries: Sequence[CashEntry], opening_cents: int) -> RenderableType:
    """Every change of the balance."""
    if not entries:
        return Text(f"The balance is still {display_amount(opening_cents)}.")
    rows = (
        (str(round_), reason.capitalize(), wager, net_text(cents), display_amount(balance))
        for round_, reason, wager, cents, balance in entries
    )
    return table(">Round", "What", "Wager", ">Change", ">Balance", rows=rows)


def pay_tables(view: View) -> RenderableType:
    parts: list[RenderableType] = [Text(wording.limits(view))]
    if view.max_payout_cents:
        parts.append(Text(f"Maximum payout: {amount(view.max_payout_cents)}."))
    if view.meter:
        parts.append(Text(f"Jackpot: {display_amount(view.meter.cents)} {view.meter.currency}."))
    for wager in view.wagers:
        if rows := [(line.label, line.pays) for line in wager.paytable]:
            parts += [GAP, table(wager.title or wager.label, ">Prize", rows=rows)]
    return Group(*parts)


def rules_page(rules: Rules) -> RenderableType:
    return sections_text([section(rules.title, rules.description), *describe(rules)])
