import json

import pytest

from tests.server.stored_casino import stored_casino

MOVE_A_CENT = """
    UPDATE entries SET cents = cents + 1 WHERE reason = 'win' AND round = 1 AND wager = 'ante';
    UPDATE entries SET balance_cents = balance_cents + 1 WHERE player_id = 1
        AND id >= (SELECT id FROM entries WHERE reason = 'win' AND round = 1 AND wager = 'ante');
    UPDATE accounts SET cents = cents + 1 WHERE name = 'wallet:1';
    UPDATE accounts SET cents = cents - 1 WHERE name = 'house' AND currency = 'USD';
"""


def test_a_sound_database(cli, tmp_path):
    location = stored_casino(tmp_path)
    result = cli("audit", "--db", location, "--json").json
    assert (result["clean"], result["rounds"], result["rounds_in_play"]) == (True, 2, 1)
    assert "The audit is clean" in cli("audit", "--db", f"sqlite:///{location}").out


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("UPDATE accounts SET cents = cents + 1 WHERE name = 'wallet:2'", "wallet:2 holds 9985.01"),
        ("UPDATE entries SET balance_cents = 5 WHERE id = 2", "entry 2 shows a balance"),
        ("UPDATE entries SET source = 'house' WHERE id = 2", "outside any round"),
        ("DELETE FROM entries WHERE id = 2", "overdraws wallet:1"),
        (MOVE_A_CENT, "round 1: wallet:1 was posted +901 cents of USD, and is due +900"),
        ("DELETE FROM entries WHERE round = 3", "round 3 (open): stakes:1"),
        ("DELETE FROM entries WHERE round = 2", "2 rounds are stored, but 1 have postings"),
        ("DELETE FROM rounds WHERE number = 2", "round 2: it has postings, but no history"),
        (
            "UPDATE rounds SET history = replace(history, '\"Qs\"', '\"As\"')",
            "a replay gives another",
        ),
        ("UPDATE rounds SET history = '{' WHERE number = 1", "cannot be read"),
        ("UPDATE rounds SET client_seeds = '{}'", "not dealt from these seeds"),
        ("UPDATE rounds SET commitment = server_seed", "does not match the commitment"),
        ("UPDATE plays SET net_cents = 0", "game history of player 1"),
        ("UPDATE jackpots SET microcents = microcents + 1", "not where its moves lead"),
        ("UPDATE jackpots SET microcents = 0", "not what its postings come to"),
        ("DELETE FROM meter_moves WHERE round = 1", "does not follow the last one"),
        ("UPDATE meter_moves SET round = 7 WHERE round = 1", "not those of its rounds"),
        (
            "UPDATE game_tables SET state = replace(state, 'Kd', 'Ad')",
            "table 1: the saved table is",
        ),
        ("UPDATE rule_sets SET document = replace(document, '100', '101')", "were altered"),
        (
            "UPDATE accounts SET cents = 'lots' WHERE name = 'wallet:2'",
            "wallet:2 EUR: cents is not",
        ),
        ("UPDATE entries SET cents = 10.5 WHERE id = 2", "entries 2: cents is not a whole number"),
        ("UPDATE jackpots SET microcents = ''", "microcents is not a whole number"),
        ("UPDATE entries SET target = 'wallet:x' WHERE id = 2", "the ledger: its record cannot"),
        ("DELETE FROM seats WHERE seat = 2", "the lobby has other players"),
    ],
)
def test_each_kind_of_damage_is_found(cli, tmp_path, change, finding):
    run = cli("audit", "--db", stored_casino(tmp_path, change), "--json")
    assert run.code == 1
    assert any(finding in problem for problem in json.loads(run.out)["problems"]), run.out


def test_it_makes_no_database(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOUSEPOKER_DB", raising=False)
    run = cli("audit")
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert "no database file at housepoker.db" in run.err
    (tmp_path / "empty.db").touch()
    assert "is empty" in cli("audit", "--db", "empty.db").err
