import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from housepoker.ledger.database import Database
from housepoker.table.codec import digest
from tests.marks import slow
from tests.server import client
from tests.server.client import FULL_HOUSE_WINS, PASSWORD, START, Client, at_once, poster, refused
from tests.server.databases import mostly_sqlite, new_cluster, postgres_first, sqlite_first
from tests.server.harness import wait_for
from tests.server.stored_casino import EXPORT, stored_casino

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def health(server):
    return client.request(server, "GET", "/healthz").status_code


@postgres_first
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


@sqlite_first
def test_a_timer_survives_a_restart_and_plays_well(serve, db):
    server = serve(db, "--turn-seconds", 1, rigged=True)
    ann = Client.guest(server).open("caribbean-poker")
    assert ann.deal(1000, FULL_HOUSE_WINS)["deadline_ms"] is None, "she holds nobody up"
    state = Client.guest(server).post(f"{ann.here}/seat")
    server.kill()
    assert state["turn_ms"] == 1000
    server.options += ["--turn-seconds", "3600"]
    server.start()
    (played,) = wait_for(lambda: ann.get("/me/rounds")["rounds"])
    assert played["at_ms"] >= state["deadline_ms"]
    assert played["round"]["moves"] == [
        {"box": 1, "decision": "raise", "cards": [], "absent": True}
    ]
    assert ann.balance == START + 15_000
    assert ann.state["notice"] == "Time ran out, so the house finished your hand."
    assert ann.act("bet", cents=500)["table"]["notice"] is None
    server.check_books()


def test_an_absent_seat_is_sat_out_and_then_stood_up(serve):
    server = serve(None, "--turn-seconds", 0.6)
    ann = Client.guest(server).open("caribbean-poker")
    bo = Client.guest(server).join(ann)
    bo.act("bet", cents=900)
    for played, seats, notice in ((1, 1, "you sit this round out"), (2, 0, "twice in a row")):
        ann.deal()
        if not seats:
            wait_for(lambda: ann.view["phase"] == "deciding")
            ann.act("fold")
        wait_for(lambda played=played: len(ann.get("/me/rounds")["rounds"]) == played)
        assert (bo.balance, len(bo.get("/me")["seats"])) == (START, seats)
        assert notice in bo.state["notice"]
    server.check_books()


def test_an_idle_table_is_cleared_and_its_players_are_told(serve):
    server = serve(None, "--idle-seconds", 2, rigged=True)
    ann = Client.guest(server).open("pai-gow")
    assert ann.act("bet", cents=900)["table"]["deadline_ms"] is None
    bo = Client.guest(server).open("caribbean-stud", reserve=True)
    with bo.socket() as socket:
        bo.deal(1000, FULL_HOUSE_WINS)
        notice = socket.next("notice")
    assert (notice["table"], notice["reason"]) == (bo.table, "idle")
    assert notice["text"].endswith("for too long. The house finished your hand.")
    assert [player.get("/me")["seats"] for player in (ann, bo)] == [[], []]
    assert (ann.balance, bo.balance) == (START, START + 15_000)


def test_no_win_locks_an_account_or_a_table(serve, tmp_path):
    file = tmp_path / "rich.toml"
    file.write_text(
        'extends = "caribbean-stud"\nlimits = [1, 1000000000]\n[paytable]\nfull_house = 1000000\n'
    )
    server = serve(None, "--rules", file, "--starting-balance", 10**9, rigged=True)
    ann = Client.guest(server).open("rich")
    ann.deal(10**8, FULL_HOUSE_WINS)
    ann.act("raise")
    won = 10**11 + 10**8 + 2 * 10**14
    assert ann.balance == ann.view["you"]["balance_cents"] == won
    ann.deal(10**11, FULL_HOUSE_WINS)
    with refused(409, "refused", "more than an account can hold"):
        ann.act("raise")
    assert (ann.balance, ann.view["round"]["status"]) == (won, "void")
    server.options = []
    server.restart()
    assert "this table has closed" in ann.state["notice"]
    ann.open("pai-gow").deal()
    server.check_books()


