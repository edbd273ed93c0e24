"""Cards from text, against a regular expression that says the same as the manual."""

import re
import unicodedata

import housepoker as hp
from housepoker import reference

SEPARATOR = r"[^\S\x1c-\x1f]|[,\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff]"
CARD = r"(?a:joker|jk|x|\*|(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤])"
SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs")
WORDS = ["10", "joker", "Jk", *"♣♦♥♠♧♢♡♤\ufe0f\u200b\u00a0"]


def seeds():
    texts = [
        "As Ks Qs Js Ts",
        "10♦\ufe0f,a♠ JOKER\t2c3C",
        "*9h9d 4♧ 4♡ Ks 7h",
        "As As",
        "1s",
        "As\ud800",
    ]
    return [text.encode(errors="surrogatepass") for text in texts]


def expected(text):
    """The cards that `text` names, or None if it is not a list of distinct cards."""
    if not re.fullmatch(f"(?:{SEPARATOR}|{CARD})*+", text, re.IGNORECASE):
        return None
    words = (word.lower().translate(SUITS) for word in re.findall(CARD, text, re.IGNORECASE))
    cards = [
        "Jk" if word in ("joker", "x", "*") else word.replace("10", "t").capitalize()
        for word in words
    ]
    return cards if len(set(cards)) == len(cards) else None


def attempt(read, *arguments):
    try:
        return read(*arguments)
    except hp.InputError as error:
        message = str(error)
    # Not `isprintable`, since Rust may know of newer characters than Python does.
    assert not {"Cc", "Cf", "Zl", "Zp"} & set(map(unicodedata.category, message)), ascii(message)
    assert len(message) < 600
    return None


def check(data):
    try:
        text = data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    want, cards = expected(text), attempt(hp.parse_cards, text)
    assert want == (None if cards is None else [str(card) for card in cards])
    assert (attempt(hp.Card, text) is not None) == (len(want or ()) == 1)
    value = attempt(hp.evaluate, text, "pai-gow")
    assert (value is not None) == (len(want or ()) in (2, 5, 6, 7))
    attempt(hp.Ranking, text)
    if cards is None:
        return False
    assert hp.parse_cards(hp.format_cards(cards)) == cards
    assert hp.parse_cards("".join(card.symbol for card in cards)) == cards
    if len(cards) == 5:
        assert value.category == reference.evaluate(want, pai_gow=True).category
    return True
