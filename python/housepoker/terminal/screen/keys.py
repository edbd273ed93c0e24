"""Every key: what it does, its button, and its line in the help."""

from typing import NamedTuple

from housepoker.rules import PaiGowRules, Rules, StudRules


class Key(NamedTuple):
    command: str
    names: str
    """Textual's, with spaces between."""
    cap: str
    """As shown on its button."""
    label: str
    help: str


BETTING = (
    Key("add_chip", "b space", "B", "Bet", "A chip on the marked spot; also Space."),
    Key("undo", "u backspace", "U", "Undo", "Take back the last chip."),
    Key("clear_bets", "c delete", "C", "Clear bets", "Take back every chip."),
    Key("double", "x", "X", "Double", "Double the main bet, not the side bets."),
    Key("amount", "t equals_sign", "T", "Type amount", "Type the stake for the marked spot."),
    Key("deal", "f2 d", "F2 D", "Deal", "Deal the cards."),
    Key("rebet", "f1 s", "F1 S", "Same bet", "Place the last round's bets again."),
    Key("rebet_and_deal", "a", "A", "Rebet and deal", "The same bets again, and deal."),
    Key("double_and_deal", "z", "Z", "Double and deal", "Twice the main bet, and deal."),
)
_STUD = (
    Key("fold", "f3 f", "F3 F", "Fold", "Give up the hand."),
    Key("raise", "f4 r", "F4 R", "Raise", "Play the hand."),
)
_EXCHANGE = Key("exchange", "e", "E", "Exchange", "Buy a card in place of the one picked.")
_SETTING = (
    Key("set_hand", "", "Enter", "Set hands", "Play the picked cards in front; also F2."),
    Key("house_way", "w", "W", "House way", "Set the cards as the dealer would."),
)
_HINT = Key("hint", "h", "H", "Hint", "Show the best move. Again: every choice.")
BANKING = (
    Key("accept_bank", "y", "Y", "Take the bank", "Bank this round."),
    Key("decline_bank", "n", "N", "Decline", "Let the dealer bank, and bet as usual."),
)
PAGES = (
    Key("pays", "p", "P", "Pays", "The limits and every pay table."),
    Key("games", "g", "G", "Games", "Game history: cards, choices and results."),
    Key("cash", "m", "M", "Cash", "Cash history: each change of the balance."),
    Key("options", "f9 o", "F9 O", "Options", "Turbo, sound, the chip tray and the cards."),
    Key("help", "f10 question_mark", "F10 ?", "Help", "These keys, and the rules."),
)
_QUIT = Key("quit", "f12 escape q", "F12 Q", "Quit", "F12, Esc or Q. An open round is finished.")
_POINTING = {
    "enter": "confirm",
    "left": "next_spot:-1",
    "right": "next_spot:1",
    "shift+tab": "next_spot:-1",
    "tab": "next_spot:1",
    "up": "next_chip:1",
    "down": "next_chip:-1",
    **{digit: f"number:{digit}" for digit in "1234567"},
}
POINTING_HELP = (
    ("← →", "Mark a spot. A click puts a chip there."),
    ("↑ ↓", "Choose a chip."),
    ("1 to 7", "Choose a chip, or pick a card; or click it."),
    ("Enter", "Deal; on an empty felt, rebet and deal."),
)


def playing_keys(rules: Rules) -> tuple[Key, ...]:
    if isinstance(rules, StudRules):
        return (*_STUD, _EXCHANGE, _HINT) if rules.exchange else (*_STUD, _HINT)
    return (*_SETTING, _HINT)


def page_keys(rules: Rules) -> tuple[Key, ...]:
    return (*PAGES, _QUIT if isinstance(rules, StudRules) else _QUIT._replace(cap="Esc Q"))


def game_keys(rules: Rules) -> tuple[Key, ...]:
    banking = BANKING if isinstance(rules, PaiGowRules) and rules.player_banking else ()
    return (*BETTING, *playing_keys(rules), *banking, *page_keys(rules))


def commands_by_key(rules: Rules) -> dict[str, str]:
    return _POINTING | {name: key.command for key in game_keys(rules) for name in key.names.split()}
