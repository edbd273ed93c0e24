"""How many cores one client can feed, from its processor time for each of their answers.

One task is really played, as long as it would be among a thousand cores. A real worker then gives
that answer to every task at once, through a real scheduler.
"""

import json
import pickle
from pathlib import Path
from time import process_time

import psutil
import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation import cluster, worker
from housepoker.analysis.simulation.job import read_job
from tests.analysis.simulation.dask_processes import Processes

CORES, WARM_UP, TASKS = 1000, 20, 300
JOBS = {
    "Pai Gow": ("pai-gow", {}),
    "stud": ("caribbean-stud", {}),
    "stud, running jackpot": ("caribbean-stud", {"side_bets": "jackpot"}),
    "Pai Gow, Fortune": ("pai-gow", {"side_bets": "fortune"}),
    "five-card poker": ("five-card-poker", {}),
    "five seats, rotating bank": ("pai-gow-banking", {"seats": 5}),
    "five seats, Fortune and envy": ("pai-gow-banking", {"seats": 5, "side_bets": {"fortune": 5}}),
}


def repeating_one_answer():
    answer = pickle.loads(Path("answer").read_bytes())
    worker.answer = lambda *_: answer


def full_task(game, options):
    """A task's answer, and the processor time that it took."""
    job = json.dumps(read_job(read_scenario(game), **options).to_dict())

    def play(blocks):
        started = process_time()
        answer = worker.answer(1, job, 1, None, 0, blocks * hp.BLOCK_ROUNDS, 0)
        return answer._replace(seconds=process_time() - started)

    play(1)
    return play(int(cluster.fitting_blocks(play(500), CORES)))


@pytest.mark.parametrize("name", JOBS)
def test_cores_that_a_client_feeds(report, tmp_path, name):
    game, options = JOBS[name]
    answer, spent = full_task(game, options), []
    (tmp_path / "answer").write_bytes(pickle.dumps(answer))
    with Processes(tmp_path) as processes:
        scheduler = processes.scheduler()
        processes.worker(scheduler, "worker", repeating_one_answer)

        def note(done, total):
            if done // answer.tally.rounds in (WARM_UP, WARM_UP + TASKS):
                times = psutil.Process(scheduler.process.pid).cpu_times()
                spent.append((process_time(), times.user + times.system))
            if len(spent) == 2:
                raise KeyboardInterrupt

        with pytest.raises(hp.SimulationInterrupted):
            hp.simulate(game, 1e15, 1, cluster=scheduler.address, progress=note, **options)
    client, scheduling = ((last - first) / TASKS for first, last in zip(*spent, strict=True))
    work = (
        f"a task of {answer.seconds:.2g} s takes the client {client * 1e3:.2g} ms "
        f"and the scheduler {scheduling * 1e3:.2g} ms"
    )
    report(name, answer.seconds / client, "cores", at_least=CORES, note=work)
