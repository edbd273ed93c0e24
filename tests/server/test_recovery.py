import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sqlalchemy import text

from housepoker.table.codec import digest
from tests.server import client
from tests.server.client import FULL_HOUSE_WINS, PASSWORD, START, Client, refused
from tests.server.databases import new_cluster
from tests.server.harness import wait_for
from tests.server.stored_casino import EXPORT, stored_casino

OTHER_CONNECTIONS = text(
    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name = 'housepoker' AND pid <> pg_backend_pid()"
)


def health(server):
    return client.request(server, "GET", "/healthz").status_code


def test_a_player_finds_the_same_cards_after_a_kill(serve, db):
    server = serve(db)
    ann = Client.guest(server).open("five-card-poker")
    ann.act("bet", cents=700, box=4)
    ann.act("bet", cents=200, box=4, wager="bonus")
    dealing = ann.order("deal", client_seed="mine")
    before = ann.send(dealing)["table"]
    server.restart()
    assert ann.state | {"now_ms": 0} == before | {"now_ms": 0}
    assert ann.send(dealing)["repeat"]
    ann.act("raise")
    server.check_books()


def test_a_timer_survives_a_restart_and_plays_well(serve, db):
    server = serve(db, "--turn-seconds", 2, rigged=True)
    ann = Client.guest(server).open("caribbean-stud")
    state = ann.deal(1000, FULL_HOUSE_WINS)
    server.kill()
    assert state["turn_ms"] == 2000
    server.options += ["--turn-seconds", "3600"]
    server.start()
    (played,) = wait_for(lambda: ann.get("/me/rounds")["rounds"])
    assert played["at_ms"] >= state["deadline_ms"]
    assert played["round"]["moves"] == [
        {"box": 1, "decision": "raise", "cards": [], "absent": True}
    ]
    assert ann.balance == START + 15_000
    server.check_books()


def test_an_absent_seat_is_sat_out_and_then_stood_up(serve):
    server = serve(None, "--turn-seconds", 1)
    ann = Client.guest(server).open("caribbean-poker")
    bo = Client.guest(server).join(ann)
    bo.act("bet", cents=900)
    for played, seats in ((1, 1), (2, 0)):
        ann.deal()
        wait_for(lambda played=played: len(ann.get("/me/rounds")["rounds"]) == played)
        assert (bo.balance, len(bo.get("/me")["seats"])) == (START, seats)
    server.check_books()


def test_an_idle_table_is_cleared_and_its_chips_returned(serve):
    ann = Client.guest(serve(None, "--idle-seconds", 3)).open("pai-gow")
    assert ann.act("bet", cents=900)["table"]["deadline_ms"] is None
    wait_for(lambda: not ann.get("/me")["seats"])
    assert ann.balance == START


def test_a_round_stays_under_its_rules(serve, db, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('extends = "caribbean-stud"\n')
    server = serve(db, "--rules", file, rigged=True)
    ann = Client.guest(server).open("house")
    ann.deal(1000, FULL_HOUSE_WINS)
    file.write_text('extends = "caribbean-stud"\n[paytable]\nfull_house = 9\n')
    server.restart()
    assert ann.get("/games/house/rules")["rules"]["paytable"]["full_house"] == 9
    assert ann.get(f"{ann.here}/rules")["rules"]["paytable"]["full_house"] == 7
    ann.act("raise")
    assert ann.balance == START + 15_000
    wait_for(lambda: ann.get(f"{ann.here}/rules")["rules"]["paytable"]["full_house"] == 9)
    ann.deal(1000, FULL_HOUSE_WINS)

    server.options = []
    server.restart()
    with refused(404, "not_found"):
        ann.get("/games/house/rules")
    ann.act("raise")
    assert ann.balance == START + 15_000 + 19_000
    wait_for(lambda: not ann.get("/me")["seats"])
    server.check_books()


def test_a_clean_stop(serve, db):
    server = serve(db)
    ann = Client.guest(server).open("pai-gow")
    ann.deal()
    with ann.socket() as socket:
        assert server.stop() == 0
        assert socket.close_code() == 1012
    events = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert events == ["started", "signed_in", "stopped"]
    assert not Path(f"{db}-wal").exists()
    assert server.audit()["rounds_in_play"] == 1


def check_outage(server, begin, end):
    """An action is refused and moves nothing; sent again afterwards, it is done once."""
    ann = Client.guest(server).open("caribbean-stud")
    ann.deal(1000, FULL_HOUSE_WINS)
    order = ann.order("raise")
    with ann.socket() as socket:
        begin()
        with refused(503, "unavailable"):
            ann.send(order)
        socket.send(type="act", table=ann.table, **order)
        assert socket.next()["error"]["code"] == "unavailable"
        yield ann
        end()
        wait_for(lambda: health(server) == 200)
        assert (ann.balance, ann.view["phase"]) == (START - 1000, "deciding")
        assert not any("Qd" in str(message) for message in socket.so_far())
    assert not ann.send(order)["repeat"]
    assert ann.balance == START + 15_000
    assert "database_unavailable" in server.log
    server.check_books()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
def test_a_full_disk_under_sqlite(serve):
    server = serve(rigged=True)
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)

    def fill():
        # Room for a part of the next commit.
        process.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{server.db}-wal").stat().st_size + 6000, hard))

    def empty():
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))

    # Another reader keeps the log of commits from being folded away to make room.
    with server.reading():
        for ann in check_outage(server, fill, empty):
            assert ann.balance == START - 1000


