"""Every key: what it does, its button, and its line in the help.

No key means anything else in the browser. The keys of a game's moves come from its layout.
"""

from typing import NamedTuple

from housepoker.table import View


class Key(NamedTuple):
    command: str
    cap: str
    """The keys on its button, with spaces between."""
    label: str
    help: str
    also: str = ""
    """Further keys, by Textual's names."""

    @property
    def names(self) -> list[str]:
        return f"{self.cap} {self.also}".lower().replace("?", "question_mark").split()


BETTING = (
    Key("add_chip", "B", "Bet", "A chip on the marked spot; also Space.", "space"),
    Key("undo", "U", "Undo", "Take back the last chip.", "backspace"),
    Key("clear_bets", "C", "Clear bets", "Take back every chip.", "delete"),
    Key("double", "X", "Double", "Double the main bet, not the side bets."),
    Key("amount", "I", "Input amount", "Type the stake for the marked spot.", "equals_sign"),
    Key("deal", "F2 D", "Deal", "Deal the cards."),
    Key("rebet", "F1 A", "Rebet", "Place the last round's bets again."),
    Key("rebet_and_deal", "G", "Rebet and deal", "The same bets again, and deal."),
    Key("double_and_deal", "J", "Double and deal", "Twice the main bet, and deal."),
)
BANKING = (
    Key("accept_bank", "Y", "Take the bank", "Bank this round."),
    Key("decline_bank", "N", "Decline", "Let the dealer bank, and bet as usual."),
)
HINT = Key("hint", "H", "Hint", "Show the best move. Again: every choice.")
_PAGES = (
    Key("pays", "P", "Pays", "The limits and every pay table."),
    Key("games", "L", "Log", "Game history: cards, choices and results."),
    Key("cash", "M", "Cash", "Cash history: each change of the balance."),
    Key("options", "F9 O", "Options", "Turbo, sound, the chip tray and the cards."),
    Key("help", "F10 ?", "Help", "These keys, and the rules."),
)
POINTING = {
    "enter": "confirm",
    "left": "next_spot:-1",
    "right": "next_spot:1",
    "shift+tab": "next_spot:-1",
    "tab": "next_spot:1",
    "up": "next_chip:1",
    "down": "next_chip:-1",
    **{digit: f"number:{digit}" for digit in "123456789"},
}
POINTING_HELP = (
    Key("", "← →", "", "Mark a spot. A click puts a chip there."),
    Key("", "↑ ↓", "", "Choose a chip."),
    Key("", "1 to 9", "", "Choose a chip, a card or a size of bet; or click it."),
    Key("", "Enter", "", "Deal; on an empty felt, rebet and deal."),
)


def move_keys(view: View) -> list[Key]:
    return [Key(c.type, " ".join(c.keys), c.label, c.help) for c in view.layout.commands]


def page_keys(view: View) -> list[Key]:
    cap, text = view.layout.leave_key.replace("Escape", "Esc"), "An open round is finished."
    return [*_PAGES, Key("quit", f"{cap} Q", "Quit", text, "f12 escape")]


def game_keys(view: View, *, banking: bool = True) -> list[Key]:
    return [*BETTING, *move_keys(view), HINT, *BANKING * banking, *page_keys(view)]


def commands_by_key(view: View) -> dict[str, str]:
    """A key that a game's move shares means that move only while a hand is in play."""
    moves, every = move_keys(view), game_keys(view)
    keys = [*every, *moves] if view.hand else [*moves, *(k for k in every if k not in moves)]
    return POINTING | {name: key.command for key in keys for name in key.names}
