"""Stud rounds in arrays, with or without a card to buy."""

import numpy as np

from housepoker.analysis.scoring.question import Codes, Flags, Floats, Indices, Question, Sight
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee, to_text
from housepoker.arrays import categories_of, evaluate_many
from housepoker.errors import InputError
from housepoker.families.stud.payouts import STUD_OUTCOMES
from housepoker.families.stud.scenario import StudScenario
from housepoker.hands import CATEGORIES, evaluate

FOLD = 0
RAISE = 1
EXCHANGE = 2
"""``EXCHANGE + place`` buys a card for the one at that place in the hand, from 0 to 4."""

_FORMS = "one decision for each hand: true to raise, an action code, or 'fold' or 'raise'"
_UPCARD, _SPARE = 9, 10
_NO_DISCARD = 52
_LEAST_TO_QUALIFY = evaluate("As Kd 4c 3h 2s").strength
_OUTCOME = {name: number for number, name in enumerate(STUD_OUTCOMES)}
# Five aces, the last category, needs a joker.
_WIN_BY_CATEGORY = np.array([_OUTCOME[f"win_{category}"] for category in CATEGORIES[:-1]])


class StudReferee(Referee[StudScenario]):
    """A round's stage is 1 once a card is bought, and the discard is then the row's last card."""

    environments = {  # noqa: RUF012
        "CaribbeanStud-v0": {"kind": "stud", "game": "caribbean-stud"},
        "FiveCardPoker-v0": {"kind": "stud-with-exchange", "game": "five-card-poker"},
    }
    may_lack = ("discard",)

    def __init__(self, scenario: StudScenario, threads: int, functions: int | None) -> None:
        super().__init__(scenario, threads, functions)
        scenario.need_one_card("an array of actions")
        sells = scenario.fee_cents is not None
        self.kind = "stud-with-exchange" if sells else "stud"
        self.actions = EXCHANGE + self.hand_size * sells
        self.width, self.nets_cents, self.arguments = _SPARE, scenario.nets, (("hand", "upcard"),)
        # A strategy with no second decision never exchanges, and so is dealt no spare card.
        if sells and functions != 1:
            self.width += 1
            self.nets_cents = {name: end.net_cents for name, end in scenario.outcomes.items()}
            self.arguments += (("hand", "upcard", "discard"),)

    def sight(self, deals: Deals) -> Sight:
        sight = {"hand": deals.cards[:, :5].copy(), "upcard": deals.cards[:, _UPCARD].copy()}
        if self.width > _SPARE:
            spare = deals.cards[:, _SPARE]
            sight["discard"] = np.where(deals.stages, spare, np.uint8(_NO_DISCARD))
        return sight

    def legal(self, sight: Sight) -> Flags:
        legal = np.ones((len(sight["hand"]), self.actions), np.bool_)
        legal[_exchanged(sight), EXCHANGE:] = False
        return legal

    def values(self, sight: Sight) -> Floats:
        solution, threads = self.scenario.solve(self.threads), self.threads
        hands, upcards, second = sight["hand"], sight["upcard"], _exchanged(sight)
        if not second.any():
            return solution.values(hands, upcards, threads=threads)
        values = np.full((len(hands), self.actions), float(self.nets_cents["fold"]))
        values[second, :EXCHANGE] = solution.values(
            hands[second], upcards[second], sight["discard"][second], threads=threads
        )
        if (first := ~second).any():
            values[first] = solution.values(hands[first], upcards[first], threads=threads)
        return values

    def advance(self, deals: Deals, actions: Indices) -> Indices:
        cards = deals.cards
        player, dealer = evaluate_many(cards[:, :5]), evaluate_many(cards[:, 5:10])
        outcomes: Indices = _WIN_BY_CATEGORY[categories_of(player)]
        outcomes[player == dealer] = _OUTCOME["tie"]
        outcomes[player < dealer] = _OUTCOME["dealer_wins"]
        outcomes[dealer < _LEAST_TO_QUALIFY] = _OUTCOME["dealer_does_not_qualify"]
        outcomes[actions != RAISE] = _OUTCOME["fold"]
        outcomes += deals.stages * len(STUD_OUTCOMES)
        buyers = np.flatnonzero((actions >= EXCHANGE) & (deals.stages == 0))
        if len(buyers):
            places = actions[buyers] - EXCHANGE
            discards = cards[buyers, places]
            cards[buyers, places] = cards[buyers, _SPARE]
            cards[buyers, _SPARE] = discards
            deals.stages[buyers], outcomes[buyers] = 1, UNFINISHED
        return outcomes

    def read_actions(self, answer: object, question: Question) -> Indices:
        array = question.as_array(answer, "biuU", _FORMS)
        if array.shape != (len(question),):
            question.refuse_all(f"shape {array.shape}", _FORMS)
        if array.dtype.kind == "U":
            wrong = (array != "fold") & (array != "raise")
            question.refuse(wrong, lambda row: f"{str(array[row])[:20]!r} is not 'fold' or 'raise'")
            return np.where(array == "raise", RAISE, FOLD)
        choices = "0 folds and 1 raises"
        if self.actions > EXCHANGE:
            choices = "0 folds, 1 raises, and 2 to 6 exchange a card"
        codes = array.astype(np.uint8) if array.dtype.kind == "b" else array
        wrong = (codes < 0) | (codes >= self.actions)
        question.refuse(wrong, lambda row: f"{codes[row]} is not an action: {choices}")
        question.refuse_reordering(codes >= EXCHANGE)
        if self.width == _SPARE:
            why = "to exchange, give score_strategy after_exchange=, for the next decision"
            question.refuse(codes >= EXCHANGE, lambda _: why)
        return codes.astype(np.intp)

    def fees_cents(self, deals: Deals) -> Indices:
        return deals.stages * (self.scenario.fee_cents or 0)

    def dealer_hands(self, deals: Deals) -> Codes:
        return deals.cards[:, 5:10].copy()

    def name_action(self, hand: Codes, action: int) -> str:
        if action < EXCHANGE:
            return "raise" if action == RAISE else "fold"
        return f"exchange {to_text(hand[action - EXCHANGE])}"

    def refusal(self, hand: Codes, action: int, where: str) -> InputError:
        return InputError(f"{where}: only one card may be exchanged; now fold (0) or raise (1)")


def _exchanged(sight: Sight) -> Flags:
    if "discard" not in sight:
        return np.zeros(len(sight["hand"]), np.bool_)
    return np.not_equal(sight["discard"], _NO_DISCARD)


SCORING = StudReferee
