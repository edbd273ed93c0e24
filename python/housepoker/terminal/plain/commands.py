"""Reading the lines that a player types or pipes."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import TextIO

from housepoker import table
from housepoker.cards import parse_cards
from housepoker.errors import InputError
from housepoker.money import format_amount
from housepoker.table import Action, View

MAX_LINE = 1_000

_BARE: dict[str, Action] = {
    "deal": table.Deal(),
    "undo": table.Undo(),
    "clear": table.ClearBets(),
    "double": table.Double(),
    "rebet": table.Rebet(),
    "again": table.RebetAndDeal(),
    "double and deal": table.DoubleAndDeal(),
    "fold": table.Fold(),
    "raise": table.Raise(),
    "house way": table.SetHouseWay(),
    "bank": table.AcceptBank(),
    "decline": table.DeclineBank(),
}
_REQUESTS = (
    *("hint", "auto", "show", "balance", "paytable", "history", "cash", "rules", "help", "quit"),
)
_SIDE_BETS = ("progressive", "bonus", "fortune", "insurance")
_OTHER_NAMES = {
    "bet": "b, ante",
    "progressive": "jackpot",
    "deal": "d, f2",
    "clear": "c, clear bets",
    "rebet": "f1, same, same bet, same bet again",
    "again": "a, rebet and deal, rebet deal",
    "double and deal": "double deal",
    "fold": "f, f3, surrender",
    "raise": "r, f4, call",
    "exchange": "e, swap, discard",
    "set": "front, set hand",
    "house way": "w, way, hw, house, houseway",
    "bank": "y, yes, accept, accept bank",
    "decline": "n, no, pass, decline bank",
    "chip": "add, add chip",
    "side": "side bet",
    "hint": "h",
    "paytable": "p, pays, pay table",
    "history": "game history",
    "cash": "cash history",
    "help": "?, f10",
    "quit": "q, f12, exit, leave",
}
_COMMANDS = ("bet", "chip", "side", "exchange", "set", *_SIDE_BETS, *_BARE, *_REQUESTS)
_NAMES = {name: name for name in _COMMANDS} | {
    other: name for name, others in _OTHER_NAMES.items() for other in others.split(", ")
}
_LONGEST_NAME = 3
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_QUOTES = "\"'“”‘’"  # noqa: RUF001
_CURRENCY_SIGNS = "$€£"


def read_lines(stream: TextIO) -> Iterator[str]:
    """Lines as they arrive, in UTF-8 or marked UTF-16. One that is too long comes cut short."""
    buffer = getattr(stream, "buffer", None)
    if not isinstance(buffer, io.BufferedReader):
        yield from _bounded_lines(stream)
        return
    wide = buffer.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoded = io.TextIOWrapper(buffer, "utf-16" if wide else "utf-8", errors="replace")
    try:
        yield from _bounded_lines(decoded)
    finally:
        decoded.detach()


def _bounded_lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_LINE + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_LINE + 1) if len(line) > MAX_LINE else ""


def tidy(line: str) -> str:
    """The command on a line, without its comment. Empty if there is none."""
    if len(line) > MAX_LINE:
        raise InputError(f"the line is longer than {MAX_LINE:,} characters")
    text = line.translate(_INVISIBLE).partition("#")[0]
    return " ".join(text.split()).strip(f" ,;{_QUOTES}")


def parse(text: str, view: View) -> Action | str:
    """The action that a tidy line asks for, or the name of a request such as ``hint``."""
    words = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text.lower().replace("&", " and ")).split()
    words = [bare for word in words if (bare := word.strip(f",:{_QUOTES}"))]
    if words and _is_amount(words[0]):
        words.insert(0, "bet")
    name, rest = _command(words or [text])
    if name in ("bet", "chip", "side", *_SIDE_BETS):
        return _placement(name, rest, view)
    if name == "exchange":
        return table.Exchange(_cards(rest, view, 1, "exchange takes one of your cards")[0])
    if name == "set":
        return table.SetHand(_cards(rest, view, 2, "set takes the two cards for the front"))
    if rest:
        raise InputError(f"{name!r} takes nothing after it, but {' '.join(rest)[:40]!r} follows")
    return _BARE.get(name, name)


def _is_amount(word: str) -> bool:
    return re.match(rf"[-+{_CURRENCY_SIGNS}]?\.?\d", word) is not None


def _command(words: list[str]) -> tuple[str, list[str]]:
    for length in range(_LONGEST_NAME, 0, -1):
        if name := _NAMES.get(" ".join(words[:length])):
            return name, words[length:]
    word = words[0]
    fitting = [name for name in _COMMANDS if _abbreviates(word, name)] or sorted(
        {name for known, name in _NAMES.items() if _abbreviates(word, known)}
    )
    if len(fitting) == 1:
        return fitting[0], words[1:]
    if fitting:
        raise InputError(f"{word!r} could be {' or '.join(fitting)}: type more of it")
    nearest = get_close_matches(word[:40], _NAMES, n=1, cutoff=0.7)
    advice = f"did you mean {nearest[0]!r}?" if nearest else "'help' lists the commands"
    raise InputError(f"{word[:40]!r} is not a command: {advice}")


def _abbreviates(word: str, known: str) -> bool:
    return known.isalpha() and known.startswith(word)


def _placement(name: str, words: list[str], view: View) -> Action:
    sides = [wager.wager for wager in view.wagers[1:]]
    if name == "side" and not sides:
        raise InputError("this game has no side bet")
    wager = sides[0] if name == "side" else name if name in _SIDE_BETS else "ante"
    amounts, box = [], None
    rest = iter(word for word in words if word != "on" and word not in _CURRENCY_SIGNS)
    for word in rest:
        if word == "box":
            number = next(rest, "")
            if box is not None or not re.fullmatch("[0-9]{1,3}", number):
                raise InputError("name one box by its number, as in 'bet 10 box 2'")
            box = int(number)
        elif wager == "ante" and _NAMES.get(word) in _SIDE_BETS:
            wager = _NAMES[word]
        elif word != "ante":
            amounts.append(word.strip(_CURRENCY_SIGNS))
    kind = table.AddChip if name == "chip" else table.Bet
    if len(amounts) > 1:
        raise InputError(f"{name} takes one amount, not {' '.join(amounts)[:40]!r}")
    if amounts:
        return kind.of(amounts[0], wager, box)
    offered = next((offer for offer in view.wagers if offer.wager == wager), view.wagers[0])
    if offered.wager == wager and offered.minimum_cents != offered.maximum_cents:
        raise InputError(
            f"{name} needs an amount, as in '{name} {format_amount(offered.minimum_cents)}'"
        )
    return kind(cents=offered.minimum_cents, wager=wager, box=box)


def _cards(words: Sequence[str], view: View, count: int, usage: str) -> tuple[str, ...]:
    """Cards by name, or by their places in the hand as it was printed."""
    if not view.hand:
        raise InputError("you have no hand to play: bet and deal first")
    held = view.hand.held.cards
    places = " ".join(words).replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,3}", place) for place in places):
        return tuple(map(str, parse_cards(" ".join(words), count=count)))
    if len(places) != count or not all(1 <= int(place) <= len(held) for place in places):
        raise InputError(f"{usage}, by name or by place from 1 to {len(held)}")
    return tuple(str(held[int(place) - 1]) for place in places)


def usage(view: View, *, boxes: bool, exchange: bool, banking: bool) -> list[tuple[str, str]]:
    """The commands of this game, and what each does."""
    box = " [box N]" if boxes else ""
    stud = view.family == "stud"
    rows = [(f"bet AMOUNT{box}", f"Set the {view.wagers[0].label.lower()}.")]
    for wager in view.wagers[1:]:
        amount = " AMOUNT" * (wager.minimum_cents != wager.maximum_cents)
        rows.append((f"{wager.wager}{amount}{box}", f"Set the {wager.wager} bet."))
    rows += [
        (f"chip AMOUNT [WAGER]{box}", "Add to a bet."),
        ("undo, clear, double, rebet", "Change the bets on the felt."),
        ("deal", "Deal the cards."),
        ("again, double and deal", "Repeat or double the last bet, and deal."),
    ]
    optional = [
        (stud, "raise, fold", "Play the hand."),
        (exchange, "exchange CARD", "Buy a card for this one, named or by its place."),
        (not stud, "set CARD CARD", "Put these in front, named or by their places."),
        (not stud, "house way", "Set the cards as the dealer would."),
        (banking, "bank, decline", "Answer the offer of the bank."),
    ]
    return [
        *rows,
        *((command, text) for offered, command, text in optional if offered),
        ("hint, auto", "Show the best move, or make it."),
        ("show, balance, paytable, rules", "Look at the table."),
        ("history, cash", "The rounds so far, and each change of the balance."),
        ("quit", "Finish an open round, and leave."),
    ]
