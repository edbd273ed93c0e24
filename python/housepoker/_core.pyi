from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "BLOCK_ROUNDS",
    "CATEGORIES",
    "DEBUG_BUILD",
    "FRONTS",
    "SIMD",
    "Card",
    "HandValue",
    "HouseWay",
    "Matcher",
    "PaiGowContrast",
    "PaiGowDealer",
    "PaiGowPlayer",
    "PaiGowSolution",
    "Ranking",
    "Setting",
    "Simulator",
    "StreetsByRules",
    "StreetsGame",
    "StreetsSolution",
    "StreetsValuation",
    "StreetsValuer",
    "StudByRules",
    "StudChoice",
    "StudDrawer",
    "StudDraws",
    "StudPlayer",
    "StudSolution",
    "StudTally",
    "__version__",
    "advise_stud",
    "back_names",
    "best_rule",
    "count_lower_hands",
    "count_stud",
    "count_stud_discard",
    "deal_into",
    "deciding_cards",
    "deciding_ranks",
    "evaluate",
    "evaluate_into",
    "fouls_into",
    "hand_name",
    "house_way_into",
    "making_cards",
    "pai_gow_simulator",
    "parse_cards",
    "settings",
    "settings_into",
    "solve_stud",
    "solve_stud_draws",
    "streets_moves",
    "streets_showdowns",
    "streets_simulator",
    "stud_raises",
    "stud_simulator",
]

_Card: TypeAlias = Card | str | SupportsIndex
_Cards: TypeAlias = str | Iterable[_Card]
_Integers: TypeAlias = NDArray[np.integer[Any]]
_Showdown: TypeAlias = tuple[bool, str | None]
_Category: TypeAlias = Literal[
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
    "five_aces",
]

__version__: str
CATEGORIES: tuple[_Category, ...]
DEBUG_BUILD: bool
BLOCK_ROUNDS: int
FRONTS: tuple[tuple[int, int], ...]
SIMD: tuple[str, ...]

@final
class Card:
    def __new__(cls, card: _Card) -> Self: ...
    @property
    def code(self) -> int: ...
    @property
    def rank(self) -> str | None: ...
    @property
    def suit(self) -> str | None: ...
    @property
    def is_joker(self) -> bool: ...
    @property
    def symbol(self) -> str: ...
    @property
    def name(self) -> str: ...
    def __index__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Matcher:
    def __new__(
        cls,
        lines: Sequence[Mapping[str, Any]],
        cards: str | Sequence[str] | None = None,
        ranking: str | Ranking | None = None,
        *,
        game_ranking: str | Ranking,
        player: int,
        dealer: int = 0,
        board: int = 0,
        upcards: int = 0,
    ) -> Self: ...
    @property
    def reads(self) -> frozenset[str]: ...
    def held(
        self,
        player: _Cards,
        dealer: _Cards | None = None,
        board: _Cards | None = None,
        *,
        front: _Cards | None = None,
        loser: _Cards | None = None,
    ) -> int: ...
    def held_by_loser(self, category: str, rank: int) -> int | None: ...
    def count(
        self, *, threads: int, progress: Callable[[int, int], None] | None = None
    ) -> dict[int, int] | None: ...
    def count_unfolded(
        self,
        game: Simulator,
        showing: Sequence[int],
        *,
        threads: int,
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[int, int] | None: ...
    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]: ...

@final
class Ranking:
    def __new__(
        cls,
        name: str | Ranking = "standard",
        *,
        wheel: str | None = None,
        joker_in_flush: str | None = None,
    ) -> Self: ...
    @property
    def name(self) -> Literal["standard", "pai-gow", "three-card", "four-card"]: ...
    @property
    def size(self) -> int: ...
    @property
    def categories(self) -> tuple[str, ...]: ...
    @property
    def wheel(self) -> Literal["lowest", "second"]: ...
    @property
    def joker_in_flush(self) -> Literal["highest", "ace"]: ...
    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, str]]: ...

@final
class HandValue:
    @property
    def category(self) -> _Category: ...
    @property
    def strength(self) -> int: ...
    @property
    def cards(self) -> tuple[Card, ...]: ...
    @property
    def ranks(self) -> tuple[str, ...]: ...
    @property
    def joker(self) -> Card | None: ...
    @property
    def description(self) -> str: ...
    def __lt__(self, other: HandValue, /) -> bool: ...
    def __le__(self, other: HandValue, /) -> bool: ...
    def __gt__(self, other: HandValue, /) -> bool: ...
    def __ge__(self, other: HandValue, /) -> bool: ...

