"""Round histories. Each input is signed afresh, so that the checksum does not stop it."""

import json
from contextlib import suppress

from housepoker.table import (
    AcceptBank,
    Bet,
    Deal,
    Exchange,
    Fold,
    HistoryError,
    Raise,
    RoundHistory,
    SeededDeck,
    SetHouseWay,
    Table,
)
from housepoker.table.codec import digest
from housepoker.table.table import MAX_NAME
from tests.bets import with_bet
from tests.fuzz.trees import ODD_VALUES, mutate_tree
from tests.table.helpers import FLUSH, PAIR, ROYAL, bet, play, seated

WORDS = ["null", "true", "NaN", "1e999", '"\\ud800"', "[]", "{}"]


def _tables():
    jackpot = seated("caribbean-poker", (ROYAL, FLUSH, PAIR), seats=(1, 2))
    bet(jackpot, 10, 1, progressive=1)
    bet(jackpot, 10, 2, progressive=1)
    play(jackpot, Raise())
    play(jackpot, Raise(), seat=2)
    yield jackpot

    abroad = Table("caribbean-stud", deck=SeededDeck(1))
    abroad.meter.set_rate("GBP", "0.87")
    abroad.sit(1, "ann", balance_cents=10_000, currency="GBP")
    bet(abroad, 5, progressive=1)
    play(abroad, Fold())
    bet(abroad, 5, progressive=1)
    abroad.void([1])
    yield abroad

    boxes = seated("five-card-poker", deck=SeededDeck(2))
    play(boxes, Bet.of(5, box=2), Bet.of(1, "bonus", box=2), Bet.of(7, box=4), Deal())
    play(boxes, Exchange(boxes.view(1).hand.held.cards[0]), Raise(), Fold())
    yield boxes

    bank = seated("pai-gow-banking", deck=SeededDeck(3), seats=(1, 2))
    bet(bank, 25, 1, fortune=5, insurance=1)
    bet(bank, 10, 2)
    play(bank, SetHouseWay())
    bank.act_for(2)
    bet(bank, 10, 2)
    play(bank, AcceptBank(), SetHouseWay())
    play(bank, SetHouseWay(), seat=2)
    yield bank

    lines = {
        "red": {"same_colour": 3, "pays": "3:2", "envy": 1},
        "low": {"rank": "2-9", "prize": 4},
    }
    own = seated(with_bet("caribbean-poker", lines), deck=SeededDeck(4), seats=(1, 2))
    bet(own, 5, 1, extra=1)
    bet(own, 5, 2, extra=3)
    play(own, Fold())
    play(own, Raise(), seat=2)
    yield own


def seeds():
    documents = [history.to_json() for table in _tables() for history in table.history]
    return [json.dumps(document).encode() for document in (*documents, {"version": 1})]


def mutate(data, donor, random):
    """The history with one place changed, or None if it is not a JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(tree := json.loads(data), dict) and tree:
            other, odd = json.loads(donor), [*ODD_VALUES, None, None, "\ud800"]
            # Most changes go to the round; rules have a harness of their own.
            if random.random() < 0.8 and isinstance(tree.get("round"), dict) and tree["round"]:
                mutate_tree(tree["round"], other.get("round", other), random, odd)
            else:
                mutate_tree(tree, other, random, odd)
            return json.dumps(tree).encode()
    return None


def signed(data):
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(data), dict):
            document.pop("sha256", None)
            return json.dumps({**document, "sha256": digest(document)})
    return data


def check(data):
    try:
        history = RoundHistory.from_json(signed(data))
    except HistoryError as error:
        history, message = None, str(error)
    if history is None:
        assert message.isprintable(), ascii(message)
        assert len(message) < 2000
        return False
    assert RoundHistory.from_json(json.dumps(history.to_json())) == history
    round_ = history.round
    assert round_.number >= 1
    assert set(round_.offenders) <= set(range(1, history.rules.seats + 1))
    dealt = [card for hand in round_.hands for card in hand.dealt] + list(round_.dealer)
    assert len(set(dealt)) == len(dealt)
    # A table would have seated these players, and all that it shows them is plain text.
    table = Table(history.rules, tier=history.tier)
    for hand in {hand.seat: hand for hand in round_.hands}.values():
        player, name = hand.player[:MAX_NAME], hand.name[:MAX_NAME]
        table.sit(hand.seat, player, name=name, currency=hand.currency, balance_cents=0)
        assert all(result.reason.isprintable() for result in hand.results)
        assert json.dumps(history.seen_by(hand.player).to_json())
    return True
