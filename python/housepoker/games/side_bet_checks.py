"""Refusing a side bet that has no sense in its game."""

from collections.abc import Collection

from housepoker.games.layout import Layout
from housepoker.rules.conditions import Conditions
from housepoker.rules.faults import BadKeyError
from housepoker.rules.schema import Rules
from housepoker.rules.side_bets import Bet, Line

_FLOP = 3
_TAKEN = (
    *("ante", "bank", "commission", "envy", "exchange"),
    *("jackpot", "main", "progressive", "raise", "total"),
)
"""What tables, rulings and simulations call other things."""


def check_side_bets(rules: Rules, layout: Layout) -> None:
    taken = {*_TAKEN, *(wager for spot in layout.spots for wager in (spot.wager, *spot.results))}
    own = rules.own_side_bets() if rules.side_bets else {}
    meters = [f"the {name} bet" for name, bet in own.items() if bet.meter]
    for name, bet in rules.side_bets.items():
        place = f"side_bets.{name}"
        if name in own:
            raise BadKeyError(
                place, f"the game has this bet already; add {name} = false, or rename"
            )
        if name in taken:
            raise BadKeyError(place, "this name is taken by a wager of the game; choose another")
        meters += [place] * bool(bet.meter)
        if len(meters) > 1:
            raise BadKeyError(f"{place}.meter", f"a game has one meter, and {meters[0]} has it")
        if bet.fold_forfeits and all(command.type != "fold" for command in layout.commands):
            raise BadKeyError(f"{place}.fold_forfeits", "this game has no fold; remove the key")
        _count(layout, bet.cards, place)
        for line_name, line in bet.lines.items():
            _check_line(layout, bet, line, f"{place}.lines.{line_name}")


def _check_line(layout: Layout, bet: Bet, line: Line, place: str) -> None:
    read: set[str] = set()
    for key, cards, conditions in bet.clauses(line):
        where = f"{place}.{key}" if key else place
        _check_conditions(layout, conditions, _count(layout, cards, where), where)
        read.update(source.split(":")[0] for source in cards)
    if line.envy_cents and "player" not in read:
        raise BadKeyError(f"{place}.envy", "the line must be on a player's cards to earn envy")


def _check_conditions(layout: Layout, conditions: Conditions, count: int, place: str) -> None:
    for key, pattern in (("", conditions), (".beside", conditions.beside)):
        if pattern and pattern.joker is not None and layout.deck_size == 52:
            raise BadKeyError(f"{place}{key}.joker", "this game has no joker; remove the key")
    if conditions.beside and count < 4:
        raise BadKeyError(f"{place}.beside", f"{count} cards leave none beside the hand")


def _count(layout: Layout, sources: tuple[str, ...], place: str) -> int:
    """How many cards these are together."""
    try:
        cards = [card for source in sources for card in _places(layout, source, sources)]
        if len(set(cards)) < len(cards):
            raise ValueError("names some cards twice")
    except ValueError as error:
        raise BadKeyError(f"{place}.cards", str(error)) from None
    return len(cards)


def _places(layout: Layout, source: str, pool: Collection[str]) -> list[tuple[str, int]]:
    sizes = {
        "player": layout.hand_cards,
        "dealer": layout.dealer_cards,
        "board": layout.board_cards,
    }
    groups = {f"dealer:{group.group}": group.size for group in layout.groups}
    source = {"flop": f"board:{_FLOP}"}.get(source, source)
    owner, _, part = source.partition(":")
    if not sizes.get(owner, layout.dealer_cards):
        raise ValueError("this game has no " + ("board" if owner == "board" else "dealer's hand"))
    if source == "upcard":
        if not layout.dealer_shows:
            raise ValueError("in this game the dealer shows no card")
        return [("dealer", layout.dealer_cards - 1 - n) for n in range(layout.dealer_shows)]
    if source == "loser" or part.isalpha():
        if source != "loser" and source not in groups:
            raise ValueError(f"in this game the dealer sets no {part} hand")
        clashing = ("dealer", "upcard") if part else ("",)
        if any(other != source and other.startswith(clashing) for other in pool):
            raise ValueError(f"{source} cannot be pooled with cards that it may include")
        size = groups.get(source) or max(sizes["player"], sizes["dealer"]) + sizes["board"]
        return [(source, n) for n in range(size)]
    if int(part or 0) > sizes[owner]:
        raise ValueError(f"in this game the {owner} has only {sizes[owner]} cards")
    return [(owner, n) for n in range(int(part or sizes[owner]))]