@final
class Setting:
    def __new__(
        cls,
        front: _Cards,
        back: _Cards,
        ranking: str | Ranking = "pai-gow",
        rule: str | None = None,
    ) -> Self: ...
    @property
    def front(self) -> tuple[Card, ...]: ...
    @property
    def back(self) -> tuple[Card, ...]: ...
    @property
    def front_value(self) -> HandValue: ...
    @property
    def back_value(self) -> HandValue: ...
    @property
    def foul(self) -> bool: ...
    @property
    def rule(self) -> str | None: ...

@final
class HouseWay:
    def __new__(
        cls, name: str, rules: Sequence[dict[str, Any]], ranking: str | Ranking = "pai-gow"
    ) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def ranking(self) -> Ranking: ...
    def set(self, cards: _Cards) -> Setting: ...
    def prove(self) -> list[int]: ...
    def examples(self) -> list[Setting | None]: ...
    def oppose(
        self, cards: _Cards, dealer: _Cards, seen: _Cards, showdown: _Showdown
    ) -> list[tuple[Setting, list[int]]]: ...

def best_rule(
    facts: NDArray[np.uint8],
    gains: NDArray[np.float64],
    costs: Sequence[Sequence[float]],
    start: Sequence[tuple[int, int]] | None,
    threads: int,
) -> tuple[list[tuple[int, int]], float]: ...
def parse_cards(
    cards: _Cards, *, count: int | None = None, joker: bool = True
) -> tuple[Card, ...]: ...
def evaluate(cards: _Cards, ranking: str | Ranking = "standard") -> HandValue: ...
def settings(cards: _Cards, ranking: str | Ranking = "pai-gow") -> list[Setting]: ...
def back_names(cards: _Cards, ranking: str | Ranking) -> list[str | None]: ...
def hand_name(value: HandValue) -> str: ...
def making_cards(value: HandValue, high_cards: int = 2) -> tuple[str, ...]: ...
def deciding_cards(one: HandValue, other: HandValue) -> tuple[str, ...]: ...
def deciding_ranks(one: HandValue, other: HandValue) -> list[str] | None: ...
def stud_raises(strategy: str, hand: _Cards, upcard: _Card) -> bool: ...
def evaluate_into(
    cards: _Integers,
    out: NDArray[np.uint32],
    ranking: str | Ranking,
    threads: int,
    simd: str | None,
) -> None: ...
def house_way_into(
    cards: _Integers, out: NDArray[np.uint8], way: HouseWay, threads: int, simd: str | None
) -> None: ...
def settings_into(
    cards: _Integers, out: NDArray[np.uint32], ranking: str | Ranking, threads: int
) -> None: ...
def fouls_into(
    cards: _Integers, out: NDArray[np.bool_], ranking: str | Ranking, threads: int
) -> None: ...
def deal_into(
    out: NDArray[np.uint8], joker: bool, seed: int, first_block: int, simd: str | None
) -> None: ...

@final
class Simulator:
    # A bet is its matcher, whether a fold forfeits it, and the mask of its envied lines. The meter
    # is its gain, its bet's number, and each line's mask and step, the best line first.
    def with_side_bets(
        self,
        bets: Sequence[tuple[Matcher, bool, int]],
        other_seats: int,
        meter: tuple[int, int, Sequence[tuple[int, tuple[int, int] | None]]] | None,
    ) -> Simulator: ...
    # Each key with its rounds, and the meter's stretches: (add, floor, the hit that ends it).
    def run(
        self, seed: int, first_block: int, rounds: int, threads: int, simd: str | None
    ) -> tuple[
        list[tuple[tuple[int, ...], int]], list[tuple[int, int, tuple[int, ...] | None]]
    ]: ...

def stud_simulator(
    strategy: str | StudSolution | StudDraws,
    boxes: int,
) -> Simulator: ...
def pai_gow_simulator(
    player: HouseWay | PaiGowSolution | None,
    dealer: HouseWay,
    showdown: _Showdown,
    seating: tuple[int, int],
) -> Simulator: ...

# Exact stud. `nets` and every list of outcome counts follow families.stud.payouts.STUD_OUTCOMES (14
# entries). Nets and the fee are integers in any one unit (cents), each within 64 bits. Chart rows
# have 13 entries, one for each upcard rank from the two to the ace, each (folds, raises, exchanges)
# among pairs of a hand and an upcard.
_Plays: TypeAlias = tuple[int, int, int]

