"""From a game's commands, as its view lists them, to the actions that a table takes."""

from collections.abc import Sequence

from housepoker.errors import InputError
from housepoker.games.layout import Command
from housepoker.table import Action, HandView, View, action_from_json
from housepoker.table.views import Choice


def choices_of(view: View, kind: str) -> list[Choice]:
    return [choice for choice in view.choices if choice.action["type"] == kind]


def sizes_of(view: View, command: Command) -> list[Choice]:
    """The command's choices, if the player must say which: the sizes of a bet."""
    choices = [] if command.pick else choices_of(view, command.type)
    return choices if len(choices) > 1 else []


def hand_in_play(view: View) -> HandView:
    if not view.hand:
        raise InputError("you have no hand to play: bet and deal first")
    return view.hand


def action_for(view: View, command: Command, cards: Sequence[str] = ()) -> Action:
    """It need not be legal: the table says best why it is not."""
    if command.pick_key:
        return action_from_json({"type": command.type, command.pick_key: " ".join(cards)})
    if choices := choices_of(view, command.type):
        return action_from_json(choices[0].action)
    try:
        return action_from_json({"type": command.type})
    except InputError:
        raise InputError(f"you cannot {command.label.lower()} now") from None
