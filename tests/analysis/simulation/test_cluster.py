import dataclasses
import json
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
from functools import partial

import pytest
from distributed import Client, LocalCluster

import housepoker as hp
from housepoker.analysis.simulation import ClusterError, cluster, connection, worker
from housepoker.analysis.sweep import sweep
from tests.analysis.simulation.dask_processes import (
    Processes,
    noting_each_solve,
    wait_until,
    with_old_housepoker,
    without_housepoker,
)
from tests.streets.games import random_game

BLOCK = hp.BLOCK_ROUNDS
JACKPOT = {"strategy": "basic", "side_bets": "jackpot", "meter": 123_456}


def timeless(result):
    return dataclasses.replace(result, seconds=0, interrupted=False)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("cluster")) as processes:
        scheduler = processes.scheduler()
        for threads in (1, 2):
            processes.worker(scheduler, f"w{threads}", noting_each_solve, threads)
        yield processes


@pytest.fixture
def scheduler(shared):
    return shared.nodes[0]


@pytest.fixture
def client(scheduler):
    with Client(scheduler.address, set_as_default=False) as client:
        yield client


@pytest.fixture
def extra(tmp_path, client):
    """Further nodes, for one test."""
    with Processes(tmp_path) as processes:
        yield processes
    wait_until(lambda: len(client.nthreads()) == 2)


def tasks_known(client):
    return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


@pytest.mark.parametrize(
    ("game", "rounds", "options"),
    [
        ("pai-gow", 1, {}),
        ("pai-gow-ez", 9 * BLOCK, {"strategy": "foxwoods", "banker": True}),
        ("pai-gow-banking", 7 * BLOCK + 5, {"seats": 5, "side_bets": {"fortune": 5}}),
        ("caribbean-poker", 200 * BLOCK + 77, JACKPOT),
        (random_game(1), 5 * BLOCK + 3, {}),
        ("five-card-poker", 20 * BLOCK, {"strategy": "basic", "boxes": 2, "side_bets": "bonus"}),
    ],
)
def test_a_cluster_gives_what_one_machine_gives(scheduler, game, rounds, options):
    spread = hp.simulate(game, rounds, 2**64 - 1, cluster=scheduler.address, **options)
    assert timeless(spread) == timeless(hp.simulate(game, rounds, 2**64 - 1, **options))


def test_rules_travel_as_data(client, tmp_path):
    (tmp_path / "way.toml").write_text('extends = "foxwoods"\n')
    (tmp_path / "game.toml").write_text(
        'extends = "pai-gow"\nhouse_way = "way.toml"\nwheel = "lowest"'
    )
    rules = hp.load_rules(tmp_path / "game.toml")
    for file in tmp_path.glob("*.toml"):
        file.unlink()
    spread = hp.simulate(rules, 5 * BLOCK, 3, cluster=client)
    assert timeless(spread) == timeless(hp.simulate(rules, 5 * BLOCK, 3))
    assert spread.outcomes != hp.simulate("pai-gow", 5 * BLOCK, 3).outcomes
    assert client.status == "running"


def test_each_worker_solves_once(client, shared):
    rules = hp.load_rules("caribbean-stud", paytable={"high_card": 3})
    notes = shared.folder / "solves"
    notes.write_text("")
    spread = hp.simulate(rules, 500 * BLOCK, 4, cluster=client)
    assert timeless(spread) == timeless(hp.simulate(rules, 500 * BLOCK, 4))
    assert sorted(notes.read_text().split()) == sorted(str(n.process.pid) for n in shared.nodes[1:])


def test_a_worker_killed_in_mid_run_changes_nothing(client, scheduler, extra, monkeypatch):
    monkeypatch.setattr(cluster, "_TASK_SECONDS", 0.001)
    victim = extra.worker(scheduler, "victim")
    address, seen = victim.address, []

    def kill_it_at_work(done, total):
        seen.append(done)
        busy = client.processing().get(address) or client.has_what().get(address)
        if done > 10 * BLOCK and busy and "killed" not in seen:
            victim.kill()
            seen.append("killed")

    rounds = 160 * BLOCK + 1
    spread = hp.simulate(
        "caribbean-stud", rounds, 5, cluster=client, progress=kill_it_at_work, **JACKPOT
    )
    assert "killed" in seen[:-3]
    assert victim.process.exitcode == -signal.SIGKILL
    seen.remove("killed")
    assert seen == sorted(set(seen))
    assert seen[-1] == rounds
    assert timeless(spread) == timeless(hp.simulate("caribbean-stud", rounds, 5, **JACKPOT))


