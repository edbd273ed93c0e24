import pytest

from housepoker.errors import CardError, HousePokerError, MoneyError
from housepoker.rules import load_rules
from housepoker.table import (
    ActionError,
    AddChip,
    Bet,
    ClearBets,
    Deal,
    Deck,
    Double,
    DoubleAndDeal,
    Fold,
    FundsError,
    HostDeck,
    Meter,
    Raise,
    Rebet,
    RebetAndDeal,
    SeatError,
    SeededDeck,
    SetHouseWay,
    StakeError,
    Table,
    TableError,
    TurnError,
    Undo,
    action_from_json,
)
from tests.table.helpers import START, bet, net, play, seated, stakes


@pytest.fixture
def table():
    return seated("caribbean-stud", deck=SeededDeck(1))


def test_chips_add_up_and_undo_takes_back_the_last(table):
    play(table, AddChip.of(5), AddChip.of(25), AddChip.of(1, "progressive"), AddChip.of(1))
    assert (stakes(table), net(table)) == ({"ante": 3100, "progressive": 100}, -3200)
    for expected in [{"ante": 3000, "progressive": 100}, {"ante": 3000}, {"ante": 500}, {}]:
        play(table, Undo())
        assert stakes(table) == expected
    assert net(table) == 0
    with pytest.raises(StakeError, match="no chip"):
        play(table, Undo())


def test_double_leaves_the_side_bet_and_clear_returns_everything(table):
    play(table, Bet.of(30), Bet.of(1, "progressive"), Double())
    assert stakes(table) == {"ante": 6000, "progressive": 100}
    with pytest.raises(StakeError, match=r"from 1\.00 to 100\.00, not 120\.00"):
        play(table, Double())
    play(table, ClearBets())
    assert (stakes(table), net(table)) == ({}, 0)


@pytest.mark.parametrize(
    ("actions", "ante"),
    [
        ([RebetAndDeal()], 1000),
        ([Rebet(), Deal()], 1000),
        ([Bet.of(3), RebetAndDeal()], 1000),
        ([DoubleAndDeal()], 2000),
    ],
)
def test_betting_as_before(table, actions, ante):
    bet(table, 10, progressive=1)
    play(table, Fold(), *actions)
    assert table.view(1).hand.stakes_cents == {"ante": ante, "progressive": 100}


