"""Playing line by line, from a pipe or a keyboard. It needs only the base install."""

import sys
from collections.abc import Sequence
from typing import TextIO

from housepoker.errors import HousePokerError
from housepoker.money import display_amount
from housepoker.table import Action, Dealt, Decided, Event, RoundEnded
from housepoker.terminal import output, pages
from housepoker.terminal.hints import hint
from housepoker.terminal.plain import commands
from housepoker.terminal.session import Session
from housepoker.terminal.wording import bank_offer, limits, wager_label


class LinePlayer:
    """Prints to standard output. A refused line goes to standard error, and play goes on."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.console = output.console()

    def play(self, stream: TextIO | None) -> None:
        """Until ``quit`` or the end of the input."""
        view = self.session.view
        self._say(view.title, style="bold")
        self._say(f"{limits(view)} Play money only; 'help' lists the commands.")
        self._balance()
        if stream is None:
            return
        typed = stream.isatty()
        self._prompt(typed)
        for number, line in enumerate(commands.read_lines(stream), 1):
            try:
                if text := commands.tidy(line):
                    if not typed:
                        self._say(f"\n> {output.printable(text)}", style="dim")
                    request = commands.parse(text, self.session.view)
                    if request == "quit":
                        return
                    self._answer(request)
            except HousePokerError as error:
                _warn(str(error) if typed else f"line {number}: {error}")
            self._prompt(typed)

    def leave(self) -> None:
        """Finish what is open, and print the balance."""
        session = self.session
        in_play = session.view.hand is not None
        events = session.finish()
        if in_play:
            self._say("\nThe open round is played out for you.")
            self._report(events)
        elif events:
            self._say("\nThe chips on the felt go back to you.")
        self._warn_of_files()
        rounds, net = session.rounds_played, session.balance_cents - session.opening_cents
        played = f"{rounds:,} round{'s' * (rounds != 1)} played"
        self._say(f"\n{played}, net {display_amount(net, sign=True)}.")
        self._say(f"Final balance: {display_amount(session.balance_cents)}", style="bold")

    def _say(self, text: str, style: str | None = None) -> None:
        self.console.print(text, style=style, soft_wrap=not self.console.is_terminal)

    def _prompt(self, typed: bool) -> None:
        if typed:
            self.console.print("> ", end="")

    def _answer(self, request: Action | str) -> None:
        session = self.session
        match request:
            case Action():
                self._report(session.apply(request))
            case "auto":
                advice = hint(session)
                self._say(advice.text)
                self._report(session.apply(advice.decision))
            case "hint":
                self.console.print(hint(session).page())
            case "show":
                self._hand() if session.view.hand else self._stakes()
            case "balance":
                self._balance()
            case "paytable":
                self.console.print(pages.pay_tables(session.view))
            case "history":
                self.console.print(pages.game_history(session.view, session.rounds))
            case "cash":
                self.console.print(pages.cash_history(session.cash, session.opening_cents))
            case "rules":
                self.console.print(pages.rules_page(session.rules))
            case _:
                rows = commands.usage(session.view, banking=session.rules.player_banking)
                self.console.print(output.table("Command", "What it does", rows=rows))

    def _report(self, events: Sequence[Event]) -> None:
        view = self.session.view
        if view.round and any(isinstance(event, Dealt) for event in events):
            banker = next((s for s in view.seats if s.seat == view.round.banker), None)
            who = "You bank" if banker is view.seats[0] else banker and f"{banker.name} banks"
            self._say(f"Round {view.round.number}{f'. {who}.' if who else ''}", style="bold")
        if view.round and any(isinstance(event, RoundEnded) for event in events):
            self.console.print(pages.hands_report(view.round))
            self.console.print(pages.results_report(view, view.round))
            self._say(" ".join(view.announcements))
            self._balance()
            self._offer()
        elif any(isinstance(event, Dealt | Decided) for event in events):
            self._hand()
        else:
            self._stakes()
        self._warn_of_files()

    def _hand(self) -> None:
        view = self.session.view
        assert view.round
        self.console.print(pages.hands_report(view.round))
        box = f" on box {view.hand.box}" if view.hand and len(self.session.boxes) > 1 else ""
        self._say(f"{' '.join(view.announcements)} Your move{box}: {commands.offered(view)}.")

    def _stakes(self) -> None:
        view, several = self.session.view, len(self.session.boxes) > 1
        stakes = [
            f"{wager_label(view, stake.wager).lower()} {display_amount(stake.cents)}"
            + f" on box {stake.box}" * several
            for stake in view.seats[0].stakes
        ]
        self._say(f"On the felt: {', '.join(stakes) or 'nothing'}.")
        if stakes and view.warning:
            self._say(view.warning, style="yellow")
        self._offer()

    def _offer(self) -> None:
        if offer := bank_offer(self.session.view):
            self._say(f"{offer} Type bank or decline.")

    def _balance(self) -> None:
        meter = self.session.view.meter
        jackpot = f"  Jackpot: {display_amount(meter.cents)} {meter.currency}" if meter else ""
        self._say(f"Balance: {display_amount(self.session.balance_cents)}{jackpot}")

    def _warn_of_files(self) -> None:
        if failure := self.session.records.take_failure():
            _warn(failure)


def _warn(message: str) -> None:
    print(f"housepoker: {output.printable(message)}", file=sys.stderr)
