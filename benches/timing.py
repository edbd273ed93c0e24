"""Timing a job in this process, or a command in a new one."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

HOUSEPOKER = str(Path(sys.executable).with_name("housepoker"))
# An installed package has its bytecode, so start-up is timed with that.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def seconds(job: Callable[[], object], best_of: int = 1) -> float:
    times = []
    for _ in range(best_of):
        started = perf_counter()
        job()
        times.append(perf_counter() - started)
    return min(times)


def run(*command: str) -> str:
    done = subprocess.run(command, check=True, capture_output=True, text=True, env=ENVIRONMENT)
    return done.stdout


def cold(job: str, set_up: str = "") -> tuple[float, float]:
    """The seconds that `job` takes in a new process, and that process's peak MiB. Linux only."""
    lines = [
        "from time import perf_counter",
        set_up,
        "started = perf_counter()",
        job,
        "print(perf_counter() - started)",
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])",
    ]
    time, kib = run(sys.executable, "-c", "\n".join(lines)).split()
    return float(time), int(kib) / 1024
