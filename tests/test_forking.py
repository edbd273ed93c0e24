"""A process may fork while another of its threads is in the middle of a first call."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")

# Forks once the other thread has spent a little processor time on `job`; the child does it too.
PROGRAM = """
import os, signal, threading, time
import housepoker as hp
{ready}
def job():
    {job}
thread = threading.Thread(target=job)
started = time.process_time()
thread.start()
while thread.is_alive() and time.process_time() < started + {seconds}:
    time.sleep(0.001)
if not os.fork():
    signal.alarm(60)
    job()
    os._exit(0)
raise SystemExit(os.wait()[1] != 0)
"""
HAND = "[[0, 5, 10, 15, 20, 30, 52]]"


@pytest.mark.parametrize(
    ("ready", "job", "seconds"),
    [
        pytest.param("", f"hp.house_way_many({HAND})", 0.01, id="loading modules"),
        pytest.param(
            f"hp.house_way({HAND}[0]); hp.house_way_many",
            f"hp.house_way_many({HAND})",
            0.005,
            id="working out a house way",
        ),
    ],
)
def test_the_child_finishes_the_same_call(ready, job, seconds):
    program = PROGRAM.format(ready=ready, job=job, seconds=seconds)
    subprocess.run([sys.executable, "-c", program], check=True)
