"""Reading the lines that a player types or pipes."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import TextIO

from housepoker import table
from housepoker.cards import parse_cards
from housepoker.errors import InputError
from housepoker.games.layout import Command
from housepoker.money import format_amount
from housepoker.rules.sections import amount
from housepoker.table import Action, View, action_from_json, action_kinds
from housepoker.terminal.moves import action_for, choices_of, hand_in_play, sizes_of

MAX_LINE = 1_000

# The commands of every game: the type of action, if the command is one, and other spellings.
_COMMANDS = {
    "bet": ("", "b, ante"),
    "chip": ("", "add, add chip"),
    "side": ("", "side bet"),
    "deal": ("deal", "d, f2"),
    "undo": ("undo", "u"),
    "clear": ("clear_bets", "c, clear bets"),
    "double": ("double", "x"),
    "rebet": ("rebet", "f1, same, same bet, same bet again"),
    "again": ("rebet_and_deal", "a, rebet and deal, rebet deal"),
    "double and deal": ("double_and_deal", "double deal"),
    "bank": ("accept_bank", "y, yes, accept, accept bank"),
    "decline": ("decline_bank", "n, no, pass, decline bank"),
    "hint": ("", "h"),
    "paytable": ("", "p, pays, pay table"),
    "history": ("", "game history"),
    "cash": ("", "cash history"),
    "help": ("", "?, f10"),
    "quit": ("", "q, f12, exit, leave"),
    **{request: ("", request) for request in ("auto", "show", "balance", "rules")},
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_QUOTES = "\"'“”‘’"  # noqa: RUF001
_CURRENCY_SIGNS = "$€£"


def read_lines(stream: TextIO) -> Iterator[str]:
    """Lines as they arrive, in UTF-8 or UTF-16. One that is too long comes cut short."""
    buffer = getattr(stream, "buffer", None)
    if not isinstance(buffer, io.BufferedReader):
        yield from _bounded_lines(stream)
        return
    decoded = io.TextIOWrapper(buffer, json.detect_encoding(buffer.peek(4)), errors="replace")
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
    words, names = _words(text), _names(view)
    if words and words[0] not in names and re.match(rf"[-+{_CURRENCY_SIGNS}]?\.?\d", words[0]):
        words.insert(0, "bet")
    name, rest = _command(words or [text], names)
    moves = {_typed(command)[0]: command for command in view.layout.commands}
    if name in moves and (view.hand or name not in _COMMANDS):
        return _move(moves[name], rest, view)
    if name in ("bet", "chip", "side"):
        return _placement(name, rest, view)
    if name not in _COMMANDS:
        return _placement(name, [*name.split(), *rest], view)
    if rest:
        raise InputError(f"{name!r} takes nothing after it, but {' '.join(rest)[:40]!r} follows")
    return action_from_json({"type": kind}) if (kind := _COMMANDS[name][0]) else name


def _words(text: str) -> list[str]:
    spelt = re.sub(rf"(?<=\w)[{_QUOTES}](?=\w)", "", text.lower().replace("&", " and "))
    words = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", spelt).split()
    return [bare for word in words if (bare := word.strip(f",:{_QUOTES}"))]


def _side_bets(view: View) -> dict[str, str]:
    """From each spelling to its wager: the title, the name, and the name in words."""
    sides = view.wagers[1:]
    spellings = [
        *(("jackpot", side.wager) for side in sides if side.metered),
        *((side.label, side.wager) for side in sides),
        *((side.wager.replace("_", gap), side.wager) for side in sides for gap in "_- "),
    ]
    typed = {" ".join(_words(spelling)): wager for spelling, wager in spellings}
    return {spelling: wager for spelling, wager in typed.items() if spelling.strip("0123456789. ")}


def _typed(command: Command) -> list[str]:
    """What a game's move may be typed as, the usual name first."""
    others = getattr(action_kinds()[command.type], "typed_as", ())
    names = (*others, command.type, command.label, *command.keys)
    return [" ".join(_words(name)) for name in names]


def _names(view: View) -> dict[str, str]:
    """From every spelling to its command. With a hand in play, the game's moves come first."""
    names = {spelling: wager.replace("_", " ") for spelling, wager in _side_bets(view).items()}
    names |= {o: name for name, (_, others) in _COMMANDS.items() for o in others.split(", ")}
    names |= {name: name for name in _COMMANDS}
    moves = {name: typed[0] for typed in map(_typed, view.layout.commands) for name in typed}
    return names | moves if view.hand else moves | names


def _command(words: list[str], names: dict[str, str]) -> tuple[str, list[str]]:
    for length in range(len(words), 0, -1):
        if name := names.get(" ".join(words[:length])):
            return name, words[length:]
    word = words[0]
    begun = {known for known in names if known.isalpha() and known.startswith(word)}
    fitting = sorted(begun.intersection(names.values()) or {names[known] for known in begun})
    if len(fitting) == 1:
        return fitting[0], words[1:]
    if fitting:
        raise InputError(f"{word!r} could be {' or '.join(fitting)}: type more of it")
    nearest = get_close_matches(word[:40], names, n=1, cutoff=0.7)
    advice = f"did you mean {nearest[0]!r}?" if nearest else "'help' lists the commands"
    raise InputError(f"{word[:40]!r} is not a command in this game: {advice}")


