import json
from pathlib import Path

import numpy as np
import pytest

from housepoker.rules import load_rules
from housepoker.table import (
    Bet,
    Deal,
    Fold,
    HistoryError,
    Raise,
    RoundHistory,
    SeededDeck,
    StateError,
    Table,
)
from housepoker.table.codec import digest
from tests.table.helpers import bet, play, seated

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def table():
    table = seated(load_rules("caribbean-poker", max_payout=15), deck=SeededDeck(3), seats=(1, 2))
    bet(table, 10, 1, progressive=1)
    bet(table, 10, 2)
    play(table, Fold(), seat=2)
    return table


@pytest.fixture
def history(table):
    play(table, Raise())
    return table.history[-1].to_json()


def change(document, path, value):
    *parents, last = path
    for key in parents:
        document = document[key]
    assert document[last] != value
    document[last] = value


def test_a_history_holds_its_rules_and_reads_however_it_was_saved(history):
    text = "\ufeff" + json.dumps(history, indent=2, sort_keys=True).replace("\n", "\r\n")
    for saved in (history, text, text.encode(), text[1:].encode("utf-16")):
        read = RoundHistory.from_json(saved)
        assert read.rules.max_payout_cents == 1500
        assert read.to_json() == history


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("round", "seed"), "00" * 32),
        (("round", "seed"), "not hex"),
        (("round", "deck"), []),
        (("round", "dealer"), ["As"]),
        (("round", "hands"), []),
        (("round", "hands", 0, "cards"), ["As", "Ks", "Qs", "Js", "Ts"]),
        (("round", "hands", 0, "stakes_cents", "ante"), 2000),
        (("round", "hands", 0, "results", 0, "net_cents"), 999_999),
        (("round", "hands", 0, "rate"), None),
        (("round", "hands", 0, "rate"), "0"),
        (("round", "hands", 1, "seat"), 9),
        (("round", "moves"), []),
        (("round", "moves", 0, "decision"), "raise"),
        (("round", "moves", 0, "box"), 4),
        (("round", "banker"), 3),
        (("round", "status"), "void"),
        (("round", "meter_after_microcents"), 1),
        (("rules", "jackpot", "contribution"), "10%"),
        (("rules", "family"), "bridge"),
        (("tier",), 7),
    ],
    ids=str,
)
def test_an_altered_history_is_refused_even_with_a_new_checksum(history, path, value):
    change(history, path, value)
    with pytest.raises(HistoryError, match="does not match its checksum"):
        RoundHistory.from_json(history)
    del history["sha256"]
    with pytest.raises(HistoryError, match=r"replay|seed|cut off|rules"):
        RoundHistory.from_json({**history, "sha256": digest(history)})


def test_cut_off_newer_and_foreign_files_are_refused(table):
    saved = table.save()
    play(table, Raise())
    for read, error, document in [
        (RoundHistory.from_json, HistoryError, table.history[-1].to_json()),
        (Table.restore, StateError, saved),
    ]:
        text = json.dumps(document)
        for length in range(0, len(text), 97):
            with pytest.raises(error, match="cut off"):
                read(text[:length])
        with pytest.raises(error, match=r"version 3.*upgrade"):
            read({**document, "version": 3})
        with pytest.raises(error, match="this is not a"):
            read({"version": 1})
        with pytest.raises(error, match="longer than the limit"):
            read(b" " * 20_000_000)


def test_a_file_of_histories_is_read_line_by_line(history, tmp_path):
    path = tmp_path / "rounds.jsonl"
    path.write_text(f"{json.dumps(history)}\n" * 2)
    with pytest.raises(HistoryError, match="Extra data: line 2"):
        RoundHistory.from_json(path.read_text())
    with path.open() as file:
        for given in path, file:
            with pytest.raises(HistoryError, match="is not JSON"):
                RoundHistory.from_json(given)
        assert [RoundHistory.from_json(line).to_json() for line in file] == [history, history]


def test_restore_says_what_it_takes_in_place_of_a_name(table):
    with pytest.raises(StateError, match=r"for a name or a file, use load_rules\(\)"):
        Table.restore(table.save(with_rules=False), rules="caribbean-poker")


def test_a_saved_table_is_tied_to_its_rules_and_its_checksum(table):
    saved = table.save(with_rules=False)
    with pytest.raises(StateError, match="without its rules"):
        Table.restore(saved)
    with pytest.raises(StateError, match="not the rules"):
        Table.restore(saved, rules=load_rules("caribbean-poker"))
    assert Table.restore(saved, rules=table.rules.to_dict()).view(1) == table.view(1)
    change(saved, ("state", "seats", "1", "balance_cents"), 10**9)
    with pytest.raises(StateError, match="checksum"):
        Table.restore(saved, rules=table.rules)


def test_numpy_integers_play_and_are_stored_as_plain_ones():
    def stored(number):
        table = Table("five-card-poker", deck=SeededDeck(number(3)))
        seat = number(1)
        events = table.sit(seat, "ann", balance_cents=number(10_000))
        for action in Bet(cents=number(500), box=number(2)), Deal(), Fold(number(2)):
            events += table.apply(seat, action)
        assert table.balance_cents(seat) == 9_500
        parts = *events, table.view(seat), table.history[-1]
        return json.dumps([table.save(), *(part.to_json() for part in parts)])

    assert stored(np.int64) == stored(int)


def test_neither_the_history_nor_the_state_grows():
    table = seated("caribbean-stud", deck=SeededDeck(1), keep_rounds=3)
    for _ in range(200):
        bet(table, 1)
        play(table, Fold())
    assert [history.round.number for history in table.history] == [198, 199, 200]
    assert len(json.dumps(table.save(with_rules=False))) < 2000


def test_what_version_1_stored_still_opens():
    """Ann banked against the dealer and Bob; never regenerate these files."""
    history = RoundHistory.from_json((STORED / "round-v1.json").read_bytes())
    assert (history.net_cents("ann"), history.net_cents("bob")) == (3800, 5700)
    table = Table.restore((STORED / "table-v1.json").read_bytes())
    table.act_for(1)
    assert table.history[-1].net_cents("ann") == 3800
