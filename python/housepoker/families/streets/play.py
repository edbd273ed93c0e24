"""Dealing and playing a game of streets."""

from collections.abc import Iterator, Mapping, Sequence

from housepoker._core import HandValue, evaluate
from housepoker.errors import InputError
from housepoker.families.streets import settle
from housepoker.families.streets.actions import Check, Play, TakeBack
from housepoker.families.streets.best_play import is_quick, rank_moves
from housepoker.families.streets.rules import ANTE_BONUS, StreetsRules
from housepoker.families.streets.tree import CHECK, FOLD, TAKE_BACK, Move, basic_choice, moves_of
from housepoker.games import layout
from housepoker.games.actions import Decision, Fold
from housepoker.games.family import Family
from housepoker.games.knowledge import Knowledge
from housepoker.games.layout import Command, Group, Layout, PayLine, Rank, Spot
from housepoker.games.moves import LegalMove, Turn
from housepoker.games.names import POKER_RANKS, making_cards, spoken
from housepoker.games.results import Showdown, Verdict, WagerResult
from housepoker.rules.levels import ORDERS, SIZES, Level, level_of, level_of_part
from housepoker.rules.prices import Price
from housepoker.rules.values import RANKS

_Cards = tuple[str, ...]
_GIVE_UP = (FOLD, TAKE_BACK)
_SHOWPIECES = {
    "five-card": ("Ts Js Qs Ks As", "9h Th Jh Qh Kh", "Kd Kc As Ad Ah"),
    "four-card": ("Kd Ac Ad Ah As", "9s Jh Qh Kh Ah"),
    "three-card": ("Td Jd Qd Kd Ad",),
}
_SHORT_HANDS = "3 and 4 cards"
_CATEGORIES = {"five-card": "Stud", "four-card": _SHORT_HANDS, "three-card": _SHORT_HANDS}


