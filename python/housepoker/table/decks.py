"""Where a round's cards come from: 32 bytes and one documented shuffle, or a stack."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import ClassVar

from housepoker.cards import PAI_GOW_DECK, Cards, parse_cards
from housepoker.games.records import Json
from housepoker.table.codec import plain_int
from housepoker.table.errors import DeckError, StateError

SEED_BYTES = 32
_TEXTS = tuple(map(str, PAI_GOW_DECK))


def shuffle(seed: bytes, deck_size: int, count: int | None = None) -> list[str]:
    """The first `count` cards of the deck that these 32 bytes shuffle.

    The deck starts in the order of the cards' codes. Random bytes are
    ``SHA-256(seed + counter)`` for the counters 0, 1, 2, ... as four big-endian bytes. To fill
    place ``i``, with ``n`` cards left, take bytes until one is below ``256 - 256 % n``, and swap
    places ``i`` and ``i + byte % n``.
    """
    if not isinstance(seed, bytes) or len(seed) != SEED_BYTES:
        raise DeckError(f"a shuffle needs exactly {SEED_BYTES} bytes")
    count = deck_size if count is None else count
    if deck_size not in (52, 53) or type(count) is not int or not 0 <= count <= deck_size:
        raise DeckError(f"cannot draw {count!r} cards from a deck of {deck_size!r}")
    cards = list(_TEXTS[:deck_size])
    place = counter = 0
    while place < count:
        for byte in sha256(seed + counter.to_bytes(4, "big")).digest():
            left = deck_size - place
            if byte < 256 - 256 % left:
                other = place + byte % left
                cards[place], cards[other] = cards[other], cards[place]
                place += 1
                if place == count:
                    break
        counter += 1
    return cards[:count]


class Deck:
    """The base of the decks. One that shuffles gives 32 bytes for each round."""

    can_fail: ClassVar[bool] = True

    def seed(self, round_number: int) -> bytes:
        raise NotImplementedError

    def draw(
        self, round_number: int, deck_size: int, needed: int, spare: int
    ) -> tuple[list[str], str | None]:
        """The cards to deal, up to `spare` more to exchange, and the shuffle's seed in hex."""
        seed = self.seed(round_number)
        return shuffle(seed, deck_size, needed + spare), seed.hex()

    def to_json(self) -> Json:
        return {"kind": "host"}


class SecureDeck(Deck):
    """256 fresh bits from the operating system for every round."""

    can_fail = False

    def seed(self, round_number: int) -> bytes:
        return secrets.token_bytes(SEED_BYTES)

    def to_json(self) -> Json:
        return {"kind": "secure"}


class SeededDeck(Deck):
    """The same cards for the same seed and round number: for tests and practice."""

    can_fail = False

    def __init__(self, seed: int) -> None:
        seed = plain_int(seed)
        if type(seed) is not int or not 0 <= seed < 2**256:
            raise DeckError("a deck's seed is a whole number from 0 to 2**256 - 1")
        self._seed = seed

    def seed(self, round_number: int) -> bytes:
        return sha256(f"{self._seed}:{round_number}".encode()).digest()

    def to_json(self) -> Json:
        return {"kind": "seeded", "seed": str(self._seed)}


class HostDeck(Deck):
    """Asks the host for a round's 32 bytes at the moment of the deal, when all bets are final."""

    def __init__(self, seed_for_round: Callable[[int], bytes]) -> None:
        if not callable(seed_for_round):
            raise DeckError(f"a HostDeck takes a function that gives a round's {SEED_BYTES} bytes")
        self._seed_for_round = seed_for_round

    def seed(self, round_number: int) -> bytes:
        return self._seed_for_round(round_number)


class StackedDeck(Deck):
    """Deals the cards it is given, one list for each round, in order from the top."""

    def __init__(self, *rounds: Cards) -> None:
        self._rounds = [[str(card) for card in parse_cards(cards)] for cards in reversed(rounds)]

    def draw(
        self, round_number: int, deck_size: int, needed: int, spare: int
    ) -> tuple[list[str], str | None]:
        if not self._rounds:
            raise DeckError("the stacked deck has no more rounds")
        cards = self._rounds[-1]
        if len(cards) < needed:
            raise DeckError(f"this round needs {needed} cards, and the stack has {len(cards)}")
        parse_cards(cards, joker=deck_size == 53)
        return self._rounds.pop()[: needed + spare], None

    def to_json(self) -> Json:
        return {"kind": "stacked", "rounds": [" ".join(cards) for cards in reversed(self._rounds)]}


def stack(*hands: Cards, dealer: Cards, draws: Cards = ()) -> list[str]:
    """One round for a `StackedDeck`: the order that gives each box, and the dealer, these hands.

    The dealer's last cards are those face up. `draws` follow: a board, or the cards that
    replace exchanged ones.
    """
    held = [parse_cards(hand) for hand in (*hands, dealer)]
    if len({len(hand) for hand in held}) != 1:
        raise DeckError("every hand of a stacked round needs the same number of cards")
    order: Iterable[object] = (card for turn in zip(*held, strict=True) for card in turn)
    return [str(card) for card in parse_cards([*map(str, order), *parse_cards(draws)])]


def deck_from_json(document: object) -> Deck:
    match document:
        case {"kind": "secure"}:
            return SecureDeck()
        case {"kind": "seeded", "seed": str(seed)} if seed.isdecimal() and len(seed) < 80:
            return SeededDeck(int(seed))
        case {"kind": "stacked", "rounds": list(rounds)}:
            return StackedDeck(*rounds)
        case {"kind": "host"}:
            raise StateError("this table was dealt from the host's own deck: pass it as deck=")
    raise StateError("the saved table's deck is damaged")