def test_wrong_workers_are_refused_by_name(scheduler, extra, cli):
    old = extra.worker(scheduler, "old-box", with_old_housepoker)
    bare = extra.worker(scheduler, "bare-box", without_housepoker)
    causes = [
        f"worker 'old-box' at {old.address} has housepoker 0.0.1, not {hp.__version__}",
        f"worker 'bare-box' at {bare.address} has no housepoker",
    ]
    run = cli("simulate", "pai-gow", "--rounds", 1, "--cluster", scheduler.address)
    assert (run.code, run.out) == (2, "")
    assert all(cause in run.err for cause in causes), run.err
    assert "'w1'" not in run.err


@pytest.mark.parametrize(
    ("setup", "cause"),
    [(with_old_housepoker, "housepoker 0.0.1"), (without_housepoker, "no housepoker")],
    ids=["old", "none"],
)
def test_a_wrong_worker_that_joins_is_refused(client, scheduler, extra, setup, cause, tmp_path):
    deadline = time.monotonic() + 60

    def join(done, total):
        assert time.monotonic() < deadline, "the worker was not refused"
        if not extra.nodes:
            extra.worker(scheduler, "late", setup)

    file = tmp_path / "run"
    with pytest.raises(ClusterError, match=f"worker 'late' at .* has {cause}") as refusal:
        hp.simulate("pai-gow", 1e15, 6, cluster=client, checkpoint=file, progress=join)
    done = refusal.value.result
    assert done.interrupted
    assert timeless(done) == timeless(hp.simulate("pai-gow", done.rounds, checkpoint=file))


def test_the_longest_run_keeps_few_tasks_and_cancels_them(client, monkeypatch):
    monkeypatch.setattr(cluster, "_TASK_SECONDS", 0.01)
    known = []

    def watch(done, total):
        assert total == 10**15
        known.append(tasks_known(client))
        if len(known) == 60:
            raise KeyboardInterrupt

    with pytest.raises(hp.SimulationInterrupted) as stop:
        hp.simulate("pai-gow", 1e15, 7, cluster=client, progress=watch)
    # Three threads. The scheduler hears of a release a moment after the next tasks come.
    assert 0 < max(known) <= 2 * 3 * cluster.TASKS_PER_THREAD
    wait_until(lambda: tasks_known(client) == 0)
    done = stop.value.result
    assert timeless(done) == timeless(hp.simulate("pai-gow", done.rounds, 7))


def test_ctrl_c_prints_what_is_done_and_one_machine_goes_on(client, scheduler, tmp_path):
    file = tmp_path / "run"
    options = ["--rounds=1e15", f"--cluster={scheduler.address}", f"--checkpoint={file}", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "housepoker", "simulate", "pai-gow", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(file.exists)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, err) == (130, b"")
    wait_until(lambda: tasks_known(client) == 0)
    done = json.loads(out)
    rounds = done["rounds"] + 3 * BLOCK + 1
    resumed = hp.simulate("pai-gow", rounds, checkpoint=file)
    assert timeless(resumed) == timeless(hp.simulate("pai-gow", rounds, done["seed"]))