def test_a_lost_sqlite_file(serve):
    server = serve(rigged=True)
    file = Path(server.db)
    away = file.with_name("away")
    with server.reading():
        for _ in check_outage(server, lambda: file.rename(away), lambda: away.rename(file)):
            assert health(server) == 503
            assert not file.exists()


@pytest.mark.parametrize("trouble", ["crash", "fill_disk"])
def test_postgres_in_trouble(serve, trouble):
    with new_cluster() as cluster:
        server = serve(cluster.new_database(), rigged=True)

        def recover():
            cluster.crash()
            cluster.start()

        for _ in check_outage(server, getattr(cluster, trouble), recover):
            wait_for(lambda: health(server) == 503)


def test_a_frozen_database_fails_the_health_check(serve, cluster):
    server = serve(cluster.new_database())
    ann = Client.guest(server)
    backends = [psutil.Process(row.pid) for row in server.rows(OTHER_CONNECTIONS)]
    try:
        for backend in backends:
            backend.suspend()
        assert health(server) == 503
    finally:
        for backend in backends:
            backend.resume()
    wait_for(lambda: health(server) == 200)
    assert ann.balance == START


def test_the_first_releases_database_plays_on(serve, tmp_path):
    overdue = "UPDATE game_tables SET deadline_ms = 1 WHERE id = 1"
    server = serve(stored_casino(tmp_path, overdue))
    ann = Client(server, Client(server).post("/sessions", name="Ann", password=PASSWORD))
    wait_for(lambda: len(ann.get("/me/rounds")["rounds"]) == 3)
    (hand, _) = ann.get("/rounds/1/3")["round"]["hands"]
    assert (hand["dealt"], hand["decision"]) == (["Kd", "Td", "3c", "Jd", "8c"], "fold")
    assert ann.balance == 1_000_800
    assert ann.get("/rounds/1/1/export") == json.loads(EXPORT.read_text())
    server.check_books()


def test_rules_that_a_later_release_writes_differently_still_play(serve, tmp_path):
    """As if a key had been added since: the stored rules lack it, and have another fingerprint."""
    location = stored_casino(tmp_path)
    with closing(sqlite3.connect(location)) as connection, connection:
        (stored,) = connection.execute("SELECT document FROM rule_sets").fetchone()
        (state,) = connection.execute("SELECT state FROM game_tables WHERE id = 1").fetchone()
        rules, saved = json.loads(stored), json.loads(state)
        del rules["jackpot"]["top_up"]
        older = saved["rules_fingerprint"] = digest(rules)
        saved["sha256"] = digest(
            {key: saved[key] for key in saved.keys() - {"format", "version", "sha256"}}
        )
        connection.execute("INSERT INTO rule_sets VALUES (?, ?)", (older, json.dumps(rules)))
        connection.execute(
            "UPDATE game_tables SET fingerprint = ?, state = ?, deadline_ms = NULL WHERE id = 1",
            (older, json.dumps(saved)),
        )
    server = serve(location)
    ann = Client(server, Client(server).post("/sessions", name="Ann", password=PASSWORD))
    ann.table = 1
    Client.guest(server).join(ann)
    server.restart()
    ann.act("fold")
    server.check_books()


def test_a_damaged_table_stops_no_other(serve, tmp_path):
    damage = (
        "UPDATE game_tables SET state = replace(state, 'Kd', 'Ad'), deadline_ms = 1 WHERE id = 1"
    )
    server = serve(stored_casino(tmp_path, damage))
    ann = Client.guest(server)
    with refused(500, "fault", "damaged"):
        ann.get("/tables/1")
    ann.open("caribbean-poker").deal()
    ann.act("fold")
    assert ann.balance == START - 1000


def test_a_backup_taken_in_mid_hand_plays_on(serve, db, tmp_path, request):
    server = serve(db)
    ann = Client.guest(server).open("pai-gow")
    before = ann.deal()["view"]
    if "://" in db:
        cluster, file = request.getfixturevalue("cluster"), tmp_path / "backup.dump"
        copy, programs = cluster.new_database(), cluster.programs()
        subprocess.run([programs / "pg_dump", "--format=custom", f"--file={file}", db], check=True)
        subprocess.run([programs / "pg_restore", f"--dbname={copy}", file], check=True)
    else:
        copy = str(tmp_path / "backup.db")
        with closing(sqlite3.connect(db)) as live, closing(sqlite3.connect(copy)) as backup:
            live.backup(backup)
    ann = ann.at(serve(copy))
    assert ann.view == before
    ann.act("house_way")
    ann.server.check_books()
