"""Families from outside the package are dealt, settled, replayed and served as they are."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import pytest

from housepoker import InputError, RulesError, check_rules, load_rules, settle
from housepoker.games.actions import Decision
from housepoker.rules import Rules, describe, fields, register_family
from housepoker.table import (
    BoardShown,
    Fold,
    FundsError,
    Raise,
    RoundHistory,
    StackedDeck,
    Table,
    TurnError,
    action_kinds,
    stack,
)
from tests.families import HIGH_CARD, HIGH_CARD_FILE, TWO_STREETS, TWO_STREETS_FILE
from tests.families.high_card.play import HighCard
from tests.families.two_streets.play import Check, Play
from tests.server.client import START, Client
from tests.server.harness import Server
from tests.table.helpers import bet, net, play, seated

ROOT = Path(__file__).parents[2]
BOARD = "2c 7d 9h Js 3s"
OneToFive = Annotated[int, fields.whole(1, 5)]


def test_the_page_shows_the_family_that_is_tested():
    page = (ROOT / "docs" / "families.md").read_text("utf-8")
    shown = dict(re.findall(r"^```(?:python|toml)\n# (\S+)\n(.*?)^```", page, re.M | re.S))
    files = (file for file in HIGH_CARD_FILE.parent.glob("*.*") if file.stem != "__init__")
    assert shown == {file.name: file.read_text("utf-8") for file in files}


@pytest.mark.parametrize(
    ("mine", "dealer", "move", "ties_push", "gain"),
    [
        ("Ks", "9d", Raise(), False, 20),
        ("2s", "9d", Raise(), False, -20),
        ("9s", "9d", Raise(), False, -20),
        ("9s", "9d", Raise(), True, 0),
        ("Ks", "9d", Fold(), False, -10),
    ],
)
def test_a_round_is_dealt_settled_and_replayed(mine, dealer, move, ties_push, gain):
    rules = load_rules(HIGH_CARD_FILE, ties_push=ties_push)
    table = seated(rules, (mine, dealer))
    bet(table, 10)
    view = table.view(1)
    assert (view.hand.held.cards, view.round.dealer.cards) == ((mine,), (None,))
    assert view.prompt == "Fold or raise?"
    table = Table.restore(json.dumps(table.save()))
    play(table, move)
    assert net(table) == gain * 100
    assert settle(rules, player=mine, dealer=dealer, ante=10, moves=[move]).net == gain
    assert RoundHistory.from_json(json.dumps(table.history[-1].to_json())) == table.history[-1]


def test_what_a_family_lacks_is_refused_by_name(cli):
    assert [section.title for section in describe(HIGH_CARD)] == ["The table", "A round"]
    for command in (["analyze"], ["simulate"], ["advise", "As"]):
        code, _, err = cli(command[0], HIGH_CARD_FILE, *command[1:])
        assert (code, "high-card family" in err) == (2, True)


def test_a_name_is_taken_once():
    with pytest.raises(InputError, match="a family called 'high-card' already"):
        register_family("high-card", "tests.families.two_streets")


def test_a_type_of_action_is_taken_once(monkeypatch):
    @dataclass(frozen=True)
    class Press(Decision):
        type = "raise"

    monkeypatch.setattr(HighCard, "actions", (Fold, Press))
    with pytest.raises(RulesError, match=r"high-card family's action Press .* 'raise' .*Raise$"):
        action_kinds()


def test_a_field_must_say_how_it_is_read():
    def model(annotation):
        members = {"__annotations__": {"most": annotation}, "most": 3, "__module__": __name__}
        return dataclass(frozen=True, kw_only=True, eq=False)(type("Mine", (Rules,), members))

    with pytest.raises(RulesError, match=r"Mine\.most does not say how a file spells it"):
        model(int).file_keys()
    table = {"family": "high-card", "name": "mine", "title": "Mine", "limits": [1, 5], "most": 5}
    assert model(OneToFive).from_table(table).most == model("OneToFive").from_table(table).most == 5


def test_a_game_with_raises_is_not_banked_by_a_player(monkeypatch):
    rules = load_rules(HIGH_CARD_FILE, title="Banked")
    monkeypatch.setattr(type(rules), "player_banking", True)
    for use in (check_rules, Table):
        with pytest.raises(RulesError, match="player_banking: a player cannot bank a high-card"):
            use(rules)


def test_the_main_bet_is_called_the_ante(monkeypatch):
    layout = HighCard(HIGH_CARD).layout
    monkeypatch.setattr(HighCard, "lay_out", lambda _: replace(layout, spots=layout.spots[1:]))
    with pytest.raises(RulesError, match="needs a spot whose wager is 'ante'"):
        check_rules(load_rules(HIGH_CARD_FILE, title="No ante"))


def test_a_stake_that_the_family_forgets_is_not_lost(monkeypatch):
    pay = HighCard.pay
    monkeypatch.setattr(HighCard, "pay", lambda *given: pay(*given)[:1])
    table = seated(HIGH_CARD, ("Ks", "9d"))
    before = table.balance_cents(1)
    bet(table, 10)
    with pytest.raises(RulesError, match="must settle each stake once"):
        table.apply(1, Raise())
    table.void()
    assert table.balance_cents(1) == before


def test_a_side_bet_is_settled_by_its_own_lines_alone():
    bets = {
        "ace": {"limits": [1, 5], "lines": {"ace": {"holds": "high_card", "rank": "A", "pays": 11}}}
    }
    rules = load_rules(HIGH_CARD_FILE, side_bets=bets)
    ruling = settle(rules, player="Ks", dealer="9d", ante=10, side_bets={"ace": 1})
    paid = [(result.wager, result.net_cents) for result in ruling.wagers]
    assert paid == [("ante", 1000), ("raise", 1000), ("ace", -100)]


def three_seats(balance=100_000):
    deck = StackedDeck(stack("As Ah", "Ks Kh", "4d 5d", dealer="Qs Qh", draws=BOARD))
    table = seated(TWO_STREETS, seats=(1, 2, 3), balance=balance, deck=deck)
    for seat in (1, 2, 3):
        bet(table, 10, seat=seat)
    return table


def test_a_street_is_shown_once_every_seat_has_acted():
    table = three_seats()
    play(table, Play(4), seat=1)
    play(table, Check(), seat=2)
    assert table.view(2).round.board.cards == (None,) * 5
    turn = table.waiting.turn
    events = play(table, Check(), seat=3)
    assert events[-1] == BoardShown(("2c", "7d", "9h", None, None))
    assert table.waiting.seats == (2, 3)
    assert table.waiting.turn != turn
    assert [(c.label, c.cost_cents) for c in table.view(2).choices] == [
        ("Play 1×", 1000),
        ("Play 2×", 2000),
        ("Fold", None),
        ("Leave", None),
    ]
    with pytest.raises(TurnError, match="cannot play like that: play 1x, play 2x or fold"):
        play(table, Play(4), seat=2)
    play(table, Play(2), seat=2)
    play(table, Fold(), seat=3)
    assert [table.balance_cents(seat) - 100_000 for seat in (1, 2, 3)] == [5000, 3000, -1000]

    stored = table.history[-1].to_json()
    assert stored["version"] == 2
    assert RoundHistory.from_json(stored) == table.history[-1]


def test_only_the_sizes_that_a_seat_can_pay_are_offered():
    table = three_seats(balance=4500)
    assert [choice.label for choice in table.view(1).choices] == ["Play 3×", "Check", "Leave"]
    with pytest.raises(FundsError, match=r"40\.00 is needed"):
        play(table, Play(4))


def test_a_ruling_takes_a_board_and_moves(cli):
    cards = ["--player", "As Ah", "--dealer", "Qs Qh", "--board", BOARD, "--ante", 10]
    moves = ["--move", "check", "--move", "play 2x"]
    assert cli("settle", TWO_STREETS_FILE, *cards, *moves, "--json").json["net"] == "30.00"
    assert "no play 2x here" in cli("settle", TWO_STREETS_FILE, *cards, *moves[2:]).err
    assert "the board" in cli("settle", TWO_STREETS_FILE, *cards[:4]).err


def test_an_installed_family_is_served(tmp_path, monkeypatch):
    installed = tmp_path / "high_card-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: high-card\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[housepoker.families]\nhigh-card = high_card\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (tmp_path, Path(__file__).parent))))

    with Server(tmp_path, options=["--no-presets", "--rules", HIGH_CARD_FILE]) as server:
        ann = Client.guest(server).open("high-card")
        assert ann.deal(1000)["view"]["layout"]["motto"] == "The higher card wins"
        round_ = ann.act("raise")["table"]["view"]["round"]
        (mine,), (dealer,) = round_["hands"][0]["held"]["cards"], round_["dealer"]["cards"]
        won = "23456789TJQKA".index(mine[0]) > "23456789TJQKA".index(dealer[0])
        assert ann.balance == START + (2000 if won else -2000)