def test_ctrl_c_on_a_run_that_waits_for_workers_is_quiet(tmp_path):
    with Processes(tmp_path) as processes:
        address = processes.scheduler().address
        with subprocess.Popen(
            [sys.executable, "-m", "housepoker", "simulate", "pai-gow", f"--cluster={address}"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                assert b"has no workers" in process.stderr.readline()
                time.sleep(0.2)
                process.send_signal(signal.SIGINT)
                _, err = process.communicate(timeout=30)
            finally:
                process.kill()
    assert (process.returncode, err.strip()) == (130, b"")


def test_workers_are_sent_no_bytecode(client, monkeypatch):
    """Bytecode crashes another version of Python. Only cloudpickle can pickle it."""
    sent = []

    def note(send, *call, **options):
        sent.append(pickle.dumps(call))
        return send(*call, **options)

    for method in ("run", "submit"):
        monkeypatch.setattr(client, method, partial(note, getattr(client, method)))
    assert hp.simulate("pai-gow", 10, cluster=client).rounds == 10
    assert len(sent) > 1


def test_a_task_checks_the_version():
    with pytest.raises(ImportError, match=r"not 0\.0\.1"):
        worker.play("0.0.1", "")


def test_a_cluster_goes_on_from_one_machine(client, tmp_path):
    hp.simulate("caribbean-stud", 9 * BLOCK + 3, 8, checkpoint=tmp_path / "run", **JACKPOT)
    more = hp.simulate(
        "caribbean-stud", 4e6, cluster=client, checkpoint=tmp_path / "run", **JACKPOT
    )
    assert timeless(more) == timeless(hp.simulate("caribbean-stud", 4e6, 8, **JACKPOT))


def test_a_sweep_on_a_cluster(scheduler):
    def swept(**where):
        return sweep("pai-gow", "wheel", "second,lowest", rounds=5 * BLOCK, seed=9, **where)

    assert swept(cluster=scheduler.address) == swept()


def test_a_worker_says_why_it_cannot_play(client):
    with pytest.raises(ClusterError, match=r"worker 'w.' at .* cannot play: .*mmx"):
        hp.simulate("pai-gow", 10, simd="mmx", cluster=client)


def test_an_empty_cluster_is_waited_for_and_a_lost_one_reported(tmp_path, caplog):
    with Processes(tmp_path) as processes:
        scheduler = processes.scheduler()
        notice = f"The scheduler at {scheduler.address} has no workers"

        def send_a_worker():
            wait_until(lambda: notice in caplog.text)
            processes.worker(scheduler, "first")

        def lose_the_scheduler(done, total):
            scheduler.kill()

        helper = threading.Thread(target=send_a_worker)
        helper.start()
        with pytest.raises(ClusterError, match="lost the Dask scheduler at tcp://127") as loss:
            hp.simulate("pai-gow", 1e15, 1, cluster=scheduler.address, progress=lose_the_scheduler)
        helper.join()
    assert caplog.text.count(notice) == 1
    done = loss.value.result
    assert done.outcomes == hp.simulate("pai-gow", done.rounds, 1).outcomes


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler(cli, monkeypatch, tmp_path, listening):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.5)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"127.0.0.1:{port.getsockname()[1]}"
        run = cli("simulate", "pai-gow", "--cluster", address, "--checkpoint", tmp_path / "run")
    assert (run.code, run.out) == (2, "")
    assert f"cannot reach a Dask scheduler at {address}" in run.err
    assert "object at" not in run.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "address",
    ["", " ", "127.0.0.1", "tcp://127.0.0.1:99999", "http://127.0.0.1:1/status", 8786, True],
)
def test_what_is_no_address_is_refused_before_connecting(address):
    with pytest.raises(hp.InputError, match="scheduler's address"):
        hp.simulate("pai-gow", 10, cluster=address)


def test_a_workers_address_is_not_the_schedulers(shared):
    with pytest.raises(ClusterError, match="that is a worker's address"):
        hp.simulate("pai-gow", 10, cluster=shared.nodes[1].address)


def test_a_cluster_object(tmp_path):
    unwatched = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=unwatched,
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    ) as local:
        spread = hp.simulate("pai-gow", 3 * BLOCK, 1, cluster=local)
    assert timeless(spread) == timeless(hp.simulate("pai-gow", 3 * BLOCK, 1))


def test_a_closed_client(client):
    client.close()
    with pytest.raises(ClusterError, match="client is closed"):
        hp.simulate("pai-gow", 10, cluster=client)


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    for module in (cluster, connection):
        monkeypatch.delitem(sys.modules, module.__name__)
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli("simulate", "pai-gow", "--cluster", "unused")
    assert run.code == 2
    assert "'cluster' extra" in run.err
