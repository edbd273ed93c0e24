"""The best move, with the exact value of every choice where the game's family gives it."""

from typing import Any, NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from housepoker.analysis.advice import Advice, Option, advisor_of
from housepoker.games.actions import Decision
from housepoker.rules.registry import find_part
from housepoker.table import FundsError
from housepoker.table.views import knowledge
from housepoker.terminal.moves import choices_of, hand_in_play
from housepoker.terminal.output import cards_text, table
from housepoker.terminal.session import SEAT, Session
from housepoker.terminal.wording import as_sentence

_BRIEF_OPTIONS = 3


class Hint(NamedTuple):
    decision: Decision
    text: str
    advice: Advice[Any] | None = None

    def brief(self) -> str:
        """The values in two lines: the best few moves, or the best of each kind."""
        if not self.advice:
            return ""
        options, best = self.advice.options, dict[str, Option]()
        mixed = len({option.decision.type for option in options}) > 1
        for option in options:
            best.setdefault(
                option.decision.type if mixed and option.picked else option.label, option
            )
        shown = list(best.values())[:_BRIEF_OPTIONS]
        # No-break spaces keep a move and its value on one line.
        values = ", ".join(f"{o.label} {o.ev:+.3f}".replace(" ", "\xa0") for o in shown)
        more = f" H\xa0again lists all {len(options)}." * (len(shown) < len(options))
        return f"Expected net, in {self.advice.unit}: {values}.{more}"

    def page(self) -> RenderableType:
        if not self.advice:
            return Text(self.text)
        moves = (f"<{heading}" for heading in self.advice.best.columns)
        grid = table(*moves, f">Net, in {self.advice.unit}", "")
        for option in self.advice.options:
            detail = Text(option.detail + f" ({option.tag})" * bool(option.tag))
            grid.add_row(*map(cards_text, option.columns.values()), f"{option.ev:+.4f}", detail)
        return Group(Text(f"{self.text} Each choice's exact expected net:\n"), grid)


def hint(session: Session) -> Hint:
    view = session.view
    hand_in_play(view)
    if find_part(session.rules.family, "advice"):
        advice = advisor_of(session.rules).advise(knowledge(view))
        for option in advice.options:
            try:
                session.table.check(SEAT, option.decision)
            except FundsError:
                continue
            short = (
                "" if option is advice.best else ", as your balance does not cover the best move"
            )
            return Hint(option.decision, f"Hint: {option.label}{short}.", advice)
    move = session.table.hint(SEAT)
    assert isinstance(move, Decision)
    for choice in choices_of(view, move.type):
        if {**choice.action, "box": None} == {**move.to_json(), "box": None}:
            return Hint(move, as_sentence(f"Hint: {choice.label[:1].lower()}{choice.label[1:]}"))
    return Hint(move, f"Hint: {move.type.replace('_', ' ')}.")
