"""What a player knows beyond the rules."""

from typing import NamedTuple

from housepoker.checks import whole_number
from housepoker.errors import InputError
from housepoker.games.family import family_of
from housepoker.games.layout import Layout
from housepoker.rules import Rules

_ANY_NUMBER = 10**6


class Leak(NamedTuple):
    """All of it is known before the first decision. With nothing given, it is honest play."""

    exposed: int = 0
    """Of the dealer's hidden cards."""
    exposed_board: int = 0
    """The last cards of the board."""
    shared: int = 0
    """Other hands, as they were dealt."""
    earlier_boxes: int = 0
    """The player's own, with any card that they bought. The rules do show these."""

    @property
    def label(self) -> str:
        exposed, board, shared, boxes = self
        parts = (
            exposed and f"{exposed} of the dealer's hidden cards",
            board and f"the last {f'{board} cards' if board > 1 else 'card'} of the board",
            shared and f"{shared} other hand{'s' * (shared > 1)}",
            boxes and f"the first {f'{boxes} boxes' if boxes > 1 else 'box'}, as played",
        )
        return " and ".join(part for part in parts if part) or "nothing but what the rules show"

    def width(self, layout: Layout) -> int:
        """The cards in a deal: the hand, the dealer's, the board, the other hands, the earlier
        boxes, and what each box may draw, the hand's own last."""
        boxes = (1 + self.earlier_boxes) * (layout.hand_cards + layout.draws)
        return boxes + self.shared * layout.hand_cards + layout.dealer_cards + layout.board_cards


def refuse_with_leak(**options: object) -> None:
    """Those options that are not `None` have no use beside a leak."""
    for key, value in options.items():
        if value is not None:
            option = f"--{key.replace('_', '-')}"
            raise InputError(f"{option} has no use with exposed or shared cards, so leave it out")


def most_known(layout: Layout, earlier_boxes: int = 0) -> Leak:
    """The greatest number of each kind, beside so many boxes."""
    return Leak(
        layout.dealer_cards - layout.dealer_shows,
        layout.board_cards - layout.streets[0],
        (layout.deck_size - Leak(0, 0, 0, earlier_boxes).width(layout)) // layout.hand_cards,
    )


def read_leak(
    rules: Rules, exposed: object, exposed_board: object, shared: object, box: object = None
) -> Leak | None:
    """A user's arguments, or `None` if none was given."""
    given = {"exposed": exposed, "exposed_board": exposed_board, "shared": shared}
    if all(value is None for value in (*given.values(), box)):
        return None
    layout, name = family_of(rules).layout, rules.name
    earlier = 0 if box is None else whole_number(box, "--box", 1, _ANY_NUMBER) - 1
    if earlier >= rules.boxes:
        boxes = f"at most {rules.boxes} boxes" if rules.boxes > 1 else "one box"
        raise InputError(f"there is no --box {earlier + 1}: in {name} a player has {boxes}")
    most, numbers = most_known(layout, earlier), []
    no_dealers = "hides no dealer's card" if layout.dealer_cards else "has no dealer's hand"
    no_board = "hides none of the board" if layout.board_cards else "has no board"
    face_up = f", and {layout.dealer_shows} face up" * bool(layout.dealer_shows)
    reasons = (
        (no_dealers, f"the dealer has {most.exposed} hidden cards{face_up}"),
        (no_board, f"the board has {most.exposed_board} hidden at the first decision"),
        ("leaves no cards for another hand", f"the deck has cards for {most.shared} other hands"),
    )
    for (key, value), limit, (useless, few) in zip(given.items(), most[:3], reasons, strict=True):
        option = f"--{key.replace('_', '-')}"
        number = 0 if value is None else whole_number(value, option, 0, _ANY_NUMBER)
        if number and not limit:
            raise InputError(f"{name} {useless}, so it has no use for {option}")
        if number > limit:
            raise InputError(f"{option} {number} is too many: in {name} {few}")
        numbers.append(number)
    return Leak(*numbers)._replace(earlier_boxes=earlier)
