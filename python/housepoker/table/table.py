"""The table: one state machine for every game, with no I/O."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from os import PathLike
from typing import Self

from housepoker.cards import Cards
from housepoker.games.actions import Action, Decision
from housepoker.games.layout import Preview
from housepoker.games.records import Json
from housepoker.rules import Rules, load_rules
from housepoker.table import actions as do
from housepoker.table import arguments
from housepoker.table.codec import Document, plain_int
from housepoker.table.decks import Deck, SecureDeck
from housepoker.table.engine import decisions, turns
from housepoker.table.engine.betting import place
from housepoker.table.engine.context import Context
from housepoker.table.engine.showdown import void_round
from housepoker.table.engine.state import Phase, Seat, State
from housepoker.table.errors import SeatError, TurnError
from housepoker.table.events import Event, SeatLeft, SeatTaken
from housepoker.table.meter import DEFAULT_CURRENCY, Meter, read_currency
from housepoker.table.storage import saving
from housepoker.table.storage.history import RoundHistory
from housepoker.table.strategy import Strategy, basic, optimal, stand_in
from housepoker.table.views import View, table_views, token

MAX_NAME = 64
MAX_REASON = 200
HISTORY_ROUNDS = 100


class Table:
    """A table of any game. Seats count from 1, and amounts named ``cents`` are in cents.

    A call that changes the table returns what happened, as events; one that raises changes
    nothing. `tier` picks one of the rules' pairs of limits. Tables that are given the same
    `meter` share a jackpot. `history` keeps the last `keep_rounds` rounds. A `strategy` takes
    the place of `optimal` for hints, and of `stand_in` for absent seats.
    """

    def __init__(
        self,
        game: str | PathLike[str] | Rules,
        *,
        tier: int = 0,
        deck: Deck | None = None,
        meter: Meter | None = None,
        strategy: Strategy | None = None,
        keep_rounds: int = HISTORY_ROUNDS,
    ) -> None:
        rules, deck = load_rules(game), arguments.checked_deck(deck) or SecureDeck()
        self._context = Context(rules, State(tier), deck, arguments.meter_for(rules, meter))
        self.strategy = arguments.checked_strategy(strategy)
        self.history: deque[RoundHistory] = deque(maxlen=arguments.checked_keep(keep_rounds))

    @property
    def rules(self) -> Rules:
        return self._context.rules

    @property
    def phase(self) -> Phase:
        return self._context.phase

    @property
    def round_number(self) -> int:
        """Of the round in play, or else of the coming one."""
        return self._context.state.round_number

    @property
    def version(self) -> int:
        """Counts the calls that changed the table."""
        return self._context.state.version

    @property
    def waiting(self) -> turns.Waiting:
        return turns.waiting(self._context)

    @property
    def players(self) -> dict[int, str]:
        """The player at each taken seat."""
        return {number: seat.player for number, seat in sorted(self._context.state.seats.items())}

    @property
    def free_seats(self) -> list[int]:
        return [n for n in range(1, self.rules.seats + 1) if n not in self._context.state.seats]

    @property
    def house_cents(self) -> dict[str, int]:
        """What the house has made at this table, by currency."""
        return dict(self._context.state.house_cents)

    @property
    def meter(self) -> Meter | None:
        """A host that stores the meter sets this before an action."""
        return self._context.meter

    @meter.setter
    def meter(self, meter: Meter) -> None:
        self._context.meter = arguments.meter_for(self.rules, meter)

    @property
    def progressive_in_play(self) -> bool:
        """Whether the end of the round in play will change the meter."""
        round_ = self._context.state.in_play
        return round_ is not None and any(hand.rate for hand in round_.hands)

    def balance_cents(self, seat: int) -> int:
        """What the seat has off the felt."""
        return self._context.seat(seat).balance_cents

    def set_balance(self, seat: int, *, cents: int) -> None:
        """Tell the table what the host's wallet holds now. This is no transfer."""
        self._context.seat(seat).balance_cents = arguments.checked_balance(cents)

    def token(self, seat: int) -> str:
        """``view(seat).you.token``, without making the view."""
        return token(self.waiting, self._context.seat(seat))

    def view(self, seat: int | None = None) -> View:
        """What a seat may see, or with `None` a spectator."""
        return self.views([seat])[0]

    def views(self, seats: Iterable[int | None]) -> list[View]:
        """The `view` of each, for less work than one by one. They share parts, so change none."""
        context = self._context
        return [*table_views(context, [n if n is None else context.seat(n) for n in seats])]

    def legal_actions(self, seat: int) -> list[Action]:
        """`Bet` is listed at each wager's minimum, and `AddChip` for each chip that fits."""
        return [action for action, *_ in turns.offers(self._context, self._context.seat(seat))]

    def check(self, seat: int, action: Action) -> None:
        """Raise what `apply` would, and change nothing."""
        turns.plan(self._context, self._context.seat(seat), action)

    def preview(self, seat: int, front: Cards) -> Preview:
        """Name both parts of a hand that is to be set, or explain its foul, without playing it."""
        context = self._context
        round_ = context.state.in_play
        hand = round_ and round_.hand_in_play(context.seat(seat).number)
        if not hand or not (preview := context.family.preview(hand.cards, front)):
            raise TurnError("you have no hand to set")
        return preview

    def hint(self, seat: int, strategy: Strategy | None = None) -> Action:
        """A legal move for the seat's hand. It names its cards: a `SetHand`, not the house way."""
        context, sitter = self._context, self._context.seat(seat)
        round_ = context.state.in_play
        if not round_ or not (hand := round_.hand_in_play(seat)):
            raise TurnError("you have no hand to play")
        view = self.view(seat)
        for choose in (arguments.checked_strategy(strategy) or self.strategy or optimal, basic):
            action = choose(self.rules, view)
            if isinstance(action, Decision) and turns.is_legal(context, sitter, action):
                legal = decisions.find_move(context.family, round_, hand, action)
                if legal.cards == action.picked:
                    return action
                move = legal.decision, legal.cards
                return decisions.recorded_move(context.family, round_, hand, *move).action
        needs = {action: cents for action, _, cents in decisions.offers(context, sitter, round_)}
        return min(needs, key=needs.__getitem__)

    def sit(
        self,
        seat: int,
        player: str,
        *,
        balance_cents: int,
        currency: str | None = None,
        name: str | None = None,
    ) -> list[Event]:
        """Seat a player, at any time; one who sits during a round plays from the next.

        `player` names the accounts in transfers; `name` is what others see, if it differs.
        """
        context, seats = self._context, self._context.state.seats
        seat = plain_int(seat)
        context.check_seat_number(seat)
        if seat in seats:
            raise SeatError(f"seat {seat} is taken")
        player = arguments.checked_text(player, "a player's name", MAX_NAME)
        name = player if name is None else arguments.checked_text(name, "a player's name", MAX_NAME)
        if any(other.player == player for other in seats.values()):
            raise SeatError(f"{name} already sits at this table")
        if currency is None:
            currency = self.meter.currency if self.meter else DEFAULT_CURRENCY
        newcomer = Seat(
            seat, player, name, read_currency(currency), arguments.checked_balance(balance_cents)
        )
        arguments.check_currencies(self.rules, [*seats.values(), newcomer])

        def step() -> None:
            seats[seat] = newcomer
            context.events.append(SeatTaken(seat, newcomer.name, newcomer.currency))

        return self._run(step)

    def apply(self, seat: int, action: Action) -> list[Event]:
        """Do it, and all that follows from it: the offer of the bank, the deal, the showdown."""
        sitter = self._context.seat(seat)
        step = turns.plan(self._context, sitter, action)
        if isinstance(action, do.Leave):
            return self._run(lambda: self._leave(sitter), sitter, may_fail=True)
        return self._run(step, sitter)

    def act_for(self, seat: int, strategy: Strategy | None = None) -> list[Event]:
        """Finish what the table waits for from an absent seat.

        It declines the bank and sits the round out, or plays its cards by the strategy.
        """
        context, sitter = self._context, self._context.seat(seat)
        if seat not in self.waiting.seats:
            raise TurnError(f"the table is not waiting for seat {seat}")
        if not context.state.in_play:
            return self._run(turns.plan(context, sitter, do.SitOut()), sitter)
        return self._run(lambda: self._play_out(sitter, strategy), sitter, may_fail=True)

    def void(self, offenders: Iterable[int] = (), reason: str | None = None) -> list[Event]:
        """End the round in play: the offenders' stakes are forfeited, and the rest returned."""
        context, round_ = self._context, self._context.state.in_play
        if round_ is None:
            raise TurnError("no round is in play")
        if not isinstance(offenders, Iterable) or isinstance(offenders, str):
            raise SeatError("the offenders are a list of seats, as in void([2])")
        seats = [context.seat(seat).number for seat in offenders]
        notice = reason and arguments.checked_text(reason, "the reason", MAX_REASON)

        def step() -> None:
            if notice:
                context.notify(notice)
            void_round(context, round_, seats)

        return self._run(step)

    def change_rules(
        self, game: str | PathLike[str] | Rules, *, tier: int = 0, meter: Meter | None = None
    ) -> list[Event]:
        """Between rounds, play on under other rules. Chips on the felt go back."""
        old, rules = self._context, load_rules(game)
        if old.state.in_play:
            raise TurnError("a round stays under its rules: change them when it has ended")
        if beyond := [seat for seat in old.state.seats if seat > rules.seats]:
            raise SeatError(f"seat {beyond[0]} is taken, and {rules.name} has no such seat")
        arguments.check_currencies(rules, old.state.seats.values())
        state = old.state.snapshot()
        state.tier, state.round, state.offer = tier, None, "waiting"
        kept = meter or (old.meter if rules.meter else None)
        context = self._context = Context(rules, state, old.deck, arguments.meter_for(rules, kept))

        def step() -> None:
            for seat in state.seats.values():
                place(context, seat, ())
                seat.status, seat.undo, seat.last_stakes = "betting", (), ()
                seat.steps += 1
            context.notify(f"The table now plays {rules.title}.")

        return self._run(step)

    def save(self, *, with_rules: bool = True) -> Json:
        """The whole state but the history, as JSON. It holds hidden cards: never show it.

        Without the rules it keeps their fingerprint, and `restore` needs them passed in.
        """
        return saving.save(self._context, with_rules=with_rules)

    @classmethod
    def restore(
        cls,
        saved: Document,
        *,
        rules: Rules | Json | None = None,
        deck: Deck | None = None,
        meter: Meter | None = None,
        strategy: Strategy | None = None,
        keep_rounds: int = HISTORY_ROUNDS,
    ) -> Self:
        """The table that `save` stored. Pass `meter` to share it; else the saved copy is used."""
        context = saving.restore(saved, rules, arguments.checked_deck(deck))
        meter = arguments.meter_for(context.rules, meter or context.meter)
        table = cls(context.rules, meter=meter, strategy=strategy, keep_rounds=keep_rounds)
        context.meter, table._context = meter, context
        return table

    def _run(
        self, step: Callable[[], None], actor: Seat | None = None, *, may_fail: bool = False
    ) -> list[Event]:
        # A checked step cannot fail, but the host's deck or strategy can.
        context = self._context
        if context.state.in_play:
            may_fail |= True in [seat.leaving for seat in context.state.seats.values()]
        else:
            may_fail |= context.deck.can_fail
        before = context.state.snapshot() if may_fail else None
        events = context.events = []
        try:
            step()
            while may_fail and (leaver := self._awaited_leaver()):
                self._play_out(leaver, None)
            turns.advance(context)
        except BaseException:
            context.state = before or context.state
            raise
        finally:
            context.absent = False
        context.state.version += 1
        if actor:
            actor.steps += 1
        if context.ended:
            self.history.append(RoundHistory(self.rules, context.state.tier, context.ended.pop()))
        return events

    def _awaited_leaver(self) -> Seat | None:
        """A seat that has left, and that a new street asks for a move."""
        state = self._context.state
        for seat in state.seats.values():
            if seat.leaving and state.in_play and state.in_play.hand_in_play(seat.number):
                return seat
        return None

    def _play_out(self, seat: Seat, strategy: Strategy | None) -> None:
        context = self._context
        context.absent, strategy = True, strategy or self.strategy or stand_in
        while (round_ := context.state.in_play) and round_.hand_in_play(seat.number):
            # A seat that has left is offered no move, but is still taken away at the showdown.
            left, seat.leaving = seat.leaving, False
            step = turns.plan(context, seat, self.hint(seat.number, strategy))
            seat.leaving = left
            step()

    def _leave(self, seat: Seat) -> None:
        context = self._context
        self._play_out(seat, None)
        round_ = context.state.in_play
        if round_ and any(hand.seat == seat.number for hand in round_.hands):
            seat.leaving = True
        else:
            place(context, seat, ())
            del context.state.seats[seat.number]
            context.events.append(SeatLeft(seat.number))