class Streets(Family[StreetsRules]):
    actions = (Fold, Check, Play, TakeBack)

    def __init__(self, rules: StreetsRules) -> None:
        self.street_moves = [list(moves_of(rules, street)) for _, street in rules.street_order]
        self.matched = {name: antes for name, antes in rules.opening.items() if name != "ante"}
        self._printed = _printed_tables(rules)
        if self._printed:
            title, self.paytable_wagers, _ = self._printed[0]
            self.paytable_title = f"{title} pays"
        self.category = "Shared cards" if rules.board_cards else _CATEGORIES[rules.order]
        shown = (cards.split()[-max(rules.player_cards, 2) :] for cards in _SHOWPIECES[rules.order])
        self.showpieces = tuple(map(" ".join, shown))
        super().__init__(rules)

    def lay_out(self) -> Layout:
        rules = self.rules
        spots = (
            Spot(name, rules.title_of(name), name == "ante", (name, *self._extras(name)))
            for name in rules.wager_order
        )
        return Layout(
            hand_cards=rules.player_cards,
            dealer_cards=rules.dealer_cards,
            dealer_shows=rules.dealer_up,
            board_cards=rules.board_cards,
            streets=tuple(street.board for _, street in rules.street_order),
            groups=(Group("hand", "Hand", rules.player_cards),),
            spots=tuple(spots),
            commands=tuple(self._commands()),
            motto=self._motto(),
            cloth="blue" if rules.board_cards else "green",
        )

    def _extras(self, wager: str) -> _Cards:
        return (ANTE_BONUS,) if wager == "ante" and self.rules.ante_bonus else ()

    def _commands(self) -> Iterator[Command]:
        made = {move.decision for moves in self.street_moves for move in moves}
        bets = bool(made - {FOLD, CHECK, TAKE_BACK})
        if FOLD in made:
            yield layout.FOLD
        if TAKE_BACK in made:
            yield Command("take_back", "Take back", ("Z",), "Take one bet back.")
        if CHECK in made:
            label = "Check" if bets else "Let it ride"
            yield Command("check", label, ("K",), "Play on with the stakes as they are.", not bets)
        if bets:
            yield Command("play", "Bet", ("F4", "R"), "Bet more, and play on.", main=True)

    def _motto(self) -> str:
        rules = self.rules
        if rules.wins_with:
            return f"Win with {spoken(rules.wins_with.words)} or better"
        if rules.qualifier:
            return f"Dealer qualifies with {spoken(rules.qualifier.words)} or better"
        ties = "" if rules.ties == "push" else f", and the {rules.ties} wins ties"
        return f"Dealer always qualifies{ties}"

    def paytable(self) -> list[PayLine]:
        """The first table, and below it the lines of any other under their wager's name."""
        return [
            PayLine(f"{wagers[0]}.{line}", f"{title}: {label.lower()}", pays)
            if place
            else PayLine(line, label, pays)
            for place, (title, wagers, table) in enumerate(self._printed)
            for line, label, pays in settle.rows(self.rules, table)
        ]

    def _value(self, cards: _Cards) -> HandValue:
        return evaluate(cards, self.rules.ranking)

    def _reaches(self, cards: _Cards, least: Level | None) -> bool:
        if least is None:
            return True
        whole = len(cards) >= SIZES[self.rules.order]
        level = level_of(self._value(cards)) if whole else level_of_part(cards)
        return settle.reaches(self.rules, level, least)

    def moves(self, turn: Turn) -> Iterator[LegalMove]:
        # The usual move, for a ruling that names none, is the least that plays on.
        moves = sorted(self.street_moves[turn.street], key=lambda move: move.decision in _GIVE_UP)
        for move in moves:
            if self._reaches(turn.cards + turn.board, move.needs):
                cents = move.antes * turn.ante_cents
                action, label = _action(move, turn.box), self._label(move)
                yield LegalMove(action, move.decision, wager=move.wager, cents=cents, label=label)

    def offers(self, known: Knowledge) -> list[LegalMove]:
        """The `moves` of a hand that is at no table."""
        street = self.layout.streets.index(len(known.board))
        turn = Turn(0, known.cards, known.stake_cents, known.earlier, street, known.board)
        actions = {move.decision: _action(move) for move in self.street_moves[street]}
        return [legal._replace(action=actions[legal.decision]) for legal in self.moves(turn)]

    def _label(self, move: Move) -> str | None:
        if move.decision == TAKE_BACK:
            return f"Take back {self.rules.title_of(move.wager or '')}"
        if move.wager:
            return f"Bet {move.antes}×"
        return next(each.label for each in self.layout.commands if each.type == move.decision)

    def refusal(self, turn: Turn, action: Decision) -> InputError | None:
        for move in self.street_moves[turn.street]:
            if move.needs and _action(move, getattr(action, "box", None)) == action:
                return InputError(f"a {move.decision} needs {spoken(move.needs.words)} or better")
        return None

    def is_finished(self, decisions: Sequence[str]) -> bool:
        moves = self.street_moves[len(decisions) - 1]
        return any(move.ends for move in moves if move.decision == decisions[-1])

    def basic(self, known: Knowledge) -> Decision:
        street = self.layout.streets.index(len(known.board))
        moves, cards = self.street_moves[street], known.cards + known.board
        choice = basic_choice(
            [(move.decision, move.needs) for move in moves],
            self.rules.street_order[street][1].basic,
            lambda least: self._reaches(cards, least),
        )
        return _action(moves[choice])

    def best(self, known: Knowledge) -> Sequence[Decision]:
        try:
            ranked = rank_moves(self.rules, known)
        except InputError:  # The position is too large to count.
            return (self.basic(known),)
        actions = {legal.decision: legal.action for legal in self.offers(known)}
        return [actions[decision] for decision in ranked]

    def stand_in(self, known: Knowledge) -> Sequence[Decision]:
        # The table does not wait for a game to be solved.
        return self.best(known) if is_quick(self.rules, known) else (self.basic(known),)

    def name(self, cards: _Cards, board: _Cards) -> tuple[str, _Cards]:
        cards += board
        if len(cards) >= SIZES[self.rules.order]:
            value = self._value(cards)
            return value.description, making_cards(value)
        category, ranks = level_of_part(cards)
        paired = {rank for rank in ranks if ranks.count(rank) > 1} or {ranks[0]}
        name = "two pair" if category == "two_pair" else Level(category, ranks[:1]).words
        return name, tuple(card for card in cards if RANKS.index(card[0]) in paired)

    def ranks(self) -> list[Rank]:
        size, found = SIZES[self.rules.order], []
        for category in reversed(ORDERS[self.rules.order]):
            name, cards, note = next(
                (rank.name, rank.cards, rank.note)
                for rank in POKER_RANKS
                if rank.name.lower() == Level(category).words
            )
            note = note.replace("Five", ("Three", "Four", "Five")[size - 3])
            found.append(Rank(name, cards[:size], note))
        return found

    def play_cents(self, ante_cents: int) -> int:
        """Of checking where that is free, or of the least bet that ends the betting."""
        spent = 0
        ends: list[int] = []
        for moves in self.street_moves:
            open_ = [move for move in moves if move.decision != FOLD and not move.needs]
            ends += (spent + move.antes for move in open_ if move.ends)
            spent += min((max(move.antes, 0) for move in open_ if not move.ends), default=0)
            if all(move.ends for move in open_):
                return min(ends) * ante_cents
        return min([spent, *ends]) * ante_cents

    def qualifies(self, dealer: _Cards, board: _Cards) -> bool:
        return not dealer or self._reaches(dealer + board, self.rules.qualifier)

    def judge(self, showdown: Showdown) -> Verdict:
        if showdown.folded:
            return Verdict(FOLD, "A fold gives up the main wagers.")
        dealer = self._value(showdown.opponent + showdown.board) if showdown.opponent else None
        player = self._value(showdown.cards + showdown.board)
        return settle.judge(self.rules, player, dealer, showdown.names[0])

    def pay(self, verdict: Verdict, stakes_cents: Mapping[str, int]) -> list[WagerResult]:
        return settle.pay(self.rules, verdict, stakes_cents)


def _printed_tables(rules: StreetsRules) -> list[tuple[str, _Cards, Mapping[str, Price]]]:
    """The main wagers' pay tables, each with its heading and the wagers that it prices."""
    paid = tuple(name for name in rules.wager_order if rules.wagers[name].paytable is True)
    shared = "Each bet" if len(paid) == len(rules.wagers) else None
    tables = [(shared or rules.title_of(name), paid, rules.paytable) for name in paid[:1]]
    tables.append(("Ante bonus", (ANTE_BONUS,), rules.ante_bonus))
    for name in rules.wager_order:
        own = [rules.wagers[name].bonus, *[rules.paytable_of(name)] * (name not in paid)]
        tables += ((rules.title_of(name), (name,), table) for table in own)
    return [each for each in tables if each[2]]


def _action(move: Move, box: int | None = None) -> Decision:
    if move.antes > 0:
        return Play(move.antes, box)
    return {FOLD: Fold, CHECK: Check, TAKE_BACK: TakeBack}[move.decision](box)


PLAY = Streets