@final
class StudTally:
    # 19,933,230,517,200, or 42 times that when solved with a fee; == sum(stood) + sum(exchanged)
    @property
    def deals(self) -> int: ...
    @property
    def stood(self) -> list[int]: ...  # outcomes with no card bought
    @property
    def exchanged(self) -> list[int]: ...  # outcomes after an exchange (each also costs the fee)
    # category of the first five cards -> deals (folded, raised, exchanged), out of `deals`
    @property
    def first_hands(self) -> dict[_Category, _Plays]: ...
    # (strength, category, ranks such as "AKJ83", row), weakest first: the strengths played in
    # several ways or unlike a neighbour. Any other is played like the nearest listed one. Empty if
    # all hands are played alike.
    @property
    def chart(self) -> list[tuple[int, _Category, str, list[_Plays]]]: ...

@final
class StudSolution:
    @property
    def tally(self) -> StudTally: ...
    @property
    def buys_cards(self) -> bool: ...
    # The best strategy with one action a cell: (net, deals, rows), weakest row first. A row is its
    # key and, by upcard, (the action, what best play does). The key is a strength or, with a fee,
    # (category, third rank of an ace-king, rank of a pair, draw, holds the upcard's rank).
    def chart(
        self, *, threads: int = 1
    ) -> tuple[int, int, list[tuple[Any, list[tuple[str, _Plays]]]]]: ...
    # (n, 5) hands, n upcards -> expected nets in the unit of `nets`. Columns: fold, raise and, if
    # buys_cards, the exchange of each of the five cards (fee included). With `discards` (the hands
    # are the new ones): fold and raise only, and the fee, now paid, is left out.
    def values(
        self,
        hands: ArrayLike,
        upcards: ArrayLike,
        discards: ArrayLike | None = None,
        *,
        threads: int = 1,
    ) -> NDArray[np.float64]: ...

# For each street: its rules, and the move when none fits. A rule is its conditions, each a fact
# with its lowest and highest value, and its move.
_Lists: TypeAlias = Sequence[tuple[Sequence[tuple[Sequence[tuple[str, int, int]], int]], int]]
# For each street: how many cells, and their facts and their moves' regrets, row after row.
_Surveys: TypeAlias = list[tuple[int, NDArray[np.uint32], NDArray[np.float64]]]

@final
class StudByRules:
    def __new__(cls, lists: _Lists) -> Self: ...
    # The rule's place in its list, whether it raises, and any card that it exchanges.
    def follow(
        self, hand: _Cards, upcard: _Card, discards: _Cards
    ) -> tuple[int | None, bool, str | None]: ...
    def count(
        self, *, threads: int = 1, progress: Callable[[int, int], object] | None = None
    ) -> StudTally: ...
    def simulator(self, boxes: int) -> Simulator: ...
    def survey(
        self,
        nets: Sequence[int],
        fee: int,
        facts: Sequence[Sequence[str]],
        followed: bool,
        threads: int,
    ) -> _Surveys: ...

@final
class StudDraws:
    # The outcomes by the number of cards exchanged, from none. A deal includes the order of as many
    # further cards as there are fees.
    @property
    def tally(self) -> list[list[int]]: ...
    # The move, and the places in the hand of the cards that it gives up.
    def first_move(
        self, hand: _Cards, upcard: _Card
    ) -> tuple[Literal["fold", "raise", "exchange"], list[int]]: ...

@final
class StudChoice:
    @property
    def action(self) -> Literal["fold", "raise", "exchange"]: ...
    @property
    def discards(self) -> list[Card]: ...
    @property
    def counts(self) -> list[int]: ...  # an exchange's are after best play
    @property
    def deals(self) -> int: ...  # sum(counts)
    @property
    def total(self) -> int: ...  # the expected net is Fraction(total, deals), the fee included

# strategy: "basic", "ace-king-jack-8-3", "pair-or-better" or "always-raise". It never exchanges.
def count_stud(
    strategy: str, *, threads: int = 1, progress: Callable[[int, int], object] | None = None
) -> StudTally: ...