def test_chips_may_start_below_the_minimum_but_not_be_dealt():
    table = seated("pai-gow", deck=SeededDeck(1), tier=1)
    play(table, AddChip.of(5))
    with pytest.raises(StakeError, match=r"from 25\.00 to 500\.00, not 5\.00"):
        play(table, Deal())
    play(table, AddChip.of(25), Deal())
    assert table.phase == "setting"


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (Bet(cents=-100), StakeError, "more than zero"),
        (AddChip(cents=0), StakeError, "more than zero"),
        (Bet(cents=100.5), StakeError, "whole number"),
        (Bet(cents=float("inf")), StakeError, "whole number"),
        (Bet(cents=True), StakeError, "whole number"),
        (Bet(cents="5"), StakeError, r"Bet\.of"),
        (Bet(cents=10**5000), StakeError, "within limits"),
        (Bet(cents=99), StakeError, "not 0.99"),
        (Bet(cents=10_001), StakeError, "not 100.01"),
        (Bet.of(1, "progressive"), StakeError, "needs an ante"),
        (Bet.of(2, "progressive"), StakeError, "exactly 1.00"),
        (Bet.of(1, "bonus"), ActionError, "no wager 'bonus'"),
        (Bet.of(1, box=2), SeatError, "own box"),
        (Deal(), StakeError, "place an ante"),
        (RebetAndDeal(), StakeError, "no earlier bet"),
        (Raise(), TurnError, "no cards are in play"),
        (SetHouseWay(), ActionError, "no action of"),
        ("deal", ActionError, "not an action"),
        (Deal, ActionError, "not an action"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refusal_names_its_cause_and_changes_nothing(table, action, error, cause):
    before = table.save()
    with pytest.raises(error, match=cause):
        table.apply(1, action)
    assert table.save() == before
    assert table.balance_cents(1) == START


@pytest.mark.parametrize("kind", ["bet", "add_chip"])
@pytest.mark.parametrize(
    ("amount", "cents"),
    [("10", 1000), ('"10"', 1000), ("10.0", 1000), ("1e1", 1000), ("4.35", 435)],
)
def test_an_amount_is_a_number_or_its_text(kind, amount, cents):
    assert action_from_json(f'{{"type": "{kind}", "amount": {amount}}}').cents == cents


@pytest.mark.parametrize("amount", ["-5", "0", "nan", "inf", "5.001", "five", "1,000"])
def test_a_typed_stake_must_be_whole_cents(amount):
    with pytest.raises(MoneyError, match="the stake"):
        Bet.of(amount)


def test_a_stake_beyond_the_balance_is_refused():
    table = seated("caribbean-stud", balance=1000)
    play(table, Bet.of(10))
    with pytest.raises(FundsError, match=r"11\.00 is needed, and you have 10\.00"):
        play(table, Bet.of(1, "progressive"))


def test_no_bets_once_the_cards_are_dealt(table):
    bet(table, 10)
    with pytest.raises(TurnError, match="no more bets"):
        play(table, AddChip.of(1))


def test_limits_with_cents_get_a_chip_to_match():
    table = seated(load_rules("pai-gow", limits=["0.25", 10]))
    assert table.view(1).wagers[0].chips_cents == (25, 100, 500)


@pytest.mark.parametrize(
    ("document", "error", "cause"),
    [
        ('{"type": "bet", "cents": 5.5}', ActionError, "'cents' is wrong"),
        ('{"type": "bet", "cents": NaN}', ActionError, "'cents' is wrong"),
        ('{"type": "bet", "cents": "500"}', ActionError, "'cents' is wrong"),
        ('{"type": "bet", "cents": true}', ActionError, "'cents' is wrong"),
        ('{"type": "bet"}', ActionError, "'cents' is missing"),
        ('{"type": "bet", "amount": true}', MoneyError, "must be a number"),
        ('{"type": "bet", "amount": [5]}', MoneyError, "must be a number"),
        ('{"type": "bet", "amount": NaN}', MoneyError, "finite"),
        ('{"type": "bet", "amount": 5.005}', MoneyError, "finer than a cent"),
        ('{"type": "bet", "amount": "5", "cents": 5}', ActionError, "either"),
        ('{"type": "bet", "amount": "5.005"}', MoneyError, "finer than a cent"),
        ('{"type": "deal", "seat": 2}', ActionError, "'seat' is not a known key"),
        ('{"type": "rase"}', ActionError, "did you mean 'raise'"),
        ('{"type": ["deal"]}', ActionError, 'needs a "type"'),
        ('{"type": "exchange", "card": "Zz"}', CardError, "Z"),
        ('{"type": "exchange", "card": "\\ud800"}', HousePokerError, "."),
        ('{"type": "set_hand", "front": ["As", "As"]}', CardError, "As"),
        ('{"type": "set_hand", "front": 3}', ActionError, "'front' is wrong"),
        ('{"type": "de', ActionError, "cut off"),
        (b"\xff\xfe\xfd", ActionError, "not JSON"),
        ("[]", ActionError, "JSON object"),
        ("[" * 1000, ActionError, "not JSON"),
        (" " * 2000, ActionError, "limit of 1,024 bytes"),
        ({"type": "bet", "cents": 1, "wager": "x" * 2000}, ActionError, "limit of 1,024 bytes"),
        ({"type": "bet", "cents": object()}, ActionError, "not JSON"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_malformed_json_gets_a_clear_error(document, error, cause):
    with pytest.raises(error, match=cause):
        action_from_json(document)


@pytest.mark.parametrize(
    "call",
    [
        lambda table: table.sit(1, "bob", balance_cents=1),
        lambda table: table.sit(6, "bob", balance_cents=1),
        lambda table: table.sit(2, "ann", balance_cents=1),
        lambda table: table.sit(2, "", balance_cents=1),
        lambda table: table.sit(2, "b\x1b[2J", balance_cents=1),
        lambda table: table.sit(2, "bob", balance_cents=-1),
        lambda table: table.sit(2, "bob", balance_cents=10.0),
        lambda table: table.sit(2, "bob", balance_cents=1, currency="dollars"),
        lambda table: table.set_balance(1, cents=-1),
        lambda table: table.view(2),
        lambda table: table.change_rules("pai-gow", tier=3),
        lambda table: table.void(),
        lambda table: setattr(table, "meter", 5000),
        lambda table: table.meter.discontinue(""),
        lambda table: table.meter.discontinue(None),
        lambda table: table.meter.cents_in("dollars"),
        lambda table: Table.restore(table.save(), deck="secure"),
        lambda table: Table.restore(table.save(), meter=5000),
        lambda table: Table(table.rules, deck=Deck()),
        lambda table: Table(table.rules, deck=HostDeck(bytes(32))),
        lambda table: Table(table.rules, strategy="basic"),
        lambda table: Table(table.rules, keep_rounds=None),
        lambda table: Table(table.rules, meter=Meter(0, rates=None)),
    ],
)
def test_a_hosts_mistake_changes_nothing(call):
    table = seated("caribbean-poker")
    before = table.save()
    with pytest.raises(TableError):
        call(table)
    assert table.save() == before


@pytest.mark.parametrize(
    ("game", "ante", "warned"),
    [
        # Of 100: the ante and twice as much to raise; ante, blind and one more on the river.
        *(("caribbean-stud", 33, False), ("caribbean-stud", 34, True)),
        *(("ultimate-texas-holdem", 33, False), ("ultimate-texas-holdem", 34, True)),
        *(("mississippi-stud", 25, False), ("mississippi-stud", 26, True)),
    ],
)
def test_an_ante_that_cannot_reach_the_showdown_gets_a_warning(game, ante, warned):
    table = Table(game)
    table.sit(1, "ann", balance_cents=10_000)
    play(table, Bet.of(ante))
    assert bool(table.view(1).warning) == warned
    play(table, Deal())
    # In the hand it comes just when a fold is all that is left.
    while (view := table.view(1)).hand:
        moves = [choice for choice in view.choices if choice.action["type"] != "leave"]
        assert bool(view.warning) == (moves[0].action["type"] == "fold")
        play(table, action_from_json(moves[0].action))
    assert view.round.hands[0].folded == warned