@mostly_sqlite
def test_a_round_stays_under_its_rules(serve, db, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('extends = "caribbean-stud"\n')
    no_pause = {"server.jobs.recording.RULE_CHANGE_MS": 0}
    server = serve(db, "--rules", file, rigged=True, constants=no_pause)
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


@sqlite_first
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


@pytest.mark.slow
def test_a_lost_sqlite_file(serve):
    server = serve(rigged=True)
    file = Path(server.db)
    away = file.with_name("away")
    with server.reading():
        for _ in check_outage(server, lambda: file.rename(away), lambda: away.rename(file)):
            assert health(server) == 503
            assert not file.exists()


@pytest.fixture(scope="module")
def own_cluster():
    """No other test's server is using it."""
    with new_cluster() as cluster:
        yield cluster


@pytest.mark.parametrize("trouble", ["crash", slow("fill_disk")])
def test_postgres_in_trouble(serve, own_cluster, trouble):
    server = serve(own_cluster.new_database(), rigged=True)

    def recover():
        own_cluster.crash()
        own_cluster.start()

    for _ in check_outage(server, getattr(own_cluster, trouble), recover):
        wait_for(lambda: health(server) == 503)


@pytest.mark.slow
def test_a_read_only_database_is_unhealthy_until_it_takes_writes_again(serve, own_cluster):
    server = serve(own_cluster.new_database(), rigged=True)
    name = server.db.rpartition("/")[2]
    setting = f"ALTER DATABASE {name} SET default_transaction_read_only = "

    def begin():
        own_cluster.execute(
            f"{setting} on",
            f"SELECT pg_terminate_backend(pid, 999) FROM pg_stat_activity WHERE datname = '{name}'",
        )

    for ann in check_outage(server, begin, lambda: own_cluster.execute(f"{setting} off")):
        assert ann.balance == START - 1000
        assert health(server) == 503


def test_with_postgres_frozen_an_action_is_refused_and_a_server_stops(serve, own_cluster):
    db = own_cluster.new_database()
    server, other = serve(db, rigged=True), serve(db)
    ann = Client.guest(server).open("caribbean-stud")
    ann.deal(1000, FULL_HOUSE_WINS)
    order = ann.order("raise")
    with own_cluster.frozen():
        *answers, exit_status = at_once(
            poster(ann, order),
            lambda: ann.raw("GET", "/me/cash"),
            lambda: client.request(server, "GET", "/healthz"),
            other.stop,
        )
    assert ([answer.status_code for answer in answers], exit_status) == ([503] * 3, 0)
    assert "has not answered for 5 s" in server.log
    assert max(answer.elapsed.total_seconds() for answer in answers) < 10
    wait_for(lambda: health(server) == 200)
    ann.send(order)
    assert ann.send(order)["repeat"]
    assert ann.balance == START + 15_000
    server.check_books()


@pytest.mark.exhaustive
def test_an_action_that_waited_for_a_standby_is_done_once(serve, own_cluster):
    def wait_for_standbys(names):
        setting = f"ALTER SYSTEM SET synchronous_standby_names = '{names}'"
        own_cluster.execute(setting, "SELECT pg_reload_conf()", "SELECT pg_sleep(0.5)")

    server = serve(own_cluster.new_database(), rigged=True)
    ann = Client.guest(server).open("caribbean-stud")
    ann.deal(1000, FULL_HOUSE_WINS)
    order = ann.order("raise")
    wait_for_standbys("absent")
    try:
        with refused(503, "unavailable"):
            ann.send(order)
        assert health(server) == 503
    finally:
        wait_for_standbys("")
    wait_for(lambda: health(server) == 200)
    assert ann.send(order)["repeat"]
    assert ann.balance == START + 15_000
    server.check_books()


def test_an_existing_casino_in_another_encoding_plays_on(serve, own_cluster, monkeypatch):
    db = own_cluster.new_database("ENCODING LATIN1 TEMPLATE template0")
    monkeypatch.setattr(Database, "_check_encoding", lambda *_: None)
    with closing(Database(db)) as database:
        database.upgrade()
    ann = Client.guest(serve(db), name="Zoë").open("pai-gow")
    with refused(422, "invalid", "cannot store one of those characters"):
        ann.post(f"{ann.here}/chat", text="it’s me")
    assert ann.post(f"{ann.here}/chat", text="it's me")["name"] == "Zoë"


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


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE game_tables SET state = replace(state, 'Kd', 'Ad'), deadline_ms = 1 WHERE id = 1;"
        "UPDATE game_tables SET service = '{' WHERE id = 2",
        "UPDATE accounts SET cents = 'lots' WHERE name = 'wallet:1'",
    ],
    ids=["tables", "wallet"],
)
def test_a_damaged_table_stops_no_other(serve, tmp_path, damage):
    server = serve(stored_casino(tmp_path, damage))
    ann = Client.guest(server)
    with refused(500, "fault", "damaged"):
        ann.get("/tables/1")
    ann.table = ann.post("/games/caribbean-poker/seat")["id"]
    ann.deal()
    ann.act("fold")
    assert ann.balance == START - 1000


@sqlite_first
def test_the_documented_backup_is_private_and_plays_on(serve, db, tmp_path, request):
    server, commands = serve(db), HOSTING.read_text().splitlines()
    ann, bo = (Client.guest(server).open("pai-gow") for _ in range(2))
    before = ann.deal()["view"]
    if "://" in db:
        cluster, file = request.getfixturevalue("cluster"), tmp_path / "backup.dump"
        (command,) = (line for line in commands if "pg_dump --" in line)
        command = command.replace("pg_dump", str(cluster.programs() / "pg_dump"))
        command = command.replace(" casino", f" {db}")
    else:
        file = tmp_path / "backup.db"
        (command,) = (line for line in commands if "sqlite3 housepoker.db" in line)
        command = command.replace("housepoker.db", db)
    with subprocess.Popen(command, shell=True, cwd=tmp_path, umask=0o022) as backup:
        while True:
            bo.deal(500)
            bo.act("house_way")
            if backup.poll() is not None:
                break
    assert (backup.returncode, file.stat().st_mode & 0o777) == (0, 0o600)
    copy = str(file)
    if "://" in db:
        copy = cluster.new_database()
        subprocess.run([cluster.programs() / "pg_restore", f"--dbname={copy}", file], check=True)
    ann = ann.at(serve(copy))
    assert ann.view == before
    ann.act("house_way")
    ann.server.check_books()


@pytest.mark.parametrize("is_mended", [False, slow(True)])
def test_sharing_a_file_under_an_old_sqlite_is_warned_of(serve, is_mended):
    server = serve(constants={"server.casino.SQLITE_CAN_BE_SHARED": is_mended})
    assert Client.guest(server).balance == START
    assert "sqlite_shared" not in server.log
    assert client.operator_of(server).balance == START
    assert server.log.count("sqlite_shared") == (0 if is_mended else 1)
