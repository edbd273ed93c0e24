"""Small pieces of text that both kinds of table share."""

from collections.abc import Collection, Iterable

from housepoker.cards import Card
from housepoker.rules.sections import amount
from housepoker.table import HandView, RoundView, View, WagerResult
from housepoker.table.views import WagerView


def symbols(cards: Iterable[str]) -> str:
    return " ".join(Card(card).symbol for card in cards)


def span(wager: WagerView) -> str:
    least, most = amount(wager.minimum_cents), amount(wager.maximum_cents)
    return least if least == most else f"{least}–{most}"


def wager_label(view: View, wager: str) -> str:
    labels = (each.label for each in view.wagers if each.wager == wager)
    return next(labels, capital(wager.replace("_", " ")))


def limits(view: View) -> str:
    return f"Limits: {', '.join(f'{w.label.lower()} {span(w)}' for w in view.wagers)}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    text = capital(text)
    return text if text.endswith((".", "?")) else f"{text}."


def own_hands(round_: RoundView | None) -> list[HandView]:
    return [hand for hand in round_.hands if hand.yours] if round_ else []


def own_net_cents(round_: RoundView | None) -> int:
    return sum(hand.net_cents or 0 for hand in own_hands(round_))


def comparisons(round_: RoundView | None, but: Collection[str] = ()) -> list[str]:
    """Why each of the player's hands won or lost."""
    hands = own_hands(round_)
    reasons = ((h.box, c.reason) for h in hands for c in h.comparisons if c.reason not in but)
    return [f"Box {box}: " * (len(hands) > 1) + reason for box, reason in reasons]


def results(view: View, round_: RoundView | None) -> list[tuple[str, WagerResult]]:
    """The player's, each with its wager's name."""
    hands = own_hands(round_)
    return [
        (wager_label(view, result.wager) + f", box {hand.box}" * (len(hands) > 1), result)
        for hand in hands
        for result in hand.results
    ]


def bank_offer(view: View) -> str | None:
    """The terms, if the player has to answer."""
    if view.phase != "bank_offer" or not view.bank:
        return None
    stake, cover = view.bank.stake_cents, view.bank.cover_cents
    others = f" and {amount(cover - stake)} against the other seats" if cover > stake else ""
    return f"Will you bank? You would stake {amount(stake)} against the dealer{others}."