# fee=None: no card can be bought (0 is a free exchange).
def solve_stud(
    nets: Sequence[int],
    fee: int | None = None,
    *,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> StudSolution: ...

# fees: for one card, two cards, and so on.
def solve_stud_draws(
    nets: Sequence[int],
    fees: Sequence[int],
    five_forces_raise: bool,
    *,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> StudDraws: ...

# One discard's outcomes as that solver counts them, to compare with advice.
def count_stud_discard(
    nets: Sequence[int], five_forces_raise: bool, hand: _Cards, upcard: _Card, discard: _Cards
) -> list[int]: ...

# Best first; of equals, what the solver plays. dealer: 0 to 5 known cards, the upcard first; with
# none, every decision is taken to be made without seeing a dealer's card. After an exchange: put
# the discards in `seen`, and pass no fees.
def advise_stud(
    nets: Sequence[int],
    hand: _Cards,
    dealer: _Cards | None = None,
    seen: _Cards | None = None,
    fees: Sequence[int] = ...,
    five_forces_raise: bool = False,
) -> list[StudChoice]: ...

# A row of `cards` is a hand, then `known` cards of the dealer's, then cards that are seen. A row of
# `deals` has all the dealer's cards, the known ones last.
@final
class StudPlayer:
    def __new__(cls, nets: Sequence[int], fee: int | None) -> Self: ...
    def count(
        self,
        ranks: Sequence[Sequence[int]],
        threads: int,
        progress: Callable[[int, int], object] | None,
    ) -> list[list[int]]: ...
    def values(self, cards: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.float64]: ...
    def sample(
        self, deals: NDArray[np.uint8], known: int, earlier: int, threads: int
    ) -> NDArray[np.float64]: ...
    def play(
        self, deals: NDArray[np.uint8], known: int, earlier: int, threads: int
    ) -> NDArray[np.uint8]: ...
    def simulator(self, solved: StudSolution, boxes: int) -> Simulator: ...

@final
class StudDrawer:
    def __new__(cls, nets: Sequence[int], fees: Sequence[int], five_forces_raise: bool) -> Self: ...
    def values(self, cards: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.float64]: ...
    def sample(self, deals: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.uint64]: ...
    def play(self, deals: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.uint8]: ...

@final
class PaiGowPlayer:
    def __new__(cls, dealer: PaiGowDealer, win: int, loss: int) -> Self: ...
    def counts(self, cards: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.int32]: ...
    def sample(
        self, deals: NDArray[np.uint8], known: int, honest: PaiGowSolution, threads: int
    ) -> NDArray[np.int32]: ...
    def play(self, deals: NDArray[np.uint8], known: int, threads: int) -> NDArray[np.uint8]: ...

# Exact Pai Gow. Every `_Counts` is (wins, pushes, losses) of the player.
# `showdown` is as in HouseWay.oppose: (banker, the letter of the high card that pushes, or None).
# `threads=None` is all cores.
# `progress(done, total)` is called now and then. `win` >= 0 >= `loss` are the nets in cents.
# Ties between settings go to the best value, then the higher front, then the higher back.
_Counts: TypeAlias = tuple[int, int, int]

@final
class PaiGowDealer:
    """A dealer's house way and the terms of the showdown. Making one costs nothing."""

    def __new__(cls, way: HouseWay, showdown: tuple[bool, str | None]) -> Self: ...
    def count(
        self,
        player: HouseWay,
        *,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> _Counts: ...
    def count_lines(
        self,
        matcher: Matcher,
        player: HouseWay | None,
        *,
        threads: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[int, int] | None: ...
    def count_face_up(
        self, *, threads: int | None = None, progress: Callable[[int, int], object] | None = None
    ) -> _Counts: ...
    def solve(
        self,
        win: int,
        loss: int,
        *,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> PaiGowSolution: ...
    def audit(
        self,
        player: HouseWay,
        win: int,
        loss: int,
        *,
        examples: int = 3,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> list[
        PaiGowContrast
    ]: ...  # one for each rule, in order; first = the way, second = best play
    def compare(
        self,
        first: HouseWay,
        second: HouseWay,
        *,
        examples: int = 1,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> list[PaiGowContrast]: ...  # only hands set differently; one for each pair of rules
    # (n, 7) hands -> (n, 21, 2): wins and losses among 53,524,680 dealer hands for each front in
    # itertools.combinations(range(7), 2) order; a foul is (-1, -1). The first 500 hands
    # take milliseconds each; then the object builds a table (seconds), and they take microseconds.
    def choices(
        self,
        player: HouseWay,
        fronts: Sequence[str],
        prices: tuple[int, int],
        *,
        instead: PaiGowSolution | None = None,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> tuple[
        dict[str, NDArray[np.uint8]], NDArray[np.float64], NDArray[np.float64], NDArray[np.uint8]
    ]: ...
    def records(
        self,
        hands: NDArray[np.integer[Any]],
        *,
        threads: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> NDArray[np.int32]: ...

@final
class PaiGowSolution:
    @property
    def counts(self) -> _Counts: ...
    def set(self, cards: _Cards) -> Setting: ...
    # (n, 7) hands -> (n,): the best front's number in itertools.combinations(range(7), 2) order
    def fronts(self, hands: NDArray[np.integer[Any]]) -> NDArray[np.uint8]: ...

@final
class PaiGowContrast:
    """A group of hands under two strategies. Counts are of deals."""

    @property
    def first_rule(self) -> str: ...
    @property
    def second_rule(self) -> str | None: ...  # None for best play
    @property
    def hands(self) -> int: ...
    @property
    def differing(self) -> int: ...  # hands that the two set differently
    @property
    def first(self) -> _Counts: ...
    @property
    def second(self) -> _Counts: ...
    # Widest gap first: (first's setting, its counts, second's setting, its counts), of dealer hands
    @property
    def examples(self) -> list[tuple[Setting, _Counts, Setting, _Counts]]: ...

_Level: TypeAlias = tuple[str, Sequence[int]]  # a category, and its least hand's leading ranks
_Totals: TypeAlias = tuple[list[int | None], int]  # each move's total net; the number of deals
_Table: TypeAlias = tuple[_Cards, _Cards, _Cards, _Cards]  # player, dealer, board, out of play

@final
class StreetsGame:
    def __new__(
        cls,
        ranking: str | Ranking,
        cards: tuple[int, int, int, int],  # player, dealer, upcards, board
        streets: Sequence[int],
        qualifier: _Level | None,
        bands: Sequence[_Level],
        # Each has a street, and moves: what one needs, and the node or else the ending after it.
        nodes: Sequence[tuple[int, Sequence[tuple[_Level | None, int | None, int | None]]]],
        nets: Sequence[int | Sequence[Sequence[int]]],  # a fold's, or by band and result
        fixed: bool = False,
    ) -> StreetsGame: ...
    def solve(
        self, *, threads: int = 1, progress: Callable[[int, int], object] | None = None
    ) -> StreetsSolution: ...
    def count_by_upcards(
        self, *, threads: int = 1, progress: Callable[[int, int], object] | None = None
    ) -> list[list[list[int]]]: ...
    def advise(self, node: int, cards: _Table, *, threads: int = 1) -> _Totals: ...

# Deals by the category and leading rank of the lower hand; None has the ties.
def count_lower_hands(
    ranking: str | Ranking,
    player: int,
    dealer: int,
    board: int,
    *,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> dict[tuple[str, int] | None, int]: ...

@final
class StreetsSolution:
    @property
    def counts(self) -> list[list[list[int]]]: ...
    def advise(self, node: int, cards: _Table, *, threads: int = 1) -> _Totals: ...

@final
class StreetsValuation:
    def __new__(cls, solution: StreetsSolution, threads: int) -> StreetsValuation: ...
    def moves(self, nodes: NDArray[np.intp], seen: NDArray[np.uint8]) -> NDArray[np.float64]: ...

# `known` counts the dealer's cards, the board's first and its last, and those out of play.
@final
class StreetsValuer:
    def __new__(
        cls, game: StreetsGame, kinds: Sequence[int], method: str = "quick"
    ) -> StreetsValuer: ...
    def seconds(self, known: Sequence[int], honest: StreetsSolution | None = None) -> float: ...
    def seconds_to_count(self, known: Sequence[int]) -> float | None: ...
    def count(
        self, known: Sequence[int], threads: int, progress: Callable[[int, int], object] | None
    ) -> tuple[int, int, list[float]]: ...
    def advise(
        self, node: int, known: Sequence[int], cards: NDArray[np.uint8], threads: int
    ) -> NDArray[np.float64]: ...
    def sample(
        self,
        known: Sequence[int],
        cards: NDArray[np.uint8],
        honest: StreetsSolution | None,
        threads: int,
    ) -> NDArray[np.float64]: ...
    def play(
        self, known: Sequence[int], deals: NDArray[np.uint8], threads: int
    ) -> NDArray[np.intp]: ...

@final
class StreetsByRules:
    def __new__(cls, game: StreetsGame, staked: Sequence[int], lists: _Lists) -> Self: ...
    # The places of the rule in its list, and of its move.
    def follow(self, node: int, cards: _Table) -> tuple[int | None, int]: ...
    def solve(
        self, *, threads: int = 1, progress: Callable[[int, int], object] | None = None
    ) -> StreetsSolution: ...
    def survey(
        self,
        valuation: StreetsValuation,
        facts: Sequence[Sequence[str]],
        followed: bool,
        threads: int,
    ) -> _Surveys: ...

def streets_simulator(strategy: StreetsGame | StreetsSolution) -> Simulator: ...
def streets_moves(
    game: StreetsGame, nodes: NDArray[np.intp], seen: NDArray[np.uint8]
) -> NDArray[np.float64]: ...
def streets_showdowns(game: StreetsGame, deals: NDArray[np.uint8]) -> NDArray[np.intp]: ...
