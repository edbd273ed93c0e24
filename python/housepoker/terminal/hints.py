"""The table's hint, with the exact value of every choice."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from housepoker import PaiGowOption, StudOption
from housepoker.analysis.advice import advise_seat
from housepoker.table import Action, Exchange, SetHand
from housepoker.table.views import knowledge
from housepoker.terminal import printing
from housepoker.terminal.pages import GAP, grid
from housepoker.terminal.session import SEAT, Session
from housepoker.terminal.wording import symbols

_BRIEF_OPTIONS = 3


class Hint(NamedTuple):
    action: Action
    cards: tuple[str, ...]
    """The front to set, or the card to exchange."""
    text: str
    options: tuple[StudOption | PaiGowOption, ...]
    """Best first."""

    def brief(self) -> str:
        """The values in two lines: the best few settings, or the best move of each kind."""
        best: dict[str, StudOption | PaiGowOption] = {}
        for option in self.options:
            best.setdefault(
                option.action if isinstance(option, StudOption) else _move(option), option
            )
        shown = list(best.values())[:_BRIEF_OPTIONS]
        unit = "bets" if isinstance(self.action, SetHand) else "antes"
        more = f" H\xa0again lists all {len(self.options)}." * (len(shown) < len(self.options))
        return f"Expected net, in {unit}: {_values(shown)}.{more}"

    def page(self) -> RenderableType:
        settings = [option for option in self.options if isinstance(option, PaiGowOption)]
        if settings:
            rows = (
                (
                    printing.cards_text(option.front),
                    printing.cards_text(option.back),
                    f"{option.ev:+.4f}",
                    option.back_name + " (house way)" * option.house_way,
                )
                for option in settings
            )
            table = grid(("Front", "Back", ">Net, in bets", "Behind"), rows)
            table.columns[0].no_wrap = table.columns[1].no_wrap = True
        else:
            moves = ((_move(option), f"{option.ev:+.4f}") for option in self.options)
            table = grid(("Move", ">Net, in antes"), moves)
        return Group(Text(f"{self.text} Each choice's exact expected net:"), GAP, table)


def _move(option: StudOption | PaiGowOption) -> str:
    if isinstance(option, PaiGowOption):
        return symbols(map(str, option.front))
    return f"exchange {option.discard.symbol}" if option.discard is not None else option.action


def _values(options: Iterable[StudOption | PaiGowOption]) -> str:
    # No-break spaces keep a move and its value on one line.
    return ", ".join(f"{_move(o)} {o.ev:+.3f}".replace(" ", "\xa0") for o in options)


def hint(session: Session) -> Hint:
    """Raises if the player has no hand to play."""
    action = session.table.hint(SEAT)
    cards: tuple[str, ...] = ()
    move = action.type
    if isinstance(action, SetHand):
        cards = tuple(action.front)
        move = f"put {symbols(cards)} in front"
    elif isinstance(action, Exchange):
        cards = (action.card,)
        move = f"exchange {symbols(cards)}"
    advice = advise_seat(session.rules, knowledge(session.view))
    return Hint(action, cards, f"Hint: {move}.", advice.options)