def _placement(name: str, words: list[str], view: View) -> Action:
    sides = _side_bets(view)
    if name == "side" and not sides:
        raise InputError("this game has no side bet")
    wager = view.wagers[1].wager if name == "side" else "ante"
    text, box = " ".join(word for word in words if word not in _CURRENCY_SIGNS), None
    if found := re.search(r"\bbox ([0-9]{1,3})(?!\S)", text):
        text, box = text.replace(found[0], "", 1), int(found[1])
    for spelling in sorted(sides, key=len, reverse=True):
        if f" {spelling} " in f" {text} ":
            text, wager = f" {text} ".replace(f" {spelling} ", " ", 1), sides[spelling]
            break
    amounts = [word.strip(_CURRENCY_SIGNS) for word in text.split() if word not in ("on", "ante")]
    kind = table.AddChip if name == "chip" else table.Bet
    if "box" in amounts:
        raise InputError("name one box by its number, as in 'bet 10 box 2'")
    if len(amounts) > 1:
        raise InputError(f"{name} takes one amount, not {' '.join(amounts)[:40]!r}")
    if amounts:
        return kind.of(amounts[0], wager, box)
    limits = next(offer for offer in view.wagers if offer.wager == wager)
    if limits.minimum_cents != limits.maximum_cents:
        least = format_amount(limits.minimum_cents)
        raise InputError(f"{name} needs an amount, as in '{name} {least}'")
    return kind(cents=limits.minimum_cents, wager=wager, box=box)


def _move(command: Command, words: Sequence[str], view: View) -> Action:
    """Cards go by name, or by place in the hand as printed; a size of bet, by its amount."""
    held = [card for group in hand_in_play(view).held.groups for card in group.cards]
    name, text, count = _typed(command)[0], " ".join(words), command.pick
    if count:
        places = text.replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,3}", place) for place in places):
            named = parse_cards(text, count=None if command.pick_least else count)
            return action_for(view, command, [*map(str, named)])
        if len(places) not in command.picks or not all(1 <= int(n) <= len(held) for n in places):
            cards = f"{command.how_many} of your cards, by name or by place from 1 to {len(held)}"
            raise InputError(f"{name} takes {cards}")
        return action_for(view, command, [str(held[int(place) - 1]) for place in places])
    if not words and not sizes_of(view, command):
        return action_for(view, command)
    for choice in choices_of(view, command.type):
        cents = choice.cost_cents or 0
        amounts = (format_amount(cents), format_amount(cents).removesuffix(".00"), amount(cents))
        size = " ".join(_words(choice.label)[1:]) or None
        if text.strip(_CURRENCY_SIGNS) in (*amounts, size, size and size.replace("×", "x")):
            return action_from_json(choice.action)
    raise InputError(f"type one of: {offered(view)}")


def _with_cards(command: Command) -> str:
    return _typed(command)[0] + (" CARDS" if command.pick_least else " CARD" * command.pick)


def offered(view: View) -> str:
    """The moves that may be typed now, with what each costs."""
    moves = []
    for command in view.layout.commands:
        name = _with_cards(command)
        if sizes := sizes_of(view, command):
            moves += [f"{name} {amount(size.cost_cents or 0)}" for size in sizes]
        elif choices := choices_of(view, command.type):
            costs = {len(choice.cards): choice.cost_cents or 0 for choice in choices}
            each = (f"{n} for " * (len(costs) > 1) + amount(cents) for n, cents in costs.items())
            moves.append(f"{name} ({', '.join(each)})" if any(costs.values()) else name)
    return ", ".join(moves)


def usage(view: View, *, banking: bool) -> list[tuple[str, str]]:
    """The commands of this game, and what each does."""
    box = " [box N]" * (view.boxes_per_seat > 1 or view.box_count > view.seat_count)
    rows = [(f"bet AMOUNT{box}", f"Set the {view.wagers[0].label.lower()}.")]
    names = _names(view)
    for wager in view.wagers[1:]:
        name = wager.wager.replace("_", " ")
        # A command of the same name comes first.
        typed = f"side {name}" if name in _COMMANDS or names.get(name) != name else name
        stake = " AMOUNT" * (wager.minimum_cents != wager.maximum_cents)
        rows.append((f"{typed}{stake}{box}", f"Set the {name} bet."))
    return [
        *rows,
        (f"chip AMOUNT [WAGER]{box}", "Add to a bet."),
        ("undo, clear, double, rebet", "Change the bets on the felt."),
        ("deal", "Deal the cards."),
        ("again, double and deal", "Repeat or double the last bet, and deal."),
        *(
            (_with_cards(c), c.help + " By name, or by place." * bool(c.pick))
            for c in view.layout.commands
        ),
        *[("bank, decline", "Answer the offer of the bank.")] * banking,
        ("hint, auto", "Show the best move, or make it."),
        ("show, balance, paytable, rules", "Look at the table."),
        ("history, cash", "The rounds so far, and each change of the balance."),
        ("quit", "Finish an open round, and leave."),
    ]
